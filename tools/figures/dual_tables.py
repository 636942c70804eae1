"""The tables of the docs for xcore-200 and xcore.ai."""

from __future__ import annotations

from xecc.base.tables import Figures, Table, millions, ratio
from xecc.bench.results import duration
from xecc.bench.table import PROTOCOLS
from xecc.bench.workloads import PAGE_BYTES
from xecc.curves import CURVES
from xecc.targets.board import Board
from xecc.targets.boards import XCORE_200, XCORE_AI

_COUNTS = (1, 5)


def _cycles(figures: Figures, board: Board, curve: str, op: str, cores: int = 1) -> int:
    split = "scheduled" if cores > 1 else "none"
    return int(figures[board.figures][f"{curve} {op} default {split} {cores}"]["cycles"])


def times(
    figures: Figures, board: Board, curve: str, op: str, counts: tuple[int, ...] = _COUNTS
) -> str:
    cycles = (_cycles(figures, board, curve, op, cores) for cores in counts)
    return " / ".join(duration(each, board.clock_hz) for each in cycles)


def dual_p256(figures: Figures) -> Table:
    def row(op: str) -> list[object]:
        one, four, five = (_cycles(figures, XCORE_AI, "P-256", op, n) for n in (1, 4, 5))
        both = (times(figures, board, "P-256", op) for board in (XCORE_200, XCORE_AI))
        return [op, one, four, five, ratio(one, five), *both]

    headings = ["1 core", "4 cores", "5 cores", "speed-up", "xcore-200, 1 / 5", "xcore.ai, 1 / 5"]
    return Table(["P-256, modelled", *headings], map(row, PROTOCOLS))


def dual_protocols(figures: Figures) -> Table:
    def row(name: str) -> list[object]:
        pairs = ((_cycles(figures, XCORE_AI, name, op, n) for n in _COUNTS) for op in PROTOCOLS)
        product = _cycles(figures, XCORE_AI, name, "field-mul")
        return [name, product, *(" / ".join(map(millions, pair)) for pair in pairs)]

    return Table(["modelled", "field-mul", *PROTOCOLS], (row(curve.name) for curve in CURVES))


def dual_bulk(figures: Figures) -> Table:
    per_byte = (_cycles(figures, XCORE_AI, "P-256", "sha256", n) / PAGE_BYTES for n in _COUNTS)
    one, ten = (_cycles(figures, XCORE_AI, "P-256", "verify-tiles", n) for n in (1, 10))
    batch = times(figures, XCORE_AI, "P-256", "verify-tiles", (1, 10))
    rows = [
        ["SHA-256, cycles a byte, 1 / 4 cores", " / ".join(f"{x:.1f}" for x in per_byte)],
        [
            "Hash and verify a 256 KB image, 1 / 5 cores",
            times(figures, XCORE_AI, "P-256", "boot-check"),
        ],
        [
            "Verify with a prepared key, 1 / 5 cores",
            times(figures, XCORE_AI, "P-256", "verify-prepared"),
        ],
        ["Verify 40 signatures, 1 core / two tiles", f"{batch} ({ratio(one, ten)})"],
    ]
    return Table(["P-256", "xcore.ai, modelled"], rows)


def dual_doubled(figures: Figures) -> Table:
    usual = [_cycles(figures, XCORE_AI, "P-256", "ecdh", cores) for cores in _COUNTS]
    rows = (
        [
            f"`{name}`" if name != "all" else "all six",
            *(f"{now / before - 1:+.2%}" for now, before in zip(row[:2], usual, strict=True)),
            ratio(*row[:2]),
            ratio(*row[2:]),
        ]
        for name, row in figures["xcoreai doubled"].items()
    )
    return Table(["doubled", "1 core", "5 cores", "speed-up", "a batch on two tiles"], rows)


TABLES = (dual_p256, dual_protocols, dual_bulk, dual_doubled)
