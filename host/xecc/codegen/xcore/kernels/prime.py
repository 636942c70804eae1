"""Kernels for GF(p). Elements are in Montgomery form, and always in [0, p)."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ....curves import Field
from ...sparse import sparse_terms
from . import moves
from .builder import WORD, Array, FrameArray, Kernel, Value, Word

UNROLLED_WORDS = 8
STRIP_WIDTHS = (3, 4, 5)
"""The words of a that an unrolled product may keep in registers at once."""
_ROOMY_WORDS = 16  # above which XS1 is short of RAM, so a fused sum calls the plain ones
_STRIP = 4  # words of a that stay in registers beside their sums


def _masked(k: Kernel, word: int, mask: Value) -> Word:
    return 0 if word == 0 else mask if word == WORD else k.alu("and", mask, word)


def plus_p_if(
    k: Kernel, field: Field, words: Sequence[Value], is_negative: Value, carry: Word = 0
) -> Iterator[Value]:
    """Adds p under the mask, and yields each word as it is made."""
    for i, word in enumerate(words):
        addend = _masked(k, field.modulus >> 32 * i & WORD, is_negative)
        carry, total = k.wide("ladd", word, addend, carry)
        yield total


def store_words(k: Kernel, words: Iterable[Value]) -> None:
    for i, word in enumerate(words):
        k.r.store(i, word)


def _chain(
    k: Kernel, mnemonic: str, field: Field, x: Callable[[int], Word], y: Callable[[int], Word]
) -> tuple[list[Value], Word]:
    carry: Word = 0
    words = []
    for i in range(field.words):
        carry, word = k.wide(mnemonic, x(i), y(i), carry)
        words.append(word)
    return words, carry


def _below_p(k: Kernel, field: Field, words: Sequence[Value], top: Word) -> Iterator[Value]:
    """In: top:words < 2p."""
    less, borrow = _chain(
        k, "lsub", field, words.__getitem__, lambda i: field.modulus >> 32 * i & WORD
    )
    return plus_p_if(k, field, less, k.alu("sub", top, borrow))


def _less_b(k: Kernel, field: Field, x: Callable[[int], Word]) -> Iterator[Value]:
    words, borrow = _chain(k, "lsub", field, x, k.b.load)
    return plus_p_if(k, field, words, k.alu("neg", borrow))


def add(field: Field) -> Kernel:
    k = Kernel()
    store_words(k, _below_p(k, field, *_chain(k, "ladd", field, k.a.load, k.b.load)))
    return k


def sub(field: Field) -> Kernel:
    k = Kernel()
    store_words(k, _less_b(k, field, k.a.load))
    return k


def sub_twice(field: Field) -> Kernel:
    """r = a - 2b."""
    k = Kernel()
    store_words(k, _less_b(k, field, list(_less_b(k, field, k.a.load)).__getitem__))
    return k


def negate_if(field: Field) -> Kernel:
    """r = 0 - a if the digit is odd, else a - 0."""
    k = Kernel()
    mask = moves.low_bit_mask(k, k.digit)
    borrow: Word = 0
    words = []
    for i in range(field.words):
        word = k.a.load(i)
        taken = k.alu("and", word, mask)
        borrow, word = k.wide("lsub", k.in_place("andnot", word, mask), taken, borrow)
        words.append(word)
    store_words(k, plus_p_if(k, field, words, k.alu("neg", borrow)))
    return k


def three_halves(field: Field, is_dual: bool) -> Kernel:
    """r = 3a / 2. An odd 3a has p added, so the half is below 2p."""
    k = Kernel(is_dual)
    lowest = k.a.load(0)
    mask = moves.low_bit_mask(k, lowest)
    carry: Word = 0
    even = []
    for i in range(field.words):
        addend = _masked(k, field.modulus >> 32 * i & WORD, mask)
        carry, word = k.wide("lmul", k.a.load(i) if i else lowest, 3, addend, carry)
        even.append(word)
    if is_dual:
        halved = [k.extract(high, low, 1) for low, high in itertools.pairwise([*even, carry])]
        store_words(k, _below_p(k, field, halved, k.alu("shr", carry, 1)))
        return k
    top, above = k.wide("lmul", carry, 1 << 31, 0, 0)
    words = []
    for word in reversed(even):
        high, low = k.wide("lmul", word, 1 << 31, 0, 0)
        words.append(k.alu("or", high, above))
        above = low
    store_words(k, _below_p(k, field, words[::-1], top))
    return k


def sub_twice_by_calls(field: Field, subtractor: str) -> Kernel:
    k = Kernel()
    once = FrameArray(k, field.words)
    k.call(subtractor, once.address(), k.a.address(), k.b.address())
    k.call(subtractor, k.r.address(), once.address(), k.b.address())
    return k


def three_halves_by_call(field: Field, adder: str) -> Kernel:
    """r = a + a / 2. An odd a has p added, so the half is below p."""
    k = Kernel()
    half, mask = FrameArray(k, field.words), moves.low_bit_mask(k, k.a.load(0))
    carry: Word = 0
    rest: Word = 0  # of the word below, halved
    for i in range(field.words):
        addend = _masked(k, field.modulus >> 32 * i & WORD, mask)
        carry, word = k.wide("ladd", k.a.load(i), addend, carry)
        rest, finished = k.wide("lmul", word, 1 << 31, rest, 0)
        if i:
            half.store(i - 1, finished)
    half.store(field.words - 1, k.wide("lmul", carry, 1 << 31, rest, 0)[1])
    k.call(adder, k.r.address(), k.a.address(), half.address())
    return k


@dataclass
class _Term:
    """Adds digit * m into the columns of a product, with a carry chain of its own."""

    digit: int
    high: Word = 0
    carry: Word = 0

    def add(self, k: Kernel, column: Word, m: Word) -> Value:
        if self.digit == 1 and self.high == 0:
            self.carry, total = k.wide("ladd", column, m, self.carry)
        elif self.digit > 0:
            self.high, total = k.wide("lmul", m, self.digit, column, self.high)
        else:
            if self.digit < -1:
                self.high, m = k.wide("lmul", m, -self.digit, self.high, 0)
            self.carry, total = k.wide("lsub", column, m, self.carry)
        return total

    def cancel(self, k: Kernel, column: Word) -> Value:
        """For the term at place 0: finds the m that clears `column`, and keeps the carry."""
        factor = pow(-self.digit, -1, 1 << 32)
        if self.digit > 0:
            m = k.alu("mul", k.alu("add", column, self.high), factor)
            self.high, _ = k.wide("lmul", m, self.digit, column, self.high)
        else:
            self.carry, column = k.wide("lsub", column, self.high, self.carry)
            m = k.alu("mul", column, factor)
            self.high, _ = k.wide("lmul", m, -self.digit, 0, 0)
        return m


def store_reduced(k: Kernel, field: Field, product: Callable[[int], Word]) -> None:
    """r = T / R mod p, for R = 2^(32 * words) and T the product of two elements.

    Montgomery's m is taken as the negative number m - R, which costs only a sign extension. That
    leaves (T + (m - R) * p) / R in [-p, p), so one masked addition finishes.

    If p ends in a word of ones, m is just the low words as they arrive, and p + 1 is the sparser
    multiplier. The result is then one too small, which the last addition's carry puts right. It is
    never -1 for a true 0, since a product of elements is 0 or else not a multiple of p.
    """
    n, ends_in_ones = field.words, field.modulus & WORD == WORD
    sparse = sparse_terms(field.modulus + ends_in_ones, n)
    terms = {place: _Term(digit) for place, digit in sorted(sparse.items(), reverse=True)}
    m: list[Word] = []
    words = []
    for at in range(2 * n):
        column = product(at)
        for place, term in terms.items():
            if at >= (place or n):
                column = term.add(k, column, m[at - place] if at - place < n else WORD)
        if at < n:
            m.append(column if ends_in_ones else terms[0].cancel(k, column))
        else:
            assert isinstance(column, Value)
            words.append(column)
    # The word above the result is its sign: 0 or all ones.
    sign = k.constant(-sum(sparse.values()) & WORD)
    for term in terms.values():
        for part in (term.high, term.carry):
            if isinstance(part, Value):
                sign = k.alu("add" if term.digit > 0 else "sub", sign, part)
    store_corrected(k, field, words, sign)


def store_corrected(k: Kernel, field: Field, words: Sequence[Value], sign: Value) -> None:
    """The last step of `store_reduced`."""
    store_words(k, plus_p_if(k, field, words, sign, int(field.modulus & WORD == WORD)))


def _strip(
    k: Kernel, a: Sequence[Value], b: Array, count: int, before: Callable[[int], Word]
) -> Iterator[Word]:
    """The words of a * b[0:count] + before[0:count], as they are finished."""
    sums: list[Word] = [0] * len(a)
    for j in range(count):
        word, carry = b.load(j), before(j)
        for i, factor in enumerate(a):
            carry, sums[i] = k.wide("lmul", factor, word, sums[i], carry)
        yield sums.pop(0)
        sums.append(carry)
    yield from sums


def product_words(k: Kernel, n: int, width: int) -> list[Word]:
    product: list[Word] = [0] * n
    for start in range(0, n, width):
        a = [k.a.load(i) for i in range(start, min(start + width, n))]
        product[start:] = list(_strip(k, a, k.b, n, product[start:].__getitem__))
    return product


def mul(field: Field, width: int) -> Kernel:
    k = Kernel()
    store_reduced(k, field, product_words(k, field.words, width).__getitem__)
    return k


def strip_block(field: Field) -> Kernel:
    """r[0 : words + 4] = r[0 : words] + a[0:4] * b."""
    k = Kernel()
    a = [k.a.load(i) for i in range(_STRIP)]
    for i, word in enumerate(_strip(k, a, k.b, field.words, k.r.load)):
        assert isinstance(word, Value)
        k.r.store(i, word)
    return k


def mul_in_blocks(field: Field, strip: str, reducer: str) -> Kernel:
    k, n = Kernel(), field.words
    product, first = FrameArray(k, 2 * n), (n - 1) % _STRIP + 1
    for i, word in enumerate(_strip(k, [k.a.load(i) for i in range(first)], k.b, n, lambda _: 0)):
        assert isinstance(word, Value)
        product.store(i, word)
    for start in range(first, n, _STRIP):
        k.call(strip, product.address(start), k.a.address(start), k.b.address())
    k.call(reducer, k.r.address(), product.address())
    return k


def reduce(field: Field) -> Kernel:
    k = Kernel()
    store_reduced(k, field, k.a.load)
    return k


def cross_products(k: Kernel, n: int, width: int) -> list[Word]:
    """The words of the sum of a square's products above the diagonal."""
    cross: list[Word] = [0] * (2 * n)
    for start in range(0, n - 1, width):
        held: dict[int, Value] = {start: k.a.load(start)}
        sums: dict[int, Word] = {}
        for j in range(start + 1, n):
            word, carry = k.a.load(j), cross[start + j]
            for i, factor in held.items():
                carry, sums[i + j] = k.wide("lmul", factor, word, sums.get(i + j, 0), carry)
            sums[start + len(held) + j] = carry
            if len(held) < width:
                held[j] = word
        for at, total in sums.items():
            cross[at] = total
    return cross


def square_words(k: Kernel, n: int, width: int) -> Iterator[Value]:
    """Twice the products above the diagonal, plus the diagonal."""
    cross = cross_products(k, n, width)
    carry: Word = 0
    for i in range(n):
        word = k.a.load(i)
        high, low = k.wide("lmul", word, word, carry, 0)
        carry, low = k.wide("lmul", cross[2 * i], 2, low, 0) if i else (0, low)
        yield low
        if i < n - 1:
            carry, high = k.wide("lmul", cross[2 * i + 1], 2, high, carry)
        yield high if i < n - 1 else k.alu("add", high, carry)


def sqr(field: Field, width: int, interleaved: bool) -> Kernel:
    k = Kernel()
    words = square_words(k, field.words, width)
    if not interleaved:
        words = iter(list(words))
    store_reduced(k, field, lambda _: next(words))
    return k


def sqr_in_blocks(field: Field, width: int, reducer: str) -> Kernel:
    k = Kernel()
    product = FrameArray(k, 2 * field.words)
    for i, word in enumerate(square_words(k, field.words, width)):
        product.store(i, word)
    k.call(reducer, k.r.address(), product.address())
    return k


def variants(
    field: Field, symbol: Callable[[str], str], is_dual: bool = False
) -> dict[str, list[Kernel]]:
    """The ways to write each kernel. One that is called comes before its callers."""
    n, widths = field.words, STRIP_WIDTHS
    calls = field.words > _ROOMY_WORDS and not is_dual
    kernels = {"reduce": [reduce(field)]}
    if n <= UNROLLED_WORDS:
        kernels["mul"] = [mul(field, width) for width in widths]
        kernels["sqr"] = [
            sqr(field, width, interleaved) for width in widths for interleaved in (False, True)
        ]
    else:
        kernels["strip"] = [strip_block(field)]
        kernels["mul"] = [mul_in_blocks(field, symbol("strip"), symbol("reduce"))]
        kernels["sqr"] = [sqr_in_blocks(field, width, symbol("reduce")) for width in widths]
    return kernels | {
        "add": [add(field)],
        "sub": [sub(field)],
        "sub_twice": [sub_twice_by_calls(field, symbol("sub")) if calls else sub_twice(field)],
        "three_halves": [
            three_halves_by_call(field, symbol("add")) if calls else three_halves(field, is_dual)
        ],
        "negate_if": [negate_if(field)],
        "copy": [moves.copy(n)],
        "select": [moves.select(n)],
        "gather": [moves.gather(n, batch) for batch in moves.batches(n)],
    }
