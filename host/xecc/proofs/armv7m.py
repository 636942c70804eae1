"""Runs Thumb-2 machine code on terms, as Capstone decodes it. It refuses what kernels do not use.

Of the flags it follows the carry, and whether a known number was zero.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping, Sequence

import capstone

from ..chips.armv7m.toolchain import FLASH
from ..chips.elf import FlashImage
from . import terms
from .memory import Array, Memory, Opaque, Value, difference, number, sum_of, word
from .terms import ONES, UnprovedError, Word

NAMES = (*(f"r{n}" for n in range(9)), "sb", "sl", "fp", "ip", "sp", "lr")
"""As Capstone has them."""
_KEPT = (*NAMES[4:12], "sp")
_CALLER = Opaque("the return address")
_UNKNOWN_FLAG = Opaque("a flag that the prover does not follow")
_MOST_INSTRUCTIONS = 100_000
_STACK_BYTES = 4096
_DECODER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)


def _asr(x: Word, count: Word) -> Word:
    size = 32 - min(number(count), 31)
    return terms.total((terms.bits(x, 32 - size), 1), (terms.bits(x, 31), (1 << 32) - (1 << size)))


def _ubfx(x: Word, start: int, size: int) -> Word:
    return terms.bits(x, start, start + size)


def _bfi(old: Word, x: Word, start: int, size: int) -> Word:
    kept = terms.and_(old, ONES ^ (1 << size) - 1 << start)
    return terms.total((kept, 1), (terms.bits(x, 0, size), 1 << start))


# By mnemonic: the number of operands that it reads, which are its last, and what it does.
_PLAIN: Mapping[str, tuple[int, Callable[..., Word]]] = {
    "movw": (1, lambda x: x),
    "movt": (2, lambda old, x: _bfi(old, x, 16, 16)),
    "mvn": (1, terms.invert),
    "uxtb": (1, lambda x: terms.bits(x, 0, 8)),
    "uxth": (1, lambda x: terms.bits(x, 0, 16)),
    "and": (2, terms.and_),
    "bic": (2, lambda x, y: terms.and_(x, terms.invert(y))),
    "orr": (2, terms.or_),
    "eor": (2, terms.xor),
    "lsl": (2, lambda x, count: terms.shift_left(x, number(count) & 255)),
    "lsr": (2, lambda x, count: terms.bits(x, number(count) & 255)),
    "asr": (2, lambda x, count: _asr(x, number(count) & 255)),
    "ubfx": (3, _ubfx),
    "sbfx": (3, lambda x, start, size: _asr(terms.shift_left(x, 32 - start - size), 32 - size)),
    "bfi": (4, _bfi),
}
_SUMS = ("add", "adc", "sub", "sbc", "cmp")
_MNEMONIC = re.compile(f"({'|'.join([*_PLAIN, *_SUMS, 'mov', 'rrx'])})(s?)w?")


@functools.cache
def _decoded(code: bytes, address: int) -> tuple[int, str, str]:
    """Its size, its mnemonic with no width, and its operands."""
    for _, size, mnemonic, operands in _DECODER.disasm_lite(code, address, 1):
        return size, mnemonic.removesuffix(".w"), operands
    raise UnprovedError(f"{code.hex()} is no instruction")


class Core:
    def __init__(self, image: FlashImage, arrays: Sequence[Array]) -> None:
        self._image, self.memory = image, Memory(arrays, _STACK_BYTES, 0, 8)
        self.registers: dict[str, Value] = {x: Opaque(f"the caller's {x}") for x in NAMES}
        self.registers |= {"sp": self.memory.first_sp, "lr": _CALLER}
        self._carry: Value = _UNKNOWN_FLAG
        self._last_result: Value = _UNKNOWN_FLAG
        self._pc = 0
        self._next: Value = 0

    def call(self, function: str, *arguments: Value) -> None:
        """r4 to r11 and sp must come back unchanged."""
        self.registers |= dict(zip(NAMES, arguments, strict=False))
        before, self._pc = dict(self.registers), self._image.address(function)
        for _ in range(_MOST_INSTRUCTIONS):
            try:
                size, mnemonic, operands = _decoded(self._flash(self._pc, 4), self._pc)
                self._execute(mnemonic, operands, self._pc + size)
            except UnprovedError as error:
                raise UnprovedError(f"at {self._pc:#x}, {error}") from None
            if self._next == _CALLER:
                break
            self._pc = number(self._next)
        else:
            raise UnprovedError("it does not return")
        if lost := [name for name in _KEPT if self.registers[name] != before[name]]:
            raise UnprovedError(f"it does not keep r{NAMES.index(lost[0])}")

    def _flash(self, address: int, size: int) -> bytes:
        if not 0 <= (at := address - FLASH.base) < len(self._image.flash):
            raise UnprovedError("it reads at an address that it was not given")
        return self._image.flash[at : at + size]

    def _get(self, operand: str) -> Value:
        if operand.startswith("#"):
            return int(operand[1:], 0) & ONES
        if operand not in self.registers:
            raise UnprovedError(f"the prover does not know the operand '{operand}'")
        return self.registers[operand]

    def _set(self, name: str, value: Value) -> None:
        self._get(name)
        self.registers[name] = value
        if name == "sp":
            self.memory.move_stack(value)

    def _values(self, operands: Sequence[str]) -> list[Value]:
        """The last may be shifted."""
        if shift := re.fullmatch(r"(ls[lr]|asr) (#\w+)", operands[-1]):
            *first, last = map(self._get, operands[:-1])
            return [*first, _PLAIN[shift[1]][1](word(last), self._get(shift[2]))]
        return list(map(self._get, operands))

    def _execute(self, mnemonic: str, text: str, after: int) -> None:
        operands, self._next = text.split(", "), after
        if found := _MNEMONIC.fullmatch(mnemonic):
            self._compute(found[1], operands, sets_flags=bool(found[2]) or mnemonic == "cmp")
        elif mnemonic in ("umull", "umlal"):
            low, high, x, y = self._values(operands)
            before = [(word(low), 1), (word(high), 1 << 32)] if mnemonic == "umlal" else []
            high, low = terms.halves(terms.total((terms.product(word(x), word(y)), 1), *before))
            self._set(operands[0], low)
            self._set(operands[1], high)
        elif mnemonic in ("ldr", "ldrb", "str", "strd"):
            self._access(mnemonic, text)
        elif mnemonic in ("push", "pop"):
            self._use_stack(mnemonic, text.strip("{}").split(", "))
        elif mnemonic == "adr":
            self._set(operands[0], (self._pc + 4 & ~3) + number(self._get(operands[1])) & ONES)
        elif mnemonic in ("b", "beq", "bne"):
            if mnemonic == "b" or (number(self._last_result) == 0) == (mnemonic == "beq"):
                self._next = self._get(text)
        elif mnemonic == "tbh" and operands[0] == "[pc":
            entry = self._flash(self._pc + 4 + 2 * number(self._get(operands[1])), 2)
            self._next = self._pc + 4 + 2 * int.from_bytes(entry, "little")
        elif mnemonic != "nop":
            raise UnprovedError(f"the prover does not know '{mnemonic} {text}'")

    def _compute(self, name: str, operands: Sequence[str], *, sets_flags: bool) -> None:
        """With one operand fewer, the result's register is also the first to be read."""
        given = self._values(operands)
        carry: Value = _UNKNOWN_FLAG
        result: Value = given[-1]
        if name in _PLAIN:
            count, operation = _PLAIN[name]
            result = operation(*map(word, given[-count:]))
        elif name == "rrx":
            carry = terms.bits(word(result), 0, 1)
            result = terms.total((terms.bits(word(result), 1), 1), (word(self._carry), 1 << 31))
        elif name in ("add", "sub") and any(isinstance(x, Opaque) for x in given[-2:]):
            result = (sum_of if name == "add" else difference)(*given[-2:])
        elif name in _SUMS:
            cancels = name == "sbc" and operands[-2] == operands[-1]  # whatever that register holds
            x, y = (0, 0) if cancels else given[-2:]
            carry_in = word(self._carry) if name in ("adc", "sbc") else int(name != "add")
            addend = word(y) if name in ("add", "adc") else terms.invert(word(y))
            carry, result = terms.halves(terms.add(word(x), addend, carry_in))
        if sets_flags:
            self._carry, self._last_result = carry, result
        if name != "cmp":
            self._set(operands[0], result)

    def _access(self, mnemonic: str, text: str) -> None:
        found = re.fullmatch(r"(.*), \[(\w+)(?:, (#-?\w+))?\](?:, (#\w+))?", text)
        if not found:
            raise UnprovedError(f"the prover does not know '{mnemonic} {text}'")
        data, base, before, after = found[1].split(", "), found[2], found[3], found[4]
        address, size = (
            sum_of(self._get(base), self._get(before or "#0")),
            1 if mnemonic == "ldrb" else 4,
        )
        if mnemonic.startswith("str"):  # a pair needs only a word's alignment
            for index, name in enumerate(data):
                self.memory.store(sum_of(address, 4 * index), self._get(name))
        elif isinstance(address, int):
            self._set(data[0], int.from_bytes(self._flash(address, size), "little"))
        else:
            self._set(data[0], self.memory.load(address, size)[0])
        if after:
            self._set(base, sum_of(address, self._get(after)))

    def _use_stack(self, mnemonic: str, names: Sequence[str]) -> None:
        for name in reversed(names) if mnemonic == "push" else ():
            self._set("sp", difference(self._get("sp"), 4))
            self.memory.store(self._get("sp"), self._get(name))
        for name in names if mnemonic == "pop" else ():
            (value,) = self.memory.load(self._get("sp"))
            self._set("sp", sum_of(self._get("sp"), 4))
            if name != "pc":
                self._set(name, value)
            elif value == _CALLER:
                self._next = value
            else:
                raise UnprovedError("it returns to the wrong place")
