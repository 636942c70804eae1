"""The ways into a field's kernels from C, other than a script.

A kernel takes r, a and b in r0 to r2 and the digit in r3, and overwrites every register. So each
entry point saves its caller's, and keeps what it needs across a call in its frame.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ...curves import Field
from .. import text
from ..formulas.formula import FUSED, SELECTS, USES_DIGIT, Op
from .costs import kernel_name
from .kernels import catalogue
from .kernels.compiled import Compiled
from .kernels.dual import catalogue as dual

# A kernel's arguments, which are also C's first four.
_R, _A, _B, _DIGIT = "r0", "r1", "r2", "r3"

ONLY_IN_SCRIPTS = (*SELECTS, Op.SCATTER, Op.TIMES_6, *FUSED)
"""C cannot ask for these."""

_FRAME = 16
"""Words 8 to 14 of it are ENTRY_SAVED's (ecc_script.h)."""


_Builds = Sequence[Mapping[str, Compiled]]
"""Some kernels by symbol, as compiled for single issue and then for dual issue."""


def _shipped(field: Field) -> _Builds:
    return catalogue.of(field).whole, dual.of(field)


def _callees(field: Field, ops: Sequence[Op]) -> dict[Op, str]:
    symbols = {op: catalogue.symbol(field, kernel_name(field, op)) for op in ops}
    return {op: name for op, name in symbols.items() if name in catalogue.of(field).whole}


def _entry_point(name: str, callees: Iterable[str], builds: _Builds, body: list[str]) -> list[str]:
    lines = [
        f"ECC_ENTER({_FRAME})",
        "ENTRY_SAVED(stw)",
        *body,
        "ENTRY_SAVED(ldw)",
        f"retsp {_FRAME}",
    ]
    words = (_FRAME + max(kernels[x].stack_words for x in callees) for kernels in builds)
    stack = "ECC_BY_ISSUE({}, {})".format(*words)
    own_labels = [line.replace(".L", f".L{name.removeprefix('ecc_')}_") for line in lines]
    return text.function(name, stack, own_labels)


def apply(name: str, callees: Mapping[Op, str], builds: _Builds) -> list[str]:
    """One operation: r, a, b and its number, as ecc_fe_apply() takes them."""
    labels = {op: f".L{op.name.lower()}" for op in callees}
    targets = (labels.get(op, ".Ldone") for op in Op if op <= max(callees))
    body = [f"bru {_DIGIT}", "ECC_SHORT_TABLE " + ",".join(targets)]
    for op in sorted(callees, key=lambda op: op is Op.SQR):
        call = [f"bl {callees[op]}"]
        if op in USES_DIGIT:  # b is the digit's address
            call[:0] = [f"ldc {_DIGIT},0", f"ld8u {_DIGIT},{_B}[{_DIGIT}]"]
        if op is Op.GATHER:
            call = text.guarded("ECC_USES_TABLES", call)
        body += [".align 4", f"{labels[op]}:", *call]
        if op is not Op.SQR:  # a square comes last, and runs on into the return
            body.append("bu .Ldone")
    return _entry_point(name, callees.values(), builds, [*body, ".Ldone:"])


def _square_times(field: Field) -> list[str]:
    """Squares r in place, count >= 1 times."""
    count, at_r, at_count = _A, "sp[1]", "sp[2]"
    body = [
        f"stw {_R},{at_r}",
        ".Lagain:",
        f"sub {count},{count},1",
        f"stw {count},{at_count}",
        f"mov {_A},{_R}",
        f"bl {catalogue.symbol(field, 'sqr')}",
        f"ldw {_R},{at_r}",
        f"ldw {count},{at_count}",
        f"bt {count},.Lagain",
    ]
    name, callees = catalogue.symbol(field, "square_times"), _callees(field, [Op.SQR]).values()
    return _entry_point(name, callees, _shipped(field), body)


def of(field: Field) -> list[list[str]]:
    """Those of lib_ecc. Reduction has its own, so that few programs link its kernel."""
    usual = [op for op in Op if op not in (*ONLY_IN_SCRIPTS, Op.REDUCE)]
    kinds = {"apply_reduce": _callees(field, [Op.REDUCE]), "apply": _callees(field, usual)}
    made = (
        apply(catalogue.symbol(field, kind), x, _shipped(field)) for kind, x in kinds.items() if x
    )
    return [*made, _square_times(field)]
