"""Makes code that was laid out for XS1 serve in dual issue too, by the macros of ecc_asm.h.

The kernels that share columns are by far the most text, and a second set would not fit the limit on
generated code. Their short instructions already come in pairs, to avoid fetch no-ops.
"""

from __future__ import annotations

from dataclasses import replace

from ..compiled import Compiled
from ..instructions import NOP, Bundle, Code, Instruction
from .slots import Kind, kind_of

_OWN_SLOT = ("bl", "bt", "bu", "entsp", "retsp")


def _can_share_a_slot(first: Instruction, second: Instruction) -> bool:
    if NOP in (first, second) or first.mnemonic in _OWN_SLOT or second.mnemonic in _OWN_SLOT:
        return False
    kinds = kind_of(first), kind_of(second)
    if Kind.MEMORY in kinds and (first.uses_a_link or second.uses_a_link):
        return False  # a signal or a wait keeps its place against loads and stores
    used = list(second.registers())
    is_independent = "D" not in first.form.slots or first.operands[0] not in used
    return is_independent and kinds[0].goes_with(kinds[1])


def for_either_mode(kernel: Compiled) -> Compiled:
    """Bundles each two neighbours that may share a slot. On XS1 they still run in turn."""
    made: Code = []
    for item in kernel.code:
        last = made[-1] if made else None
        if (
            isinstance(last, Instruction)
            and isinstance(item, Instruction)
            and _can_share_a_slot(last, item)
        ):
            made[-1] = Bundle(last, item)
        else:
            made.append(item)
    return replace(kernel, code=made, serves_either_mode=True)
