"""Reads the parts of an ELF executable that xcc linked."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from elftools.elf.elffile import ELFFile

from ...base import files
from ...base.errors import ToolError
from ..image import Symbol
from .chip import CHIPS, Chip

SYSTEM_CALL = "_DoSyscall"


def chip_of(elf: ELFFile) -> Chip:
    """Each chip has its RAM at another address, and a program starts at the base of it."""
    for chip in CHIPS.values():
        if elf["e_entry"] == chip.ram.base:
            return chip
    raise ToolError(f"the program starts at {elf['e_entry']:#x}, which is no xCORE's base of RAM")


def contents(elf: ELFFile, chip: Chip) -> bytes:
    """Every segment in its place, from the base of RAM, with zeros for what the file leaves out."""
    ram = bytearray()
    for segment in elf.iter_segments("PT_LOAD"):
        start, size = segment["p_paddr"] - chip.ram.base, segment["p_memsz"]
        if size and not 0 <= start <= chip.ram.size - size:
            raise ToolError(
                f"the program has {size:,} bytes at {segment['p_paddr']:#x}, outside the tile's "
                "RAM. External and software-defined memory are not simulated"
            )
        if size:
            ram = ram.ljust(start + size, b"\0")
            ram[start : start + size] = segment.data()[:size].ljust(size, b"\0")
    return bytes(ram)


def sized(symbols: list[Symbol], code_end: int) -> list[Symbol]:
    """A function that assembly gave no size reaches to the next symbol."""
    starts = sorted({symbol.address for symbol in symbols} | {code_end})
    gaps = {start: end - start for start, end in itertools.pairwise(starts)}
    has_size = {symbol.address for symbol in symbols if symbol.size}
    return [
        x if x.address in has_size or not x.is_code else replace(x, size=gaps.get(x.address, 0))
        for x in symbols
    ]


def _line_rows(elf: ELFFile) -> Iterator[tuple[int, bool, str]]:
    dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False)
    for program in filter(None, map(dwarf.line_program_for_CU, dwarf.iter_CUs())):
        folders = ["", *map(files.decode, program["include_directory"])]
        names = [
            str(PurePosixPath(folders[entry.dir_index], files.decode(entry.name)))
            for entry in program["file_entry"]
        ]
        for state in (entry.state for entry in program.get_entries() if entry.state):
            if state.end_sequence:
                yield state.address, False, ""
            elif state.line:
                yield state.address, True, f"{names[state.file - 1]}:{state.line}"


def lines(elf: ELFFile, chip: Chip) -> tuple[tuple[int, str], ...]:
    """Code that the linker dropped keeps its lines, at addresses below RAM."""
    if not (elf.get_section_by_name(".debug_info") and elf.get_section_by_name(".debug_line")):
        return ()
    # Where one sequence ends at the start of another, the start must come second.
    rows = sorted(_line_rows(elf), key=lambda row: row[:2])
    return tuple((address, line) for address, _, line in rows if address >= chip.ram.base)
