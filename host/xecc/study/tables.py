"""The tables of docs/study.md. Each function's docstring is its title in the terminal."""

from __future__ import annotations

from .. import api, curves
from ..bench.cases import GROUP_SUFFIXES, SPLITS, marked
from ..bench.figures import Figures
from ..bench.workloads import FIXED_SCALARS
from ..codegen.schedules import groups, stages
from ..report.tables import Table, millions, ratio
from ..xs1.simulator import CLOCK_HZ
from . import published
from .plan import (
    BYRNE_CORES,
    BYRNE_CURVE,
    COMBA_CORES,
    LADDER_PARTS,
    LD_CORES,
    THESIS_CORES,
)


def _cycles(
    figures: Figures, curve: str, op: str, method: str, split: str = "none", cores: int = 1
) -> int:
    return int(figures["study"][f"{curve} {op} {method} {split if cores > 1 else 'none'} {cores}"])


def _cores(count: int) -> str:
    return f"{count} core{'s' * (count > 1)}"


def comba(figures: Figures) -> Table:
    """Thesis, chapter 4: a product in GF(2^163), in cycles"""

    def row(name: str, method: str, is_reduced: bool, theirs: str = "") -> list[object]:
        op = "field-mul" if is_reduced else "poly-mul"
        counts = COMBA_CORES if method.startswith("comba") else COMBA_CORES[:1]
        ours = [_cycles(figures, "K-163", op, method, "columns", n) for n in counts]
        gain = [ratio(ours[0], ours[-1])] if len(ours) > 1 else [""] * len(COMBA_CORES)
        return [name, "yes" if is_reduced else "no", theirs, *ours, *gain]

    rows = [
        row(f"Comba, {bits}-bit words", f"comba-{bits}", is_reduced, f"{one:,} / {two:,}")
        for (bits, is_reduced), (one, two) in published.COMBA_CYCLES.items()
    ]
    rows += [row(f"Width-4 {marked('comb')}", "comb", is_reduced) for is_reduced in (False, True)]
    rows += [row("Comba with crc32, in C", "comba", True), row("crc32 kernel", "default", True)]
    headings = ["", "reduced", "published, 1 / 2 cores", *map(_cores, COMBA_CORES), "gain"]
    return Table(headings, rows, 2)


def ld_formulas(figures: Figures) -> Table:
    """Thesis, chapter 5: Lopez-Dahab formulas, in cycles"""
    ways = [("none", 1), ("stages", LD_CORES), ("scheduled", LD_CORES)]
    rows = (
        [name, op, *(_cycles(figures, name, op, "default", *way) for way in ways)]
        for name in published.BINARY_FIELD_CYCLES
        for op in ("point-double", "point-add")
    )
    return Table(["curve", "op", "1 core", *(f"{s}, {_cores(n)}" for s, n in ways[1:])], rows, 2)


def fixed_scalars(figures: Figures) -> Table:
    """Thesis, table 5.1: double-add*, in microseconds on 1 core / in stages on 4"""
    names = list(published.BINARY_FIELD_CYCLES)
    labels = {"163-ones": "2^163 - 1", "all-ones": "2^m - 1"}
    rows = []
    for op in FIXED_SCALARS:
        k = op.removeprefix("mul-by-")
        pairs = (
            (_cycles(figures, name, op, "double-add", "stages", n) for n in (1, LD_CORES))
            for name in names
        )
        ours = [" / ".join(f"{c * 1e6 / CLOCK_HZ:,.0f}" for c in pair) for pair in pairs]
        rows.append([labels.get(k, k), published.FIXED_SCALAR_MICROSECONDS.get(k, ""), *ours])
    return Table(["k", "published, K-163", *names], rows)


def binary_fields(figures: Figures) -> Table:
    """Thesis, table 5.3: double-add*, in cycles"""
    rows = []
    for name, theirs in published.BINARY_FIELD_CYCLES.items():
        three = _cycles(figures, name, "mul-by-3", "double-add", "stages", LD_CORES)
        one, *more = (
            _cycles(figures, name, "mul-by-all-ones", "double-add", *way)
            for way in (("none", 1), ("stages", LD_CORES), ("scheduled", LD_CORES))
        )
        rows.append([name, theirs, three, one, *(ratio(one, cycles) for cycles in more)])
    whole = ["k = 2^m - 1, 1 core", "gain, stages", "gain, scheduled"]
    return Table(["curve", "published", "k = 3, stages", *whole], rows)


def ladder_parts(figures: Figures) -> Table:
    """Thesis, chapter 6: the parts, in cycles on 1 core / in stages on 6 / with columns too"""
    ways = [("none", 1), ("stages", THESIS_CORES), ("columns+stages", THESIS_CORES)]
    rows = []
    for name in published.LADDER_CYCLES:
        products = [_cycles(figures, name, "field-mul", "default")]
        products += [
            _cycles(figures, name, "field-mul", "comba", "columns", n) for n in (1, THESIS_CORES)
        ]
        parts = (
            " / ".join(f"{_cycles(figures, name, op, 'default', *way):,}" for way in ways)
            for op in LADDER_PARTS
        )
        rows.append([name, *products, *parts])
    comba_headings = [f"Comba, {_cores(n)}" for n in (1, THESIS_CORES)]
    return Table(["curve", "product, kernel", *comba_headings, *LADDER_PARTS], rows)


def ladders(figures: Figures) -> Table:
    """Thesis, chapter 6: the co-Z ladder, in millions of cycles by core count"""
    rows = (
        [
            name,
            split,
            *(
                millions(_cycles(figures, name, "scalar-mul", "ladder", split, n))
                for n in range(1, 9)
            ),
        ]
        for name in published.LADDER_CYCLES
        for split in SPLITS[1:]
    )
    return Table(["curve", "split", *map(str, range(1, 9))], rows, 2)


def ladder_floor(figures: Figures) -> Table:
    """Thesis, table 6.1: the co-Z ladder on 6 cores, in cycles"""
    rows = []
    for name, theirs in published.LADDER_CYCLES.items():
        field = curves.find(name).field
        n = field.words
        floor = field.bits * (9 * n * n + 5 * n * (n + 1) // 2)
        ours = (
            _cycles(figures, name, "scalar-mul", "ladder", split, THESIS_CORES)
            for split in SPLITS[-2:]
        )
        rows.append([name, theirs, floor, *ours])
    return Table(["curve", "published", "multiply instructions", *SPLITS[-2:]], rows)


def stage_counts(_: Figures) -> Table:
    """Byrne et al., tables II and V: multiplication stages, with the paper's where it differs"""
    rows = []
    for name, theirs in published.STAGES.items():
        formula = groups.of_the_paper(name)
        ours = [len(stages.listed(formula, n).products) for n in range(1, 5)]
        pairs = zip(ours, theirs, strict=True)
        rows.append([name, *(a if a == b else f"{a} (paper: {b})" for a, b in pairs)])
    return Table(["multipliers", "1", "2", "3", "4"], rows)


def chains(figures: Figures) -> Table:
    """Byrne et al.: a scalar multiplication on P-192, in millions of cycles"""
    methods = [(m, str(n), m + suffix) for m in api.CHAINS for n, suffix in GROUP_SUFFIXES.items()]
    rows = []
    for name, size, method in [*methods, ("default", "", "default")]:
        ours = [
            _cycles(figures, BYRNE_CURVE, "scalar-mul", method, "scheduled", n) for n in BYRNE_CORES
        ]
        alone = _cycles(figures, BYRNE_CURVE, "scalar-mul", name, "scheduled", BYRNE_CORES[-1])
        saved = f"{1 - ours[-1] / alone:.0%}" if method != name else ""
        rows.append([marked(name), size, *map(millions, ours), ratio(ours[0], ours[-1]), saved])
    headings = ["method", "group", *map(_cores, BYRNE_CORES), "gain", "saved by grouping"]
    return Table(headings, rows, 2)


def key_dependence(figures: Figures) -> Table:
    """Byrne et al.: what the simulator's traces show"""
    rows = (
        [marked(name), recoding, operations, _cycles(figures, BYRNE_CURVE, "recode", name)]
        for name, (recoding, operations) in figures["traces"].items()
    )
    headings = ["method", "recoding's instructions", "field operations", "recoding, cycles"]
    return Table(headings, rows, 3)


TABLES = (
    *(comba, ld_formulas, fixed_scalars, binary_fields, ladder_parts, ladders, ladder_floor),
    *(stage_counts, chains, key_dependence),
)
