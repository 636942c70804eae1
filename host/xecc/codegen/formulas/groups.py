"""The point operations of Byrne et al.'s four methods, alone and in groups of two and three.

Point 1 is Jacobian. In the co-Z operations (X2, Y2) shares its Z, and (X3, Y3) is the affine base.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from . import chain, formulas
from .experiments import experiment
from .formula import Formula, Grouped, Op, Value
from .formula import Register as R
from .formulas import PRIME, PROGRAMS, WEIERSTRASS, Family, Point, Program, coz_sum, rescaled

MAX_SIZE = 3
SUFFIXES = {1: "", 2: "/2", 3: "/3"}
"""Of a method's name, by the size of its groups."""
MAX_CORES = 4
Operation = Callable[[Grouped, Family], None]


def _pair(f: Formula) -> tuple[Point, Point, Value]:
    return f.read(R.X1, R.Y1), f.read(R.X2, R.Y2), f.read(R.Z1)[0]


def _write_pair(f: Formula, u: Point, v: Point, z: Value) -> None:
    f.write(X1=u[0], Y1=u[1], Z1=z, X2=v[0], Y2=v[1])


def chosen(select: Op, usual: Point, other: Point) -> Point:
    return [a.apply(select, b) for a, b in zip(usual, other, strict=True)]


def fibonacci_step(f: Grouped, _: Family) -> None:
    """(U, V) becomes (U + V, U). This is the paper's PA2."""
    u, v, z = _pair(f)
    total, same, h = coz_sum(u, v)
    _write_pair(f, total, same, z * h)


def euclid_step(f: Grouped, _: Family) -> None:
    """(U, V) becomes (U + V, U) or, by a bit of the digit, (U + V, V)."""
    u, v, z = _pair(f)
    total, same, h = coz_sum(u, v, f.choice())
    _write_pair(f, total, same, z * h)


def _add_to_first(f: Formula, addend: Point) -> tuple[Point, Point, Point, Value]:
    """U + addend, then U and V with the new Z, and that Z."""
    u, v, z = _pair(f)
    total, same, h = coz_sum(u, addend)
    hhh = addend[0] * h.sqr() - same[0]
    return total, same, (v[0] * h.sqr(), v[1] * hhh), z * h


def _base(f: Formula) -> Point:
    return rescaled(f.read(R.X3, R.Y3), f.read(R.Z1)[0])


def add_step(f: Grouped, _: Family) -> None:
    """(U, V) becomes (U + P, V)."""
    total, _same, v, z = _add_to_first(f, _base(f))
    _write_pair(f, total, v, z)


def balanced_step(f: Grouped, _: Family) -> None:
    """A Fibonacci step or, by a bit of the digit, an add step. The first has six dummy products."""
    select = f.choice()
    total, same, v, z = _add_to_first(f, chosen(select, _pair(f)[1], _base(f)))
    _write_pair(f, total, chosen(select, same, v), z)


def byrne_double(f: Grouped, _: Family) -> None:
    """The paper's PD: a Jacobian doubling for any a."""
    x, y, z, a = f.read(R.X1, R.Y1, R.Z1, R.C1)
    slope = x.sqr() + x.sqr() + x.sqr() + a * z.sqr().sqr()
    yy = y.sqr() + y.sqr()
    s = (x + x) * yy
    x3 = slope.sqr().less_twice(s)
    f.write(X1=x3, Y1=(slope * (s - x3)).less_twice(yy.sqr()), Z1=(y + y) * z)


def byrne_add(f: Grouped, _: Family) -> None:
    """The paper's PA: the sum of two Jacobian points, in its 15 products.

    The sixteenth would be Z2^2. Double-and-add never changes point 2, so C2 keeps that.
    """
    x1, y1, z1, z2, zz2 = f.read(R.X1, R.Y1, R.Z1, R.Z2, R.C2)
    (x, y), _same, h = coz_sum((x1 * zz2, y1 * (zz2 * z2)), rescaled(f.read(R.X2, R.Y2), z1))
    f.write(X1=x, Y1=y, Z1=z1 * z2 * h)


def or_dummy(operation: Operation) -> Operation:
    return lambda f, family: f.if_chosen(lambda: operation(f, family))


def group(operations: Iterable[Operation], family: Family) -> Formula:
    formula = Grouped()
    for operation in operations:
        operation(formula, family)
    return formula.finish()


IN_THE_PAPER = {"PD": byrne_double, "PA": byrne_add, "PA2": fibonacci_step, "Add": add_step}

TABLE_V = (
    *("PA", "PD", "PA2", "Add", "PD-PD", "PD-PA", "PA2-PA2", "Add-PA2", "PD-PD-PD", "PD-PD-PA"),
    *("PD-PA-PD", "PA2-PA2-PA2", "Add-PA2-PA2", "PA2-Add-PA2"),
)


def of_the_paper(names: str) -> Formula:
    """A group as the paper writes it, such as PD-PA."""
    return group([IN_THE_PAPER[name] for name in names.split("-")], Family.A_MINUS_3)


# A small letter is an operation whose result is dropped unless a bit of the digit is set.
_LETTERS: dict[str, Operation] = {
    "D": formulas.double,
    "A": formulas.add_affine,
    "E": euclid_step,
    "F": fibonacci_step,
    "G": add_step,
    "B": balanced_step,
}
_LETTERS |= {letter.lower(): or_dummy(operation) for letter, operation in _LETTERS.items()}


def of_letters(word: str, family: Family) -> Formula:
    return group([_LETTERS[letter] for letter in word], family)


NUMBERS = {"double_add": 0, "always": 16, "fibonacci": 32, "euclid": 48, "balanced": 52}
"""Where each method's groups start. ecc_chain.h says how they are numbered from there."""


@cache
def _program(word: str) -> Program:
    name = "group_" + "".join(c.lower() if c.isupper() else f"{c}x" for c in word)
    families = WEIERSTRASS if word in ("D", "A", "a") else PRIME
    formula: Callable[[Family], Formula] = partial(of_letters, word)
    if word in ("D", "A"):
        formula = next(p.formula for p in PROGRAMS if p.name == _LETTERS[word].__name__)
    return Program(
        name,
        "",
        formula,
        families=families,
        scheduled=True,
        core_counts=tuple(range(2, MAX_CORES + 1)),
    )


def _patterns(letters: str, never: Sequence[str]) -> dict[int, str]:
    words = {
        int("1" + "".join(bits), 2): "".join(letters[int(bit)] for bit in bits)
        for size in range(1, MAX_SIZE + 1)
        for bits in itertools.product("01", repeat=size)
    }
    return {n: word for n, word in words.items() if not any(part in word for part in never)}


_WORDS = {
    "double_add": _patterns("DA", ["AA"]),
    "always": {n: w for n, w in _patterns("Da", ["DD", "aa"]).items() if w != "aD"},
    "fibonacci": _patterns("FG", ["GG", "GFG"]),
    "euclid": {1: "E", 2: "EE", 3: "EEE"},
    "balanced": {1: "B", 2: "bF", 3: "bFf"},
}
GROUPS = {
    NUMBERS[method] + number: _program(word)
    for method, words in _WORDS.items()
    for number, word in words.items()
}

OPERATIONS: dict[str, tuple[Operation, tuple[Family, ...]]] = {
    **{
        p.name: (formulas.DESCRIPTIONS[p.name], p.families)
        for p in (*PROGRAMS, chain.BUCKETS, *(x.program for x in experiment))
    },
    **{
        operation.__name__: (operation, PRIME)
        for operation in (euclid_step, fibonacci_step, add_step, balanced_step)
    },
    "byrne_double": (byrne_double, PRIME),
    "byrne_add": (byrne_add, PRIME),
}
"""Every formula by its name, with the families that have it."""
