"""Montgomery's product in GF(p), with long multiplies that always take the same time.

UMULL and UMLAL end early if either half of an operand is zero. So an element x is first written as
2x + p, in radix 2^29, with digits that are odd and at least 2^16. That needs no carries: each digit
is twice 29 bits of x, plus a constant, and the constants are such digits of p itself.

The product of two is 4xy modulo p, and below 9p^2. Montgomery's reduction then divides it by 4R, a
column at a time. p is -1 modulo 2^29, so each digit of the quotient is just its column's low bits.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...base.errors import ToolError
from ...curves import Field
from .program import Operand, Program, Value, lsl
from .sums import ONES, plus_p_if, words_of

_BITS = 29
_RADIX = 1 << _BITS
_LARGEST_MULTIPLE = 3
"""Of 2^(32 words) in a reduced product, which is below 9p^2 / 4R + p."""


@dataclass(frozen=True)
class _Digit:
    value: Value
    least: int
    most: int


def forced_digits(field: Field) -> list[int]:
    """Of p, from the lowest: all odd and at least 2^16. A digit borrows from the next to be so."""
    digits, rest = [], field.modulus
    for _ in range(field.bits // _BITS):
        digit = rest % _RADIX
        digit += _RADIX * ((rest - digit) // _RADIX % 2 == 0)
        digits.append(digit)
        rest = (rest - digit) // _RADIX
    if any(digit % 2 == 0 or digit < 1 << 16 for digit in (*digits, rest)):
        raise ToolError(f"{field.name} has no digits that keep a long multiply's time the same")
    return [*digits, rest]


def _digits(p: Program, field: Field, base: Value) -> list[_Digit]:
    words, made = p.element(base, field.words), []
    offsets = forced_digits(field)
    constants: dict[int, Value] = {}
    for i, offset in enumerate(offsets):
        word, start = divmod(_BITS * i, 32)
        size = min(_BITS, field.bits - _BITS * i)
        bits = p.new("ubfx", words[word], start, min(size, 32 - start))
        if start + size > 32:
            text = f"bfi {{0}},{{2}},#{32 - start},#{start + size - 32}"
            p.emit(text, (bits,), bits, words[word + 1])
        if offset not in constants:
            constants[offset] = p.constant(offset)
        digit = p.new("add", constants[offset], lsl(bits, 1))
        made.append(_Digit(digit, offset, offset + 2 * ((1 << size) - 1)))
    return made


class _Column:
    """A sum in two words, with its range. What would not fit is set aside for the next column."""

    def __init__(self, p: Program) -> None:
        self._p, self.low, self._high = p, Value(), Value()
        self._least = self._most = 0
        self._aside: list[tuple[Value, int, int]] = []

    def _make_room(self, most: int) -> None:
        if self._most + most >> 64:
            self._aside.append((self._high, self._least >> 32, self._most >> 32))
            self._high, self._least, self._most = self._p.constant(0), 0, ONES

    def add_product(self, x: _Digit, y: _Digit) -> None:
        self._make_room(x.most * y.most)
        pair = self.low, self._high
        name, kept = ("umlal", pair) if self._most else ("umull", ())
        self._p.emit(f"{name} {{0}},{{1}},{{2}},{{3}}", pair, x.value, y.value, *kept)
        self._least += x.least * y.least
        self._most += x.most * y.most

    def add_shifted(self, x: _Digit, shift: int, sign: int) -> None:
        self._make_room(x.most << shift)
        first, second = ("adds", "adc") if sign > 0 else ("subs", "sbc")
        self.low = self._p.new(first, self.low, lsl(x.value, shift))
        self._high = self._p.new(second, self._high, lsl(x.value, shift - 32) if shift else 0)
        self._least += x.least << shift if sign > 0 else -(x.most << shift)
        self._most += x.most << shift if sign > 0 else 0
        if self._least < 0:
            raise ToolError("a column of a product could be negative")

    def carry(self) -> None:
        p = self._p
        self.low = p.new("orr", p.shift(self.low, -_BITS), lsl(self._high, 32 - _BITS))
        self._high = p.shift(self._high, -_BITS)
        self._least, self._most = self._least >> _BITS, self._most >> _BITS
        while self._aside:
            self.add_shifted(_Digit(*self._aside.pop()), 32 - _BITS, 1)


def _terms(field: Field) -> list[tuple[int, int]]:
    """p + 1 as powers of two: the exponent and the sign of each."""
    terms, rest = [], field.modulus + 1
    while rest:
        exponent = (rest & -rest).bit_length() - 1
        terms.append((exponent, sign := 2 - (rest >> exponent) % 4))
        rest -= sign << exponent
    return terms


class _Words:
    """Packs runs of bits into words, from the lowest."""

    def __init__(self, p: Program) -> None:
        self._p, self._count = p, 0
        self.words: list[Value] = []

    def take(self, source: Value, size: int) -> None:
        """Its low `size` bits. Whatever lies above them in the last word is overwritten later."""
        p, start = self._p, self._count % 32
        if start:
            text = f"bfi {{0}},{{2}},#{start},#{min(size, 32 - start)}"
            p.emit(text, (self.words[-1],), self.words[-1], source)
        if not start or start + size > 32:
            self.words.append(p.new("lsr", source, 32 - start) if start else p.new("mov", source))
        self._count += size


def _below_p(p: Program, field: Field, words: Sequence[Value], top: Value) -> list[Value]:
    """Takes top + 1 times p from top:words, which leaves [-p, p), and puts one back if needed.

    That is to add top + 1 times 2^(32 words) - p, and the carry then says that it is not negative.
    """
    more, size = p.new("add", top, 1), len(words)
    gap, tops = (1 << 32 * size) - field.modulus, range(_LARGEST_MULTIPLE + 1)
    forms: list[tuple[Operand, Sequence[int]]] = [(0, [0 for _ in tops]), (top, tops)]
    forms.append((more, [t + 1 for t in tops]))
    made = []
    for i, word in enumerate(words):
        wanted = [words_of((t + 1) * gap, size)[i] for t in tops]
        name, operand = next(
            (name, operand)
            for operand, values in forms
            for name, flip in (("adcs", 0), ("sbcs", ONES))
            if [value ^ flip for value in values] == wanted
        )
        made.append(p.new(name if i else {"adcs": "adds"}[name], word, operand))
    return plus_p_if(p, field, made, p.new("sbc", made[-1], made[-1]))


def _reduced(p: Program, field: Field, columns: Sequence[Sequence[tuple[_Digit, _Digit]]]) -> None:
    last, left = divmod(32 * field.words + 2, _BITS)  # the quotient's last digit has `left` bits
    column, quotient, result = _Column(p), list[_Digit](), _Words(p)
    for k, pairs in enumerate(columns):
        for x, y in pairs if k % 2 else reversed(pairs):  # so each starts where the last ended
            column.add_product(x, y)
        for exponent, sign in reversed(_terms(field)):
            if 0 <= (j := k - exponent // _BITS) <= last:
                column.add_shifted(quotient[j], exponent % _BITS, sign)
        if k <= last:
            size = _BITS if k < last else left
            quotient.append(_Digit(p.new("ubfx", column.low, 0, size), 0, (1 << size) - 1))
        if k >= last:
            start = left * (k == last)
            result.take(p.shift(column.low, -start), _BITS - start)
        column.carry()
    # The last carry has the rest of the result, and above that the two bits of its top.
    rest = 32 * field.words + left - _BITS * (len(columns) - last)
    result.take(column.low, rest)
    p.finish(_below_p(p, field, result.words, p.shift(column.low, -rest)))


def mul(p: Program, field: Field) -> None:
    a, b = _digits(p, field, p.a), _digits(p, field, p.b)
    n = len(a)
    columns = [[(a[i], b[k - i]) for i in range(n) if 0 <= k - i < n] for k in range(2 * n - 1)]
    _reduced(p, field, columns)


def sqr(p: Program, field: Field) -> None:
    """A digit is below 2^31, so twice it fits a word, with bit 1 set and one above bit 16."""
    a = _digits(p, field, p.a)
    n = len(a)
    twice = [_Digit(p.shift(x.value, 1), 2 * x.least, 2 * x.most) for x in a[:-1]]
    columns = [
        [(twice[i] if 2 * i < k else a[i], a[k - i]) for i in range(k // 2 + 1) if k - i < n]
        for k in range(2 * n - 1)
    ]
    _reduced(p, field, columns)
