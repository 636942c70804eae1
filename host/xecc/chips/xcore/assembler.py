"""Reads XS1 assembly text into chunks, the pieces that the linker keeps or drops."""

from __future__ import annotations

import codecs
import re
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from ...base import files
from ...base.errors import BuildError
from . import expression, isa
from .expression import SYMBOL, Expression


@dataclass(frozen=True)
class Instruction:
    form: isa.Form
    operands: tuple[Expression, ...]
    where: str
    fixed_size: int = 0
    """The size that a jump table or an explicit long form demands; 0 lets the linker choose."""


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
    def references(self) -> dict[str, str]:
        """Each symbol used, with the place of a use."""
        found = {}
        for item in self.items:
            if isinstance(item, Instruction | Datum):
                for operand in item.operands if isinstance(item, Instruction) else [item.value]:
                    found.update(dict.fromkeys(expression.symbols(operand), item.where))
        return found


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


_STRING = r'"(?:[^"\\]|\\.)*"'
_STATEMENT = re.compile(rf'(?:{_STRING}|[^;#"])+|#.*')
_LABEL = re.compile(rf"\s*({SYMBOL})\s*:")
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"')
_DATA_SIZES = {".byte": 1, ".short": 2, ".long": 4, ".word": 4, ".int": 4, ".quad": 8}
_IGNORED = {".ident", ".type", ".size", ".issue_mode", ".extern", ".hidden"}
_HOOKS = re.compile(r"\.(ctors|dtors|init_array|fini_array)(?:\.(\d+))?")
_DEFAULT_PRIORITY = 65535
_LONG_FORMS = {"ENTSP_lu6": "entsp", "RETSP_lu6": "retsp"}


def assemble(text: str, name: str) -> Unit:
    """Assembles `text`. Errors name the file and line, following preprocessor line markers."""
    reader = _Reader(Unit(name))
    file, number = name, 0
    for line in text.split("\n"):
        number += 1
        if marker := _LINE_MARKER.match(line):
            file, number, reader.unit.has_lines = marker[2], int(marker[1]) - 1, True
            continue
        reader.where = reader.source_line or f"{file}:{number}"
        try:
            for statement in _STATEMENT.findall(line):
                reader.read(statement)
        except BuildError as error:
            raise BuildError(f"{reader.where}: {error}") from None
    return reader.unit


def _string(quoted: str) -> bytes:
    return codecs.decode(files.encode(quoted[1:-1]), "unicode_escape").encode("latin-1")


class _Reader:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.where = unit.name
        self.source_line = ""
        self._files: dict[str, str] = {}
        self.chunk = self._new_chunk(".text")

    def _new_chunk(self, section: str) -> Chunk:
        self.unit.chunks.append(Chunk(self.unit, section))
        return self.unit.chunks[-1]

    def read(self, statement: str) -> None:
        while label := _LABEL.match(statement):
            self._define(label[1])
            statement = statement[label.end() :]
        statement = statement.strip()
        if directive := re.match(r"\.\w+", statement):
            self._directive(directive[0], statement[directive.end() :].strip())
        elif statement and not statement.startswith("#"):
            mnemonic = statement.split()[0]
            if mnemonic in _LONG_FORMS:
                self._instruction(statement.replace(mnemonic, _LONG_FORMS[mnemonic]), 4)
            else:
                self._instruction(statement)

    def _define(self, label: str) -> None:
        if label in self.unit.labels:
            raise BuildError(f"'{label}' is defined twice")
        self.unit.labels[label] = self.chunk
        self.chunk.items.append(Label(label))

    def _instruction(self, text: str, fixed_size: int = 0) -> None:
        form, operands = isa.parse(text)
        values = tuple(expression.parse(o) if isinstance(o, str) else o for o in operands)
        numbers = [value for value in values if isinstance(value, int)]
        if len(numbers) == len(values):
            form.encode(numbers)  # report a bad operand even in code that the linker drops
        self.chunk.items.append(Instruction(form, values, self.where, fixed_size))

    def _directive(self, name: str, text: str) -> None:
        arguments = [argument.strip() for argument in text.split(",")]
        items = self.chunk.items
        if name in (".text", ".section"):
            self.chunk = self._new_chunk(arguments[0].strip('"') if text else name)
            self.source_line = ""
            if self.chunk.section in (".init", ".fini", ".preinit_array"):
                raise BuildError(f"the section {self.chunk.section} is not supported")
        elif name in (".file", ".loc"):
            self._locate(name, text)
        elif name in _DATA_SIZES and (hooks := _HOOKS.fullmatch(self.chunk.section)):
            for symbol in arguments:
                self._hook(symbol, hooks[1], hooks[2])
        elif name in (".cc_top", ".cc_bottom"):
            self.chunk = self._new_chunk(self.chunk.section)
            if name == ".cc_top" and items and isinstance(items[-1], Align):
                self.chunk.items.append(items.pop())
        elif name in (".globl", ".global", ".weak"):
            self.unit.exported.update(arguments)
            self.unit.weak.update(arguments if name == ".weak" else [])
        elif name == ".set":
            self.unit.equates[arguments[0]] = expression.parse(text.partition(",")[2])
        elif name in (".align", ".p2align"):
            size = expression.constant(arguments[0])
            items.append(Align(max(size, 1) if name == ".align" else 1 << size))
        elif name in (".jmptable", ".jmptable32"):
            for target in arguments:
                self._instruction(f"bu {target}", 2 if name == ".jmptable" else 4)
        elif name == ".par":
            self.chunk.pars.append(Par(int(arguments[0]), arguments[1:]))
        elif name not in _IGNORED and not name.startswith(".cfi_"):
            items.extend(self._data(name, text, arguments))

    def _locate(self, name: str, text: str) -> None:
        """Follows the compiler's line directives. Line 0 is code that has no one line."""
        number, line, *_ = *text.split(), "0", "0"
        if name == ".file":
            parts = [files.decode(_string(part)) for part in re.findall(_STRING, text)]
            self._files[number] = str(PurePath(*parts))
        elif line != "0" and number in self._files:
            self.source_line, self.unit.has_lines = f"{self._files[number]}:{line}", True

    def _hook(self, symbol: str, section: str, suffix: str | None) -> None:
        """The function may be static, so it gets a global name that no other unit has."""
        name = f"__hook.{zlib.crc32(files.encode(self.unit.name)):x}.{len(self.unit.hooks)}"
        self.unit.equates[name] = symbol
        self.unit.exported.add(name)
        priority, is_backwards = int(suffix or _DEFAULT_PRIORITY), section.endswith("tors")
        priority = _DEFAULT_PRIORITY - priority if suffix and is_backwards else priority
        hook = Hook(name, section in ("ctors", "init_array"), priority)
        self.unit.hooks.insert(0 if is_backwards else len(self.unit.hooks), hook)

    def _data(self, name: str, text: str, arguments: list[str]) -> list[Item]:
        if name in _DATA_SIZES:
            return [self._number(expression.parse(a), _DATA_SIZES[name]) for a in arguments]
        if name in (".space", ".zero"):
            count, fill = (expression.constant(a) for a in [*arguments, "0"][:2])
            return [bytes([fill & 0xFF]) * count]
        if name in (".ascii", ".asciiz", ".asciz"):
            end = b"" if name == ".ascii" else b"\0"
            return [_string(string) + end for string in re.findall(_STRING, text)]
        raise BuildError(f"the directive {name} is not supported")

    def _number(self, value: Expression, size: int) -> Item:
        if isinstance(value, int):
            return (value % (1 << 8 * size)).to_bytes(size, "little")
        return Datum(value, size, self.where)
