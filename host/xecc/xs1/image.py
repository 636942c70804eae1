"""A linked program, and its .xe file: XMOS's container around an ELF executable."""

from __future__ import annotations

import bisect
import io
import json
import struct
import zlib
from dataclasses import astuple, dataclass
from functools import cached_property

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ..base import files
from ..base.errors import ToolError
from .probes import Probe

RAM_BASE = 0x10000
RAM_BYTES = 0x10000
DEBUGGER_BYTES = 256
"""The top of RAM, which XMOS's start-up code leaves to the debugger."""
STACK_TOP = RAM_BASE + RAM_BYTES - DEBUGGER_BYTES
STACK_LIMIT_SYMBOL = "_stack_limit"

_XE_HEADER = b"XMOS\2\0\0\0"
_ELF_SECTOR, _CONFIG_SECTOR, _GOTO_SECTOR, _LAST_SECTOR = 2, 3, 5, 0x5555
_TILE_ADDRESS = bytes(12)  # node 0, tile 0, no address
_CRC_PREFIX = bytes(4)  # XMOS's CRC of a sector is zlib's with these bytes in front
_FOREIGN = "this .xe file was not made by 'xecc build'"
_MACHINE_XCORE = 0xCB
_SYSTEM = (
    b'<XSystem><System><Nodes><Node number="0" jtagId="0x2633" processorMhz="500" '
    b'referenceMhz="100"><Processor number="0"><MemoryController>'
    b'<Ram base="0x10000" size="0x10000"/></MemoryController></Processor><Switch sLinks="8"/>'
    b'</Node></Nodes><Connections/><JtagChain><Node id="0"/></JtagChain></System></XSystem>'
)


@dataclass(frozen=True, order=True)
class Symbol:
    address: int
    size: int
    name: str
    is_code: bool = False


@dataclass(frozen=True)
class Image:
    contents: bytes
    """Code, then data, from the base of RAM, where execution starts."""
    code_bytes: int
    symbols: tuple[Symbol, ...]
    """In order of address."""
    lines: tuple[tuple[int, str], ...] = ()
    """The address at which each run of code from one line of source starts, and that line."""
    probes: tuple[Probe, ...] = ()
    advice: str = ""
    """What to do if the tile runs short of a resource."""

    @property
    def stack_bytes(self) -> int:
        """The stack of main, which holds those of the tasks that it starts."""
        return STACK_TOP - self.address(STACK_LIMIT_SYMBOL)

    @property
    def ram_bytes(self) -> int:
        return len(self.contents) + self.stack_bytes

    @cached_property
    def addresses(self) -> dict[str, int]:
        return {symbol.name: symbol.address for symbol in self.symbols}

    def address(self, name: str) -> int:
        return self.addresses[name]

    def symbol_at(self, address: int) -> Symbol | None:
        index = bisect.bisect_right(self.symbols, address, key=lambda symbol: symbol.address)
        symbol = self.symbols[index - 1]
        return symbol if index and address < symbol.address + symbol.size else None

    def name_at(self, address: int) -> str:
        symbol = self.symbol_at(address)
        return symbol.name if symbol else hex(address)

    def line_at(self, address: int) -> str:
        """Empty if it is not known."""
        index = bisect.bisect_right(self.lines, address, key=lambda line: line[0])
        return self.lines[index - 1][1] if index and address < RAM_BASE + self.code_bytes else ""

    def to_xe(self) -> bytes:
        return b"".join(
            [
                _XE_HEADER,
                _sector(_CONFIG_SECTOR, _SYSTEM),
                _sector(_ELF_SECTOR, _TILE_ADDRESS + self.to_elf()),
                _sector(_GOTO_SECTOR, _TILE_ADDRESS),
                struct.pack("<HHQ", _LAST_SECTOR, 0, 0),
            ]
        )

    @staticmethod
    def from_xe(xe: bytes) -> Image:
        """Reads a file that `to_xe` wrote, in this release or an earlier one."""
        try:
            return Image._from_elf(ELFFile(io.BytesIO(_elf_sector(xe))))
        except (ELFError, ValueError, KeyError, TypeError):
            raise ToolError(_FOREIGN) from None

    @staticmethod
    def _from_elf(elf: ELFFile) -> Image:
        table, text = elf.get_section_by_name(".symtab"), elf.get_section_by_name(".text")
        symbols = [
            Symbol(s["st_value"], s["st_size"], s.name, s["st_info"]["type"] == "STT_FUNC")
            for s in (table.iter_symbols() if isinstance(table, SymbolTableSection) else [])
            if s.name
        ]
        if text is None or all(symbol.name != STACK_LIMIT_SYMBOL for symbol in symbols):
            raise ToolError(_FOREIGN)
        section = elf.get_section_by_name(".xecc")
        notes = json.loads(section.data()) if section else {}
        return Image(
            elf.get_segment(0).data(),
            text["sh_size"],
            tuple(sorted(symbols)),
            tuple((address, line) for address, line in notes.get("lines", ())),
            tuple(Probe(*row) for row in notes.get("probes", ())),
            notes.get("advice", ""),
        )

    def _notes(self) -> bytes:
        """A section that is not loaded, and that other tools pass over."""
        probes = [astuple(probe) for probe in self.probes]
        text = json.dumps({"lines": self.lines, "probes": probes, "advice": self.advice})
        return text.encode() + b" " * (-len(text) % 4)

    def to_elf(self) -> bytes:
        names = b"\0.text\0.data\0.symtab\0.xecc\0.strtab\0"
        section_names = [names.index(name) for name in names.split(b"\0") if name]
        table = bytes(16)
        for symbol in self.symbols:
            info, section = (0x12, 1) if symbol.is_code else (0x11, 2)  # global function, object
            table += struct.pack("<3IBxH", len(names), symbol.address, symbol.size, info, section)
            names += files.encode(symbol.name) + b"\0"
        names += bytes(-len(names) % 4)

        size, code = len(self.contents), self.code_bytes
        start = 52 + 32  # after the file header and one program header
        table_at = start + size
        notes, notes_at = self._notes(), table_at + len(table)
        names_at = notes_at + len(notes)
        sections = [  # type, flags, address, offset, size, link, info, alignment, entry size
            (1, 6, RAM_BASE, start, code, 0, 0, 4, 0),
            (1, 3, RAM_BASE + code, start + code, size - code, 0, 0, 4, 0),
            (2, 0, 0, table_at, len(table), 5, 1, 4, 16),
            (1, 0, 0, notes_at, len(notes), 0, 0, 1, 0),
            (3, 0, 0, names_at, len(names), 0, 0, 1, 0),
        ]
        header = b"\x7fELF\1\1\1".ljust(16, b"\0") + struct.pack(
            "<HH5I6H", 2, _MACHINE_XCORE, 1, RAM_BASE, 52, names_at + len(names), 0,
            52, 32, 1, 40, len(sections) + 1, len(sections),
        )  # fmt: skip
        segment = struct.pack("<8I", 1, start, RAM_BASE, RAM_BASE, size, size, 7, 4)
        rows = (struct.pack("<10I", n, *s) for n, s in zip(section_names, sections, strict=True))
        return b"".join([header, segment, self.contents, table, notes, names, bytes(40), *rows])


def _sector(kind: int, data: bytes) -> bytes:
    padding = -len(data) % 4
    body = struct.pack("<HHQB3x", kind, 0, len(data) + padding + 8, padding) + data + bytes(padding)
    return body + _crc(_CRC_PREFIX + body)


def _crc(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))


def _elf_sector(xe: bytes) -> bytes:
    if not xe.startswith(_XE_HEADER):
        raise ToolError("not an .xe file")
    offset = len(_XE_HEADER)
    while offset + 16 <= len(xe):
        kind, _, size, padding = struct.unpack_from("<HHQB", xe, offset)
        end = offset + 8 + size
        # Images from release 62ad04f have the CRC of the sector alone.
        if xe[end : end + 4] not in (_crc(_CRC_PREFIX + xe[offset:end]), _crc(xe[offset:end])):
            break
        if kind == _ELF_SECTOR:
            return xe[offset + 16 + len(_TILE_ADDRESS) : end - padding]
        offset = end + 4
    raise ToolError("the .xe file is cut short or damaged")
