"""The boards on which published work was done, and the page of the docs that compares ours."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..base.tables import Table
from ..bench.cases import marked
from ..bench.results import duration
from ..bench.stored import Run
from ..targets import boards
from . import avr_published, due


@dataclass(frozen=True)
class Page:
    name: str
    """Under docs/."""
    cycles: Mapping[tuple[str, str], int]
    """Those that were published, by curve and operation."""


PAGES = {
    boards.ATMEGA128.name: Page("avr.md", avr_published.CYCLES),
    boards.CORTEX_M3.name: Page("cortex-m3.md", due.PUBLISHED_CYCLES),
    **dict.fromkeys(boards.FPGAS, Page("fpga.md", {})),
}


def _of_multipliers(run: Run) -> tuple[Table, str]:
    rows = (
        [
            *(row.curve, row.op, marked(row.method), row.cores),
            *(row.cycles if row.verified else "WRONG", duration(row.cycles, run.clock_hz)),
        ]
        for row in run.results
    )
    return Table(["curve", "op", "method", "multipliers", "clocks", "time"], rows, 3), (
        f"Clocks are from {run.origin}. Nothing has run on an FPGA.\n"
        "scalar-mul and ecdh are affine in and out, and their default method is the ladder.\n"
        "* variable-time: for study only. The host's recoding of the key is left out."
    )


def _of_one_core(run: Run) -> tuple[Table, str]:
    page = PAGES.get(run.target)
    rows = (
        [
            *(row.curve, row.op, marked(row.method)),
            row.cycles if row.verified else "WRONG",
            duration(row.cycles, run.clock_hz),
            page.cycles.get((row.curve, row.op), "") if page else "",
            *(row.flash_bytes, row.ram_bytes),
        ]
        for row in run.results
    )
    headings = ["curve", "op", "method", "cycles", "time", "published", "flash", "SRAM"]
    source = f" docs/{page.name} says where the published ones come from." if page else ""
    has_ladder = any(row.method == "x-ladder" and row.curve != "gf167" for row in run.results)
    note = f"\n{avr_published.LADDER_NOTE}" if has_ladder else ""
    return Table(headings, rows, 3), (
        f"Cycles are from {run.origin}.{source}\n"
        f"flash and SRAM: the whole image in bytes, and its stack at the deepest.{note}"
    )


def listing(run: Run) -> tuple[Table, str]:
    """The results of a board with no splits to compare, beside any published ones, and a legend."""
    return _of_one_core(run) if run.board.runs_firmware else _of_multipliers(run)
