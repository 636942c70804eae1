"""Makes code that was laid out for XS1 serve in dual issue too, by the macros of ecc_asm.h.

The kernels that share columns are by far the most text, and a second set would not fit the limit on
generated code. Their short instructions already come in pairs, to avoid fetch no-ops.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..layout import NOP
from .slots import can_share_a_slot


def for_either_mode(lines: Sequence[str]) -> list[str]:
    made: list[str] = []
    for line in lines:
        if line == NOP:
            made.append("PAD")
        elif line.startswith("entsp "):
            made.append(f"ECC_ENTER({line.split()[1]})")
        elif made and can_share_a_slot(made[-1], line):
            made[-1] = f"TWO({made[-1]};{line})"
        else:
            made.append(line)
    return made
