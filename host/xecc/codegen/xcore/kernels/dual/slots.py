"""Puts instructions into slots: one long one, or two short ones whose lanes allow it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from .....chips.xcore import isa
from .....chips.xcore.chip import XS2
from ..allocator import Line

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


@cache
def kind_of(text: str) -> Kind:
    """An instruction with a symbol is taken as long."""
    form, operands = isa.parse(text, XS2)
    last = operands[-1] if operands else 0
    if form.size(0 if isinstance(last, int) else int(last) if last.isdigit() else 1 << 12) == 4:
        return Kind.LONG
    if form.mnemonic in _SEEN_ONLY_BESIDE_MEMORY:
        return Kind.RESOURCE
    return Kind[form.lane.name or ""]


@cache
def _uses_memory(text: str) -> bool:
    return isa.parse(text, XS2)[0].uses_memory


def _constraints(lines: Sequence[Line]) -> tuple[list[int], list[int]]:
    """For each line, a bit for each that needs an earlier slot, and for each no later one."""
    writer: dict[str, int] = {}
    readers: dict[str, int] = {}
    earlier, no_later, last_call = [], [], 0
    for index, line in enumerate(lines):
        before, beside = (1 << index) - 1 if line.callee else last_call, 0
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


def fill(lines: Sequence[Line], slots_before: int, keeps_pairs: bool) -> list[list[str]]:
    """Oldest first. A short instruction with no partner lets long ones pass, in hope of one.

    So does a load or store that would leave a line of code with no slot in which to fetch the next.
    `slots_before`, which all use memory, lie between the start of a line and these.
    With `keeps_pairs`, a short instruction takes the first partner that fits.
    """
    earlier, no_later = _constraints(lines)
    kinds, is_memory = [kind_of(x.text) for x in lines], [_uses_memory(x.text) for x in lines]
    todo, done, slots = list(range(len(lines))), 0, list[list[str]]()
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
        slots.append([lines[index].text for index in chosen])
    return slots


def count(slots: Sequence[Sequence[str]]) -> int:
    """With the fetch no-ops, if the first starts a line. A return leaves the buffer empty."""
    total = 0
    for start in range(0, len(slots), _LINE_SLOTS):
        line = slots[start : start + _LINE_SLOTS]
        is_last = start + _LINE_SLOTS >= len(slots)
        total += len(line) + sum(slot[0].startswith("bl ") for slot in line)
        total += not is_last and all(any(map(_uses_memory, slot)) for slot in line)
    return total


def spelled(slot: Sequence[str]) -> str:
    """The resource lane comes first."""
    ranks = {Kind.RESOURCE: 0, Kind.EITHER: 1, Kind.MEMORY: 2}
    if len(slot) == 1:
        return slot[0]
    return "{" + ";".join(sorted(slot, key=lambda text: ranks[kind_of(text)])) + "}"


def _result(text: str) -> list[str]:
    """The register that a short instruction writes, if it writes one."""
    form, operands = isa.parse(text, XS2)
    return [f"r{operands[form.slots.index('D')]}"] if "D" in form.slots else []


def can_share_a_slot(first: str, second: str) -> bool:
    """For two instructions that follow each other in code that was laid out for XS1."""
    if any(
        not re.fullmatch(r"[a-z]\w* .*", x) or x[0] == "b" or "sp " in x for x in (first, second)
    ):
        return False
    if {kind_of(first), kind_of(second)} == {
        Kind.RESOURCE,
        Kind.MEMORY,
    } and "res[" in first + second:
        return False  # a signal or a wait keeps its place against loads and stores
    is_independent = set(_result(first)).isdisjoint(re.findall(r"r\d+", second))
    return is_independent and kind_of(first).goes_with(kind_of(second))
