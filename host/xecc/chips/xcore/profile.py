"""Where the slots go in a run, or in a span of one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..observations import Profile, Usage, Work
from .engine import COUNTS, Registers
from .simulator import Simulator


def _counts(simulator: Simulator) -> list[memoryview]:
    return [tile.counts(core) for tile in simulator.tiles for core in range(len(tile.threads))]


def _usage(simulator: Simulator, earlier: Sequence[memoryview]) -> dict[tuple[int, str], Usage]:
    usage: defaultdict[tuple[int, str], Usage] = defaultdict(Usage)
    step = len(COUNTS)
    for core, (before, after) in enumerate(zip(earlier, _counts(simulator), strict=True)):
        image = simulator.tiles[core // len(simulator.threads)].image
        for symbol in (symbol for symbol in image.symbols if symbol.is_code):
            start = step * (symbol.address - simulator.ram.base) // 2
            for offset, name in enumerate(COUNTS):
                span = slice(start + offset, start + step * symbol.size // 2, step)
                if count := sum(after[span]) - sum(before[span]):
                    total = usage[core, symbol.name]  # static functions may share a name
                    setattr(total, name, getattr(total, name) + count)
    return dict(usage)


def _profile(
    simulator: Simulator, earlier: Sequence[memoryview], cycles: int, depth: int
) -> Profile:
    chip = simulator.image.chip
    usage = _usage(simulator, earlier)
    return Profile(usage, cycles, depth, chip.cores, chip.pipeline_depth, chip.has_dual_issue)


def of_whole_run(simulator: Simulator) -> Profile:
    """The simulator must have been made with `profile`."""
    nothing = [memoryview(b"")] * len(_counts(simulator))
    depth = max(thread.depth for tile in simulator.tiles for thread in tile.threads)
    return _profile(simulator, nothing, simulator.cycles, depth)


def slots_by_core(simulator: Simulator) -> list[int]:
    """The cores of tile 1 come after those of tile 0."""
    return [thread.slots for tile in simulator.tiles for thread in tile.threads]


@dataclass(frozen=True)
class Span:
    cycles: range
    work: Work
    profile: Profile | None


class SpanWatch:
    """Notes each span from a call of `start` to a later call of `stop`, both on one core."""

    def __init__(self, simulator: Simulator, start: str, stop: str, *, profiles: bool) -> None:
        """For `profiles`, the simulator must have been made with `profile`."""
        self.spans: list[Span] = []
        self._profiles = profiles
        self._counts: list[memoryview] = []
        self._slots: list[int] = []
        self._depth = self._cycle = 0
        simulator.watch(simulator.image.address(start), self._start)
        simulator.watch(simulator.image.address(stop), self._stop)

    def _start(self, simulator: Simulator, thread: Registers) -> bool:
        self._counts = _counts(simulator) if self._profiles else []
        self._slots = slots_by_core(simulator)
        self._depth, self._cycle = thread.depth, simulator.cycles
        return False

    def _stop(self, simulator: Simulator, thread: Registers) -> bool:
        cycles, profile = range(self._cycle, simulator.cycles), None
        slots = [b - a for a, b in zip(self._slots, slots_by_core(simulator), strict=True)]
        if self._profiles:
            profile = _profile(simulator, self._counts, len(cycles), thread.depth - self._depth)
        self.spans.append(Span(cycles, Work(sum(slots), sum(map(bool, slots))), profile))
        return False
