"""NIST's fast reduction (Albahri, algorithm 6.2), for the study. Its numbers are plain ones.

Each high word of a product stands for a few small multiples of itself among the low words. NIST
lists those for each prime. Here they are derived from p, which also serves secp128r1's.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from ....curves import Field
from . import catalogue, prime
from .builder import WORD, Kernel, Value, Word
from .catalogue import symbol
from .compiled import Compiled, compile_best
from .dual import catalogue as dual
from .dual import compiled as dual_compiled
from .sums import Sums

_HALF = 1 << 31


def word_lists(field: Field) -> list[dict[int, int]]:
    """For each word of the result: by word of the product, how many times that is added to it."""
    n = field.words
    # These are the words of 2^(32n) - p, each taken as a signed number, which makes them all small.
    offset = (1 << 32 * n) - field.modulus + sum(_HALF << 32 * place for place in range(n))
    excess = {place: (offset >> 32 * place & WORD) - _HALF for place in range(n)}
    columns = [Counter({place: 1}) for place in range(2 * n)]
    for high in reversed(range(n, 2 * n)):
        for place, digit in excess.items():
            columns[high - n + place].update({x: digit * m for x, m in columns[high].items()})
    return [{word: times for word, times in column.items() if times} for column in columns[:n]]


def _columns(k: Kernel, field: Field, product: Callable[[int], Word]) -> Iterator[Word]:
    """The n + 1 words of the lists' sum, plus enough times p to keep it from being negative."""
    n, lists = field.words, word_lists(field)
    most_taken = sum(-m * WORD << 32 * i for i, x in enumerate(lists) for m in x.values() if m < 0)
    bias = -(-most_taken // field.modulus) * field.modulus
    added, taken = Sums(k, n + 1, adds_carries=True), Sums(k, n + 1, adds_carries=True)
    borrow: Word = 0
    for column, terms in enumerate([*lists, {}]):
        if word := bias >> 32 * column & WORD:
            added.add(column, k.constant(word))
        for index, times in sorted(terms.items(), key=lambda term: abs(term[1])):
            sums = added if times > 0 else taken
            if abs(times) == 1:
                sums.add(column, k.value(product(index)))
                sums.shorten(column, 2)
            else:
                sums.add_product(column, product(index), abs(times))
        total = added.take(column)
        if most_taken:
            borrow, total = k.wide("lsub", total, taken.take(column), borrow)
        yield total


def _store_reduced(k: Kernel, field: Field, product: Callable[[int], Word]) -> None:
    """The sum has a small top word t. Less (t + 1) p it lies in [-p, p), so one masked addition
    finishes. As p = 2^(32n) - excess, that is the low words + (t + 1) excess - 2^(32n)."""
    *low, top = _columns(k, field, product)
    quotient, excess = k.alu("add", top, 1), (1 << 32 * field.words) - field.modulus
    carry: Word = 0
    words: list[Value] = []
    for i, word in enumerate(low):
        carry, total = k.wide("lmul", quotient, excess >> 32 * i & WORD, word, carry)
        words.append(total)
    prime.store_words(k, prime.plus_p_if(k, field, words, k.alu("sub", carry, 1)))


def _variants(field: Field, is_dual: bool) -> dict[str, list[Kernel]]:
    """The product is made just as `prime.variants` makes it."""
    n, reduce = field.words, Kernel()
    _store_reduced(reduce, field, reduce.a.load)
    products = []
    for width in prime.STRIP_WIDTHS if n <= prime.UNROLLED_WORDS or is_dual else ():
        products.append(k := Kernel())
        _store_reduced(k, field, prime.product_words(k, n, width).__getitem__)
    callees = symbol(field, "strip"), symbol(field, "nist_reduce")
    return {"reduce": [reduce], "mul": products or [prime.mul_in_blocks(field, *callees)]}


@cache
def of(field: Field, *, is_dual: bool) -> dict[str, Compiled]:
    """By symbol."""
    known, made = dual.of(field) if is_dual else catalogue.of(field).whole, dict[str, Compiled]()
    for name, variants in _variants(field, is_dual).items():
        callees, setting = {**known, **made}, dual.setting_for(field, name)
        made[symbol(field, f"nist_{name}")] = (
            dual_compiled.compile_best(variants, callees, setting)
            if is_dual
            else compile_best(variants, callees)
        )
    return made
