"""The four fields of Kargl, Pyka and Seuschek, a curve over each, and reference arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from . import oracle, table
from .table import Curve, Field, FieldKind


@dataclass(frozen=True)
class Extension(Field):
    """GF(p)[t] / (t^degree - constant). An element has a coefficient in every 16 bits."""

    degree: int = 11
    constant: int = 3

    @property
    def bits(self) -> int:
        return 16 * self.degree

    @property
    def order(self) -> int:
        return int(self.modulus**self.degree)

    def internal(self, value: int) -> int:
        return value

    def coefficients(self, element: int) -> list[int]:
        return [element >> 16 * i & 0xFFFF for i in range(self.degree)]

    def element(self, coefficients: Iterable[int]) -> int:
        return sum(c % self.modulus << 16 * i for i, c in enumerate(coefficients))


def numbered(field: Field, number: int) -> int:
    """The element whose coefficients are the digits of a number below the field's order."""
    if isinstance(field, Extension):
        return field.element(number // field.modulus**i for i in range(field.degree))
    return number


def combine(field: Field, *terms: tuple[int, int]) -> int:
    """The sum of small multiples, each given as (factor, element)."""
    if isinstance(field, Extension):
        rows = ([factor * c for c in field.coefficients(x)] for factor, x in terms)
        return field.element(map(sum, zip(*rows, strict=True)))
    if not field.is_binary:
        return sum(factor * x for factor, x in terms) % field.modulus
    total = 0
    for factor, x in terms:
        total ^= factor % 2 * x
    return total


def mul(field: Field, a: int, b: int) -> int:
    if not isinstance(field, Extension):
        return oracle.mul(field, a, b)
    x, y, n = field.coefficients(a), field.coefficients(b), field.degree
    return field.element(
        sum(x[i] * y[k - i] * (field.constant if i > k else 1) for i in range(n)) for k in range(n)
    )


def _divide(field: Field, a: int, b: int) -> int:
    if not isinstance(field, Extension):
        return oracle.divide(field, a, b)
    # b times all its conjugates is in GF(p). The Frobenius map multiplies t by this root of 1.
    p, conjugate, norm = field.modulus, b, b
    root = pow(field.constant, p // field.degree, p)
    for _ in range(field.degree - 1):
        conjugate = field.element(c * root**i for i, c in enumerate(field.coefficients(conjugate)))
        a, norm = mul(field, a, conjugate), mul(field, norm, conjugate)
    return mul(field, a, pow(norm, -1, p))


def _add(field: Field, d: int, p: oracle.Point, q: oracle.Point) -> oracle.Point:
    """On d y^2 = x^3 - 3x + b."""
    if p is None or q is None:
        return p or q
    (x1, y1), (x2, y2) = p, q
    if x1 == x2 and not combine(field, (1, y1), (1, y2)):
        return None
    if x1 == x2:
        rise = combine(field, (3, mul(field, x1, x1)), (-3, 1))
        run = combine(field, (2, mul(field, d, y1)))
    else:
        rise, run = combine(field, (1, y2), (-1, y1)), combine(field, (1, x2), (-1, x1))
    slope = _divide(field, rise, run)
    x3 = combine(field, (1, mul(field, d, mul(field, slope, slope))), (-1, x1), (-1, x2))
    return x3, combine(field, (1, mul(field, slope, combine(field, (1, x1), (-1, x3)))), (-1, y1))


@cache
def multiply(curve: Curve, k: int, x: int) -> int | None:
    """The x of k times a point with that x, by affine formulas. None is infinity.

    The x of a multiple is the same on every twist, so this picks one on which y is 0 or 1.
    """
    field, xx = curve.field, mul(curve.field, x, x)
    result: oracle.Point = None
    if field.is_binary:
        result = oracle.multiply(replace(curve, a=x ^ _divide(field, curve.b, xx)), k, (x, 0))
    else:
        d = combine(field, (1, mul(field, x, xx)), (-3, x), (1, curve.b))
        for bit in f"{k:b}":
            result = _add(field, d, result, result)
            result = _add(field, d, result, (x, 1)) if bit == "1" else result
    return result[0] if result else None


def _load() -> list[Curve]:
    """They have no identifier and no y, and are numbered after the curves of the library."""
    fields = (
        Field("p168", 2**168 - 2**8 - 1, FieldKind.PRIME, radix_bits=0),
        Extension("oef176", 2**16 - 129, FieldKind.PRIME),
        Field("gf167", 1 << 167 | 1 << 6 | 1, FieldKind.BINARY),
    )
    rows, made = table.read_table(Path(__file__).with_name("ladder_curves.toml")), []
    for number, field in enumerate(fields, len(table.CURVES) + 1):
        row, (a, cofactor) = rows[field.name], (0, 4) if field.is_binary else (-3, 1)
        b, gx = numbered(field, row["b"]), numbered(field, row["gx"])
        made.append(Curve(number, field.name, (), "", field, row["n"], cofactor, a, b, gx, 0))
    return made


DERIVED = _load()
CURVES = [table.find("secp160r1"), *DERIVED]
