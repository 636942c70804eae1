"""The tables of docs/avr.md."""

from __future__ import annotations

from ..base.tables import Figures, Table, millions, ratio
from ..bench.table import PROTOCOLS
from ..curves import ladders
from ..targets.boards import ATMEGA128
from . import avr_published as published

_ODD_LADDERS = [curve.name for curve in ladders.CURVES if not curve.field.is_binary]


def _row(figures: Figures, curve: str, op: str, method: str = "default") -> dict[str, int]:
    return dict(figures["avr"].get(f"{curve} {op} {method} none 1", {}))


def avr_against_published(figures: Figures) -> Table:
    rows = []
    for (curve, op), theirs in published.CYCLES.items():
        for method in ("ladder", "x-ladder", "default"):
            if ours := _row(figures, curve, op, method):
                name = op if method == "default" else f"{op}, {method}"
                gain = ratio(theirs, ours["cycles"])
                if method == "x-ladder" and curve in _ODD_LADDERS:
                    gain += " (12M + 5S against 14M + 5S)"
                cells = theirs, ours["cycles"], gain
                code = published.CODE_BYTES.get((curve, op), "")
                rows.append([curve, name, *cells, code, ours["flash"], ours["ram"]])
    headings = ["published cycles", "ours", "gain", "published code", "our flash", "our SRAM"]
    return Table(["", "", *headings], rows, 2)


def avr_fields(figures: Figures) -> Table:
    rows = []
    for curve in ladders.CURVES:
        cycles = [
            _row(figures, curve.name, f"field-{op}")["cycles"] for op in ("mul", "sqr", "add")
        ]
        ours = _row(figures, curve.name, "scalar-mul", "x-ladder")["cycles"]
        theirs, bits = published.CYCLES[curve.name, "scalar-mul"], curve.n.bit_length()
        longer = ours + published.LADDER_EXTRA_PRODUCTS * bits * cycles[0]
        alike = millions(longer) if curve.name in _ODD_LADDERS else ""
        rows.append(
            [curve.name, *cycles, bits, millions(theirs), millions(ours), alike, ours // bits]
        )
    headings = ["product", "square", "sum", "bits of n", "published ladder, M", "ours, M"]
    return Table(["", *headings, "with 14M, estimated", "ours, a bit"], rows)


def avr_protocols(figures: Figures) -> Table:
    def cell(row: dict[str, int]) -> str:
        return f"{millions(row['cycles'])} M / {row['flash']:,} / {row['ram']:,}"

    names = [curve.name for curve in ATMEGA128.curves]
    rows = ([name, *(cell(_row(figures, name, op)) for op in PROTOCOLS)] for name in names)
    return Table(["cycles / flash / SRAM", *PROTOCOLS], rows)


TABLES = (avr_against_published, avr_fields, avr_protocols)
