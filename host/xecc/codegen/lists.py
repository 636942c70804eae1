"""Steps as C data, four bytes each, for an interpreter (ecc_run.h and ecc_par_lists.h)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

from ..base.errors import ToolError
from . import text
from .formulas.formula import TABLE_ENTRIES, Op
from .formulas.steps import Script, Step

_END = Step(Op.END)
END_MACRO = "#define E {0,0,0,0} /* the end of a list, of which there are thousands */"
"""For a file that has `schedules`."""
MEET = 0x20
_SHARE = 0x40
HAS_PEERS = 0x80
_SHARED_KINDS = (Op.MUL, Op.SQR, Op.REDUCE)


def check_numbers(ops: Iterable[IntEnum]) -> None:
    """A step's first byte has the operation in its low five bits, and those three flags above."""
    if clashes := [op.name for op in ops if op >= MEET]:
        raise ToolError(f"a step has room for {MEET} operations, so none for {', '.join(clashes)}")


def header() -> str:
    check_numbers(Op)
    ops = [*((op.name, op.value) for op in Op), ("MEET", MEET), ("SHARE", _SHARE)]
    names = (f"ECC_OP_{name} = {value}" for name, value in [*ops, ("HAS_PEERS", HAS_PEERS)])
    entries = f"enum {{ ECC_TABLE_ENTRIES = {TABLE_ENTRIES} }};"
    return text.header(__name__, "ecc_ops.h", ["enum {", *text.rows(names), "};"], entries)


def _entries(step: Step) -> list[str]:
    """A step that waits or signals has a flag in its op, and its peers in a second entry."""
    op = int(step.op)
    if step.share:
        op = (
            _SHARE
            | _SHARED_KINDS.index(step.op) << 4
            | step.share.count - 1 << 2
            | step.share.index
        )
    if not step.waits and not step.signals:
        return [f"{{{op},{step.r},{step.a},{step.b}}}"]
    lists = [sum(core + 1 << 4 * i for i, core in enumerate(x)) for x in (step.waits, step.signals)]
    peers = ",".join(str(peers >> shift & 0xFF) for peers in lists for shift in (0, 8))
    return [f"{{{op | HAS_PEERS},{step.r},{step.a},{step.b}}}", f"{{{peers}}}"]


def array(name: str, steps: Iterable[Step]) -> list[str]:
    return text.array(name, (x for step in (*steps, _END) for x in _entries(step)), "ecc_step")


def _script(script: Script) -> tuple[str, ...]:
    """Three lists: opening, body and closing. In the body, a meeting comes between stages."""
    entries, stage = [*(x for step in script.opening for x in _entries(step)), "E"], 0
    for step in script.body:
        entries += [f"{{{MEET},0,0,0}}"] * (step.stage - stage) + _entries(step)
        stage = step.stage
    return (*entries, "E", *(x for step in script.closing for x in _entries(step)), "E")


def schedules(name: str, counts: Sequence[int], make: Callable[[int], list[Script]]) -> list[str]:
    """The scripts, and a table of them by seat. Two seats with the same script share it."""
    places: dict[tuple[str, ...], str] = {}
    lines, table = [], []
    for cores in counts:
        new: list[str] = []
        row = []
        for script in make(cores):
            entries = () if script.is_idle else _script(script)
            if entries and entries not in places:
                places[entries] = f"{name}_{cores} + {len(new)}"
                new += entries
            row.append(places.get(entries, "0"))
        condition = f"ECC_PAR_WIDEST >= {cores}"
        lines += (
            text.guarded(condition, text.array(f"{name}_{cores}", new, "ecc_step")) if new else []
        )
        table += text.guarded(condition, text.rows(row))
    # The last entry keeps the table from being empty in a build for one core.
    return [*lines, f"static const ecc_par_script {name}[] = {{", *table, "    0,", "};"]
