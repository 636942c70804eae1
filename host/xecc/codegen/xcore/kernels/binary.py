"""Kernels for GF(2^m), in a polynomial basis.

crc32(a << 15, x, b << 16) is x plus the carry-less product of the 16-bit a and b, so a product is
a convolution of half-words. On XS1 a shift across words is an lmul by a power of two.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ....curves import Field
from . import moves
from .builder import WORD, FrameArray, Kernel, Value

UNROLLED_WORDS = 8
STYLES = tuple((group, rows) for group in (2, 3, 4, 5) for rows in (1, 2))
"""How many half-word columns are summed at once, and how many rows share a pass over them."""
_HIGH_HALF = 0xFFFF0000


@dataclass(frozen=True)
class Bits:
    """A word, with the bits that can be set in it. Disjoint words add without an xor."""

    value: Value | int = 0
    possible: int = 0


def _xor(k: Kernel, x: Bits, y: Bits) -> Bits:
    if not x.possible or not y.possible:
        return x if x.possible else y
    mnemonic = "xor" if x.possible & y.possible else "or"  # or is the short instruction
    return Bits(k.alu(mnemonic, x.value, y.value), x.possible | y.possible)


def total(k: Kernel, words: Iterable[Bits]) -> Bits:
    return functools.reduce(lambda x, y: _xor(k, x, y), words, Bits())


def _add_shifted(k: Kernel, to: Bits, word: Bits, shift: int, carry: Bits) -> tuple[Bits, Bits]:
    """Returns to + (word << shift) + carry, and the bits shifted out."""
    high, low = divmod(word.possible << shift, 1 << 32)
    if not word.possible or not shift:
        return _xor(k, _xor(k, to, word), carry), Bits()
    if not high and not carry.possible:
        return _xor(k, to, Bits(k.alu("shl", word.value, shift), low)), Bits()
    low |= carry.possible
    addend, to = (Bits(), to) if to.possible & low else (to, Bits())
    out, total = k.wide("lmul", word.value, 1 << shift, carry.value, addend.value)
    return _xor(k, to, Bits(total, low | addend.possible)), Bits(out, high) if high else Bits()


def _shifted_word(k: Kernel, word: Bits, below: Bits, shift: int) -> Bits:
    """The upper word of word:below << shift, for a machine with `extract`."""
    own, carried = word.possible << shift & WORD, below.possible >> 32 - shift
    if own and carried:
        return Bits(k.extract(word.value, below.value, 32 - shift), own | carried)
    if own:
        return Bits(k.alu("shl", word.value, shift), own) if shift else word
    return Bits(k.alu("shr", below.value, 32 - shift), carried) if carried else Bits()


def _fold(
    k: Kernel,
    low: Callable[[int], Bits],
    high: Callable[[int], Bits],
    count: int,
    shifts: list[int],
) -> list[Bits]:
    """`count` words of low + the sum of high << shift."""
    carries = dict.fromkeys(shifts, Bits())
    words = []
    for i in range(count):
        word = low(i)
        for shift in shifts:
            source = high(i - shift // 32) if i >= shift // 32 else Bits()
            if k.is_dual:  # what carries is then the whole word below
                word = _xor(k, word, _shifted_word(k, source, carries[shift], shift % 32))
                carries[shift] = source
            else:
                word, carries[shift] = _add_shifted(k, word, source, shift % 32, carries[shift])
        words.append(word)
    return words


def _padded(words: Sequence[Bits]) -> Callable[[int], Bits]:
    return lambda i: words[i] if i < len(words) else Bits()


def _into_n_words(k: Kernel, field: Field, product: Callable[[int], Bits]) -> list[Bits]:
    """Replaces z^m by the polynomial's lower terms until only the element's words are left."""
    n = field.words
    whole_words = [e + 32 * n - field.bits for e in field.low_exponents]
    words = _fold(
        k,
        lambda i: product(i) if i < n else Bits(),
        lambda i: product(n + i) if i < n else Bits(),
        2 * n + 1,
        whole_words,
    )
    while any(word.possible for word in words[n:]):
        words = _fold(k, _padded(words[:n]), _padded(words[n:]), 2 * n + 1, whole_words)
    return words[:n]


def folded(k: Kernel, field: Field, words: Mapping[int, Bits]) -> dict[int, Bits]:
    """Some words of a product, by place, as words below n that are the same in the field."""
    low = _into_n_words(k, field, lambda place: words.get(place, Bits()))
    return {place: word for place, word in enumerate(low) if word.possible}


def store_reduced(k: Kernel, field: Field, product: Callable[[int], Bits]) -> None:
    n, top_bits = field.words, field.bits % 32
    words = _into_n_words(k, field, product)
    while words[n - 1].possible >> top_bits:
        top = words[n - 1]
        excess = Bits(k.alu("shr", top.value, top_bits), top.possible >> top_bits)
        kept = Bits(k.in_place("zext", top.value, top_bits), top.possible % (1 << top_bits))
        words = _fold(
            k, _padded([*words[: n - 1], kept]), _padded([excess]), n, field.low_exponents
        )
    for i, word in enumerate(words[:n]):
        assert isinstance(word.value, Value)
        k.r.store(i, word.value)


def _in_a_product(field: Field, place: int) -> int:
    """The bits of that word which a product of two elements can have."""
    return ((1 << 2 * field.bits - 1) - 1) >> 32 * place & WORD


def _on_demand(
    field: Field, word: Callable[[int], Value], pattern: int = WORD
) -> Callable[[int], Bits]:
    """Makes each word of a product when it is first needed."""
    made: dict[int, Bits] = {}

    def get(i: int) -> Bits:
        if i not in made:
            possible = _in_a_product(field, i) & pattern
            made[i] = Bits(word(i), possible) if possible else Bits()
        return made[i]

    return get


def _half(k: Kernel, word: Value, which: int) -> Value:
    """The low (0) or high (1) half of a word, in the top 16 bits."""
    return k.alu("and", word, _HIGH_HALF) if which else k.alu("shl", word, 16)


def _convolve(k: Kernel, a: Sequence[Value], b: Sequence[Value], group: int) -> Iterator[Value]:
    """The columns of a * b. Summing several at once lets each operand serve several products."""
    count = len(a) + len(b) - 1
    for start in range(0, count, group):
        sums: dict[int, Value] = {}
        for i, factor in enumerate(a):
            for column in range(max(start, i), min(start + group, i + len(b))):
                sums[column] = k.in_place("crc32", factor, sums.get(column, 0), b[column - i])
        yield from (sums[column] for column in sorted(sums))


def _join(k: Kernel, columns: Iterator[Value], count: int) -> list[Value]:
    """Words from 31-bit columns that are 16 bits apart."""
    words = []
    carry: Value | int = 0
    for _ in range(count):
        even, odd = next(columns, None), next(columns, None)
        middle, carry = (carry, 0) if odd is None else k.wide("lmul", odd, 1 << 16, carry, 0)[::-1]
        words.append(k.alu("xor", even, middle) if even else k.alu("add", middle, 0))
    return words


def _column_sums(
    k: Kernel, field: Field, columns: range, style: tuple[int, int]
) -> Iterator[Value]:
    """Twice each of those columns of the convolution of half-words.

    crc32 overwrites its first factor. Here that is cut from its word anew for each product, which
    costs no more than a copy would, so a range has next to nothing to prepare. It sits one bit
    higher than the module's rule has it, which doubles the product and saves a shift.
    """
    (group, rows_at_once), halves = style, (field.bits + 15) // 16
    for start in range(columns.start, columns.stop, group):
        band = range(start, min(start + group, columns.stop))
        a, b_word = functools.cache(k.a.load), functools.cache(k.b.load)
        b = functools.cache(lambda j, b_word=b_word: _half(k, b_word(j // 2), j % 2))
        pairs = [(i, c - i) for i in range(halves) for c in band if 0 <= c - i < halves]
        # Highest column first, which finishes with the oldest half of b before it needs the next.
        pairs.sort(key=lambda p: (p[0] // rows_at_once, -p[1]))
        sums: dict[int, Value] = {}
        for i, j in pairs:
            factor = b(j)
            sums[i + j] = k.in_place(
                "crc32", _half(k, a(i // 2), i % 2), sums.get(i + j, 0), factor
            )
        yield from (sums[column] for column in band)


def product_words(
    k: Kernel, field: Field, columns: range, style: tuple[int, int]
) -> dict[int, Bits]:
    """Those 32-bit columns of a * b, by place, and then the 15 bits that they carry out."""
    count = 2 * ((field.bits + 15) // 16) - 1
    # The top word of the product is no column of whole words, but may be one of halves.
    is_last = columns.stop == 2 * field.words - 1
    halves = range(2 * columns.start, count if is_last else min(2 * columns.stop, count))
    doubled, words, carry = _column_sums(k, field, halves, style), {}, Bits()
    for place in range(columns.start, columns.stop + 1):
        even, odd = (Bits(x, WORD - 1) if (x := next(doubled, None)) else Bits() for _ in range(2))
        if even.possible:
            even = Bits(k.alu("shr", even.value, 1), WORD >> 1)
        word, carry = _add_shifted(k, even, odd, 15, carry)
        if possible := word.possible & _in_a_product(field, place):
            words[place] = Bits(word.value, possible)
    return words


def mul(field: Field, style: tuple[int, int], is_dual: bool) -> Kernel:
    k = Kernel(is_dual)
    words = product_words(k, field, range(2 * field.words - 1), style)
    store_reduced(k, field, lambda place: words.get(place, Bits()))
    return k


def convolution_block(field: Field, group: int) -> Kernel:
    """Convolves one half-word from each word of a and b into r.

    The fourth argument is a mask for the high half plus a shift for the low one, so it picks the
    low halves (16), the high halves (0xffff0020) or their sums (0xffff0010).
    """
    k = Kernel()
    mask, shift = k.alu("and", k.digit, _HIGH_HALF), k.alu("and", k.digit, 0xFF)

    def pick(word: Value) -> Value:
        return k.alu("xor", k.alu("shl", word, shift), k.alu("and", word, mask))

    a = [k.alu("shr", pick(k.a.load(i)), 1) for i in range(field.words)]
    b = [pick(k.b.load(i)) for i in range(field.words)]
    for i, column in enumerate(_convolve(k, a, b, group)):
        k.r.store(i, column)
    return k


def mul_in_blocks(field: Field, block: str, is_dual: bool) -> Kernel:
    """Karatsuba on the two halves of every word: three convolutions in place of four."""
    k, count = Kernel(is_dual), 2 * field.words - 1
    lows, highs, sums = (FrameArray(k, count) for _ in range(3))
    for array, picks in ((lows, 16), (highs, _HIGH_HALF | 32), (sums, _HIGH_HALF | 16)):
        k.call(block, array.address(), k.a.address(), k.b.address(), k.constant(picks))

    def columns() -> Iterator[Value]:
        high = None
        for i in range(count):
            low = lows.load(i)
            yield k.alu("xor", low, high) if high else low
            high = highs.load(i)
            yield k.alu("xor", k.alu("xor", low, high), sums.load(i))
        assert high
        yield high

    words = _join(k, columns(), count + 1)
    store_reduced(k, field, _on_demand(field, words.__getitem__))
    return k


def sqr(field: Field, is_dual: bool) -> Kernel:
    k = Kernel(is_dual)
    load = functools.cache(k.a.load)
    zipped = functools.cache(lambda i: k.spread(load(i)))

    def spread(i: int) -> Value:
        if is_dual:
            return zipped(i // 2)[1 - i % 2]
        half = _half(k, load(i // 2), i % 2)
        return k.in_place("crc32", k.alu("shr", half, 1), 0, half)

    store_reduced(k, field, _on_demand(field, spread, 0x55555555))
    return k


def reduce(field: Field, is_dual: bool) -> Kernel:
    k = Kernel(is_dual)
    store_reduced(k, field, _on_demand(field, k.a.load))
    return k


def add(field: Field) -> Kernel:
    k = Kernel()
    for i in range(field.words):
        k.r.store(i, k.alu("xor", k.a.load(i), k.b.load(i)))
    return k


def variants(
    field: Field, symbol: Callable[[str], str], is_dual: bool = False
) -> dict[str, list[Kernel]]:
    """The ways to write each kernel. One that is called comes before its callers."""
    groups = (2, 3, 4, 5)
    if field.words <= UNROLLED_WORDS:
        kernels = {"mul": [mul(field, style, is_dual) for style in STYLES]}
    else:
        kernels = {
            "convolve": [convolution_block(field, group) for group in groups],
            "mul": [mul_in_blocks(field, symbol("convolve"), is_dual)],
        }
    return kernels | {
        "sqr": [sqr(field, is_dual)],
        "reduce": [reduce(field, is_dual)],
        "add": [add(field)],
        "copy": [moves.copy(field.words)],
        "select": [moves.select(field.words)],
        "gather": [moves.gather(field.words, batch) for batch in moves.batches(field.words)],
    }
