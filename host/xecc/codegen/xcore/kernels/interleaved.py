"""Montgomery products whose reduction rides in the spare addends of their lmuls.

It is the reduction of `prime.store_reduced`, with the same range and the same last step, for a p
that ends in a word of ones and whose p + 1 has only positive terms. A term of 1 then just adds a
word of m to a later column, where it waits for an lmul with an addend to spare.
"""

from __future__ import annotations

import itertools

from ....curves import Field
from ...sparse import sparse_terms
from . import prime
from .builder import WORD, Kernel, Value, Word
from .sums import Sums


def suits(field: Field) -> bool:
    ends_in_ones = field.modulus & WORD == WORD
    return ends_in_ones and min(sparse_terms(field.modulus + 1, field.words).values()) > 0


class _Reduction:
    """The columns of T + (m - R) * (p + 1), and one more for the sign."""

    def __init__(self, k: Kernel, field: Field) -> None:
        self._k, self._field, self._n = k, field, field.words
        self._terms = sparse_terms(field.modulus + 1, self._n)
        self.sums = Sums(k, 2 * self._n + 1, adds_carries=True)
        self._done: list[Word] = []

    def _spread(self, column: int, m: Word) -> None:
        for place, digit in self._terms.items():
            if digit == 1 and isinstance(m, Value):
                self.sums.add(column + place, m)

    def open(self) -> None:
        """Brings in what the lowest column left needs beyond T and the terms of 1."""
        column, n = len(self._done), self._n
        if column >= n and (word := -(self._field.modulus + 1) >> 32 * (column - n) & WORD):
            self.sums.add(column, self._k.constant(word))
        for place, digit in self._terms.items():
            if digit > 1 and 0 <= column - place < n:
                self.sums.add_product(column, self._done[column - place], digit)

    def close(self) -> None:
        """In: it has been opened, and has all its products of T."""
        column = len(self._done)
        self._done.append(self.sums.take(column))
        if column < self._n:
            self._spread(column, self._done[-1])

    def settle_below(self, end: int) -> None:
        while len(self._done) < end:
            self.open()
            self.close()

    def store(self) -> None:
        self.settle_below(2 * self._n + 1)
        *words, sign = map(self._k.value, self._done[self._n :])
        prime.store_corrected(self._k, self._field, words, sign)


def mul(field: Field, width: int, eager_columns: int, subtracts_c: bool) -> Kernel:
    """In strips of a. That many columns are reduced as soon as they can be, and the rest last."""
    k, n = Kernel(subtracts_c=subtracts_c), field.words
    reduction = _Reduction(k, field)
    for start in range(0, n, width):
        a = {i: k.a.load(i) for i in range(start, min(start + width, n))}
        for j in range(n):
            word = k.b.load(j)
            for i, factor in a.items():
                reduction.sums.add_product(i + j, factor, word)
                if i == start and (j < width or start + width >= n):  # that column is whole
                    reduction.settle_below(min(start + j + 1, eager_columns))
    reduction.store()
    return k


def sqr(field: Field, width: int, subtracts_c: bool) -> Kernel:
    k, n = Kernel(subtracts_c=subtracts_c), field.words
    cross, reduction = prime.cross_products(k, n, width), _Reduction(k, field)
    for column in range(2 * n):
        reduction.open()
        if isinstance(half := cross[column], Value):
            reduction.sums.add_product(column, half, 2)
        if column % 2 == 0:
            reduction.sums.add_product(column, word := k.a.load(column // 2), word)
        reduction.close()
    reduction.store()
    return k


def variants(field: Field, is_dual: bool) -> dict[str, list[Kernel]]:
    n, widths = field.words, (2, 3, 4, 5)
    ways = list(itertools.product(widths, (n // 2, n - 1, 2 * n)))
    found = {}
    for suffix, subtracts_c in prime.product_forms(field, is_dual).items():
        found["mul" + suffix] = [mul(field, *way, subtracts_c) for way in ways]
        found["sqr" + suffix] = [sqr(field, width, subtracts_c) for width in widths]
    return found
