"""Edits clang's IR and assembly, to make up for what its XS1 back end lacks.

On XS2 and XS3 sp is always a multiple of 8, and a function starts on a word with a long `entsp`,
which selects single issue whatever mode its caller was in. LLVM's back end knows neither rule, and
only it knows which words of a frame are whose. So a function whose frame comes out odd is compiled
again with one more word, which is added to its IR.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from ...base.errors import BuildError

_MOST_PASSES = 4
_DEFINITION = re.compile(
    r'^define [^@]*@"?(?:\\01)?([^"(]+)"?\(.*\{\n(?:[\w.]+:.*\n)?', re.MULTILINE
)
_BODY = re.compile(r"^(define .*\{\n(?:.+\n)*?)(\n(?:.*\n)*?)?\}$", re.MULTILINE)
"""Its groups are a function up to the end of its first block, and its other blocks."""
_ALLOCA = re.compile(
    r"^  %([\w.]+) = alloca (.*?)(?:, i32 (%[\w.]+|\d+))?, align (\d+).*$", re.MULTILINE
)
_BARRIER = re.compile(r'(call void asm (?:sideeffect )?"", ")([^"]*\*m[^"]*)("\(.*)')
_FUNCTION = re.compile(
    r"^\t\.cc_top (\S+)\.function,.*\n\1:.*\n((?:.*\n)*?)(?=\t\.cc_bottom)", re.MULTILINE
)
_PROLOGUE = re.compile(r"(?:[.#].*\n|\t\..*\n)*((?:\te(?:nt|xt)sp \d+\n(?:\t\..*\n)*)*)")
_CALL_FRAME = re.compile(r"^(\textsp |\tldaw sp, sp\[)(\d+)", re.MULTILINE)


def with_plain_barriers(ir: str) -> str:
    """The back end cannot put a memory operand on the stack or behind a pointer.

    Empty assembly has one only to tell the optimiser that it uses those bytes. The address in a
    register, with all of memory clobbered, says the same.
    """

    def in_registers(call: re.Match[str]) -> str:
        constraints = re.sub(r"=?\*m", "r", call[2]) + ",~{memory}"
        return call[1] + constraints + re.sub(r" elementtype\(.*?\)(?= )", "", call[3])

    return _BARRIER.sub(in_registers, ir)


def _on_the_stack(alloca: re.Match[str], is_in_first_block: bool) -> str:
    """The back end refuses more than 4-byte alignment, so such an object gets room to move in.

    An object is part of the frame only if it has a constant size and is in the first block. Any
    other moves sp when it is made, and so must take a multiple of 8 bytes.
    """
    name, kind, count, alignment = alloca[1], alloca[2], alloca[3] or "1", int(alloca[4])
    is_in_frame, spare = is_in_first_block and count.isdigit(), max(alignment - 4, 0)
    if is_in_frame and not spare:
        return alloca[0]
    lines, room = [], f"<{{ [{count} x {kind}], [{spare} x i8] }}>"
    if not is_in_frame:
        room = f"[8 x i8], i32 %.{name}.eights"
        lines += [
            f"%.{name}.end = getelementptr {kind}, ptr null, i32 {count}",
            f"%.{name}.size = ptrtoint ptr %.{name}.end to i32",
            f"%.{name}.sum = add i32 %.{name}.size, {spare + 7}",
            f"%.{name}.eights = lshr i32 %.{name}.sum, 3",
        ]
    lines += [
        f"%.{name}.room = alloca {room}, align 4",
        f"%.{name}.start = ptrtoint ptr %.{name}.room to i32",
        f"%.{name}.negated = sub i32 0, %.{name}.start",
        f"%.{name}.gap = and i32 %.{name}.negated, {alignment - 1}",
        f"%{name} = getelementptr i8, ptr %.{name}.room, i32 %.{name}.gap",
    ]
    return "\n".join(f"  {line}" for line in lines)


def _with_even_objects(body: re.Match[str]) -> str:
    first = _ALLOCA.sub(partial(_on_the_stack, is_in_first_block=True), body[1])
    return first + _ALLOCA.sub(partial(_on_the_stack, is_in_first_block=False), body[2] or "") + "}"


def _padded(ir: str, functions: set[str], name: str) -> str:
    """Nothing uses the word, so it costs no instruction."""
    pad = f"  %{name} = alloca i32, align 4\n"
    return _DEFINITION.sub(lambda start: start[0] + pad * (start[1] in functions), ir)


def _frame_words(body: str) -> int:
    prologue = _PROLOGUE.match(body)
    assert prologue
    return sum(map(int, re.findall(r"sp (\d+)", prologue[1])))


def _entered(function: re.Match[str]) -> str:
    header, body = function[0].removesuffix(function[2]), function[2]
    if "\tset sp, r10" in body:  # its frame can grow, so each call makes room for its arguments
        body = _CALL_FRAME.sub(lambda x: f"{x[1]}{int(x[2]) + int(x[2]) % 2}", body)
    prologue = _PROLOGUE.match(body)
    assert prologue
    before, rest = body[: prologue.start(1)], body[prologue.start(1) :]
    is_entsp = rest.startswith("\tentsp")
    rest = rest.replace("entsp", "ENTSP_lu6", 1) if is_entsp else f"\tENTSP_lu6 0\n{rest}"
    return f"\t.align 4\n{header}{before}{rest}"


def assembly(ir: str, back_end: Callable[[str], str]) -> str:
    """`back_end` turns IR into assembly, and does not optimise it first."""
    ir = _BODY.sub(_with_even_objects, ir)
    for number in range(_MOST_PASSES):
        text = back_end(ir)
        odd = {x[1] for x in _FUNCTION.finditer(text) if _frame_words(x[2]) % 2}
        if not odd:
            return _FUNCTION.sub(_entered, text)
        ir = _padded(ir, odd, f".pad.{number}")
    raise BuildError(f"cannot keep the stack of {min(odd)} 8-byte aligned")
