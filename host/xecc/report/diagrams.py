"""Pictures of a formula's stages, and of the VHDL processor's power traces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..codegen.formulas.formula import Op
from ..codegen.formulas.stages import Stages, product_needs
from . import svg

_PRODUCT, _SQUARE = "#d8b365", "#f6e8c3"


def power(traces: Mapping[str, Mapping[str, Any]]) -> str:
    """A strip for each method. A trace has "means" of the toggles in equal spans of "clocks", and
    "marks": the clock on which each part of a routine starts, and what to call it."""
    left, width, pitch = 50, 700, 112
    top = max(max(trace["means"]) for trace in traces.values())
    parts = []
    for row, (name, trace) in enumerate(traces.items()):
        floor, means = pitch * (row + 1) - 8, trace["means"]
        parts.append(svg.text(4, floor - 88, name, style='font-weight="bold"'))
        for clock, label in trace["marks"]:
            x = left + width * clock / trace["clocks"]
            parts += [svg.box(x, floor - 82, 1, 82, "#bbb"), svg.text(x + 4, floor - 69, label)]
        path = " ".join(
            f"{left + width * n / len(means):.0f},{floor - 64 * mean / top:.0f}"
            for n, mean in enumerate(means)
        )
        parts.append(f'<polyline points="{path}" fill="none" stroke="{svg.INK}"/>')
        parts += [
            svg.text(left - 4, floor - 58, str(top), "end"),
            svg.text(left - 4, floor, "0", "end"),
        ]
    bottom, clocks = pitch * len(traces) + 14, max(trace["clocks"] for trace in traces.values())
    note = f"Bits that change on each clock, over {clocks:,} clocks"
    parts.append(svg.text(left + width, bottom, note, "end"))
    return svg.document(left + width + 10, bottom + 8, "Simulated power traces", parts)


def schedule(stages: Stages, title: str) -> str:
    """A row for each stage, and a line from each product to those that wait for it."""
    width, pitch, formula = 150, 64, stages.formula
    places = {
        node: (80 + column * (width + 12), 44 + row * pitch)
        for row, stage in enumerate(stages.products)
        for column, node in enumerate(stage)
    }
    parts = [svg.text(8, 22, title)]
    for row in range(len(stages.products)):
        parts.append(svg.text(8, 63 + row * pitch, f"stage {row + 1}"))
        parts += [
            svg.box(80 + column * (width + 12), 44 + row * pitch, width, 28, "#eee")
            for column in range(stages.multipliers)
        ]
    parts += [
        f'<path d="M{places[source][0] + width / 2} {places[source][1] + 28}'
        f'L{places[node][0] + width / 2} {places[node][1]}" stroke="#777"/>'
        for node, sources in product_needs(formula).items()
        for source in sorted(sources)
    ]
    for node, (x, y) in places.items():
        colour = _SQUARE if formula.nodes[node].op is Op.SQR else _PRODUCT
        label = svg.text(x + width / 2, y + 19, formula.describe(node), "middle")
        parts += [svg.box(x, y, width, 28, colour), label]
    across = max(80 + stages.multipliers * (width + 12), 16 + 7 * len(title))
    return svg.document(across, 24 + pitch * len(stages.products), title, parts)
