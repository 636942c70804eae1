"""Puts instructions into slots: one long one, or two short ones whose lanes allow it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from .....chips.xcore.chip import XS2
from ..allocator import Line, Place
from ..instructions import Bundle, Instruction

_WINDOW = 24
_LINE_SLOTS = XS2.line_bytes // 4
_SEEN_ONLY_BESIDE_MEMORY = ("andnot", "byterev", "not")
"""They probably run in either lane, but no code from XMOS's assembler shows that."""


class Kind(Enum):
    LONG = auto()
    MEMORY = auto()
    RESOURCE = auto()
    EITHER = auto()

    def goes_with(self, other: Kind) -> bool:
        return Kind.LONG not in (self, other) and (self != other or self is Kind.EITHER)


Slot = list[Instruction]


def kind_of(instruction: Instruction) -> Kind:
    if instruction.size == 4:
        return Kind.LONG
    if instruction.mnemonic in _SEEN_ONLY_BESIDE_MEMORY:
        return Kind.RESOURCE
    return Kind[instruction.form.lane.name or ""]


def _constraints(lines: Sequence[Line]) -> tuple[list[int], list[int]]:
    """For each line, a bit for each that needs an earlier slot, and for each no later one."""
    writer: dict[Place, int] = {}
    readers: dict[Place, int] = {}
    earlier, no_later, last_call = [], [], 0
    for index, line in enumerate(lines):
        waits_for_all = line.callee or line.instruction.mnemonic == "outct"
        before, beside = (1 << index) - 1 if waits_for_all else last_call, 0
        for name in line.reads | line.writes:
            before |= writer.get(name, 0)
        for name in line.writes:
            beside |= readers.pop(name, 0)
        readers.update({name: readers.get(name, 0) | 1 << index for name in line.reads})
        writer.update(dict.fromkeys(line.writes, 1 << index))
        last_call = 1 << index if line.callee else last_call
        earlier.append(before)
        no_later.append(beside)
    return earlier, no_later


def fill(lines: Sequence[Line], slots_before: int, keeps_pairs: bool) -> list[Slot]:
    """Oldest first. A short instruction with no partner lets long ones pass, in hope of one.

    So does a load or store that would leave a line of code with no slot in which to fetch the next.
    `slots_before`, which all use memory, lie between the start of a line and these.
    With `keeps_pairs`, a short instruction takes the first partner that fits.
    """
    earlier, no_later = _constraints(lines)
    kinds = [kind_of(line.instruction) for line in lines]
    is_memory = [line.instruction.form.uses_memory for line in lines]
    todo, done, slots = list(range(len(lines))), 0, list[Slot]()
    busy = slots_before

    def choose(must_fetch: bool) -> tuple[int, ...]:
        near = [i for i in todo[:_WINDOW] if not earlier[i] & ~done]
        near = [i for i in near if not (must_fetch and is_memory[i])]
        ready = [i for i in near if not no_later[i] & ~done]
        for first in ready:
            if kinds[first] is Kind.LONG:
                return (first,)
            others = (i for i in near if i != first and not no_later[i] & ~(done | 1 << first))
            fitting = [i for i in others if kinds[first].goes_with(kinds[i])]
            if fitting:  # one that is tied to a lane has the fewer chances
                tied = (
                    i for i in fitting[: 1 if keeps_pairs else 3] if kinds[i] is not Kind.EITHER
                )
                return first, next(tied, fitting[0])
        return tuple(ready[:1])

    while todo:
        is_last_of_line = (slots_before + len(slots)) % _LINE_SLOTS == _LINE_SLOTS - 1
        chosen = (is_last_of_line and busy >= _LINE_SLOTS - 1 and choose(True)) or choose(False)
        busy = busy + 1 if any(is_memory[i] for i in chosen) else 0
        for index in chosen:
            todo.remove(index)
            done |= 1 << index
        slots.append([lines[index].instruction for index in chosen])
    return slots


def count(slots: Sequence[Slot]) -> int:
    """With the fetch no-ops, if the first starts a line.

    Each call is charged one, which a callee that returns from a frame costs.
    """
    total = 0
    for start in range(0, len(slots), _LINE_SLOTS):
        line = slots[start : start + _LINE_SLOTS]
        is_last = start + _LINE_SLOTS >= len(slots)
        total += len(line) + sum(bool(slot[0].callee) for slot in line)
        total += not is_last and all(any(x.form.uses_memory for x in slot) for slot in line)
    return total


def bundled(slot: Slot) -> Instruction | Bundle:
    """The resource lane comes first."""
    ranks = {Kind.RESOURCE: 0, Kind.EITHER: 1, Kind.MEMORY: 2}
    return Bundle(*sorted(slot, key=lambda x: ranks[kind_of(x)])) if len(slot) == 2 else slot[0]
