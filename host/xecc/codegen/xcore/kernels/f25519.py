"""Kernels for GF(2^255 - 19). An element is any 256-bit number, in plain form and not reduced.

Since 2^256 = 38, what passes that size is folded back by one product for each word. Montgomery's
form, with a result below p, would take half as long again.
"""

from __future__ import annotations

from collections.abc import Callable

from ....curves.curve25519 import A24, FIELD
from . import moves, prime
from .builder import Kernel, Value, Word

_WORDS, _TOP = FIELD.words, FIELD.words - 1
_Words = Callable[[int], Word]


def _store_folded(k: Kernel, low: _Words, high: _Words, factor: int) -> None:
    """r = low + factor * high, in one pass. In: any words, and factor < 2^17.

    The top words are summed first. Their bits from 2^255 up, which are at most 2 * factor + 1, come
    in at the bottom times 19. That leaves the top word below 2^31, with room for the last carry,
    which is at most factor + 1.
    """
    top = k.value(low(_TOP))
    excess, twice_the_rest = k.wide("lmul", high(_TOP), 2 * factor, top, top)
    carry = k.alu("mul", excess, 19)
    for i in range(_TOP):
        carry, word = k.wide("lmul", high(i), factor, low(i), carry)
        k.r.store(i, word)
    k.r.store(_TOP, k.alu("add", k.alu("shr", twice_the_rest, 1), carry))


def _store_product(k: Kernel, words: list[Word]) -> Kernel:
    _store_folded(k, words.__getitem__, words[_WORDS:].__getitem__, 38)
    return k


def mul(width: int) -> Kernel:
    return _store_product(k := Kernel(), prime.product_words(k, _WORDS, width))


def sqr(width: int) -> Kernel:
    return _store_product(k := Kernel(), list(prime.square_words(k, _WORDS, width)))


def add_scaled(factor: int) -> Kernel:
    """r = a + factor * b."""
    k = Kernel()
    _store_folded(k, k.a.load, k.b.load, factor)
    return k


def _store_difference(k: Kernel, pair: Callable[[int], tuple[Word, Word]]) -> None:
    """A borrow has added 2^256, so 38 is taken away. If that borrows too, the result is at least
    2^256 - 38, and its lowest word alone can give 38 more."""
    borrow: Word = 0
    words: list[Value] = []
    for i in range(_WORDS):
        borrow, word = k.wide("lsub", *pair(i), borrow)
        words.append(word)
    borrow, lowest = k.wide("lsub", words[0], k.alu("mul", borrow, 38), 0)
    for i in range(1, _WORDS):
        borrow, word = k.wide("lsub", words[i], 0, borrow)
        k.r.store(i, word)
    k.r.store(0, k.alu("sub", lowest, k.alu("mul", borrow, 38)))


def sub() -> Kernel:
    k = Kernel()
    _store_difference(k, lambda i: (k.a.load(i), k.b.load(i)))
    return k


def negate_if() -> Kernel:
    """r = 0 - a if the digit is odd, else a - 0."""
    k = Kernel()
    mask = moves.low_bit_mask(k, k.digit)

    def pair(i: int) -> tuple[Word, Word]:
        taken = k.alu("and", word := k.a.load(i), mask)
        return k.in_place("andnot", word, mask), taken

    _store_difference(k, pair)
    return k


def variants() -> dict[str, list[Kernel]]:
    widths = (2, 3, 4, 5)
    return {
        "mul": list(map(mul, widths)),
        "sqr": list(map(sqr, widths)),
        "add": [add_scaled(1)],
        "add_twice": [add_scaled(2)],
        "add_a24": [add_scaled(A24)],
        "sub": [sub()],
        "negate_if": [negate_if()],
        "copy": [moves.copy(_WORDS)],
        "select": [moves.select(_WORDS)],
        "gather": [moves.gather(_WORDS, batch) for batch in moves.batches(_WORDS)],
    }
