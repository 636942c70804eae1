"""One thing to time, and which cases a command line asks for. table.py says which exist."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from ..base.errors import ToolError
from ..codegen.formulas.experiment import POINT_OPS
from ..curves import NamedCurve, api, ladders
from ..targets import boards
from ..targets.board import Board
from ..targets.firmware import Configuration
from . import table
from .table import EXPERIMENTS, LASTING, METHODS, OPS, PROTOCOLS, SPLITS, Row
from .workloads import FIXED_SCALARS, Workload

_TILES = "verify-tiles"
ON_REQUEST = (
    *("field-add", "field-reduce", "verify-prepared", "verify-batch", _TILES),
    *("boot-check", "recode"),
    *FIXED_SCALARS,
    *EXPERIMENTS,
)
"""The operations that are timed only if --op names them."""
SUMMARISED = {
    ("field-mul", False): "Comba product",
    ("field-mul", True): "Comba product",
    ("point-double", True): "LD doubling",
    ("point-add", True): "LD addition",
    ("coz-add", False): "co-Z ADD",
    ("coz-addc", False): "co-Z ADDC",
    ("ecdh", False): "ECDH",
    ("ecdh", True): "ECDH",
}
"""The summary's name for the default method of an operation, by whether the field is binary."""


def marked(method: str) -> str:
    """The name, with a star if the method is variable-time."""
    name = method.partition("/")[0]
    is_variable = name == "comb" or (name in api.CHAINS and name != "double-add-always")
    return f"{method}*" if is_variable else method


@dataclass(frozen=True)
class Case:
    curve: NamedCurve
    op: str
    method: str = "default"
    split: str = "none"
    cores: int = 1

    def __str__(self) -> str:
        return f"{self.curve.name} {self.op} {self.method} {self.split} {self.cores}"

    @property
    def exists(self) -> bool:
        return _row_of(self) is not None

    @property
    def row(self) -> Row:
        if (row := _row_of(self)) is None:
            raise ToolError(f"there is no benchmark '{self}'")
        return row

    def runs_on(self, board: Board) -> bool:
        if not self.exists or (self.op == _TILES and board.tiles == 1):
            return False
        if self.row.is_x_only:
            return board.has_x_ladders
        if self.op in EXPERIMENTS and not board.runs_firmware:
            return False
        limits = board.benchmarks
        if self.split != "none" and board.cores == 1:
            return False
        return (
            self.method in (limits.only_methods or METHODS)
            and self.split in (limits.only_splits or SPLITS)
            and self.cores <= board.cores * self.row.tiles
            and not self.op.startswith(limits.lacks_ops)
        )

    @property
    def workload(self) -> Workload:
        return self.row.workload(self.curve, self.op)

    @property
    def baseline(self) -> Case:
        """The fastest way to do the same on one core."""
        return Case(self.curve, self.op, table.baseline_method(self.op))

    @property
    def alone(self) -> Case:
        """The same method on one core, run by the same mechanism. A gain is against this."""
        return replace(self, split=self.split if self.row.runs_lists else "none", cores=1)

    @property
    def option(self) -> int:
        return self.row.option(self.op, self.method)

    @property
    def function(self) -> str:
        """The function of app_ecc_bench that runs it."""
        name = self.row.function.format(op=self.op, curve=self.curve.identifier)
        return f"bench_{name}".replace("-", "_")

    @property
    def configuration(self) -> Configuration:
        """The image reserves just the cores that the case uses."""
        row, options = self.row, []
        if row.is_study:
            options.append(api.STUDY)
        if row.tiles > 1:
            options.append(f"BENCH_TILES={row.tiles}")
        curve = ladders.CURVES[0] if row.is_x_only else self.curve
        return Configuration.of([curve], *options, max_cores=self.cores // row.tiles)


@cache
def _row_of(case: Case) -> Row | None:
    rows = (row for row in table.rows_for(case.op, case.method) if case.split in row.splits)
    row = next((row for row in rows if row.curves.include(case.curve)), None)
    if row and (row.runs_lists or (case.split == "none") == (case.cores == 1)):
        return row
    return None


def _overview(curve: NamedCurve, cores: int) -> list[Case]:
    """One core beside many for the published methods in every split, and then the public API."""
    splits = LASTING if cores > 1 else SPLITS[:1]
    rows = [("field-mul", "comba"), *((op, "default") for op in ("field-mul", *POINT_OPS))]
    rows += [("scalar-mul", "ladder"), ("scalar-mul", "double-add")]
    cases = [Case(curve, op, method, split, cores) for op, method in rows for split in splits]
    public = ("field-sqr", "field-inv", "scalar-mul", *PROTOCOLS)
    return cases + [Case(curve, op, "default", splits[-1], cores) for op in public]


def _for_the_summary(curve: NamedCurve, board: Board) -> list[Case]:
    """Each split of its rows, on every count of cores that the split can use."""
    ops = [op for op, is_binary in SUMMARISED if is_binary == curve.field.is_binary]
    every = itertools.product(ops, LASTING, range(2, board.cores + 1))
    cases = (Case(curve, op, "default", split, cores) for op, split, cores in every)
    return [c for c in cases if c.exists and c.cores <= c.row.usable_cores(c.split, board)]


def _splits_for(op: str, method: str, cores: int, wanted: Sequence[str]) -> Sequence[str]:
    """With none wanted, every split for an experiment, and otherwise the last that lasts."""
    offered = {split for row in table.rows_for(op, method) for split in row.splits}
    usual = SPLITS if op in EXPERIMENTS else [split for split in LASTING if split in offered][-1:]
    return ["none", *(wanted or usual)] if cores == 1 else wanted or usual


def _in_all(op: str, cores: int, board: Board) -> int:
    return board.tiles * min(cores, board.most_speed_up) if op == _TILES and cores > 1 else cores


def _check_curves(curves: Sequence[NamedCurve], methods: Sequence[str], board: Board) -> None:
    wants_x_ladders = set(methods) == {"x-ladder"} or set(curves) & set(ladders.DERIVED)
    if wants_x_ladders and not board.has_x_ladders:
        names = " or ".join(name for name, other in boards.BOARDS.items() if other.has_x_ladders)
        raise ToolError(f"x-ladder, p168, oef176 and gf167 are timed with --target {names}")
    known = list(dict.fromkeys([*board.timed_curves, *board.all_curves]))
    if others := [curve.name for curve in curves if curve not in known]:
        names = ", ".join(curve.name for curve in known)
        raise ToolError(f"{board.title} has no {others[0]}; choose from {names}")


def select(
    curves: Sequence[NamedCurve],
    ops: Sequence[str] = (),
    methods: Sequence[str] = (),
    splits: Sequence[str] = (),
    cores: Sequence[int] = (),
    board: Board = boards.DEFAULT,
) -> list[Case]:
    """The cases among all the combinations. With no op, method or split, those of the overview."""
    _check_curves(curves, methods, board)
    if not board.shares_work:  # with no splits to compare, its overview is of ops and methods
        ops = ops or ["field-add", *(op for op in OPS if op not in ON_REQUEST)]
    counts = cores or board.usual_cores
    if not board.runs_firmware and min(counts) > board.cores:
        raise ToolError(f"on {board.title}, --cores counts multipliers: 1 to {board.cores}")
    if ops or methods or splits:
        wanted = methods or board.benchmarks.usual_methods
        choices = itertools.product(curves, ops or OPS, wanted, counts)
        asked = [
            Case(curve, op, method, split, _in_all(op, count, board))
            for curve, op, method, count in choices
            for split in _splits_for(op, method, count, splits)
            if ops or op not in ON_REQUEST
        ]
    else:
        asked = [case for curve in curves for count in counts for case in _overview(curve, count)]
        if not cores:
            asked += [case for curve in curves for case in _for_the_summary(curve, board)]
    cases = [case for case in dict.fromkeys(asked) if case.runs_on(board)]
    if splits and "none" not in splits:  # one core is there only as the measure of the others
        shared = {(case.curve, case.op, case.method) for case in cases if case.split != "none"}
        cases = [case for case in cases if (case.curve, case.op, case.method) in shared]
    if not cases:
        note = board.benchmarks.note
        raise ToolError(
            f"no benchmark for {board.title} matches. {note}" if note else _nothing_matches(ops)
        )
    return sorted(cases, key=lambda c: rank(c, curves))


def rank(case: Case, curves: Sequence[NamedCurve]) -> tuple[int, ...]:
    places = OPS.index(case.op), METHODS.index(case.method), SPLITS.index(case.split)
    return curves.index(case.curve), *places, case.cores


def _nothing_matches(ops: Sequence[str]) -> str:
    lead = "no benchmark matches. Split 'none' is one core and the others are 2 to 8, and "
    return "\n  ".join([f"{lead}{_TILES} needs two tiles. There are:", *table.choices(ops or OPS)])
