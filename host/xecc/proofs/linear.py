"""Whole-number unknowns with ranges, and the exact equations that define some of them.

An equation cuts a sum into pieces, such as 2^32 carry + low = x + y. It can be solved for its
lowest piece, which is how carries cancel in an identity. Or it can be solved for its highest, which
leaves unknowns that are all free in their ranges, and so gives tight bounds.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import z3

from .terms import UnprovedError

Form = Mapping[int, int]
"""A linear form: by unknown, its coefficient, which is not 0."""
ONE = 0
"""The unknown that is 1."""
SOLVER_STEPS = 2_000_000
"""Z3's own measure of work, so that the limit does not depend on the computer or its load."""


def combined(*parts: tuple[Form, int]) -> dict[int, int]:
    made: defaultdict[int, int] = defaultdict(int)
    for form, factor in parts:
        for unknown, coefficient in form.items():
            made[unknown] += coefficient * factor
    return {unknown: coefficient for unknown, coefficient in made.items() if coefficient}


@dataclass(frozen=True)
class _Equation:
    zero: Form
    lowest: int
    highest: int
    """Those two have powers of two as coefficients, and are in no earlier equation."""


class System:
    def __init__(self) -> None:
        self.ranges = [(1, 1)]
        self._equations: list[_Equation] = []
        self._facts: list[tuple[Form, int]] = []
        self.deciding: set[int] = set()
        """The carries that the solver sees as whole numbers. It does not see the others at all."""

    def new(self, least: int, most: int) -> int:
        self.ranges.append((least, most))
        return len(self.ranges) - 1

    def define(self, pieces: Form, form: Form) -> None:
        """The sum of those new unknowns, each times a power of two, is the form."""
        lowest, *_, highest = 2 * sorted(pieces, key=pieces.__getitem__)
        self._equations.append(_Equation(combined((pieces, 1), (form, -1)), lowest, highest))

    def assume(self, form: Form, most: int) -> None:
        self._facts.append((form, most))

    def span(self, form: Form) -> tuple[int, int]:
        """By the range of each unknown alone."""
        ends = [sorted(k * end for end in self.ranges[x]) for x, k in form.items()]
        return sum(end[0] for end in ends), sum(end[1] for end in ends)

    def _without_carries(self, form: Form, kept: Collection[int] = ()) -> tuple[Form, int]:
        """The same form times 2^scale, and that scale."""
        made, scale = defaultdict(int, form), 0
        for equation in reversed(self._equations):
            if equation.highest not in kept and made.get(equation.highest):
                if made[equation.highest] % equation.zero[equation.highest]:
                    made = defaultdict(int, {x: k << 256 for x, k in made.items()})
                    scale += 256
                times = made[equation.highest] // equation.zero[equation.highest]
                for x, k in equation.zero.items():
                    made[x] -= times * k
        return combined((made, 1)), scale

    def tight_span(self, form: Form) -> tuple[int, int]:
        free, scale = self._without_carries(form)
        (low, high), (least, most) = self.span(free), self.span(form)
        return max(-(-low >> scale), least), min(high >> scale, most)

    def modulo(self, form: Form, prime: int) -> Form:
        """A form whose being zero shows that this one is a multiple of the odd prime.

        With the low words gone, what is left of a true identity is the carries that the code drops
        and the masks that make up for them. They have one weight, which is divided out.
        """
        made = defaultdict(int, form)
        for equation in reversed(self._equations):
            if (
                times := made[equation.lowest]
                * pow(equation.zero[equation.lowest], -1, prime)
                % prime
            ):
                for x, k in equation.zero.items():
                    made[x] -= times * k
        left = {x: k % prime for x, k in made.items() if k % prime}
        inverse = pow(left[max(left)], -1, prime) if left else 1
        small = {x: (k * inverse + prime // 2) % prime - prime // 2 for x, k in left.items()}
        nearest = (sum(self.span(small)) + prime) // (2 * prime)  # a tiny p can be below a carry
        return combined((small, 1), ({ONE: prime}, -nearest))

    def is_impossible(self, condition: Callable[..., z3.BoolRef], *forms: Form) -> bool:
        """Whether no values of the unknowns let the forms meet the condition.

        Z3 gets a problem with more solutions than the true one, and few unknowns: those that only
        ever appear in the same proportions, such as the words of one number, become one real.
        """
        equations = [x.zero for x in self._equations if x.highest in self.deciding]
        every = [*forms, *(form for form, _ in self._facts), *equations]
        rows = [self._without_carries(form, self.deciding) for form in every]
        solver, sums = z3.SimpleSolver(), [list[z3.ArithRef]() for _ in rows]
        solver.set(rlimit=SOLVER_STEPS)
        for index, (column, group) in enumerate(self._groups([row for row, _ in rows]).items()):
            is_whole = column[0] in self.deciding
            unknown = z3.ToReal(z3.Int(f"c{index}")) if is_whole else z3.Real(f"x{index}")
            least, most = self.span(group)
            solver.add(least <= unknown, unknown <= most)
            for parts, coefficient in zip(sums, column[1:], strict=True):
                parts += [coefficient * unknown] if coefficient else []
        values = [
            z3.Sum(z3.RealVal(0), *parts) / (1 << scale)
            for parts, (_, scale) in zip(sums, rows, strict=True)
        ]
        solver.add(condition(*values[: len(forms)]))
        for value, (_, most) in zip(values[len(forms) :], self._facts, strict=False):
            solver.add(value <= most)
        solver.add(*(value == 0 for value in values[len(forms) + len(self._facts) :]))
        if (answer := solver.check()) == z3.unknown:
            raise UnprovedError(f"Z3 gave up ({solver.reason_unknown()})")
        return bool(answer == z3.unsat)

    def _groups(self, rows: Sequence[Form]) -> dict[tuple[int, ...], dict[int, int]]:
        """By a name and a column of coefficients: the sum of unknowns that has that column."""
        groups: dict[tuple[int, ...], dict[int, int]] = {}
        for x in sorted({x for row in rows for x in row}):
            column, factor = [row.get(x, 0) for row in rows], 1
            if x not in self.deciding:
                factor = math.gcd(*column) * (1 if next(filter(None, column)) > 0 else -1)
            name = x if x in self.deciding else ONE
            groups.setdefault((name, *(k // factor for k in column)), {})[x] = factor
        return groups
