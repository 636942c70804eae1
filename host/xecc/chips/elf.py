"""An ELF program for a chip that runs from flash."""

from __future__ import annotations

import io
from dataclasses import dataclass

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ..base.errors import ToolError
from .image import Image, Memory, Symbol


@dataclass(frozen=True)
class FlashImage(Image):
    """A symbol's address counts bytes, in flash or in RAM. `_end` follows the static data."""

    elf: bytes
    flash: bytes
    static_bytes: int

    def to_file(self) -> bytes:
        return self.elf

    @property
    def sizes(self) -> str:
        return f"{len(self.flash):,} bytes of flash, {self.static_bytes:,} of static data"

    def name_at(self, address: int) -> str:
        """Of the function there. Those in assembly may have no size."""
        before = [symbol for symbol in self.symbols if symbol.is_code and symbol.address <= address]
        return before[-1].name if before else "the start-up code"


def read(data: bytes, machine: str, flash: Memory) -> tuple[list[Symbol], bytes]:
    """The symbols, and what it loads into `flash`. `machine` is its e_machine, without EM_."""
    try:
        elf, contents = ELFFile(io.BytesIO(data)), bytearray()
        table = elf.get_section_by_name(".symtab")
        if elf["e_machine"] != f"EM_{machine}" or not isinstance(table, SymbolTableSection):
            raise ToolError(f"this is not an {machine} program with its symbols")
        for segment in elf.iter_segments("PT_LOAD"):
            start, size = segment["p_paddr"] - flash.base, segment["p_filesz"]
            if size and 0 <= start < flash.size:
                contents = contents.ljust(start, b"\xff")
                contents[start : start + size] = segment.data()
        symbols = [
            Symbol(s["st_value"], s["st_size"], s.name, s["st_info"]["type"] == "STT_FUNC")
            for s in table.iter_symbols()
            if s.name
        ]
    except ELFError as error:
        raise ToolError(f"this is not a whole ELF file: {error}") from None
    return symbols, bytes(contents)
