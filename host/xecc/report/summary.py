"""The answer in two tables: which split wins on how many cores, and why the others do not."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..base.tables import Table
from ..bench import gains
from ..bench.cases import SUMMARISED
from ..bench.gains import Operation, Point
from ..bench.results import duration, times
from ..bench.stored import Run
from ..bench.table import LASTING
from ..curves import CURVES

NOTE = (
    "Under each split is its best gain over one core, and the cores that it took for that. A "
    "product or a point operation is timed with its workers already waiting, and a call with its "
    "fork and join."
)
WHY_NOTE = (
    "For each split at its best: how many of its cores were busy, on average, and the slots that "
    "it spent beyond those of one core. A core that is not busy waits for another's result, or for "
    "a slot of a full tile. The further slots are signals, merges and work that a split repeats. "
    "The gain is the busy cores divided by the slots: 3 busy and +50% give 2x."
)
_Rows = Sequence[tuple[str, Operation]]


def _rows(run: Run) -> _Rows:
    """Those of the default benchmark or, if the run has none of them, all that it shared out."""
    shared = {
        (each.curve, each.op, each.method): each
        for each in gains.operations(run)
        if any(each.best(split).gain for split in each.by_split if split in LASTING)
    }
    usual = [
        (f"{curve.name} {name}", shared[key])
        for (op, is_binary), name in SUMMARISED.items()
        for curve in CURVES
        if curve.field.is_binary == is_binary and (key := (curve.name, op, "default")) in shared
    ]
    return usual or [(each.name, each) for each in shared.values()]


def _by_split(operation: Operation, cell: Callable[[Point], str]) -> list[str]:
    return [cell(operation.best(x)) if x in operation.by_split else "" for x in LASTING]


def of(run: Run) -> Table:
    lines = []
    for name, operation in _rows(run):
        best, shared = operation.best(), next(x for x in LASTING if x in operation.by_split)
        alone = run.alone(operation.best(shared).row)
        assert alone
        winner = f"{best.row.split} on {best.cores}" if best.cores > 1 else "one core"
        spans = (duration(row.cycles, run.clock_hz) for row in (alone, best.row))
        gained = _by_split(operation, lambda point: f"{times(point.gain)}/{point.cores}")
        lines.append([name, winner, *spans, *gained])
    return Table(["", "won by", "1 core", "best", *LASTING], lines, 2)


def _limits(point: Point) -> str:
    if not (point.busy_cores and point.work):
        return ""
    return f"{point.busy_cores:.1f} of {point.cores}, {point.work - 1:+.0%}"


def why(run: Run) -> Table:
    """It has no rows for a run whose slots were not counted."""
    lines = ([name, *_by_split(operation, _limits)] for name, operation in _rows(run))
    return Table(["", *LASTING], (line for line in lines if any(line[1:])))
