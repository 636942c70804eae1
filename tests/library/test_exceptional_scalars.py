"""Scalars and points that drive each method into the cases that its formulas exclude."""

import itertools
import random
from dataclasses import replace

import pytest

from support import copy_libraries, long, plant, quick_and_long
from support.native import EVERYTHING, Built, NativeDevice, call
from xecc import Device, EccError, curves
from xecc.chips.session import Buffer
from xecc.codegen import combs
from xecc.curves import CURVES, api, oracle
from xecc.targets.firmware import Configuration

PRIME_CURVES = [curve for curve in CURVES if not curve.field.is_binary]
UNCORRECTED = "ecc_point_correct_sum(", "if (0) ecc_point_correct_sum("
KOBLITZ_CURVES = [curve for curve in CURVES if curve.name.startswith("K-")]


def bucket_scalars(curve):
    """Digits that are all alike leave seven buckets at their start, and so equal to each other."""
    windows = -(-curve.n.bit_length() // 4)
    rests = [0, 1, *(int(digit * (windows - 1), 16) + 16 ** (windows - 1) for digit in "139f")]
    rests += [int(("13" * windows)[: windows - 1], 16)]
    return [(64 + 2 * sign * rest) % curve.n for rest in rests for sign in (1, -1)]


@pytest.mark.parametrize("curve", PRIME_CURVES, ids=lambda curve: curve.name)
@long
def test_windows_combs_and_buckets(curve):
    """The last addition of the windows doubles for some k within 30 of either end."""
    top = 1 << curve.n.bit_length() - 1
    near_an_end = [*range(1, 34), *range(curve.n - 33, curve.n)]
    generator = oracle.public_key(curve, 1)
    for k in [*near_an_end, top - 1, top, curve.n // 2, curve.n // 2 + 1, *bucket_scalars(curve)]:
        for device in (
            NativeDevice(curve.name),
            *(NativeDevice(curve.name, n) for n in (2 + k % 2, 4)),
        ):
            assert (
                device.public_key(k)
                == device.scalar_mul(k, generator)
                == oracle.public_key(curve, k)
            )


@pytest.mark.parametrize("cores", quick_and_long([1, 3, 4], [2, 5, 6, 7, 8]))
@pytest.mark.parametrize("name", ["P-256", "secp256k1", "K-163", "B-163", "K-233"])
def test_on_every_core_count(name, cores):
    curve, device = curves.find(name), Device(name, cores)
    generator = oracle.public_key(curve, 1)
    scalars = [1, curve.n - 1] if curve.field.is_binary else bucket_scalars(curve)
    for k in [*scalars, random.Random(cores).randrange(curve.n)]:
        assert device.scalar_mul(k, generator) == oracle.public_key(curve, k)
    assert device.verify(device.public_key(k), bytes(range(32)), device.sign(k, bytes(range(32))))


@long
@pytest.mark.parametrize("name", ["P-192", "P-256", "P-384", "P-521"])
def test_a_point_whose_x_is_zero(name):
    """The co-Z ladder recovers Z by dividing by the base point's x."""
    curve = curves.find(name)
    point = (0, pow(curve.b, (curve.field.modulus + 1) // 4, curve.field.modulus))
    encoded = oracle.encode(curve, point)
    for k in (1, 2, 3, 4, 12345, curve.n // 2, curve.n - 4, curve.n - 2, curve.n - 1):
        expected = oracle.encode(curve, oracle.multiply(curve, k, point))
        assert NativeDevice(name).scalar_mul(k, encoded) == expected
        for function, split in (("study", []), ("par_split", [api.SPLITS["scheduled"], 4])):
            buffers = [Buffer(x) for x in (bytes(len(encoded)), curve.scalar_bytes(k), encoded)]
            call(
                EVERYTHING,
                f"ecc_{function}_ladder",
                curve.number,
                *Device._with_sizes(buffers),
                *split,
            )
            assert buffers[0].data == expected


@pytest.fixture(scope="module")
def without(tmp_path_factory):
    """Makes a device for any curve, from libraries that lack one guard."""
    roots = {}

    def make(curve, file, guard, instead="", *settings):
        if (file, guard) not in roots:
            roots[file, guard] = copy_libraries(tmp_path_factory.mktemp("unguarded"))
            plant(roots[file, guard] / file, guard, instead)
        return Built(
            curve, 1, replace(Configuration.of(CURVES, *settings), root=roots[file, guard])
        )

    return make


def twice_the_signed_sums(curve, terms):
    signs = itertools.product((1, -1), repeat=len(terms))
    return [2 * sum(s * t for s, t in zip(row, terms, strict=True)) % curve.n for row in signs]


def wrong_multiples(curve, multiply, scalars):
    """Those for which the sum is wrong, whether the library's own check sees that or not."""

    def is_right(k):
        try:
            return multiply(k) == oracle.public_key(curve, k)
        except EccError as error:
            assert error.status == "ECC_ERROR_FAULT"
            return False

    return [k for k in scalars if not is_right(k)]


def frobenius_eigenvalue(curve):
    """tau^m is 1, and tau^m = u tau + v in Z[tau], where tau^2 = mu tau - 2."""
    mu, u, v = 1 if curve.a else -1, 0, 1
    for _ in range(curve.field.bits):
        u, v = mu * u + v, -2 * u
    value = (1 - v) * pow(u, -1, curve.n) % curve.n
    squares = tuple(oracle.mul(curve.field, x, x) for x in curve.generator)
    assert oracle.multiply(curve, value, curve.generator) == squares
    return value


@long
@pytest.mark.parametrize("curve", KOBLITZ_CURVES, ids=lambda curve: curve.name)
def test_the_last_tau_addition_meets_equal_points(curve, without):
    scalars = twice_the_signed_sums(curve, [frobenius_eigenvalue(curve) ** i for i in range(4)])
    generator = oracle.public_key(curve, 1)

    def wrong(device):
        return wrong_multiples(curve, lambda k: device.scalar_mul(k, generator), scalars)

    scalars = wrong(without(curve, "lib_ecc/src/curve/ecc_tau.c", *UNCORRECTED))
    assert scalars
    assert wrong(NativeDevice(curve.name)) == wrong(Device(curve.name)) == []
    assert wrong(Device(curve.name, 4)) == []


@long
def test_the_last_window_meets_equal_points(without):
    curve = curves.find("P-256")
    scalars, generator = [*range(1, 31), *range(curve.n - 30, curve.n)], oracle.public_key(curve, 1)

    def wrong(device):
        return wrong_multiples(curve, lambda k: device.scalar_mul(k, generator), scalars)

    scalars = wrong(without(curve, "lib_ecc/src/curve/ecc_window.c", *UNCORRECTED))
    assert scalars
    assert wrong(Device()) == wrong(Device(cores=2)) == wrong(Device(cores=3)) == []


@long
@pytest.mark.parametrize("blocks", [1, 2, 4, 8])
def test_the_last_addition_of_the_comb_meets_equal_points(without, blocks):
    """A scalar 2T does, if its own last digit stands for T. Some curves have no such scalar."""
    setting, guard = f"ECC_CONF_COMB_BLOCKS={blocks}", "place < part.unsafe"
    reached = []
    for curve in CURVES if blocks < 8 else map(curves.find, ("P-256", "K-163")):
        teeth = combs.teeth(curve, combs.sequence(curve, blocks)[-1].digit)
        device = without(curve, "lib_ecc/src/curve/ecc_comb.c", guard, "part.end", setting)
        scalars = wrong_multiples(curve, device.public_key, twice_the_signed_sums(curve, teeth))
        if scalars:
            reached.append(curve.name)
        for cores in (1, 4):
            device = Built(curve, cores, Configuration.of(CURVES, setting))
            device = Device(curve.name, cores) if blocks == 8 else device
            assert wrong_multiples(curve, device.public_key, scalars) == []
    assert len(reached) >= (1 if blocks == 8 else 10)
