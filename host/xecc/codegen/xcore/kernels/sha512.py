"""The inner steps of SHA-512 (FIPS 180-4, 6.4.2), for one core and for three.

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


_Half = Callable[[int], Value]
"""Gives the high half of a word for 0 and the low for 1. It may load it only then."""


def _at(array: Array, index: int) -> _Half:
    return lambda i: array.load(index + i)


def _t1(k: Kernel, e: _Long, f: _Half, g: _Half, addends: Sequence[_Half]) -> _Long:
    """The addends are h, the constant and W."""

    def choice(i: int) -> Value:
        from_f = k.alu("and", f(i), e[i])
        return k.alu("or", k.in_place("andnot", g(i), e[i]), from_f)

    total = _add(k, _sigma(k, e, (14, 18, 41)), _by_halves(choice))
    return reduce(lambda x, addend: _add(k, x, _by_halves(addend)), addends, total)


def _new_a(k: Kernel, t1: _Long, a: _Long, b: _Half, c: _Half) -> _Long:
    def majority(i: int) -> Value:
        either = k.alu("and", k.alu("or", a[i], word := b(i)), c(i))
        return k.alu("or", either, k.alu("and", a[i], word))

    return _add(k, _add(k, t1, _by_halves(majority)), _sigma(k, a, (28, 34, 39)))


def round_(is_dual: bool) -> Kernel:
    """r is the row four below the round's own, a the row just below it, and b its constant."""
    k = Kernel(is_dual)
    addends = _at(k.r, 2), _at(k.b, 0), _at(k.a, _ROW)
    t1 = _t1(k, _load(k.a, 2), _at(k.r, 2 * _ROW + 2), _at(k.r, _ROW + 2), addends)
    _store(k.a, _ROW + 2, _add(k, t1, _load(k.r, 0)))
    _store(k.a, _ROW, _new_a(k, t1, _load(k.a, 0), _at(k.r, 2 * _ROW), _at(k.r, _ROW)))
    return k


def two_e(is_dual: bool) -> Kernel:
    """The e of two rounds, each with its T1 left in place of its a. r is the row four below the
    first's own. W is in rows of its own at a, and b is the first's constant."""
    k = Kernel(is_dual)
    e = _load(k.r, 3 * _ROW + 2)
    for step, row in enumerate((0, _ROW)):
        addends = _at(k.r, row + 2), _at(k.b, 2 * step), _at(k.a, row)
        t1 = _t1(k, e, _at(k.r, row + 2 * _ROW + 2), _at(k.r, row + _ROW + 2), addends)
        _store(k.r, row + 4 * _ROW, t1)
        _store(k.r, row + 4 * _ROW + 2, e := _add(k, t1, _load(k.r, row)))
    return k


def two_a(is_dual: bool) -> Kernel:
    """The a of the two rounds that `two_e` has taken at r."""
    k = Kernel(is_dual)
    a = _load(k.r, 3 * _ROW)
    for row in (0, _ROW):
        t1 = _load(k.r, row + 4 * _ROW)
        a = _new_a(k, t1, a, _at(k.r, row + 2 * _ROW), _at(k.r, row + _ROW))
        _store(k.r, row + 4 * _ROW, a)
    return k
