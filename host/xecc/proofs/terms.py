"""What a register holds, as a formula in a kernel's inputs.

A term is a whole number of any size: nothing wraps, unless `bits` cuts it. Each constructor folds
what it can, and equal formulas are one object. So two runs that compute alike give the same terms.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from ..base.errors import ToolError

ONES = 0xFFFFFFFF


class UnprovedError(ToolError):
    """The code is wrong, or does something that the prover cannot follow."""


class Kind(Enum):
    INPUT = auto()
    SUM = auto()
    """Of its operands, each times its number in `numbers`."""
    PRODUCT = auto()
    BITS = auto()
    """From numbers[0] up to numbers[1], or with no second number up to the top."""
    AND = auto()
    OR = auto()
    XOR = auto()
    CRC32 = auto()
    """xCORE's, of a state, data and a polynomial."""
    SPREAD = auto()
    """Bit i goes to bit 2i."""
    LOOKUP = auto()
    """An index, and then a word for each of its `values`."""


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    kind: Kind
    operands: tuple[Word, ...]
    numbers: tuple[int, ...]
    least: int
    most: int
    possible: int
    """The bits that can be set in it, unless it can be negative."""
    name: str = ""
    serial: int = field(default_factory=itertools.count().__next__)
    """Above that of every operand."""


Word = Term | int
_made: dict[tuple[object, ...], Term] = {}


def forget() -> None:
    """Frees the terms so far. Later ones are new objects."""
    _made.clear()


def _least(x: Word) -> int:
    return x if isinstance(x, int) else x.least


def most(x: Word) -> int:
    return x if isinstance(x, int) else x.most


def possible(x: Word) -> int:
    return x if isinstance(x, int) else x.possible


def _mask(size: int) -> int:
    return (1 << size) - 1


def _term(
    kind: Kind,
    operands: Sequence[Word],
    numbers: Sequence[int] = (),
    *,
    span: tuple[int, int] | None = None,
    can_set: int = -1,
    name: str = "",
) -> Word:
    """It needs its `span`, or the bits that it `can_set`."""
    low, high = span or (0, can_set)
    if low == high:
        return low
    key = kind, tuple(operands), tuple(numbers), name, high
    if key not in _made:
        _made[key] = Term(*key[:3], low, high, can_set & _mask(high.bit_length()), name)
    return _made[key]


def unknown(name: str, highest: int = ONES) -> Word:
    return _term(Kind.INPUT, (), span=(0, highest), name=name)


def ones_in(number: int) -> Iterator[int]:
    """The places of its set bits. In: it is not negative."""
    while number:
        yield (lowest := number & -number).bit_length() - 1
        number -= lowest


def _apart(parts: Iterable[tuple[Word, int]]) -> int | None:
    """The bits that such a sum can have, if no two parts overlap, so that nothing carries."""
    taken = 0
    for x, factor in parts:
        if factor < 0 or _least(x) < 0:
            return None
        for shift in ones_in(factor):
            if taken & possible(x) << shift:
                return None
            taken |= possible(x) << shift
    return taken


def parts_of(x: Word) -> Iterable[tuple[Word, int]]:
    """As a sum: each operand with its factor."""
    if isinstance(x, Term) and x.kind is Kind.SUM:
        return zip(x.operands, x.numbers, strict=True)
    return [(x, 1)]


def total(*parts: tuple[Word, int]) -> Word:
    """The sum of each word times its factor."""
    constant, factors = 0, dict[Term, int]()
    for outer, scale in parts:
        for x, factor in parts_of(outer):
            if isinstance(x, int):
                constant += x * factor * scale
            else:
                factors[x] = factors.get(x, 0) + factor * scale
    terms = sorted((item for item in factors.items() if item[1]), key=lambda item: item[0].serial)
    if not terms or (not constant and len(terms) == 1 and terms[0][1] == 1):
        return terms[0][0] if terms else constant
    low = constant + sum(k * (x.least if k > 0 else x.most) for x, k in terms)
    high = constant + sum(k * (x.most if k > 0 else x.least) for x, k in terms)
    every: list[tuple[Word, int]] = [*terms, *([(constant, 1)] if constant else [])]
    operands, numbers = zip(*every, strict=True)
    step = math.gcd(*(factor * possible(x) for x, factor in every))  # whose low zeros it has
    can_set = _apart(every) or -(step & -step)
    return _term(Kind.SUM, operands, numbers, span=(low, high), can_set=can_set)


def add(*words: Word) -> Word:
    return total(*((x, 1) for x in words))


def product(x: Word, y: Word) -> Word:
    """In: neither is negative."""
    if isinstance(y, int):
        return total((x, y))
    if isinstance(x, int):
        return total((y, x))
    return _term(Kind.PRODUCT, (x, y), span=(x.least * y.least, x.most * y.most))


def bits(x: Word, start: int, end: int | None = None) -> Word:
    """x >> start, below bit `end` of x. In: x is not negative."""
    assert _least(x) >= 0
    window = -1 if end is None else _mask(max(end - start, 0))
    if isinstance(x, int) or not x.possible >> start & window:
        return possible(x) >> start & window
    if end is not None and not x.most >> end:
        end = None
    if (start, end) == (0, None):
        return x
    if x.kind is Kind.BITS:
        first, *ends = x.numbers
        ends += [] if end is None else [first + end]
        return bits(x.operands[0], first + start, min(ends, default=None))
    if x.kind is Kind.SUM and (simpler := _bits_of_sum(x, start, end)) is not None:
        return simpler
    can_set = x.possible >> start & window
    span = (x.least >> start, x.most >> start) if end is None else (0, can_set)
    numbers = (start,) if end is None else (start, end)
    return _term(Kind.BITS, (x,), numbers, span=span, can_set=can_set)


def _bits_of_sum(x: Term, start: int, end: int | None) -> Word | None:
    """A sum with two values is cut at both, and one with no carries is cut part by part."""
    (first, factor), *others = parts = list(parts_of(x))
    if (_least(first), most(first)) == (0, 1) and all(isinstance(y, int) for y, _ in others):
        base = total(*others)
        off, on = bits(base, start, end), bits(add(base, factor), start, end)
        assert isinstance(off, int) and isinstance(on, int)
        return total((off, 1), (first, on - off))
    if _apart(parts) is None:
        return None
    cut = []
    for y, factor in parts:
        for shift in ones_in(factor):
            piece = bits(y, max(start - shift, 0), None if end is None else max(end - shift, 0))
            cut.append((piece, 1 << max(shift - start, 0)))
    return total(*cut)


def low(x: Word) -> Word:
    return bits(x, 0, 32)


def halves(x: Word) -> tuple[Word, Word]:
    """The high word, and the low."""
    return bits(x, 32, 64), low(x)


def invert(x: Word) -> Word:
    return total((ONES, 1), (x, -1))


def shift_left(x: Word, count: int) -> Word:
    return total((bits(x, 0, 32 - count), 1 << count)) if count < 32 else 0


def and_(x: Word, y: Word) -> Word:
    if isinstance(x, int):
        x, y = y, x
    if isinstance(y, Term):
        return _term(Kind.AND, (x, y), can_set=possible(x) & y.possible)
    edges = list(ones_in(y ^ y << 1))  # each run of ones starts at one, and ends at the next
    return total(*((bits(x, a, b), 1 << a) for a, b in zip(edges[::2], edges[1::2], strict=True)))


def or_(x: Word, y: Word) -> Word:
    if isinstance(x, int) and isinstance(y, int):
        return x | y
    if possible(x) & possible(y):
        return _term(Kind.OR, (x, y), can_set=possible(x) | possible(y))
    return add(x, y)


def xor(x: Word, y: Word) -> Word:
    if isinstance(x, int) and isinstance(y, int):
        return x ^ y
    for outer, other in ((x, y), (y, x)):
        if other == 0:
            return outer
        if isinstance(outer, Term) and outer.kind is Kind.XOR and other in outer.operands:
            return outer.operands[1 - outer.operands.index(other)]
    return _term(Kind.XOR, (x, y), can_set=possible(x) | possible(y))


def crc32(state: Word, data: Word, polynomial: Word) -> Word:
    return _term(Kind.CRC32, (state, data, polynomial), can_set=ONES)


def spread(x: Word) -> Word:
    return _term(Kind.SPREAD, (x,), can_set=sum(1 << 2 * i for i in ones_in(possible(x))))


def values(index: Word) -> list[int]:
    """Every number that its possible bits can make, rising."""
    made = [0]
    for place in ones_in(possible(index)):
        made += [value | 1 << place for value in made]
    return made


def lookup(index: Word, words: Sequence[Word]) -> Word:
    can_set = 0
    for word in words:
        can_set |= possible(word)
    return _term(Kind.LOOKUP, (index, *words), can_set=can_set)


def cone(words: Iterable[Word]) -> list[Term]:
    """All the terms that those are made of, each after its operands."""
    found, todo = set[Term](), list(words)
    while todo:
        if isinstance(x := todo.pop(), Term) and x not in found:
            found.add(x)
            todo += x.operands
    return sorted(found, key=lambda term: term.serial)
