"""A linked program, and its .xe file: XMOS's container around an ELF executable."""

from __future__ import annotations

import bisect
import io
import json
import struct
import zlib
from dataclasses import astuple, dataclass, replace

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ...base import files
from ...base.errors import ToolError
from ..image import Image, Symbol
from .chip import CHIPS, TIMER_HZ, XS1, Chip
from .probes import Probe
from .units import ASSERTION

STACK_LIMIT_SYMBOL = "_stack_limit"

_XE_HEADER = b"XMOS\2\0\0\0"
_ELF_SECTOR, _CONFIG_SECTOR, _GOTO_SECTOR, _LAST_SECTOR = 2, 3, 5, 0x5555
_TILE_ADDRESS = struct.Struct("<2xH8x")  # node 0, the tile, no address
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
    other_tiles: tuple[XeImage, ...] = ()
    """The rest of this describes tile 0."""

    @property
    def tiles(self) -> tuple[XeImage, ...]:
        return self, *self.other_tiles

    @property
    def stack_bytes(self) -> int:
        """The stack of main, which holds those of the tasks that it starts."""
        return self.chip.stack_top - self.address(STACK_LIMIT_SYMBOL)

    @property
    def ram_bytes(self) -> int:
        """Of all its tiles."""
        return sum(len(tile.contents) + tile.stack_bytes for tile in self.tiles)

    @property
    def sizes(self) -> str:
        each = [
            f"{len(tile.contents) + tile.stack_bytes:,} bytes of RAM ({tile.code_bytes:,} code, "
            f"{len(tile.contents) - tile.code_bytes:,} data, {tile.stack_bytes:,} stack)"
            for tile in self.tiles
        ]
        if not self.other_tiles:
            return each[0]
        return "; ".join(f"tile {number}: {text}" for number, text in enumerate(each))

    def line_at(self, address: int) -> str:
        """Empty if it is not known."""
        return self._place_at(address).partition(ASSERTION)[0]

    def assertion_at(self, address: int) -> str:
        """The condition whose failure the instruction there reports, if it is known."""
        return self._place_at(address).partition(ASSERTION)[2]

    def _place_at(self, address: int) -> str:
        index = bisect.bisect_right(self.lines, address, key=lambda line: line[0])
        is_code = address < self.chip.ram.base + self.code_bytes
        return self.lines[index - 1][1] if index and is_code else ""

    def to_file(self) -> bytes:
        sectors = [_sector(_CONFIG_SECTOR, _system(self.chip))]
        for number, tile in enumerate(self.tiles):
            address = _TILE_ADDRESS.pack(number)
            sectors += _sector(_ELF_SECTOR, address + tile.to_elf()), _sector(_GOTO_SECTOR, address)
        return b"".join([_XE_HEADER, *sectors, struct.pack("<HHQ", _LAST_SECTOR, 0, 0)])

    @staticmethod
    def from_file(xe: bytes) -> XeImage:
        """Reads a file that `to_file` wrote, in this release or an earlier one."""
        try:
            first, *others = (XeImage._from_elf(ELFFile(io.BytesIO(x))) for x in _elf_sectors(xe))
            if len(others) >= len(first.chip.tile_ids):
                raise ToolError(_FOREIGN)
            return replace(first, other_tiles=tuple(others))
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
            CHIPS[notes.get("chip", XS1.name)],
        )

    def _notes(self) -> bytes:
        """A section that is not loaded, and that other tools pass over."""
        probes = [astuple(probe) for probe in self.probes]
        notes = {"lines": self.lines, "probes": probes, "advice": self.advice}
        text = json.dumps(notes | {"chip": self.chip.name})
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
    ram = f'<Ram base="{chip.ram.base:#x}" size="{chip.ram.size:#x}"/>'
    tiles = "".join(
        f'<Processor number="{number}"><MemoryController>{ram}</MemoryController></Processor>'
        for number in range(len(chip.tile_ids))
    )
    return (
        f'<XSystem><System><Nodes><Node number="0" {node} referenceMhz="{TIMER_HZ // 10**6}">'
        f'{tiles}<Switch sLinks="8"/>'
        '</Node></Nodes><Connections/><JtagChain><Node id="0"/></JtagChain></System></XSystem>'
    ).encode()


def _sector(kind: int, data: bytes) -> bytes:
    padding = -len(data) % 4
    body = struct.pack("<HHQB3x", kind, 0, len(data) + padding + 8, padding) + data + bytes(padding)
    return body + _crc(_CRC_PREFIX + body)


def _crc(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))


def _elf_sectors(xe: bytes) -> list[bytes]:
    if not xe.startswith(_XE_HEADER):
        raise ToolError("not an .xe file")
    offset, found = len(_XE_HEADER), []
    while offset + 16 <= len(xe):
        kind, _, size, padding = struct.unpack_from("<HHQB", xe, offset)
        end = offset + 8 + size
        # Images from release 62ad04f have the CRC of the sector alone.
        if xe[end : end + 4] not in (_crc(_CRC_PREFIX + xe[offset:end]), _crc(xe[offset:end])):
            break
        if kind == _ELF_SECTOR:
            found.append(xe[offset + 16 + _TILE_ADDRESS.size : end - padding])
        offset = end + 4
    if xe[offset : offset + 12] == struct.pack("<HHQ", _LAST_SECTOR, 0, 0):
        return found
    raise ToolError("the .xe file is cut short or damaged")
