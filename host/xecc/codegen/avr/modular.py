"""Sums of numbers modulo a prime p = 2^(8n) - delta, where delta is 1 plus or minus a few powers."""

from __future__ import annotations

from collections import Counter

from ...curves import Field
from .builder import ZERO, Byte, Flipped, Kernel, Number, padded


def delta_terms(field: Field) -> dict[int, int]:
    """The sign of each power of 2, from the lowest."""
    terms, rest = {}, (1 << 8 * field.size) - field.modulus
    while rest:
        exponent = (rest & -rest).bit_length() - 1
        terms[exponent] = 2 - (rest >> exponent & 3)
        rest -= terms[exponent] << exponent
    return terms


def _shifted(k: Kernel, x: Number, bits: int) -> Number:
    assert bits in (0, 7)
    return k.halved([ZERO, *x]) if bits else x


def constant(k: Kernel, value: int, size: int) -> list[Byte]:
    return [k.constant(byte) for byte in value.to_bytes(size, "little")]


def add_modulus_if(k: Kernel, field: Field, x: Number, mask: Byte) -> list[Byte]:
    """Modulo 2^(8n), where adding p is taking delta away."""
    delta = constant(k, (1 << 8 * field.size) - field.modulus, field.size)
    return k.sub(x, k.masked(delta, mask))


def _multiple_of_delta(k: Kernel, field: Field, factor: Byte, sign: Byte) -> list[Byte]:
    """In two's complement. The factor is small and not 0, and `sign` is its sign mask."""
    terms, size = delta_terms(field), field.size
    fills = {1: sign, -1: k.do("com", sign) if -1 in terms.values() else ZERO}
    multiple = padded([], size)
    for exponent, direction in terms.items():
        place, bits = divmod(exponent, 8)
        assert not bits or sign is ZERO
        part = (k.add if direction > 0 else k.sub)([multiple[place]], [factor])
        multiple[place:] = [*_shifted(k, part, bits), *[fills[direction]] * size][: size - place]
    return multiple


def settled(k: Kernel, field: Field, x: Number, is_signed: bool = False) -> list[Byte]:
    """x modulo p, in [0, p). x has one small byte c above its n, and is worth low + c delta.

    If c >= 0, that is below 2p, and adding one delta more carries out just if it reaches p. If
    c < 0, it is in (-p, p), and carries out just if it is not negative. With no carry, add p.
    """
    *low, top = x
    sign = k.sign_mask(top) if is_signed else ZERO
    (factor,) = k.add([k.do("inc", top)], [sign])
    total = k.add(low, _multiple_of_delta(k, field, factor, sign))
    return add_modulus_if(k, field, total, k.do("com", k.carry_mask()))


class Sum:
    """Numbers at any offsets. Their bytes are folded into n columns, and then added in rows."""

    def __init__(self, k: Kernel, field: Field, segment: int) -> None:
        """The columns are added `segment` at a time, so that their totals stay in registers."""
        self._k, self._field, self._segment = k, field, segment
        self._columns = [Counter[Byte]() for _ in range(field.size)]
        self._carries: dict[int, list[Byte]] = {}
        self._carry_in = ZERO

    def add(self, x: Number, offset: int = 0, sign: int = 1) -> None:
        size, terms = self._field.size, delta_terms(self._field)
        below, above = x[: max(-offset, 0)], x[max(size - offset, 0) :]
        for place, byte in enumerate(x, offset):
            if 0 <= place < size and byte is not ZERO:
                self._columns[place][byte] += sign
        for exponent, direction in terms.items():
            place, bits = divmod(exponent, 8)
            if above:  # 2^(8n) = delta
                start = max(offset - size, 0) + place
                self.add(_shifted(self._k, above, bits), start, sign * direction)
            if below and exponent:  # 1 = 2^(8n) - (delta - 1)
                self.add(_shifted(self._k, below, bits), offset + place, -sign * direction)
        if below:
            self.add(below, offset + size, sign)

    def add_carry(self, small: Byte, offset: int) -> None:
        """A small signed byte, at the end of a segment."""
        assert offset % self._segment == 0
        self._carries.setdefault(offset, []).append(small)

    def add_negated_if(self, x: Number, mask: Byte) -> None:
        """x has n bytes."""
        if mask.constant:
            self.add(x, sign=-1)
        else:
            self.add([Flipped(sources=(byte, mask)) for byte in x])
            self.add_carry(mask, len(x))
            self._carry_in = mask

    def _rows(self, start: int, end: int, sign: int) -> list[list[Byte]]:
        piles = [
            [byte for byte, count in column.items() for _ in range(count * sign)]
            for column in self._columns[start:end]
        ]
        piles.append(self._carries.get(end, []) if sign > 0 else [])
        height = max(map(len, piles))
        return [list(row) for row in zip(*(padded(pile, height) for pile in piles), strict=True)]

    def total(self) -> list[Byte]:
        """In [0, p)."""
        k, size, done, is_signed = self._k, self._field.size, list[Byte](), False
        for start in range(0, size, self._segment):
            end = min(start + self._segment, size)
            carry = done.pop() if start else ZERO
            if start and not is_signed:
                self._columns[start][carry] += 1
            (total, *adding), taking = self._rows(start, end, 1), self._rows(start, end, -1)
            if is_signed:
                adding.append([carry, *[k.sign_mask(carry)] * (end - start)])
            for row in adding:
                total, self._carry_in = k.add(total, row, self._carry_in), ZERO
            for row in taking:
                total = k.sub(total, row)
            done, is_signed = done + total, is_signed or bool(taking)
        return settled(k, self._field, done, is_signed)
