"""Where the slots go between two points of a run."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .chip import Chip
from .engine import Registers
from .simulator import Simulator


@dataclass
class Usage:
    instructions: int = 0
    """A bundle counts as one."""
    fetch_noops: int = 0
    waiting_cycles: int = 0

    @property
    def slots(self) -> int:
        return self.instructions + self.fetch_noops


@dataclass(frozen=True)
class Profile:
    usage: dict[tuple[int, str], Usage]
    """By core and function. The cores of tile 1 come after those of tile 0."""
    critical_slots: int
    """On the longest chain of instructions that wait for each other, across all cores."""
    chip: Chip

    def name_of(self, core: int) -> str:
        """With its tile before a dot, if there are several."""
        has_tiles = any(other >= self.chip.cores for other, _ in self.usage)
        return "{}.{}".format(*divmod(core, self.chip.cores)) if has_tiles else str(core)

    def cycles(self, usage: Usage) -> int:
        """Of its core's time, if the running cores did not overfill the pipeline."""
        return self.chip.pipeline_depth * usage.slots + usage.waiting_cycles

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest cycles that a tile's slots could take, and that the critical path could."""
        work: Counter[int] = Counter()
        for (core, _), usage in self.usage.items():
            work[core // self.chip.cores] += usage.slots
        return max(work.values(), default=0), self.chip.pipeline_depth * self.critical_slots


def _counts(simulator: Simulator) -> list[memoryview]:
    return [tile.counts(core) for tile in simulator.tiles for core in range(len(tile.threads))]


def _usage(simulator: Simulator, earlier: Sequence[memoryview]) -> dict[tuple[int, str], Usage]:
    usage: defaultdict[tuple[int, str], Usage] = defaultdict(Usage)
    for core, (before, after) in enumerate(zip(earlier, _counts(simulator), strict=True)):
        image = simulator.tiles[core // len(simulator.threads)].image
        for symbol in (symbol for symbol in image.symbols if symbol.is_code):
            start = 3 * (symbol.address - simulator.ram.base) // 2
            spans = [slice(start + i, start + 3 * symbol.size // 2, 3) for i in range(3)]
            counts = [sum(after[span]) - sum(before[span]) for span in spans]
            if any(counts):  # static functions may share a name
                total = usage[core, symbol.name]
                total.instructions += counts[0]
                total.fetch_noops += counts[1]
                total.waiting_cycles += counts[2]
    return dict(usage)


def of_whole_run(simulator: Simulator) -> Profile:
    """The simulator must have been made with `profile`."""
    nothing = [memoryview(b"")] * len(_counts(simulator))
    depth = max(thread.depth for tile in simulator.tiles for thread in tile.threads)
    return Profile(_usage(simulator, nothing), depth, simulator.image.chip)


class Profiler:
    """Profiles the last span from a call of `start` to a call of `stop`, both on one core."""

    def __init__(self, simulator: Simulator, start: str, stop: str) -> None:
        """The simulator must have been made with `profile`."""
        self.profile = Profile({}, 0, simulator.image.chip)
        self._before: list[memoryview] = []
        self._depth = 0
        simulator.watch(simulator.image.address(start), self._start)
        simulator.watch(simulator.image.address(stop), self._stop)

    def _start(self, simulator: Simulator, thread: Registers) -> bool:
        self._before = _counts(simulator)
        self._depth = thread.depth
        return False

    def _stop(self, simulator: Simulator, thread: Registers) -> bool:
        usage = _usage(simulator, self._before)
        self.profile = replace(self.profile, usage=usage, critical_slots=thread.depth - self._depth)
        return False
