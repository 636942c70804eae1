"""The two inner steps of SHA-512 (FIPS 180-4, 6.4.2), for ecc_sha512_xcore.S.

They work on a row of four words for each round: first its W, and after the round its new a and e.
The four rows below a round's then hold (d, h), (c, g), (b, f) and (a, e). High halves come first.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from .builder import Array, Kernel, Value

_Long = tuple[Value, Value]
_ROW = 4


def _load(array: Array, index: int) -> _Long:
    return array.load(index), array.load(index + 1)


def _store(array: Array, index: int, value: _Long) -> None:
    for offset, half in enumerate(value):
        array.store(index + offset, half)


def _add(k: Kernel, x: _Long, y: _Long) -> _Long:
    high, (carry, low) = k.alu("add", x[0], y[0]), k.wide("ladd", x[1], y[1], 0)
    return k.alu("add", high, carry), low


def _shifted(k: Kernel, x: _Long, count: int, is_rotation: bool) -> _Long:
    """To the right. On XS1, lmul by 2^(32 - count) cuts a word in two and joins on a piece."""
    high, low = x[::-1] if count > 32 else x
    if k.is_dual:
        new_high = k.extract(low, high, count % 32) if is_rotation else k.alu("shr", high, count)
        return new_high, k.extract(high, low, count % 32)
    factor = k.constant(1 << 32 - count % 32)
    kept, wrapped = k.wide("lmul", low, factor, 0, 0)
    new_high, new_low = k.wide("lmul", high, factor, kept, 0)
    return k.alu("or", new_high, wrapped) if is_rotation else new_high, new_low


def _sigma(k: Kernel, x: _Long, rotations: Sequence[int], shift: int = 0) -> _Long:
    total = _shifted(k, x, rotations[0], True)
    terms = [(count, True) for count in rotations[1:]]
    if shift:
        terms.append((shift, False))
    for count, is_rotation in terms:
        term = _shifted(k, x, count, is_rotation)
        total = k.alu("xor", total[0], term[0]), k.alu("xor", total[1], term[1])
    return total


def _by_halves(half: Callable[[int], Value]) -> _Long:
    return half(0), half(1)


def extend(is_dual: bool) -> Kernel:
    """The W of a round t, from r, a and b, which are the rows of t - 16, t - 7 and t - 2."""
    k = Kernel(is_dual)
    total = _add(k, _sigma(k, _load(k.r, _ROW), (1, 8), 7), _load(k.r, 0))
    total = _add(k, total, _load(k.a, 0))
    _store(k.b, 2 * _ROW, _add(k, _sigma(k, _load(k.b, 0), (19, 61), 6), total))
    return k


def round_(is_dual: bool) -> Kernel:
    """r is the row four below the round's own, a the row just below it, and b its constant."""
    k = Kernel(is_dual)
    e = _load(k.a, 2)
    sigma = _sigma(k, e, (14, 18, 41))

    def choice(i: int) -> Value:
        from_f = k.alu("and", k.r.load(2 * _ROW + 2 + i), e[i])
        return k.alu("or", k.in_place("andnot", k.r.load(_ROW + 2 + i), e[i]), from_f)

    total = _add(k, sigma, _by_halves(choice))
    places = ((k.r, 2), (k.b, 0), (k.a, _ROW))  # h, the constant and W
    total = reduce(lambda x, place: _add(k, x, _load(*place)), places, total)
    _store(k.a, _ROW + 2, _add(k, total, _load(k.r, 0)))
    a = _load(k.a, 0)

    def majority(i: int) -> Value:
        b = k.r.load(2 * _ROW + i)
        either = k.alu("and", k.alu("or", a[i], b), k.r.load(_ROW + i))
        return k.alu("or", either, k.alu("and", a[i], b))

    total = _add(k, total, _by_halves(majority))
    _store(k.a, _ROW, _add(k, total, _sigma(k, a, (28, 34, 39))))
    return k
