"""Kernels for GF(2^m), in a polynomial basis.

crc32(a << 15, x, b << 16) is x plus the carry-less product of the 16-bit a and b, so a product is
a convolution of half-words. A shift across words is an lmul by a power of two.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ...curves import Field
from . import moves
from .builder import WORD, FrameArray, Kernel, Value

UNROLLED_WORDS = 8
_HIGH_HALF = 0xFFFF0000


@dataclass(frozen=True)
class _Bits:
    """A word, with the bits that can be set in it. Disjoint words add without an xor."""

    value: Value | int = 0
    possible: int = 0


def _xor(k: Kernel, x: _Bits, y: _Bits) -> _Bits:
    if not x.possible or not y.possible:
        return x if x.possible else y
    mnemonic = "xor" if x.possible & y.possible else "or"  # or is the short instruction
    return _Bits(k.alu(mnemonic, x.value, y.value), x.possible | y.possible)


def _add_shifted(
    k: Kernel, to: _Bits, word: _Bits, shift: int, carry: _Bits
) -> tuple[_Bits, _Bits]:
    """Returns to + (word << shift) + carry, and the bits shifted out."""
    high, low = divmod(word.possible << shift, 1 << 32)
    if not word.possible or not shift:
        return _xor(k, _xor(k, to, word), carry), _Bits()
    if not high and not carry.possible:
        return _xor(k, to, _Bits(k.alu("shl", word.value, shift), low)), _Bits()
    low |= carry.possible
    addend, to = (_Bits(), to) if to.possible & low else (to, _Bits())
    out, total = k.wide("lmul", word.value, 1 << shift, carry.value, addend.value)
    return _xor(k, to, _Bits(total, low | addend.possible)), _Bits(out, high) if high else _Bits()


def _fold(
    k: Kernel,
    low: Callable[[int], _Bits],
    high: Callable[[int], _Bits],
    count: int,
    shifts: list[int],
) -> list[_Bits]:
    """`count` words of low + the sum of high << shift."""
    carries = dict.fromkeys(shifts, _Bits())
    words = []
    for i in range(count):
        word = low(i)
        for shift in shifts:
            source = high(i - shift // 32) if i >= shift // 32 else _Bits()
            word, carries[shift] = _add_shifted(k, word, source, shift % 32, carries[shift])
        words.append(word)
    return words


def _padded(words: Sequence[_Bits]) -> Callable[[int], _Bits]:
    return lambda i: words[i] if i < len(words) else _Bits()


def _reduce(k: Kernel, field: Field, product: Callable[[int], _Bits]) -> None:
    """Replaces z^m by the polynomial's lower terms until nothing is left above it."""
    n, top_bits = field.words, field.bits % 32
    whole_words = [e + 32 * n - field.bits for e in field.low_exponents]
    words = _fold(
        k,
        lambda i: product(i) if i < n else _Bits(),
        lambda i: product(n + i) if i < n else _Bits(),
        2 * n + 1,
        whole_words,
    )
    while any(word.possible for word in words[n:]):
        words = _fold(k, _padded(words[:n]), _padded(words[n:]), 2 * n + 1, whole_words)
    while words[n - 1].possible >> top_bits:
        top = words[n - 1]
        excess = _Bits(k.alu("shr", top.value, top_bits), top.possible >> top_bits)
        kept = _Bits(k.in_place("zext", top.value, top_bits), top.possible % (1 << top_bits))
        words = _fold(
            k, _padded([*words[: n - 1], kept]), _padded([excess]), n, field.low_exponents
        )
    for i, word in enumerate(words[:n]):
        assert isinstance(word.value, Value)
        k.r.store(i, word.value)


def _product_words(
    field: Field, word: Callable[[int], Value], pattern: int = WORD
) -> Callable[[int], _Bits]:
    """Makes each word of a product when it is first needed."""
    made: dict[int, _Bits] = {}

    def get(i: int) -> _Bits:
        if i not in made:
            possible = ((1 << 2 * field.bits - 1) - 1) >> 32 * i & pattern
            made[i] = _Bits(word(i), possible) if possible else _Bits()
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


def mul(field: Field, group: int) -> Kernel:
    k, halves = Kernel(), (field.bits + 15) // 16

    def halves_of(load: Callable[[int], Value]) -> Iterator[Value]:
        for i in range(field.words):
            word = load(i)
            yield from (_half(k, word, which) for which in range(min(2, halves - 2 * i)))

    a = [k.alu("shr", half, 1) for half in halves_of(k.a.load)]
    words = _join(k, _convolve(k, a, list(halves_of(k.b.load)), group), 2 * field.words)
    _reduce(k, field, _product_words(field, words.__getitem__))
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


def mul_in_blocks(field: Field, block: str) -> Kernel:
    """Karatsuba on the two halves of every word: three convolutions in place of four."""
    k, count = Kernel(), 2 * field.words - 1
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
    _reduce(k, field, _product_words(field, words.__getitem__))
    return k


def sqr(field: Field) -> Kernel:
    k = Kernel()
    loaded: dict[int, Value] = {}

    def spread(i: int) -> Value:
        if i // 2 not in loaded:
            loaded[i // 2] = k.a.load(i // 2)
        half = _half(k, loaded[i // 2], i % 2)
        return k.in_place("crc32", k.alu("shr", half, 1), 0, half)

    _reduce(k, field, _product_words(field, spread, 0x55555555))
    return k


def reduce(field: Field) -> Kernel:
    k = Kernel()
    _reduce(k, field, _product_words(field, k.a.load))
    return k


def add(field: Field) -> Kernel:
    k = Kernel()
    for i in range(field.words):
        k.r.store(i, k.alu("xor", k.a.load(i), k.b.load(i)))
    return k


def variants(field: Field, symbol: Callable[[str], str]) -> dict[str, list[Kernel]]:
    """The ways to write each kernel. One that is called comes before its callers."""
    groups = (2, 3, 4, 5)
    if field.words <= UNROLLED_WORDS:
        kernels = {"mul": [mul(field, group) for group in groups]}
    else:
        kernels = {
            "convolve": [convolution_block(field, group) for group in groups],
            "mul": [mul_in_blocks(field, symbol("convolve"))],
        }
    return kernels | {
        "sqr": [sqr(field)],
        "reduce": [reduce(field)],
        "add": [add(field)],
        "copy": [moves.copy(field.words)],
        "select": [moves.select(field.words)],
        "gather": [moves.gather(field.words, batch) for batch in moves.batches(field.words)],
    }
