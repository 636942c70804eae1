"""The boards on which published work was done, and the page of the docs that compares ours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..base.tables import Maker, Table
from ..bench.cases import marked
from ..bench.results import duration
from ..bench.runner import Result
from ..targets import boards
from ..targets.board import Board
from . import avr_published, avr_tables, due, fpga_tables


@dataclass(frozen=True)
class Page:
    board: Board
    name: str
    """Under docs/."""
    tables: Sequence[Maker]
    cycles: Mapping[tuple[str, str], int]
    """Those that were published, by curve and operation."""


PAGES = {
    page.board.name: page
    for page in (
        Page(boards.ATMEGA128, "avr.md", avr_tables.TABLES, avr_published.CYCLES),
        Page(boards.CORTEX_M3, "cortex-m3.md", due.TABLES, due.PUBLISHED_CYCLES),
        Page(boards.FPGA, "fpga.md", fpga_tables.TABLES, {}),
        Page(boards.FPGA_DSP, "fpga.md", fpga_tables.TABLES, {}),
    )
}


def of_multipliers(results: Sequence[Result], board: Board, origin: str) -> tuple[Table, str]:
    """The results of a board whose cores are multipliers, and a legend."""
    rows = (
        [
            *(r.case.curve.name, r.case.op, marked(r.case.method), r.case.cores),
            *(r.cycles if r.verified else "WRONG", duration(r.cycles, board.clock_hz)),
        ]
        for r in results
    )
    return Table(["curve", "op", "method", "multipliers", "clocks", "time"], rows, 3), (
        f"Clocks are from {origin}. Nothing has run on an FPGA.\n"
        "scalar-mul and ecdh are affine in and out, and their default method is the ladder.\n"
        "* variable-time: for study only. The host's recoding of the key is left out."
    )


def of_one_core(results: Sequence[Result], board: Board, origin: str) -> tuple[Table, str]:
    """The results of a board with no cores to compare, beside any published ones, and a legend."""
    page = PAGES.get(board.name)
    rows = (
        [
            *(r.case.curve.name, r.case.op, marked(r.case.method)),
            r.cycles if r.verified else "WRONG",
            duration(r.cycles, board.clock_hz),
            page.cycles.get((r.case.curve.name, r.case.op), "") if page else "",
            *(r.flash_bytes, r.ram_bytes),
        ]
        for r in results
    )
    headings = ["curve", "op", "method", "cycles", "time", "published", "flash", "SRAM"]
    source = f" docs/{page.name} says where the published ones come from." if page else ""
    return Table(headings, rows, 3), (
        f"Cycles are from {origin}.{source}\n"
        "flash and SRAM: the whole image in bytes, and its stack at the deepest."
    )
