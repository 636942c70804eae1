"""A key as a file gives it, and the refusals that every kind of file shares."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import ToolError
from .. import NamedCurve, curve25519, find_any, table
from . import forms
from .source import RefusalError


@dataclass(frozen=True)
class Key:
    curve: NamedCurve
    private: bytes | None
    public: bytes | None
    """SEC 1, compressed or not, or the 32 bytes of X25519 or Ed25519. Whether it is on the curve
    has not been checked."""

    @staticmethod
    def checked(curve: NamedCurve, private: bytes | None, public: bytes | None) -> Key:
        """Refuses a half that has the wrong length or form for the curve."""
        own = forms.of(curve)
        number = None if private is None else own.whole_private(private)
        return Key(curve, number, None if public is None else own.whole_point(public))

    @property
    def x(self) -> bytes | None:
        """What every form of one public key has."""
        return None if self.public is None else forms.of(self.curve).x_of(self.public)


def other_kind(kind: str) -> RefusalError:
    return RefusalError(f"{kind} key, which is not for any of these curves")


def other_curve(name: str) -> RefusalError:
    return RefusalError(
        f"a key on the curve {name}, which is not supported",
        f"These are: {', '.join(curve.name for curve in (*table.CURVES, *curve25519.CURVES))}",
    )


def curve_named(name: str) -> NamedCurve:
    try:
        return find_any(name)
    except ToolError:
        raise other_curve(repr(name[:40])) from None


def require_curve(curve: NamedCurve | None, found: str) -> NamedCurve:
    if curve is None:
        raise RefusalError(f"{found}, with no curve named", "That needs --curve, as --curve P-256")
    return curve
