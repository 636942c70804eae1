"""The chain of doublings that a team runs on a prime curve, from right to left.

The chain is as long as its longest path, so it has coordinates of its own, in which that path is
one square and two products. They are modified Jacobian (Cohen, Miyaji and Ono, 1998), with each
coordinate scaled so that the doubling's factors of 3, 4 and 8 fall away. For the Jacobian point
(X, Y, Z), the chain holds

    x = 3X in X1,   y = 6Y in Y1,   z = 6Z in Z1,   and if a = -3,   w = 9Z^4 in X2.
"""

from __future__ import annotations

from .formula import Formula, Value
from .formula import Register as R
from .formulas import (
    FOR_TEAMS,
    PRIME,
    WINDOW_BITS,
    Family,
    Point,
    first_point,
    gathered,
    jacobian_add,
    program_of,
    second_point,
)


def _read(f: Formula, family: Family) -> Point:
    return f.read(R.X1, R.Y1, R.Z1, *[R.X2] * (family is Family.A_MINUS_3))


def _write(f: Formula, p: Point) -> None:
    f.write(**dict(zip(("X1", "Y1", "Z1", "X2"), p, strict=False)))


def _doubled(p: Point) -> Point:
    """The usual doubling has M = 3(X^2 - Z^4), and gives X' = M^2 - 8XY^2, Z' = 2YZ and
    Y' = M (12XY^2 - M^2) - 8Y^4. Here m is 3M, and the result is the same point with 3Z' as Z."""
    x, y, z, *w = p
    m, yy = x.sqr() - w[0] if w else x.sqr(), y.sqr()
    mm, u, z3 = m.sqr(), yy.sqr(), y * z
    t = x.times_at_once(yy) - mm
    return mm.less_twice(t), m.times_6() * t - u, z3, *(u * each for each in w)


def _as_jacobian(p: Point) -> Point:
    """(12x, 36y, z) is (36X, 216Y, 6Z). The point is negated if the digit is odd."""
    x = p[0].times_6()
    return x + x, p[1].negate_if_odd().times_6().times_6(), p[2]


def to_chain(f: Formula, family: Family) -> None:
    """The Jacobian point 1 is put in the chain's coordinates."""

    def tripled(value: Value) -> Value:
        return value + value + value

    x, y, z = first_point(f)
    w = [tripled(z.sqr()).sqr()] if family is Family.A_MINUS_3 else []
    _write(f, [tripled(x), y.times_6(), z.times_6(), *w])


def from_chain(f: Formula, _: Family) -> None:
    """Point 2 goes from the chain's coordinates to Jacobian ones, negated if the digit is odd."""
    x, y, _z = _as_jacobian(second_point(f))
    f.write(X2=x, Y2=y)


def chain(f: Formula, family: Family) -> None:
    """The chain's point is offered to another core, and doubled."""
    f.hand_over(R.Z1)
    _write(f, _doubled(_read(f, family)))


def buckets(f: Formula, family: Family) -> None:
    """The chain's point, negated if the digit is odd, is added to the digit's table entry, which
    is Jacobian. It is then multiplied by 16."""
    p = _read(f, family)
    total = jacobian_add(gathered(f), _as_jacobian(p))
    for table, value in zip((R.TABLE_X, R.TABLE_Y, R.TABLE_Z), total, strict=True):
        f.scatter(table, value)
    for _ in range(WINDOW_BITS):
        p = _doubled(p)
    _write(f, p)


BUCKETS = program_of(buckets, core_counts=(4, 5), **FOR_TEAMS)
PROGRAMS = [
    program_of(to_chain, families=PRIME),
    program_of(from_chain, families=PRIME),
    program_of(chain, core_counts=(3,), spare_cores=2, **FOR_TEAMS),
    BUCKETS,
]
