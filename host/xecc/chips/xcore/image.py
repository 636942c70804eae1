"""A linked program, and its .xe file: XMOS's container around an ELF executable."""

from __future__ import annotations

import bisect
import io
import json
import struct
import zlib
from dataclasses import astuple, dataclass

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ...base import files
from ...base.errors import ToolError
from ..image import Image, Symbol
from .chip import TIMER_HZ, XS1, Chip
from .probes import Probe

STACK_LIMIT_SYMBOL = "_stack_limit"

_XE_HEADER = b"XMOS\2\0\0\0"
_ELF_SECTOR, _CONFIG_SECTOR, _GOTO_SECTOR, _LAST_SECTOR = 2, 3, 5, 0x5555
_TILE_ADDRESS = bytes(12)  # node 0, tile 0, no address
_CRC_PREFIX = bytes(4)  # XMOS's CRC of a sector is zlib's with these bytes in front
_FOREIGN = "this .xe file was not made by 'xecc build'"
_MACHINE_XCORE = 0xCB


@dataclass(frozen=True)
class XeImage(Image):
    contents: bytes
    """Code, then data, from the base of RAM, where execution starts."""
    code_bytes: int
    lines: tuple[tuple[int, str], ...] = ()
    """The address at which each run of code from one line of source starts, and that line."""
    probes: tuple[Probe, ...] = ()
    advice: str = ""
    """What to do if the tile runs short of a resource."""
    chip: Chip = XS1

    @property
    def stack_bytes(self) -> int:
        """The stack of main, which holds those of the tasks that it starts."""
        return self.chip.stack_top - self.address(STACK_LIMIT_SYMBOL)

    @property
    def ram_bytes(self) -> int:
        return len(self.contents) + self.stack_bytes

    @property
    def sizes(self) -> str:
        data_bytes = len(self.contents) - self.code_bytes
        return (
            f"{self.ram_bytes:,} bytes of RAM ({self.code_bytes:,} code, "
            f"{data_bytes:,} data, {self.stack_bytes:,} stack)"
        )

    def line_at(self, address: int) -> str:
        """Empty if it is not known."""
        index = bisect.bisect_right(self.lines, address, key=lambda line: line[0])
        is_code = address < self.chip.ram.base + self.code_bytes
        return self.lines[index - 1][1] if index and is_code else ""

    def to_file(self) -> bytes:
        return b"".join(
            [
                _XE_HEADER,
                _sector(_CONFIG_SECTOR, _system(self.chip)),
                _sector(_ELF_SECTOR, _TILE_ADDRESS + self.to_elf()),
                _sector(_GOTO_SECTOR, _TILE_ADDRESS),
                struct.pack("<HHQ", _LAST_SECTOR, 0, 0),
            ]
        )

    @staticmethod
    def from_file(xe: bytes) -> XeImage:
        """Reads a file that `to_file` wrote, in this release or an earlier one."""
        try:
            return XeImage._from_elf(ELFFile(io.BytesIO(_elf_sector(xe))))
        except (ELFError, ValueError, KeyError, TypeError):
            raise ToolError(_FOREIGN) from None

    @staticmethod
    def _from_elf(elf: ELFFile) -> XeImage:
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
        return XeImage(
            tuple(sorted(symbols)),
            elf.get_segment(0).data(),
            text["sh_size"],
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

        base, size, code = self.chip.ram.base, len(self.contents), self.code_bytes
        start = 52 + 32  # after the file header and one program header
        table_at = start + size
        notes, notes_at = self._notes(), table_at + len(table)
        names_at = notes_at + len(notes)
        sections = [  # type, flags, address, offset, size, link, info, alignment, entry size
            (1, 6, base, start, code, 0, 0, 4, 0),
            (1, 3, base + code, start + code, size - code, 0, 0, 4, 0),
            (2, 0, 0, table_at, len(table), 5, 1, 4, 16),
            (1, 0, 0, notes_at, len(notes), 0, 0, 1, 0),
            (3, 0, 0, names_at, len(names), 0, 0, 1, 0),
        ]
        header = b"\x7fELF\1\1\1".ljust(16, b"\0") + struct.pack(
            "<HH5I6H", 2, _MACHINE_XCORE, 1, base, 52, names_at + len(names), 0,
            52, 32, 1, 40, len(sections) + 1, len(sections),
        )  # fmt: skip
        segment = struct.pack("<8I", 1, start, base, base, size, size, 7, 4)
        rows = (struct.pack("<10I", n, *s) for n, s in zip(section_names, sections, strict=True))
        return b"".join([header, segment, self.contents, table, notes, names, bytes(40), *rows])


def _system(chip: Chip) -> bytes:
    node = f'jtagId="{chip.jtag_id:#x}" processorMhz="{chip.clock_hz // 10**6}"'
    return (
        f'<XSystem><System><Nodes><Node number="0" {node} referenceMhz="{TIMER_HZ // 10**6}">'
        f'<Processor number="0"><MemoryController><Ram base="{chip.ram.base:#x}" '
        f'size="{chip.ram.size:#x}"/></MemoryController></Processor><Switch sLinks="8"/>'
        '</Node></Nodes><Connections/><JtagChain><Node id="0"/></JtagChain></System></XSystem>'
    ).encode()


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
