"""The assembly files: each field's kernels, and the entry points that run steps with them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ..curves import Field
from . import text
from .kernels import binary, prime
from .kernels.compiled import Compiled, compile_best
from .schedules.formula import SELECTS, Op

_FRAME = 16
_NEXT, _FIRST, _HALF_BASE, _DIGITS, _DIGIT, _RUNS, _SIGNALS = (f"sp[{n}]" for n in range(1, 8))
_SAVED = {f"r{n}": f"sp[{n + 4}]" for n in range(4, 11)}
_FIFTH_ARGUMENT = f"sp[{_FRAME + 1}]"
_USES_DIGIT = (*SELECTS, Op.NEGATE_IF, Op.GATHER, Op.SCATTER)
_CONDITIONS = {Op.REDUCE: "ECC_CONF_STUDY", Op.GATHER: "ECC_USES_TABLES"}


def _symbol(field: Field, kernel: str) -> str:
    return f"ecc_{field.name}_{kernel}"


@cache
def kernels(field: Field) -> Mapping[str, Compiled]:
    """By symbol."""
    done: dict[str, Compiled] = {}
    module = binary if field.is_binary else prime
    for name, variants in module.variants(field, lambda name: _symbol(field, name)).items():
        done[_symbol(field, name)] = compile_best(variants, done)
    return done


def _kernel_of(field: Field, op: Op) -> str | None:
    op = Op.SELECT if op in SELECTS else Op.ADD if op is Op.SUB and field.is_binary else op
    symbol = _symbol(field, op.name.lower())
    return symbol if symbol in kernels(field) else None


def op_slots(field: Field) -> dict[Op, int]:
    return {op: kernels(field)[name].slots for op in Op if (name := _kernel_of(field, op))}


def _function(name: str, stack_words: int, lines: list[str]) -> list[str]:
    body = [line if line[0] == "#" or line[-1] == ":" else f"\t{line}" for line in lines]
    return [f"ECC_FUNCTION({name}, {stack_words})", *body, f"ECC_END({name})"]


def _entry_point(
    field: Field, kind: str, ops: list[Op], *, start: list[str], digit: list[str], end: list[str]
) -> list[str]:
    """Saves the caller's registers, once for all the kernels that it calls.

    `start` leaves the operation in r4 (apply has it in r3), and `digit` loads r3 for a kernel that
    needs it. A kernel returns to .Lafter and Op.END goes to .Ldone; `start` or `end` has each.
    """
    callees = {op: kernel for op in ops if (kernel := _kernel_of(field, op))}
    labels = {op: f".L{op.name.lower()}" for op in callees}

    index = "r3" if kind == "apply" else "r4"

    def jump_table(reached: list[Op], bits: str = "") -> list[str]:
        numbered = (op for op in Op if Op.END < op <= max(reached))
        targets = (labels[op] if op in reached else ".Lafter" for op in numbered)
        return [f"bru {index}", f".jmptable{bits} " + ",".join([".Ldone", *targets])]

    def block(op: Op) -> list[str]:
        call = [*(digit if op in _USES_DIGIT else []), f"bl {callees[op]}"]
        if op in SELECTS[1:]:
            call.insert(-1, f"shr r3,r3,{SELECTS.index(op)}")
        call = text.guarded(_CONDITIONS[op], call) if op in _CONDITIONS else call
        return [".align 4", f"{labels[op]}:", *call, "bu .Lafter"]

    for_study = [op for op in SELECTS[field.is_binary :] if op in callees]
    usual = [op for op in callees if op not in for_study]
    lines = [f"ECC_ENTER({_FRAME})", *(f"stw {r},{place}" for r, place in _SAVED.items()), *start]
    if for_study:
        # With more operations, short entries no longer reach every target.
        lines += ["#if ECC_CONF_STUDY", "shl r4,r4,1", *jump_table(list(callees), "32")]
        lines += [
            *(x for op in for_study for x in block(op)),
            "#else",
            *jump_table(usual),
            "#endif",
        ]
    else:
        lines += jump_table(usual)
    lines += [x for op in sorted(usual, key=lambda op: op is Op.SQR) for x in block(op)]
    if end[0] == ".Lafter:":
        lines.pop()
    lines += [*end, *(f"ldw {r},{place}" for r, place in _SAVED.items()), f"retsp {_FRAME}"]
    stack_words = _FRAME + max(kernels(field)[kernel].stack_words for kernel in callees.values())
    return _function(
        _symbol(field, kind), stack_words, [x.replace(".L", f".L{kind}_") for x in lines]
    )


def _apply(field: Field) -> list[str]:
    ops: list[Op] = [op for op in Op if op not in (*SELECTS, Op.SCATTER)]
    digit = ["ldc r3,0", "ld8u r3,r2[r3]"]
    return _entry_point(field, "apply", ops, start=[], digit=digit, end=[".Lafter:", ".Ldone:"])


def _interpreter(
    field: Field, kind: str, last_op: Op, first: list[str], step: list[str]
) -> list[str]:
    """The arguments are steps, registers, digits and runs. Returns the step after Op.END."""
    start = [f"stw r0,{_FIRST}", "shr r1,r1,1", f"stw r1,{_HALF_BASE}", *first, ".Lrun:"]
    start += [f"stw r3,{_RUNS}", "ldc r3,0", "ld8u r3,r2[r3]", "add r2,r2,1", f"stw r3,{_DIGIT}"]
    start += [f"stw r2,{_DIGITS}", f"ldw r3,{_FIRST}", f"stw r3,{_NEXT}", *step]
    end = [".Ldone:", f"ldw r3,{_RUNS}", "sub r3,r3,1", f"ldw r2,{_DIGITS}", "bt r3,.Lrun"]
    ops, digit = [op for op in Op if op <= last_op or op in SELECTS], [f"ldw r3,{_DIGIT}"]
    return _entry_point(field, kind, ops, start=start, digit=digit, end=[*end, f"ldw r0,{_NEXT}"])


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


def _run(field: Field) -> list[str]:
    return _interpreter(field, "run", Op.GATHER, [], [".align 4", ".Lafter:", *_decode(field)])


def _each_peer(label: str, instruction: str) -> list[str]:
    """r9 holds one more than the number of each peer, in 4 bits apiece. It ends as 0."""
    return [
        *(f"ldw r10,{_FIFTH_ARGUMENT}", f"{label}:", "sub r11,r9,1", "zext r11,4"),
        *("ldw r11,r10[r11]", f"{instruction} res[r11],1", "shr r9,r9,4", f"bt r9,{label}"),
    ]


def _run_signalling(field: Field) -> list[str]:
    """A step is decoded before it waits, while the core has nothing better to do."""
    lines = ["bu .Lafter", ".align 4", ".Lsignals:", *_each_peer(".Lsignal", "outct")]
    lines += [f"stw r9,{_SIGNALS}", "bu .Ldecode", ".align 4", ".Lafter:"]
    lines += [f"ldw r9,{_SIGNALS}", "bt r9,.Lsignals", ".Ldecode:", *_decode(field)]
    lines += ["shr r9,r4,4", "bf r9,.Lready", "ldw r9,r3[0]", "add r3,r3,4", f"stw r3,{_NEXT}"]
    lines += ["shr r10,r9,16", f"stw r10,{_SIGNALS}", "zext r4,4", "zext r9,16", "bf r9,.Lready"]
    lines += [*_each_peer(".Lwait", "chkct"), ".Lready:"]
    return _interpreter(
        field, "run_signalling", Op.SCATTER, ["ldc r9,0", f"stw r9,{_SIGNALS}"], lines
    )


def _file(field: Field, functions: list[list[str]]) -> str:
    body = [line for function in functions for line in ("", *function)]
    condition = f"ECC_ASSEMBLY && ECC_USES_{field.name.upper()}"
    return text.document(__name__, '#include "ecc_asm.h"', "", text.guarded(condition, body))


def sequential_file(field: Field) -> str:
    functions = [
        [f"/* {kernel.slots} slots on XS1 */", *_function(name, kernel.stack_words, kernel.lines)]
        for name, kernel in kernels(field).items()
    ]
    return _file(field, [_apply(field), _run(field), *functions])


def parallel_file(field: Field) -> str:
    return _file(field, [_run_signalling(field)])
