"""Where the slots go between two points of a run."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from .engine import Registers
from .simulator import Simulator


@dataclass
class Usage:
    instructions: int = 0
    fetch_noops: int = 0
    waiting_cycles: int = 0

    @property
    def slots(self) -> int:
        return self.instructions + self.fetch_noops


@dataclass(frozen=True)
class Profile:
    usage: dict[tuple[int, str], Usage]
    """By core and function."""
    critical_slots: int
    """On the longest chain of instructions that wait for each other, across all cores."""
    pipeline_depth: int

    def cycles(self, usage: Usage) -> int:
        """Of its core's time, if the running cores did not overfill the pipeline."""
        return self.pipeline_depth * usage.slots + usage.waiting_cycles

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest cycles that all the slots could take, and that the critical path could."""
        work = sum(usage.slots for usage in self.usage.values())
        return work, self.pipeline_depth * self.critical_slots


class Profiler:
    """Profiles the last span from a call of `start` to a call of `stop`, both on one core."""

    def __init__(self, simulator: Simulator, start: str, stop: str) -> None:
        """The simulator must have been made with `profile`."""
        self.profile = Profile({}, 0, simulator.image.chip.pipeline_depth)
        self._before: list[memoryview] = []
        self._depth = 0
        simulator.watch(simulator.image.address(start), self._start)
        simulator.watch(simulator.image.address(stop), self._stop)

    def _start(self, simulator: Simulator, thread: Registers) -> bool:
        self._before = [simulator.counts(core) for core in range(len(simulator.threads))]
        self._depth = thread.depth
        return False

    def _stop(self, simulator: Simulator, thread: Registers) -> bool:
        usage: defaultdict[tuple[int, str], Usage] = defaultdict(Usage)
        for core, before in enumerate(self._before):
            after = simulator.counts(core)
            for symbol in (symbol for symbol in simulator.image.symbols if symbol.is_code):
                start = 3 * (symbol.address - simulator.ram.base) // 2
                spans = [slice(start + i, start + 3 * symbol.size // 2, 3) for i in range(3)]
                counts = [sum(after[span]) - sum(before[span]) for span in spans]
                if any(counts):  # static functions may share a name
                    total = usage[core, symbol.name]
                    total.instructions += counts[0]
                    total.fetch_noops += counts[1]
                    total.waiting_cycles += counts[2]
        self.profile = replace(
            self.profile, usage=dict(usage), critical_slots=thread.depth - self._depth
        )
        return False
