"""The sizes of the frames in which scripts run (ecc_script.h)."""

from __future__ import annotations

from collections.abc import Sequence

from ...curves import Field
from .. import text
from . import assembly, scripts
from .schedules import VARIANTS, VARIANTS_25519

_EVERY = (*VARIANTS, *VARIANTS_25519)


def sequential_header(fields: Sequence[Field]) -> str:
    alone = (variant.sequential() for variant in _EVERY if variant.program.sequential)
    pointers = f"#define ECC_POINTERS {max(map(scripts.pointers_set, alone))}"
    stack = assembly.stack_macro("ECC_KERNEL_STACK_WORDS", fields, with_shares=False)
    return text.header(__name__, "ecc_frame.h", '#include "ecc_target.h"', "", pointers, stack)


def parallel_header(fields: Sequence[Field]) -> str:
    steps = [step for variant in _EVERY for step in variant.shared_steps()]
    pointers = f"#define ECC_PAR_POINTERS {scripts.pointers_set(steps)}"
    stack = assembly.stack_macro("ECC_PAR_KERNEL_STACK_WORDS", fields, with_shares=True)
    return text.header(__name__, "ecc_par_frame.h", '#include "ecc_target.h"', "", pointers, stack)
