"""Results as tables for people."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.tables import Table
from . import table
from .cases import marked
from .gains import Point

_WAITING = " (w)"


def duration(cycles: int, clock_hz: int) -> str:
    microseconds = cycles * 1e6 / clock_hz
    return f"{microseconds:.2f} us" if microseconds < 1000 else f"{microseconds / 1000:.2f} ms"


def times(ratio: float | None) -> str:
    return f"{ratio:.2f}x" if ratio else ""


def _has_waiting_workers(point: Point) -> bool:
    """Whether the time leaves out the start and the end of its `par`."""
    row = table.row_named(point.row.op, point.row.method, point.row.split)
    return bool(row and row.is_single_operation and point.row.split in table.LASTING)


HEADINGS = ("split", "cores", "cycles", "time", "gain", "vs fastest", "slots", "RAM")


def cells(point: Point) -> list[object]:
    row = point.row
    return [
        row.split + _WAITING * _has_waiting_workers(point),
        str(point.cores),
        row.cycles if row.verified else "WRONG",
        duration(row.cycles, point.run.clock_hz),
        times(point.gain) if row.cores > 1 else "",
        times(point.against_fastest),
        row.slots or "",
        f"{row.ram_bytes / 1024:.1f} KB" if row.ram_bytes else "",
    ]


def tables(points: Sequence[Point]) -> dict[str, Table]:
    """By curve."""
    rows: dict[str, list[list[object]]] = {}
    last = ("", "")
    for point in points:
        curve, op, method = point.row.key[:3]
        names = op if (curve, op) != last else "", marked(method)
        rows.setdefault(curve, []).append([*names, *cells(point)])
        last = curve, op
    return {curve: Table(["op", "method", *HEADINGS], own, 3) for curve, own in rows.items()}


def legend(points: Sequence[Point]) -> list[str]:
    lines = [
        "gain: against this method on one core. vs fastest: against the fastest one-core method.",
        "cores: those that worked. slots: all that they issued. RAM: the image and all its stacks.",
    ]
    if any(map(_has_waiting_workers, points)):
        lines.append(
            f"{_WAITING.strip()} workers already waiting. Other times include each fork and join."
        )
    if any(point.row.split in table.FORKED and point.row.cores == 1 for point in points):
        lines.append("A forked split is interpreted, so its gain is against itself on one core.")
    if any(marked(point.row.method) != point.row.method for point in points):
        lines.append("* variable-time: for study only.")
    if any(point.row.op == "scalar-mul" and "euclid" in point.row.method for point in points):
        lines.append("The search for a Euclidean chain is left out; --op recode times it.")
    return lines
