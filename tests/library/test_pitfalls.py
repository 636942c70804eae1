"""What users of other libraries trip over: on every curve, natively and on 1 and 4 cores."""

import itertools
import random

import pytest
from ecdsa import der, numbertheory

from support import long
from support.native import NativeDevice
from xecc import Device, EccError, curves
from xecc.curves import CURVES, oracle

DIGEST = bytes(range(1, 33))


@pytest.fixture(scope="module", params=CURVES, ids=lambda curve: curve.name)
def curve(request):
    return request.param


@pytest.fixture(scope="module", params=["native", 1, 4])
def device(request, curve):
    return (
        NativeDevice(curve.name) if request.param == "native" else Device(curve.name, request.param)
    )


def refused(status):
    return pytest.raises(EccError, match=f"ECC_ERROR_{status}")


def times_g(curve, k):
    return oracle.multiply(curve, k % curve.n, curve.generator)


def digest_for(curve, e):
    """A digest, longer than n, whose leftmost bits are e."""
    size = max(curve.scalar_size + 1, 20)
    return (e << 8 * size - curve.n.bit_length() | 1).to_bytes(size, "big")


def pair(curve, r, s):
    return curve.scalar_bytes(r) + curve.scalar_bytes(s)


def test_the_scalars_at_each_end(curve, device):
    for k in (1, 2, curve.n - 2, curve.n - 1):
        expected = oracle.public_key(curve, k)
        assert device.public_key(k) == expected
        assert device.scalar_mul(k, oracle.public_key(curve, 1)) == expected
    for k in (0, curve.n, curve.n + 1, 256**curve.scalar_size - 1):
        for use in (
            device.public_key,
            device.check_private_key,
            lambda key: device.ecdh(key, expected),
            lambda key: device.sign(key, DIGEST),
        ):
            with refused("KEY_RANGE"):
                use(curve.scalar_bytes(k))


def test_entropy_is_reduced_and_must_be_long_enough(curve, device):
    size = (curve.n.bit_length() + 64 + 7) // 8
    for value, length in (
        (1, size),
        (1 << 8 * size - 1, size),
        (256**size - 2, size),
        (256 ** (size - 1) - 1, size),
        ((curve.n - 1) * 255**20 - 1, size + 20),
    ):
        entropy = value.to_bytes(length, "big")
        key = value % (curve.n - 1) + 1
        assert device.generate_key(entropy) == (
            curve.scalar_bytes(key),
            oracle.public_key(curve, key),
        )
    for entropy in (b"\1" * (size - 1), bytes(size), b"\xff" * size, bytes(size + 9)):
        with refused("ENTROPY"):
            device.generate_key(entropy)


@long
def test_secp160r1_has_scalars_longer_than_its_coordinates():
    device = Device("secp160r1")
    key, public_key = device.generate_key(bytes(range(29)))
    sizes = key, public_key, device.ecdh(key, public_key), device.sign(key, DIGEST)
    assert [len(item) for item in sizes] == [21, 41, 20, 42]
    with refused("KEY_SIZE"):
        device.public_key(key[1:])


def test_leading_zero_bytes_are_kept(curve, device):
    native, points = (
        NativeDevice(curve.name),
        itertools.accumulate(
            itertools.repeat(curve.generator), lambda p, q: oracle.add(curve, p, q)
        ),
    )
    k, (x, _) = next(
        (k, p) for k, p in enumerate(points, 1) if p[0] >> 8 * curve.field.size - 8 == 0
    )
    assert device.ecdh(k, oracle.public_key(curve, 1)) == x.to_bytes(curve.field.size, "big")
    for start in (0, curve.scalar_size):
        digests = (DIGEST[:1] + i.to_bytes(2, "big") + DIGEST[3:] for i in itertools.count())
        digest = next(d for d in digests if native.sign(7, d)[start] == 0)
        assert device.sign(7, digest) == oracle.sign(curve, 7, digest)


def test_der_gains_and_loses_its_zero_byte(curve, device):
    top = 1 << 8 * (curve.scalar_size - 1)
    for r, s in itertools.permutations([1, 127, 128, 255, 256, top // 2, top - 1, curve.n - 1], 2):
        encoded = der.encode_sequence(der.encode_integer(r), der.encode_integer(s))
        assert device.signature_to_der(pair(curve, r, s)) == encoded
        assert device.signature_from_der(encoded) == pair(curve, r, s)


def test_der_is_strict(curve, device):
    one, too_large = "020101", der.encode_integer(curve.n)
    wrapped = der.encode_integer(1 + (1 << 8 * curve.scalar_size))
    bodies = ["02020001", "020180", "020100", "0200", "02810101", "030101", "", one * 2]
    bad = [der.encode_sequence(bytes.fromhex(one + body)) for body in bodies]
    bad += [der.encode_sequence(x, bytes.fromhex(one)) for x in (too_large, wrapped)]
    bad += map(bytes.fromhex, ["", "30", f"3006{one * 2}00", f"308106{one * 2}", f"3007{one * 2}"])
    bad += map(bytes.fromhex, [f"3080{one * 2}0000", f"3106{one * 2}", f"30820006{one * 2}"])
    for encoding in bad:
        with refused("SIGNATURE_ENCODING"):
            device.signature_from_der(encoding)


def test_a_digest_is_cut_by_bits(curve, device):
    rng, public_key = random.Random(1), oracle.public_key(curve, 7)
    for size in (20, curve.scalar_size + 5):
        digest = b"\xff" + rng.randbytes(size - 1)
        signature = device.sign(7, digest)
        assert signature == oracle.sign(curve, 7, digest)
    last_used = 1 << 8 * size - curve.n.bit_length()
    for flip, is_valid in ((last_used // 2, True), (last_used, False)):
        changed = (int.from_bytes(digest, "big") ^ flip).to_bytes(size, "big")
        assert device.verify(public_key, changed, signature) is is_valid


def test_a_short_or_zero_digest_is_refused(curve, device):
    for digest in (b"", DIGEST[:19], bytes(20), bytes(64), digest_for(curve, 0)):
        with refused("DIGEST"):
            device.sign(7, digest)
        with refused("DIGEST"):
            device.verify(oracle.public_key(curve, 7), digest, pair(curve, 1, 1))


def test_verification_meets_equal_and_opposite_points_and_infinity(curve, device):
    n, d, k = curve.n, 7, 11
    r, public_key = times_g(curve, k)[0] % n, oracle.public_key(curve, d)
    equal = pair(curve, r, 2 * r * d * pow(k, -1, n) % n)
    assert device.verify(public_key, digest_for(curve, r * d % n), equal)
    assert not device.verify(public_key, digest_for(curve, -r * d % n), equal)
    no_generator = pair(curve, r, r * d * pow(k, -1, n) % n)
    assert device.verify(public_key, digest_for(curve, n), no_generator)


def point_near(curve, x):
    """The first point on a prime curve with an x from there up."""
    p = curve.field.modulus
    while numbertheory.jacobi(square := (x**3 + curve.a * x + curve.b) % p, p) != 1:
        x += 1
    return x, int(numbertheory.square_root_mod_prime(square, p))


def test_an_x_above_n_is_reduced_and_r_is_not(curve, device):
    if curve.field.is_binary:
        point = next(p for k in itertools.count(2) if (p := times_g(curve, k))[0] > curve.n)
    else:
        point = point_near(curve, 1 + curve.n * (curve.n < curve.field.modulus))
    r = point[0] % curve.n
    # With e = s = r, the verifier finds G + Q.
    public_key = oracle.encode(curve, oracle.add(curve, point, times_g(curve, -1)))
    assert device.verify(public_key, digest_for(curve, r), pair(curve, r, r))
    for wrong in ((0, r), (r, 0), (curve.n, r), (r, curve.n)):
        with refused("SIGNATURE_ENCODING"):
            device.verify(public_key, digest_for(curve, r), pair(curve, *wrong))


def test_each_kind_of_bad_point_has_its_status(curve, device):
    good, size = oracle.public_key(curve, 5), curve.field.size
    too_large = (1 << curve.field.bits if curve.field.is_binary else curve.field.modulus).to_bytes(
        size, "big"
    )
    bad = dict.fromkeys(
        [b"", good[1:], good + b"\0", b"\6" + good[1:], b"\2" + good[1:], good[: 1 + size]],
        "POINT_ENCODING",
    )
    bad |= dict.fromkeys([b"\2" + too_large, good[: 1 + size] + too_large], "POINT_ENCODING")
    bad |= {good[:-1] + bytes([good[-1] ^ 1]): "POINT_NOT_ON_CURVE", b"\0": "POINT_ORDER"}
    bad[b"\4" + bytes(2 * size)] = "POINT_NOT_ON_CURVE"
    for point, status in bad.items():
        with refused(status):
            device.ecdh(7, point)
        with refused(status):
            device.verify(point, DIGEST, pair(curve, 1, 1))


@pytest.mark.parametrize("name", [curve.name for curve in CURVES if curve.h > 1])
def test_points_outside_the_subgroup_are_refused(name):
    curve = curves.find(name)
    root = curve.b
    for _ in range(curve.field.bits - 1):
        root = oracle.mul(curve.field, root, root)
    small_order = [(0, root)] + ([(1, 0), (1, 1)] if curve.h == 4 else [])
    for device in (NativeDevice(name), Device(name, cores=4)):
        for k, small in itertools.product(range(6), small_order):
            point = oracle.encode(curve, oracle.add(curve, times_g(curve, k), small))
            with refused("POINT_ORDER"):
                device.ecdh(7, point, cofactor=True)
        with refused("POINT_ORDER"):
            device.check_public_key(b"\2" + bytes(curve.field.size))


def test_compressed_points(curve, device):
    for k in (5, -5):
        whole = oracle.encode(curve, times_g(curve, k))
        assert device.decompress_key(device.compress_key(whole)) == whole
    assert device.ecdh(3, device.compress_key(whole)) == oracle.ecdh(curve, 15, curve.generator)
    statuses = set()
    for x in range(2, 12):
        try:
            device.check_public_key(b"\2" + (x**7).to_bytes(curve.field.size, "big"))
        except EccError as error:
            statuses.add(error.status)
    assert "ECC_ERROR_POINT_NOT_ON_CURVE" in statuses


@long
def test_elgamal(curve, device):
    key, message = oracle.public_key(curve, 7), oracle.public_key(curve, 100)
    ciphertext = device.study_elgamal_encrypt(key, message, 11)
    assert ciphertext == oracle.public_key(curve, 11) + oracle.public_key(curve, 177)
    assert device.study_elgamal_decrypt(7, ciphertext) == message
    with refused("POINT_ORDER"):
        device.study_elgamal_decrypt(7, oracle.public_key(curve, 11) + oracle.public_key(curve, 77))
