"""Signatures that are built to drive verification into the cases that its formulas exclude."""

import itertools
import random
import shutil
from dataclasses import replace

import pytest

from support import copy_libraries, every_curve, long, plant, quick_and_long
from support.native import EVERYTHING, Built, NativeDevice, call
from xecc import Device, EccError, curves
from xecc.base.project import ROOT
from xecc.chips.session import Buffer
from xecc.curves import CURVES, api, curve25519, oracle
from xecc.targets.firmware import Configuration

P256 = curves.find("P-256")
PRIME_CURVES = [curve for curve in CURVES if not curve.field.is_binary]
EQUAL = "&& ecc_fe_is_zero_var(field, ECC_REG(X1))", "&& !field"


def unguarded(folder, curve, file, guard, instead):
    plant(copy_libraries(folder) / file, guard, instead)
    return replace(Configuration.of([curve]), root=folder)


def forged(curve, key, generator_factor, key_factor):
    """The arguments with which a verifier finds those factors. They verify unless the sum is 0."""
    point = oracle.multiply(curve, (generator_factor + key * key_factor) % curve.n, curve.generator)
    r = point[0] % curve.n if point else 1
    s = r * pow(key_factor, -1, curve.n) % curve.n
    digest = generator_factor * s % curve.n << 8 * 72 - curve.n.bit_length()
    signature = curve.scalar_bytes(r) + curve.scalar_bytes(s)
    return oracle.public_key(curve, key), digest.to_bytes(72, "big"), signature


def wrong_verdicts(device, curve):
    """The two terms are equal or opposite, at the first addition, at later ones, or at the end."""
    u = random.Random(curve.name).randrange(curve.n)
    rows = [
        (key, g, k) for key in (1, curve.n - 1) for g, k in ((1, 1), (u, u), (u + 1, u), (u, 1))
    ]
    rows += [(7, sign * 7 * u % curve.n, u) for sign in (1, -1)]
    if curve is P256:  # the sum is twice the last entry that a comb adds, whichever that is
        for signs in itertools.product((1, -1), repeat=4):
            entry = sum(sign << 56 + 64 * tooth for tooth, sign in enumerate(signs))
            rows.append((1, u, (2 * entry - u) % curve.n))
    return [
        (key, g, k)
        for key, g, k in rows
        if device.verify(*forged(curve, key, g, k)) != bool((g + key * k) % curve.n)
    ]


@every_curve
def test_the_terms_of_a_verification_meet(curve):
    for device in (*(NativeDevice(curve.name, n) for n in (1, 2, 4)), Device(curve.name, 4)):
        assert wrong_verdicts(device, curve) == []


def with_a_prepared_key(device):
    device.verify = lambda key, *rest: device.verify_prepared(device.prepare_key(key), *rest)
    return device


@pytest.mark.parametrize("curve", PRIME_CURVES, ids=lambda curve: curve.name)
def test_the_two_combs_of_a_prepared_key_meet(curve):
    for cores in (1, 2, 3, 5):
        assert wrong_verdicts(with_a_prepared_key(NativeDevice(curve.name, cores)), curve) == []


@pytest.mark.parametrize(
    "way", quick_and_long([(5, "xcoreai")], [(1, "startkit"), (4, "startkit"), (1, "cortex-m3")])
)
def test_a_prepared_key_on_a_chip(way):
    assert wrong_verdicts(with_a_prepared_key(Device("P-256", *way)), P256) == []


@long
@pytest.mark.parametrize("blocks", [0, 1, 2])
def test_a_prepared_key_beside_other_combs(blocks):
    configuration = Configuration.of([P256], f"ECC_CONF_COMB_BLOCKS={blocks}")
    for cores in (1, 4):
        assert wrong_verdicts(with_a_prepared_key(Built(P256, cores, configuration)), P256) == []


def test_what_is_not_a_prepared_key_is_refused():
    device, other, binary = map(NativeDevice, ("P-256", "secp256k1", "K-163"))
    key, digest, signature = forged(P256, 5, 6, 7)
    table = device.prepare_key(device.compress_key(key))
    assert len(table) == 4104
    assert device.verify_prepared(table, digest, signature)
    assert not device.verify_prepared(table, digest[1:], signature)
    refusals = [
        ("STATE", device.verify_prepared, bytes(len(table)), digest, signature),
        ("STATE", device.verify_prepared, table[:-1], digest, signature),
        ("STATE", device.verify_prepared, key, digest, signature),
        ("STATE", other.verify_prepared, table, digest, signature),
        ("DIGEST", device.verify_prepared, table, bytes(32), signature),
        ("SIGNATURE_ENCODING", device.verify_prepared, table, digest, bytes(64)),
        ("POINT_NOT_ON_CURVE", device.prepare_key, key[:-1] + bytes([key[-1] ^ 1])),
        ("CURVE", binary.prepare_key, binary.public_key(1)),
    ]
    for status, function, *arguments in refusals:
        with pytest.raises(EccError, match=f"ECC_ERROR_{status}"):
            function(*arguments)
    spoiled = Buffer(table)
    arguments = Device._with_sizes([P256.number, spoiled, Buffer(bytes(65))])
    assert call(EVERYTHING, "ecc_prepare_key", *arguments) == api.Status.POINT_ENCODING
    assert spoiled.data == bytes(len(table))


@long
@pytest.mark.parametrize(
    ("name", "file", "guard", "instead"),
    [
        ("P-256", "ecc_sliding.c", *EQUAL),
        ("K-163", "ecc_point.h", "1 - were_equal", "1 | were_equal"),
        ("P-256", "ecc_key_comb.c", *EQUAL),
        ("P-256", "ecc_key_comb.c", "if (ecc_fe_is_zero_var(field, ECC_REG(Z1))) {", "if (0) {"),
    ],
    ids=["sliding", "lambda", "equal-in-a-comb", "infinity-in-a-comb"],
)
def test_a_verifier_needs_its_guard(tmp_path, name, file, guard, instead):
    curve = curves.find(name)
    device = Built(
        curve, 1, unguarded(tmp_path, curve, f"lib_ecc/src/curve/{file}", guard, instead)
    )
    assert wrong_verdicts(with_a_prepared_key(device) if "comb" in file else device, curve)


@pytest.mark.parametrize("way", quick_and_long([(5, "xcoreai")], [(4, "startkit")]))
def test_buckets_that_are_empty_or_equal(way):
    """The key's factor has one term, or one at each fixed place, or as many as there can be."""
    device, densest = Device("P-256", *way), int("00001" * 51, 2)
    factors = [1, 2, 15, 16, P256.n - 1, 2**255, 2**36 - 1, 2**36 + 1, densest, 15 * densest]
    for k in factors:
        assert device.verify(*forged(P256, 3, 5, k))


def point_of_order_3():
    """On a curve with P-256's field and its a. No signer can make a bucket of a real curve meet
    equal or opposite points, since n is no sum of such sparse terms. Here every addition does."""
    p = P256.field.modulus
    bs = ((x, (9 - 3 * x**4 + 18 * x * x) * pow(12 * x, -1, p) % p) for x in itertools.count(1))
    x, b = next((x, b) for x, b in bs if pow(x**3 - 3 * x + b, p // 2, p) == 1)
    return b, x, pow(x**3 - 3 * x + b, (p + 1) // 4, p)


def buckets_that_go_wrong(folder, *fault):
    """Each bucket in turn gets all the terms above the fixed ones, with random signs."""
    root, field = copy_libraries(folder), P256.field
    shutil.copy(ROOT / "tests/c/public_buckets.c", root / "lib_ecc_par/src/methods")
    if fault:
        plant(root / "lib_ecc_par/src/methods/ecc_par_public_buckets.c", *fault)
    configuration, (b, x, y) = replace(Configuration(), root=root), point_of_order_3()

    def elements(*values):
        return Buffer(b"".join(field.internal(v).to_bytes(32, "little") for v in values))

    wrong, rng = set(), random.Random(3)
    for bucket in [*range(8)] * 6:
        terms = (rng.choice((1, -1)) << place for place in range(42, 240, 7))
        k = (2 * bucket + 1) * (sum(terms) + (1 << 245)) + rng.getrandbits(30) | 1
        point, scalar = elements(x, y, 1), Buffer(k.to_bytes(40, "little"))
        curve = P256.number, elements(-3, b, -3, 3 * b)
        call(configuration, "multiply_by_buckets", *curve, point, scalar)
        if point.data != elements(*[(0, 0), (x, y), (x, -y)][k % 3], 1).data:
            wrong.add(bucket)
    return wrong


def test_every_bucket_meets_equal_points_opposite_points_and_infinity(tmp_path):
    assert buckets_that_go_wrong(tmp_path) == set()


@long
@pytest.mark.parametrize(
    "fault",
    [
        EQUAL,
        ("&& ecc_fe_is_zero_var(field, ECC_REG(X1))", ""),
        ("if (!ecc_fe_is_zero_var(field, z))", "if (field)"),
    ],
    ids=["equal", "opposite", "infinity"],
)
def test_every_bucket_needs_each_guard(tmp_path, fault):
    assert buckets_that_go_wrong(tmp_path, *fault) == set(range(8))


def test_a_digest_is_reduced_modulo_l_by_its_form():
    order, rng = curve25519.ORDER, random.Random(252)
    edges = [0, 2**512 - 1, 2**252, 2**504, order, order - 1, order * (2**512 // order), order**2]
    for value in [*edges, *(rng.getrandbits(rng.randrange(250, 513)) for _ in range(300))]:
        result = Buffer(bytes(80))
        call(EVERYTHING, "ecc_25519_reduce_digest", result, Buffer(value.to_bytes(64, "little")))
        assert int.from_bytes(result.data, "little") == value % order
