"""The public calls that handle secrets, with arguments that differ only in those."""

import hashlib
import hmac
import itertools
import random

from xecc.curves import api, oracle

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


def keys_for(curve, hash):
    """Near each end of the range, and one from the middle."""
    starts = (1, 1), (curve.n - 1, -1), (random.Random(curve.name).randrange(curve.n), 1)
    return [next(k for k in itertools.count(*s) if signs_at_once(curve, k, hash)) for s in starts]
