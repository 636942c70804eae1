"""The page of `xecc study`, and the charts of the thesis's figures, which docs/study.md has too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..base.tables import Figures, Maker, millions
from ..bench.stored import Run
from ..bench.table import FORKED, LASTING
from ..study import plan, published
from ..study.tables import cycles, gain
from . import charts, diagrams, of_runs
from .charts import Bar
from .page import Page, cards, table

_OTHER_MACHINES = {"mega": "ATmega128", "due": "Cortex-M3"}
"""By their sections of the figures. They stand for the thesis's Arduino Mega and Due."""


def _comba(figures: Figures, is_reduced: bool) -> Iterator[Bar]:
    op = "field-mul" if is_reduced else "poly-mul"
    for bits in (8, 16, 32):
        method = f"comba-{bits}"
        for section, name in _OTHER_MACHINES.items():
            found = figures[section][f"K-163 {op} {method} none 1"]["cycles"]
            yield Bar(f"{bits}-bit, {name}", f"{found:,}", found)
        for cores, theirs in enumerate(published.COMBA_CYCLES[bits, is_reduced], 1):
            found = cycles(figures, "K-163", op, method, "columns", cores)
            name, split = ("xCORE", "none") if cores == 1 else ("xCORE, 2 cores", "columns")
            yield Bar(f"{bits}-bit, {name}", f"{found:,} (thesis: {theirs:,})", found, split)


def _ladders_alone(figures: Figures) -> Iterator[Bar]:
    for name in published.LADDER_CYCLES:
        found = cycles(figures, name, "scalar-mul", "ladder")
        yield Bar(name, millions(found), found)


def _ladders_shared(figures: Figures) -> Iterator[Bar]:
    for name in published.LADDER_CYCLES:
        for split in (FORKED[-1], *LASTING[-2:]):
            case = name, "scalar-mul", "ladder", split, plan.THESIS_CORES
            found = cycles(figures, *case)
            yield Bar(f"{name} {split}", f"{millions(found)}, {gain(figures, *case)}", found, split)


def thesis_charts(figures: Figures) -> dict[str, str]:
    """By their names under docs/."""
    shared = f"the co-Z ladder given {plan.THESIS_CORES} cores, in millions of cycles, and its gain"
    drawn = {
        "4.4": ("Comba in GF(2^163) with fast reduction, in cycles", _comba(figures, True)),
        "4.5": ("Comba in GF(2^163) without reduction, in cycles", _comba(figures, False)),
        "6.1": ("the co-Z ladder on one core, in millions of cycles", _ladders_alone(figures)),
        "6.2": (shared, _ladders_shared(figures)),
    }
    return {
        f"figure-{number.replace('.', '-')}.svg": charts.bars(
            f"After figure {number}: {what}", list(bars)
        )
        for number, (what, bars) in drawn.items()
    }


def power_traces(figures: Figures) -> dict[str, str]:
    return {"power.svg": diagrams.power(figures["fpga traces"])}


def page(
    run: Run, figures: Figures, makers: Sequence[Maker], drawn: Mapping[str, str], manual: str
) -> Page:
    """`drawn` has its charts, and `manual` is the page of the docs that discusses it."""
    made = Page("xecc: the published methods", of_runs.provenance({"": run}))
    note = ""
    if run.board.shares_work:
        of_runs.add_summary(made, {"": run})
        note = f"The bars of the {' and the '.join(_OTHER_MACHINES.values())} are recorded figures."
    made.add(
        "Charts", note, cards(made.figure(x.removesuffix(".svg"), svg) for x, svg in drawn.items())
    )
    for maker in makers:
        made.add((maker.__doc__ or "").removesuffix("."), "", table(maker(figures)))
    made.manual = {manual: "what each table means, and why ours differ from the published figures"}
    return made
