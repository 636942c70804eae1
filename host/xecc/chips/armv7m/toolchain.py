"""Builds programs for a Cortex-M3 with the memory of the Arduino Due's SAM3X8E."""

from __future__ import annotations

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
from ..tools import ZIG_VERSION, Options, run_tool, zig

CLOCK_HZ = 84_000_000
FLASH = Memory(0x80000, 512 << 10)
RAM = Memory(0x20070000, 96 << 10)
INCLUDE = Path(__file__).with_name("include")
RUNTIME = Path(__file__).with_name("runtime")

_MACHINE = (
    *("--target=thumbv7m-none-eabi", "-mcpu=cortex-m3", "-ffunction-sections", "-fdata-sections"),
    "-mno-unaligned-access",  # whose extra cycles the model lacks
    *("-fno-crash-diagnostics", "-fomit-frame-pointer", "-nostdinc", f"-isystem{INCLUDE}"),
)


@cache
def compiler() -> Compiler:
    headers = f"-isystem{zig().parent / 'lib' / 'include'}"
    return Compiler("the Cortex-M3", (str(zig()), "clang", *_MACHINE, headers), ZIG_VERSION)


def read_image(data: bytes) -> FlashImage:
    found, flash = elf.read(data, "ARM", FLASH)
    # Bit 0 of a function's address only says that it is Thumb code. $ starts the assembler's notes.
    symbols = [replace(s, address=s.address & ~s.is_code) for s in found if s.name[0] != "$"]
    addresses = {symbol.name: symbol.address for symbol in symbols}
    static_bytes = addresses.get("_end", 0) - RAM.base
    if not (
        8 <= len(flash) <= FLASH.size and 0 <= static_bytes < RAM.size and "_exit" in addresses
    ):
        raise ToolError(
            f"this is not a program for the SAM3X8E, with its vectors at {FLASH.base:#x}, "
            f"its data from {RAM.base:#x} to _end, and an _exit()"
        )
    return FlashImage(tuple(sorted(symbols)), data, flash, static_bytes)


@cache
def _runtime_objects() -> list[Path]:
    options = Options(flags=("-Os", "-Wall", "-Werror", "-ffreestanding"))
    return compiler().compile_all(sorted(RUNTIME.glob("*.[cS]")), options)


def link(objects: Sequence[Path], kept: Sequence[str] = ()) -> FlashImage:
    """What is not reached from main() or from `kept` is dropped."""
    flags = [
        "--gc-sections",
        f"--script={RUNTIME / 'sam3x8e.ld'}",
        *(f"--undefined={x}" for x in kept),
    ]
    with tempfile.TemporaryDirectory(prefix="xecc-") as folder:
        output = Path(folder) / "a.elf"
        run_tool([zig(), "ld.lld", *flags, *objects, *_runtime_objects(), "-o", output])
        return read_image(output.read_bytes())
