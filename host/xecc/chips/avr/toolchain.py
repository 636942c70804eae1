"""Builds programs for the ATmega128."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...base.errors import ToolError
from .. import elf
from ..elf import FlashImage
from ..image import Memory
from ..objects import Compiler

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
def compiler() -> Compiler:
    if not shutil.which("avr-gcc"):
        raise MissingPackagesError("avr-gcc")
    gcc = Compiler("the ATmega128", ("avr-gcc", *_MACHINE), "")
    if not Path(gcc.run("-print-file-name=libc.a")[0].strip()).is_absolute():
        raise MissingPackagesError("avr-libc")
    return replace(gcc, version=gcc.run("--version")[0])


def read_image(data: bytes) -> FlashImage:
    found, flash = elf.read(data, "AVR", Memory(0, _DATA_SPACE))
    symbols = [replace(symbol, address=symbol.address % _DATA_SPACE) for symbol in found]
    addresses = {symbol.name: symbol.address for symbol in symbols}
    if len(flash) > FLASH_BYTES or not {"_exit", "_end"} <= addresses.keys():
        raise ToolError("this is not a program for the ATmega128, built with avr-libc")
    return FlashImage(tuple(sorted(symbols)), data, flash, addresses["_end"] - RAM.base)


def link(objects: Sequence[Path], kept: Sequence[str] = ()) -> FlashImage:
    """What is not reached from main() or from `kept` is dropped."""
    flags = ["-Wl,--gc-sections", *(f"-Wl,--undefined={name}" for name in kept)]
    with tempfile.TemporaryDirectory(prefix="xecc-") as folder:
        output = Path(folder) / "a.elf"
        compiler().run(*flags, *objects, "-o", output)
        return read_image(output.read_bytes())
