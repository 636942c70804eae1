"""The public calls that handle secrets, with arguments that differ only in those."""

import hashlib
import hmac
import itertools
import random

from xecc.chips.session import Buffer
from xecc.curves import api, oracle
from xecc.device import Device

DIGEST = bytes(range(1, 33))


def signs_at_once(curve, key, hash):
    """Whether RFC 6979's first candidate is in range, since a retry takes time."""
    size, octets = curve.scalar_size, curve.scalar_bytes
    seed = octets(key) + octets(oracle.digest_value(curve, DIGEST) % curve.n)
    k, v = bytes(hashlib.new(hash).digest_size), b"\1" * hashlib.new(hash).digest_size
    for tag in (b"\0", b"\1"):
        k = hmac.digest(k, v + tag + seed, hash)
        v = hmac.digest(k, v, hash)
    return oracle.digest_value(curve, hmac.digest(k, v, hash)[:size]) < curve.n


def calls(curve, key, hash):
    number, k, point = curve.number, curve.scalar_bytes(key), oracle.public_key(curve, 3)
    secret, digest = random.Random(key).randbytes(150), bytes(hashlib.new(hash).digest_size)
    return {
        "ecc_generate_key": [number, k, point, secret[: max(60, curve.scalar_size + 8)]],
        "ecc_public_key": [number, point, k],
        "ecc_check_private_key": [number, k],
        "ecc_ecdh_cofactor": [number, bytes(curve.field.size), k, point],
        "ecc_sign": [number, k + k, k, DIGEST, api.HASHES[hash], b""],
        "ecc_hash": [api.HASHES[hash], digest, secret],
        "ecc_hmac": [api.HASHES[hash], digest, secret, secret],
        "ecc_hkdf": [api.HASHES[hash], digest * 2, secret, secret, b"info"],
        "ecc_study_ladder": [number, point, k, point],
    }


class Structure(bytes):
    """An argument that is not followed by its size."""


def words(arguments):
    """As a session takes them."""
    return [
        word
        for x in arguments
        for word in (
            [Buffer(bytes(x))]
            if isinstance(x, Structure)
            else Device._with_sizes([Buffer(x) if isinstance(x, bytes) else x])
        )
    ]


def sealed(data):
    """A structure with the checksum of ecc_seal.c after it."""
    total = 0x5EA1ED01
    for byte in data:
        total = (total + byte) % 2**32
        total = (total ^ total >> 8) * 257 % 2**32
    return data + total.to_bytes(4, "little")


def later_calls(curve, secret):
    """Those that need both 25519 curves, and the other calls whose secrets are plain bytes."""
    key, nothing = secret[:32], bytes(32)
    loaded = Structure(sealed(key[:31] + b"\1" + secret[32:96]))  # its scalar is below L
    generator = Structure(sealed(secret[:64] + b"\1\0\0\0"))
    points = [oracle.public_key(curve, int.from_bytes(key, "big") % 999 + x) for x in (2, 1001)]
    return {
        "ecc_x25519": [nothing, key, DIGEST],
        "ecc_x25519_public_key": [nothing, key],
        "ecc_ed25519_load_key": [loaded, nothing, key],
        "ecc_ed25519_sign": [nothing * 2, loaded, DIGEST * 9],
        "ecc_drbg_start": [generator, secret[:48] + b"\1\2", DIGEST],
        "ecc_drbg_generate": [generator, nothing * 2, DIGEST],
        "ecc_add_points": [curve.number, points[0], *points],
    }


SECRETS = [bytes(96), b"\xff" * 96, random.Random(25519).randbytes(96)]


def keys_for(curve, hash):
    """Near each end of the range, and one from the middle."""
    starts = (1, 1), (curve.n - 1, -1), (random.Random(curve.name).randrange(curve.n), 1)
    return [next(k for k in itertools.count(*s) if signs_at_once(curve, k, hash)) for s in starts]
