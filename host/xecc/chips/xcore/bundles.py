"""Dual issue: fits instructions to whole words, as XMOS's assembler does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...base.errors import BuildError
from .isa import Lane
from .units import Instruction


def _is_long(instruction: Instruction) -> bool:
    last = instruction.operands[-1] if instruction.operands else 0
    size = instruction.fixed_size or instruction.form.size(last if isinstance(last, int) else 0)
    return size == 4


def _result(instruction: Instruction) -> object:
    """The register that a short instruction writes, if it names one."""
    form = instruction.form
    if "D" in form.slots:
        return instruction.operands[form.slots.index("D")]
    return 11 if form.syntax.startswith("r11") else None


def alone(instruction: Instruction, nop: Instruction) -> list[Instruction]:
    """A short one gets a prefix of zero if it can take one, and otherwise a nop."""
    if instruction.form.takes_prefix or _is_long(instruction):
        return [replace(instruction, fixed_size=4, word_offset=0)]
    return together([instruction], nop)


def together(written: Sequence[Instruction], nop: Instruction) -> list[Instruction]:
    """They keep their order, unless the lanes forbid it."""
    if len(written) == 1 and _is_long(written[0]):
        return alone(written[0], nop)
    if not 1 <= len(written) <= 2:
        raise BuildError("a bundle holds one or two instructions")
    pair = [*written, nop][:2]
    if long := next(filter(_is_long, pair), None):
        raise BuildError(f"this {long.form.mnemonic} takes four bytes, and cannot be in a bundle")
    if _result(pair[0]) is not None and _result(pair[0]) == _result(pair[1]):
        raise BuildError("both instructions of a bundle write one register")
    for first, second in (pair, pair[::-1]):
        if Lane.RESOURCE in first.form.lane and Lane.MEMORY in second.form.lane:
            return [replace(x, fixed_size=2, word_offset=at) for x, at in ((first, 0), (second, 2))]
    raise BuildError(f"{pair[0].form.mnemonic} and {pair[1].form.mnemonic} need the same lane")
