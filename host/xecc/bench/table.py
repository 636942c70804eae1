"""Everything that the benchmark can time, as one table.

A case is valid if a row has it. That row names its C function and its check, and the help and the
refusals are written from the rows. The first row of an operation is its one-core baseline.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ..base.errors import ToolError
from ..codegen.formulas import groups, staging
from ..codegen.formulas.experiment import Experiment
from ..codegen.formulas.experiments import experiment
from ..codegen.formulas.formula import Op
from ..codegen.formulas.formulas import Family
from ..curves import Curve, NamedCurve, api, curve25519, ladders
from ..targets.board import Board
from . import workloads
from .workloads import FIXED_SCALARS, Workload

SPLITS = tuple(api.SPLITS)
FORKED = tuple(split for split in SPLITS if split.endswith("/forked"))
LASTING = tuple(split for split in SPLITS[1:] if split not in FORKED)
"""Those whose workers last the whole operation."""
PROTOCOLS = ("keygen", "ecdh", "sign", "verify")
GROUPED = [name + suffix for name in api.CHAINS for suffix in groups.SUFFIXES.values()]
"""The first is compiled. _LISTED_DOUBLE_ADD is the same, but interpreted as all the others are."""
_LISTED_DOUBLE_ADD = "double-add/1"
LISTED = [_LISTED_DOUBLE_ADD, *GROUPED[1:]]
EXPERIMENTS = tuple(each.op for each in experiment)
X_FIELD_OPS = {"field-mul": Op.MUL, "field-sqr": Op.SQR, "field-add": Op.ADD}


@dataclass(frozen=True)
class Curves:
    """Some curves, and the words for them."""

    words: str
    include: Callable[[NamedCurve], bool]


def _of_table(words: str, test: Callable[[Curve], bool]) -> Curves:
    return Curves(words, lambda c: isinstance(c, Curve) and c not in ladders.DERIVED and test(c))


def _just(*curves: NamedCurve) -> Curves:
    return Curves(", ".join(curve.name for curve in curves), curves.__contains__)


_ANY = _of_table("", lambda curve: True)
_PRIME = _of_table("a prime curve", lambda curve: not curve.field.is_binary)
_BINARY = _of_table("a binary curve", lambda curve: curve.field.is_binary)
_NIST = _of_table("secp128r1, P-192, P-256 or P-384", lambda curve: "nist" in curve.field.kernels)
_GF163 = _of_table("K-163 or B-163", lambda curve: curve.field.name == "gf163")


@dataclass(frozen=True)
class Row:
    """Every combination of its operations, methods, splits and curves is a case."""

    ops: Sequence[str]
    methods: Sequence[str]
    splits: Sequence[str]
    """The split "none" is one core, and every other is 2 to 8, or with `runs_lists` 1 to 8."""
    function: str
    """In app_ecc_bench, after bench_. {op} and {curve} stand for those of the case."""
    curves: Curves = _ANY
    workload: Callable[[NamedCurve, str], Workload] = workloads.of_api
    option: Callable[[str, str], int] = lambda op, method: 0
    """From the op and the method, what tells this case from the others that its function runs."""
    is_study: bool = False
    """Whether it is built with ECC_CONF_STUDY."""
    is_single_operation: bool = False
    """Unless its split is a forked one, it is timed with its workers already waiting."""
    runs_lists: bool = False
    """Its splits are interpreted, while "none" is a script. So each is its own baseline."""
    most_cores: int = 0
    """That its method can use, where that is fewer than its split could."""
    is_x_only: bool = False
    tiles: int = 1
    """It takes as many cores on each, and its case counts them all."""

    def usable_cores(self, split: str, board: Board) -> int:
        """The most that the firmware starts in that split, however many it is given."""
        if split.partition("/")[0] == "columns":
            return board.cores
        most = board.most_speed_up if split == "scheduled" else staging.MAX_CORES
        return self.tiles * min(most, self.most_cores or most)


def _field_op(op: str, _: str) -> int:
    return X_FIELD_OPS.get(op, Op.END).value


def _product(_: str, method: str) -> int:
    return api.PRODUCTS[method]


def _chain(_: str, method: str) -> int:
    name, _, size = method.partition("/")
    return 4 * api.CHAINS[name] + int(size or 1)


_DEFAULT, _ONE, _SCHEDULED = ["default"], ["none"], ["scheduled"]
_COLUMNS = ("none", "columns", "columns/forked")
_BY_STAGE_OR_COLUMN = tuple(split for split in LASTING if split != "scheduled")
_COMBA_SIZES = ("comba-32", "comba-16", "comba-8")
_ON_ANY_CURVE = ("double-add", _LISTED_DOUBLE_ADD, "double-add-always")
"""Of the chains and groups. The others need a prime curve."""
_CALLS = (*PROTOCOLS, "boot-check", "sha256")

_single = partial(Row, workload=workloads.of_arithmetic, is_single_operation=True)
_study = partial(Row, is_study=True)
_single_study = partial(_single, is_study=True)
_forked = partial(_study, splits=FORKED, runs_lists=True)
_of_25519 = partial(Row, workload=workloads.of_25519)
_x_only = partial(_study, workload=workloads.of_x_only, option=_field_op, is_x_only=True)


def _shared_product(op: str, curves: Curves) -> list[Row]:
    shared = partial(_single_study, [op], curves=curves, option=_field_op)
    return [
        _single([op], _DEFAULT, _ONE, "{op}"),
        shared(_DEFAULT, ["columns"], "split_product"),
        shared(_DEFAULT, ["columns/forked"], "forked_product"),
        shared(["comba"], _COLUMNS, "comba_product"),
    ]


def _formulas(ops: Sequence[str], curves: Curves, prefix: str = "") -> list[Row]:
    return [
        _single(ops, _DEFAULT, _ONE, prefix + "{op}", curves),
        _single_study(ops, _DEFAULT, LASTING, f"split_{prefix}{{op}}", curves),
        _single_study(ops, _DEFAULT, FORKED, f"forked_{prefix}{{op}}", curves, runs_lists=True),
    ]


def _experiment(own: Experiment) -> list[Row]:
    families = own.program.families
    words = f"a curve like {' or '.join(family.value for family in families)}"
    return _formulas([own.op], _of_table(words, lambda c: Family.of(c) in families), "own_")


def _chains(op: str, methods: Sequence[str], splits: Sequence[str]) -> list[Row]:
    on_any = [method for method in methods if method in _ON_ANY_CURVE]
    on_prime = [method for method in methods if method not in _ON_ANY_CURVE]
    made = partial(_study, [op], splits=splits, function="chain_{op}", option=_chain)
    most = groups.MAX_CORES
    return [made(on_any, most_cores=most), made(on_prime, curves=_PRIME, most_cores=most)]


def _calls_of_25519(curve: NamedCurve, *ops: str) -> list[Row]:
    return [
        _of_25519(ops, _DEFAULT, _ONE, "{curve}_{op}", _just(curve)),
        _of_25519(ops, _DEFAULT, _SCHEDULED, "par_{curve}_{op}", _just(curve)),
    ]


_gf163 = partial(
    _single_study, ["field-mul", "poly-mul"], function="gf163_{op}", curves=_GF163, option=_product
)
_fixed = partial(_study, curves=_BINARY, workload=workloads.of_fixed_scalar)

_OURS: Sequence[Row] = (
    *_shared_product("field-mul", _ANY),
    *_shared_product("field-sqr", _PRIME),
    _gf163(["comb"], _ONE),
    _gf163(_COMBA_SIZES, _COLUMNS),
    _single(["field-add", "field-inv"], _DEFAULT, _ONE, "{op}"),
    _single_study(
        ["field-sqr", "field-add"],
        ["bitwise"],
        _ONE,
        "gf163_{op}",
        _GF163,
        option=lambda *_: api.PRODUCTS["comba-32"],
    ),
    _single_study(["field-reduce"], _DEFAULT, _ONE, "{op}", _PRIME),
    _single_study(["field-mul", "field-reduce"], ["nist"], _ONE, "nist_{op}", _NIST),
    *_formulas(["point-double", "point-add"], _ANY),
    *_formulas(["coz-add", "coz-addc"], _PRIME),
    Row(["scalar-mul"], _DEFAULT, _ONE, "scalar_mul"),
    _study(["scalar-mul"], _DEFAULT, _BY_STAGE_OR_COLUMN, "split_scalar_mul"),
    Row(["scalar-mul"], _DEFAULT, _SCHEDULED, "par_scalar_mul"),
    _forked(["scalar-mul"], _DEFAULT, function="forked_scalar_mul"),
    _study(["scalar-mul"], ["ladder"], _ONE, "ladder"),
    _study(["scalar-mul"], ["ladder"], LASTING, "split_ladder"),
    _forked(["scalar-mul"], ["ladder"], function="forked_ladder"),
    _study(["scalar-mul"], ["double-add"], _ONE, "double_add"),
    _study(["scalar-mul"], ["double-add"], LASTING, "split_double_add"),
    _forked(["scalar-mul"], ["double-add"], function="split_double_add"),
    *_chains("scalar-mul", LISTED, ["none", "scheduled"]),
    *_chains("recode", list(api.CHAINS), _ONE),
    _fixed(FIXED_SCALARS, ["double-add"], ["none", *LASTING], "any_multiple"),
    _fixed(FIXED_SCALARS, ["double-add"], FORKED, "any_multiple", runs_lists=True),
    Row(PROTOCOLS, _DEFAULT, _ONE, "{op}"),
    Row(["verify-prepared"], _DEFAULT, _ONE, "{op}", _PRIME),
    Row(["verify-prepared"], _DEFAULT, _SCHEDULED, "par_{op}", _PRIME),
    Row(["verify-batch"], _DEFAULT, ["none", "scheduled"], "verify_batch"),
    Row(["verify-tiles"], _DEFAULT, _ONE, "verify_tiles"),
    Row(["verify-tiles"], _DEFAULT, _SCHEDULED, "verify_tiles", tiles=2),
    Row(["boot-check", "sha256"], _DEFAULT, _ONE, "{op}"),
    Row(_CALLS, _DEFAULT, _SCHEDULED, "par_{op}"),
    *_calls_of_25519(curve25519.X25519, "keygen", "ecdh"),
    *_calls_of_25519(curve25519.ED25519, "keygen", "sign", "verify"),
    _x_only(["scalar-mul"], ["x-ladder"], _ONE, "x_ladder_{curve}", _just(*ladders.CURVES)),
    _x_only(list(X_FIELD_OPS), _DEFAULT, _ONE, "x_field_{curve}", _just(*ladders.DERIVED)),
)
if _taken := {op for row in _OURS for op in row.ops} & set(EXPERIMENTS):
    raise ToolError(f"the experiment {min(_taken)} needs a name that the benchmark does not have")
ROWS = (*_OURS, *(row for own in experiment for row in _experiment(own)))

OPS = tuple(dict.fromkeys(op for row in ROWS for op in row.ops))
_CHAIN_ORDER = {method: place for place, method in enumerate([GROUPED[0], *LISTED, "x-ladder"])}
METHODS = tuple(
    sorted(
        dict.fromkeys(method for row in ROWS for method in row.methods),
        key=lambda method: _CHAIN_ORDER.get(method, -1),
    )
)
"""In the order of the rows, but with each chain's groups beside it."""


def rows_for(op: str, method: str) -> list[Row]:
    return [row for row in ROWS if op in row.ops and method in row.methods]


def row_named(op: str, method: str, split: str) -> Row | None:
    """For a stored result, whose names this version may not know."""
    return next((row for row in rows_for(op, method) if split in row.splits), None)


def baseline_method(op: str) -> str:
    return next(row.methods[0] for row in ROWS if op in row.ops)


def choices(ops: Sequence[str]) -> list[str]:
    """A line for each method of those operations, with its splits and the curves that it needs."""
    splits: dict[tuple[str, str, str], list[str]] = {}
    for op in ops:
        for method in METHODS:
            for row in rows_for(op, method):
                splits.setdefault((op, method, row.curves.words), []).extend(row.splits)
    return [
        f"--op {op} --method {method} --split {','.join(sorted(own, key=SPLITS.index))}"
        + (f" (needs {curves})" if curves else "")
        for (op, method, curves), own in splits.items()
    ]
