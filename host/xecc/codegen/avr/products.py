"""Products and squares of whole numbers: rows of `mul`, under levels of subtractive Karatsuba.

With W the weight of the upper halves, L and H the products of the lower and the upper halves, and
M = (a0 - a1)(b1 - b0), the product is (1 + W)(L + W H) + W M.
"""

from __future__ import annotations

import itertools
from enum import Enum

from .builder import ZERO, Byte, Flipped, Kernel, Number, padded

_LONGEST_PLAIN, _SHORTEST_SPLIT = 12, 8


class _Method(Enum):
    KARATSUBA = "multiplies the sizes of the differences, and then negates M if need be"
    MIDDLE_FIRST = "the same, with M before L and H"
    PLAIN = "no split"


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


def middle(k: Kernel, a: Number, b: Number, name: str) -> tuple[list[Byte], Byte]:
    """|M|, and a mask that is set if M is negative."""
    if a is b:
        d, _ = absolute_difference(k, *halves(a))
        return product(k, d, d, f"{name}M"), k.constant(0xFF)
    pairs = [halves(a), halves(b)[::-1]][:: -1 if k.prefers(f"{name} b first") else 1]
    (d, d_sign), (e, e_sign) = (absolute_difference(k, *pair) for pair in pairs)
    sign = k.xor(d_sign, e_sign)
    return product(k, d, e, f"{name}M"), sign


def _karatsuba(k: Kernel, a: Number, b: Number, name: str, method: _Method) -> list[Byte]:
    half, (a0, a1) = (len(a) + 1) // 2, halves(a)
    b0, b1 = (a0, a1) if a is b else halves(b)
    early = middle(k, a, b, name) if method is _Method.MIDDLE_FIRST else None
    low, overlap = halves(product(k, a0, b0, f"{name}L"))
    outer = low + product(k, a1, b1, f"{name}H", overlap)
    lower = [*outer[: 2 * half], ZERO]
    size, sign = early or middle(k, a, b, name)
    flipped = [*(Flipped(sources=(byte, sign)) for byte in size), sign]
    total = k.sub(lower, size) if a is b else k.add(flipped, lower, carry=sign)
    # The top byte is -1, 0 or 1, so halving it gives its sign.
    total += [k.do("asr", total[-1])] * (half - 1)
    return [*outer[:half], *k.add(total, outer[half:] + outer[2 * half :])][: 2 * len(a)]


def _square(k: Kernel, a: Number, name: str) -> list[Byte]:
    """Twice the products of unequal bytes, and then the squares, a few to each carry chain."""
    k.fetch(a)
    total = padded([], len(a))
    for place, x in enumerate(a[:-1]):
        total[2 * place + 1 :] = row(k, total[2 * place + 1 :], x, a[place + 1 :])
    total, start, carry = [ZERO, *k.doubled([*total[1:], ZERO])], 0, ZERO
    for size in itertools.cycle(k.choose(f"{name} chain {n}", (2, 1, 3, 4, 5)) for n in range(3)):
        squares = [byte for x in a[start // 2 :][:size] for byte in k.mul(x, x)]
        span = slice(start, start := start + len(squares))
        total[span] = k.add(total[span], squares, carry)
        if start == len(total):
            break
        carry = k.carry_mask()
    return total


def product(k: Kernel, a: Number, b: Number, name: str, addend: Number = ()) -> list[Byte]:
    """It is a square if a and b are the same list. `name` is the way to it, such as "LM"."""
    methods = list(_Method)[: None if len(a) <= _LONGEST_PLAIN else -1]
    method = k.choose(f"{name} method", methods) if len(a) >= _SHORTEST_SPLIT else _Method.PLAIN
    if a is not b and k.prefers(f"{name} swapped"):
        a, b = b, a
    if method is not _Method.PLAIN:
        return k.add(_karatsuba(k, a, b, name, method), addend)
    return k.add(_square(k, a, name), addend) if a is b else rows(k, a, b, addend)
