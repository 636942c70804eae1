"""Runs xCORE machine code on terms. It refuses the instructions that kernels do not use."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..chips.xcore import disassembler, isa
from ..chips.xcore.chip import Chip
from ..chips.xcore.image import XeImage
from . import terms
from .memory import Array, Memory, Opaque, Value, difference, number, sum_of, word
from .terms import ONES, UnprovedError, Word

SP, LR = isa.REGISTERS["sp"], isa.REGISTERS["lr"]
_CALLER = Opaque("the return address")
_MOST_SLOTS = 100_000
_FIRST_OF_LONG = 0xF0  # the high byte of a prefix, or of a long instruction's first halfword


def _mask(size: Word) -> int:
    return (1 << min(number(size), 32)) - 1


def _joined(high: Word, low: Word) -> Word:
    return terms.total((high, 1 << 32), (low, 1))


def _lsub(x: Word, y: Word, borrow: Word) -> tuple[Word, Word]:
    carry, low = terms.halves(
        terms.total((x, 1), (y, -1), (terms.bits(borrow, 0, 1), -1), (1, 1 << 32))
    )
    return terms.total((1, 1), (carry, -1)), low


def _zip(high: Word, low: Word, width: Word) -> tuple[Word, Word]:
    if width != 0:
        raise UnprovedError("the prover knows zip only of single bits")

    def half(start: int) -> Word:
        odd, even = (terms.spread(terms.bits(x, start, start + 16)) for x in (high, low))
        return terms.total((odd, 2), (even, 1))

    return half(16), half(0)


def _lextract(high: Word, low: Word, start: Word, size: Word) -> Word:
    first = min(number(start), 32)
    whole = terms.add(terms.bits(low, first), terms.shift_left(high, 32 - first))
    return terms.bits(whole, 0, number(size))


# By mnemonic: the first operand that it reads, and what it writes to its first one or two.
_ARITHMETIC: Mapping[str, tuple[int, Callable[..., Word | tuple[Word, Word]]]] = {
    "ldc": (1, lambda x: x),
    "mkmsk": (1, _mask),
    "not": (1, terms.invert),
    "neg": (1, lambda x: word(difference(0, x))),
    "eq": (1, lambda x, y: int(number(x) == number(y))),
    "and": (1, terms.and_),
    "andnot": (0, lambda x, y: terms.and_(x, terms.invert(y))),
    "or": (1, terms.or_),
    "xor": (1, terms.xor),
    "xor4": (1, lambda *words: functools.reduce(terms.xor, words)),
    "zext": (0, lambda x, size: terms.and_(x, _mask(size) or ONES)),
    "shl": (1, lambda x, count: terms.shift_left(x, number(count))),
    "shr": (1, lambda x, count: terms.bits(x, min(number(count), 32))),
    "lextract": (1, _lextract),
    "zip": (0, _zip),
    "crc32": (0, terms.crc32),
    "mul": (1, lambda x, y: terms.low(terms.product(x, y))),
    "lmul": (2, lambda x, y, v, w: terms.halves(terms.add(terms.product(x, y), v, w))),
    "maccu": (
        0,
        lambda h, low, x, y: terms.halves(terms.add(_joined(h, low), terms.product(x, y))),
    ),
    "ladd": (2, lambda x, y, c: terms.halves(terms.add(x, y, terms.bits(c, 0, 1)))),
    "lsub": (2, _lsub),
}
_ACCESS_BYTES = {"ld8u": 1, "ldw": 4, "stw": 4, "ldaw": 4, "ldd": 8, "std": 8}


@dataclass(frozen=True)
class _Instruction:
    mnemonic: str
    operands: tuple[tuple[bool, int], ...]
    """As they are written: whether each is a register, and its number."""
    counts_back: bool


@functools.cache
def _decoded(code: bytes, chip: Chip) -> _Instruction:
    if not (found := disassembler.decode(code, chip)):
        raise UnprovedError(f"{code.hex()} is no instruction")
    form, fields = found
    if re.search(r"s(pc|sr|ed)|et,", form.syntax):
        raise UnprovedError(f"the prover does not know '{form.mnemonic} {form.syntax}'")
    operands = (
        (name not in "UPK", fields[form.slots.index(name)])
        if name.isupper()
        else (True, isa.REGISTERS[name])
        for name in re.findall(r"[A-Z]|r11|[cds]p", form.syntax)
    )
    return _Instruction(form.mnemonic, tuple(operands), "[-" in form.syntax)


def _refuse_token(mnemonic: str, _: Value) -> None:
    raise UnprovedError(f"it has no channel for {mnemonic}")


class Core:
    def __init__(self, image: XeImage, arrays: Sequence[Array], stack_words: int) -> None:
        """sp[0] is the callee's, by the calling convention."""
        self._image, self._alignment = image, 8 if image.chip.has_dual_issue else 4
        self.memory = Memory(arrays, 4 * stack_words, 4, self._alignment)
        self.registers: list[Value] = [Opaque(f"the caller's {name}") for name in isa.REGISTERS]
        self.registers[SP], self.registers[LR] = self.memory.first_sp, _CALLER
        self.on_token: Callable[[str, Value], None] = _refuse_token
        """Is told of each outct or chkct of an END token, with the channel end."""
        self.entered: set[str] = set()
        """The functions that it has run."""
        self._is_dual = image.chip.has_dual_issue
        self._next: Value = 0

    def call(self, function: str, *arguments: Value, kept: Sequence[int] = ()) -> None:
        """In dual issue where there is that. cp, dp, sp and the `kept` must come back unchanged."""
        self.registers[: len(arguments)] = arguments
        before, pc = list(self.registers), self._image.address(function)
        self.entered.add(function)
        for _ in range(_MOST_SLOTS):
            try:
                self._slot(pc)
                if self._next == _CALLER:
                    break
                pc = number(self._next)
            except UnprovedError as error:
                symbol = self._image.symbol_at(pc)
                place = f"{symbol.name}+{pc - symbol.address}" if symbol else hex(pc)
                raise UnprovedError(f"at {place}, {error}") from None
        else:
            raise UnprovedError("it does not return")
        for name, index in isa.REGISTERS.items():
            if (index in kept or 11 < index < LR) and self.registers[index] != before[index]:
                raise UnprovedError(f"it does not keep {name}")

    def _slot(self, pc: int) -> None:
        """Both instructions of a bundle read before either writes."""
        chip, at = self._image.chip, pc - self._image.chip.ram.base
        if not 0 <= at < self._image.code_bytes or pc % (4 if self._is_dual else 2):
            raise UnprovedError("it leaves the code")
        code = self._image.contents[at : at + 4]
        is_long = code[1] >= _FIRST_OF_LONG
        codes = [code] if is_long else [code[:2], code[2:]] if self._is_dual else [code[:2]]
        self._next = after = pc + sum(map(len, codes))
        written = [
            x for part in codes for x in self._execute(_decoded(part, chip), after, after - pc)
        ]
        if len(dict(written)) < len(written):
            raise UnprovedError("it writes one register twice in a slot")
        for index, value in written:
            self.registers[index] = value
            if index == SP:
                self.memory.move_stack(value, self._alignment)

    def _execute(self, instruction: _Instruction, after: int, size: int) -> list[tuple[int, Value]]:
        """Returns the registers to write, each with its value."""
        name, places = instruction.mnemonic, [index for _, index in instruction.operands]
        given = [self.registers[x] if is_register else x for is_register, x in instruction.operands]
        results: Sequence[Value] = ()
        if name in _ARITHMETIC:
            first, operation = _ARITHMETIC[name]
            made = operation(*map(word, given[first:]))
            results = made if isinstance(made, tuple) else [made]
        elif name in ("add", "sub"):
            results = [(sum_of if name == "add" else difference)(*given[1:])]
        elif name in _ACCESS_BYTES:
            results = self._access(instruction, given)
        elif name in ("outct", "chkct") and given[1] == 1:
            self.on_token(name, given[0])
        elif name != "nop":
            return self._control(name, given, after, size)
        return list(zip(places, results, strict=False))

    def _access(self, instruction: _Instruction, given: Sequence[Value]) -> Sequence[Value]:
        """Of a pair, the high word is written first."""
        name, (*data, base, index) = instruction.mnemonic, given
        distance = terms.low(terms.product(word(index), _ACCESS_BYTES[name]))
        address = (difference if instruction.counts_back else sum_of)(base, distance)
        if name.startswith("st"):
            self.memory.store(address, *reversed(data))
            return ()
        return [address] if name == "ldaw" else self.memory.load(address, _ACCESS_BYTES[name])[::-1]

    def _control(
        self, name: str, given: Sequence[Value], after: int, size: int
    ) -> list[tuple[int, Value]]:
        sp, link = self.registers[SP], self.registers[LR]
        if name in ("bu", "bl", "bt", "bf"):
            if name in ("bu", "bl") or bool(number(given[0])) == (name == "bt"):
                self._next = target = after + number(given[-1]) * (4 if self._is_dual else 2)
                self.entered.add(self._image.name_at(target))
            return [(LR, after + self._is_dual)] if name == "bl" else []  # bit 0 is the mode
        if name == "bru":
            self._next = after + size * number(given[0])
            return []
        if name in ("entsp", "dualentsp"):
            self._is_dual = name == "dualentsp"
            if given[0]:
                self.memory.store(sp, link)
            return [(SP, sum_of(sp, -4 * number(given[0]) & ONES))]
        if name == "retsp":
            sp = sum_of(sp, 4 * number(given[0]))
            self._next = link = self.memory.load(sp)[0] if given[0] else link
            if isinstance(link, int) and self._image.chip.has_dual_issue:
                self._next, self._is_dual = link & ~1, bool(link & 1)
            return [(SP, sp), (LR, link)]
        raise UnprovedError(f"the prover does not know this {name}")
