"""The kernels of GF(2^m): Lopez and Dahab's comb of width 4, and squaring by tables.

Both take addresses from their operands, which costs no time on a processor without a cache.
"""

from __future__ import annotations

from collections.abc import Callable

from ...curves import Field, oracle
from .builder import ZERO, Byte, Kernel, Number, padded
from .frame import NEAR_SIZE

# Each multiple is twice the one before it, or that plus one which has been stored.
_TABLE_ORDER = (2, 4, 8, 9, 11, 3, 6, 12, 13, 5, 10, 7, 14, 15)


def _overflow(field: Field) -> int:
    """What the first bit above an element's bytes is worth."""
    return (field.modulus ^ 1 << field.bits) << 8 * field.size - field.bits


def _add_image(k: Kernel, total: list[Byte], at: int, x: Byte, f: Callable[[int], int]) -> None:
    """Adds f(x), for a linear f, from byte `at` on. There is a table for each byte of f."""
    images = [f(1 << bit) for bit in range(8)]
    for place in range(max(-at, 0), (max(images).bit_length() + 7) // 8):
        part = k.look_up([image >> 8 * place & 0xFF for image in images], x)
        total[at + place] = k.xor(total[at + place], part)


def _fold(k: Kernel, field: Field, total: list[Byte], place: int) -> None:
    """Moves the bits of that byte which are at or above z^m down."""
    excess, total[place] = total[place], ZERO
    if place < field.size:
        whole, excess = excess, k.do("andi", excess, immediate=0xFF << field.bits % 8 & 0xFF)
        total[place] = k.xor(whole, excess)
    at = place - field.size
    _add_image(k, total, at, excess, lambda x: oracle.carry_less(x, _overflow(field)))


def _store_multiples(k: Kernel, field: Field, b: Number) -> None:
    """Row u is u(z) b, reduced just enough to fit an element's bytes."""

    def store(index: int, row: Number) -> None:
        k.aim(NEAR_SIZE + index * field.size)
        for place, byte in enumerate(row):
            k.write(place, byte)

    row, previous = k.held(b), 1
    store(0, padded([], field.size))
    store(1, row)
    for index in _TABLE_ORDER:
        if index == 2 * previous:
            row = k.doubled(row)
            if field.bits + index.bit_length() - 1 > 8 * field.size:
                row[0] = k.xor(row[0], k.do("andi", k.carry_mask(), immediate=_overflow(field)))
        else:
            k.aim(NEAR_SIZE + (index ^ previous) * field.size)
            row = [k.xor(byte, k.read(place)) for place, byte in enumerate(row)]
        store(index, row)
        previous = index
    k.frame_size = NEAR_SIZE + 16 * field.size


def _add_multiple(k: Kernel, field: Field, total: list[Byte], at: int, nibble: Byte) -> None:
    rows_before, rest = divmod(NEAR_SIZE, field.size)
    index = k.do("subi", k.do("andi", nibble, immediate=15), immediate=256 - rows_before)
    k.aim(k.mul(index, k.constant(field.size)))
    for place in range(field.size):
        total[at + place] = k.xor(total[at + place], k.read(rest + place))


def mul(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    """The high nibbles go upwards and the low ones back down, so the sum stays in registers."""
    size, a = field.size, k.parked(a)
    _store_multiples(k, field, b)
    high, total = padded([], 2 * size - 1), padded([], 2 * size)
    for place in range(size - (field.bits % 8 <= 4)):
        _add_multiple(k, field, high, place, k.do("swap", a[place]))

    def shift_in(place: int) -> None:
        for at, byte in enumerate(k.mul(high[place], k.constant(16)), place):
            total[at] = k.xor(total[at], byte)

    for place in reversed(range(size, len(high))):
        shift_in(place)
    for place in reversed(range(size)):
        shift_in(place)
        _fold(k, field, total, place + size)
        _add_multiple(k, field, total, place, a[place])
    _fold(k, field, total, size - 1)
    return total[:size]


def sqr(k: Kernel, field: Field, a: Number) -> list[Byte]:
    """The tables for the upper half square a byte and fold it at once."""
    size, total = field.size, padded([], field.size + 3)
    a = k.held(a)
    for place in sorted(range(size), key=lambda place: 2 * place % size):
        factor = _overflow(field) if 2 * place > size else 1

        def image(x: int, factor: int = factor) -> int:
            return oracle.carry_less(x * x, factor)  # x is one bit

        _add_image(k, total, 2 * place % size, a[place], image)
    for place in reversed(range(size - 1, len(total))):
        _fold(k, field, total, place)
    return total[:size]


def add(k: Kernel, _: Field, a: Number, b: Number) -> list[Byte]:
    k.fetch(a)
    return [k.xor(x, y) for x, y in zip(a, b, strict=True)]
