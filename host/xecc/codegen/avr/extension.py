"""The kernels of an optimal extension field: polynomials with coefficients of two bytes."""

from __future__ import annotations

from collections.abc import Iterable

from ...curves.ladders import Extension
from .builder import ZERO, Byte, Kernel, Number, padded
from .products import row

_COLUMN_SIZE = 5


def _coefficients(x: Number) -> list[Number]:
    return [x[place : place + 2] for place in range(0, len(x), 2)]


def _offset(field: Extension) -> int:
    return (1 << 16) - field.modulus


def _add_modulus_if(k: Kernel, field: Extension, x: Number, mask: Byte) -> list[Byte]:
    return k.sub(x, [k.do("andi", mask, immediate=_offset(field))])


def _settled(k: Kernel, field: Extension, x: Number) -> list[Byte]:
    """As modular.settled()."""
    total = k.add(x[:2], k.mul(k.do("inc", x[2]), k.constant(_offset(field))))
    return _add_modulus_if(k, field, total, k.do("com", k.carry_mask()))


def _reduced(k: Kernel, field: Extension, x: Number) -> list[Byte]:
    """x is below 2^37, and each round takes 8 bits off."""
    while len(x) > 3:
        x = row(k, padded(x[:2], len(x) - 2), k.constant(_offset(field)), x[2:])
    return _settled(k, field, x)


def _accumulate(k: Kernel, total: Number, pairs: Iterable[tuple[Number, Number]]) -> list[Byte]:
    """The cross products have a sum of their own, which keeps their carry chains short."""
    crossed = padded([], 3)
    for x, y in pairs:
        total = k.add(total, [*k.mul(x[0], y[0]), *k.mul(x[1], y[1])])
        for i in range(2):
            crossed = k.add(crossed, k.mul(x[i], y[1 - i]))
    return k.add(total, [ZERO, *crossed])


def _wrapped(k: Kernel, field: Extension, x: Number) -> list[Byte]:
    """x t^degree."""
    assert field.constant == 3
    return k.add(k.doubled(x), x) if set(x) != {ZERO} else list(x)


def _column(k: Kernel, field: Extension, a: Number, b: Number, degree: int) -> list[Byte]:
    """For a square, only one of each two equal products."""
    x, y, n = _coefficients(a), _coefficients(b), field.degree
    places = [(i, (degree - i) % n) for i in range(n)]
    places = [(i, j) for i, j in places if a is not b or i < j]
    total = padded([], _COLUMN_SIZE)
    total = _accumulate(k, total, [(x[i], y[j]) for i, j in places if i + j >= n])
    total = _wrapped(k, field, total)
    return _accumulate(k, total, [(x[i], y[j]) for i, j in places if i + j < n])


def mul(k: Kernel, field: Extension, a: Number, b: Number) -> list[Byte]:
    b = k.parked(b)
    columns = (_column(k, field, a, b, degree) for degree in range(field.degree))
    return [byte for column in columns for byte in _reduced(k, field, column)]


def sqr(k: Kernel, field: Extension, a: Number) -> list[Byte]:
    result = []
    for degree in range(field.degree):
        total = k.doubled(_column(k, field, a, a, degree))
        x = _coefficients(a)[(degree + degree % 2 * field.degree) // 2]
        square = _accumulate(k, padded([], _COLUMN_SIZE), [(x, x)])
        square = _wrapped(k, field, square) if degree % 2 else square
        result += _reduced(k, field, k.add(total, square))
    return result


def sub(k: Kernel, field: Extension, a: Number, b: Number) -> list[Byte]:
    pairs = zip(_coefficients(k.held(a)), _coefficients(b), strict=True)
    return [z for x, y in pairs for z in _add_modulus_if(k, field, k.sub(x, y), k.carry_mask())]


def add(k: Kernel, field: Extension, a: Number, b: Number) -> list[Byte]:
    """With 2^16 - p added too, a sum carries out just if it reaches p."""
    result, offset = [], [k.constant(_offset(field))]
    for x, y in zip(_coefficients(k.held(a)), _coefficients(b), strict=True):
        total = k.add(x, k.add(y, offset))
        result += _add_modulus_if(k, field, total, k.do("com", k.carry_mask()))
    return result
