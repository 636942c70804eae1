"""The memory that a kernel may use. Any other access refutes it.

No address is a number, so a proof holds wherever the arrays lie, given their alignment.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from . import terms
from .terms import UnprovedError, Word

_MOST_INDEX_BITS = 8


@dataclass(frozen=True)
class Opaque:
    """An unknown word plus an offset: an address, or something that was never the kernel's to
    know. It can be moved and added to, and that is all."""

    name: str
    offset: Word = 0

    def plus(self, word: Word) -> Opaque:
        moved = terms.add(self.offset, word)
        return replace(
            self, offset=(moved + 2**31) % 2**32 - 2**31 if isinstance(moved, int) else moved
        )


Value = Word | Opaque


def word(value: Value) -> Word:
    if isinstance(value, Opaque):
        raise UnprovedError(f"it computes with {value.name}")
    return value


def number(value: Value) -> int:
    if not isinstance(value, int):
        raise UnprovedError("a branch, a shift or a comparison depends on an unknown")
    return value


def sum_of(x: Value, y: Value) -> Value:
    """Modulo 2^32."""
    if isinstance(y, Opaque):
        x, y = y, x
    return x.plus(word(y)) if isinstance(x, Opaque) else terms.low(terms.add(x, word(y)))


def difference(x: Value, y: Value) -> Value:
    return sum_of(x, terms.add(terms.invert(word(y)), 1))


@dataclass
class Array:
    name: str
    size: int
    """In bytes."""
    words: dict[int, Value] = field(default_factory=dict)
    """By offset. The others are unknown."""
    alignment: int = 4
    is_readable: bool = True
    is_writable: bool = False
    is_written_once: bool = False
    may_be: Array | None = None
    """An output that may lie at the same address. No word may be read once that one is written,
    so the run is the same either way."""
    base: str = ""
    start: int = 0
    """It lies at that offset from an unknown, which is its own unless `base` names another."""

    @staticmethod
    def of(name: str, words: Sequence[Value], alignment: int = 4) -> Array:
        return Array(name, 4 * len(words), {4 * i: x for i, x in enumerate(words)}, alignment)

    @property
    def address(self) -> Opaque:
        return Opaque(self.base or f"the address of {self.name}", self.start)

    def contents(self) -> tuple[Word, ...]:
        if missing := [at for at in range(0, self.size, 4) if at not in self.words]:
            raise UnprovedError(f"it does not write word {missing[0] // 4} of {self.name}")
        return tuple(word(self.words[at]) for at in range(0, self.size, 4))


class Memory:
    """One core's view, with a stack of its own."""

    def __init__(self, arrays: Sequence[Array], below: int, above: int, alignment: int) -> None:
        """The stack has so many bytes `below` and `above` the first sp."""
        self._stack = Array("the frame", below + above, alignment=alignment, is_writable=True)
        self._stack.start, self._arrays = -below, [self._stack, *arrays]
        self.first_sp = replace(self._stack.address, offset=0)
        self._free = below

    def move_stack(self, sp: Value, alignment: int = 4) -> None:
        """An interrupt may overwrite what is below sp."""
        if not isinstance(sp, Opaque) or sp.name != self.first_sp.name:
            raise UnprovedError("it loses the stack pointer")
        self._free = number(sp.offset) - self._stack.start
        if self._free < 0 or number(sp.offset) % alignment:
            raise UnprovedError("its frame is deeper than it declares, or is misaligned")
        self._stack.words = {at: x for at, x in self._stack.words.items() if at >= self._free}

    def _find(self, address: Value, size: int, verb: str) -> tuple[Array, int]:
        if not isinstance(address, Opaque):
            raise UnprovedError(f"it {verb} at an address that it was not given")
        offset = number(address.offset)
        for array in self._arrays:
            at, first = offset - array.start, self._free * (array is self._stack)
            if array.address.name == address.name and first <= at <= array.size - size:
                if offset % size or array.alignment < size:
                    raise UnprovedError(f"it {verb} {array.name} at a misaligned address")
                return array, at
        raise UnprovedError(f"it {verb} out of bounds, at {offset} bytes from {address.name}")

    def load(self, address: Value, size: int = 4) -> list[Value]:
        """A byte, a word or two words."""
        if isinstance(address, Opaque) and not isinstance(address.offset, int):
            return [self._look_up(address, size)]
        array, at = self._find(address, size, "reads")
        if not array.is_readable:
            raise UnprovedError(f"it reads {array.name}")
        found = []
        for place in range(at - at % 4, at + size, 4):
            if array.may_be and place in array.may_be.words:
                raise UnprovedError(
                    f"it reads word {place // 4} of {array.name} after it has written that of "
                    f"{array.may_be.name}, which may be the same array"
                )
            found.append(array.words.get(place, Opaque(f"an unwritten word of {array.name}")))
        return found if size > 1 else [terms.bits(word(found[0]), at % 4 * 8, at % 4 * 8 + 8)]

    def _look_up(self, address: Opaque, size: int) -> Word:
        """Every address that it can be must be allowed."""
        index = terms.total(
            *(x for x in terms.parts_of(address.offset) if not isinstance(x[0], int))
        )
        start = number(terms.total((address.offset, 1), (index, -1)))
        is_small = terms.possible(index).bit_count() <= _MOST_INDEX_BITS
        if size > 4 or not is_small or isinstance(index, int) or index.least < 0:
            raise UnprovedError("it reads at an address that depends on too much")
        rows = (self.load(replace(address, offset=start + x), size) for x in terms.values(index))
        return terms.lookup(index, [word(row[0]) for row in rows])

    def store(self, address: Value, *values: Value) -> None:
        array, at = self._find(address, 4 * len(values), "writes")
        for place, value in zip(range(at, array.size, 4), values, strict=False):
            if not array.is_writable or (array.is_written_once and place in array.words):
                again = " twice" if array.is_writable else ""
                raise UnprovedError(f"it writes word {place // 4} of {array.name}{again}")
            array.words[place] = value if array is self._stack else word(value)
