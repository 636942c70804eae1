"""XC's types, with xCORE's sizes, and what a name can stand for."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum


@dataclass(frozen=True)
class Integer:
    spelling: str
    size: int
    is_signed: bool

    def holding(self, value: int) -> int:
        """The value after conversion to this type."""
        if self.spelling == "_Bool":
            return int(value != 0)
        half = 1 << 8 * self.size - 1 if self.is_signed else 0
        return (value + half) % (1 << 8 * self.size) - half


@dataclass(frozen=True)
class Floating:
    size: int


@dataclass(frozen=True)
class Pointer:
    target: Type


@dataclass(frozen=True)
class Array:
    element: Type
    length: int | None
    """None if it has none, or one that is not worked out here."""
    is_complete: bool = False
    """Whether sizeof gives its size in C, as it does not for a parameter."""


@dataclass(eq=False)
class Record:
    """A structure or a union. It is filled in when its definition is read."""

    is_union: bool
    members: dict[str, Type] = field(default_factory=dict)


@dataclass(frozen=True)
class Parameter:
    type: Type
    before_name: str
    after_name: str
    """With these, a typedef can be written for it."""
    is_reference: bool = False
    """Then in C it is a pointer."""


@dataclass(frozen=True)
class Function:
    result: Type
    parameters: tuple[Parameter, ...]


class Resource(Enum):
    TIMER = "timer"
    CHANEND = "chanend"
    STREAMING_CHANEND = "streaming chanend"
    CHAN = "chan"
    STREAMING_CHAN = "streaming chan"


class Other(Enum):
    VOID = "void"
    UNKNOWN = "unknown"
    """Of a compiler's extension, or of code that the C compiler is about to refuse."""


Type = Integer | Floating | Pointer | Array | Record | Function | Resource | Other

INT, UNSIGNED = Integer("int", 4, True), Integer("unsigned", 4, False)
LONG_LONG = Integer("long long", 8, True)
UNSIGNED_LONG_LONG = Integer("unsigned long long", 8, False)
CHAR = Integer("char", 1, False)
END_OF = {Resource.CHAN: Resource.CHANEND, Resource.STREAMING_CHAN: Resource.STREAMING_CHANEND}
_WORD = 4


@dataclass(frozen=True)
class Symbol:
    type: Type
    is_typedef: bool = False
    is_global: bool = False
    is_parameter: bool = False
    value: int | None = None
    """Of an enumerator, a constant, or a replicator's variable."""
    stands_for: str = ""
    """C text that replaces each use."""


def of_words(words: list[str]) -> Type:
    """The type that keywords such as `unsigned long` name."""
    if "void" in words:
        return Other.VOID
    if {"float", "double"} & set(words):
        return Floating(4 if "float" in words else 8)
    size = 1 if {"char", "_Bool"} & set(words) else 2 if "short" in words else 4
    is_signed = "unsigned" not in words and (size > 1 or any("signed" in w for w in words))
    return Integer(" ".join(words), 8 if words.count("long") > 1 else size, is_signed)


def innermost(kind: Type) -> Type:
    return innermost(kind.element) if isinstance(kind, Array) else kind


def pointee(kind: Type) -> Type:
    if isinstance(kind, Array):
        return kind.element
    return kind.target if isinstance(kind, Pointer) else Other.UNKNOWN


def are_alike(a: Type, b: Type) -> bool:
    """Whether one can be read as the other. The C compiler warns of finer differences."""
    if isinstance(a, Integer) and isinstance(b, Integer):
        return (a.size, a.is_signed) == (b.size, b.is_signed)
    return a == b or Other.UNKNOWN in (a, b) or (isinstance(a, Pointer) and isinstance(b, Pointer))


def promoted(kind: Integer) -> Integer:
    return INT if kind.size < _WORD else kind


def common(a: Type, b: Type) -> Type:
    """C's usual arithmetic conversions."""
    if isinstance(a, Integer) and isinstance(b, Integer):
        return max(promoted(a), promoted(b), key=lambda kind: (kind.size, not kind.is_signed))
    if isinstance(a, Integer | Floating) and isinstance(b, Integer | Floating):
        return Floating(max(kind.size for kind in (a, b) if isinstance(kind, Floating)))
    return Other.UNKNOWN


def _alignment(kind: Type) -> int:
    kind = innermost(kind)
    if isinstance(kind, Record):
        return max(map(_alignment, kind.members.values()), default=1)
    return min(size_of(kind) or 1, _WORD)


def size_of(kind: Type) -> int | None:
    """It ignores packing and bit-fields. If that matters, the C compiler's check will fail."""
    if isinstance(kind, Integer | Floating):
        return kind.size
    if isinstance(kind, Array):
        each = size_of(kind.element)
        return None if each is None or kind.length is None else each * kind.length
    if not isinstance(kind, Record):
        return _WORD if isinstance(kind, Pointer | Resource) else None
    total = 0
    for member in kind.members.values():
        size = None if member is kind else size_of(member)
        if size is None:
            return None
        total = max(total, size) if kind.is_union else total + -total % _alignment(member) + size
    return total + -total % _alignment(kind) if kind.members else None
