"""Runs an image in Unicorn, and counts its cycles. The UART is always ready, on two streams."""

from __future__ import annotations

import ctypes
import importlib.metadata
import importlib.util
import io
import weakref
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_uint8, c_uint32, c_uint64
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import IO

from ...base.errors import ToolError
from ..elf import FlashImage
from ..native import Mirror, build_library
from ..session import StackOverrunError
from .calls import Caller
from .toolchain import FLASH, RAM

UNICORN_VERSION = "2.1.4"
SOURCES = Path(__file__).with_name("sim")
MACROS = [f"-DFLASH_BASE={FLASH.base}U", f"-DFLASH_BYTES={FLASH.size}"]
MACROS += [f"-DRAM_BASE={RAM.base}U", f"-DRAM_BYTES={RAM.size}"]
DEFAULT_CYCLE_LIMIT = 2_000_000_000
SP, LR, FLAGS = 13, 14, 15
_WATCHED, _FORCED = 1, 2
_SerialPort = CFUNCTYPE(c_int, c_int)


class _Reason(IntEnum):
    WATCH = 1
    CYCLE_LIMIT = 2
    STACK_OVERRUN = 3
    BAD_ADDRESS = 4
    BAD_INSTRUCTION = 5
    ASLEEP = 6
    SERIAL_FAILED = 7


_FAULTS = {
    _Reason.CYCLE_LIMIT: "ran past the cycle limit",
    _Reason.STACK_OVERRUN: "ran out of SRAM: its stack reached the static data",
    _Reason.BAD_ADDRESS: "used an address that is not simulated, or wrote to flash, or ran RAM",
    _Reason.BAD_INSTRUCTION: "trapped, on a failed assertion or an instruction that it cannot run",
    _Reason.ASLEEP: "went to sleep, and no interrupt is simulated",
    _Reason.SERIAL_FAILED: "reads its serial port, but the input has ended",
}


class _Chip(ctypes.Structure):
    _fields_ = (
        *((name, c_uint64) for name in ("cycles", "path", "flash_reads", "operands")),
        *((name, c_uint32) for name in ("pc", "stack_limit", "lowest_sp", "wait_states")),
        ("early_products", c_uint32),
        ("marks", c_uint8 * (FLASH.size // 2)),
        ("serial", _SerialPort),
    )


MIRROR = Mirror(
    SOURCES / "chip.h",
    {"chip": _Chip},
    {reason.name: reason.value for reason in _Reason} | {"WATCHED": _WATCHED, "FORCED": _FORCED},
    {
        "chip_new": [POINTER(_Chip), c_char_p, c_uint32],
        "chip_delete": [None, POINTER(_Chip)],
        "chip_run": [c_int, POINTER(_Chip), c_uint64],
        "chip_read": [c_int, POINTER(_Chip), c_uint32, c_char_p, c_uint32],
        "chip_write": [c_int, POINTER(_Chip), c_uint32, c_char_p, c_uint32],
        "chip_register": [c_uint32, POINTER(_Chip), c_uint32],
        "chip_set_register": [None, POINTER(_Chip), c_uint32, c_uint32],
    },
)


def unicorn() -> Path:
    """The folder of the wheel, which has the emulator's headers and its library."""
    spec = importlib.util.find_spec("unicorn")
    found = importlib.metadata.version("unicorn") if spec else "none"
    if spec is None or spec.origin is None or found != UNICORN_VERSION:
        raise ToolError(
            f"the Cortex-M3 runs in unicorn {UNICORN_VERSION} (found: {found}). "
            f"Run: pip install unicorn=={UNICORN_VERSION}"
        )
    return Path(spec.origin).parent


@cache
def library() -> ctypes.CDLL:
    include, folder = unicorn() / "include", unicorn() / "lib"
    shared = (str(path) for path in folder.iterdir() if path.suffix not in (".a", ".lib"))
    return build_library(MIRROR, [*MACROS, f"-isystem{include}", *shared, f"-Wl,-rpath,{folder}"])


class Simulator:
    def __init__(self, image: FlashImage, wait_states: int = 0) -> None:
        self.image = image
        pointer = library().chip_new(image.flash, len(image.flash))
        if not pointer:
            raise ToolError("unicorn could not make a Cortex-M3")
        weakref.finalize(self, library().chip_delete, pointer)
        self.chip = chip = pointer.contents
        """See sim/chip.h."""
        self._stack_top, reset = (int.from_bytes(image.flash[i : i + 4], "little") for i in (0, 4))
        self.set_register(SP, self._stack_top)
        chip.pc, chip.wait_states = reset & ~1, wait_states
        chip.lowest_sp, chip.stack_limit = self._stack_top, image.address("_end")
        self.stdin: IO[bytes] = io.BytesIO()
        self.stdout: IO[bytes] = io.BytesIO()
        self.exit_status: int | None = None
        self._failure: BaseException | None = None
        self._watchers: dict[int, Callable[[Simulator], object]] = {}
        self.watch("_exit", Simulator._exit)

    def caller(self) -> Caller:
        return Caller(self)

    @property
    def cycles(self) -> int:
        return int(self.chip.cycles)

    @property
    def ram_bytes(self) -> int:
        """The static data, and the stack at its deepest so far."""
        return self.image.static_bytes + self._stack_top - int(self.chip.lowest_sp)

    def register(self, number: int) -> int:
        return int(library().chip_register(self.chip, number))

    def set_register(self, number: int, value: int) -> None:
        library().chip_set_register(self.chip, number, value)

    def read(self, address: int, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        if library().chip_read(self.chip, address, data, size):
            raise ToolError(f"the Cortex-M3 has no {size} bytes at {address:#x}")
        return data.raw

    def write(self, address: int, data: bytes) -> None:
        if library().chip_write(self.chip, address, data, len(data)):
            raise ToolError(f"the Cortex-M3 has no {len(data)} bytes at {address:#x}")

    def watch(self, symbol: str, on_arrival: Callable[[Simulator], object]) -> None:
        """If it returns something true, `run` does."""
        self._watchers[address := self.image.address(symbol)] = on_arrival
        self.chip.marks[(address - FLASH.base) // 2] |= _WATCHED

    def expect_full_operands(self, address: int, size: int) -> None:
        """That code's long multiplies are then left out of `chip.operands`, if they are full."""
        for at in range(address, address + size, 2):
            self.chip.marks[(at - FLASH.base) // 2] |= _FORCED

    def _exit(self) -> bool:
        self.exit_status = ctypes.c_int32(self.register(0)).value
        return True

    def _use_serial(self, byte: int) -> int:
        try:
            if byte < 0:
                return next(iter(self.stdin.read(1)), -1)
            self.stdout.write(bytes([byte]))
            self.stdout.flush()
        except BaseException as failure:  # which cannot pass through C
            self._failure = failure
            return -1
        return 0

    def run(self, cycle_limit: int = DEFAULT_CYCLE_LIMIT) -> None:
        chip, end = self.chip, self.cycles + cycle_limit
        own = weakref.proxy(self)  # the chip keeps the port, and must not keep its own owner
        chip.serial = _SerialPort(lambda byte: own._use_serial(byte))
        while True:
            reason = library().chip_run(chip, min(end, self.cycles + 20_000_000))  # for Ctrl-C
            if self._failure:
                raise self._failure
            if reason == _Reason.WATCH:
                if self._watchers[chip.pc](self):
                    return
            elif reason != _Reason.CYCLE_LIMIT or self.cycles >= end:
                kind = StackOverrunError if reason == _Reason.STACK_OVERRUN else ToolError
                where = self.image.name_at(chip.pc)
                raise kind(f"the Cortex-M3 {_FAULTS[reason]}, in {where}, at cycle {self.cycles:,}")
