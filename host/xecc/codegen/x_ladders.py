"""The generated C for the x-only ladders: each curve's constants and programs."""

from __future__ import annotations

from functools import cache

from ..curves import Curve, ladders
from . import constants, lists, text
from .formulas import formulas, powers
from .formulas.checker import checked_steps
from .formulas.formula import Formula
from .formulas.formula import Register as R
from .formulas.steps import Step, registers_used

_BITS = 192  # of every constant


@cache
def _programs(curve: Curve) -> tuple[list[Step], list[Step]]:
    step, finish = Formula(), Formula()
    if curve.field.is_binary:
        formulas.ladder(step, formulas.Family.RANDOM)
    else:
        formulas.x_ladder(step)
    x1, z1, x2, z2 = finish.read(R.X1, R.Z1, R.X2, R.Z2)
    finish.write(Y1=x2.or_if_odd(x1) * powers.inverse(curve.field, z2.or_if_odd(z1)))
    return checked_steps(step), checked_steps(finish)


def _curve(curve: Curve) -> list[str]:
    name, field = curve.name, curve.field
    if field.is_binary:
        kind, constant = "BINARY", constants.square_root(field, curve.b)
    else:
        kind = "EXTENSION" if isinstance(field, ladders.Extension) else "PRIME"
        constant = ladders.combine(field, (4, curve.b))
    numbers = [f"{{{', '.join(text.words(x, _BITS))}}}" for x in (field.modulus, constant, curve.n)]
    sizes = map(str, (field.size, curve.scalar_size, curve.n.bit_length()))
    members = [*numbers, f"{name}_step", f"{name}_finish", *sizes, f"ECC_X_{kind}"]
    step, finish = _programs(curve)
    return [
        *("", *lists.array(f"{name}_step", step), *lists.array(f"{name}_finish", finish)),
        *(f"const ecc_x_curve ECC_ROM ecc_x_{name} = {{", *text.rows(members), "};"),
    ]


def header() -> str:
    count = max(registers_used(steps) for curve in ladders.CURVES for steps in _programs(curve))
    each = " ".join(f"X({curve.name})" for curve in ladders.CURVES)
    return text.header(
        __name__,
        "ecc_x_curves.h",
        f"#define ECC_FOR_EACH_X_CURVE(X) {each}",
        (f"#define ECC_X_IS_BINARY_{c.name} {int(c.field.is_binary)}" for c in ladders.CURVES),
        f"enum {{ ECC_X_WORDS = {_BITS // 32}, ECC_X_REGISTERS = {count} }};",
    )


def source() -> str:
    lines = [line for curve in ladders.CURVES for line in _curve(curve)]
    return text.document(
        __name__, '#include "ecc_x_field.h"', text.guarded("ECC_CONF_STUDY", lines)
    )
