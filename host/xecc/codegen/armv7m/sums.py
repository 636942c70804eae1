"""Sums and differences modulo a prime whose words are all near 0 or 2^32. In and out: [0, p)."""

from __future__ import annotations

from collections.abc import Sequence

from ...curves import Field
from .program import Operand, Program, Value, lsl

ONES = 0xFFFFFFFF


def words_of(number: int, count: int) -> list[int]:
    return [number >> 32 * i & ONES for i in range(count)]


def _masked_p(field: Field, mask: Value) -> list[Operand]:
    """p if the mask is all ones, and 0 if it is 0."""
    forms: dict[int, Operand] = {0: 0, 1: lsl(mask, -31), ONES - 1: lsl(mask, 1), ONES: mask}
    return [forms[word] for word in words_of(field.modulus, field.words)]


def _chain(p: Program, name: str, a: Sequence[Value], b: Sequence[Operand]) -> list[Value]:
    """`name` is add or sub. It leaves the carry in the flags."""
    later = {"add": "adcs", "sub": "sbcs"}[name]
    pairs = enumerate(zip(a, b, strict=True))
    return [p.new(later if i else f"{name}s", x, y) for i, (x, y) in pairs]


def plus_p_if(p: Program, field: Field, words: Sequence[Value], mask: Value) -> list[Value]:
    return _chain(p, "add", words, _masked_p(field, mask))


def _difference(p: Program, field: Field, a: Sequence[Value], b: Sequence[Operand]) -> list[Value]:
    words = _chain(p, "sub", a, b)
    return plus_p_if(p, field, words, p.new("sbc", words[-1], words[-1]))


def _sum(p: Program, field: Field, a: Sequence[Value], b: Sequence[Value]) -> list[Value]:
    """The word above a + b - p is 0 or -1, and so is the mask that puts p back."""
    words = _chain(p, "add", a, b)
    top = p.new("adc", p.constant(0), 0)
    for i, word in enumerate(words_of(field.modulus, field.words)):
        # To take away a word is to add its complement, and only one of the two is an immediate.
        name, immediate = ("sbcs", word) if word != ONES - 1 else ("adcs", 1)
        words[i] = p.new(name if i else "subs", words[i], immediate)
    return plus_p_if(p, field, words, p.new("sbc", top, 0))


def add(p: Program, field: Field) -> None:
    p.finish(_sum(p, field, p.element(p.a, field.words), p.element(p.b, field.words)))


def sub(p: Program, field: Field) -> None:
    p.finish(_difference(p, field, p.element(p.a, field.words), p.element(p.b, field.words)))


def sub_twice(p: Program, field: Field) -> None:
    once = _difference(p, field, p.element(p.a, field.words), p.element(p.b, field.words))
    p.finish(_difference(p, field, once, p.element(p.b, field.words)))


def three_halves(p: Program, field: Field) -> None:
    """a + a / 2, where p makes an odd a even. The halving takes the sum's carry in at the top."""
    a = p.element(p.a, field.words)
    even = plus_p_if(p, field, a, p.new("sbfx", a[0], 0, 1))
    half = [p.new("rrxs", word) for word in reversed(even)]
    p.finish(_sum(p, field, half[::-1], p.element(p.a, field.words)))


def negate_if(p: Program, field: Field) -> None:
    """0 - a for an odd digit, and otherwise a - 0."""
    mask = p.new("sbfx", p.load(p.new("ldr", "[sp,#.Ldigit]"), 0, "ldrb"), 0, 1)
    words = []
    for i, word in enumerate(p.element(p.a, field.words)):
        kept, taken = p.new("bic", word, mask), p.new("and", word, mask)
        words.append(p.new("sbcs" if i else "subs", kept, taken))
    p.finish(plus_p_if(p, field, words, p.new("sbc", mask, mask)))
