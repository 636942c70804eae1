"""Reads assembly text into chunks, the pieces that the linker keeps or drops."""

from __future__ import annotations

import codecs
import re
import zlib
from pathlib import PurePath

from ...base import files
from ...base.errors import BuildError
from . import bundles, expression, isa
from .chip import XS1, Chip
from .expression import SYMBOL, Expression
from .units import ASSERTION, Align, Chunk, Datum, Hook, Instruction, Item, Label, Par, Unit

_STRING = r'"(?:[^"\\]|\\.)*"'
_STATEMENT = re.compile(rf'(?:{_STRING}|[^;#"{{}}])+|[{{}}]|#.*')
_LABEL = re.compile(rf"\s*({SYMBOL})\s*:")
_ASSIGNMENT = re.compile(rf"({SYMBOL})\s*=(.*)")
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"')
_DATA_SIZES = {".byte": 1, ".short": 2, ".long": 4, ".word": 4, ".int": 4, ".quad": 8}
_IGNORED = {".ident", ".type", ".size", ".extern", ".hidden"}
_HOOKS = re.compile(r"\.(ctors|dtors|init_array|fini_array)(?:\.(\d+))?")
_DEFAULT_PRIORITY = 65535
_LONG_FORMS = {"ENTSP_lu6": "entsp", "DUALENTSP_lu6": "dualentsp", "RETSP_lu6": "retsp"}


def assemble(text: str, name: str, chip: Chip = XS1) -> Unit:
    """Assembles `text`. Errors name the file and line, following preprocessor line markers."""
    reader = _Reader(Unit(name), chip)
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
    if reader.bundle is not None:
        raise BuildError(f"{reader.where}: a bundle is never closed")
    return reader.unit


def _string(quoted: str) -> bytes:
    return codecs.decode(files.encode(quoted[1:-1]), "unicode_escape").encode("latin-1")


class _Reader:
    def __init__(self, unit: Unit, chip: Chip) -> None:
        self.unit, self._chip = unit, chip
        self._is_dual = False
        self.bundle: list[Instruction] | None = None
        """Those read since a `{`."""
        self._assertion = ""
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
        if statement in ("{", "}"):
            self._brace(statement)
        elif assignment := _ASSIGNMENT.fullmatch(statement):
            self.read(f".set {assignment[1]}, {assignment[2]}")
        elif directive := re.match(r"\.\w+", statement):
            self._refuse_in_bundle(directive[0])
            self._directive(directive[0], statement[directive.end() :].strip())
        elif statement and not statement.startswith("#"):
            mnemonic = statement.split()[0]
            if mnemonic in _LONG_FORMS:
                self._instruction(statement.replace(mnemonic, _LONG_FORMS[mnemonic]), 4)
            else:
                self._instruction(statement)

    def _refuse_in_bundle(self, what: str) -> None:
        if self.bundle is not None and what != ".loc":
            raise BuildError(f"a bundle cannot hold '{what}'")

    def _define(self, label: str) -> None:
        self._refuse_in_bundle(label)
        if label in self.unit.labels:
            raise BuildError(f"'{label}' is defined twice")
        self.unit.labels[label] = self.chunk
        self.chunk.items.append(Label(label))

    def _instruction(self, text: str, fixed_size: int = 0) -> None:
        form, operands = isa.parse(text, self._chip)
        values = tuple(expression.parse(o) if isinstance(o, str) else o for o in operands)
        numbers = [value for value in values if isinstance(value, int)]
        if len(numbers) == len(values):
            form.encode(numbers)  # report a bad operand even in code that the linker drops
        where = self.where
        if self._assertion and form.mnemonic.startswith("ecall"):
            where, self._assertion = f"{where}{ASSERTION}{self._assertion}", ""
        made = Instruction(form, values, where, fixed_size)
        if self.bundle is not None:
            self.bundle.append(made)
        elif self._is_dual:
            self.chunk.items += bundles.alone(made, self._nop)
        else:
            self.chunk.items.append(made)

    @property
    def _nop(self) -> Instruction:
        return Instruction(isa.parse("nop", self._chip)[0], (), self.where)

    def _brace(self, brace: str) -> None:
        if not self._is_dual:
            raise BuildError("a bundle needs '.issue_mode dual'")
        if (brace == "{") != (self.bundle is None):
            raise BuildError(f"'{brace}' is out of place")
        if self.bundle is not None:
            self.chunk.items += bundles.together(self.bundle, self._nop)
        self.bundle = [] if brace == "{" else None

    def _set_issue_mode(self, mode: str) -> None:
        if mode not in ("single", *(["dual"] if self._chip.has_dual_issue else [])):
            raise BuildError(f"{self._chip.name} has no issue mode '{mode}'")
        self._is_dual = mode == "dual"

    def _directive(self, name: str, text: str) -> None:
        arguments = [argument.strip() for argument in text.split(",")]
        items = self.chunk.items
        if name in (".text", ".section"):
            self.chunk = self._new_chunk(arguments[0].strip('"') if text else name)
            self.source_line = ""
            if self.chunk.section in (".init", ".fini", ".preinit_array"):
                raise BuildError(f"the section {self.chunk.section} is not supported")
        elif name == ".issue_mode":
            self._set_issue_mode(text)
        elif name == ".assertion":  # include/xs1_assertion.h names the next trap's condition
            self._assertion = files.decode(_string(text))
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
            if self._is_dual and name == ".jmptable":
                raise BuildError("in dual issue a jump table is a .jmptable32")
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
        if name in (".space", ".skip", ".zero"):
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
