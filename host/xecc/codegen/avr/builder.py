"""A kernel as straight-line data flow on bytes, which has no registers yet.

The carry flag is implicit. That is safe because the order is kept, and no move, load or store that
is put in later changes the flag.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")
_FETCHED_AT_ONCE = 12


@dataclass(frozen=True, eq=False)
class Byte:
    constant: int | None = None
    home: tuple[str, int] | None = None
    """For an input: the operand, "a" or "b", and the place in it."""


@dataclass(frozen=True, eq=False)
class Flipped(Byte):
    """An addend that is xored with a mask only when its turn comes, so that it never waits."""

    sources: tuple[Byte, ...] = ()


ZERO = Byte(0)
Number = Sequence[Byte]
"""Least significant byte first."""


@dataclass(frozen=True)
class Operation:
    name: str
    """A mnemonic, or the method of Kernel that made it."""
    results: tuple[Byte, ...] = ()
    sources: tuple[Byte, ...] = ()
    immediate: int = 0


def padded(number: Number, size: int) -> list[Byte]:
    return [*number, *[ZERO] * (size - len(number))]


@dataclass
class Kernel:
    operations: list[Operation] = field(default_factory=list)
    tables: list[tuple[int, ...]] = field(default_factory=list)
    """Each is a linear map on bytes, given by the images of the eight bits."""
    frame_size: int = 0
    """How far `aim` reaches."""
    choices: Mapping[str, int] = field(default_factory=dict)
    """The answers to `choose`. They change only the speed, and recipes.py searches for them."""
    questions: dict[str, int] = field(default_factory=dict)
    """What was asked, and how many answers each has."""
    _constants: dict[int, Byte] = field(default_factory=lambda: {0: ZERO})

    @staticmethod
    def operand(name: str, size: int) -> list[Byte]:
        return [Byte(home=(name, place)) for place in range(size)]

    def choose(self, question: str, options: Sequence[T]) -> T:
        """The first option, unless the recipe has another."""
        self.questions[question] = len(options)
        return options[self.choices.get(question, 0) % len(options)]

    def prefers(self, question: str) -> bool:
        return self.choose(question, (False, True))

    def constant(self, value: int) -> Byte:
        return self._constants.setdefault(value, Byte(value))

    def do(self, name: str, *sources: Byte, immediate: int = 0) -> Byte:
        """An instruction whose result takes the place of its first operand."""
        self.operations.append(Operation(name, (Byte(),), sources, immediate))
        return self.operations[-1].results[0]

    def effect(self, name: str, *sources: Byte, immediate: int = 0) -> None:
        self.operations.append(Operation(name, (), sources, immediate))

    def mul(self, x: Byte, y: Byte) -> Number:
        """Changes the carry flag."""
        if ZERO in (x, y):
            return ZERO, ZERO
        self.operations.append(Operation("mul", (Byte(), Byte()), (x, y)))
        return self.operations[-1].results

    def carry_mask(self) -> Byte:
        """0xff if the carry flag is set, and otherwise 0."""
        return self.do("carry_mask")

    def sign_mask(self, x: Byte) -> Byte:
        self.do("lsl", x)
        return self.carry_mask()

    def xor(self, x: Byte, y: Byte) -> Byte:
        return x if y is ZERO else y if x is ZERO else self.do("eor", x, y)

    def masked(self, number: Number, mask: Byte) -> list[Byte]:
        """Each distinct byte is masked once."""
        made = {ZERO: ZERO, self.constant(0xFF): mask}
        for byte in number:
            made[byte] = made.get(byte) or self.do("and", byte, mask)
        return [made[byte] for byte in number]

    def add(self, x: Number, y: Number, carry: Byte = ZERO) -> list[Byte]:
        """x + y, plus 1 if `carry` is not 0. As long as x."""
        if carry is not ZERO:
            self.effect("cp", ZERO, carry)
        return self._chain(("add", "adc"), x, y, carry is not ZERO)

    def sub(self, x: Number, y: Number) -> list[Byte]:
        return self._chain(("sub", "sbc"), x, y, False)

    def _chain(self, names: tuple[str, str], x: Number, y: Number, is_carrying: bool) -> list[Byte]:
        results = []
        for place, (p, q) in enumerate(zip(x, padded(y, len(x)), strict=True)):
            if p.home and q.home and p.home[0] != q.home[0] and place % _FETCHED_AT_ONCE == 0:
                self.fetch(x[place : place + _FETCHED_AT_ONCE])
            p, q = (self.xor(*b.sources) if isinstance(b, Flipped) else b for b in (p, q))
            if not is_carrying and (q is ZERO or (p is ZERO and names[0] == "add")):
                results.append(p if q is ZERO else q)
            else:
                results.append(self.do(names[is_carrying], p, q))
                is_carrying = True
        return results

    def doubled(self, x: Number) -> list[Byte]:
        """As long as x. The bit that falls off is in the carry flag."""
        return [self.do("rol" if place else "lsl", byte) for place, byte in enumerate(x)]

    def halved(self, x: Number) -> list[Byte]:
        return [self.do("ror" if i else "lsr", byte) for i, byte in enumerate(reversed(x))][::-1]

    def fetch(self, number: Number) -> None:
        """Loads these now, in one go: only one operand can be addressed at a time."""
        for byte in number:
            if byte.home:
                self.effect("fetch", byte)

    def held(self, number: Number) -> list[Byte]:
        """Copies of inputs, which are never read from the operand again."""
        return [self.do("hold", byte) for byte in number]

    def parked(self, number: Number) -> list[Byte]:
        """The same, but they wait in the frame, which can always be addressed."""
        return [self.do("park", byte) for byte in number]

    def look_up(self, images: Sequence[int], x: Byte) -> Byte:
        if not any(images) or x is ZERO:
            return ZERO
        if tuple(images) not in self.tables:
            self.tables.append(tuple(images))
        return self.do("look_up", x, immediate=self.tables.index(tuple(images)))

    def aim(self, offset: int | Number) -> None:
        """Sets the place in the frame, known or computed, from which `read` and `write` count."""
        if isinstance(offset, int):
            self.effect("aim", immediate=offset)
        else:
            self.effect("aim", *offset)

    def read(self, place: int) -> Byte:
        return self.do("read", immediate=place)

    def write(self, place: int, x: Byte) -> None:
        self.effect("write", x, immediate=place)

    def output(self, number: Number) -> None:
        """Each byte is stored once it is known, but after all inputs: it may overwrite one."""
        ops = self.operations
        busy = max(
            i
            for i, op in enumerate(ops)
            if op.name in ("look_up", "read") or any(source.home for source in op.sources)
        )
        made = {byte: i for i, op in enumerate(ops) for byte in op.results}
        stores = [(max(made.get(x, len(ops)), busy), place, x) for place, x in enumerate(number)]
        for index, place, byte in sorted(stores, key=lambda store: store[:2], reverse=True):
            ops.insert(index + 1, Operation("output", (), (byte,), place))
