"""What the assembler makes of a source file, and the linker reads."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from . import expression, isa
from .expression import Expression

STACK_SUFFIX = ".nstackwords"
ASSERTION = "\n"
"""In an instruction's place, it comes between the line and the condition that a trap reports."""


@dataclass(frozen=True)
class Instruction:
    form: isa.Form
    operands: tuple[Expression, ...]
    where: str
    fixed_size: int = 0
    """The size that a bundle, a jump table or a long form demands; 0 lets the linker choose."""
    word_offset: int | None = None
    """In dual issue: 0, or 2 in the memory lane of a bundle."""


@dataclass(frozen=True)
class Datum:
    """A number of `size` bytes that depends on a symbol."""

    value: Expression
    size: int
    where: str


@dataclass(frozen=True)
class Label:
    name: str


@dataclass(frozen=True)
class Align:
    size: int


Item = Instruction | Datum | Label | Align | bytes


def _encoded(item: Item) -> bytes | None:
    if not isinstance(item, Instruction):
        return item if isinstance(item, bytes) else None
    numbers = tuple(operand for operand in item.operands if isinstance(operand, int))
    is_known = len(numbers) == len(item.operands)
    return item.form.encode(numbers, item.fixed_size) if is_known else None


@dataclass(frozen=True)
class Par:
    channel_ends: int
    tasks: list[str]


@dataclass(frozen=True)
class Hook:
    """A function that runs before main() or after it."""

    symbol: str
    is_constructor: bool
    priority: int


@dataclass(eq=False)
class Chunk:
    """A .cc_top block, or a run of a section outside any."""

    unit: Unit
    section: str
    items: list[Item] = field(default_factory=list)
    pars: list[Par] = field(default_factory=list)

    @cached_property
    def labels(self) -> list[str]:
        return [item.name for item in self.items if isinstance(item, Label)]

    @property
    def name(self) -> str:
        named = (label for label in self.labels if not label.startswith(".L"))
        return next(named, "(constants)")

    @cached_property
    def encoded(self) -> list[bytes | None]:
        """The bytes of each item, or None where they depend on the layout."""
        return [_encoded(item) for item in self.items]

    @cached_property
    def unsettled(self) -> list[int]:
        """The indexes of the items whose bytes depend on the layout, and of the labels."""
        return [index for index, code in enumerate(self.encoded) if code is None]

    @cached_property
    def references(self) -> dict[str, str]:
        """Each symbol used, with the place of a use."""
        found = {}
        for item in self.items:
            if isinstance(item, Instruction | Datum):
                for operand in item.operands if isinstance(item, Instruction) else [item.value]:
                    found.update(dict.fromkeys(expression.symbols(operand), item.where))
        return found

    def prepare(self) -> None:
        """Works out what the linker will ask for, so that a stored copy holds it too."""
        _ = self.labels, self.unsettled, self.references


@dataclass(eq=False)
class Unit:
    """One assembled source file."""

    name: str
    chunks: list[Chunk] = field(default_factory=list)
    labels: dict[str, Chunk] = field(default_factory=dict)
    equates: dict[str, Expression] = field(default_factory=dict)
    exported: set[str] = field(default_factory=set)
    weak: set[str] = field(default_factory=set)
    hooks: list[Hook] = field(default_factory=list)
    has_lines: bool = False
    """Whether the place of each instruction is in its source, and not in the compiler's output."""

    def defines_for_others(self, name: str) -> bool:
        return name in self.exported and (name in self.labels or name in self.equates)
