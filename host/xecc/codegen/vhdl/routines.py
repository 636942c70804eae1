"""What a routine is made of: groups of formulas, and transfers through the host's registers.

The registers are those of codegen/formulas/groups.py. Values are in Montgomery's form.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from ...curves import Curve
from ..formulas import formulas, groups, powers
from ..formulas.formula import Formula, Grouped
from ..formulas.formula import Register as R
from ..formulas.formulas import Family, coz_ladder_step, coz_sum, rescaled
from .design import CURVE_B, PLAIN_ONE, RADIX_SQUARED, Clocks, Unit, Word, address_of


@dataclass(frozen=True)
class Take:
    """The host's x and y go to these registers."""

    x: R
    y: R

    @property
    def words(self) -> Clocks:
        x, y = address_of(self.x), address_of(self.y)
        return {0: Word(store=Unit.HOST_X, r=x), 1: Word(store=Unit.HOST_Y, r=y)}


@dataclass(frozen=True)
class Give:
    """These go to the host's x and y. It is told of a failure unless `zero` is 0."""

    x: R
    y: R
    zero: R | None = None

    @property
    def words(self) -> Clocks:
        """The last word keeps the processor busy until x has settled."""
        test = Word() if self.zero is None else Word(Unit.ZERO_TEST, address_of(self.zero))
        return {0: test, 1: Word(Unit.HOST_X, address_of(self.x), address_of(self.y)), 4: Word()}


Part = Formula | Take | Give
Routine = tuple[Part, ...]
"""Its parts run one after the other, and take the bits of its choices in that order."""


def _enter(f: Grouped, _: Family) -> None:
    """The plain (X3, Y3) becomes the base, and so do points 1 and 2."""
    x, y, one = (value * f.read(RADIX_SQUARED)[0] for value in f.read(R.X3, R.Y3, PLAIN_ONE))
    f.write(X3=x, Y3=y, X1=x, Y1=y, Z1=one, X2=x, Y2=y)


def _start_doubled(f: Grouped, family: Family) -> None:
    """Point 1 is doubled, and point 2 keeps up with its Z."""
    formulas.double(f, family)
    x, y = rescaled(f.read(R.X2, R.Y2), f.read(R.Z1)[0])
    f.write(X2=x, Y2=y)


def _ladder_step(f: Grouped, family: Family) -> None:
    """The library's step, by the first choice, and dropped unless the second is set.

    It keeps Z, in two products that four multipliers have room for. To recover Z at the end, as the
    library does, fails for a base whose x is 0.
    """

    def step(f: Grouped, _: Family) -> None:
        x1, y1, z, x2, y2 = f.read(R.X1, R.Y1, R.Z1, R.X2, R.Y2)
        total, doubled, _difference, (first, second) = coz_ladder_step((x1, y1), (x2, y2))
        f.write(X1=total[0], Y1=total[1], X2=doubled[0], Y2=doubled[1], Z1=z * first * second)

    f.choice()
    groups.or_dummy(step)(f, family)


def _last_ladder_step(f: Grouped, family: Family) -> None:
    """From jP and (j + 1)P, point 1 becomes jP, 2jP or (2j + 1)P. The choices: jP is point 1 and
    not point 2; the sum and not the double; either of those and not jP itself.

    A whole step would fail for the key n - 1, whose other point is infinity.
    """
    first, second, (z,) = f.read(R.X1, R.Y1), f.read(R.X2, R.Y2), f.read(R.Z1)
    total, _same, h = coz_sum(first, second)
    lower = [*groups.chosen(f.choice(), second, first), z]
    f.write(X1=lower[0], Y1=lower[1])
    formulas.double(f, family)
    stepped = groups.chosen(f.choice(), f.read(R.X1, R.Y1, R.Z1), [*total, z * h])
    x, y, z = groups.chosen(f.choice(), lower, stepped)
    f.write(X1=x, Y1=y, Z1=z)


def _leave(curve: Curve) -> Formula:
    """Point 1 becomes affine and plain, and Z1 is 0 only if it is on the curve.

    A Z of 0 gives (0, 0), which is not. So that one test catches a result at infinity, an addition
    of equal points, a base that was not on the curve, and a key that the choice refuses.
    """
    f = Formula()
    x, y, z, a, b, one = f.read(R.X1, R.Y1, R.Z1, R.C1, CURVE_B, PLAIN_ONE)
    x, y = rescaled((x, y), powers.inverse(curve.field, (z - z).or_if_odd(z)))
    f.write(X1=x * one, Y1=y * one, Z1=y.sqr() - b - (x.sqr() + a) * x)
    return f


@dataclass(frozen=True)
class Common:
    """The routines that are not groups of a method's own operations."""

    start: Routine
    doubled: Routine
    ladder_step: Routine
    last_ladder_step: Routine
    finish: Routine


@cache
def common(curve: Curve) -> Common:
    enter, *others = (
        groups.group([operation], Family.of(curve))
        for operation in (_enter, _start_doubled, _ladder_step, _last_ladder_step)
    )
    doubled, step, last = ((formula,) for formula in others)
    finish = _leave(curve), Give(R.X1, R.Y1, zero=R.Z1)
    return Common((Take(R.X3, R.Y3), enter), doubled, step, last, finish)


@cache
def _group(word: str, family: Family) -> Formula:
    return groups.of_letters(word, family)


def grouped(curve: Curve, letters: str, size: int) -> Routine:
    """Those operations, cut into groups of at most `size`."""
    cuts = range(0, len(letters), size)
    return tuple(_group(letters[at : at + size], Family.of(curve)) for at in cuts)
