"""A product as ranges of Comba columns, which several cores can sum at once.

Column c is the sum of a[i] * b[c - i]. A range has an accumulator of its own, so besides a word for
each column it yields what it carries out. The reduction adds those carries in as it reaches them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Protocol

from ....curves import Field
from . import binary, prime
from .binary import Bits
from .builder import WORD, Array, Kernel, Value, Word
from .sums import Sums

Style = tuple[int, int]
"""One way to write a range's kernel. Which is fastest is found by trying them."""

Output = tuple[int, int]
"""A word that a range yields: its place in the product, and the bits that can be set in it."""

WordsAt = Callable[[int], Iterator[tuple[Word, int]]]
"""What all the ranges yield for one place, each with its possible bits. It is asked once."""

_Pairs = Callable[[int], list[tuple[int, int]]]


class Columns(Protocol):
    """What the two kinds of field have in common."""

    def __hash__(self) -> int: ...

    @property
    def field(self) -> Field: ...

    @property
    def ops(self) -> Sequence[str]:
        """The kernels that can be shared."""

    @property
    def styles(self) -> Sequence[Style]: ...

    def outputs(self, columns: range) -> Sequence[Output]:
        """In rising order of place."""

    def words(self, k: Kernel, op: str, columns: range, style: Style) -> Iterator[Word]:
        """The outputs, for the kernel's operands."""

    def finish(self, k: Kernel, words_at: WordsAt) -> None:
        """Merges, reduces and stores the result."""


def count(field: Field) -> int:
    return 2 * field.words - 1


@dataclass(frozen=True)
class PrimeColumns:
    """The reduction is not shared: each word of Montgomery's multiplier needs the one before."""

    field: Field
    ops = ("mul", "sqr")
    styles = tuple(product((2, 3, 4, 5, 8), (1, 2)))
    """How many columns are summed at once, and how many words may wait in the one above them."""

    def _pairs(self, column: int) -> list[tuple[int, int]]:
        n = self.field.words
        return [(i, column - i) for i in range(n) if 0 <= column - i < n]

    def _above_diagonal(self, column: int) -> list[tuple[int, int]]:
        return [(i, j) for i, j in self._pairs(column) if i < j]

    def _limit(self, columns: range, pairs: _Pairs) -> int:
        """The first word that the sum of those columns cannot reach."""
        most = sum(len(pairs(column)) * WORD**2 << 32 * column for column in columns)
        return min(-(-most.bit_length() // 32), 2 * self.field.words)

    def outputs(self, columns: range) -> Sequence[Output]:
        return [(place, WORD) for place in range(columns.start, self._limit(columns, self._pairs))]

    def _band(
        self, k: Kernel, b_array: Array, columns: range, pairs: _Pairs, style: Style
    ) -> Iterator[Word]:
        """A few columns are summed at once, row by row. A row then needs one new word of each
        operand, and its carries run along it inside the lmuls. Only its last has to be added in."""
        (width, may_wait), sums = style, Sums(k, self._limit(columns, pairs))
        for start in range(columns.start, columns.stop, width):
            band = range(start, min(start + width, columns.stop))
            a = cache(k.a.load)
            b = a if b_array is k.a else cache(b_array.load)
            todo = sorted(pair for column in band for pair in pairs(column))
            for index, (i, j) in enumerate(todo):
                sums.add_product(i + j, a(i), b(j))
                if index + 1 < len(todo) and todo[index + 1][0] > i:
                    sums.shorten(band.stop, may_wait)
                    sums.gather_carries(band.stop + 1)
            yield from (sums.take(column) for column in band)
        yield from (sums.take(column) for column in range(columns.stop, sums.limit))

    def words(self, k: Kernel, op: str, columns: range, style: Style) -> Iterator[Word]:
        if op == "mul":
            yield from self._band(k, k.b, columns, self._pairs, style)
            return
        # A square is twice the products above the diagonal, plus the diagonal.
        halves = self._band(k, k.a, columns, self._above_diagonal, style)
        sums = Sums(k, self._limit(columns, self._pairs))
        for column in range(columns.start, sums.limit):
            if isinstance(half := next(halves, 0), Value):
                sums.add_product(column, half, 2)
            if column in columns and column % 2 == 0:
                sums.add_product(column, word := k.a.load(column // 2), word)
            yield sums.take(column)

    def finish(self, k: Kernel, words_at: WordsAt) -> None:
        sums = Sums(k, 2 * self.field.words)

        def merged(place: int) -> Word:
            for word, _ in words_at(place):
                sums.add(place, k.value(word))
            return sums.take(place)

        prime.store_reduced(k, self.field, merged)


@dataclass(frozen=True)
class BinaryColumns:
    """A square has no columns to share: its products off the diagonal cancel in pairs."""

    field: Field
    shares_reduction: bool = False
    """Reduction is linear, so each range can fold its own high words down."""
    ops = ("mul",)
    styles = binary.STYLES

    def _bits(self, k: Kernel, columns: range, style: Style) -> dict[int, Bits]:
        words = binary.product_words(k, self.field, columns, style)
        return binary.folded(k, self.field, words) if self.shares_reduction else words

    @cache  # noqa: B019 (there is one of these for each field)
    def outputs(self, columns: range) -> Sequence[Output]:
        words = self._bits(Kernel(), columns, self.styles[0])
        return [(place, word.possible) for place, word in words.items()]

    def words(self, k: Kernel, op: str, columns: range, style: Style) -> Iterator[Word]:
        return iter([word.value for word in self._bits(k, columns, style).values()])

    def finish(self, k: Kernel, words_at: WordsAt) -> None:
        merged = cache(lambda place: binary.total(k, (Bits(*word) for word in words_at(place))))
        binary.store_reduced(k, self.field, merged)


def methods_for(field: Field) -> Sequence[Columns]:
    if field.is_binary:
        return [BinaryColumns(field), BinaryColumns(field, shares_reduction=True)]
    return [PrimeColumns(field)]
