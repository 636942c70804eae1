"""Checks that a row of the curve table is a curve that the library can be made for."""

from __future__ import annotations

from ecdsa import numbertheory

from ..base.errors import ToolError
from ..curves import Curve, Field, oracle

_LARGEST_FIELD_BITS = 571
"""The sizes that the public headers promise are for this."""


def _is_field(field: Field) -> bool:
    if not field.is_binary:
        return bool(numbertheory.is_prime(field.modulus))
    # If z^(2^m) = z, each factor's degree divides m. For a prime m that leaves the polynomial
    # itself, since with an odd number of terms, one of them 1, it has no root.
    power = 2
    for _ in range(field.bits):
        power = oracle.mul(field, power, power)
    return power == 2 and bool(numbertheory.is_prime(field.bits))


def _fault(curve: Curve) -> str | None:
    field = curve.field
    if field.bits > _LARGEST_FIELD_BITS:
        return f"its field has more than {_LARGEST_FIELD_BITS} bits"
    if not _is_field(field):
        return "its modulus is not a prime, or an irreducible polynomial of prime degree"
    if not all(0 <= value < field.order for value in (curve.b, *curve.generator)):
        return "b, gx or gy is outside the field"
    if not oracle.is_on(curve, curve.generator):
        return "its generator is not on it"
    if curve.n < 3 or not numbertheory.is_prime(curve.n):
        return "n is not an odd prime"
    if oracle.multiply(curve, curve.n, curve.generator) is not None:
        return "n is not the order of its generator"
    if (curve.h * curve.n - field.order - 1) ** 2 > 4 * field.order:  # Hasse's bound
        return "h times n is not its number of points"
    return None


def check(curve: Curve) -> None:
    if fault := _fault(curve):
        raise ToolError(f"the curve {curve.name} is not supported: {fault}")
