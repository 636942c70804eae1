"""The curve table, read from curves.toml."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .xs1.errors import ToolError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


_SHORT_RADIX_BITS = {"p192": 96, "p256": 128, "secp160r1": 0}


def words_for(bits: int) -> int:
    return (bits + 31) // 32


@dataclass(frozen=True)
class Field:
    name: str
    """A C identifier."""
    modulus: int
    """The prime, or the field polynomial with a bit for each term."""
    is_binary: bool
    radix_bits: int | None = None
    """Of Montgomery's form, where that is not a whole element's words."""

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
        """A value as the library holds it: in Montgomery form, if the field is prime."""
        shift = 32 * self.words if self.radix_bits is None else self.radix_bits
        return value if self.is_binary else (value << shift) % self.modulus


@dataclass(frozen=True)
class Curve:
    """y^2 = x^3 + ax + b over a prime field, or y^2 + xy = x^3 + ax^2 + b over a binary one."""

    number: int
    name: str
    aliases: tuple[str, ...]
    oid: str
    field: Field
    a: int
    b: int
    gx: int
    gy: int
    n: int
    h: int

    @property
    def identifier(self) -> str:
        return _identifier(self.name)

    @property
    def openssl_name(self) -> str:
        return self.aliases[-1] if self.aliases else self.name

    @property
    def generator(self) -> tuple[int, int]:
        return self.gx, self.gy

    @property
    def scalar_size(self) -> int:
        return (self.n.bit_length() + 7) // 8

    def scalar_bytes(self, scalar: int) -> bytes:
        return scalar.to_bytes(self.scalar_size, "big")

    @property
    def option(self) -> str:
        """The macro of ecc_conf.h that enables the curve."""
        return f"ECC_CONF_{self.identifier.upper()}"


def _identifier(name: str) -> str:
    return name.replace("-", "").lower()


def read_table(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def load(path: Path) -> list[Curve]:
    curves: list[Curve] = []
    for name, row in read_table(path).items():
        modulus = row.pop("modulus")
        if isinstance(modulus, list):
            field = Field(f"gf{modulus[0]}", sum(1 << exponent for exponent in modulus), True)
        else:
            field = Field(_identifier(name), modulus, False)
        curves.append(Curve(len(curves) + 1, name, tuple(row.pop("aliases")), field=field, **row))
    return curves


CURVES = load(Path(__file__).with_suffix(".toml"))


def find(name: str) -> Curve:
    """Looks a curve up by its NIST, SEC or OpenSSL name, in any letter case."""
    for curve in CURVES:
        if _identifier(name.strip()) in map(_identifier, (curve.name, *curve.aliases)):
            return curve
    raise ToolError(f"unknown curve '{name}'; choose from {', '.join(c.name for c in CURVES)}")
