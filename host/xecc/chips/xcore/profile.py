"""Where the slots go between two points of a run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..observations import Profile, Usage
from .engine import Registers
from .simulator import Simulator


def _empty(simulator: Simulator) -> Profile:
    chip = simulator.image.chip
    return Profile({}, 0, 0, chip.cores, chip.pipeline_depth, is_modelled=chip.has_dual_issue)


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
    return replace(
        _empty(simulator),
        usage=_usage(simulator, nothing),
        elapsed_cycles=simulator.cycles,
        critical_slots=depth,
    )


class Profiler:
    """Profiles the last span from a call of `start` to a call of `stop`, both on one core."""

    def __init__(self, simulator: Simulator, start: str, stop: str) -> None:
        """The simulator must have been made with `profile`."""
        self.profile = _empty(simulator)
        self._before: list[memoryview] = []
        self._depth = self._cycle = 0
        simulator.watch(simulator.image.address(start), self._start)
        simulator.watch(simulator.image.address(stop), self._stop)

    def _start(self, simulator: Simulator, thread: Registers) -> bool:
        self._before = _counts(simulator)
        self._depth, self._cycle = thread.depth, simulator.cycles
        return False

    def _stop(self, simulator: Simulator, thread: Registers) -> bool:
        usage = _usage(simulator, self._before)
        self.profile = replace(
            self.profile,
            usage=usage,
            elapsed_cycles=simulator.cycles - self._cycle,
            critical_slots=thread.depth - self._depth,
        )
        return False
