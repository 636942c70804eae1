"""A long number in the making: for each column, the words that are still to be added up."""

from __future__ import annotations

from collections import defaultdict

from .builder import Kernel, Value, Word


class Sums:
    """lmul adds two words to its product for nothing, so words wait until a product takes them.

    The whole sum must fit in `limit` columns. Nothing then carries out of the last one.
    """

    def __init__(self, k: Kernel, limit: int, *, adds_carries: bool = False) -> None:
        """With `adds_carries`, two small words become one by a short `add`, which pairs well."""
        self._adds_carries = adds_carries
        self._small: set[Value] = set()  # known to be far below a word
        self._k, self.limit = k, limit
        self._waiting: defaultdict[int, list[Value]] = defaultdict(list)
        self._carries: set[Value] = set()  # known to be 0 or 1, as ladd's third operand must be

    def add(self, column: int, word: Value) -> None:
        waiting = self._waiting[column]
        other = next((x for x in waiting if x in self._small), None)
        if self._adds_carries and word in self._small and other:
            waiting.remove(other)
            self._small.add(word := self._k.alu("add", word, other))
        if column < self.limit:
            waiting.append(word)

    def add_product(self, column: int, x: Word, y: Word) -> None:
        waiting = self._waiting[column]
        addends = [waiting.pop() if waiting else 0 for _ in range(2)]
        high, low = self._k.wide("lmul", x, y, *addends)
        if y in (1, 2):
            self._small.add(high)
        self.add(column, low)
        self.add(column + 1, high)

    def shorten(self, column: int, most: int = 1) -> None:
        """Adds words together until at most that many wait in the column."""
        waiting = self._waiting[column]
        while len(waiting) > most:
            carry = next((word for word in waiting if word in self._carries), None)
            if column == self.limit - 1:
                waiting.append(self._k.alu("add", waiting.pop(), waiting.pop()))
            elif carry is None and len(waiting) > 2:
                self.add_product(column, waiting.pop(), 1)
            else:
                if carry is not None:
                    waiting.remove(carry)
                x, y = waiting.pop(), waiting.pop() if waiting else 0
                carry, total = self._k.wide("ladd", x, y, carry or 0)
                self._carries.add(carry)
                self._small.add(carry)
                waiting.append(total)
                self.add(column + 1, carry)

    def gather_carries(self, column: int, most: int = 1) -> None:
        """The same for a column that holds only carries, whose sum is far below a word."""
        waiting = self._waiting[column]
        while len(waiting) > most:
            waiting.append(self._k.alu("add", waiting.pop(), waiting.pop()))

    def take(self, column: int) -> Word:
        """The column's final word. In: the columns below it have been taken."""
        self.shorten(column)
        return self._waiting[column].pop() if self._waiting[column] else 0
