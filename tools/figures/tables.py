"""The tables of the docs."""

from __future__ import annotations

from xecc import curves
from xecc.base.tables import Figures, Table, millions, ratio
from xecc.bench import cases
from xecc.bench.cases import marked
from xecc.bench.figures import recorded_run
from xecc.bench.results import duration
from xecc.bench.stored import Run
from xecc.bench.table import LASTING, PROTOCOLS
from xecc.bench.workloads import BATCH_SIZE, PAGE_BYTES
from xecc.curves import CURVES
from xecc.report import summary as run_summary
from xecc.study import avr_tables as avr
from xecc.study import due, fpga_tables
from xecc.study import tables as study
from xecc.targets.board import Board
from xecc.targets.boards import STARTKIT, XCORE_AI

from . import dual_tables, firmware_tables, peer_tables
from .measuring import FEATURED, SHARING_CORES


def _time(cycles: int) -> str:
    return duration(cycles, STARTKIT.clock_hz)


def _cycles(figures: Figures, curve: str, op: str, cores: int = 1) -> int:
    split = "scheduled" if cores > 1 else "none"
    return int(figures["bench"][f"{curve} {op} default {split} {cores}"]["cycles"])


def headline(figures: Figures) -> Table:
    rows = []
    for call in (*(f"P-256 {op}" for op in PROTOCOLS), "X25519 ecdh", "K-163 ecdh"):
        rows.append([call])
        for board in (STARTKIT, XCORE_AI):
            spans = (duration(x, board.clock_hz) for x in peer_tables.ours(figures, board, call))
            rows[-1] += [" / ".join(spans), peer_tables.against_best(figures, board, call)]
    against = "against the best other"
    return Table(
        ["", "startKIT, 1 / 4 cores", against, "xcore.ai (modelled), 1 / 5", against], rows
    )


def protocols(figures: Figures) -> Table:
    rows = (
        [
            c.name,
            *(
                " / ".join(millions(_cycles(figures, c.name, op, n)) for n in (1, 4))
                for op in PROTOCOLS
            ),
        ]
        for c in CURVES
    )
    return Table(["curve", *PROTOCOLS], rows)


def fields(figures: Figures) -> Table:
    ops = ["field-mul", "field-sqr", "field-inv"]
    names = [curve.name for curve in CURVES if not curve.name.startswith("B-")]
    return Table(
        ["curve", *ops], ([name, *(_cycles(figures, name, op) for op in ops)] for name in names)
    )


def scaling(figures: Figures) -> Table:
    def row(name: str) -> list[object]:
        one, *more = (_cycles(figures, name, "ecdh", cores) for cores in range(1, 5))
        return [name, *(ratio(one, cycles) for cycles in more)]

    half, rows = len(CURVES) // 2, [row(curve.name) for curve in CURVES]
    pairs = zip(rows[:half], rows[half:], strict=True)
    return Table(["curve", "2 cores", "3", "4"] * 2, (a + b for a, b in pairs))


def slots(figures: Figures) -> Table:
    def cell(curve: str, cores: int) -> str:
        split = "scheduled" if cores > 1 else "none"
        found = figures["bench"][f"{curve} ecdh default {split} {cores}"]
        return f"{found['cycles'] // 1000:,} / {found['slots'] // 1000:,}"

    rows = ([f"{curve} ECDH", *(cell(curve, n) for n in range(1, 5))] for curve in FEATURED)
    return Table(["thousands of cycles / slots", "1 core", "2", "3", "4"], rows)


def default_run(figures: Figures, board: Board) -> Run:
    """The recorded results of `make bench`."""
    names = set(map(str, cases.select(list(map(curves.find, FEATURED)), board=board)))
    own = {name: row for name, row in figures[board.figures].items() if name in names}
    return recorded_run(own, board)


def summary(figures: Figures) -> Table:
    return run_summary.of(default_run(figures, STARTKIT))


def limits(figures: Figures) -> Table:
    return run_summary.why(default_run(figures, STARTKIT))


def dual_summary(figures: Figures) -> Table:
    return run_summary.of(default_run(figures, XCORE_AI))


def shared_products(figures: Figures) -> Table:
    def row(name: str) -> list[object]:
        alone = _cycles(figures, name, "field-mul")
        shared = (figures["bench"][f"{name} field-mul default columns {n}"] for n in SHARING_CORES)
        return [name, alone, *(ratio(alone, result["cycles"]) for result in shared)]

    names = [curve.name for curve in CURVES if not curve.name.startswith("B-")]
    return Table(["curve", "1 core", *(f"{n} cores" for n in SHARING_CORES)], map(row, names))


def splits(figures: Figures) -> Table:
    rows: dict[str, dict[str, int]] = {}
    for key, result in figures["bench"].items():
        curve, op, method, split, cores = key.split()
        if split == "none" or cores == "4":
            name = f"{curve} {op} {marked(method)}".removesuffix(" default")
            rows.setdefault(name, {})[split] = result["cycles"]
    shown = (
        [name, row["none"], *(ratio(row["none"], row[split]) for split in LASTING)]
        for name, row in rows.items()
        if "stages" in row and not name.startswith("K-163 point")  # the study's table has those
    )
    return Table(["", "1 core", *LASTING], shown)


def bounds(figures: Figures) -> Table:
    rows = []
    for key, (cycles, work, path) in figures["bounds"].items():
        curve, op, _, _, cores = key.split()
        rows.append([f"{curve} {op}", cores, cycles, work, f"{work / cycles:.0%}", path])
    return Table(
        ["", "cores", "cycles profiled", "work bound", "slots used", "critical-path bound"], rows
    )


def hashing(figures: Figures) -> Table:
    def both(op: str) -> list[int]:
        return [_cycles(figures, "P-256", op, cores) for cores in (1, 4)]

    each = [cycles // BATCH_SIZE for cycles in both("verify-batch")]
    gain = ratio(_cycles(figures, "P-256", "verify"), each[1])
    rows: list[list[object]] = [
        [
            "SHA-256, cycles a byte (1 KB, padding included)",
            *(cycles // PAGE_BYTES for cycles in both("sha256")),
        ],
        ["Hash and verify a 256 KB image", *map(_time, both("boot-check"))],
        ["Cycles to verify with a prepared key", *both("verify-prepared")],
        [
            f"Cycles for each of {BATCH_SIZE} signatures in a batch",
            each[0],
            f"{each[1]:,} ({gain})",
        ],
    ]
    return Table(["P-256", "1 core", "4 cores"], rows)


def latencies(figures: Figures) -> Table:
    one, four = (_cycles(figures, "P-256", "ecdh", cores) for cores in (1, 4))
    rows = (
        [
            f"`{name}`" if name != "all" else "all four",
            f"{a / one - 1:+.2%}",
            f"{b / four - 1:+.2%}",
            ratio(a, b),
        ]
        for name, (a, b) in figures["latencies"].items()
    )
    return Table(["doubled", "1 core", "4 cores", "speed-up"], rows)


def images(figures: Figures) -> Table:
    names = {curve.name for curve in CURVES}
    return Table(
        ["P-256 image", "bytes"], (row for row in figures["images"].items() if row[0] not in names)
    )


def full_images(figures: Figures) -> Table:
    half = len(CURVES) // 2
    cells = [(curve.name, figures["images"][curve.name]) for curve in CURVES]
    return Table(
        ["curve", "bytes"] * 2, (a + b for a, b in zip(cells[:half], cells[half:], strict=True))
    )


def calls(figures: Figures) -> Table:
    rows: dict[str, dict[str, list[int]]] = {}
    for key, row in figures["calls"].items():
        curve, function = key.split()
        rows.setdefault(function, {})[curve] = row
    lines = (
        [f"`{name}`", *(f"{code:,} / {stack:,}" for code, stack, _ in row.values())]
        + ([4, 3] if "_par_" in name else [1, 0])
        + [max(ends for _, _, ends in row.values())]
        for name, row in rows.items()
    )
    return Table(["call", *rows["ecc_ecdh"], "cores", "timers", "channel ends"], lines)


TABLES = (
    *(headline, summary, limits, dual_summary, shared_products, protocols, fields, scaling, slots),
    *(splits, bounds, hashing, latencies, images, full_images, calls),
    *(*dual_tables.TABLES, *firmware_tables.TABLES, *peer_tables.TABLES),
    *(*study.TABLES, *avr.TABLES, *due.TABLES, *fpga_tables.TABLES),
)
