"""Steps as C data, four bytes each (ecc_run.h), for the programs that are never scripts."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from ..base.errors import ToolError
from . import text
from .formulas.formula import TABLE_ENTRIES, Op
from .formulas.steps import Step

_PEER_SHIFT = 5
"""A step's first byte has its operation in so many low bits, and a core above them."""


class TeamOp(IntEnum):
    """What a step of a team's list can do beyond an Op. ecc_par_lists.h explains each."""

    SIGNAL = 28
    MUL_SHARE = 29
    SQR_SHARE = 30
    MERGE = 31


def check_numbers(ops: Iterable[IntEnum]) -> None:
    if clashes := [op.name for op in ops if op >= min(TeamOp)]:
        raise ToolError(
            f"a step has room for {min(TeamOp)} operations, so none for {', '.join(clashes)}"
        )


def header() -> str:
    """It has only macros, so that assembly can include it."""
    check_numbers(Op)
    numbers = {f"ECC_OP_{op.name}": op.value for op in (*Op, *TeamOp)}
    numbers |= {"ECC_PEER_SHIFT": _PEER_SHIFT, "ECC_TABLE_ENTRIES": TABLE_ENTRIES}
    return text.header(__name__, "ecc_ops.h", (f"#define {x} {n}" for x, n in numbers.items()))


def entries(steps: Iterable[Step]) -> list[str]:
    """Each with its comma. A step holds its last wait itself. Its other waits and its signals are
    entries of their own, in the macros of ecc_par_group_macros.h."""
    made = []
    for step in steps:
        assert not step.share, "shares are only in the text of step_text.py"
        waits, work = list(step.waits), []
        if step.op is not Op.NOTHING:
            peer = waits.pop() + 1 if waits else 0
            work = [f"{{{step.op | peer << _PEER_SHIFT},{step.r},{step.a},{step.b}}},"]
        made += [*(f"FOR({x})" for x in waits), *work, *(f"TO({x})" for x in step.signals)]
    return made


def array(name: str, steps: Iterable[Step]) -> list[str]:
    rows = text.packed(entries([*steps, Step(Op.END)]))
    return [f"static const ecc_step ECC_ROM {name}[] = {{", *rows, "};"]
