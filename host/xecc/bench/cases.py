"""What can be timed, and which of it a command line asks for."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from ..base.errors import ToolError
from ..codegen.formulas import groups
from ..codegen.formulas.formula import Op
from ..curves import Curve, api, curve25519, ladders
from ..targets import boards
from ..targets.board import Board
from ..targets.firmware import Configuration
from .workloads import FIXED_SCALARS, Workload, workload, x_only_workload

SPLITS = tuple(api.SPLITS)
FORKED = tuple(split for split in SPLITS if split.endswith("/forked"))
LASTING = tuple(split for split in SPLITS[1:] if split not in FORKED)
"""Those whose workers last the whole operation."""
_POINT_OPS = ("point-double", "point-add", "coz-add", "coz-addc")
PROTOCOLS = ("keygen", "ecdh", "sign", "verify")
_SHARED = ("none", "scheduled")
_COLUMNS = ("none", "columns", "columns/forked")

GROUPED = [name + suffix for name in api.CHAINS for suffix in groups.SUFFIXES.values()]
_TILES = "verify-tiles"
"""On several cores it takes as many on each of two tiles, and its case counts them all."""
ON_REQUEST = ("field-add", "verify-batch", _TILES, "boot-check", "recode", *FIXED_SCALARS)

# The splits of each operation and method.
_CHOICES: dict[tuple[str, str], tuple[str, ...]] = {
    **{(op, m): _COLUMNS for op in ("field-mul", "field-sqr") for m in ("default", "comba")},
    **{
        (op, method): ("none",) if method == "comb" else _COLUMNS
        for op in ("field-mul", "poly-mul")
        for method in reversed(api.PRODUCTS)
    },
    **{(op, "default"): ("none",) for op in ("field-add", "field-inv")},
    **{(op, "default"): SPLITS for op in _POINT_OPS},
    **{("scalar-mul", method): SPLITS for method in ("default", "ladder", "double-add")},
    **{("scalar-mul", method): _SHARED for method in GROUPED[1:]},
    **{("recode", method): ("none",) for method in api.CHAINS},
    **{(op, "double-add"): SPLITS for op in FIXED_SCALARS},
    **{
        (op, "default"): _SHARED
        for op in (*PROTOCOLS, "verify-batch", _TILES, "boot-check", "sha256")
    },
}
OPS = tuple(dict.fromkeys(op for op, _ in _CHOICES))
METHODS = (*dict.fromkeys(method for _, method in _CHOICES), "x-ladder")

X_FIELD_OPS = {"field-mul": Op.MUL, "field-sqr": Op.SQR, "field-add": Op.ADD}


_OF_25519 = {
    curve: [(op, "default") for op in ops]
    for curve, ops in (
        (curve25519.X25519, ("keygen", "ecdh")),
        (curve25519.ED25519, ("keygen", "sign", "verify")),
    )
}


def marked(method: str) -> str:
    """The name, with a star if the method is variable-time."""
    name = method.partition("/")[0]
    is_variable = name == "comb" or (name in api.CHAINS and name != "double-add-always")
    return method + "*" * is_variable


@dataclass(frozen=True)
class Case:
    curve: Curve
    op: str
    method: str = "default"
    split: str = "none"
    cores: int = 1

    def __str__(self) -> str:
        return f"{self.curve.name} {self.op} {self.method} {self.split} {self.cores}"

    @property
    def _suits_field(self) -> bool:
        field = self.curve.field
        if self.method in api.PRODUCTS:
            return field.name == "gf163"
        if self.op in FIXED_SCALARS:
            return field.is_binary
        is_split_square = self.op == "field-sqr" and self._is_shared_product
        needs_prime = self.method in GROUPED and self.method not in (
            "double-add",
            "double-add-always",
        )
        return not (field.is_binary and (self.op[:3] == "coz" or is_split_square or needs_prime))

    @property
    def exists(self) -> bool:
        return (
            self.split in _CHOICES.get((self.op, self.method), ())
            and (self.split == "none") == (self.cores == 1)
            and self._suits_field
        )

    def runs_on(self, board: Board) -> bool:
        limits = board.benchmarks
        if self.curve in curve25519.CURVES and (self.op, self.method) not in _OF_25519[self.curve]:
            return False
        if self.method == "x-ladder":
            return board.has_x_ladders and self.op == "scalar-mul" and self.curve in ladders.CURVES
        if self.op == _TILES and board.tiles == 1:
            return False
        if self.is_x_only:
            return board.has_x_ladders and self.op in X_FIELD_OPS and self.method == "default"
        has_method = self.method in (limits.only_methods or METHODS)
        has_cores = self.split in (limits.only_splits or SPLITS)
        has_cores &= self.cores <= board.cores * self.tiles
        return self.exists and has_method and has_cores and not self.op.startswith(limits.lacks_ops)

    @property
    def _is_shared_product(self) -> bool:
        is_product = self.op in ("field-mul", "field-sqr") and self.method not in api.PRODUCTS
        return is_product and (self.cores > 1 or self.method == "comba")

    @property
    def has_waiting_workers(self) -> bool:
        """Whether the time leaves out the start and the end of its `par`."""
        return self.split in LASTING and self.op.startswith(("field", "poly", "point", "coz"))

    @property
    def is_x_only(self) -> bool:
        return self.method == "x-ladder" or self.curve in ladders.DERIVED

    @property
    def workload(self) -> Workload:
        return (x_only_workload if self.is_x_only else workload)(self.curve, self.op)

    @property
    def baseline(self) -> Case:
        """The fastest way to do the same on one core."""
        return Case(self.curve, self.op, next(m for op, m in _CHOICES if op == self.op))

    @property
    def option(self) -> int:
        """What tells this method from the others that its function runs."""
        name, _, size = self.method.partition("/")
        if self.is_x_only or self._is_shared_product:
            return X_FIELD_OPS.get(self.op, Op.END).value
        return api.PRODUCTS.get(name) or 4 * api.CHAINS.get(name, 0) + int(size or 1)

    @property
    def is_study(self) -> bool:
        is_public = self.split == "none" or (
            self.split == "scheduled" and self.op not in _POINT_OPS
        )
        return self.method != "default" or not is_public or self.is_x_only

    @property
    def function(self) -> str:
        """The function of app_ecc_bench that runs it."""
        name = self.method if self.op == "scalar-mul" and self.method != "default" else self.op
        name = f"{self.curve.identifier}_{name}" if self.curve in curve25519.CURVES else name
        if self.is_x_only:
            name = f"x_{'ladder' if self.op == 'scalar-mul' else 'field'}_{self.curve.name}"
        elif self.method in api.PRODUCTS:
            name = f"gf163_{self.op}"
        elif self.op in FIXED_SCALARS:
            name = "any_multiple"
        elif self.op == "recode" or self.method in GROUPED[1:]:
            name = f"chain_{self.op}"
        elif self._is_shared_product:
            name = "comba_product" if self.method == "comba" else "split_product"
        elif self.is_study and self.cores > 1:
            name = f"split_{name}"
        elif self.cores > 1 and self.op not in ("verify-batch", _TILES):
            name = f"par_{name}"
        return f"bench_{name}".replace("-", "_")

    @property
    def tiles(self) -> int:
        return 2 if self.op == _TILES and self.cores > 1 else 1

    @property
    def configuration(self) -> Configuration:
        """The image reserves just the cores that the case uses."""
        options = [api.STUDY] if self.is_study else []
        options += [f"BENCH_TILES={self.tiles}"] * (self.tiles > 1)
        curve = ladders.CURVES[0] if self.is_x_only else self.curve
        return Configuration.of([curve], *options, max_cores=self.cores // self.tiles)


def _overview(curve: Curve, cores: int) -> list[Case]:
    """One core beside many for the published methods in every split, and then the public API."""
    splits = LASTING if cores > 1 else SPLITS[:1]
    rows = [("field-mul", "comba"), *((op, "default") for op in ("field-mul", *_POINT_OPS))]
    rows += [("scalar-mul", "ladder"), ("scalar-mul", "double-add")]
    cases = [Case(curve, op, method, split, cores) for op, method in rows for split in splits]
    public = ("field-sqr", "field-inv", "scalar-mul", *PROTOCOLS)
    return cases + [Case(curve, op, "default", splits[-1], cores) for op in public]


def _splits_for(op: str, method: str, cores: int, wanted: Sequence[str]) -> Sequence[str]:
    if cores == 1:
        return ["none"]
    return wanted or [split for split in _CHOICES.get((op, method), ()) if split in LASTING][-1:]


def _in_all(op: str, cores: int, board: Board) -> int:
    return board.tiles * min(cores, board.most_speed_up) if op == _TILES and cores > 1 else cores


def _check_curves(curves: Sequence[Curve], methods: Sequence[str], board: Board) -> None:
    wants_x_ladders = set(methods) == {"x-ladder"} or set(curves) & set(ladders.DERIVED)
    if wants_x_ladders and not board.has_x_ladders:
        names = " or ".join(name for name, other in boards.BOARDS.items() if other.has_x_ladders)
        raise ToolError(f"x-ladder, p168, oef176 and gf167 are timed with --target {names}")
    known = [*board.timed_curves, *(curve25519.CURVES if board.runs_firmware else ())]
    if others := [curve.name for curve in curves if curve not in known]:
        names = ", ".join(curve.name for curve in known)
        raise ToolError(f"{board.title} has no {others[0]}; choose from {names}")


def select(
    curves: Sequence[Curve],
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
        if not cores:  # enough points for the report's curve of speed-up
            between = (*range(2, board.most_speed_up), board.cores)
            asked += [Case(c, "ecdh", "default", "scheduled", n) for c in curves for n in between]
    cases = [case for case in dict.fromkeys(asked) if case.runs_on(board)]
    if splits and "none" not in splits:  # one core is there only as the measure of the others
        shared = {(case.curve, case.op, case.method) for case in cases if case.cores > 1}
        cases = [case for case in cases if (case.curve, case.op, case.method) in shared]
    if not cases:
        note = board.benchmarks.note
        raise ToolError(
            f"no benchmark for {board.title} matches. {note}" if note else _nothing_matches(ops)
        )
    return sorted(cases, key=lambda c: rank(c, curves))


def rank(case: Case, curves: Sequence[Curve]) -> tuple[int, ...]:
    places = OPS.index(case.op), METHODS.index(case.method), SPLITS.index(case.split)
    return curves.index(case.curve), *places, case.cores


def _nothing_matches(ops: Sequence[str]) -> str:
    lines = [
        f"\n  --op {op} --method {method} --split {','.join(splits)}"
        for (op, method), splits in _CHOICES.items()
        if op in ops or not ops
    ]
    return (
        "no benchmark matches. Split 'none' is one core and the others are 2 to 8; co-Z "
        "operations, split squares, groups and addition chains need a prime curve, mul-by-* a "
        "binary one, comb and comba-* K-163 or B-163, and verify-tiles two tiles. X25519 has only "
        "keygen and ecdh, and Ed25519 keygen, sign and verify. "
        "There are:" + "".join(lines)
    )
