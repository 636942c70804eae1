"""Straight-line code over values that do not yet have registers.

A kernel takes its arguments in r0 to r3 and may overwrite r0 to r11. Only assembly that has saved
its caller's registers calls one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ....chips.xcore.isa import BIT_POSITIONS

WORD = 0xFFFFFFFF
_LAST_INDEX = 11  # of a load or store with an immediate index


@dataclass(eq=False)
class Value:
    recipe: str = ""
    """An instruction that makes the value from nothing, so that it is never spilled."""
    home: int | None = None
    """Where the value already is, as an index into the frame's arrays."""


Word = Value | int


@dataclass
class Op:
    text: str
    """Assembly in which {0}, {1}... stand for the results and then the sources."""
    results: Sequence[Value]
    sources: Sequence[Value]
    overwritten: int = 0
    """So many of its first sources are also its results."""
    index: int | None = None
    """The word that it loads or stores. Arrays are either the same or apart, so two accesses
    with different indices are independent."""
    callee: str = ""
    is_fence: bool = False
    """Another core's accesses come before or after it, so no load or store may pass it."""
    array: Array | None = None
    """The one that holds the word at `index`."""

    @property
    def mnemonic(self) -> str:
        return self.text.split()[0]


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
        return self._kernel.op(f"ldaw {{0}},{{1}}[{offset}]", pointer) if offset else pointer

    def _reach(self, index: int) -> tuple[Value, int]:
        segment = max(index - 1, 0) // _LAST_INDEX
        while len(self._pointers) <= segment:
            text = f"ldaw {{0}},{{1}}[{_LAST_INDEX}]"
            self._pointers.append(self._kernel.op(text, self._pointers[-1]))
        return self._pointers[segment], index - segment * _LAST_INDEX

    def load(self, index: int) -> Value:
        (pointer, offset), value = self._reach(index), Value()
        text = f"ldw {{0}},{{1}}[{offset}]"
        self._kernel.ops.append(Op(text, [value], [pointer], index=index, array=self))
        return value

    def store(self, index: int, value: Value) -> None:
        pointer, offset = self._reach(index)
        text = f"stw {{0}},{{1}}[{offset}]"
        self._kernel.ops.append(Op(text, [], [value, pointer], index=index, array=self))


class FrameArray(Array):
    """Words in the kernel's own frame, after the spills. In its text, @n is word n of them."""

    def __init__(self, kernel: Kernel, words: int) -> None:
        super().__init__(kernel, Value())
        self._start = kernel.array_words
        kernel.array_words += words

    def address(self, index: int = 0) -> Value:
        return Value(recipe=f"ldaw {{0}},sp[@{self._start + index}]")

    def load(self, index: int) -> Value:
        return Value(home=self._start + index)

    def store(self, index: int, value: Value) -> None:
        self._kernel.ops.append(Op(f"stw {{0}},sp[@{self._start + index}]", [], [value]))


class Kernel:
    def __init__(self, is_dual: bool = False) -> None:
        self.is_dual = is_dual
        """Whether it is for XS2 and XS3, and so may use `extract` and `spread`."""
        self.arguments = [Value() for _ in range(4)]
        self.r, self.a, self.b = (Array(self, pointer) for pointer in self.arguments[:3])
        self.digit = self.arguments[3]
        self.ops: list[Op] = []
        self.array_words = 0
        self._constants: dict[int, Value] = {}

    def op(self, text: str, *sources: Value) -> Value:
        self.ops.append(Op(text, [Value()], sources))
        return self.ops[-1].results[0]

    def alu(self, mnemonic: str, *operands: Value | int) -> Value:
        """One result from one or two operands. A last number becomes an immediate if it can."""
        *first, last = operands
        fits = {"shl": BIT_POSITIONS, "shr": BIT_POSITIONS} | dict.fromkeys(
            ("add", "sub", "eq"), range(12)
        )
        if isinstance(last, int) and last in fits.get(mnemonic, ()):
            return self.op(f"{mnemonic} {{0}},{{1}},{last}", *map(self.value, first))
        places = ",".join(f"{{{i}}}" for i in range(len(operands) + 1))
        return self.op(f"{mnemonic} {places}", *map(self.value, operands))

    def wide(self, mnemonic: str, *operands: Value | int) -> tuple[Value, Value]:
        """lmul, ladd or lsub: the high word, carry or borrow, and then the low word."""
        sources, results = [self.value(operand) for operand in operands], (Value(), Value())
        places = ",".join(f"{{{i}}}" for i in range(len(operands) + 2))
        self.ops.append(Op(f"{mnemonic} {places}", results, sources))
        return results

    def in_place(self, mnemonic: str, *operands: Value | int) -> Value:
        """An instruction whose first operand is also its result, such as crc32."""
        sources = [self.value(operand) for operand in operands]
        places = "".join(f",{{{i + 1}}}" for i in range(1, len(operands)))
        self.ops.append(Op(f"{mnemonic} {{0}}{places}", [Value()], sources, 1))
        return self.ops[-1].results[0]

    def extract(self, high: Word, low: Word, shift: Word) -> Value:
        """The low word of high:low >> shift."""
        return self.op("lextract {0},{1},{2},{3},32", *map(self.value, (high, low, shift)))

    def spread(self, word: Value) -> tuple[Value, Value]:
        """Bit i goes to bit 2i. The high word comes first."""
        zero, results = self.op("ldc {0},0"), (Value(), Value())
        self.ops.append(Op("zip {0},{1},0", results, [zero, word], 2))
        return results

    def call(self, callee: str, *arguments: Value) -> None:
        self.ops.append(Op(f"bl {callee}", [], arguments, callee=callee))

    def signal(self, link: Value) -> None:
        self.ops.append(Op("outct res[{0}],1", [], [link], is_fence=True))

    def wait(self, link: Value) -> None:
        self.ops.append(Op("chkct res[{0}],1", [], [link], is_fence=True))

    def constant(self, number: int) -> Value:
        if number not in self._constants:
            self._constants[number] = self._make_constant(number)
        return self._constants[number]

    def _make_constant(self, number: int) -> Value:
        if number & number + 1 == 0 and number.bit_length() in BIT_POSITIONS:
            return Value(recipe=f"mkmsk {{0}},{number.bit_length()}")
        if number <= 0xFFFF:
            return Value(recipe=f"ldc {{0}},{number}")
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
