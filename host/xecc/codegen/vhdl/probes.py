"""A ROM for measuring: it runs one formula at a time, on registers that the host sets and reads.

Its key is the number of a routine. The units are the same as in any other processor.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache

from ...curves import Curve
from ..formulas import formulas, groups, powers
from ..formulas.formula import Formula, Value
from ..formulas.formula import Register as R
from ..formulas.formulas import Family
from .design import PLAIN_ONE, RADIX_SQUARED
from .methods import Controller, Dispatch
from .routines import Give, Routine, Take

PAIRS = ((R.X1, R.Y1), (R.Z1, R.X2), (R.Y2, R.Z2), (R.X3, R.Y3), (R.C2, R.Z1))
"""The registers that the host can set and read, two at a time. It sets the last pair first."""
_DIGITS = 6


def _formula(describe: Callable[[Value, Value], dict[R, Value]], x: R, y: R) -> Formula:
    formula = Formula()
    formula.write(**{r.name: value for r, value in describe(*formula.read(x, y)).items()})
    return formula


def _scaled(pair: tuple[R, R], factor: R) -> Formula:
    def describe(x: Value, y: Value) -> dict[R, Value]:
        (by,) = x.formula.read(factor)
        return {pair[0]: x * by, pair[1]: y * by}

    return _formula(describe, *pair)


def _operations(curve: Curve) -> Mapping[str, Formula]:
    """By the benchmark's names, on its registers, and then by the paper's."""
    fields: dict[str, Callable[[Value, Value], dict[R, Value]]] = {
        "field-mul": lambda x, y: {R.X1: x * y},
        "field-sqr": lambda x, _: {R.X1: x.sqr()},
        "field-add": lambda x, y: {R.X1: x + y},
        "field-inv": lambda x, _: {R.X1: powers.inverse(curve.field, x)},
    }
    points: dict[str, groups.Operation] = {
        "point-double": formulas.double,
        "point-add": formulas.add_affine,
        "coz-add": formulas.coz_add,
        "coz-addc": formulas.coz_addc,
    }
    return {
        **{name: _formula(describe, R.X1, R.Y1) for name, describe in fields.items()},
        **{name: groups.group([describe], Family.of(curve)) for name, describe in points.items()},
        **{name: groups.of_the_paper(name) for name in groups.TABLE_V},
    }


@cache
def _routines(curve: Curve) -> dict[object, Routine]:
    """A read leaves its pair plain, so each pair is read once."""
    made: dict[object, Routine] = {"nothing": ()}
    for pair in PAIRS:
        made["set", pair] = Take(*pair), _scaled(pair, RADIX_SQUARED)
        made["read", pair] = _scaled(pair, PLAIN_ONE), Give(*pair)
    return made | {name: (formula,) for name, formula in _operations(curve).items()}


def digits_of(curve: Curve, name: object) -> str:
    return f"{list(_routines(curve)).index(name):0{_DIGITS}b}"


@cache
def controller(curve: Curve) -> Controller:
    by_digits = {digits_of(curve, name): routine for name, routine in _routines(curve).items()}

    def pick(_state: int, digits: str) -> Dispatch:
        return Dispatch(by_digits.get(digits, ()), 0, len(digits), is_final=True)

    return Controller("probes", (), pick, _DIGITS, _DIGITS, states=1)
