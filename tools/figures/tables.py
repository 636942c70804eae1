"""The tables of the docs."""

from __future__ import annotations

from xecc import curves
from xecc.base.tables import Figures, Table, millions, ratio
from xecc.bench import cases
from xecc.bench.cases import marked
from xecc.bench.results import duration
from xecc.bench.runner import Result
from xecc.bench.stored import Row, Run
from xecc.bench.table import LASTING, PROTOCOLS
from xecc.bench.workloads import BATCH_SIZE, PAGE_BYTES
from xecc.curves import CURVES
from xecc.report import summary as run_summary
from xecc.study import avr_tables as avr
from xecc.study import due, fpga_tables
from xecc.study import tables as study
from xecc.targets.boards import STARTKIT, XCORE_AI

from . import dual_tables, firmware_tables
from .measuring import SHARING_CORES

# The library with the fewest executed instructions for ECDH, in millions. docs/performance.md has
# the method; these were measured outside this project.
_BEST_PEERS = {
    "secp128r1": ("nano-ecc", 8.66),
    "secp160r1": ("micro-ecc", 2.25),
    "P-192": ("micro-ecc", 3.40),
    "P-224": ("micro-ecc", 5.02),
    "P-256": ("p256-m", 3.97),
    "P-384": ("BearSSL i31", 37.75),
    "P-521": ("BearSSL i31", 78.26),
    "secp256k1": ("micro-ecc", 7.35),
    "K-163": ("RELIC", 1.56),
    "B-163": ("RELIC", 2.21),
    "K-233": ("RELIC", 2.73),
    "B-233": ("RELIC", 4.55),
    "K-283": ("RELIC", 4.19),
    "B-283": ("RELIC", 7.34),
    "K-409": ("RELIC", 9.20),
    "K-571": ("RELIC", 23.61),
}
_P256_M = {"keygen": 3.97, "ecdh": 3.97, "sign": 4.23, "verify": 8.45}  # the best in all four
# RELIC's key generation and signing, which have tables for the generator.
_BEST_COMBS = {
    "K-163": (0.80, 1.03),
    "B-163": (0.80, 1.04),
    "K-233": (1.62, 1.98),
    "B-233": (1.69, 2.03),
    "K-283": (2.65, 3.07),
    "B-283": (2.65, 3.08),
    "K-409": (6.78, 7.53),
    "K-571": (19.35, 20.49),
}


def _time(cycles: int) -> str:
    return duration(cycles, STARTKIT.clock_hz)


def _cycles(figures: Figures, curve: str, op: str, cores: int = 1) -> int:
    split = "scheduled" if cores > 1 else "none"
    return int(figures["bench"][f"{curve} {op} default {split} {cores}"]["cycles"])


def _against_peer(figures: Figures, curve: str) -> list[str]:
    cycles = 4e6 * _BEST_PEERS[curve][1]
    return [ratio(cycles, _cycles(figures, curve, "ecdh", cores)) for cores in (1, 4)]


def headline(figures: Figures) -> Table:
    rows = []
    best = [
        *(("P-256", *row) for row in _P256_M.items()),
        ("K-163", "ecdh", _BEST_PEERS["K-163"][1]),
    ]
    for curve, op, instructions in best:
        one, four = (_cycles(figures, curve, op, cores) for cores in (1, 4))
        peer = " / ".join(ratio(4e6 * instructions, cycles) for cycles in (one, four))
        later = dual_tables.times(figures, XCORE_AI, curve, op)
        rows.append([f"{curve} {op}", _time(one), _time(four), ratio(one, four), peer, later])
    startkit = ["startKIT, 1 core", "4 cores", "speed-up", "against the best other library"]
    return Table(["", *startkit, "xcore.ai (modelled), 1 / 5 cores"], rows)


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
    rows = []
    for name in (curve.name for curve in CURVES):
        one, *more = (_cycles(figures, name, "ecdh", cores) for cores in range(1, 5))
        peer: list[object] = ["none measured", "", "", ""]
        if name in _BEST_PEERS:
            peer = [
                _BEST_PEERS[name][0],
                f"{_BEST_PEERS[name][1]:.2f}",
                *_against_peer(figures, name),
            ]
        rows.append([name, *(ratio(one, cycles) for cycles in more), *peer])
    headings = ["curve", "2 cores", "3 cores", "4 cores", "best peer", "its M instructions"]
    return Table([*headings, "against it, 1 core", "4 cores"], rows)


def binary_peers(figures: Figures) -> Table:
    def cells(name: str, op: str, instructions: float) -> list[str]:
        return [f"{instructions:.2f}", ratio(4e6 * instructions, _cycles(figures, name, op))]

    rows = (
        [name, *cells(name, "keygen", keygen), *cells(name, "sign", sign)]
        for name, (keygen, sign) in _BEST_COMBS.items()
    )
    return Table(["curve", "its keygen", "against it", "its sign", "against it"], rows)


def core_counts(figures: Figures) -> Table:
    rows = ([c, *(_cycles(figures, c, "ecdh", n) for n in range(4, 9))] for c in ("P-256", "K-163"))
    return Table(["cores", *map(str, range(4, 9))], rows)


def summary(figures: Figures) -> Table:
    """As the default benchmark prints it, less the API's calls, which the headline table has."""
    default = cases.select([curves.find("P-256"), curves.find("K-163")])
    shown = [case for case in default if case.op not in PROTOCOLS]
    rows = [Row.of(Result(case, figures["bench"][str(case)]["cycles"], 0, True)) for case in shown]
    return run_summary.of(Run("startkit", "builtin", STARTKIT.clock_hz, rows))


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


def bearssl(figures: Figures) -> Table:
    rows = (
        [op, theirs, one, ratio(theirs, one), four, ratio(theirs, four)]
        for op, (theirs, one, four) in figures["bearssl"].items()
    )
    return Table(["", "BearSSL", "1 core", "ratio", "4 cores", "ratio"], rows)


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
    *(headline, summary, shared_products, protocols, fields, scaling, binary_peers, core_counts),
    *(splits, bounds, bearssl, hashing, latencies, images, full_images, calls),
    *(*dual_tables.TABLES, *firmware_tables.TABLES),
    *(*study.TABLES, *avr.TABLES, *due.TABLES, *fpga_tables.TABLES),
)
