"""The constants that reduce a scalar modulo delta on a Koblitz curve (see ecc_tau_recode.c)."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import ToolError
from ..curves import Curve, words_for
from . import text
from .constants import SCALAR_HEADROOM, lookup

_Element = tuple[int, int]  # a + b * tau
_SMALLEST_ORDER = 1200  # for the bounds in ecc_tau.c


def _times_tau(x: _Element, mu: int) -> _Element:
    return -2 * x[1], x[0] + mu * x[1]


def _rows(curve: Curve) -> list[str]:
    mu, delta = 1 if curve.a else -1, (0, 0)
    for _ in range(curve.field.bits):  # 1 + tau + ... + tau^(m - 1)
        a, b = _times_tau(delta, mu)
        delta = a + 1, b
    conjugate = delta[0] + mu * delta[1], -delta[1]
    if delta[0] * conjugate[0] + 2 * delta[1] ** 2 != curve.n or curve.n < _SMALLEST_ORDER:
        raise ToolError(f"{curve.name}: n is too small, or is not the norm of delta")
    bits = 32 * words_for(curve.n.bit_length() + SCALAR_HEADROOM)
    values = []
    for part, multiple in zip(conjugate, (delta, _times_tau(delta, mu)), strict=True):
        sign = -1 if part < 0 else 1
        values += [(abs(part) << bits) // curve.n, -sign * multiple[0], -sign * multiple[1]]
    return [word for value in values for word in text.words(value, bits)]


def source(curves: Sequence[Curve]) -> str:
    chosen = [curve for curve in curves if curve.field.is_binary and curve.b == 1]
    lines = [x for c in chosen for x in text.guarded(c.option, text.array(c.identifier, _rows(c)))]
    signature = "const ecc_word *ecc_tau_constants(const ecc_curve *curve)"
    lines += lookup(signature, "curve->number", {curve: curve.identifier for curve in chosen})
    return text.document(__name__, '#include "ecc_tau.h"', "", lines)
