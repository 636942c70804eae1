"""Machine code back into assembly text, from the assembler's own table."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from ...base.errors import BuildError
from . import isa
from .chip import Chip

_NAMES = list(isa.REGISTERS)
_BIT_POSITIONS = {0: 32} | {code: bits for bits, code in isa.BIT_POSITIONS.items()}
_PREFIX, _LONG = 0x1E, 0x1F  # the top five bits of the first halfword


def _unpack(half: int, count: int) -> list[int]:
    high, lows = half >> 6 & 31, [half >> 4 & 3, half >> 2 & 3, half & 3]
    if count < 2:
        return [half & 15][:count]
    high -= 0 if count == 3 else 22 if half & 0x20 else 27
    return [high // 3**place % 3 * 4 + low for place, low in enumerate(lows[-count:])]


def _fields(form: isa.Form, halves: list[int]) -> list[int]:
    """What they would be, if the halfwords are of that form."""
    count, last = len(form.slots), halves[-1]
    if form.takes_prefix:
        bits = 10 if form.layout == "u10" else 6
        size = (halves[0] & 1023) << bits if len(halves) == 2 else 0
        size |= last & (1 << bits) - 1
        return [last >> 6 & 15, -size if form.is_relative and last & 0x400 else size][-count:]
    if count <= 3:
        return _unpack(halves[0], count)
    return _unpack(halves[0], 3) + _unpack(last, count - 3)


@cache
def decode(code: bytes, chip: Chip) -> tuple[isa.Form, tuple[int, ...]] | None:
    """The form and operands that the assembler would encode as these 2 or 4 bytes."""
    halves = [int.from_bytes(code[at : at + 2], "little") for at in range(0, len(code), 2)]
    for form in (x for x in isa.forms(chip) if x.bases[-1] >> 11 == halves[-1] >> 11):
        pairs = list(zip(form.slots, _fields(form, halves), strict=True))
        names_pointer = any(slot not in "UPK" and x > 11 for slot, x in pairs)
        if names_pointer and not form.takes_pointer_registers:
            continue  # those codes are other instructions
        operands = tuple(_BIT_POSITIONS.get(x, x) if slot == "P" else x for slot, x in pairs)
        try:
            if form.encode(operands, len(code)) == code:
                return form, operands
        except BuildError:
            continue
    return None


def _text(code: bytes, chip: Chip, target: Callable[[int], str]) -> str:
    if not (found := decode(code, chip)):
        return ".byte " + ", ".join(f"{byte:#04x}" for byte in code)
    form, operands = found

    def spelled(slot: re.Match[str]) -> str:
        value = operands[form.slots.index(slot[0])]
        if slot[0] not in "UPK":
            return _NAMES[value]
        return target(value) if form.is_relative else str(value)

    return f"{form.mnemonic} {re.sub('[A-Z]', spelled, form.syntax.replace(',', ', '))}".strip()


def slot(word: bytes, pc: int, is_dual: bool, chip: Chip, name: Callable[[int], str] = hex) -> str:
    """What a core issues from the four bytes at `pc`. `name` spells the target of a branch."""
    size = 4 if is_dual or word[1] >> 3 in (_PREFIX, _LONG) else 2

    def target(distance: int) -> str:
        return name(pc + size + distance * (4 if is_dual else 2))

    if is_dual and word[1] >> 3 not in (_PREFIX, _LONG):
        return f"{{ {_text(word[:2], chip, target)} ; {_text(word[2:], chip, target)} }}"
    return _text(word[:size], chip, target)
