"""How the keys of each kind of curve are written, whatever file holds them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from .. import Curve, NamedCurve, curve25519, oracle
from .advice import Advice
from .source import RefusalError

_HYBRID = (6, 7)


class Forms(ABC):
    make_key: ClassVar[Advice]
    jwk_type: ClassVar[str]
    has_compressed_points: ClassVar[bool]

    @abstractmethod
    def whole_private(self, data: bytes) -> bytes:
        """The private key as the library takes it, or a refusal of its length."""

    @abstractmethod
    def whole_point(self, data: bytes) -> bytes:
        """The public key as the library takes it, or a refusal of its length or form."""

    @abstractmethod
    def x_of(self, point: bytes) -> bytes: ...

    @abstractmethod
    def header_lines(self, macro: str) -> tuple[str, str]:
        """The library's header that a key header includes, and the macro that names its curve."""


@dataclass(frozen=True)
class Sec1Forms(Forms):
    """A private key is a big-endian number, and a public key a point with a first byte of form."""

    curve: Curve
    make_key, jwk_type, has_compressed_points = Advice.MAKE_KEY, "EC", True

    def whole_private(self, data: bytes) -> bytes:
        """Zeros in front may go, but none is added: a number that is too short may be cut."""
        size = self.curve.scalar_size
        if len(data) < size or any(data[:-size]):
            raise RefusalError(
                f"a number of {len(data)} bytes ({2 * len(data)} hexadecimal digits), and a "
                f"private key of {self.curve.name} has {size} ({2 * size} digits)",
                "If it has only lost its leading zeros, put them back",
            )
        return data[-size:]

    def is_point(self, data: bytes) -> bool:
        """By its length and first byte."""
        coordinates = {2: 1, 3: 1, 4: 2, 6: 2, 7: 2}.get(data[0]) if data else None
        return coordinates is not None and len(data) == 1 + coordinates * self.curve.field.size

    def whole_point(self, data: bytes) -> bytes:
        """A hybrid point (X9.62: both coordinates, and the compressed form's bit) loses the bit."""
        field, name = self.curve.field, self.curve.name
        if not self.is_point(data):
            raise RefusalError(
                f"a public key of {len(data)} bytes that is no SEC 1 point of {name}, which has "
                f"{1 + 2 * field.size} and starts with 04, or {1 + field.size} and 02 or 03"
            )
        if data[0] not in _HYBRID:
            return data
        x, y = (int.from_bytes(data[at : at + field.size], "big") for at in (1, 1 + field.size))
        if field.is_binary:
            y = oracle.divide(field, y, x) if 0 < x < field.order else 0
        if data[0] != _HYBRID[y & 1]:
            raise RefusalError("a hybrid point whose first byte contradicts its y")
        return b"\4" + data[1:]

    def x_of(self, point: bytes) -> bytes:
        return point[1 : 1 + self.curve.field.size]

    def header_lines(self, macro: str) -> tuple[str, str]:
        return "ecc.h", f"{macro}_CURVE ECC_{self.curve.identifier.upper()}"


@dataclass(frozen=True)
class Rfc8410Forms(Forms):
    """Either half of a key of X25519 or Ed25519 is just 32 bytes."""

    curve: NamedCurve
    make_key, jwk_type, has_compressed_points = Advice.MAKE_25519_KEY, "OKP", False

    def whole_private(self, data: bytes) -> bytes:
        if len(data) != curve25519.SIZE:
            raise RefusalError(f"a key of {len(data)} bytes, and one of {self.curve.name} has 32")
        return data

    def whole_point(self, data: bytes) -> bytes:
        return self.whole_private(data)

    def x_of(self, point: bytes) -> bytes:
        return point

    def header_lines(self, macro: str) -> tuple[str, str]:
        name = self.curve.identifier
        return f"ecc_{name}.h", f"{macro}_IS_{name.upper()} 1"


def of(curve: NamedCurve) -> Forms:
    return Sec1Forms(curve) if isinstance(curve, Curve) else Rfc8410Forms(curve)
