"""What each field operation may assume, and what it must give. These are what is proved."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import z3

from ..codegen.formulas.formula import FUSED, SELECTS, TABLE_ENTRIES, Op
from ..curves import Field, FieldKind, curve25519
from . import polynomials, terms
from .integers import Integers
from .linear import ONE, Form, combined
from .memory import Array
from .terms import ONES, UnprovedError, Word

_TABLES = (Op.GATHER, Op.SCATTER)
_MOVES = (Op.COPY, *SELECTS, *_TABLES)
_PRODUCTS = (Op.MUL, Op.SQR, Op.REDUCE, *FUSED)
_FACTORS_OF_B = {
    Op.ADD: 1,
    Op.SUB: -1,
    Op.SUB_TWICE: -2,
    Op.ADD_TWICE: 2,
    Op.ADD_A24: curve25519.A24,
}
_TAKE_B = (Op.MUL, Op.MUL_SUB, *_FACTORS_OF_B, *SELECTS)


def _unknowns(name: str, count: int, most: int) -> list[Word]:
    """The words of a number up to `most`."""
    return [terms.unknown(f"{name}{i}", min(most >> 32 * i, ONES)) for i in range(count)]


@dataclass(frozen=True)
class Contract:
    field: Field
    op: Op
    choice: int = 0
    """What the digit says: a bit, or a table's entry. Its other bits are unknown."""
    is_plain: bool = False
    """Whether a product is of plain numbers, in a field whose elements are in Montgomery form."""

    @staticmethod
    def cases(field: Field, op: Op) -> list[Contract]:
        count = TABLE_ENTRIES if op in _TABLES else 2 if op in (*SELECTS, Op.NEGATE_IF) else 1
        return [Contract(field, op, choice) for choice in range(count)]

    @property
    def digit(self) -> Word:
        """For a table it is below 16."""
        if self.op in _TABLES:
            return terms.add(2 * self.choice, terms.unknown("digit", 1))
        place = SELECTS.index(self.op) if self.op in SELECTS else 0
        others = terms.and_(terms.unknown("digit", 0xFF), ONES ^ 1 << place)
        return terms.add(self.choice << place, others)

    @property
    def digit_in_memory(self) -> Array:
        return Array("the digit", 1, {0: self.digit})

    @property
    def _is_reduced(self) -> bool:
        """In GF(2^255 - 19) an element is any eight words, and a move takes any words at all."""
        return self.field.kind is not FieldKind.F25519 and self.op not in _MOVES

    @property
    def _most(self) -> int:
        """Of an operand."""
        field = self.field
        if not self._is_reduced:
            return (1 << 32 * field.words * (TABLE_ENTRIES if self.op in _TABLES else 1)) - 1
        if self.op is Op.REDUCE:
            return (1 << 2 * field.bits - 1) - 1 if field.is_binary else (field.order - 1) ** 2
        return field.order - 1

    @property
    def _a(self) -> list[Word]:
        elements = {Op.REDUCE: 2, Op.GATHER: TABLE_ENTRIES}.get(self.op, 1)
        return _unknowns("a", elements * self.field.words, self._most)

    @property
    def _b(self) -> list[Word]:
        return _unknowns("b", self.field.words * (self.op in _TAKE_B), self._most)

    @property
    def _c(self) -> list[Word]:
        return _unknowns("c", self.field.words * (self.op in FUSED), self._most)

    def subtrahend(self, r: Array) -> Array:
        """The c of a fused product. r may be c too."""
        return replace(Array.of("c", self._c, r.alignment), may_be=r)

    @property
    def _old_table(self) -> list[Word]:
        return _unknowns("r", TABLE_ENTRIES * self.field.words, self._most)

    def arrays(self, alignment: int = 4) -> tuple[Array, Array, Array]:
        """r, a and b. Unless one is a table, r may be a or b."""
        r = Array("r", 4 * self.field.words, alignment=alignment)
        if self.op is Op.SCATTER:
            r = Array.of("r", self._old_table, alignment)
        a, b = Array.of("a", self._a, alignment), Array.of("b", self._b, alignment)
        r.is_writable, a.may_be = True, None if self.op in _TABLES else r
        b.may_be = a.may_be
        return r, a, b

    @functools.lru_cache(maxsize=256)  # noqa: B019 (teams of different sizes often compute alike)
    def prove(self, result: tuple[Word, ...]) -> None:
        if self.op in _MOVES:
            self._prove_move(result)
        elif self.field.is_binary:
            self._prove_binary(result)
        else:
            self._prove_prime(result)

    def _prove_move(self, result: Sequence[Word]) -> None:
        n, wanted = self.field.words, self._b if self.op in SELECTS and self.choice else self._a
        entry = slice(self.choice * n, self.choice * n + n)
        if self.op is Op.GATHER:
            wanted = wanted[entry]
        elif self.op is Op.SCATTER:
            wanted = self._old_table
            wanted[entry] = self._a
        integers = Integers([*result, *wanted])
        for index, (x, y) in enumerate(zip(result, wanted, strict=True)):
            if integers.form(x) != integers.form(y):
                raise UnprovedError(f"word {index} of the result is wrong for choice {self.choice}")

    @functools.lru_cache(maxsize=2)  # noqa: B019
    def _wanted_bits(self) -> polynomials.Bits:
        if self.op in (Op.ADD, Op.SUB):
            return polynomials.of(list(map(terms.xor, self._a, self._b)))
        whole, size = polynomials.of(self._a), self.field.bits
        if self.op is not Op.REDUCE:
            other = polynomials.of(self._b) if self.op is Op.MUL else whole
            whole = list(polynomials.product(whole[:size], other[:size]))
        spare = polynomials.of([0])[: -size % 32]
        return polynomials.remainder(whole, self.field.modulus) + spare

    def _prove_binary(self, result: Sequence[Word]) -> None:
        pairs = zip(polynomials.of(result), self._wanted_bits(), strict=True)
        if wrong := [place for place, (x, y) in enumerate(pairs) if x != y]:
            raise UnprovedError(f"bit {wrong[0]} of the result is wrong")

    def _wanted_number(self, integers: Integers, a: Form, b: Form) -> tuple[int, Form]:
        """The result times that factor must be that form, modulo p."""
        if self.op in _PRODUCTS:
            whole = a if self.op is Op.REDUCE else integers.product(a, b or a)
            is_montgomery = self._is_reduced and not (self.is_plain or self.field.is_folded)
            return (1 << 32 * self.field.words if is_montgomery else 1), whole
        if self.op is Op.TIMES_6:
            return 1, combined((a, 6))
        if self.op is Op.THREE_HALVES:
            return 2, combined((a, 3))
        if self.op is Op.NEGATE_IF:
            return 1, combined((a, -1 if self.choice else 1))
        return 1, combined((a, 1), (b, _FACTORS_OF_B[self.op]))

    def _prove_prime(self, result: Sequence[Word]) -> None:
        integers, p = Integers([*result, *self._a, *self._b, *self._c]), self.field.modulus
        system, a, b = integers.system, integers.number(self._a), integers.number(self._b)
        factor, wanted = self._wanted_number(integers, a, b)
        c = integers.number(self._c)
        for operand in (a, b, c):
            system.assume(operand, self._most)
        if self.op in (Op.MUL, Op.SQR, *FUSED):
            system.assume(wanted, self._most**2)
        integers.read_all()
        r = integers.number(result)
        rest = system.modulo(combined((r, factor), (c, factor), (wanted, -1)), p)
        if rest and not system.is_impossible(lambda x: z3.Or(x <= -1, x >= 1), rest):
            raise UnprovedError("the result is not shown to be right modulo p")
        # By the congruence, a result of p with no c to take away needs a product that is a multiple
        # of p. As p is prime, the only such product of two elements is 0.
        zero_at_p = wanted if self.op in _PRODUCTS else {ONE: 0}
        if self._is_reduced and not system.is_impossible(
            lambda x, zero, taken: z3.Or(x >= p + 1, z3.And(x == p, z3.Or(zero == 0, taken >= 1))),
            *(r, zero_at_p, c),
        ):
            raise UnprovedError("the result is not shown to be below p")
