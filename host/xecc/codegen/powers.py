"""The generated C for inversion by Fermat's theorem: a^(q - 2), as a program."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from ..curves import Field
from . import lists, text
from .schedules.catalogue import checked_steps
from .schedules.formula import Formula, Register, Value
from .schedules.steps import Step
from .scripts import registers_used

_SIGNATURE = "const ecc_program *ecc_inversion_program(const ecc_field *field)"


class _Inversion(Formula):
    @property
    def first_temporary(self) -> int:
        return Register.Y1 + 1


def _squared(x: Value, times: int) -> Value:
    for _ in range(times):
        x = x.sqr()
    return x


def inverse(field: Field, a: Value) -> Value:
    """0 gives 0. The powers that lead to the exponent's first run of ones serve for the others."""
    (_, first), *runs = re.findall("(0*)(1+|$)", f"{field.order - 2:b}")
    ones, length = {1: a}, 1  # a^(2^n - 1), by n
    for bit in f"{len(first):b}"[1:]:
        for step in (length, 1)[: 1 + int(bit)]:
            ones[length + step] = _squared(ones[length], step) * ones[step]
            length += step
    power = ones[length]
    for zeros, run in runs:
        power, left = _squared(power, len(zeros)), len(run)
        while left:
            step = max(n for n in ones if n <= left)
            power, left = _squared(power, step) * ones[step], left - step
    return power


@cache
def _program(field: Field) -> list[Step]:
    formula = _Inversion()
    formula.write(Y1=inverse(field, *formula.read(Register.X1)))
    return checked_steps(formula)


def header(fields: Mapping[int, Field]) -> str:
    count = max((registers_used(_program(field)) for field in fields.values()), default=2)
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
    body = text.guarded("ECC_INVERTS_BY_POWER", lines)
    return text.document(__name__, '#include "ecc_inversions.h"', "", body)
