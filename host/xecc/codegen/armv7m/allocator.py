"""Gives a program's values registers. The one that is needed last makes room (Belady, 1966).

A load that follows another takes one cycle in place of two. So when one is needed, those of the
next few instructions come with it. Neither a load nor a store changes the flags.
"""

from __future__ import annotations

import bisect
import itertools
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from .program import Program, Value

_REGISTERS = (*(f"r{n}" for n in range(13)), "lr")
_NEVER = 1 << 30
_CYCLES = {"umull": 5, "umlal": 7, "ldr": 2, "ldrb": 2}
_REACHES = range(0, 25, 2)


@dataclass(frozen=True)
class Kernel:
    lines: list[str]
    frame_bytes: int

    @property
    def cycles(self) -> int:
        """But for the few that an address waits for the instruction before."""
        names = [line.split()[0] for line in self.lines]
        pairs = itertools.pairwise(names)
        saved = sum(first[:3] == "ldr" and then[:3] in ("ldr", "str") for first, then in pairs)
        return sum(_CYCLES.get(name, 1) for name in names) - saved


class _Allocation:
    def __init__(self, program: Program, reach: int) -> None:
        self._program, self._reach, self._now = program, reach, 0
        self._uses: dict[Value, list[int]] = defaultdict(list)
        for index, instruction in enumerate(program.instructions):
            for value in instruction.reads:
                if value.home and not self._uses[value]:
                    self._uses[value.home[0]].append(index)
                self._uses[value].append(index)
        self._held = dict(zip((program.r, program.a, program.b), _REGISTERS, strict=False))
        self._slots: dict[Value, int] = {}
        self._stored: set[Value] = set()
        self.lines: list[str] = []
        self.frame_bytes = program.table_bytes

    def _next_use(self, value: Value, start: int) -> int:
        uses = self._uses[value]
        place = bisect.bisect_left(uses, start)
        return uses[place] if place < len(uses) else _NEVER

    def _spill(self, value: Value) -> None:
        if value not in self._slots:
            taken = {s for v, s in self._slots.items() if self._next_use(v, self._now) < _NEVER}
            offsets = itertools.count(self._program.table_bytes, 4)
            self._slots[value] = slot = next(x for x in offsets if x not in taken)
            self.frame_bytes = max(self.frame_bytes, slot + 4)
        if value not in self._stored:
            self.lines.append(f"str {self._held[value]},[sp,#{self._slots[value]}]")
            self._stored.add(value)

    def _victim(self, kept: Collection[Value], start: int) -> Value | None:
        """None if a register is free."""
        if len(self._held) < len(_REGISTERS):
            return None
        others = (value for value in self._held if value not in kept)
        return max(others, key=lambda value: self._next_use(value, start))

    def _take(self, value: Value, kept: Collection[Value], start: int) -> str:
        if victim := self._victim(kept, start):
            if self._next_use(victim, start) < _NEVER:
                self._spill(victim)
            del self._held[victim]
        self._held[value] = next(r for r in _REGISTERS if r not in self._held.values())
        return self._held[value]

    def _bring(self, value: Value, kept: list[Value], loads: list[str]) -> None:
        if value not in self._held:
            if value in self._slots:
                place = f"sp,#{self._slots[value]}"
            else:
                assert value.home
                self._bring(value.home[0], kept, loads)
                place = f"{self._held[value.home[0]]},#{value.home[1]}"
            loads.append(f"ldr {self._take(value, kept, self._now)},[{place}]")
        kept.append(value)

    def _load_for_next(self) -> None:
        """Any stores that make room come first, so that nothing parts the loads."""
        instructions, loads = self._program.instructions, list[str]()
        kept = list(instructions[self._now].reads)
        for value in instructions[self._now].reads:
            self._bring(value, kept, loads)
        for index in range(self._now + 1, min(self._now + self._reach, len(instructions))):
            for value in instructions[index].reads if loads else ():
                has_base = value.home is not None and value.home[0] in self._held
                if value not in self._held and (value in self._stored or has_base):
                    spared = [*kept, *(value.home or ())[:1]]
                    if len(set(spared)) + 2 >= len(_REGISTERS):
                        break
                    victim = self._victim(spared, self._now)
                    if (
                        victim is None
                        or self._next_use(victim, self._now) >= self._now + self._reach
                    ):
                        self._bring(value, kept, loads)
        self.lines += loads

    def run(self) -> Kernel:
        for index, instruction in enumerate(self._program.instructions):
            self._now = index
            self._load_for_next()
            sources = [self._held[value] for value in instruction.reads]
            for value in instruction.writes:
                if value not in self._held:
                    self._take(value, instruction.writes, self._now + 1)
                self._stored.discard(value)
            results = [self._held[value] for value in instruction.writes]
            self.lines.append(instruction.text.format(*results, *sources))
        return Kernel(self.lines, self.frame_bytes)


def allocate(program: Program) -> Kernel:
    kernels = (_Allocation(program, reach).run() for reach in _REACHES)
    return min(kernels, key=lambda kernel: kernel.cycles)
