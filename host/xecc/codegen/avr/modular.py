"""Sums modulo a prime p = 2^(8n) - delta, where delta is 1 plus or minus a few powers of 2."""

from __future__ import annotations

import itertools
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


def settled(k: Kernel, field: Field, x: Number) -> list[Byte]:
    """x modulo p, in [0, p). x has one small byte c above its n, and is worth low + c delta.

    That is below 2p, and adding one delta more carries out just if it reaches p.
    """
    *low, top = x
    factor, multiple = k.do("inc", top), padded([], field.size)
    for exponent, direction in delta_terms(field).items():
        place, bits = divmod(exponent, 8)
        part = (k.add if direction > 0 else k.sub)([multiple[place]], [factor])
        fill = ZERO if direction > 0 else k.constant(0xFF)
        multiple[place:] = [*_shifted(k, part, bits), *[fill] * field.size][: field.size - place]
    return add_modulus_if(k, field, k.add(low, multiple), k.do("com", k.carry_mask()))


class Sum:
    """Numbers at any offsets. Their bytes are folded into n columns, and then added in rows."""

    def __init__(self, k: Kernel, field: Field) -> None:
        self._k, self._field = k, field
        self._columns = [Counter[Byte]() for _ in range(field.size)]
        self._small = [Counter[Byte]() for _ in range(field.size + 1)]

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

    def add_small(self, x: Byte, offset: int, sign: int = 1) -> None:
        """A signed byte, near 0."""
        self._small[offset][x] += sign

    def add_negated_if(self, x: Number, mask: Byte) -> None:
        """x has n bytes."""
        if mask.constant:
            self.add(x, sign=-1)
        else:
            self.add([Flipped(sources=(byte, mask)) for byte in x])
            self.add_small(mask, 0, -1)
            self.add_small(mask, len(x))

    def _take_small(self, place: int, total: Byte) -> Byte:
        for byte, sign in sorted(self._small[place].items(), key=lambda item: -item[1]):
            (total,) = (self._k.add if sign > 0 else self._k.sub)([total], [byte])
        self._small[place].clear()
        return total

    def _segment(self, start: int, end: int) -> list[Byte]:
        """The sum of those columns, with a signed byte on top."""
        k, total = self._k, [*padded([], end - start), self._take_small(end, ZERO)]
        for sign, operate in ((1, k.add), (-1, k.sub)):
            piles = [
                [byte for byte, count in column.items() for _ in range(count * sign)]
                for column in self._columns[start:end]
            ]
            height = max(map(len, piles))
            for row in zip(*(padded(pile, height) for pile in piles), strict=True):
                total = operate(total, row)
        return total

    def _with_small(self, total: Number, start: int) -> list[Byte]:
        """All that lie under a segment make one number in two's complement."""
        k, row, fill = self._k, list[Byte](), ZERO
        for place in range(start, start + len(total) - 1):
            row.append(self._take_small(place, fill))
            fill = fill if row[-1] is fill else k.sign_mask(row[-1])
        return k.add(total, [*row, fill])

    def compress(self) -> None:
        """Adds up each half of what there is so far, so that fewer bytes have to wait."""
        half = self._field.size // 2
        for start in (0, half)[:: -1 if self._k.prefers("upper half first") else 1]:
            *total, carry = self._segment(start, start + half)
            self._columns[start : start + half] = (Counter([byte]) for byte in total)
            self.add_small(carry, start + half)

    def at_once(self) -> list[Byte]:
        """In [0, p), if nothing negative has been added."""
        return settled(self._k, self._field, self._segment(0, self._field.size))

    def by_estimate(self) -> list[Byte]:
        """In [0, p). The columns go a segment at a time, so that their totals stay in registers.

        The top segment is first, and shows the nearest multiple q of 2^(8n) to the sum. Taking q p
        away with the rest leaves a number in (-p, p), so its top byte is the mask for adding p.
        """
        k, size = self._k, self._field.size
        cuts = [n for n in range(4, size, 4) if not k.prefers(f"join at {n}")] or [size // 2]
        *top, q = self._segment(cuts[-1], size)
        rounding = k.sign_mask(top[-1])
        q = k.do("sub", q, rounding)
        for exponent, direction in delta_terms(self._field).items():
            self.add_small(q, exponent // 8, direction)
        done = list[Byte]()
        for start, end in itertools.pairwise([0, *cuts]):
            *low, carry = self._with_small(self._segment(start, end), start)
            self.add_small(carry, end)
            done += low
        *top, mask = self._with_small([*top, rounding], cuts[-1])
        return add_modulus_if(k, self._field, done + top, mask)
