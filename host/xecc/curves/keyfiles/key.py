"""A key as a file gives it, and the checks of length that every form shares."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import ToolError
from .. import Curve, curve25519, oracle, table
from .source import RefusalError

_HYBRID = (6, 7)


@dataclass(frozen=True)
class Key:
    curve: Curve
    private: bytes | None
    public: bytes | None
    """SEC 1, compressed or not, or the 32 bytes of X25519 or Ed25519. Whether it is on the curve
    has not been checked."""

    @property
    def x(self) -> bytes | None:
        """What every form of one public key has."""
        if self.public is None or self.curve in curve25519.CURVES:
            return self.public
        return self.public[1 : 1 + self.curve.field.size]


def other_kind(kind: str) -> RefusalError:
    return RefusalError(f"{kind} key, which is not for any of these curves")


def other_curve(name: str) -> RefusalError:
    return RefusalError(
        f"a key on the curve {name}, which is not supported",
        f"These are: {', '.join(curve.name for curve in (*table.CURVES, *curve25519.CURVES))}",
    )


def curve_named(name: str) -> Curve:
    try:
        return curve25519.find(name)
    except ToolError:
        raise other_curve(repr(name[:40])) from None


def require_curve(curve: Curve | None, found: str) -> Curve:
    if curve is None:
        raise RefusalError(f"{found}, with no curve named", "That needs --curve, as --curve P-256")
    return curve


def _of_25519(curve: Curve, data: bytes) -> bytes:
    if len(data) != curve25519.SIZE:
        raise RefusalError(f"a key of {len(data)} bytes, and one of {curve.name} has 32")
    return data


def whole_private(curve: Curve, number: bytes) -> bytes:
    """Zeros in front may go, but none is added: a number that is too short may have been cut."""
    if curve in curve25519.CURVES:
        return _of_25519(curve, number)
    if len(number) < curve.scalar_size or any(number[: -curve.scalar_size]):
        size = curve.scalar_size
        raise RefusalError(
            f"a number of {len(number)} bytes ({2 * len(number)} hexadecimal digits), and a "
            f"private key of {curve.name} has {size} ({2 * size} digits)",
            "If it has only lost its leading zeros, put them back",
        )
    return number[-curve.scalar_size :]


def is_point(curve: Curve, data: bytes) -> bool:
    """By its length and first byte."""
    coordinates = {2: 1, 3: 1, 4: 2, 6: 2, 7: 2}.get(data[0]) if data else None
    return coordinates is not None and len(data) == 1 + coordinates * curve.field.size


def whole_point(curve: Curve, data: bytes) -> bytes:
    """A hybrid point (X9.62: both coordinates, and the compressed form's bit) loses that bit."""
    if curve in curve25519.CURVES:
        return _of_25519(curve, data)
    field = curve.field
    if not is_point(curve, data):
        raise RefusalError(
            f"a public key of {len(data)} bytes that is no SEC 1 point of {curve.name}, which has "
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
