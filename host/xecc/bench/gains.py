"""What the cores bought in a run: each result's gain, and the two things that limit it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .cases import marked
from .stored import Row, Run


@dataclass(frozen=True)
class Point:
    """A result, by the cores that it really used."""

    run: Run
    row: Row

    @cached_property
    def cores(self) -> int:
        return self.row.cores_on(self.run.board)

    @cached_property
    def _alone(self) -> Row | None:
        return self.run.alone(self.row) if self.row.verified and self.row.cycles else None

    @property
    def gain(self) -> float | None:
        """Against the same method on one core. It is `busy_cores` / `work`, to within a tick."""
        return self._alone.cycles / self.row.cycles if self._alone else None

    @property
    def against_fastest(self) -> float | None:
        return self.run.speed_up(self.row)

    @property
    def busy_cores(self) -> float | None:
        """On average, in units of all that one core can issue. The others were waiting."""
        if not (self.row.slots and self.row.cycles):
            return None
        return self.run.board.most_speed_up * self.row.slots / self.row.cycles

    @property
    def work(self) -> float | None:
        """Its slots for each one that the same method takes on one core."""
        is_known = self._alone and self._alone.slots and self.row.slots
        return self.row.slots / self._alone.slots if self._alone and is_known else None


@dataclass(frozen=True)
class Operation:
    """One method of one operation on one curve."""

    curve: str
    op: str
    method: str
    points: list[Point]
    """In the run's order. Of the right results of a split on the same cores, only the fastest."""

    @property
    def name(self) -> str:
        return f"{self.curve} {self.op} {marked(self.method)}".removesuffix(" default")

    @cached_property
    def by_split(self) -> dict[str, list[Point]]:
        """The right results on several cores, from the fewest cores up."""
        found: dict[str, list[Point]] = {}
        for point in self.points:
            if point.row.verified and point.cores > 1:
                found.setdefault(point.row.split, []).append(point)
        return {split: sorted(own, key=lambda p: p.cores) for split, own in found.items()}

    def best(self, split: str | None = None) -> Point:
        """The fastest right result of a split, or of all. A tie goes to the fewer cores."""
        points = self.by_split[split] if split else [p for p in self.points if p.row.verified]
        return min(points, key=lambda point: (point.row.cycles, point.cores))


def without_repeats(run: Run) -> list[Point]:
    """A call that was given more cores than it used only repeats a result. A wrong one stays."""
    kept: dict[tuple[object, ...], Point] = {}
    for index, row in enumerate(run.results):
        point = Point(run, row)
        key = (*row.key[:4], point.cores) if row.verified else (index,)
        if key not in kept or (row.cycles, row.cores) < (kept[key].row.cycles, kept[key].row.cores):
            kept[key] = point
    return list(kept.values())


def operations(run: Run) -> list[Operation]:
    found: dict[tuple[str, str, str], list[Point]] = {}
    for point in without_repeats(run):
        found.setdefault(point.row.key[:3], []).append(point)
    return [Operation(*names, points) for names, points in found.items()]
