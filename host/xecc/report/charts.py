"""Charts as SVG, which stands alone or inside the page."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..codegen.formulas.formula import Op
from ..codegen.formulas.stages import Stages, product_needs
from .timeline import ACTIVITIES, Span

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9")
_ACTIVITY_COLOURS = dict(zip(ACTIVITIES, (*COLOURS[:3], "#666", "#ddd"), strict=True))


def escape(text: str) -> str:
    """For HTML or XML, which has no way to write a control character or half a surrogate pair."""
    return html.escape(re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text))


def _svg(width: int, height: int, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" font-family="sans-serif" font-size="14"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="#222">{escape(text)}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.0f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def _legend(colours: Mapping[str, str], top: int, columns: int, pitch: int) -> list[str]:
    parts = []
    for index, (name, colour) in enumerate(colours.items()):
        x, y = 44 + index % columns * pitch, top + index // columns * 20
        parts += [_box(x, y - 11, 12, 12, colour), _text(x + 17, y, name)]
    return parts


def bars(title: str, rows: Sequence[tuple[str, str, int, str]]) -> str:
    """A row is a name, a figure, the length of its bar, and its colour."""
    width, longest = 380, max(length for _, _, length, _ in rows) or 1
    parts = [_text(4, 18, title).replace("<text ", '<text font-weight="bold" ')]
    for index, (name, figure, length, colour) in enumerate(rows):
        y, size = 44 + 36 * index, max((width - 8) * length / longest, 2)
        parts += [
            _text(4, y, name),
            _text(width - 4, y, figure, "end"),
            _box(4, y + 5, size, 10, colour),
        ]
    return _svg(width, 30 + 36 * len(rows), title, parts)


def scaling(series: Mapping[str, Sequence[tuple[int, float]]], ceiling: int = 4) -> str:
    """Speed-up against core count, for at most as many series as there are colours."""
    top = max([ceiling, *(int(ratio + 0.999) for points in series.values() for _, ratio in points)])
    top = min(top, 8)

    def x_of(cores: float) -> float:
        return 44 + (min(cores, 8) - 1) * 54

    def y_of(ratio: float) -> float:
        return 236 - min(ratio, top) * 210 / top

    def line(points: Iterable[tuple[float, float]], style: str) -> str:
        path = " ".join(f"{x_of(cores):.0f},{y_of(ratio):.1f}" for cores, ratio in points)
        return f'<polyline points="{path}" fill="none" {style}/>'

    parts = [_text(233, 274, "logical cores", "middle")]
    for ratio in range(top + 1):
        parts += [
            line([(1, ratio), (8, ratio)], 'stroke="#ddd"'),
            _text(36, y_of(ratio) + 5, f"{ratio}x", "end"),
        ]
    parts += [_text(x_of(cores), 255, str(cores), "middle") for cores in range(1, 9)]
    parts += [
        line([(1, 1), (ceiling, ceiling), (8, ceiling)], 'stroke="#222" stroke-dasharray="5 4"')
    ]
    parts += [_text(x_of(8), y_of(ceiling) - 7, f"the tile's {ceiling}x ceiling", "end")]
    colours = dict(zip(series, COLOURS, strict=False))
    for name, colour in colours.items():
        parts.append(line(series[name], f'stroke="{colour}" stroke-width="2.5"'))
        parts += [
            f'<circle cx="{x_of(cores):.0f}" cy="{y_of(ratio):.1f}" r="4" fill="{colour}">'
            f"<title>{escape(name)}, {cores} cores: {ratio:.2f}x</title></circle>"
            for cores, ratio in series[name]
        ]
    height = 290 + 20 * ((len(colours) + 1) // 2)
    return _svg(440, height, "Speed-up against core count", parts + _legend(colours, 298, 2, 190))


def timeline(spans: Sequence[Span]) -> str:
    length, cores = max(span.end for span in spans), sorted({span.core for span in spans})
    scale, bottom = 690 / length, 12 + 32 * len(cores)
    parts = [_text(6, 30 + 32 * row, f"core {core}") for row, core in enumerate(cores)]
    for span in spans:
        x, y = 58 + span.start * scale, 12 + 32 * cores.index(span.core)
        parts.append(
            _box(x, y, (span.end - span.start) * scale, 26, _ACTIVITY_COLOURS[span.activity])
        )
    parts += [
        _text(58 + n * scale, bottom + 12, f"{n:,}", "middle")
        for n in range(0, length - 2000, 4000)
    ]
    parts += [
        _text(748, bottom + 32, "cycles", "end"),
        *_legend(_ACTIVITY_COLOURS, bottom + 36, 5, 115),
    ]
    return _svg(760, bottom + 48, "What each core does during one step", parts)


def power(traces: Mapping[str, Mapping[str, Any]]) -> str:
    """A strip for each method. A trace has "means" of the toggles in equal spans of "clocks", and
    "marks": the clock on which each part of a routine starts, and what to call it."""
    left, width, pitch = 50, 700, 112
    top = max(max(trace["means"]) for trace in traces.values())
    parts = []
    for row, (name, trace) in enumerate(traces.items()):
        floor, means = pitch * (row + 1) - 8, trace["means"]
        parts.append(_text(4, floor - 88, name).replace("<text ", '<text font-weight="bold" '))
        for clock, label in trace["marks"]:
            x = left + width * clock / trace["clocks"]
            parts += [_box(x, floor - 82, 1, 82, "#bbb"), _text(x + 4, floor - 69, label)]
        path = " ".join(
            f"{left + width * n / len(means):.0f},{floor - 64 * mean / top:.0f}"
            for n, mean in enumerate(means)
        )
        parts.append(f'<polyline points="{path}" fill="none" stroke="{COLOURS[0]}"/>')
        parts += [_text(left - 4, floor - 58, str(top), "end"), _text(left - 4, floor, "0", "end")]
    bottom, clocks = pitch * len(traces) + 14, max(trace["clocks"] for trace in traces.values())
    note = f"Bits that change on each clock, over {clocks:,} clocks"
    parts.append(_text(left + width, bottom, note, "end"))
    return _svg(left + width + 10, bottom + 8, "Simulated power traces", parts)


def schedule(stages: Stages, title: str) -> str:
    """A row for each stage, and a line from each product to those that wait for it."""
    width, pitch, formula = 150, 64, stages.formula
    places = {
        node: (80 + column * (width + 12), 44 + row * pitch)
        for row, stage in enumerate(stages.products)
        for column, node in enumerate(stage)
    }
    parts = [_text(8, 22, title)]
    for row in range(len(stages.products)):
        parts.append(_text(8, 63 + row * pitch, f"stage {row + 1}"))
        parts += [
            _box(80 + column * (width + 12), 44 + row * pitch, width, 28, "#eee")
            for column in range(stages.multipliers)
        ]
    parts += [
        f'<path d="M{places[source][0] + width / 2} {places[source][1] + 28}'
        f'L{places[node][0] + width / 2} {places[node][1]}" stroke="#777"/>'
        for node, sources in product_needs(formula).items()
        for source in sorted(sources)
    ]
    for node, (x, y) in places.items():
        colour = COLOURS[1 if formula.nodes[node].op is Op.SQR else 5]
        label = _text(x + width / 2, y + 19, formula.describe(node), "middle")
        parts += [_box(x, y, width, 28, colour), label]
    across = max(80 + stages.multipliers * (width + 12), 16 + 7 * len(title))
    return _svg(across, 24 + pitch * len(stages.products), title, parts)
