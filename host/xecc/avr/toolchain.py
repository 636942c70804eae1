"""Builds programs with lib_ecc for the ATmega128."""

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

from ..base import cache as build_cache
from ..base.errors import BuildError, ToolError
from ..firmware import WARNINGS, Configuration
from ..xs1.compiler import Options, run_tool

TARGET = "atmega128"
CLOCK_HZ = 16_000_000
RAM = range(0x100, 0x1100)
FLASH_BYTES = 128 << 10
CURVES = ("secp160r1", "P-192", "P-256", "K-163", "B-163")
PACKAGES = ("gcc-avr", "binutils-avr", "avr-libc", "libsimavr-dev", "libelf-dev")
LIBRARY_FLAGS = ("-Os", "-std=c99", "-pedantic", *WARNINGS, "-Wno-conversion")
"""avr-gcc 5 warns of a conversion at every compound assignment to a byte."""

_DATA_SPACE = 0x800000  # where the linker pretends that RAM is
_MACHINE = (
    *(f"-mmcu={TARGET}", "-ffunction-sections", "-fdata-sections"),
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
class Image:
    elf: bytes
    flash: bytes
    symbols: dict[str, int]
    """Byte addresses, each in its own memory."""
    functions: dict[int, str]

    @staticmethod
    def from_elf(data: bytes) -> Image:
        try:
            elf, flash = ELFFile(io.BytesIO(data)), bytearray()
            table = elf.get_section_by_name(".symtab")
            if elf["e_machine"] != "EM_AVR" or not isinstance(table, SymbolTableSection):
                raise ToolError("this is not an AVR program with its symbols")
            for segment in elf.iter_segments("PT_LOAD"):
                if segment["p_filesz"] and (start := segment["p_paddr"]) < _DATA_SPACE:
                    flash = flash.ljust(start, b"\xff")
                    flash[start : start + segment["p_filesz"]] = segment.data()
            entries = list(table.iter_symbols())
            values = {s.name: s["st_value"] for s in entries if s.name}
            functions = {
                s["st_value"]: s.name for s in entries if s["st_info"]["type"] == "STT_FUNC"
            }
        except ELFError as error:
            raise ToolError(f"this is not a whole ELF file: {error}") from None
        if len(flash) > FLASH_BYTES or not {"_exit", "_end"} <= values.keys():
            raise ToolError("this is not a program for the ATmega128, built with avr-libc")
        symbols = {name: value % _DATA_SPACE for name, value in values.items()}
        return Image(data, bytes(flash), symbols, functions)

    @property
    def static_bytes(self) -> int:
        return self.symbols["_end"] - RAM.start

    def function_at(self, address: int) -> str:
        start = max((start for start in self.functions if start <= address), default=None)
        return "the start-up code" if start is None else self.functions[start]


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


@cache
def library_objects(configuration: Configuration) -> list[Path]:
    return compile_all(configuration.avr_sources, configuration.options(LIBRARY_FLAGS))


def link(objects: Sequence[Path], configuration: Configuration, kept: Sequence[str] = ()) -> Image:
    """With lib_ecc. What is not reached from main() or from `kept` is dropped."""
    flags = ["-Wl,--gc-sections", *(f"-Wl,--undefined={name}" for name in kept)]
    with tempfile.TemporaryDirectory(prefix="xecc-") as folder:
        output = Path(folder) / "a.elf"
        _gcc(*flags, *objects, *library_objects(configuration), "-o", output)
        return Image.from_elf(output.read_bytes())
