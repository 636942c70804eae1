"""A linked program, and its .xe file: XMOS's container around an ELF executable."""

from __future__ import annotations

import bisect
import io
import json
import struct
from dataclasses import astuple, dataclass, replace

from elftools.common.exceptions import ELFError
from elftools.construct import ConstructError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ...base import files
from ...base.errors import ToolError
from ..image import Image, Symbol
from . import xcc_elf, xe_file
from .chip import CHIPS, XS1, Chip
from .probes import Probe
from .units import ASSERTION, STACK_SUFFIX

STACK_LIMIT_SYMBOL = "_stack_limit"
MEETING = "__xc_meet"
"""The function in which the two tiles of our own images connect (runtime/tiles.c)."""

_MACHINE_XCORE = 0xCB
_ABSOLUTE = 0xFFF1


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
    stack_words: tuple[tuple[str, int], ...] = ()
    """Each function that declared its stack to the linker, with that size."""
    is_from_xcc: bool = False

    @property
    def tiles(self) -> tuple[XeImage, ...]:
        return self, *self.other_tiles

    @property
    def stack_bytes(self) -> int:
        """The stack of main, which holds those of the tasks that it starts."""
        return self.chip.stack_top - self.addresses.get(STACK_LIMIT_SYMBOL, self.chip.stack_top)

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
        if self.is_from_xcc:
            raise ToolError("an image that xcc built cannot be written again; copy its file")
        return xe_file.write(self.chip, [tile.to_elf() for tile in self.tiles])

    @staticmethod
    def from_file(xe: bytes) -> XeImage:
        """Reads a file from xcc, or from `to_file` in this release or an earlier one."""
        found = xe_file.read(xe)
        try:
            first, *others = (_from_elf(ELFFile(io.BytesIO(x)), found) for x in found.programs)
        except (ELFError, ConstructError, ValueError, LookupError, TypeError, AssertionError):
            raise ToolError("the program in the .xe file is damaged") from None
        if len(others) >= len(first.chip.tile_ids) or any(x.chip != first.chip for x in others):
            raise ToolError(f"the image has a second tile, which the simulated {XS1.name} lacks")
        return replace(first, other_tiles=tuple(others))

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
        for function, words in self.stack_words:
            table += struct.pack("<3IBxH", len(names), words, 0, 0x10, _ABSOLUTE)
            names += files.encode(function + STACK_SUFFIX) + b"\0"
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


def _from_elf(elf: ELFFile, file: xe_file.Contents) -> XeImage:
    table = elf.get_section_by_name(".symtab")
    if not isinstance(table, SymbolTableSection):
        raise ToolError("the image has been stripped of its symbols, so its output would be lost")
    entries = list(table.iter_symbols())
    values: dict[str, int] = {entry.name: entry["st_value"] for entry in entries}
    symbols = [
        Symbol(x["st_value"], x["st_size"], x.name, x["st_info"]["type"] != "STT_OBJECT")
        for x in entries
        if x["st_info"]["type"] in ("STT_FUNC", "STT_OBJECT") or x.name == xcc_elf.SYSTEM_CALL
    ]
    stack_words = tuple(
        (name.removesuffix(STACK_SUFFIX), words)
        for name, words in values.items()
        if name.endswith(STACK_SUFFIX)
    )
    if STACK_LIMIT_SYMBOL in values:
        return replace(_from_own_elf(elf, symbols), stack_words=stack_words)
    chip = replace(xcc_elf.chip_of(elf), clock_hz=file.clock_hz)
    if len(chip.tile_ids) == 1:
        chip = replace(chip, tile_ids=(file.node_id,))
    symbols = xcc_elf.sized([x for x in symbols if x.address >= chip.ram.base], values["_cp"])
    if "_eheap" in values:  # the heap ends where the stack of main may reach
        symbols.append(Symbol(values["_eheap"], 0, STACK_LIMIT_SYMBOL))
    return XeImage(
        tuple(sorted(symbols)),
        xcc_elf.contents(elf, chip),
        values["_cp"] - chip.ram.base,
        xcc_elf.lines(elf, chip),
        chip=chip,
        stack_words=stack_words,
        is_from_xcc=True,
    )


def _from_own_elf(elf: ELFFile, symbols: list[Symbol]) -> XeImage:
    text, section = elf.get_section_by_name(".text"), elf.get_section_by_name(".xecc")
    assert text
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
