"""Curve25519 in its two forms, X25519 and Ed25519, with OpenSSL as their oracle.

`cryptography` and `ecdsa` are imported only where they are needed, as that takes a while.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cache

from . import table
from .table import Field, FieldKind, NamedCurve

FIELD = Field("f25519", 2**255 - 19, FieldKind.F25519, radix_bits=0)
ORDER = 2**252 + 27742317777372353535851937790883648493
EDWARDS_D = -121665 * pow(121666, -1, FIELD.modulus) % FIELD.modulus
A24 = 121665
SIZE = 32
"""Of a key, a seed, a point and a shared secret."""


class Curve25519(NamedCurve, ABC):
    """Its keys are strings of 32 bytes, and never numbers or SEC 1 points."""

    @abstractmethod
    def public_key(self, private_key: bytes) -> bytes: ...


class Montgomery25519(Curve25519):
    """The form for key agreement (RFC 7748)."""

    def public_key(self, private_key: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

        return X25519PrivateKey.from_private_bytes(private_key).public_key().public_bytes_raw()

    def exchange(self, private_key: bytes, peer: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric import x25519

        own = x25519.X25519PrivateKey.from_private_bytes(private_key)
        return own.exchange(x25519.X25519PublicKey.from_public_bytes(peer))


class Edwards25519(Curve25519):
    """The form for signatures (RFC 8032)."""

    def public_key(self, private_key: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(private_key).public_key().public_bytes_raw()

    def sign(self, seed: bytes, message: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(seed).sign(message)

    def verify(self, key: bytes, message: bytes, signature: bytes) -> bool:
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        try:
            Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
        except InvalidSignature:
            return False
        return True


# The C API has no numbers for these two. Only the benchmark's records hold the ones given here.
X25519 = Montgomery25519(64, "X25519", (), "1.3.101.110", FIELD, ORDER, 8)
ED25519 = Edwards25519(65, "Ed25519", (), "1.3.101.112", FIELD, ORDER, 8)
CURVES: tuple[Curve25519, ...] = (X25519, ED25519)


def find_any(name: str) -> NamedCurve:
    """Either of these, or a curve of the table."""
    own = [curve for curve in CURVES if curve.name.lower() == name.strip().lower()]
    return own[0] if own else table.find(name, also=CURVES)


@cache
def base_multiple(k: int) -> tuple[int, int]:
    """On the Edwards curve."""
    from ecdsa import eddsa

    point = eddsa.generator_ed25519 * (k % ORDER)
    return int(point.x()), int(point.y())
