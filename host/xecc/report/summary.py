"""The answer in one table: what several cores buy, and which split buys most."""

from __future__ import annotations

from ..base.tables import Table, ratio
from ..bench.results import duration
from ..bench.stored import Row, Run
from ..bench.table import LASTING
from ..curves import CURVES

NOTE = (
    "Each figure under a split is its speed-up over one core. A product or a point operation is "
    "timed with its workers already waiting, and ECDH with its fork and join."
)

# By operation, and whether the field is binary.
_NAMES = {
    ("field-mul", False): "Comba product",
    ("field-mul", True): "Comba product",
    ("point-double", True): "LD doubling",
    ("point-add", True): "LD addition",
    ("coz-add", False): "co-Z ADD",
    ("coz-addc", False): "co-Z ADDC",
    ("ecdh", False): "ECDH",
    ("ecdh", True): "ECDH",
}


def of(run: Run) -> Table:
    """It has no row for what the run did not time on both one core and several."""
    timed: dict[tuple[str, str], list[Row]] = {}
    for row in run.results:
        if row.method == "default" and row.split in LASTING and run.speed_up(row):
            timed.setdefault((row.curve, row.op), []).append(row)
    lines = []
    for (op, is_binary), name in _NAMES.items():
        for curve in (curve for curve in CURVES if curve.field.is_binary == is_binary):
            if rows := sorted(timed.get((curve.name, op), []), key=lambda r: (r.cycles, r.cores)):
                best, alone = rows[0], run.on_one_core(rows[0])
                gains = {row.split: ratio(alone, row.cycles) for row in reversed(rows)}
                times = (duration(cycles, run.clock_hz) for cycles in (alone, best.cycles))
                winner = f"{best.split} on {best.cores}"
                lines.append(
                    [f"{curve.name} {name}", winner, *times, *(gains.get(x, "") for x in LASTING)]
                )
    return Table(["", "won by", "1 core", "best", *LASTING], lines, 2)
