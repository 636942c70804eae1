"""Products and squares of whole numbers: rows of `mul`, under levels of subtractive Karatsuba.

With W the weight of the upper halves, L and H the products of the lower and the upper halves, and
M = (a0 - a1)(b1 - b0), the product is (1 + W)(L + W H) + W M.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from .builder import ZERO, Byte, Flipped, Kernel, Number, padded


class Level(Enum):
    """How a level deals with the signs of its differences, and when it computes M."""

    ABSOLUTE = "multiplies their sizes, and then negates M if need be"
    ABSOLUTE_FIRST = "the same, before L and H"
    MASKED = "multiplies them as they wrap, and then takes the excess from M"


def halves(a: Number) -> tuple[list[Byte], list[Byte]]:
    half = (len(a) + 1) // 2
    return list(a[:half]), padded(a[half:], half)


def row(k: Kernel, total: Number, x: Byte, b: Number) -> list[Byte]:
    """total + x b, where `total` is as long as b.

    Every other product lies end to end, so two carry chains add them all: five cycles apiece.
    """
    total = [*total, ZERO]
    for first in (len(b) - 1, len(b) - 2):
        addend = padded([], len(total))
        for place in range(first, -1, -2):
            addend[place : place + 2] = k.mul(x, b[place])
        total = k.add(total, addend)
    return list(total)


def rows(k: Kernel, a: Number, b: Number, addend: Number = ()) -> list[Byte]:
    k.fetch(b)
    total = padded(addend, len(b))
    for place, x in enumerate(a):
        total[place:] = row(k, total[place:], x, b)
    return total


def absolute_difference(k: Kernel, x: Number, y: Number) -> tuple[list[Byte], Byte]:
    """|x - y|, and a mask that is set if x < y."""
    difference, mask = k.sub(x, y), k.carry_mask()
    return k.sub([k.xor(byte, mask) for byte in difference], [mask] * len(x)), mask


def middle(k: Kernel, a: Number, b: Number, levels: Sequence[Level]) -> tuple[list[Byte], Byte]:
    """|M|, and a mask that is set if M is negative."""
    d, a_sign = absolute_difference(k, *halves(a))
    if a is b:
        return product(k, d, d, levels), k.constant(0xFF)
    e, b_sign = absolute_difference(k, *halves(b)[::-1])
    sign = k.xor(a_sign, b_sign)
    return product(k, d, e, levels), sign


def _masked_middle(k: Kernel, a: Number, b: Number, levels: Sequence[Level]) -> list[Byte]:
    """M, with a signed byte on top."""
    e, b_sign = k.sub(*halves(b)[::-1]), k.carry_mask()
    d, a_sign = k.sub(*halves(a)), k.carry_mask()
    low, high = halves(product(k, d, e, levels))
    high.append(k.do("neg", k.do("and", a_sign, b_sign)))
    return low + k.sub(k.sub(high, k.masked(e, a_sign)), k.masked(d, b_sign))


def _outer(k: Kernel, a: Number, b: Number, levels: Sequence[Level]) -> list[Byte]:
    """L + W H."""
    a0, a1 = halves(a)
    b0, b1 = (a0, a1) if a is b else halves(b)
    low, overlap = halves(product(k, a0, b0, levels))
    if levels or a is b:
        return low + k.add(product(k, a1, b1, levels), overlap)
    return low + rows(k, a1, b1, overlap)


def _karatsuba(k: Kernel, a: Number, b: Number, levels: Sequence[Level]) -> list[Byte]:
    level, *inner = levels
    half = (len(a) + 1) // 2
    early = middle(k, a, b, inner) if level is Level.ABSOLUTE_FIRST else None
    outer = _outer(k, a, b, inner)
    lower = [*outer[: 2 * half], ZERO]
    if level is Level.MASKED and a is not b:
        total = k.add(_masked_middle(k, a, b, inner), lower)
    else:
        size, sign = early or middle(k, a, b, inner)
        flipped = [*(Flipped(sources=(byte, sign)) for byte in size), sign]
        total = k.sub(lower, size) if a is b else k.add(flipped, lower, carry=sign)
    # The top byte is -1, 0 or 1, so halving it gives its sign.
    total += [k.do("asr", total[-1])] * (half - 1)
    return [*outer[:half], *k.add(total, outer[half:] + outer[2 * half :])][: 2 * len(a)]


def _square(k: Kernel, a: Number) -> list[Byte]:
    k.fetch(a)
    total = padded([], len(a))
    for place, x in enumerate(a[:-1]):
        total[2 * place + 1 :] = row(k, total[2 * place + 1 :], x, a[place + 1 :])
    twice = [ZERO, *k.doubled([*total[1:], ZERO])]
    return k.add(twice, [byte for x in a for byte in k.mul(x, x)])


def product(k: Kernel, a: Number, b: Number, levels: Sequence[Level]) -> list[Byte]:
    """It is a square if a and b are the same list. The outermost level comes first."""
    if levels:
        return _karatsuba(k, a, b, levels)
    return _square(k, a) if a is b else rows(k, a, b)
