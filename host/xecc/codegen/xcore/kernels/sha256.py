"""SHA-256 (FIPS 180-4, 6.2.2) for XS2 and XS3: a block's schedule, and its rounds.

Each is straight-line code that has no frame of its own, and works in its caller's. Each needs all
twelve registers, so its short operations are written in the very pairs that are to share a slot.
"""

from __future__ import annotations

from collections.abc import Sequence

from .builder import Array, Kernel, Op, Value
from .instructions import FrameWord, Indexed, Region

# The words of the frame. A short ldw or stw reaches word 63, so those below it are the busiest.
_WORDS = 2
"""The last sixteen W."""
SUMS = _WORDS + 16
"""W + K for rounds 16 to 63, and then for 0 to 15, which std puts there."""
STATE = SUMS + 64
"""The address of the hash's state."""
FRAME_WORDS = STATE + 1


def _in_frame(word: int) -> FrameWord:
    return FrameWord(Region.WHOLE, word)


def _load(k: Kernel, word: int) -> Value:
    return k.op("ldw", _in_frame(word))


def _store(k: Kernel, word: int, value: Value) -> None:
    k.ops.append(Op.making("stw", 0, value, _in_frame(word)))


def _sum_at(t: int) -> int:
    return SUMS + (t - 16) % 64


def _count(k: Kernel, number: int) -> Value:
    """Unlike a constant, it is made just where it stands."""
    return k.op("ldc", number)


def _xor(k: Kernel, *terms: Value) -> Value:
    return k.op("xor4", *terms)


def _first_words(k: Kernel, block: Array, constants: Value) -> None:
    """Two at a time, and never four loads or stores in a row."""
    sums, word = k.op("ldaw", _in_frame(_sum_at(0))), block.load(0)
    for t in range(0, 16, 2):
        low, word = k.op("byterev", word), block.load(t + 1)
        high, word = k.op("byterev", word), block.load((t + 2) % 16)
        both = Value(), Value()
        k.ops.append(Op.on_a_pair(*both, Indexed(constants, t // 2), stores=False))
        totals = [k.alu("add", x, constant) for x, constant in zip((low, high), both, strict=True)]
        k.ops.append(Op.on_a_pair(low, high, _in_frame((_WORDS + t) // 2), stores=True))
        k.ops.append(Op.on_a_pair(totals[0], totals[1], Indexed(sums, t // 2), stores=True))


def schedule(signals: bool = False) -> Kernel:
    """Fills the sums, from the block a and the constants b. Six counts and a pointer stay in
    registers, which leaves five.

    One that `signals` does so over the link in STATE, after 16 sums and after each 12 more.
    """
    k = Kernel(is_dual=True)

    def report(count: int) -> None:
        if signals and count % 12 == 16 % 12:
            k.signal(_load(k, STATE))

    _first_words(k, k.a, k.b.pointer)
    report(16)
    constants = k.alu("add", k.b.pointer, _count(k, 64))

    def word(t: int) -> Value:
        return _load(k, _WORDS + t % 16)

    by = {bits: _count(k, bits) for bits in (0, 7, 10, 17, 18, 19)}
    oldest, recent = word(0), word(14)
    shifted, total = k.alu("shr", recent, by[10]), None
    for t in range(16, 64):
        mixed = _xor(k, shifted, *(k.extract(recent, recent, by[n]) for n in (17, 19)), by[0])
        new, oldest = k.alu("add", oldest, mixed), word(t - 15)
        shifted, middle = k.alu("shr", oldest, 3), word(t - 7)
        new = k.alu("add", new, middle)
        if total:
            _store(k, _sum_at(t - 1), total)
            report(t)
        mixed = _xor(k, shifted, *(k.extract(oldest, oldest, by[n]) for n in (7, 18)), by[0])
        if t % 11 == 16 % 11 and t > 16:
            constants = k.op("ldaw", Indexed(constants, 11))
        new, recent = k.alu("add", new, mixed), word(t - 1)
        shifted = k.alu("shr", recent, by[10])
        total = k.alu("add", new, k.op("ldw", Indexed(constants, (t - 16) % 11)))
        if t < 62:
            _store(k, _WORDS + t % 16, new)
    assert total
    _store(k, _sum_at(63), total)
    report(64)
    return k


def rounds() -> Kernel:
    """All 64, and the sum with the state. Eight words and a zero leave three registers, so each
    count gives way to its own rotation.

    g joins the next round's W + K before Ch needs it, so that andnot may overwrite it.
    """
    k = Kernel(is_dual=True)

    def sigma(x: Value, counts: Sequence[int]) -> Value:
        return _xor(k, *[k.extract(x, x, n) for n in [_count(k, bits) for bits in counts]], zero)

    state = Array(k, _load(k, STATE))
    a, b, c, d, e, f, g, h = (state.load(i) for i in range(8))
    first, zero = _load(k, _sum_at(0)), _count(k, 0)
    h = k.alu("add", h, first)
    for t in range(64):
        h = k.alu("add", h, sigma(e, (6, 11, 25)))
        h = k.alu("add", h, k.alu("and", e, f))
        next_h = k.alu("add", g, _load(k, _sum_at(t + 1))) if t < 63 else g
        h = k.alu("add", h, k.in_place("andnot", g, e))
        mixed = sigma(a, (2, 13, 22))
        either, both = k.alu("or", a, b), k.alu("and", a, b)
        either, next_e = k.alu("and", either, c), k.alu("add", d, h)
        majority, h = k.alu("or", either, both), k.alu("add", h, mixed)
        a, b, c, d, e, f, g, h = k.alu("add", h, majority), a, b, c, next_e, e, f, next_h
    state = Array(k, _load(k, STATE))
    for i, value in enumerate((a, b, c, d, e, f, g, h)):
        state.store(i, k.alu("add", value, state.load(i)))
    return k
