"""Charts of results. In all of them, and in the page's text, a colour stands for one split."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ..bench.gains import Operation, Point
from ..bench.results import duration, times
from ..bench.table import SPLITS
from . import svg
from .svg import NARROW

# Mostly Okabe and Ito's, which stay apart for colour-blind readers. Forked splits are the paler.
_COLOURS = "#555", "#0072b2", "#d55e00", "#009e73", "#7b3294", "#56b4e9", "#e69f00", "#7fcdbb"
# So that the splits also stay apart in grey, and where two lines are the same.
_MARKERS = (
    "m-2-2h4v4h-4z",
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-4l4 7h-8z",
    "m0-5l5 5-5 5-5-5z",
    "m-4-4l8 8m0-8l-8 8",
    "m-5 0h10m-5-5v10",
    "m0 4l4-7h-8z",
)
RUN_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "14 5", "4 6")
"""One for each run in a chart."""
_LEFT, _PLOT_HEIGHT, _MOST_CORES = 48, 160, 16


def _number(split: str) -> int:
    """A split that this version does not know is drawn as one core is."""
    return SPLITS.index(split) if split in SPLITS else 0


def colour(split: str) -> str:
    return _COLOURS[_number(split)]


@dataclass(frozen=True)
class Bar:
    name: str
    figure: str
    length: int
    split: str = "none"


def bars(title: str, rows: Sequence[Bar]) -> str:
    parts, y = svg.heading(title, NARROW)
    longest = max(bar.length for bar in rows) or 1
    for bar in rows:
        y += 4
        for words in svg.wrapped(
            bar.name, NARROW - 16 - svg.CHARACTER_WIDTH * min(len(bar.figure), 30)
        ):
            y += svg.LINE_HEIGHT - 2
            parts.append(svg.text(4, y, words))
        size = max((NARROW - 8) * bar.length / longest, 1)
        parts += [
            svg.text(NARROW - 4, y, bar.figure, "end"),
            svg.box(4, y + 4, size, 8, colour(bar.split)),
        ]
        y += 10
    return svg.document(NARROW, y + 8, title, parts)


@dataclass(frozen=True)
class _Line:
    name: str
    split: str
    run: int
    points: Sequence[tuple[int, float, str]]
    """The cores, the value, and the words for it."""

    def stroke(self, points: Sequence[tuple[float, float]]) -> str:
        style = f'stroke-width="2" stroke-dasharray="{RUN_DASHES[self.run]}"'
        return svg.line(points, colour(self.split), style)

    def marker(self, x: float, y: float, words: str = "") -> str:
        style = f'fill="#fff" fill-opacity="0" stroke="{colour(self.split)}" stroke-width="1.5"'
        path = f"M{x:.1f} {y:.1f}{_MARKERS[_number(self.split)]}"
        return f'<path d="{path}" {style}><title>{svg.escape(words)}</title></path>'

    def key(self, x: float, y: float) -> str:
        return self.stroke([(x, y), (x + 24, y)]) + self.marker(x + 12, y)


def _against_cores(title: str, unit: str, lines: Sequence[_Line], ceilings: Sequence[int]) -> str:
    parts, top = svg.heading(title, NARROW)
    top, bottom = top + 16, top + 16 + _PLOT_HEIGHT
    every = [point for line in lines for point in line.points]
    most_cores = max(2, *ceilings, *(cores for cores, _, _ in every))
    highest = 1.08 * max([*ceilings, *(value for _, value, _ in every)]) or 1

    def at(cores: float, value: float) -> tuple[float, float]:
        x = _LEFT + 8 + (cores - 1) * (NARROW - _LEFT - 22) / (most_cores - 1)
        return x, bottom - value * _PLOT_HEIGHT / highest

    for value in svg.ticks(0, highest, 6):
        y = at(1, value)[1]
        parts.append(svg.line([(_LEFT, y), (NARROW - 6, y)], "#e4e4e4" if value else svg.INK))
        parts.append(svg.text(_LEFT - 4, y + 4, f"{value:g}", "end"))
    parts += [
        svg.text(at(n, 0)[0], bottom + 16, str(n), "middle") for n in range(1, most_cores + 1)
    ]
    parts.append(svg.text((NARROW + _LEFT) / 2, bottom + 33, "logical cores used", "middle"))
    parts.append(svg.text(-(top + bottom) / 2, 13, unit, "middle", 'transform="rotate(-90)"'))
    for most in ceilings:
        parts.append(svg.line([at(1, 1), at(most, most), at(most_cores, most)], "#999"))
        words = f"the tile's {most}x ceiling"
        parts.append(svg.text(NARROW - 8, at(1, most)[1] - 5, words, "end", 'fill="#666"'))
    for line in lines:
        parts.append(line.stroke([at(cores, value) for cores, value, _ in line.points]))
        parts += [
            line.marker(*at(n, value), f"{line.name}. On {n}: {words}")
            for n, value, words in line.points
        ]
    keys, height = svg.legend(((line.name, line.key) for line in lines), bottom + 38, NARROW)
    return svg.document(NARROW, height, title, parts + keys)


def _each_split(
    shown: Mapping[str, Operation], names: Sequence[str]
) -> list[tuple[str, str, int, list[Point]]]:
    """The start of each line's name, its split, the number of its run, and its results."""
    return [
        (f"{name}, {split}" if len(names) > 1 else split, split, names.index(name), drawn)
        for name, operation in shown.items()
        for split, points in operation.by_split.items()
        if (drawn := [point for point in points if point.cores <= _MOST_CORES and point.gain])
    ]


def gains(title: str, shown: Mapping[str, Operation], names: Sequence[str]) -> str | None:
    """`shown` has an operation for some of the runs in `names`. None if no result has a gain."""
    lines, ceilings = [], set()
    for name, split, run, points in _each_split(shown, names):
        best = min(points, key=lambda point: point.row.cycles)
        drawn = [(1, 1.0, times(1)), *((p.cores, p.gain or 0, times(p.gain)) for p in points)]
        lines.append(_Line(f"{name}: {times(best.gain)} on {best.cores}", split, run, drawn))
        board = best.run.board
        tiles = math.ceil(points[-1].cores / board.cores)
        ceilings.add(board.most_speed_up * tiles)
    unit = "gain over itself on one core"
    return _against_cores(title, unit, lines, sorted(ceilings)) if lines else None


def durations(title: str, shown: Mapping[str, Operation], names: Sequence[str]) -> str | None:
    """The same lines in time, by which two runs can be compared where their baselines differ."""
    found = _each_split(shown, names)
    longest = max((p.row.cycles / p.run.clock_hz for *_, own in found for p in own), default=0)
    unit, scale = ("milliseconds", 1e3) if longest >= 1e-3 else ("microseconds", 1e6)
    lines = []
    for name, split, run, points in found:
        clock_hz, alone = points[0].run.clock_hz, points[0].run.alone(points[0].row)
        assert alone
        cycles = {1: alone.cycles} | {point.cores: point.row.cycles for point in points}
        words, best = partial(duration, clock_hz=clock_hz), min(cycles, key=cycles.__getitem__)
        drawn = [(n, scale * each / clock_hz, words(each)) for n, each in cycles.items()]
        lines.append(_Line(f"{name}: {words(cycles[best])} on {best}", split, run, drawn))
    return _against_cores(title, unit, lines, []) if lines else None
