"""The point formulas of X25519 and Ed25519. Every one is right for all points.

An Edwards point is (X1, Y1, Z1) with T in X2, where x = X/Z, y = Y/Z and xy = T/Z (Hisil, Wong,
Carter and Dawson, 2008). A point that is to be added is an entry, in Y2, Z2, C1 and C2: y + x,
y - x, 2dxy and 2, all times any one factor. An affine entry has the factor 1/2, and so no C2.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .formula import Formula, Op, Value
from .formula import Register as R
from .formulas import Family, Point, Program


def _point(f: Formula) -> Point:
    return f.read(R.X1, R.Y1, R.Z1, R.X2)


def _write(f: Formula, p: Point) -> None:
    f.write(**dict(zip(("X1", "Y1", "Z1", "X2"), p, strict=False)))


def _from_ratios(e: Value, g: Value, h: Value, f: Value, has_t: bool) -> Point:
    """The point (e/g, h/f). Only an addition reads T."""
    return e * f, g * h, f * g, *([e * h] if has_t else [])


def _double_ratios(p: Point) -> tuple[Value, Value, Value, Value]:
    """With a = -1, x' = 2xy / (y^2 - x^2) and y' = (x^2 + y^2) / (2 + x^2 - y^2)."""
    x, y, z, *_ = p
    h, g = x.sqr() + y.sqr(), x.sqr() - y.sqr()
    return h - (x + y).sqr(), g, h, g.apply(Op.ADD_TWICE, z.sqr())


def _sum(p: Point, entry: Point) -> Point:
    """The entry is negated if the digit is odd: that swaps y + x with y - x, and negates xy."""
    (x, y, z, t), (plus, minus, product, *two) = p, entry
    a, b = (y - x) * minus.or_if_odd(plus), (y + x) * plus.or_if_odd(minus)
    c, d = t * product.negate_if_odd(), z * two[0] if two else z
    return _from_ratios(b - a, d + c, b + a, d - c, has_t=True)


def x25519_step(f: Formula) -> None:
    """RFC 7748's ladder step, on X and Z alone. Point 1 becomes the sum of the two points, and
    point 2 twice point 2 if the digit is odd, or else twice point 1. X3 is their difference."""
    x1, z1, x2, z2, u = f.read(R.X1, R.Z1, R.X2, R.Z2, R.X3)
    da, cb = (x1 - z1) * (x2 + z2), (x1 + z1) * (x2 - z2)
    aa, bb = (x1 + z1).or_if_odd(x2 + z2).sqr(), (x1 - z1).or_if_odd(x2 - z2).sqr()
    e = aa - bb
    f.write(X1=(da + cb).sqr(), Z1=u * (da - cb).sqr(), X2=aa * bb, Z2=e * aa.apply(Op.ADD_A24, e))


def edwards_double(f: Formula) -> None:
    """The point is doubled."""
    _write(f, _from_ratios(*_double_ratios(_point(f)), has_t=True))


def edwards_double_without_t(f: Formula) -> None:
    """The same, for a point that will be doubled again."""
    _write(f, _from_ratios(*_double_ratios(_point(f)), has_t=False))


def edwards_add(f: Formula) -> None:
    """The entry is added to the point, negated if the digit is odd."""
    _write(f, _sum(_point(f), f.read(R.Y2, R.Z2, R.C1, R.C2)))


def edwards_add_affine(f: Formula) -> None:
    """The same, for an affine entry."""
    _write(f, _sum(_point(f), f.read(R.Y2, R.Z2, R.C1)))


def edwards_add_point(f: Formula) -> None:
    """The point in Y2, Z2, C1 and C2 is added to the point. X3 holds 2d."""
    (x, y, z, t), (x2, y2, z2, t2, d2) = _point(f), f.read(R.Y2, R.Z2, R.C1, R.C2, R.X3)
    a, b, c, d = (y - x) * (y2 - x2), (y + x) * (y2 + x2), t * t2 * d2, z * (z2 + z2)
    _write(f, _from_ratios(b - a, d + c, b + a, d - c, has_t=True))


def edwards_chain(f: Formula) -> None:
    """The point is offered to another core, and doubled. In place of T it has two factors of T, in
    X2 and Y2, so that only a point that is taken costs that product."""
    f.hand_over(R.Y2)
    e, g, h, below = _double_ratios(_point(f))
    x, y, z = _from_ratios(e, g, h, below, has_t=False)
    f.write(X1=x, Y1=y, Z1=z, X2=e, Y2=h)


def _program(describe: Callable[[Formula], None], **settings: Any) -> Program:
    def formula(_: Family) -> Formula:
        describe(made := Formula())
        return made

    name, summary = describe.__name__, describe.__doc__ or ""
    return Program(name, summary, formula, families=(Family.CURVE25519,), **settings)


PROGRAMS = [
    _program(x25519_step, is_loop=True, scheduled=True),
    *map(_program, (edwards_double, edwards_double_without_t, edwards_add, edwards_add_affine)),
    _program(edwards_add_point, scheduled=True, sequential=False, core_counts=(2, 3, 4)),
    _program(
        edwards_chain,
        is_loop=True,
        scheduled=True,
        sequential=False,
        core_counts=(2, 3, 4),
        spare_cores=1,
    ),
]
