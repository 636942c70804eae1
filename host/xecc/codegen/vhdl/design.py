"""One processor: its field, its units with their timing, and the words of its RAM."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from ...base.errors import ToolError
from ...curves import Curve
from ..formulas.formula import PRODUCTS, SELECTS, TABLES, Op, Register
from ..formulas.machine import Machine

MAX_MULTIPLIERS = 4
DSP_WORD_BITS = 17
"""The unsigned operand that the 18-bit multipliers of every maker take."""

# The processor has no tables, so their registers hold constants. C1 is a.
RADIX_SQUARED, PLAIN_ONE, CURVE_B = Register.TABLE_X, Register.TABLE_Y, Register.TABLE_Z
NAMED = tuple(Register)
"""The first words of the RAM. The others are temporaries."""
FIRST_TEMPORARY = TABLES.stop


class Unit(Enum):
    """The type `unit` of ecc_instructions.vhd."""

    MULTIPLIER_1, MULTIPLIER_2, MULTIPLIER_3, MULTIPLIER_4 = range(MAX_MULTIPLIERS)
    ADDER, SUBTRACTOR, SELECTOR, HOST_X, HOST_Y, NONE, HALVING_ADDER, ZERO_TEST = range(4, 12)


@dataclass(frozen=True)
class Word:
    """The type `instruction`, but for its place in a routine. `choice` is a bit's number."""

    load: Unit = Unit.NONE
    a: int = 0
    b: int = 0
    choice: int = 0
    store: Unit = Unit.NONE
    r: int = 0
    comment: str = ""


Clocks = dict[int, Word]
"""By the clock on which each is issued, the first on 0. The last one ends the stretch."""

_OTHER_UNITS = {
    Unit.ADDER: frozenset({Op.ADD, Op.THREE_HALVES}),
    Unit.SUBTRACTOR: frozenset({Op.SUB}),
    Unit.SELECTOR: frozenset({Op.COPY, *SELECTS}),
}


def address_of(register: int) -> int:
    if register >= FIRST_TEMPORARY:
        return register - FIRST_TEMPORARY + len(NAMED)
    return NAMED.index(Register(register))


def register_at(address: int) -> int:
    return int(NAMED[address]) if address < len(NAMED) else address - len(NAMED) + FIRST_TEMPORARY


@dataclass(frozen=True)
class Design:
    curve: Curve
    multipliers: int
    word_bits: int = 1
    """Of an operand, that a multiplier takes on each clock."""

    def __post_init__(self) -> None:
        if self.curve.field.is_binary:
            raise ToolError(f"the processor is for prime curves, and {self.curve.name} is binary")
        if not 1 <= self.multipliers <= MAX_MULTIPLIERS:
            raise ToolError(
                f"the processor has 1 to {MAX_MULTIPLIERS} multipliers, not {self.multipliers}"
            )

    @property
    def _words(self) -> int:
        """Two bits more than p has keep a product of values below 2p below 2p."""
        return -(-(self.curve.field.bits + 2) // self.word_bits)

    @property
    def product_clocks(self) -> int:
        """From one load of a multiplier to the next. Taking words, it has one stage more."""
        return self._words + 1 + (self.word_bits > 1)

    @property
    def units(self) -> list[Unit]:
        return [*map(Unit, range(self.multipliers)), *_OTHER_UNITS]

    @property
    def machine(self) -> Machine:
        """A cost runs from the clock that reads the operands to the first that can read the result:
        one to read, one to load the unit, those of its work, and one to write."""
        costs = dict.fromkeys(PRODUCTS, self.product_clocks + 2)
        for unit, ops in _OTHER_UNITS.items():
            costs |= dict.fromkeys(ops, 3 if unit is Unit.SELECTOR else 4)
        return Machine((*[frozenset(PRODUCTS)] * self.multipliers, *_OTHER_UNITS.values()), costs)

    @property
    def constants(self) -> dict[Register, int]:
        """The paper misprints the first as 2^(2b + 2). Its radix is 2^(b + 2)."""
        curve, radix, p = self.curve, 1 << self._words * self.word_bits, self.curve.field.modulus
        made = {RADIX_SQUARED: radix * radix % p, PLAIN_ONE: 1}
        return made | {Register.C1: curve.a * radix % p, CURVE_B: curve.b * radix % p}
