"""Tiny curves go through the same generator, and are tried on every scalar and every point."""

import fcntl
import itertools
import random
from dataclasses import replace
from pathlib import Path

import pytest

from support import copy_libraries, long, native
from xecc import Device, EccError, curves
from xecc.chips.session import Buffer
from xecc.codegen import outputs
from xecc.curves import api, oracle
from xecc.proofs import runner
from xecc.targets.firmware import Configuration

TOYS = curves.load(Path(__file__).with_name("toy_curves.toml"))
*TINY, LARGER = TOYS
every_tiny_curve = pytest.mark.parametrize("curve", TINY, ids=lambda curve: curve.name)


@pytest.fixture(scope="module")
def root(tmp_path_factory, worker_id):
    """Generated once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "toys"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            unfinished = copy_libraries(tmp_path_factory.mktemp("toys"))
            outputs.write(unfinished, outputs.generate(TOYS))
            unfinished.rename(folder)
    return folder


class Toy(Device):
    def __init__(self, curve, root, cores=1, *settings, is_native=False):
        super().__init__(cores=cores)
        self._curve, self._is_native = curve, is_native
        self._chosen = replace(Configuration.of([curve], api.STUDY, *settings), root=root)

    def _configuration(self, function):
        return self._chosen

    def _call(self, function, *arguments):
        if self._is_native:
            return native.call(self._chosen, function, *arguments)
        return super()._call(function, *arguments)

    def study(self, name, k, point, *split):
        result = Buffer(bytes(len(point)))
        arguments = self._with_sizes([result, self._key(k), Buffer(point)])
        self._check(self._call(name, self._curve.number, *arguments, *split))
        return result.data


def multiples(curve, point):
    """Index k is k times the point."""
    steps = itertools.repeat(point, curve.n - 1)
    sums = itertools.accumulate(steps, lambda p, q: oracle.add(curve, p, q))
    return [oracle.encode(curve, p) for p in (None, *sums)]


@long
@pytest.mark.parametrize("curve", TOYS, ids=lambda curve: curve.name)
def test_the_kernels_of_a_new_field_are_proved(curve, root):
    found = runner.prove(curve, ["startkit"], root)["startkit"]
    assert found
    assert [finding for finding in found if finding.fault] == []


@long
@pytest.mark.parametrize("is_native", [True, False], ids=["native", "simulated"])
@every_tiny_curve
def test_every_scalar(curve, root, is_native):
    table = multiples(curve, curve.generator)
    devices = [Toy(curve, root, cores, is_native=is_native) for cores in (1, 2, 3, 4)]
    for k in range(1, curve.n):
        for device in devices:
            assert device.public_key(k) == table[k]
            assert device.scalar_mul(k, table[5]) == table[5 * k % curve.n]
        for name, shared in (("ladder", "split"), ("double_add_var", "study")):
            assert devices[0].study(f"ecc_study_{name}", k, table[1]) == table[k]
            if not is_native:
                split = 1 + k % 4, 2 + k % 3
                assert devices[0].study(f"ecc_par_{shared}_{name}", k, table[1], *split) == table[k]


@long
@every_tiny_curve
def test_every_scalar_with_other_combs_and_with_an_x_of_zero(curve, root):
    table = multiples(curve, curve.generator)
    for blocks, cores in [(0, 1), (0, 2), (1, 1), (1, 3), (2, 1), (2, 2)]:
        device = Toy(curve, root, cores, f"ECC_CONF_COMB_BLOCKS={blocks}", is_native=True)
        assert [device.public_key(k) for k in range(1, curve.n)] == table[1:]
    j = min(range(1, curve.n), key=table.__getitem__)
    assert curve.name != "toy-p" or table[j][1:3] == bytes(2)
    device = Toy(curve, root, is_native=True)
    for k in range(1, curve.n):
        assert device.study("ecc_study_ladder", k, table[j]) == table[j * k % curve.n]


@every_tiny_curve
def test_every_scalar_in_every_chain_and_group(curve, root):
    table, device = multiples(curve, curve.generator), Toy(curve, root, is_native=True)
    ways = list(itertools.product(api.CHAINS.values(), (1, 2, 3)))
    for method, size in [(1, 1), (2, 1)] if curve.field.is_binary else ways:
        for k in range(1, curve.n):
            chain, result = Buffer(bytes(api.CHAIN_SIZE)), Buffer(bytes(len(table[1])))
            key = device._with_sizes([device._key(k)])
            assert device._call("ecc_study_recode", curve.number, chain, *key, method, size) == 0
            output, point = (device._with_sizes([b]) for b in (result, Buffer(table[1])))
            assert device._call("ecc_study_follow", curve.number, *output, chain, *point) == 0
            assert result.data == table[k], (method, size, k)


@every_tiny_curve
def test_scalars_of_zero_and_from_n_up(curve, root):
    table, device = multiples(curve, curve.generator), Toy(curve, root, is_native=True)
    table[0] = bytes(len(table[1]))
    for k in [*range(6 * curve.n), 2**16 - 1]:
        scalar = k.to_bytes(2, "big")
        assert device.study("ecc_study_any_multiple_var", scalar, table[1]) == table[k % curve.n]


@every_tiny_curve
def test_every_x(curve, root):
    """The points that decompress are the subgroup, and those refused for their order the rest."""
    device, accepted, outside = Toy(curve, root), [], 0
    for x, tag in itertools.product(range(1 << curve.field.bits), (b"\2", b"\3")):
        try:
            accepted.append(device.decompress_key(tag + x.to_bytes(2, "big")))
        except EccError as error:
            outside += error.status == "ECC_ERROR_POINT_ORDER"
    assert sorted(accepted) == sorted(multiples(curve, curve.generator)[1:])
    assert outside == (curve.h - 1) * curve.n + curve.field.is_binary  # x = 0 is seen twice


@long
@pytest.mark.parametrize("cores", [1, 2, 4])
@every_tiny_curve
def test_signatures_meet_every_special_case(curve, root, cores):
    """With so few points, nonces are refused, r or s is 0, and sums are infinity, now and then."""
    rng, device = random.Random(cores), Toy(curve, root, cores)
    table = multiples(curve, curve.generator)
    for key in range(1, curve.n):
        digest = bytes([rng.randrange(1, 256)]) + rng.randbytes(31)
        signature = device.sign(key, digest)
        assert signature == oracle.sign(curve, key, digest)
        assert device.verify(table[key], digest, signature)
        r, s = rng.randrange(1, curve.n), rng.randrange(1, curve.n)
        point = table[
            (oracle.digest_value(curve, digest) + r * key) * pow(s, -1, curve.n) % curve.n
        ]
        expected = int.from_bytes(point[1:3], "big") % curve.n == r
        assert (
            device.verify(table[key], digest, curve.scalar_bytes(r) + curve.scalar_bytes(s))
            == expected
        )


@long
def test_every_scalar_on_the_larger_koblitz_curve(root):
    """On the simulator, only twice the last digit's own multiples: there an addition doubles."""
    curve = LARGER
    table, device = multiples(curve, curve.generator), Toy(curve, root, is_native=True)
    for k in range(1, curve.n):
        assert device.public_key(k) == device.scalar_mul(k, table[1]) == table[k]
    tau = table.index(
        oracle.encode(curve, tuple(oracle.mul(curve.field, x, x) for x in curve.generator))
    )
    for device in (Toy(curve, root, cores) for cores in (1, 2, 3, 4)):
        for signs in itertools.product((2, -2), repeat=4):
            k = sum(sign * tau**i for i, sign in enumerate(signs)) % curve.n
            assert device.public_key(k) == device.scalar_mul(k, table[1]) == table[k]
