"""Kernels for GF(p). Elements are always in [0, p), in Montgomery form unless p is folded."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ....curves import Field
from ...sparse import sparse_terms
from . import moves
from .builder import WORD, Array, FrameArray, Kernel, Value, Word
from .sums import Sums

UNROLLED_WORDS = 8
"""XS1 is short of RAM, so there a longer product is in blocks."""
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


def _less(k: Kernel, field: Field, x: Callable[[int], Word], y: Array) -> Iterator[Value]:
    words, borrow = _chain(k, "lsub", field, x, y.load)
    return plus_p_if(k, field, words, k.alu("neg", borrow))


def add(field: Field) -> Kernel:
    k = Kernel()
    store_words(k, _below_p(k, field, *_chain(k, "ladd", field, k.a.load, k.b.load)))
    return k


def sub(field: Field) -> Kernel:
    k = Kernel()
    store_words(k, _less(k, field, k.a.load, k.b))
    return k


def sub_twice(field: Field) -> Kernel:
    """r = a - 2b."""
    k = Kernel()
    store_words(k, _less(k, field, list(_less(k, field, k.a.load, k.b)).__getitem__, k.b))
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


def times_6(field: Field) -> Kernel:
    """r = 6a. In: `_is_near_a_power_of_two(field)`.

    Six times the top word gives a q for which 6a - qp is in [-p, p). Modulo R = 2^(32 * words) that
    is 6a + q (R - p), so both chains only add, and what they carry out is q or one less.
    """
    k, n = Kernel(), field.words
    top, spare_bits = k.a.load(n - 1), -field.bits % 32
    q = k.alu("add", k.wide("lmul", top, 6 << spare_bits, 0, 0)[0], 1)
    sums = Sums(k, n + 1, adds_carries=True)
    words = []
    for i in range(n):
        if (digit := -field.modulus >> 32 * i & WORD) == 1:
            sums.add(i, q)
        elif digit:
            sums.add_product(i, q, digit)
        sums.add_product(i, top if i == n - 1 else k.a.load(i), 6)
        words.append(k.value(sums.take(i)))
    store_words(k, plus_p_if(k, field, words, k.alu("sub", sums.take(n), q)))
    return k


def _is_near_a_power_of_two(field: Field) -> bool:
    """Whether what `times_6` leaves out of its quotient is less than 1."""
    return 6 * ((1 << 32 * field.words - 32) + (1 << field.bits) - field.modulus) < field.modulus


def times_6_by_calls(field: Field, adder: str) -> Kernel:
    k = Kernel()
    part = FrameArray(k, field.words)
    k.call(adder, part.address(), k.a.address(), k.a.address())
    k.call(adder, part.address(), part.address(), k.a.address())
    k.call(adder, k.r.address(), part.address(), part.address())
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


def _store_folded(k: Kernel, field: Field, product: Sequence[Word]) -> None:
    """r = T mod p, for T = L + HR, R = 2^(32 * words) and p = R - 2^32 - c.

    T - (H + q) p is L + (H + q)(2^32 + c) - qR. The top column of L + H (2^32 + c) gives a q for
    which that is in [-p, p): it is H's top word, plus that column's high word, plus 1. So one pass
    and a masked addition finish.
    """
    n, c = field.words, -field.modulus & WORD
    low, high = product[:n], [k.value(word) for word in product[n:]]
    excess, top = k.wide("lmul", high[-1], c, low[-1], high[-2])
    excess = k.alu("add", excess, 1)
    sums = Sums(k, n + 1)
    sums.add(0, k.alu("mul", excess, c))
    sums.add(1, excess)
    sums.add(n - 1, top)
    words = []
    for i in range(n - 1):
        sums.add(i, k.value(low[i]))
        for word in [high[i], high[-1]] if i == 0 else [high[i]]:
            sums.add_product(i, word, c)
            if i < n - 2:  # the top column has its own already
                sums.add(i + 1, word)
        words.append(k.value(sums.take(i)))
    words.append(k.value(sums.take(n - 1)))
    store_corrected(k, field, words, k.alu("sub", sums.take(n), 1))


def store_reduced(k: Kernel, field: Field, product: Callable[[int], Word]) -> None:
    """r = T / R mod p, for R = 2^(32 * words) and T the product of two elements. In a folded
    field it is T mod p.

    Montgomery's m is taken as the negative number m - R, which costs only a sign extension. That
    leaves (T + (m - R) * p) / R in [-p, p), so one masked addition finishes.

    If p ends in a word of ones, m is just the low words as they arrive, and p + 1 is the sparser
    multiplier. The result is then one too small, which the last addition's carry puts right. It is
    never -1 for a true 0, since a product of elements is 0 or else not a multiple of p.
    """
    n, ends_in_ones = field.words, field.modulus & WORD == WORD
    if field.is_folded:
        _store_folded(k, field, [product(at) for at in range(2 * n)])
        return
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
    reduced = plus_p_if(k, field, words, sign, int(field.modulus & WORD == WORD))
    # A chain asks for its words in order, so each may be made as it is asked for.
    store_words(k, _less(k, field, lambda _: next(reduced), k.c) if k.subtracts_c else reduced)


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


def mul(field: Field, width: int, subtracts_c: bool = False) -> Kernel:
    k = Kernel(subtracts_c=subtracts_c)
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


def sqr(field: Field, width: int, interleaved: bool, subtracts_c: bool = False) -> Kernel:
    k = Kernel(subtracts_c=subtracts_c)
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


def product_forms(field: Field, is_dual: bool) -> dict[str, bool]:
    """By the end of its name, whether a kernel for a product or a square subtracts c. Those that do
    would gain 2% on XS1, for 1.3 KB that a startKIT cannot spare."""
    return {"": False, "_sub": True} if field.is_fused and is_dual else {"": False}


def variants(
    field: Field, symbol: Callable[[str], str], is_dual: bool = False
) -> dict[str, list[Kernel]]:
    """The ways to write each kernel. One that is called comes before its callers."""
    n, widths = field.words, STRIP_WIDTHS
    calls = field.words > _ROOMY_WORDS and not is_dual
    kernels = {"reduce": [reduce(field)]}
    if n <= UNROLLED_WORDS or is_dual:
        for suffix, subtracts_c in product_forms(field, is_dual).items():
            kernels["mul" + suffix] = [mul(field, width, subtracts_c) for width in widths]
            kernels["sqr" + suffix] = [
                sqr(field, *way, subtracts_c) for way in itertools.product(widths, (False, True))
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
        "times_6": [
            times_6(field)
            if _is_near_a_power_of_two(field) and not calls
            else times_6_by_calls(field, symbol("add"))
        ],
        "negate_if": [negate_if(field)],
        "copy": [moves.copy(n)],
        "select": [moves.select(n)],
        "gather": [moves.gather(n, batch) for batch in moves.batches(n)],
    }
