"""Each term as a linear form, in the word products and the pieces into which sums are cut."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Sequence

from . import terms
from .linear import ONE, Form, System, combined
from .terms import Kind, Term, UnprovedError, Word

_WORD = 1 << 32
_FEW = 3  # values, beyond two, that it is worth asking the solver to rule out
_Residue = tuple[int, frozenset[tuple[int, int]]]
"""A size in bits, and a form modulo that power of two."""


def _constant(number: int) -> Form:
    return {ONE: number} if number else {}


def _cut(number: int, start: int, end: int | None) -> int:
    return number >> start if end is None else number % (1 << end) >> start


class Integers:
    def __init__(self, words: Sequence[Word]) -> None:
        """It can then be asked about those words, and those that they are made of."""
        self.system = System()
        self._cone = terms.cone(words)
        self._cuts: defaultdict[Word, set[int]] = defaultdict(lambda: {0})
        """Every bit at which the code cuts a sum or an input. It is cut at all of them at once."""
        self._has_used_top: set[Word] = set()
        """Those whose bits above the last cut are used. The code drops the others'."""
        for term in self._cone:
            if term.kind is Kind.BITS:
                self._cuts[term.operands[0]].update(term.numbers)
                if len(term.numbers) == 1:
                    self._has_used_top.add(term.operands[0])
        self._forms: dict[Term, Form] = {}
        self._pieces: dict[Word, dict[int, Form]] = {}
        self._inputs = {ONE}
        self._products: dict[tuple[int, int], int] = {}
        self._carry_bits: set[int] = set()
        self._residues: dict[int, Form] = {}
        """For a lowest piece, a form with no such pieces that is the same modulo 2^32."""
        self._by_residue: dict[_Residue, Form] = {}

    def read_all(self) -> None:
        """In order, so that no recursion is deep. What the solver may assume must come first."""
        for term in self._cone:
            if term.kind is Kind.BITS and not self._wrapped_sum(term):
                self.form(term)

    def number(self, words: Sequence[Word]) -> Form:
        return combined(*((self.form(x), 1 << 32 * i) for i, x in enumerate(words)))

    def form(self, x: Word) -> Form:
        if isinstance(x, int):
            return _constant(x)
        if x not in self._forms:
            self._forms[x] = self._read(x)
        return self._forms[x]

    def _read(self, x: Term) -> Form:
        if x.kind is Kind.SUM:
            return combined(*((self.form(y), factor) for y, factor in terms.parts_of(x)))
        if x.kind is Kind.PRODUCT:
            return self.product(*map(self.form, x.operands))
        if x.kind not in (Kind.INPUT, Kind.BITS):
            raise UnprovedError(f"it takes the {x.kind.name} of unknown words, in a prime field")
        whole = x if x.kind is Kind.INPUT else x.operands[0]
        assert isinstance(whole, Term)
        if whole not in self._pieces:
            self._pieces[whole] = (
                self._input(whole) if whole.kind is Kind.INPUT else self._split(whole)
            )
        start, *end = x.numbers or (0,)
        inside = (
            (at, y)
            for at, y in self._pieces[whole].items()
            if start <= at < min(end, default=at + 1)
        )
        return combined(*((piece, 1 << at - start) for at, piece in inside))

    def product(self, x: Form, y: Form) -> Form:
        """Each product of two pieces of the inputs is an unknown, with nothing but a range."""
        if not self._inputs.issuperset([*x, *y]):
            raise UnprovedError("it multiplies a word that it has computed by an unknown one")
        parts = []
        for (first, j), (second, k) in itertools.product(x.items(), y.items()):
            pair = min(first, second), max(first, second)
            if ONE not in pair and pair not in self._products:
                most = self.system.ranges[first][1] * self.system.ranges[second][1]
                self._products[pair] = self.system.new(0, most)
            parts.append(({self._products.get(pair, pair[1]): 1}, j * k))
        return combined(*parts)

    def _input(self, x: Term) -> dict[int, Form]:
        made: dict[int, Form] = {}
        for start, end in itertools.pairwise([*sorted(self._cuts[x]), 32]):
            unknown = self.system.new(0, min(x.most >> start, (1 << end - start) - 1))
            self._inputs.add(unknown)
            made[start] = self._by_residue[self._key({unknown: 1}, end - start)] = {unknown: 1}
        return made

    def _wrapped_sum(self, x: Word) -> Word | None:
        """The sum of which it is the low word, if nothing else of that sum is used."""
        if not isinstance(x, Term) or x.kind is not Kind.BITS or x.numbers != (0, 32):
            return None
        (whole,) = x.operands
        return whole if self._cuts[whole] == {0, 32} and whole not in self._has_used_top else None

    def _unwrapped(self, x: Word) -> Form:
        """The same modulo 2^32, and small. So a chain of additions wraps once, not at each step."""
        parts = []
        for y, factor in terms.parts_of(x):
            form = self._unwrapped(whole) if (whole := self._wrapped_sum(y)) else self.form(y)
            parts.append((form, _WORD // 2 - (_WORD // 2 - factor) % _WORD))
        return combined(*parts)

    def _bounds_of_dropped(self, form: Form, top: int) -> tuple[int, int]:
        """For a sum whose bits from `top` up the code takes to be known."""
        low, high = self.system.tight_span(form)
        while low >> top != high >> top and 1 < high - low <= _FEW:
            if self.system.is_impossible(lambda x, end=high: x == end, form):
                high -= 1
            elif self.system.is_impossible(lambda x, end=low: x == end, form):
                low += 1
            else:
                break
        return low, high

    def _split(self, x: Term) -> dict[int, Form]:
        """By the bit at which each starts, its pieces."""
        cuts, drops_top = sorted(self._cuts[x]), x not in self._has_used_top
        form = self._unwrapped(x) if drops_top and cuts[-1] <= 32 else self.form(x)
        # A carry that is scaled is not passed along a chain: it picks what is added.
        self.system.deciding.update(
            y for y, k in form.items() if y in self._carry_bits and abs(k) > 1
        )
        low, high = self.system.span(form)
        if drops_top and low >> cuts[-1] != high >> cuts[-1]:
            low, high = self._bounds_of_dropped(form, cuts[-1])
        ends, made = dict(itertools.pairwise([*cuts, None])), dict[int, Form]()
        if high - low == 1:  # a mask, or the like: every piece follows from one bit
            bit = self._carry(0, 1, is_dropped=True)
            self.system.define({bit: 1}, combined((form, 1), ({ONE: low}, -1)))
            ways = {at: (_cut(low, at, ends[at]), _cut(high, at, ends[at])) for at in cuts}
            return {at: combined(({ONE: y}, 1), ({bit: z - y}, 1)) for at, (y, z) in ways.items()}
        while len(cuts) > 1 and low >> cuts[-1] == high >> cuts[-1]:
            at = cuts.pop()
            made[at], known = _constant(low >> at), low >> at << at
            form, low, high = combined((form, 1), ({ONE: known}, -1)), low - known, high - known
        if len(cuts) == 1:
            return made | {0: form}
        return made | self._new_pieces(form, cuts, (low, high), is_dropped=drops_top and not made)

    def _carry(self, least: int, most: int, *, is_dropped: bool) -> int:
        carry = self.system.new(least, most)
        if most - least == 1:
            self._carry_bits.add(carry)
        if is_dropped and most - least <= _FEW:
            self.system.deciding.add(carry)
        return carry

    def _key(self, form: Form, size: int) -> _Residue:
        residue = combined(*((self._residues.get(x, {x: 1}), k) for x, k in form.items()))
        return size, frozenset((x, k % (1 << size)) for x, k in residue.items() if k % (1 << size))

    def _new_pieces(
        self, form: Form, cuts: Sequence[int], span: tuple[int, int], *, is_dropped: bool
    ) -> dict[int, Form]:
        """Two lowest pieces with one residue are equal. That is how Montgomery's words cancel."""
        key = self._key(form, cuts[1]) if cuts[1] <= 32 else None
        known = self._by_residue.get(key) if key else None
        if key and {x for x, _ in key[1]} <= {ONE}:
            known = dict(key[1])
        pairs = list(itertools.pairwise(cuts))[known is not None :]
        new = {at: self.system.new(0, (1 << end - at) - 1) for at, end in pairs}
        new[cuts[-1]] = self._carry(*(end >> cuts[-1] for end in span), is_dropped=is_dropped)
        self.system.define(
            {x: 1 << at for at, x in new.items()}, combined((form, 1), (known or {}, -1))
        )
        if key and known is None:
            above = {x: 1 << at for at, x in new.items() if at}
            self._residues[new[0]] = dict(self._key(combined((form, 1), (above, -1)), 32)[1])
            self._by_residue[key] = {new[0]: 1}
        return {0: known or {}} | {at: {x: 1} for at, x in new.items()}
