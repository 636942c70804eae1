"""The sizes of the frames in which scripts run (ecc_script.h)."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ...curves import Field
from .. import step_text, text
from ..schedules import Schedules
from .kernels import catalogue
from .kernels.compiled import Compiled
from .kernels.dual import catalogue as dual


def _stack_macro(name: str, fields: Sequence[Field], *, with_shares: bool) -> list[str]:
    """The deepest stack of the enabled fields' kernels."""

    def largest(whole: Callable[[Field], Mapping[str, Compiled]]) -> list[str]:
        def words(field: Field) -> int:
            kernels = {**whole(field), **(catalogue.of(field).shared if with_shares else {})}
            return max(kernel.stack_words for kernel in kernels.values())

        return text.largest(name, {f"ECC_USES_{x.name.upper()}": words(x) for x in fields})

    single = largest(lambda field: catalogue.of(field).whole)
    return ["#if ECC_DUAL_ISSUE", *largest(dual.of), "#else", *single, "#endif"]


def sequential_header(schedules: Schedules, fields: Sequence[Field]) -> str:
    count = max(step_text.pointers_set(variant.sequential()) for variant in schedules.sequential)
    pointers = f"#define ECC_POINTERS {count}"
    stack = _stack_macro("ECC_KERNEL_STACK_WORDS", fields, with_shares=False)
    return text.header(__name__, "ecc_frame.h", '#include "ecc_target.h"', "", pointers, stack)


def parallel_header(schedules: Schedules, fields: Sequence[Field]) -> str:
    steps = [step for variant in schedules.shipped for step in variant.team_steps()]
    pointers = f"#define ECC_PAR_POINTERS {step_text.pointers_set(steps)}"
    stack = _stack_macro("ECC_PAR_KERNEL_STACK_WORDS", fields, with_shares=True)
    return text.header(__name__, "ecc_par_frame.h", '#include "ecc_target.h"', "", pointers, stack)
