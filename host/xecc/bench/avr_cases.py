"""What can be timed on the ATmega128."""

from __future__ import annotations

from collections.abc import Sequence

from .. import curves, ladders
from ..avr import toolchain
from ..base.errors import ToolError
from ..curves import Curve
from .cases import ON_REQUEST, OPS, X_FIELD_OPS, Case, rank
from .workloads import FIXED_SCALARS

CURVES = [*map(curves.find, toolchain.CURVES), *ladders.DERIVED]
_USUAL_OPS = ("field-add", *(op for op in OPS if op not in ON_REQUEST))
_USUAL_METHODS = ("default", "ladder", "x-ladder")


def _exists(case: Case) -> bool:
    if case.method == "x-ladder":
        return case.op == "scalar-mul" and case.curve in ladders.CURVES
    if case.is_x_only:
        return case.op in X_FIELD_OPS and case.method == "default"
    is_kept = case.method in (*_USUAL_METHODS, "double-add")
    return case.exists and is_kept and case.op not in ("verify-batch", "recode", *FIXED_SCALARS)


def select(
    chosen: Sequence[Curve] = CURVES, ops: Sequence[str] = (), methods: Sequence[str] = ()
) -> list[Case]:
    """The cases among all the combinations."""
    if others := [curve.name for curve in chosen if curve not in CURVES]:
        names = ", ".join(curve.name for curve in CURVES)
        raise ToolError(f"the ATmega128 has no {others[0]}; choose from {names}")
    asked = {
        Case(curve, op, method)
        for curve in chosen
        for op in ops or _USUAL_OPS
        for method in methods or _USUAL_METHODS
    }
    if not (cases := list(filter(_exists, asked))):
        raise ToolError(
            "no benchmark for the ATmega128 matches. It has field and point operations, scalar-mul "
            "(default, ladder, double-add or x-ladder), keygen, ecdh, sign, verify, boot-check and "
            "sha256. p168, oef176 and gf167 have only field-mul, -sqr, -add and the x-ladder"
        )
    return sorted(cases, key=lambda case: rank(case, chosen))
