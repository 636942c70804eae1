"""Scalars and points that drive each method into the cases that its formulas exclude."""

import random

import pytest

from support import quick_and_long
from support.native import EVERYTHING, NativeDevice, call
from xecc import Device, api, curves, oracle
from xecc.curves import CURVES
from xecc.xs1.session import Buffer

PRIME_CURVES = [curve for curve in CURVES if not curve.field.is_binary]


def bucket_scalars(curve):
    """Digits that are all alike leave seven buckets at their start, and so equal to each other."""
    windows = -(-curve.n.bit_length() // 4)
    rests = [0, 1, *(int(digit * (windows - 1), 16) + 16 ** (windows - 1) for digit in "139f")]
    rests += [int(("13" * windows)[: windows - 1], 16)]
    return [(64 + 2 * sign * rest) % curve.n for rest in rests for sign in (1, -1)]


@pytest.mark.parametrize("curve", PRIME_CURVES, ids=lambda curve: curve.name)
def test_windows_combs_and_buckets(curve):
    """The last addition of the windows doubles for some k within 30 of either end."""
    top = 1 << curve.n.bit_length() - 1
    near_an_end = [*range(1, 34), *range(curve.n - 33, curve.n)]
    generator = oracle.public_key(curve, 1)
    for k in [*near_an_end, top - 1, top, curve.n // 2, curve.n // 2 + 1, *bucket_scalars(curve)]:
        for device in (NativeDevice(curve.name), NativeDevice(curve.name, 2 + k % 3)):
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


@pytest.mark.parametrize("name", ["P-192", "P-256", "P-384", "P-521"])
def test_a_point_whose_x_is_zero(name):
    """The co-Z ladder recovers Z by dividing by the base point's x."""
    curve = curves.find(name)
    point = (0, pow(curve.b, (curve.field.modulus + 1) // 4, curve.field.modulus))
    encoded = oracle.encode(curve, point)
    for k in (1, 2, 3, 4, 12345, curve.n // 2, curve.n - 4, curve.n - 2, curve.n - 1):
        expected = oracle.encode(curve, oracle.multiply(curve, k, point))
        assert NativeDevice(name).scalar_mul(k, encoded) == expected
        for function, split in (("study", []), ("par_study", [api.SPLITS["scheduled"], 4])):
            buffers = [Buffer(x) for x in (bytes(len(encoded)), curve.scalar_bytes(k), encoded)]
            call(
                EVERYTHING,
                f"ecc_{function}_ladder",
                curve.number,
                *Device._with_sizes(buffers),
                *split,
            )
            assert buffers[0].data == expected
