"""The ways into a field's kernels from C, other than a script, and the study's interpreters.

A kernel takes r, a and b in r0 to r2 and the digit in r3, and overwrites every register. So each
entry point saves its caller's, and keeps what it needs across a call in its frame.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...curves import Field
from .. import text
from ..formulas.formula import SELECTS, USES_DIGIT, Op
from ..lists import HAS_PEERS, MEET
from .kernels import catalogue
from .kernels.dual import catalogue as dual
from .schedules import kernel_name

# A kernel's arguments, which are also C's first four.
_R, _A, _B, _DIGIT = "r0", "r1", "r2", "r3"

# An interpreter's registers, between one kernel and the next.
_CURSOR = _DIGIT  # the address of the next entry of the list, until the digit is loaded
_OP = "r4"  # the step's four bytes, and then its op alone
_HALF_BASE = "r5"  # half the address of the file of registers
_STRIDE = "r6"  # the bytes of an element
_UNUSED = "r8"  # the high word of an address, which is 0
_PEERS = "r9"  # one more than the number of each core to wait for or signal, in 4 bits apiece
_LINKS = "r10"  # the array of channel ends, by core
_LINK = "r11"

# Its frame. Words 8 to 14 are ENTRY_SAVED's (ecc_script.h).
_FRAME = 16
_AT_NEXT, _AT_FIRST, _AT_HALF_BASE = "sp[1]", "sp[2]", "sp[3]"
_AT_DIGITS, _AT_DIGIT, _AT_RUNS, _AT_SIGNALS = "sp[4]", "sp[5]", "sp[6]", "sp[7]"
_FIFTH_ARGUMENT = f"sp[{_FRAME + 1}]"


def _lines(assembly: str) -> list[str]:
    """Each instruction or label, without the comments."""
    return list(filter(None, (line.partition(";")[0].strip() for line in assembly.splitlines())))


def _callees(field: Field, ops: Sequence[Op]) -> dict[Op, str]:
    symbols = {op: catalogue.symbol(field, kernel_name(field, op)) for op in ops}
    return {op: name for op, name in symbols.items() if name in catalogue.of(field).whole}


def _entry_point(field: Field, kind: str, ops: Sequence[Op], body: list[str]) -> list[str]:
    lines = [
        f"ECC_ENTER({_FRAME})",
        "ENTRY_SAVED(stw)",
        *body,
        "ENTRY_SAVED(ldw)",
        f"retsp {_FRAME}",
    ]
    words = (
        _FRAME + max(kernels[name].stack_words for name in _callees(field, ops).values())
        for kernels in (catalogue.of(field).whole, dual.of(field))
    )
    stack = "ECC_BY_ISSUE({}, {})".format(*words)
    own_labels = [line.replace(".L", f".L{field.name}_{kind}_") for line in lines]
    return text.function(catalogue.symbol(field, kind), stack, own_labels)


def _switch(field: Field, ops: Sequence[Op], jump: list[str], digit: list[str]) -> list[str]:
    """Calls the operation's kernel and goes to .Lafter. Op.END goes to .Ldone.

    `jump` ends in the table's directive, and `digit` loads it for a kernel that needs it.
    """
    callees = _callees(field, ops)
    labels = {op: f".L{op.name.lower()}" for op in callees}
    targets = (labels.get(op, ".Lafter") for op in Op if Op.END < op <= max(callees))
    lines = [*jump[:-1], f"{jump[-1]} " + ",".join([".Ldone", *targets])]
    for op in sorted(callees, key=lambda op: op is Op.SQR):
        call = [*(digit if op in USES_DIGIT else []), f"bl {callees[op]}"]
        if op in SELECTS[1:]:  # the kernel selects by bit 0
            call.insert(-1, f"shr {_DIGIT},{_DIGIT},{SELECTS.index(op)}")
        call = text.guarded("ECC_USES_TABLES", call) if op is Op.GATHER else call
        lines += [".align 4", f"{labels[op]}:", *call, "bu .Lafter"]
    return lines


def _apply(field: Field, kind: str, ops: Sequence[Op]) -> list[str]:
    """One operation: r, a, b and its number, as ecc_fe_apply() takes them."""
    digit = [f"ldc {_DIGIT},0", f"ld8u {_DIGIT},{_B}[{_DIGIT}]"]  # b is its address
    body = _switch(field, ops, [f"bru {_DIGIT}", "ECC_SHORT_TABLE"], digit)
    if Op.SQR in ops:  # it comes last, and runs on into the return
        body.pop()
    return _entry_point(field, kind, ops, [*body, ".Lafter:", ".Ldone:"])


def _square_times(field: Field) -> list[str]:
    """Squares r in place, count >= 1 times."""
    count, at_r, at_count = _A, "sp[1]", "sp[2]"
    body = f"""
        stw {_R},{at_r}
    .Lagain:
        sub {count},{count},1
        stw {count},{at_count}
        mov {_A},{_R}
        bl {catalogue.symbol(field, "sqr")}
        ldw {_R},{at_r}
        ldw {count},{at_count}
        bt {count},.Lagain
    """
    return _entry_point(field, "square_times", [Op.SQR], _lines(body))


def of(field: Field) -> list[list[str]]:
    """Those of lib_ecc. Reduction has its own, so that few programs link its kernel."""
    usual = [op for op in Op if op not in (*SELECTS, Op.SCATTER, Op.REDUCE)]
    reduce = [_apply(field, "apply_reduce", [Op.REDUCE])] if _callees(field, [Op.REDUCE]) else []
    return [*reduce, _apply(field, "apply", usual), _square_times(field)]


def _interpreter(field: Field, kind: str, first: str, step: str) -> list[str]:
    """Runs a list once for each digit, and returns the step after Op.END.

    `first` runs once. `step` holds .Lafter, and leaves the next operation decoded.

    The study's groups are too many to be scripts, which take twice the room, so this runs them.
    So it does the forked splits, which stop and start in the middle of a list.
    """
    steps, registers, digits, runs = "r0", "r1", "r2", "r3"  # its arguments
    start = f"""
        stw {steps},{_AT_FIRST}
        shr {registers},{registers},1
        stw {registers},{_AT_HALF_BASE}
        {first}
    .Lrun:
        stw {runs},{_AT_RUNS}
        ldc {_DIGIT},0
        ld8u {_DIGIT},{digits}[{_DIGIT}]
        add {digits},{digits},1
        stw {_DIGIT},{_AT_DIGIT}
        stw {digits},{_AT_DIGITS}
        ldw {_CURSOR},{_AT_FIRST}
        stw {_CURSOR},{_AT_NEXT}
        {step}
    """
    end = f"""
    .Ldone:
        ldw {runs},{_AT_RUNS}
        sub {runs},{runs},1
        ldw {digits},{_AT_DIGITS}
        bt {runs},.Lrun
        ldw {steps},{_AT_NEXT}
    """
    ops = [op for op in Op if op not in (Op.SCATTER, Op.REDUCE)]
    jump = [f"ECC_SCALE_FOR_LONG_TABLE({_OP})", f"bru {_OP}", ".jmptable32"]
    switch = _switch(field, ops, jump, [f"ldw {_DIGIT},{_AT_DIGIT}"])
    return _entry_point(field, kind, ops, [*_lines(start), *switch, *_lines(end)])


def _decode() -> str:
    """From the next step, whose bytes are op, r, a and b: the op, and a kernel's three pointers.

    Each load or store shares its word with arithmetic, so there is no fetch no-op. lmul gives
    x * y + c + d, so it is given half the registers' address as both c and d.
    """
    return f"""
        ldw {_CURSOR},{_AT_NEXT}
        ldc {_STRIDE},ELEMENT_BYTES
        ldw {_OP},{_CURSOR}[0]
        add {_CURSOR},{_CURSOR},4
        stw {_CURSOR},{_AT_NEXT}
        shr {_R},{_OP},8
        ldw {_HALF_BASE},{_AT_HALF_BASE}
        zext {_R},8
        shr {_A},{_OP},16
        zext {_A},8
        shr {_B},{_OP},24
        zext {_OP},8
        lmul {_UNUSED},{_R},{_R},{_STRIDE},{_HALF_BASE},{_HALF_BASE}
        lmul {_UNUSED},{_A},{_A},{_STRIDE},{_HALF_BASE},{_HALF_BASE}
        lmul {_UNUSED},{_B},{_B},{_STRIDE},{_HALF_BASE},{_HALF_BASE}
    """


def _each_peer(label: str, instruction: str) -> str:
    """In: at least one peer. Out: none."""
    return f"""
        ldw {_LINKS},{_FIFTH_ARGUMENT}
    {label}:
        sub {_LINK},{_PEERS},1
        zext {_LINK},4
        ldw {_LINK},{_LINKS}[{_LINK}]
        {instruction} res[{_LINK}],1
        shr {_PEERS},{_PEERS},4
        bt {_PEERS},{label}
    """


def plain_interpreter(field: Field) -> list[str]:
    return _interpreter(field, "run", "", f".align 4\n.Lafter:{_decode()}")


def signalling_interpreter(field: Field) -> list[str]:
    """A step is decoded before it waits, while the core has nothing better to do."""
    op_bits, later = HAS_PEERS.bit_length() - 1, _LINKS
    step = f"""
        bu .Lafter
        .align 4
    .Lsignals:
        {_each_peer(".Lsignal", "outct")}
        stw {_PEERS},{_AT_SIGNALS}
        bu .Ldecode
        .align 4
    .Lafter:
        ldw {_PEERS},{_AT_SIGNALS}      ; those that the last step left to send
        bt {_PEERS},.Lsignals
    .Ldecode:
        {_decode()}
        shr {_PEERS},{_OP},{op_bits}
        bf {_PEERS},.Lready
        ldw {_PEERS},{_CURSOR}[0]       ; the waits are in the low half, the signals in the high
        add {_CURSOR},{_CURSOR},4
        stw {_CURSOR},{_AT_NEXT}
        shr {later},{_PEERS},16
        stw {later},{_AT_SIGNALS}
        zext {_OP},{op_bits}
        zext {_PEERS},16
        bf {_PEERS},.Lready
        {_each_peer(".Lwait", "chkct")}
    .Lready:
    """
    first = f"ldc {_PEERS},0\nstw {_PEERS},{_AT_SIGNALS}"
    return _interpreter(field, "run_signalling", first, step)


def stage_interpreter(field: Field) -> list[str]:
    """For a forked stage: it passes over the peers, and also ends after a meeting or a share."""
    op_bits, flags = MEET.bit_length() - 1, _PEERS
    step = f"""
        .align 4
    .Lafter:
        {_decode()}
        shr {flags},{_OP},{op_bits}
        bf {flags},.Lready
        zext {flags},{HAS_PEERS.bit_length() - MEET.bit_length()}
        bt {flags},.Ldone               ; a meeting or a share
        add {_CURSOR},{_CURSOR},4       ; or else it has peers, in the next entry
        stw {_CURSOR},{_AT_NEXT}
        zext {_OP},{op_bits}
    .Lready:
    """
    return _interpreter(field, "run_stage", "", step)
