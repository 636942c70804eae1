"""The tables of docs/study.md. Each function's docstring is its title in the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .. import curves
from ..base.tables import Figures, Table, millions, ratio
from ..bench.cases import Case, marked
from ..bench.table import FORKED, LASTING, LISTED
from ..bench.workloads import FIXED_SCALARS
from ..codegen.formulas import groups, stages
from ..targets.boards import STARTKIT
from . import published
from .plan import (
    BYRNE_CORES,
    BYRNE_CURVE,
    COMBA_CORES,
    LADDER_CORES,
    LADDER_PARTS,
    LD_CORES,
    LD_SPLITS,
    STAGES,
    THESIS_CORES,
)


def _result(
    figures: Figures, curve: str, op: str, method: str, split: str, cores: int
) -> dict[str, int]:
    """On one core it is the split's baseline, which is "none" for most."""
    case = Case(curves.find(curve), op, method, split, cores)
    if cores == 1:
        case = replace(case, split="none") if not case.exists else case
    return dict(figures["study"].get(str(case), {}))


def cycles(
    figures: Figures, curve: str, op: str, method: str, split: str = "none", cores: int = 1
) -> int:
    return _result(figures, curve, op, method, split, cores)["cycles"]


def gain(figures: Figures, curve: str, op: str, method: str, split: str, cores: int) -> str:
    """Against the same method on one core, run by the same mechanism."""
    return ratio(*(cycles(figures, curve, op, method, split, n) for n in (1, cores)))


def _cores(count: int) -> str:
    return f"{count} core{('s' if count > 1 else '')}"


def comba(figures: Figures) -> Table:
    """Thesis, chapter 4: a product in GF(2^163), in cycles"""

    def row(name: str, method: str, is_reduced: bool, theirs: str = "") -> list[object]:
        op = "field-mul" if is_reduced else "poly-mul"
        start, alone = (
            [name, "yes" if is_reduced else "no", theirs],
            cycles(figures, "K-163", op, method),
        )
        if method == "comb":
            return [*start, alone, *[""] * (len(COMBA_CORES) + 1)]
        ours = [cycles(figures, "K-163", op, method, "columns", n) for n in COMBA_CORES]
        forked = cycles(figures, "K-163", op, method, "columns/forked", COMBA_CORES[-1])
        return [*start, *ours, ratio(alone, ours[-1]), ratio(alone, forked)]

    rows = [
        row(f"Comba, {bits}-bit words", f"comba-{bits}", is_reduced, f"{one:,} / {two:,}")
        for (bits, is_reduced), (one, two) in published.COMBA_CYCLES.items()
    ]
    rows += [row(f"Width-4 {marked('comb')}", "comb", is_reduced) for is_reduced in (False, True)]
    rows += [row("Comba with crc32, in C", "comba", True), row("crc32 kernels", "default", True)]
    headings = [
        "",
        "reduced",
        "published, 1 / 2 cores",
        *map(_cores, COMBA_CORES),
        "gain",
        "forked",
    ]
    return Table(headings, rows, 2)


def _gains(
    figures: Figures, curve: str, op: str, method: str, splits: Sequence[str]
) -> list[object]:
    """The cycles on one core, and the speed-up of each split on four."""
    gains = (gain(figures, curve, op, method, split, LD_CORES) for split in splits)
    return [cycles(figures, curve, op, method), *gains]


def field_operations(figures: Figures) -> Table:
    """Thesis, table 5.2: operations in GF(2^163)"""
    rows = []
    for op, (theirs, microseconds) in published.FIELD_OPERATIONS.items():
        methods = "comba-32" if op == "field-mul" else "bitwise", "default"
        ours = [cycles(figures, "K-163", op, method) for method in methods]
        in_cycles = round(microseconds * STARTKIT.clock_hz / 1e6)
        rows.append([op, theirs, f"{microseconds:.3f}", in_cycles, *ours])
    published_ones = ['published "cycles"', "its us", "those, in cycles at 500 MHz"]
    return Table(["", *published_ones, "its method, in C", "our kernels"], rows)


def reductions(figures: Figures) -> Table:
    """Thesis, algorithm 6.2: NIST's reduction against Montgomery's, in cycles"""

    def pair(name: str, op: str) -> list[object]:
        nist, ours = (cycles(figures, name, op, method) for method in ("nist", "default"))
        return [nist, ours, ratio(nist, ours)]

    rows = ([x, *pair(x, "field-reduce"), *pair(x, "field-mul")] for x in published.LADDER_CYCLES)
    headings = [
        "reduction, NIST's",
        "Montgomery's",
        "ratio",
        "whole product, NIST's",
        "Montgomery's",
    ]
    return Table(["curve", *headings, "ratio"], rows)


def forking(figures: Figures) -> Table:
    """What the forked splits pay for: a P-256 ladder, in millions of cycles"""
    rows = []
    for split in FORKED[:2]:
        pairs = ((x, n) for x in (split.removesuffix("/forked"), split) for n in (1, LD_CORES))
        found = [cycles(figures, "P-256", "scalar-mul", "ladder", *pair) for pair in pairs]
        rows.append(
            [
                split.removesuffix("/forked"),
                *map(millions, found),
                ratio(*found[:2]),
                ratio(*found[2:]),
            ]
        )
    headings = ["script, 1 core", "lasting, 4", "interpreted, 1 core", "forked, 4"]
    return Table(["", *headings, "gain, lasting", "gain, forked"], rows)


def ld_formulas(figures: Figures) -> Table:
    """Thesis, chapter 5: Lopez-Dahab formulas, in cycles, and each split's gain on 4 cores"""
    rows = (
        [name, op, *_gains(figures, name, op, "default", LD_SPLITS)]
        for name in published.BINARY_FIELD_CYCLES
        for op in ("point-double", "point-add")
    )
    return Table(["curve", "op", "1 core", *LD_SPLITS], rows, 2)


def fixed_scalars(figures: Figures) -> Table:
    """Thesis, table 5.1: double-add*, in microseconds on 1 core / in stages on 4"""
    names = list(published.BINARY_FIELD_CYCLES)
    labels = {"163-ones": "2^163 - 1", "all-ones": "2^m - 1"}
    rows = []
    for op in FIXED_SCALARS:
        k = op.removeprefix("mul-by-")
        pairs = (
            (cycles(figures, name, op, "double-add", "stages", n) for n in (1, LD_CORES))
            for name in names
        )
        ours = [" / ".join(f"{c * 1e6 / STARTKIT.clock_hz:,.0f}" for c in pair) for pair in pairs]
        rows.append([labels.get(k, k), published.FIXED_SCALAR_MICROSECONDS.get(k, ""), *ours])
    return Table(["k", "published, K-163", *names], rows)


def binary_fields(figures: Figures) -> Table:
    """Thesis, table 5.3: double-add*, in cycles"""
    rows = []
    for name, theirs in published.BINARY_FIELD_CYCLES.items():
        three = cycles(figures, name, "mul-by-3", "double-add", "stages", LD_CORES)
        whole = _gains(figures, name, "mul-by-all-ones", "double-add", LD_SPLITS)
        rows.append([name, theirs, three, *whole])
    return Table(["curve", "published", "k = 3, stages", "k = 2^m - 1, 1 core", *LD_SPLITS], rows)


def ladder_parts(figures: Figures) -> Table:
    """Thesis, chapter 6: cycles on 1 core / the gain on 4 / the same, forked"""
    splits = {"field-mul": ("columns", "columns/forked")} | dict.fromkeys(LADDER_PARTS, STAGES)

    def cell(name: str, op: str) -> str:
        return "{:,} / {} / {}".format(*_gains(figures, name, op, "default", splits[op]))

    rows = ([name, *(cell(name, op) for op in splits)] for name in published.LADDER_CYCLES)
    return Table(["curve", *(f"{op}, {ways[0]}" for op, ways in splits.items())], rows)


def ladders(figures: Figures) -> Table:
    """Thesis, chapter 6: the co-Z ladder, in millions of cycles by the cores used"""

    def cell(name: str, split: str, cores: int) -> str:
        found = _result(figures, name, "scalar-mul", "ladder", split, cores)
        return millions(found["cycles"]) if found and found["cores"] == cores else ""

    rows = (
        [name, split, *(cell(name, split, cores) for cores in LADDER_CORES)]
        for name in published.LADDER_CYCLES
        for split in (*LASTING, *FORKED)
    )
    return Table(["curve", "split", *map(str, LADDER_CORES)], rows, 2)


def ladder_floor(figures: Figures) -> Table:
    """Thesis, table 6.1: the co-Z ladder given 6 cores, in cycles"""
    rows, splits = [], (FORKED[-1], *LASTING[-2:])
    for name, theirs in published.LADDER_CYCLES.items():
        field = curves.find(name).field
        n = field.words
        floor = field.bits * (9 * n * n + 5 * n * (n + 1) // 2)
        ours = (
            cycles(figures, name, "scalar-mul", "ladder", split, THESIS_CORES) for split in splits
        )
        rows.append([name, theirs, floor, *ours])
    return Table(["curve", "published", "multiply instructions", *splits], rows)


def stage_counts(_: Figures) -> Table:
    """Byrne et al., tables II and V: multiplication stages, with the paper's where it differs"""
    rows = []
    for name, cells in published.TABLE_V.items():
        formula = groups.of_the_paper(name)
        ours = [len(stages.by_list_scheduling(formula, n).products) for n in range(1, 5)]
        pairs = zip(ours, (count for count, _ in cells), strict=True)
        rows.append([name, *(a if a == b else f"{a} (paper: {b})" for a, b in pairs)])
    return Table(["multipliers", "1", "2", "3", "4"], rows)


def chains(figures: Figures) -> Table:
    """Byrne et al.: a scalar multiplication on P-192, in millions of cycles"""
    rows = []
    for method in (*LISTED, "default"):
        name, _, size = method.partition("/")
        single = next(x for x in (*LISTED, "default") if x.partition("/")[0] == name)
        ours, alone = (
            [cycles(figures, BYRNE_CURVE, "scalar-mul", x, "scheduled", n) for n in BYRNE_CORES]
            for x in (method, single)
        )
        saved = f"{1 - ours[-1] / alone[-1]:.0%}" if method != single else ""
        group = size or ("" if name == "default" else "1")
        rows.append([marked(name), group, *map(millions, ours), ratio(ours[0], ours[-1]), saved])
    headings = ["method", "group", *map(_cores, BYRNE_CORES), "gain", "saved by grouping"]
    return Table(headings, rows, 2)


def chain_lengths(figures: Figures) -> Table:
    """Byrne et al., sections II-C and II-D: recoding keys of 160 bits"""
    rows = (
        [name, theirs, *figures["chain lengths"][name]]
        for name, theirs in published.CHAIN_STATISTICS.items()
    )
    return Table(["", "published", "mean", "median", "keys"], rows, 2)


def key_dependence(figures: Figures) -> Table:
    """Byrne et al.: what the simulator's traces show"""
    rows = (
        [marked(name), recoding, operations, cycles(figures, BYRNE_CURVE, "recode", name)]
        for name, (recoding, operations) in figures["traces"].items()
    )
    headings = ["method", "recoding's instructions", "field operations", "recoding, cycles"]
    return Table(headings, rows, 3)


TABLES = (
    *(comba, field_operations, ld_formulas, fixed_scalars, binary_fields),
    *(reductions, ladder_parts, forking, ladders, ladder_floor),
    *(stage_counts, chains, chain_lengths, key_dependence),
)
