"""Builds programs for the ATmega128."""

from __future__ import annotations

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ...base import cache as build_cache
from ...base.errors import BuildError, ToolError
from ..image import Image, Memory, Symbol
from ..tools import Options, run_tool

CLOCK_HZ = 16_000_000
RAM = Memory(0x100, 4 << 10)
FLASH_BYTES = 128 << 10
PACKAGES = ("gcc-avr", "binutils-avr", "avr-libc", "libsimavr-dev", "libelf-dev")

_DATA_SPACE = 0x800000  # where the linker pretends that RAM is
_MACHINE = (
    *("-mmcu=atmega128", "-ffunction-sections", "-fdata-sections"),
    "-fno-tree-switch-conversion",  # which would make tables in SRAM
)


class MissingPackagesError(ToolError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was not found. For the ATmega128, run: apt-get install {' '.join(PACKAGES)}"
        )


@cache
def version() -> str:
    if not shutil.which("avr-gcc"):
        raise MissingPackagesError("avr-gcc")
    if not Path(_gcc("-print-file-name=libc.a")[0].strip()).is_absolute():
        raise MissingPackagesError("avr-libc")
    return _gcc("--version")[0]


def _gcc(*arguments: str | Path) -> tuple[str, str]:
    return run_tool(["avr-gcc", *_MACHINE, *arguments])


def preprocess(source: Path, flags: Sequence[str]) -> str:
    version()
    return _gcc("-E", *flags, source)[0]


@dataclass(frozen=True)
class ElfImage(Image):
    """A symbol's address counts bytes, in flash or in RAM."""

    elf: bytes
    flash: bytes

    @staticmethod
    def from_file(data: bytes) -> ElfImage:
        try:
            elf, flash = ELFFile(io.BytesIO(data)), bytearray()
            table = elf.get_section_by_name(".symtab")
            if elf["e_machine"] != "EM_AVR" or not isinstance(table, SymbolTableSection):
                raise ToolError("this is not an AVR program with its symbols")
            for segment in elf.iter_segments("PT_LOAD"):
                if segment["p_filesz"] and (start := segment["p_paddr"]) < _DATA_SPACE:
                    flash = flash.ljust(start, b"\xff")
                    flash[start : start + segment["p_filesz"]] = segment.data()
            symbols = [
                Symbol(
                    s["st_value"] % _DATA_SPACE,
                    s["st_size"],
                    s.name,
                    s["st_info"]["type"] == "STT_FUNC",
                )
                for s in table.iter_symbols()
                if s.name
            ]
        except ELFError as error:
            raise ToolError(f"this is not a whole ELF file: {error}") from None
        image = ElfImage(tuple(sorted(symbols)), data, bytes(flash))
        if len(flash) > FLASH_BYTES or not {"_exit", "_end"} <= image.addresses.keys():
            raise ToolError("this is not a program for the ATmega128, built with avr-libc")
        return image

    def to_file(self) -> bytes:
        return self.elf

    @property
    def static_bytes(self) -> int:
        return self.address("_end") - RAM.base

    @property
    def sizes(self) -> str:
        return f"{len(self.flash):,} bytes of flash, {self.static_bytes:,} of static data"

    def name_at(self, address: int) -> str:
        """Of the function there. Those in assembly may have no size."""
        before = [symbol for symbol in self.symbols if symbol.is_code and symbol.address <= address]
        return before[-1].name if before else "the start-up code"


def _compile(source: Path, options: Options) -> tuple[Path, str]:
    if source.suffix not in (".c", ".S"):
        raise BuildError(f"{source}: a source file for the ATmega128 must end in .c or .S")
    if not source.is_file():
        raise BuildError(f"{source}: no such file")
    flags = [*(options.flags if source.suffix == ".c" else ()), *options.preprocessor_flags]

    def compile_to(output: Path) -> str:
        return _gcc("-c", *flags, source.absolute(), "-o", output)[1]

    def notes() -> str:
        """They come with the object, unless that outlived them in the cache."""
        return said[0] if said else compile_to(Path(os.devnull))

    key = [version(), *_MACHINE, *options.flags, _gcc("-E", *flags, source.absolute())[0]]
    said: list[str] = []
    made = build_cache.file(key, ".o", lambda output: said.append(compile_to(output)))
    return made, build_cache.text(key, ".txt", notes)


def compile_all(
    sources: Sequence[Path], options: Options, warn: Callable[[str], None] = lambda _: None
) -> list[Path]:
    version()
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda source: _compile(source, options), sources))
    for warnings in filter(None, (notes for _, notes in results)):
        warn(warnings)
    return [path for path, _ in results]


def link(objects: Sequence[Path], kept: Sequence[str] = ()) -> ElfImage:
    """What is not reached from main() or from `kept` is dropped."""
    flags = ["-Wl,--gc-sections", *(f"-Wl,--undefined={name}" for name in kept)]
    with tempfile.TemporaryDirectory(prefix="xecc-") as folder:
        output = Path(folder) / "a.elf"
        _gcc(*flags, *objects, "-o", output)
        return ElfImage.from_file(output.read_bytes())
