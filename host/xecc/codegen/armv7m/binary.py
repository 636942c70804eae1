"""Arithmetic in GF(2^m). A shift is free in the second operand of any instruction."""

from __future__ import annotations

from ...curves import Field, words_for
from .program import Program, Value, lsl

_ROW_BYTES = 32
_SPREADING = ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555))


def _add_shifted(p: Program, words: dict[int, Value], place: int, value: Value, bits: int) -> None:
    """A word that is not there yet is zero."""
    is_new = place not in words
    words[place] = p.shift(value, bits) if is_new else p.new("eor", words[place], lsl(value, bits))


def _reduce(p: Program, field: Field, words: dict[int, Value]) -> None:
    """From the top down, z^m becomes the polynomial's other terms."""
    n, spare = field.words, field.bits % 32

    def fold(value: Value, exponent: int, size: int) -> None:
        for term in field.low_exponents:
            place, shift = divmod(exponent + term, 32)
            _add_shifted(p, words, place, value, shift)
            if shift + size > 32:
                _add_shifted(p, words, place + 1, value, shift - 32)

    for place in range(words_for(2 * field.bits - 1) - 1, n - 1, -1):
        size = min(32, 2 * field.bits - 1 - 32 * place)
        fold(words.pop(place), 32 * place - field.bits, size)
    fold(p.shift(words[n - 1], -spare), 0, 32 - spare)
    words[n - 1] = p.new("ubfx", words[n - 1], 0, spare)
    p.finish([words[i] for i in range(n)])


def _fill_table(p: Program, field: Field) -> None:
    """Row u is u times a, for each u of four bits. It is made a word of every row at a time."""
    a, zero = p.element(p.a, field.words), p.constant(0)
    for i, word in enumerate(a):
        rows = [zero]
        for bit in range(4):
            shifted = p.shift(word, bit)
            shifted = p.new("orr", shifted, lsl(a[i - 1], bit - 32)) if i and bit else shifted
            for u in range(1 << bit):
                rows.append(p.new("eor", rows[u], shifted) if u else shifted)
                p.emit(f"str {{0}},[sp,#{_ROW_BYTES * (len(rows) - 1) + 4 * i}]", (), rows[-1])
        p.emit(f"str {{0}},[sp,#{4 * i}]", (), zero)


def mul(p: Program, field: Field) -> None:
    """Lopez and Dahab's comb. A round adds a row for the same four bits of each word of b.

    Four bits of b are an address in the table, which is on the stack. Between rounds the sum moves
    up four bits. Each word does so as it takes its first addend, from the top down, so that the
    word below is still as it was.
    """
    n, copy_of_b = field.words, 16 * _ROW_BYTES
    p.table_bytes = copy_of_b + 4 * n
    for i, word in enumerate(p.element(p.b, n)):
        p.emit(f"str {{0}},[sp,#{copy_of_b + 4 * i}]", (), word)
    _fill_table(p, field)
    every = ((shift, i) for shift in range(28, -1, -4) for i in reversed(range(n)))
    turns = [(shift, i) for shift, i in every if 32 * i + shift < field.bits]

    def byte_of(shift: int, i: int) -> Value:
        return p.new("ldrb", f"[sp,#{copy_of_b + 4 * i + shift // 8}]")

    def row_of(shift: int, byte: Value) -> Value:
        bits = p.new("and", byte, 15 << shift % 8)
        return p.new("add", "sp", lsl(bits, 5 - shift % 8))

    words: dict[int, Value] = {}
    unmoved: dict[int, Value] = {}
    row, batch = row_of(turns[0][0], byte_of(*turns[0])), 3 if n == 6 else 4
    for turn, (shift, i) in enumerate(turns):
        if turn and shift != turns[turn - 1][0]:
            unmoved, words = words, {}
            if 2 * field.bits - 1 - shift > 32 * (top := max(unmoved) + 1) >= 32 * (i + n):
                words[top] = p.shift(unmoved[top - 1], -28)
            for place in range(top - 1, i + n - 1, -1):
                moved = p.shift(unmoved[place], 4)
                words[place] = p.new("orr", moved, lsl(unmoved[place - 1], -28))
        for end in range(n, 0, -batch):
            addends = {i + j: p.load(row, 4 * j) for j in range(end - 1, end - batch - 1, -1)}
            if end == batch and turn + 1 < len(turns):  # with these loads, and well before its use
                row = row_of(turns[turn + 1][0], byte_of(*turns[turn + 1]))
            for place, addend in addends.items():
                is_first = place not in words
                _add_shifted(p, words, place, addend, 0)
                for source, bits in ((place, 4), (place - 1, -28)) if is_first else ():
                    if source in unmoved:
                        _add_shifted(p, words, place, unmoved[source], bits)
    _reduce(p, field, words)


def sqr(p: Program, field: Field) -> None:
    """A square has a zero after each bit. Those go in by halves, with no table."""
    a, words = p.element(p.a, field.words), {}
    for place in range(words_for(2 * field.bits - 1)):
        half = p.shift(a[place // 2], -16) if place % 2 else p.new("uxth", a[place // 2])
        for distance, mask in _SPREADING:
            if field.bits - 16 * place > distance:
                half = p.new("and", p.new("orr", half, lsl(half, distance)), mask)
        words[place] = half
    _reduce(p, field, words)


def add(p: Program, field: Field) -> None:
    a, b = p.element(p.a, field.words), p.element(p.b, field.words)
    p.finish([p.new("eor", x, y) for x, y in zip(a, b, strict=True)])
