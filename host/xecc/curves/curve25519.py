"""X25519 and Ed25519, which are outside the curve table, with OpenSSL as their oracle."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from ecdsa import eddsa

from . import table
from .table import Curve, Field

FIELD = Field("f25519", 2**255 - 19, False, radix_bits=0)
ORDER = 2**252 + 27742317777372353535851937790883648493
EDWARDS_D = -121665 * pow(121666, -1, FIELD.modulus) % FIELD.modulus
A24 = 121665
SIZE = 32
"""Of a key, a seed, a point and a shared secret."""

# Only the benchmark's records hold these numbers. The coefficients are of no use on the host.
X25519 = Curve(64, "X25519", (), "1.3.101.110", FIELD, 0, 0, 0, 0, ORDER, 8)
ED25519 = replace(X25519, number=65, name="Ed25519", oid="1.3.101.112")
CURVES = (X25519, ED25519)


def find(name: str) -> Curve:
    """Either of these, or a curve of the table."""
    own = [curve for curve in CURVES if curve.name.lower() == name.strip().lower()]
    return own[0] if own else table.find(name, also=CURVES)


@cache
def base_multiple(k: int) -> tuple[int, int]:
    """On the Edwards curve."""
    point = eddsa.generator_ed25519 * (k % ORDER)
    return int(point.x()), int(point.y())


# `cryptography` is imported only where it is needed, as that takes a while.


def public_key(curve: Curve, private_key: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric import ed25519, x25519

    kind = x25519.X25519PrivateKey if curve == X25519 else ed25519.Ed25519PrivateKey
    return kind.from_private_bytes(private_key).public_key().public_bytes_raw()


def exchange(private_key: bytes, peer: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

    own = X25519PrivateKey.from_private_bytes(private_key)
    return own.exchange(X25519PublicKey.from_public_bytes(peer))


def sign(seed: bytes, message: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(seed).sign(message)


def verify(key: bytes, message: bytes, signature: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True
