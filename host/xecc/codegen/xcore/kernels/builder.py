"""Straight-line code over values that do not yet have registers.

A kernel takes its arguments in r0 to r3 and may overwrite r0 to r11. Only assembly that has saved
its caller's registers calls one.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ....chips.xcore.isa import BIT_POSITIONS
from .instructions import FrameWord, Indexed, Instruction, Operand, Region, Resource, Symbol
from .instructions import Value as Value

WORD = 0xFFFFFFFF
_LAST_INDEX = 11  # of a load or store with an immediate index
_END_TOKEN = 1
_IMMEDIATES: dict[str, Collection[int]] = {
    **dict.fromkeys(("shl", "shr"), BIT_POSITIONS),
    **dict.fromkeys(("add", "sub", "eq"), range(12)),
}


Word = Value | int


@dataclass
class Op:
    """An instruction on values, with what ties it to the others."""

    instruction: Instruction
    results: Sequence[Value]
    sources: Sequence[Value]
    overwritten: int = 0
    """So many of its first sources share their registers with its results."""
    index: int | None = None
    """The word that it loads or stores. Arrays are either the same or apart, so two accesses
    with different indices are independent."""
    array: Array | None = None
    """The one that holds the word at `index`."""

    @staticmethod
    def making(mnemonic: str, count: int, *operands: Operand) -> Op:
        """It has `count` new results, which are written before the operands."""
        results = [Value() for _ in range(count)]
        inner = (x.base if isinstance(x, Indexed) else x for x in operands)
        sources = [operand for operand in inner if isinstance(operand, Value)]
        return Op(Instruction.of(mnemonic, *results, *operands), results, sources)

    @staticmethod
    def on_a_pair(low: Value, high: Value, place: Indexed | FrameWord, *, stores: bool) -> Op:
        """An std or an ldd, which names its high word first."""
        instruction = Instruction.of("std" if stores else "ldd", high, low, place)
        base = [place.base] if isinstance(place, Indexed) and isinstance(place.base, Value) else []
        if stores:
            return Op(instruction, [], [low, high, *base])
        return Op(instruction, [low, high], base)

    @property
    def mnemonic(self) -> str:
        return self.instruction.mnemonic

    @property
    def callee(self) -> str:
        return self.instruction.callee


class Array:
    """Words behind a pointer."""

    def __init__(self, kernel: Kernel, pointer: Value) -> None:
        self._kernel = kernel
        self._pointers = [pointer]

    @property
    def pointer(self) -> Value:
        return self._pointers[0]

    def address(self, index: int = 0) -> Value:
        pointer, offset = self._reach(index)
        return self._kernel.op("ldaw", Indexed(pointer, offset)) if offset else pointer

    def _reach(self, index: int) -> tuple[Value, int]:
        """A pointer, and the word's offset from it, which fits an immediate."""
        segment = max(index - 1, 0) // _LAST_INDEX
        while len(self._pointers) <= segment:
            self._pointers.append(self._kernel.op("ldaw", Indexed(self._pointers[-1], _LAST_INDEX)))
        return self._pointers[segment], index - segment * _LAST_INDEX

    def load(self, index: int) -> Value:
        op = Op.making("ldw", 1, Indexed(*self._reach(index)))
        self._kernel.ops.append(replace(op, index=index, array=self))
        return op.results[0]

    def store(self, index: int, value: Value) -> None:
        op = Op.making("stw", 0, value, Indexed(*self._reach(index)))
        self._kernel.ops.append(replace(op, index=index, array=self))


class FrameArray(Array):
    """Words in the kernel's own frame."""

    def __init__(self, kernel: Kernel, words: int) -> None:
        super().__init__(kernel, Value())
        self._start = kernel.array_words
        kernel.array_words += words

    def _word(self, index: int) -> FrameWord:
        return FrameWord(Region.ARRAYS, self._start + index)

    def address(self, index: int = 0) -> Value:
        return Value(recipe=("ldaw", self._word(index)))

    def load(self, index: int) -> Value:
        return Value(home=self._word(index))

    def store(self, index: int, value: Value) -> None:
        self._kernel.ops.append(Op.making("stw", 0, value, self._word(index)))


class Kernel:
    def __init__(self, is_dual: bool = False, *, subtracts_c: bool = False) -> None:
        self.is_dual = is_dual
        """Whether it is for XS2 and XS3, and so may use `extract` and `spread`."""
        self.arguments = [Value() for _ in range(4)]
        self.r, self.a, self.b = (Array(self, pointer) for pointer in self.arguments[:3])
        self.digit = self.arguments[3]
        self.c = Array(self, self.digit)
        """A kernel that subtracts c from its product has that in place of a digit."""
        self.subtracts_c = subtracts_c
        self.ops: list[Op] = []
        self.array_words = 0
        self._constants: dict[int, Value] = {}

    def op(self, mnemonic: str, *operands: Operand) -> Value:
        """The one result of an instruction. A number is an immediate."""
        self.ops.append(Op.making(mnemonic, 1, *operands))
        return self.ops[-1].results[0]

    def alu(self, mnemonic: str, *operands: Word) -> Value:
        """One result from one or two operands. A last number becomes an immediate if it can."""
        *first, last = operands
        if isinstance(last, int) and last in _IMMEDIATES.get(mnemonic, ()):
            return self.op(mnemonic, *map(self.value, first), last)
        return self.op(mnemonic, *map(self.value, operands))

    def wide(self, mnemonic: str, *operands: Word) -> tuple[Value, Value]:
        """lmul, ladd or lsub: the high word, carry or borrow, and then the low word."""
        self.ops.append(Op.making(mnemonic, 2, *map(self.value, operands)))
        high, low = self.ops[-1].results
        return high, low

    def in_place(self, mnemonic: str, *operands: Word) -> Value:
        """An instruction whose first operand is also its result, such as crc32."""
        result, sources = Value(), list(map(self.value, operands))
        self.ops.append(Op(Instruction.of(mnemonic, result, *sources[1:]), [result], sources, 1))
        return result

    def extract(self, high: Word, low: Word, shift: Word) -> Value:
        """The low word of high:low >> shift."""
        return self.op("lextract", *map(self.value, (high, low, shift)), 32)

    def spread(self, word: Value) -> tuple[Value, Value]:
        """Bit i goes to bit 2i. The high word comes first."""
        zero, results = self.op("ldc", 0), (Value(), Value())
        self.ops.append(Op(Instruction.of("zip", *results, 0), results, [zero, word], 2))
        return results

    def call(self, callee: str, *arguments: Value) -> None:
        self.ops.append(Op(Instruction.of("bl", Symbol(callee)), [], arguments))

    def signal(self, link: Value) -> None:
        self.ops.append(Op(Instruction.of("outct", Resource(link), _END_TOKEN), [], [link]))

    def wait(self, link: Value) -> None:
        self.ops.append(Op(Instruction.of("chkct", Resource(link), _END_TOKEN), [], [link]))

    def constant(self, number: int) -> Value:
        if number not in self._constants:
            self._constants[number] = self._make_constant(number)
        return self._constants[number]

    def _make_constant(self, number: int) -> Value:
        if number & number + 1 == 0 and number.bit_length() in BIT_POSITIONS:
            return Value(recipe=("mkmsk", number.bit_length()))
        if number <= 0xFFFF:
            return Value(recipe=("ldc", number))
        if number ^ WORD <= 0xFFFF:
            return self.alu("not", number ^ WORD)
        for shift in (24, 16, 8):
            if number % (1 << shift) == 0:
                return self.alu("shl", number >> shift, shift)
        return self.alu("or", number & 0xFFFF0000, number & 0xFFFF)

    def value(self, operand: Value | int) -> Value:
        return self.constant(operand) if isinstance(operand, int) else operand


def live(ops: Sequence[Op]) -> list[Op]:
    """The operations on which a store or a call depends."""
    needed: set[Value] = set()
    kept = []
    for op in reversed(ops):
        if not op.results or needed.intersection(op.results):
            needed.update(op.sources)
            kept.append(op)
    return kept[::-1]
