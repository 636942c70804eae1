"""The tables of docs/fpga.md. Each function's docstring is its title in the terminal."""

from __future__ import annotations

from .. import curves
from ..base.tables import Figures, Table
from ..bench.cases import marked
from ..bench.results import duration
from ..codegen.vhdl import methods
from ..targets.boards import FPGA, FPGA_DSP
from . import published
from .fpga import MULTIPLIERS, NOISES
from .plan import BYRNE_CURVE

_COUNTS = [str(count) for count in MULTIPLIERS]


def _ladder(figures: Figures, board: str, curve: str, multipliers: int) -> int:
    split = "scheduled" if multipliers > 1 else "none"
    return int(figures[board][f"{curve} scalar-mul default {split} {multipliers}"]["cycles"])


def table_v(figures: Figures) -> Table:
    """Byrne et al., table V: clocks in a field of 192 bits, ours / the paper's"""
    bits = curves.find(BYRNE_CURVE).field.bits
    rows = (
        [
            name,
            *(
                f"{figures['table V'][f'{name} {count}']:,} / {stages * bits + more:,}"
                for count, (stages, more) in enumerate(cells, 1)
            ),
        ]
        for name, cells in published.TABLE_V.items()
    )
    return Table(["multipliers", *_COUNTS], rows)


def fpga_methods(figures: Figures) -> Table:
    """A key of 160 bits, without the inversion: mean clocks, and how busy the multipliers are"""
    rows = []
    for name in methods.NAMES:
        ours = [figures["fpga methods"][f"{name} {count}"] for count in MULTIPLIERS]
        alone = figures["fpga methods"][f"{name.partition('/')[0]} {MULTIPLIERS[-1]}"]["mean"]
        saved = f"{1 - ours[-1]['mean'] / alone:.1%}" if "/" in name else ""
        cells = (f"{row['mean']:,} ({row['busy'] / 1000:.0%})" for row in ours)
        rows.append([marked(name), *cells, ours[-1]["most"], saved])
    return Table(["multipliers", *_COUNTS, "4, slowest key", "4, saved by grouping"], rows)


def fpga_ladders(figures: Figures) -> Table:
    """A whole ladder on four multipliers: clocks, and time"""

    def cells(curve: str) -> list[object]:
        both = ((_ladder(figures, board.name, curve, 4), board) for board in (FPGA, FPGA_DSP))
        return [x for clocks, board in both for x in (clocks, duration(clocks, board.clock_hz))]

    headings = [
        x for b in (FPGA, FPGA_DSP) for x in (f"`{b.name}`", f"at {b.clock_hz / 1e6:g} MHz")
    ]
    return Table(["curve", *headings], ([c.name, *cells(c.name)] for c in FPGA.curves))


def fpga_scaling(figures: Figures) -> Table:
    """A whole ladder: clocks"""
    pairs = ((board.name, board.benchmarks.usual_curves[0]) for board in (FPGA, FPGA_DSP))
    rows = (
        [f"`{board}`, {curve}", *(_ladder(figures, board, curve, n) for n in MULTIPLIERS)]
        for board, curve in pairs
    )
    return Table(["multipliers", *_COUNTS], rows)


def fpga_attacks(figures: Figures) -> Table:
    """What one power trace gives away of a key of 160 bits"""

    def from_shapes(rows: list[dict[str, int]]) -> str:
        found = (
            "the whole key"
            if row["recovered"]
            else f"2^{row['unknown bits']} strings of digits fit"
            if row["unknown bits"] > 0
            else "misread"
            for row in rows
        )
        return " / ".join(dict.fromkeys(found))

    rows = (
        [
            marked(name),
            from_shapes(found),
            *(f"{r['choices']}%" if r["choices"] else "" for r in found),
        ]
        for name, found in figures["fpga attacks"].items()
    )
    noises = (f"choices read, noise {noise}" for noise in NOISES)
    return Table(["method", "from the order of routines", *noises], rows, 2)


def fpga_synthesis(figures: Figures) -> Table:
    columns = ["luts", "flip-flops", "block RAMs", "DSP blocks"]
    rows = (
        [
            *name.split(),
            *(row.get(column, 0) for column in columns),
            f"{row['kHz'] / 1000:.1f} MHz" if "kHz" in row else "",
        ]
        for name, row in figures["synthesis"].items()
    )
    headings = ["device", "target", "curve", "method", "multipliers", "LUTs", *columns[1:]]
    return Table([*headings, "routed clock"], rows, 4)


OF_THE_STUDY = (table_v, fpga_methods, fpga_ladders, fpga_scaling, fpga_attacks)
TABLES = (*OF_THE_STUDY, fpga_synthesis)
