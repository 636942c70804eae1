"""The typed form of a kernel's code, which every pass works on. Only assembly.py makes it text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ....chips.xcore import isa
from ....chips.xcore.chip import XS2

_FAR = 1 << 12
"""An immediate that needs a prefix. It stands for a symbol, whose distance is not known yet."""
_FORMS = {
    (form.mnemonic, re.sub("[A-Z]", "r", re.sub("[UPK]", "n", form.syntax))): form
    for form in isa.forms(XS2)
}
"""By mnemonic and shape, with r for a register and n for a number. Those that XS1's kernels use
have the same sizes there."""
_FORMS["mov", "r,r"] = _FORMS["add", "r,r,n"]


@dataclass(eq=False)
class Value:
    """A word that has no register yet."""

    recipe: tuple[str, Operand] | None = None
    """The mnemonic and operand that make the value from nothing, so that it is never spilled."""
    home: FrameWord | None = None
    """Where the value already is."""


@dataclass(frozen=True)
class Register:
    number: int


class Region(Enum):
    """A part of the frame. Where each one starts is known only once registers are given out."""

    WHOLE = auto()
    """The index counts from sp."""
    ARRAYS = auto()
    SPILLS = auto()


@dataclass(frozen=True)
class FrameWord:
    """sp[index]. For ldd and std the index counts pairs of words."""

    region: Region
    index: int


@dataclass(frozen=True)
class Indexed:
    """base[index], in words, or for ldd and std in pairs."""

    base: Value | Register
    index: int


@dataclass(frozen=True)
class Resource:
    """res[handle]."""

    handle: Value | Register


@dataclass(frozen=True)
class Label:
    """A place inside one kernel."""

    name: str


@dataclass(frozen=True)
class Symbol:
    """Another kernel."""

    name: str


Operand = Value | Register | FrameWord | Indexed | Resource | Label | Symbol | int
_SHAPES = {Value: "r", Register: "r", FrameWord: "sp[n]", Indexed: "r[n]", Resource: "res[r]"}


@dataclass(frozen=True)
class Instruction:
    mnemonic: str
    operands: tuple[Operand, ...]
    """In the order in which they are written."""

    @staticmethod
    def of(mnemonic: str, *operands: Operand) -> Instruction:
        return Instruction(mnemonic, operands)

    @cached_property
    def form(self) -> isa.Form:
        shape = ",".join(_SHAPES.get(type(operand), "n") for operand in self.operands)
        return _FORMS[self.mnemonic, shape]

    @cached_property
    def size(self) -> int:
        """In bytes. One that names a label or a symbol is taken as long."""
        last = self.operands[-1]
        number = last.index if isinstance(last, FrameWord) else last
        if isinstance(number, Label | Symbol):
            number = _FAR
        return self.form.size(number if isinstance(number, int) else 0)

    @property
    def callee(self) -> str:
        """The kernel that it calls, if it is a call."""
        target = self.operands[-1]
        return target.name if self.mnemonic == "bl" and isinstance(target, Symbol) else ""

    @property
    def frame_word(self) -> FrameWord | None:
        return self.operands[-1] if isinstance(self.operands[-1], FrameWord) else None

    @property
    def uses_a_link(self) -> bool:
        """Another core's accesses come before or after it, so no load or store may pass it."""
        return isinstance(self.operands[0], Resource)

    def registers(self) -> Iterator[Register]:
        for operand in self.operands:
            inner = operand.base if isinstance(operand, Indexed) else operand
            inner = inner.handle if isinstance(inner, Resource) else inner
            if isinstance(inner, Register):
                yield inner

    def allocated(self, register_of: Callable[[Value], Register]) -> Instruction:
        def place(word: Value | Register) -> Register:
            return register_of(word) if isinstance(word, Value) else word

        def placed(operand: Operand) -> Operand:
            if isinstance(operand, Indexed):
                return Indexed(place(operand.base), operand.index)
            if isinstance(operand, Resource):
                return Resource(place(operand.handle))
            return place(operand) if isinstance(operand, Value) else operand

        return Instruction(self.mnemonic, tuple(map(placed, self.operands)))

    def in_frame(self, starts: dict[Region, int]) -> Instruction:
        """With its frame word, if it has one, counted from sp."""
        if (word := self.frame_word) is None:
            return self
        whole = FrameWord(Region.WHOLE, starts.get(word.region, 0) + word.index)
        return Instruction(self.mnemonic, (*self.operands[:-1], whole))


NOP = Instruction.of("add", Register(0), Register(0), 0)


@dataclass(frozen=True)
class Bundle:
    """Two short instructions that share a slot in dual issue."""

    first: Instruction
    second: Instruction


@dataclass(frozen=True)
class Align:
    """The next instruction starts a word."""


Code = list[Instruction | Bundle | Label | Align]
