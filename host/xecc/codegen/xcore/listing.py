"""Writes a kernel's typed code as lines of assembly."""

from __future__ import annotations

from .. import text
from .kernels.instructions import (
    NOP,
    Align,
    Bundle,
    Code,
    FrameWord,
    Indexed,
    Instruction,
    Label,
    Operand,
    Register,
    Resource,
    Symbol,
)

_IDIOMS = {
    r"shl (r\d+),(r\d+),16\ncrc32 \1,(\S+)": r"CL_LO(\1,\2,\3)",
    r"and (r\d+),(\S+)\ncrc32 \1,(\S+)": r"CL_HI(\1,\2,\3)",
    r"ldw (r\d+),(\S+)\noutct res\[\1\],1": r"START(\1,\2)",
    r"ldw (r\d+),(\S+)\nchkct res\[\1\],1": r"AWAIT(\1,\2)",
    r"stw r0,sp\[1\]\nstw r1,sp\[2\]\nstw r2,sp\[3\]": "KEEP_RAB",
    r"ldw r0,sp\[(\d+)\]\nldw r1,sp\[(\d+)\]\nldw r2,sp\[(\d+)\]\nbl (\w+)\n\.align 4": (
        r"CALL(\4,\1,\2,\3)"
    ),
}
"""The commonest runs of instructions, and the macros of ecc_asm_idioms.h that stand for them."""


def _operand(kernel: str, operand: Operand) -> str:
    match operand:
        case Register(number):
            return f"r{number}"
        case FrameWord(_, index):
            return f"sp[{index}]"
        case Indexed(base, index):
            return f"{_operand(kernel, base)}[{index}]"
        case Resource(handle):
            return f"res[{_operand(kernel, handle)}]"
        case Label(name):
            return f".L{kernel}_{name}"
        case Symbol(name):
            return name
    assert isinstance(operand, int), "every value has been given a register"
    return str(operand)


def _instruction(kernel: str, instruction: Instruction, for_either_mode: bool) -> str:
    if for_either_mode and instruction == NOP:
        return "PAD"
    operands = ",".join(_operand(kernel, operand) for operand in instruction.operands)
    if for_either_mode and instruction.mnemonic == "entsp":
        return f"ECC_ENTER({operands})"
    return f"{instruction.mnemonic} {operands}"


def _line(kernel: str, item: Instruction | Bundle | Label | Align, for_either_mode: bool) -> str:
    if isinstance(item, Bundle):
        pair = ";".join(_instruction(kernel, x, False) for x in (item.first, item.second))
        return f"TWO({pair})" if for_either_mode else f"{{{pair}}}"
    if isinstance(item, Label):
        return f"{_operand(kernel, item)}:"
    return ".align 4" if isinstance(item, Align) else _instruction(kernel, item, for_either_mode)


def lines(kernel: str, code: Code, *, for_either_mode: bool = False) -> list[str]:
    """Code `for_either_mode` is in the macros of ecc_asm_dual.h, so that it serves every chip."""
    return text.with_idioms((_line(kernel, item, for_either_mode) for item in code), _IDIOMS)
