"""What a run can be given and can yield, in forms that name no chip."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    """One record that a program sent to the host."""

    probe: str
    time_ps: int
    value: int | float | bytes


@dataclass(frozen=True)
class Oscillators:
    """How a simulator's stand-ins for a source of noise behave."""

    seed: int = 0
    bias: int = 0
    """The percentage of their runs that give one same count."""
    is_stuck: bool = False


@dataclass
class Usage:
    instructions: int = 0
    """A bundle counts as one."""
    fetch_noops: int = 0
    waiting_cycles: int = 0
    queued_cycles: int = 0
    """In which its core was ready, but other cores had the slots."""

    @property
    def slots(self) -> int:
        return self.instructions + self.fetch_noops


@dataclass(frozen=True)
class Profile:
    """Where the slots went between two points of a run."""

    usage: dict[tuple[int, str], Usage]
    """By core and function. The cores of tile 1 come after those of tile 0."""
    elapsed_cycles: int
    """From the first of those points to the second. No bound is above it."""
    critical_slots: int
    """On the longest chain of instructions that wait for each other, across all cores."""
    cores_per_tile: int
    cycles_per_slot: int
    """The fewest cycles between two slots of one core."""
    is_modelled: bool
    """Whether the timing rests on rules that no trace of a real chip confirms."""

    def name_of(self, core: int) -> str:
        """With its tile before a dot, if there are several."""
        has_tiles = any(other >= self.cores_per_tile for other, _ in self.usage)
        return "{}.{}".format(*divmod(core, self.cores_per_tile)) if has_tiles else str(core)

    def cycles(self, usage: Usage) -> int:
        """Of its core's time."""
        return self.cycles_per_slot * usage.slots + usage.waiting_cycles + usage.queued_cycles

    def idle_cycles(self, core: int) -> int:
        """Those in which the core had no task. It is below 0 if its last slot ends after the span,
        which is by a few cycles at most."""
        own = (usage for (owner, _), usage in self.usage.items() if owner == core)
        return self.elapsed_cycles - sum(map(self.cycles, own))

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest cycles that a tile's slots could take, and that the critical path could."""
        work: Counter[int] = Counter()
        for (core, _), usage in self.usage.items():
            work[core // self.cores_per_tile] += usage.slots
        return max(work.values(), default=0), self.cycles_per_slot * self.critical_slots


@dataclass(frozen=True)
class Work:
    """What a span of a run took of the chip."""

    slots: int
    cores: int
    """Those that issued any of the slots."""


@dataclass(frozen=True)
class Stretch:
    """A time in which a core stays in one function, or waits."""

    start: int
    end: int
    function: str
    """Empty for a wait."""
    woken_by: str = ""
    """The name of the core that ended the wait, if one did."""


@dataclass(frozen=True)
class Timeline:
    """What each core does in a span of a run, by the core's name. Cycles count from its start."""

    cycles: int
    loads: dict[str, list[float]]
    """For each of some equal parts of the span, the share that a core had of all it could issue."""
    window: range
    """The cycles that `stretches` covers: the whole span, or its middle if it is long."""
    stretches: dict[str, list[Stretch]]
