"""The curve table, read from curves.toml."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ..base import text
from ..base.errors import ToolError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


_COLUMNS: dict[str, type] = {"aliases": list, "oid": str, "modulus": object}
_COLUMNS |= dict.fromkeys(("a", "b", "gx", "gy", "n", "h"), int)
_SHORT_RADIX_BITS = {"p192": 96, "p256": 128, "secp160r1": 0}

KERNEL_CHOICES = ("tuned-columns", "fused", "nist", "avr", "armv7m")
"""What a row's `kernels` may list. The head of curves.toml explains each."""
_MOST_TUNED_WORDS = 8


class FieldKind(Enum):
    """The C has the same three, as ECC_FIELD_PRIME and so on."""

    PRIME = auto()
    """An element is below p. It is in Montgomery form, unless the field `is_folded`."""
    BINARY = auto()
    F25519 = auto()
    """An element is any 256-bit number, and stands for itself modulo 2^255 - 19."""


def words_for(bits: int) -> int:
    return (bits + 31) // 32


@dataclass(frozen=True)
class Field:
    name: str
    """A C identifier."""
    modulus: int
    """The prime, or the field polynomial with a bit for each term."""
    kind: FieldKind
    radix_bits: int | None = None
    """Of Montgomery's form, where that is not a whole element's words."""
    kernels: tuple[str, ...] = ()
    """Those of KERNEL_CHOICES that it gets, beyond the xCORE kernels that every field has."""

    @property
    def is_binary(self) -> bool:
        return self.kind is FieldKind.BINARY

    @property
    def is_folded(self) -> bool:
        """Whether p is 2^(32 * words) - 2^32 - c for a small c, as secp256k1's is. A product's high
        words then fold down by that form, and elements are plain numbers."""
        c = (1 << 32 * self.words) - (1 << 32) - self.modulus
        return self.kind is FieldKind.PRIME and self.words >= 4 and 0 < c < 1 << 16

    @property
    def is_fused(self) -> bool:
        """Whether XS2 and XS3 have kernels for ab - c and a^2 - c."""
        return "fused" in self.kernels

    @property
    def has_shared_columns(self) -> bool:
        """Whether several cores can share one of its products."""
        return self.kind is not FieldKind.F25519

    @property
    def bits(self) -> int:
        return self.modulus.bit_length() - self.is_binary

    @property
    def words(self) -> int:
        return words_for(self.bits)

    @property
    def size(self) -> int:
        return (self.bits + 7) // 8

    @property
    def low_exponents(self) -> list[int]:
        """The terms of a field polynomial other than the leading one."""
        return [e for e in range(self.bits) if self.modulus >> e & 1]

    @property
    def with_short_radix(self) -> Field:
        """The field as the 8-bit kernels hold it: range-shifted, or plain."""
        return replace(self, radix_bits=_SHORT_RADIX_BITS.get(self.name, self.radix_bits))

    @property
    def order(self) -> int:
        return 1 << self.bits if self.is_binary else self.modulus

    def internal(self, value: int) -> int:
        """A value as the library holds it: in Montgomery form, if the field has that."""
        shift = 32 * self.words if self.radix_bits is None else self.radix_bits
        return value if self.is_binary else (value << shift * (not self.is_folded)) % self.modulus


@dataclass(frozen=True)
class NamedCurve:
    """What curves of every kind have: those of this table, and X25519 and Ed25519."""

    number: int
    name: str
    aliases: tuple[str, ...]
    oid: str
    field: Field
    n: int
    h: int

    @property
    def identifier(self) -> str:
        return _identifier(self.name)

    @property
    def openssl_name(self) -> str:
        return self.aliases[-1] if self.aliases else self.name

    @property
    def scalar_size(self) -> int:
        return (self.n.bit_length() + 7) // 8

    @property
    def option(self) -> str:
        """The macro of ecc_conf.h that enables the curve."""
        return f"ECC_CONF_{self.identifier.upper()}"


@dataclass(frozen=True)
class Curve(NamedCurve):
    """y^2 = x^3 + ax + b over a prime field, or y^2 + xy = x^3 + ax^2 + b over a binary one."""

    a: int
    b: int
    gx: int
    gy: int

    @property
    def generator(self) -> tuple[int, int]:
        return self.gx, self.gy

    def scalar_bytes(self, scalar: int) -> bytes:
        return scalar.to_bytes(self.scalar_size, "big")


def _identifier(name: str) -> str:
    return name.replace("-", "").lower()


def read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text.decode(path.read_bytes()))
    except ValueError as error:
        raise ToolError(f"{path} is not TOML: {error}") from None


def _field_of(name: str, modulus: object) -> Field:
    if isinstance(modulus, int) and modulus > 3 and pow(2, modulus - 1, modulus) == 1:
        return Field(_identifier(name), modulus, FieldKind.PRIME)
    terms = modulus if isinstance(modulus, list) else []
    if len(terms) not in (3, 5) or not all(type(t) is int and 0 <= t < 4096 for t in terms):
        raise ToolError("the modulus must be a prime, or a list of 3 or 5 exponents")
    if terms != sorted(set(terms), reverse=True) or terms[-1] or terms[0] % 2 == 0:
        raise ToolError("the exponents must fall from an odd degree to 0")
    return Field(f"gf{terms[0]}", sum(1 << exponent for exponent in terms), FieldKind.BINARY)


def _with_kernels(field: Field, wanted: object) -> Field:
    if not isinstance(wanted, list) or not all(name in KERNEL_CHOICES for name in wanted):
        raise ToolError(f"kernels must be a list of some of these: {', '.join(KERNEL_CHOICES)}")
    if "tuned-columns" in wanted and field.words > _MOST_TUNED_WORDS:
        raise ToolError(f"tuned-columns is for fields of up to {32 * _MOST_TUNED_WORDS} bits")
    if "fused" in wanted and (field.is_binary or field.words > _MOST_TUNED_WORDS):
        raise ToolError(f"fused is for primes of up to {32 * _MOST_TUNED_WORDS} bits")
    if "nist" in wanted and (field.is_binary or field.bits % 32):
        raise ToolError("nist is for a prime whose length is a multiple of 32 bits")
    return replace(field, kernels=tuple(name for name in KERNEL_CHOICES if name in wanted))


def _curve_of(number: int, name: str, row: object) -> Curve:
    if not isinstance(row, dict) or row.keys() - {"kernels"} != _COLUMNS.keys():
        raise ToolError(f"a row has just these keys: {', '.join(_COLUMNS)}, and maybe kernels")
    if wrong := [key for key, kind in _COLUMNS.items() if not isinstance(row[key], kind)]:
        raise ToolError(f"{wrong[0]} must be of type {_COLUMNS[wrong[0]].__name__}")
    aliases = tuple(map(str, row.pop("aliases")))
    if not re.fullmatch(r"[a-z][a-z0-9]*", _identifier(name)):
        raise ToolError("a name is a letter, and then letters, digits and hyphens")
    if not re.fullmatch(r"[0-2](\.\d+)+", row["oid"]):
        raise ToolError("the oid must be numbers with dots between them")
    field = _with_kernels(_field_of(name, row.pop("modulus")), row.pop("kernels", []))
    curve = Curve(number, name, aliases, field=field, **row)
    if curve.field.is_binary:
        has_formulas = curve.a == 1 or (curve.a, curve.b) == (0, 1)
        is_supported = has_formulas and curve.h == (2 if curve.a else 4)
    else:
        is_supported = curve.a in (-3, 0) and curve.h == 1
    if not is_supported:
        raise ToolError(
            "there are formulas only for prime curves with a = -3 or 0 and h = 1, and for binary "
            "ones with a = 1 and h = 2, or a = 0, b = 1 and h = 4"
        )
    return curve


def load(path: Path) -> list[Curve]:
    """The checks here are the quick ones. The generator checks each curve's arithmetic."""
    curves: list[Curve] = []
    for name, row in read_table(path).items():
        try:
            curves.append(_curve_of(len(curves) + 1, name, row))
            if curves[-1].identifier in (curve.identifier for curve in curves[:-1]):
                raise ToolError("another row has that name")
            field = curves[-1].field
            if any(x.field.name == field.name and x.field != field for x in curves):
                raise ToolError(f"another row has {field.name}, with another modulus or kernels")
        except ToolError as error:
            raise ToolError(f"{path}: the curve {name} is not supported: {error}") from None
    return curves


CURVES = load(Path(__file__).with_name("curves.toml"))


def find(name: str, also: Sequence[NamedCurve] = ()) -> Curve:
    """Looks a curve up by its NIST, SEC or OpenSSL name, in any letter case. An error names `also`
    among the choices."""
    for curve in CURVES:
        if _identifier(name.strip()) in map(_identifier, (curve.name, *curve.aliases)):
            return curve
    names = ", ".join(curve.name for curve in (*CURVES, *also))
    raise ToolError(f"unknown curve '{name}'; choose from {names}")
