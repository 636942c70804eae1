"""Inversion by Fermat's theorem in the AVR's prime fields, as lists of steps."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ...curves import Field
from .. import lists, text
from ..formulas import powers
from ..formulas.checker import checked_steps
from ..formulas.formula import Formula, Register
from ..formulas.steps import Step, registers_used

_SIGNATURE = "const ecc_program *ecc_inversion_program(const ecc_field *field)"


class _Inversion(Formula):
    @property
    def first_temporary(self) -> int:
        return Register.Y1 + 1


@cache
def _program(field: Field) -> list[Step]:
    formula = _Inversion()
    formula.write(Y1=powers.inverse(field, *formula.read(Register.X1)))
    return checked_steps(formula)


def header(fields: Mapping[int, Field]) -> str:
    count = max(registers_used(_program(field)) for field in fields.values())
    return text.header(
        __name__,
        "ecc_inversions.h",
        ['#include "ecc_run.h"', "", f"enum {{ ECC_INVERSION_REGISTERS = {count} }};", ""],
        text.comment("Register 1 becomes the inverse of register 0, in a prime field."),
        f"{_SIGNATURE};",
    )


def source(fields: Mapping[int, Field]) -> str:
    """The fields are given by their numbers."""
    lines, cases = [], []
    for number, field in fields.items():
        is_used = f"ECC_USES_{field.name.upper()}"
        lines += text.guarded(is_used, lists.array(field.name, _program(field)))
        cases += text.guarded(is_used, [f"    case {number}: return {field.name};"])
    lines += text.switch(_SIGNATURE, "ecc_field_number(field)", cases)
    return text.document(
        __name__, '#include "ecc_inversions.h"', "", text.guarded("ECC_AVR", lines)
    )
