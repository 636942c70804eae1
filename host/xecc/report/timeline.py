"""Draws what each core does in one benchmark: who works, who waits, and for whom."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..chips.observations import Stretch, Timeline
from . import svg

WIDE = 760
# Earth colours, as the splits have the others. The first pattern found in a function's name wins.
_ACTIVITIES = {
    "hash": ("#7a1f3d", r"sha\d|sha_|hmac"),
    "inversion": ("#6b7f2a", r"divsteps|division|limbs|poly_steps|transform"),
    "product": (
        "#5c3a1e",
        r"_(lead_|nist_)?(mul|sqr|strip|reduce|convolve|merge)(?![a-z])|columns",
    ),
    "table": ("#e3cf3a", r"_(gather|scatter|select)$"),
    "sum": ("#c08a4a", r"^ecc_[a-z]+\d\w*_(add|sub|three|negate|copy)"),
    "other": ("#d9d0c3", r""),
}
_FIELD_KERNEL = r"^ecc_(p|gf|f|secp)\d|comba|columns|^reduce_"
_LOAD, _LEFT, _ROW, _GAP = "#444", 58, 20, 9


def activity(function: str) -> str:
    for name, (_, pattern) in _ACTIVITIES.items():
        is_kernel = name != "product" or re.search(_FIELD_KERNEL, function)
        if is_kernel and re.search(pattern, function):
            return name
    raise AssertionError("the last pattern matches anything")


def _by_activity(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """Each stretch's function becomes its activity, and neighbours that are alike become one."""
    named = (replace(x, function=x.function and activity(x.function)) for x in stretches)
    for _, alike in itertools.groupby(named, lambda x: (x.function, x.woken_by)):
        first, *rest = alike
        yield replace(first, end=rest[-1].end) if rest else first


class _Panel:
    """A row for each core, over some of the cycles."""

    def __init__(self, cores: Sequence[str], cycles: range, top: float, width: int) -> None:
        self._cycles, self._scale = cycles, (width - _LEFT - 10) / max(len(cycles), 1)
        self.tops = {core: top + (_ROW + _GAP) * row for row, core in enumerate(cores)}
        axis = top + (_ROW + _GAP) * len(cores) - _GAP + 3
        self.bottom = axis + 18
        self.parts = [svg.text(2, y + 14, f"core {core}") for core, y in self.tops.items()]
        self.parts.append(svg.line([(_LEFT, axis), (width - 10, axis)], svg.INK))
        self.parts.append(svg.text(2, axis + 15, "cycles"))
        for tick in svg.ticks(cycles.start, cycles.start + max(len(cycles), 10), width // 110):
            x, words = self.x(tick), f"{tick:,.0f}"
            self.parts.append(svg.line([(x, axis), (x, axis + 4)], svg.INK))
            half = svg.CHARACTER_WIDTH * len(words) / 2
            if _LEFT - 10 + half <= x <= width - half:
                self.parts.append(svg.text(x, axis + 15, words, "middle"))

    def x(self, cycle: float) -> float:
        return _LEFT + (cycle - self._cycles.start) * self._scale


def _loads(timeline: Timeline, top: float, width: int) -> _Panel:
    panel = _Panel(list(timeline.loads), range(timeline.cycles), top, width)
    for core, loads in timeline.loads.items():
        floor, step = panel.tops[core] + _ROW, (panel.x(timeline.cycles) - _LEFT) / len(loads)
        outline = "".join(f"V{floor - _ROW * load:.1f}h{step:.2f}" for load in loads)
        panel.parts.append(f'<path d="M{_LEFT} {floor}{outline}V{floor}z" fill="{_LOAD}"/>')
    start, end = panel.x(timeline.window.start), panel.x(timeline.window.stop)
    panel.parts.append(svg.box(start, top - 7, max(end - start, 2), 4, svg.INK))
    return panel


def _wait(panel: _Panel, core: str, wait: Stretch) -> Iterator[str]:
    """A rule, with the name of the core that ended it, and a line from that core's row."""
    start, end, middle = panel.x(wait.start), panel.x(wait.end), panel.tops[core] + _ROW / 2
    yield svg.line([(start, middle + 7), (end, middle + 7)], "#999")
    if wait.woken_by in panel.tops and end - start >= 3:
        yield svg.line(
            [(end, panel.tops[wait.woken_by] + _ROW / 2), (end, middle)],
            svg.INK,
            'stroke-width=".6"',
        )
        yield f'<circle cx="{end:.1f}" cy="{middle}" r="1.8"/>'
    if wait.woken_by and end - start >= svg.CHARACTER_WIDTH * len(wait.woken_by) + 4:
        yield svg.text(end - 3, middle + 4, wait.woken_by, "end")


def _wait_key(x: float, y: float) -> str:
    return svg.line([(x, y + 6), (x + 24, y + 6)], "#999") + svg.text(x + 22, y + 3, "n", "end")


def chart(title: str, timeline: Timeline, width: int = WIDE) -> str:
    parts, top = svg.heading(title, width)
    if len(timeline.window) < timeline.cycles:
        whole = _loads(timeline, top + 32, width)
        parts += [
            svg.text(4, top + 19, "All of it. A full row is a core that never waits:"),
            *whole.parts,
        ]
        parts.append(svg.text(4, whole.bottom + 20, "The marked part, slot by slot:"))
        top = whole.bottom + 20
    panel = _Panel(list(timeline.stretches), timeline.window, top + 8, width)
    waits, seen = list[str](), set[str]()
    for core, stretches in timeline.stretches.items():
        shapes: dict[str, list[str]] = {}
        for stretch in _by_activity(stretches):
            start, end = panel.x(stretch.start), panel.x(stretch.end)
            if stretch.function:
                shape = f"M{start:.1f} {panel.tops[core]}H{end:.1f}v{_ROW}H{start:.1f}z"
                shapes.setdefault(stretch.function, []).append(shape)
            else:
                waits += _wait(panel, core, stretch)
        seen |= shapes.keys()
        parts += [
            f'<path d="{"".join(x)}" fill="{_ACTIVITIES[name][0]}"/>' for name, x in shapes.items()
        ]

    def swatch(colour: str) -> svg.Key:
        return lambda x, y: svg.box(x, y - 6, 24, 12, colour)

    entries = [(name, swatch(colour)) for name, (colour, _) in _ACTIVITIES.items() if name in seen]
    entries += [("waits for core n, whose line ends the wait", _wait_key)] * bool(waits)
    keys, height = svg.legend(entries, panel.bottom + 2, width)
    return svg.document(width, height, title, [*parts, *panel.parts, *waits, *keys])
