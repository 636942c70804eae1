"""Writes a kernel's typed code as lines of assembly. Nothing reads these lines back."""

from __future__ import annotations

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


def lines(kernel: str, code: Code, *, for_either_mode: bool = False) -> list[str]:
    """Code `for_either_mode` is in the macros of ecc_asm_dual.h, so it serves every chip."""
    made = []
    for item in code:
        if isinstance(item, Bundle):
            pair = ";".join(_instruction(kernel, x, False) for x in (item.first, item.second))
            made.append(f"TWO({pair})" if for_either_mode else f"{{{pair}}}")
        elif isinstance(item, Label):
            made.append(f"{_operand(kernel, item)}:")
        elif isinstance(item, Align):
            made.append(".align 4")
        else:
            made.append(_instruction(kernel, item, for_either_mode))
    return made
