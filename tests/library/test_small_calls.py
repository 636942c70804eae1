"""HMAC in pieces, HKDF's halves, comparing, wiping and reducing; and SPAKE2+ built from them."""

import hashlib
import hmac
import random

import pytest

from support import every_curve, quick_and_long
from support.native import EVERYTHING, NativeDevice, call
from xecc import Device, EccError, curves
from xecc.chips.session import Buffer
from xecc.curves import api
from xecc.curves.api import Status

SHA256, CONTEXT_SIZE = api.HASHES["sha256"], 276
P256 = curves.find("P-256")


def made(device, name, first, size, *inputs):
    output = Buffer(bytes(size))
    buffers = (Buffer(x) for x in inputs)
    device._check(device._call(f"ecc_{name}", first, *device._with_sizes([output, *buffers])))
    return output.data


def mac_of(device, name, key, *pieces):
    context, mac = Buffer(bytes(CONTEXT_SIZE)), Buffer(bytes(hashlib.new(name).digest_size))
    assert device._call("ecc_hmac_start", context, api.HASHES[name], Buffer(key), len(key)) == 0
    for piece in pieces:
        assert device._call("ecc_hmac_update", context, Buffer(piece), len(piece)) == 0
    assert device._call("ecc_hmac_finish", context, mac, len(mac.data)) == 0
    assert context.data == bytes(CONTEXT_SIZE)
    return mac.data


def compared(device, first, second):
    return device._call("ecc_compare", *device._with_sizes([Buffer(first), Buffer(second)]))


@pytest.mark.parametrize("name", api.HASHES)
def test_hmac_in_pieces(name):
    rng = random.Random(name)
    for key_size in (0, 20, 64, 129, 200):
        key, pieces = rng.randbytes(key_size), [rng.randbytes(n) for n in (3, 0, 130, 64, 1)]
        expected = hmac.digest(key, b"".join(pieces), name)
        assert mac_of(NativeDevice(), name, key, *pieces) == expected


def test_an_hmac_that_fails_leaves_no_key_and_gives_no_mac():
    context, mac = Buffer(bytes(CONTEXT_SIZE)), Buffer(b"?" * 32)
    assert call(EVERYTHING, "ecc_hmac_finish", context, mac, 32) == Status.HASH
    for failing, status in [
        (("ecc_hmac_update", context, 0, 5), Status.NULL),
        (("ecc_hmac_finish", context, mac, 31), Status.OUTPUT_SIZE),
        (("ecc_hmac_start", context, 99, mac, 5), Status.HASH),
    ]:
        assert call(EVERYTHING, "ecc_hmac_start", context, SHA256, Buffer(b"key"), 3) == 0
        assert call(EVERYTHING, *failing) == status
        assert context.data == bytes(CONTEXT_SIZE)
        assert call(EVERYTHING, "ecc_hmac_finish", context, mac, 32) == Status.HASH
    assert mac.data == bytes(32)


def test_the_halves_of_hkdf():
    """The answers are those of RFC 5869, A.1."""
    device, salt, info = NativeDevice(), bytes(range(13)), bytes(range(0xF0, 0xFA))
    key = made(device, "hkdf_extract", SHA256, 32, b"\x0b" * 22, salt)
    assert key.hex() == "077709362c2e32df0ddc3f0dc47bba6390b6c73bb50f9c3122ec844ad7c2b3e5"
    assert made(device, "hkdf_expand", SHA256, 42, key, info).hex() == (
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"
    )
    for size, given, status in ((5, key[:31], "KEY_SIZE"), (255 * 32 + 1, key, "OUTPUT_SIZE")):
        with pytest.raises(EccError, match=status):
            made(device, "hkdf_expand", SHA256, size, given, info)


def test_comparing_and_wiping():
    device, whole = NativeDevice(), bytes(range(40))
    assert compared(device, whole, whole) == Status.OK
    others = [whole[:at] + bytes([x ^ 1 << at % 8]) + whole[at + 1 :] for at, x in enumerate(whole)]
    for other in (*others, whole[:-1], whole + b"\0", b""):
        assert compared(device, whole, other) == compared(device, other, whole) == Status.MISMATCH
    assert compared(device, b"", b"") == Status.MISMATCH
    assert call(EVERYTHING, "ecc_compare", 0, 1, Buffer(whole), 1) == Status.NULL
    call(EVERYTHING, "ecc_wipe", buffer := Buffer(whole), 39)
    call(EVERYTHING, "ecc_wipe", 0, 39)
    assert buffer.data == bytes(39) + whole[-1:]


@every_curve
def test_a_wide_secret_is_reduced_modulo_n(curve):
    device, size, rng = NativeDevice(curve.name), curve.scalar_size, random.Random(curve.name)

    def reduced(wide):
        return made(device, "reduce_scalar", curve.number, size, wide)

    for width in (size + 8, 2 * size + 9):
        most = 256**width // curve.n * curve.n
        for value in (1, curve.n + 1, most - 1, 256**width - 2, rng.getrandbits(8 * width)):
            assert reduced(value.to_bytes(width, "big")) == curve.scalar_bytes(value % curve.n)
    for wide, status in [
        ((5 * curve.n).to_bytes(size + 8, "big"), "KEY_RANGE"),
        (b"\1" * (size + 7), "ENTROPY"),
        (b"\xff" * (size + 8), "ENTROPY"),
    ]:
        with pytest.raises(EccError, match=status):
            reduced(wide)


# RFC 9383: the points M and N of its section 4, and the first vector of its appendix C.
M = bytes.fromhex("02886e2f97ace46e55ba9dd7242579f2993b64e16ef3dcab95afd497333d8fa12f")
N = bytes.fromhex("03d8bbd6c639c62937b04d997f38c3770719c629d7014d49a24b4f98baa1292b49")
W0 = 0xBB8E1BBCF3C48F62C08DB243652AE55D3E5586053FCA77102994F23AD95491B3
W1 = 0x7E945F34D78785B8A3EF44D0DF5A1A97D6B3B460409A345CA7830387A74B1DBA
X = 0xD1232C8E8693D02368976C174E2088851B8365D0D79A9EEE709C6A05A2FAD539
Y = 0x717A72348A182085109C8D3917D6C43D59B224DC6A7FC4F0483232FA6516D8B3
CONFIRM_P = "926cc713504b9b4d76c9162ded04b5493e89109f6d89462cd33adc46fda27527"
CONFIRM_V = "9747bcc4f8fe9f63defee53ac9b07876d907d55047e6ff2def2e7529089d3e68"
SHARED = "0c5f8ccd1413423a54f6c1fb26ff01534a87f893779c6e68666d772bfd91f3e7"
NAMES = b"SPAKE2+-P256-SHA256-HKDF-SHA256-HMAC-SHA256 Test Vectors", b"client", b"server"


def spake2_plus(d, provers_w0):
    """For each side: the two confirmations, and the key. Python only moves bytes between calls."""

    def scalar(value):  # a password's hash has 40 bytes
        return made(d, "reduce_scalar", P256.number, 32, (value + 77 * P256.n).to_bytes(40, "big"))

    def masked(point, w0, mask, sign=0):
        return d.add_points(point, d.scalar_mul(w0, bytes([mask[0] ^ sign]) + mask[1:]))

    def keys(z, v, w0):
        parts = *NAMES, d.decompress_key(M), d.decompress_key(N), share_p, share_v, z, v, w0
        main = d.hash(b"".join(len(part).to_bytes(8, "little") + part for part in parts))
        key = made(d, "hkdf_extract", SHA256, 32, main, b"")
        both = made(d, "hkdf_expand", SHA256, 64, key, b"ConfirmationKeys")
        macs = mac_of(d, "sha256", both[:32], share_v), mac_of(d, "sha256", both[32:], share_p)
        return *macs, made(d, "hkdf_expand", SHA256, 32, key, b"SharedKey")

    own_w0, w0, w1 = map(scalar, (provers_w0, W0, W1))
    share_p, share_v = masked(d.public_key(X), own_w0, M), masked(d.public_key(Y), w0, N)
    of_v, of_p = masked(share_v, own_w0, N, sign=1), masked(share_p, w0, M, sign=1)
    prover = keys(d.scalar_mul(X, of_v), d.scalar_mul(w1, of_v), own_w0)
    return prover, keys(d.scalar_mul(Y, of_p), d.scalar_mul(Y, d.public_key(w1)), w0)


@pytest.mark.parametrize("target", quick_and_long(["native"], ["xcoreai", "cortex-m3"]))
def test_spake2_plus_on_the_public_calls_alone(target):
    device = NativeDevice() if target == "native" else Device(target=target)
    prover, verifier = spake2_plus(device, W0)
    assert [x.hex() for x in prover] == [CONFIRM_P, CONFIRM_V, SHARED]
    assert [compared(device, *pair) for pair in zip(prover, verifier, strict=True)] == [0] * 3
    guesser, verifier = spake2_plus(device, W0 + 1)
    assert compared(device, guesser[0], verifier[0]) == Status.MISMATCH
