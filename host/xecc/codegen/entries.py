"""The ways into a field's kernels from C, other than a script.

A kernel overwrites every register, so each entry point saves its caller's.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..curves import Field
from . import text
from .kernels import catalogue
from .lists import HAS_PEERS, MEET
from .schedules.catalogue import kernel_name
from .schedules.formula import SELECTS, USES_DIGIT, Op

_FRAME = 16
_NEXT, _FIRST, _HALF_BASE, _DIGITS, _DIGIT, _RUNS, _SIGNALS = (f"sp[{n}]" for n in range(1, 8))
_SAVED = {f"r{n}": f"sp[{n + 4}]" for n in range(4, 11)}
_FIFTH_ARGUMENT = f"sp[{_FRAME + 1}]"
_CONDITIONS = {Op.REDUCE: "ECC_CONF_STUDY", Op.GATHER: "ECC_USES_TABLES"}


def _callees(field: Field, ops: Sequence[Op]) -> dict[Op, str]:
    symbols = {op: catalogue.symbol(field, kernel_name(field, op)) for op in ops}
    return {op: name for op, name in symbols.items() if name in catalogue.of(field).whole}


def _entry_point(field: Field, kind: str, ops: Sequence[Op], body: list[str]) -> list[str]:
    lines = [f"ECC_ENTER({_FRAME})", *(f"stw {r},{place}" for r, place in _SAVED.items()), *body]
    lines += [*(f"ldw {r},{place}" for r, place in _SAVED.items()), f"retsp {_FRAME}"]
    kernels = catalogue.of(field).whole
    deepest = max(kernels[name].stack_words for name in _callees(field, ops).values())
    own_labels = [line.replace(".L", f".L{kind}_") for line in lines]
    return text.function(catalogue.symbol(field, kind), _FRAME + deepest, own_labels)


def _switch(field: Field, ops: Sequence[Op], jump: list[str], digit: list[str]) -> list[str]:
    """Calls the operation's kernel and goes to .Lafter. Op.END goes to .Ldone.

    `jump` ends in the table's directive, and `digit` loads r3 for a kernel that needs it.
    """
    callees = _callees(field, ops)
    labels = {op: f".L{op.name.lower()}" for op in callees}
    targets = (labels.get(op, ".Lafter") for op in Op if Op.END < op <= max(callees))
    lines = [*jump[:-1], f"{jump[-1]} " + ",".join([".Ldone", *targets])]
    for op in sorted(callees, key=lambda op: op is Op.SQR):
        call = [*(digit if op in USES_DIGIT else []), f"bl {callees[op]}"]
        if op in SELECTS[1:]:
            call.insert(-1, f"shr r3,r3,{SELECTS.index(op)}")
        call = text.guarded(_CONDITIONS[op], call) if op in _CONDITIONS else call
        lines += [".align 4", f"{labels[op]}:", *call, "bu .Lafter"]
    return lines


def _apply(field: Field) -> list[str]:
    """One operation: r, a, b and its number, as ecc_fe_apply() takes them."""
    ops = [op for op in Op if op not in (*SELECTS, Op.SCATTER)]
    body = _switch(field, ops, ["bru r3", ".jmptable"], ["ldc r3,0", "ld8u r3,r2[r3]"])
    return _entry_point(field, "apply", ops, [*body[:-1], ".Lafter:", ".Ldone:"])


def _square_times(field: Field) -> list[str]:
    """Squares r in place, count >= 1 times."""
    loop = ["sub r1,r1,1", "stw r1,sp[2]", "mov r1,r0", f"bl {catalogue.symbol(field, 'sqr')}"]
    loop += ["ldw r0,sp[1]", "ldw r1,sp[2]", "bt r1,.Lagain"]
    return _entry_point(field, "square_times", [Op.SQR], ["stw r0,sp[1]", ".Lagain:", *loop])


def _interpreter(field: Field, kind: str, first: list[str], step: list[str]) -> list[str]:
    """The arguments are steps, registers, digits and runs. Returns the step after Op.END.

    The study's groups are too many to be scripts, which take twice the room, so this runs them.
    So it does the forked splits, which stop and start in the middle of a list.
    """
    start = [f"stw r0,{_FIRST}", "shr r1,r1,1", f"stw r1,{_HALF_BASE}", *first, ".Lrun:"]
    start += [f"stw r3,{_RUNS}", "ldc r3,0", "ld8u r3,r2[r3]", "add r2,r2,1", f"stw r3,{_DIGIT}"]
    start += [f"stw r2,{_DIGITS}", f"ldw r3,{_FIRST}", f"stw r3,{_NEXT}", *step]
    ops = [op for op in Op if op not in (Op.SCATTER, Op.REDUCE)]
    switch = _switch(field, ops, ["shl r4,r4,1", "bru r4", ".jmptable32"], [f"ldw r3,{_DIGIT}"])
    end = [".Ldone:", f"ldw r3,{_RUNS}", "sub r3,r3,1", f"ldw r2,{_DIGITS}", "bt r3,.Lrun"]
    return _entry_point(field, kind, ops, [*start, *switch, *end, f"ldw r0,{_NEXT}"])


def _decode(field: Field) -> list[str]:
    """From the next step, whose bytes are op, r, a and b: the op in r4, pointers in r0 to r2.

    Each load or store shares its word with arithmetic, so there is no fetch no-op. lmul adds two
    words, so it is given half the registers' address twice.
    """
    return [
        *(f"ldw r3,{_NEXT}", f"ldc r6,{4 * field.words}", "ldw r4,r3[0]", "add r3,r3,4"),
        *(f"stw r3,{_NEXT}", "shr r0,r4,8", f"ldw r5,{_HALF_BASE}", "zext r0,8"),
        *("shr r1,r4,16", "zext r1,8", "shr r2,r4,24", "zext r4,8"),
        *(f"lmul r8,r{n},r{n},r6,r5,r5" for n in range(3)),
    ]


def _each_peer(label: str, instruction: str) -> list[str]:
    """r9 holds one more than the number of each peer, in 4 bits apiece. It ends as 0."""
    return [
        *(f"ldw r10,{_FIFTH_ARGUMENT}", f"{label}:", "sub r11,r9,1", "zext r11,4"),
        *("ldw r11,r10[r11]", f"{instruction} res[r11],1", "shr r9,r9,4", f"bt r9,{label}"),
    ]


def signalling_interpreter(field: Field) -> list[str]:
    """A step is decoded before it waits, while the core has nothing better to do."""
    op_bits = HAS_PEERS.bit_length() - 1
    lines = ["bu .Lafter", ".align 4", ".Lsignals:", *_each_peer(".Lsignal", "outct")]
    lines += [f"stw r9,{_SIGNALS}", "bu .Ldecode", ".align 4", ".Lafter:"]
    lines += [f"ldw r9,{_SIGNALS}", "bt r9,.Lsignals", ".Ldecode:", *_decode(field)]
    lines += [f"shr r9,r4,{op_bits}", "bf r9,.Lready", "ldw r9,r3[0]", "add r3,r3,4"]
    lines += [f"stw r3,{_NEXT}", "shr r10,r9,16", f"stw r10,{_SIGNALS}", f"zext r4,{op_bits}"]
    lines += ["zext r9,16", "bf r9,.Lready", *_each_peer(".Lwait", "chkct"), ".Lready:"]
    return _interpreter(field, "run_signalling", ["ldc r9,0", f"stw r9,{_SIGNALS}"], lines)


def stage_interpreter(field: Field) -> list[str]:
    """For a forked stage: it passes over the peers, and also ends after a meeting or a share."""
    lines = [".align 4", ".Lafter:", *_decode(field), f"shr r9,r4,{MEET.bit_length() - 1}"]
    lines += [
        "bf r9,.Lready",
        f"zext r9,{HAS_PEERS.bit_length() - MEET.bit_length()}",
        "bt r9,.Ldone",
    ]
    lines += ["add r3,r3,4", f"stw r3,{_NEXT}", f"zext r4,{MEET.bit_length() - 1}", ".Lready:"]
    return _interpreter(field, "run_stage", [], lines)


def of(field: Field) -> list[list[str]]:
    """Those of lib_ecc."""
    run = _interpreter(field, "run", [], [".align 4", ".Lafter:", *_decode(field)])
    return [_apply(field), _square_times(field), text.guarded("ECC_CONF_STUDY", run)]
