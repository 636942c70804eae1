"""Every point formula, written once.

Point 1 is (X1, Y1, Z1) and point 2 is (X2, Y2, Z2). On prime curves C1 is a and C2 is 3b; on binary
curves C1 is the square root of b and C2 is b. Unless it says so, a formula is wrong for infinity,
and an addition is wrong for equal or opposite points: the C that runs it must rule those out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from ...curves import Curve, Field, NamedCurve, find_any
from . import fusion
from .formula import Formula, Op, Value
from .formula import Register as R

WINDOW_BITS = 4
Point = Sequence[Value]


class Family(Enum):
    """Curves that share their formulas. The value is a curve whose kernels stand for them all."""

    A_MINUS_3 = "P-256"
    A_0 = "secp256k1"
    KOBLITZ_1 = "K-163"
    KOBLITZ_0 = "K-233"
    RANDOM = "B-163"
    CURVE25519 = "X25519"

    @staticmethod
    def of(curve: NamedCurve) -> Family:
        if not isinstance(curve, Curve):
            return Family.CURVE25519
        if not curve.field.is_binary:
            return {-3: Family.A_MINUS_3, 0: Family.A_0}[curve.a]
        if curve.b == 1:
            return {0: Family.KOBLITZ_0, 1: Family.KOBLITZ_1}[curve.a]
        return {1: Family.RANDOM}[curve.a]

    @property
    def is_binary(self) -> bool:
        return self in BINARY

    @property
    def typical_field(self) -> Field:
        return find_any(self.value).field


PRIME = (Family.A_MINUS_3, Family.A_0)
_KOBLITZ = (Family.KOBLITZ_1, Family.KOBLITZ_0)
BINARY = (*_KOBLITZ, Family.RANDOM)
WEIERSTRASS = (*PRIME, *BINARY)
"""The families of the curve table. formulas25519.py has the formulas of the other one."""


def first_point(f: Formula) -> Point:
    return f.read(R.X1, R.Y1, R.Z1)


def second_point(f: Formula) -> Point:
    return f.read(R.X2, R.Y2, R.Z2)


def write_first(f: Formula, p: Point) -> None:
    f.write(X1=p[0], Y1=p[1], Z1=p[2])


# Prime curves. Jacobian (X, Y, Z) is (X/Z^2, Y/Z^3), and homogeneous (X, Y, Z) is (X/Z, Y/Z).


def _jacobian_double(family: Family, p: Point) -> Point:
    """Scaled by 1/2, which trades the usual factors 2, 4 and 8 for one halving.

    The tangent has the slope (3x^2 + a) / 2y. With Z' = YZ that is `slope` / Z', where
    slope = 3/2 (X^2 + aZ^4). For a = -3 the bracket is (X - Z^2)(X + Z^2). `s` is the old X with
    the new Z, and Y^4 the old Y. So the last two lines are the affine x' = slope^2 - 2x and
    y' = slope (x - x') - y.

    A point with four coordinates has Z^2 and Z^3 in place of Z.
    """
    x, y, z, *zzz = p
    if family is Family.A_0:
        t = x.sqr()
    else:
        zz = z if zzz else z.sqr()
        t = (x - zz) * (x + zz)
    slope = t.three_halves()
    yy = y.sqr()
    z3 = (z * yy, zzz[0] * (y * yy)) if zzz else (y * z,)
    s = x * yy
    x3 = slope.sqr().less_twice(s)
    return x3, slope * (s - x3) - yy.sqr(), *z3


def _chord(p: Point, q: Point) -> tuple[Value, Value, Value]:
    """The X and Y of the sum of points with one Z, and the factor h that Z gains.

    The slope is rise / h. `v` is p's X with the new Z. There is no use for the rest of p with the
    new Z, which saves a little on coz_sum.
    """
    h, rise = q[0] - p[0], q[1] - p[1]
    hhh, v = h * h.sqr(), p[0] * h.sqr()
    x3 = (rise.sqr() - hhh).less_twice(v)
    return x3, rise * (v - x3) - p[1] * hhh, h


def coz_sum(p: Point, q: Point, select: Op | None = None) -> tuple[Point, Point, Value]:
    """Meloni's addition of points with one Z: p + q, p again, and the factor that Z gains.

    The slope is rise / h. `b` and `c` are the X of p and q with the new Z, so c - b = h^3, and `e`
    is p's Y with it. The sum is then the affine x' = slope^2 - x1 - x2, y' = slope (x1 - x') - y1.

    With `select`, the second result is p or q, whichever that picks.
    """
    h, rise = q[0] - p[0], q[1] - p[1]
    b, c = p[0] * h.sqr(), q[0] * h.sqr()
    x, y = (b.apply(select, c), p[1].apply(select, q[1])) if select else (b, p[1])
    e = y * (c - b)
    x3 = rise.sqr() - (b + c)
    return (x3, rise * (x - x3) - e), (x, e), h


def _coz_addc(p: Point, q: Point) -> tuple[Point, Point, Value]:
    """The conjugate addition: p + q, p - q, and the factor that Z gains."""
    total, (b, e), h = coz_sum(p, q)
    fall = q[1] + p[1]
    x3 = fall.sqr() - (b + q[0] * h.sqr())
    return total, (x3, fall * (x3 - b) - e), h


def coz_ladder_step(p: Point, q: Point) -> tuple[Point, Point, Point, tuple[Value, Value]]:
    """p + q; twice q if the digit is odd, or else twice p; the doubled point less the other, with
    the Z between the two additions; and the factors that Z gains in them.

    Swapping p and q would only negate their difference.
    """
    total, (dx, dy), first = _coz_addc(p, q)
    difference = dx, dy.negate_if_odd()
    doubled, total, second = coz_sum(total, difference)
    return total, doubled, difference, (first, second)


def rescaled(p: Point, z: Value) -> Point:
    return p[0] * z.sqr(), p[1] * (z.sqr() * z)


def _jacobian_add_affine(p: Point, q: Point) -> Point:
    total, _, h = coz_sum(p, rescaled(q, p[2]))
    return *total, p[2] * h


def jacobian_add(p: Point, q: Point) -> Point:
    total, _, h = coz_sum(rescaled(p, q[2]), rescaled(q, p[2]))
    return *total, p[2] * q[2] * h


def _complete_add(f: Formula, p: Point, q: Point) -> Point:
    """Homogeneous, and right for all points (Renes, Costello and Batina, 2016)."""
    a, b3 = f.read(R.C1, R.C2)
    xx, yy, zz = same = [p[i] * q[i] for i in range(3)]
    xy, xz, yz = (
        (p[i] + p[j]) * (q[i] + q[j]) - (same[i] + same[j]) for i, j in ((0, 1), (0, 2), (1, 2))
    )
    t = a * xz + b3 * zz
    below, above = yy - t, yy + t
    u = xx + xx + xx + a * zz
    v = a * (xx - a * zz) + b3 * xz
    return xy * below - yz * v, above * below + u * v, yz * above + xy * u


def gathered(f: Formula) -> Point:
    return [f.gather(table) for table in (R.TABLE_X, R.TABLE_Y, R.TABLE_Z)]


def _times_16(family: Family, p: Point) -> Point:
    for _ in range(WINDOW_BITS):
        p = _jacobian_double(family, p)
    return p


# Binary curves. Lopez-Dahab (X, Y, Z) is (X/Z, Y/Z^2).


def _ld_double(f: Formula, family: Family, p: Point) -> Point:
    """Right for infinity too."""
    x, y, z = p
    z3 = x.sqr() * z.sqr()
    bz4 = z.sqr().sqr() * f.read(R.C2)[0] if family is Family.RANDOM else z.sqr().sqr()
    x3 = x.sqr().sqr() + bz4
    t = y.sqr() + bz4
    return x3, bz4 * z3 + x3 * (t if family is Family.KOBLITZ_0 else t + z3), z3


def _ld_add_affine(family: Family, p: Point, q: Point) -> Point:
    """Equal points give (0, 0, 0), and opposite ones Z = 0 with X not 0."""
    (x1, y1, z1), (x2, y2) = p, q[:2]
    a, b = y2 * z1.sqr() + y1, x2 * z1 + x1
    c = z1 * b
    d = b.sqr() * (c if family is Family.KOBLITZ_0 else c + z1.sqr())
    z3, e = c.sqr(), a * c
    x3 = a.sqr() + d + e
    return x3, (e + z3) * (x3 + x2 * z3) + (x2 + y2) * z3.sqr(), z3


# Lambda coordinates (X, L, Z) have x = X/Z and x + y/x = L/Z.


def _lambda_add(p: Point, q: Point) -> Point:
    """Oliveira, Lopez, Aranha and Rodriguez-Henriquez, 2013. q may have no Z, and be affine.

    Equal points give X = 0, and opposite ones Z = 0 with X not 0.
    """
    x1, l1, zz = (value * q[2] for value in p) if len(q) == 3 else p
    x2 = q[0] * p[2]
    a, b = l1 + q[1] * p[2], (x1 + x2).sqr()
    return (a * x1) * (a * x2), (a * x2 + b).sqr() + (a * b) * (l1 + zz), (a * b) * zz


def _lambda_double(family: Family, p: Point) -> Point:
    """From the same paper. Infinity keeps Z = 0."""
    x, slope, z = p
    t = slope.sqr() + slope * z
    t = t if family is Family.KOBLITZ_0 else t + z.sqr()
    z3 = t * z.sqr()
    return t.sqr(), (x * z).sqr() + t.sqr() + t * (slope * z) + z3, z3


def _tau_window(f: Formula, entry: Point, z: Value) -> None:
    """Negation adds 1 to lambda, and so Z to L."""
    p = [value.sqr().sqr().sqr().sqr() for value in first_point(f)]
    write_first(f, _lambda_add(p, [entry[0], entry[1].or_if_odd(entry[1] + z), *entry[2:]]))


# The programs. Each docstring goes into the generated header.


def double(f: Formula, family: Family) -> None:
    """Point 1 is doubled, in Jacobian or Lopez-Dahab coordinates."""
    p = first_point(f)
    write_first(f, _ld_double(f, family, p) if family.is_binary else _jacobian_double(family, p))


def add_affine(f: Formula, family: Family) -> None:
    """The affine (X2, Y2) is added to point 1, in Jacobian or Lopez-Dahab coordinates."""
    p, q = first_point(f), second_point(f)
    write_first(f, _ld_add_affine(family, p, q) if family.is_binary else _jacobian_add_affine(p, q))


def coz_add(f: Formula, _: Family) -> None:
    """Point 2 becomes point 1 + point 2, and point 1 keeps up with the new Z, Z1 times the old."""
    total, same, h = coz_sum(first_point(f), second_point(f))
    f.write(X1=same[0], Y1=same[1], X2=total[0], Y2=total[1], Z1=h)


def coz_addc(f: Formula, _: Family) -> None:
    """Point 2 becomes point 1 + point 2, and point 1 their difference. Z gains the factor Z1."""
    total, difference, h = _coz_addc(first_point(f), second_point(f))
    f.write(X1=difference[0], Y1=difference[1], X2=total[0], Y2=total[1], Z1=h)


def ladder(f: Formula, family: Family) -> None:
    """A Montgomery ladder step. Point 1 becomes the sum of the two points, and point 2 twice
    point 2 if the digit is odd, or else twice point 1.
    Binary curves: only X and Z are kept, X3 is the x of the difference, and infinity is allowed.
    Prime curves: the points share a Z that is not kept. (X3, Y3) becomes the doubled point less
    the other, with a Z that the results have gained a further factor Z1 on."""
    if family.is_binary:
        x1, z1, x2, z2, x = f.read(R.X1, R.Z1, R.X2, R.Z2, R.X3)
        xx, zz = x1.or_if_odd(x2).sqr(), z1.or_if_odd(z2).sqr()
        a, b = x1 * z2, x2 * z1
        z3 = (a + b).sqr()
        root = xx + (zz * f.read(R.C1)[0] if family is Family.RANDOM else zz)
        f.write(X1=x * z3 + a * b, Z1=z3, X2=root.sqr(), Z2=xx * zz)
    else:
        total, doubled, (dx, dy), (_, h) = coz_ladder_step(first_point(f), second_point(f))
        f.write(X1=total[0], Y1=total[1], X2=doubled[0], Y2=doubled[1], X3=dx, Y3=dy, Z1=h)


def x_ladder(f: Formula) -> None:
    """The step that `ladder` makes on a binary curve, for a = -3 in odd characteristic. C1 is 4b.

    The sum is Brier and Joye's, in the form that is right for infinity and for an X3 of 0.
    """
    x1, z1, x2, z2, difference, b4 = f.read(R.X1, R.Z1, R.X2, R.Z2, R.X3, R.C1)
    x, z = x1.or_if_odd(x2), z1.or_if_odd(z2)
    u, v, w = x1 * z2, x2 * z1, z1 * z2
    z3, t = (u - v).sqr(), (u + v) * (x1 * x2 - (w + w + w))
    xz2, zz3, bzz4 = x * z + x * z, z.sqr() + z.sqr() + z.sqr(), b4 * z.sqr()
    s = xz2 * (x.sqr() - zz3)
    x3 = t + t + b4 * w.sqr() - difference * z3
    f.write(X1=x3, Z1=z3, X2=(x.sqr() + zz3).sqr() - xz2 * bzz4, Z2=s + s + bzz4 * z.sqr())


def _plus_entry(f: Formula, p: Point) -> Point:
    entry = f.gather(R.TABLE_X), f.gather(R.TABLE_Y).negate_if_odd()
    x, y, h = _chord(p, rescaled(entry, p[2]))
    return x, y, p[2] * h


def add_entry(f: Formula, _: Family) -> None:
    """The digit's affine table entry is added to the Jacobian point 1, negated if the digit is
    odd."""
    write_first(f, _plus_entry(f, first_point(f)))


def window(f: Formula, family: Family) -> None:
    """Four runs of double, and then one of add_entry."""
    write_first(f, _plus_entry(f, _times_16(family, first_point(f))))


def window_jacobian(f: Formula, family: Family) -> None:
    """The same as window, for Jacobian entries."""
    p, (x, y, z) = _times_16(family, first_point(f)), gathered(f)
    write_first(f, jacobian_add(p, (x, y.negate_if_odd(), z)))


def comb_double(f: Formula, family: Family) -> None:
    """Point 1 is doubled. On a binary curve it is in lambda coordinates. On a prime one it is
    Jacobian, with Z^2 in Z1 and Z^3 in X2, which saves a square in each comb_add."""
    if family.is_binary:
        write_first(f, _lambda_double(family, first_point(f)))
    else:
        x, y, zz, zzz = _jacobian_double(family, f.read(R.X1, R.Y1, R.Z1, R.X2))
        f.write(X1=x, Y1=y, Z1=zz, X2=zzz)


def comb_add(f: Formula, family: Family) -> None:
    """The affine (X3, Y3) is added to point 1, in the coordinates of comb_double."""
    entry = f.read(R.X3, R.Y3)
    if family.is_binary:
        write_first(f, _lambda_add(first_point(f), entry))
    else:
        zz, zzz = f.read(R.Z1, R.X2)
        x, y, h = _chord(first_point(f), (entry[0] * zz, entry[1] * zzz))
        f.write(X1=x, Y1=y, Z1=zz * h.sqr(), X2=zzz * (h * h.sqr()))


def add_complete(f: Formula, _: Family) -> None:
    """Point 2 is added to point 1. Both are homogeneous, and may be any points at all."""
    write_first(f, _complete_add(f, first_point(f), second_point(f)))


def add_jacobian(f: Formula, _: Family) -> None:
    """Point 2 is added to point 1, both in Jacobian coordinates. Equal points give X = Z = 0."""
    write_first(f, jacobian_add(first_point(f), second_point(f)))


def running_sums(f: Formula, _: Family) -> None:
    """Point 1 is added to point 2, and then the digit's Jacobian table entry to point 1. Both
    points are homogeneous, and all may be any points at all."""
    x, y, z = gathered(f)
    outer = _complete_add(f, first_point(f), second_point(f))
    write_first(f, _complete_add(f, first_point(f), (x * z, y, z.sqr() * z)))
    f.write(X2=outer[0], Y2=outer[1], Z2=outer[2])


def lambda_add(f: Formula, _: Family) -> None:
    """Point 2 is added to point 1, both in lambda coordinates."""
    write_first(f, _lambda_add(first_point(f), second_point(f)))


def tau_window(f: Formula, _: Family) -> None:
    """Point 1 is multiplied by tau^4, and the digit's table entry is added, negated if the digit
    is odd. All are in lambda coordinates."""
    _tau_window(f, gathered(f), f.gather(R.TABLE_Z))


def tau_window_affine(f: Formula, _: Family) -> None:
    """The same as tau_window, for entries whose Z is 1. It needs 1 in C1, as on a Koblitz curve."""
    _tau_window(f, [f.gather(R.TABLE_X), f.gather(R.TABLE_Y)], f.read(R.C1)[0])


@dataclass(frozen=True)
class Program:
    name: str
    summary: str
    formula: Callable[[Family], Formula]
    is_loop: bool = False
    """Whether it runs many times in a row, so that a schedule should overlap the runs."""
    families: tuple[Family, ...] = WEIERSTRASS
    sequential: bool = True
    scheduled: bool = False
    staged: bool = False
    """Whether it can be split by columns, by stages, or by both."""
    core_counts: tuple[int, ...] = (2, 3, 4, 5)
    """Those with a schedule. Five fill the widest tile. A count between two has the lower's."""
    spare_cores: int = 0
    """So many more cores than its team may be at other work, which decides whose costs count."""

    def variants(self) -> list[tuple[list[Family], Formula]]:
        """Each different formula, with the families that use it."""
        found: dict[tuple[bool, str], tuple[list[Family], Formula]] = {}
        for family in self.families:
            formula = self.formula(family)
            found.setdefault((family.is_binary, formula.digest), ([], formula))[0].append(family)
        return list(found.values())


DESCRIPTIONS: dict[str, Callable[[Formula, Family], None]] = {}
"""By the program's name."""


def program_of(describe: Callable[[Formula, Family], None], **settings: Any) -> Program:
    def formula(family: Family) -> Formula:
        describe(made := Formula(), family)
        # Stages share the columns of plain products, and no binary field has a subtraction.
        return made if settings.get("staged") or family not in PRIME else fusion.fused(made)

    DESCRIPTIONS[describe.__name__] = describe
    return Program(describe.__name__, describe.__doc__ or "", formula, **settings)


FOR_TEAMS = {"is_loop": True, "families": PRIME, "sequential": False, "scheduled": True}
PROGRAMS = [
    program_of(double, scheduled=True, staged=True),
    program_of(add_affine, scheduled=True, staged=True),
    program_of(coz_add, families=PRIME, scheduled=True, staged=True),
    program_of(coz_addc, families=PRIME, scheduled=True, staged=True),
    program_of(ladder, is_loop=True, scheduled=True, staged=True),
    program_of(add_entry, families=PRIME, staged=True),
    program_of(window, is_loop=True, families=PRIME),
    program_of(window_jacobian, core_counts=(2, 3), **FOR_TEAMS),
    program_of(add_jacobian, families=PRIME),
    program_of(comb_double),
    program_of(comb_add),
    program_of(add_complete, families=PRIME, scheduled=True, core_counts=(2, 4, 5)),
    program_of(running_sums, core_counts=(4, 5), **FOR_TEAMS),
    program_of(lambda_add, families=BINARY, scheduled=True, core_counts=(2, 4, 5)),
    program_of(tau_window, is_loop=True, families=_KOBLITZ, scheduled=True, staged=True),
    program_of(tau_window_affine, is_loop=True, families=_KOBLITZ),
]
