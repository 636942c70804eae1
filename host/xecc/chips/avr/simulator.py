"""Runs an image in simavr. USART0 is always ready, and is joined to two streams."""

from __future__ import annotations

import ctypes
import io
import weakref
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_int, c_uint8, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import IO

from ...base.errors import BuildError, ToolError
from ..elf import FlashImage
from ..native import Mirror, build_library
from ..session import StackOverrunError
from .calls import Caller
from .toolchain import FLASH_BYTES, RAM, MissingPackagesError

SOURCES = Path(__file__).with_name("sim")
HEADERS = [f"-isystem{prefix}/include/simavr" for prefix in ("/usr", "/usr/local", "/opt/homebrew")]
DEFAULT_CYCLE_LIMIT = 2_000_000_000
_STACK_POINTER = 0x5D


class _Reason(IntEnum):
    WATCH = 1
    CYCLE_LIMIT = 2
    STACK_OVERRUN = 3
    CRASH = 4
    ASLEEP = 5
    SENT = 6
    RECEIVING = 7


_FAULTS = {
    _Reason.CYCLE_LIMIT: "ran past the cycle limit",
    _Reason.STACK_OVERRUN: "ran out of SRAM: its stack reached the static data",
    _Reason.CRASH: "crashed, on a bad address or instruction",
    _Reason.ASLEEP: "went to sleep with interrupts off",
    _Reason.RECEIVING: "reads its serial port, but the input has ended",
}


class _Chip(ctypes.Structure):
    _fields_ = (
        *((name, c_uint64) for name in ("cycles", "trace")),
        *((name, c_uint32) for name in ("pc", "stack_limit", "lowest_sp")),
        *((name, c_uint8) for name in ("serial_byte", "has_input")),
        ("data", POINTER(c_uint8 * RAM.end)),
        ("watched", c_uint8 * (FLASH_BYTES // 2)),
        ("avr", c_void_p),
        ("has_sent", c_int),
    )


MIRROR = Mirror(
    SOURCES / "chip.h",
    {"chip": _Chip},
    {reason.name: reason.value for reason in _Reason},
    {
        "chip_new": [POINTER(_Chip), c_char_p, c_uint32],
        "chip_delete": [None, POINTER(_Chip)],
        "chip_run": [c_int, POINTER(_Chip), c_uint64],
    },
)


@cache
def library() -> ctypes.CDLL:
    try:
        return build_library(MIRROR, [*HEADERS, "-lsimavr", "-lelf"])
    except (BuildError, OSError) as error:
        raise MissingPackagesError(f"simavr's library ({str(error).splitlines()[0]})") from None


class Simulator:
    def __init__(self, image: FlashImage) -> None:
        self.image = image
        pointer = library().chip_new(image.flash, len(image.flash))
        if not pointer:
            raise ToolError("simavr could not make an ATmega128")
        weakref.finalize(self, library().chip_delete, pointer)
        self.chip = pointer.contents
        """`trace` is a hash of where each branch, call and return went. `pc` counts bytes."""
        self.chip.stack_limit = image.address("_end")
        self.stdin: IO[bytes] = io.BytesIO()
        self.stdout: IO[bytes] = io.BytesIO()
        self.exit_status: int | None = None
        self._watchers: dict[int, Callable[[Simulator], object]] = {}
        self.watch("_exit", Simulator._exit)
        self.watch("abort", Simulator._abort)

    def caller(self) -> Caller:
        return Caller(self)

    @property
    def cycles(self) -> int:
        return int(self.chip.cycles)

    @property
    def ram_bytes(self) -> int:
        """The static data, and the stack at its deepest so far."""
        return self.image.static_bytes + RAM.end - 1 - int(self.chip.lowest_sp)

    @property
    def sp(self) -> int:
        return self.number(_STACK_POINTER, 2)

    @sp.setter
    def sp(self, value: int) -> None:
        self.set_number(_STACK_POINTER, 2, value)

    def read(self, address: int, size: int) -> bytes:
        """The registers are the first 32 bytes."""
        return bytes(self.chip.data.contents[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        self.chip.data.contents[address : address + len(data)] = data

    def number(self, address: int, size: int) -> int:
        return int.from_bytes(self.read(address, size), "little")

    def set_number(self, address: int, size: int, value: int) -> None:
        self.write(address, (value % 256**size).to_bytes(size, "little"))

    def watch(self, symbol: str, on_arrival: Callable[[Simulator], object]) -> None:
        """If it returns something true, `run` does. A symbol that the image lacks is ignored."""
        if (address := self.image.addresses.get(symbol)) is not None:
            self._watchers[address], self.chip.watched[address // 2] = on_arrival, 1

    def _exit(self) -> bool:
        self.exit_status = ctypes.c_int16(self.number(24, 2)).value
        return True

    def _abort(self) -> None:
        caller = 2 * int.from_bytes(self.read(self.sp + 1, 2), "big")
        raise ToolError(f"the ATmega128 called abort() in {self.image.name_at(caller - 1)}")

    def run(self, cycle_limit: int = DEFAULT_CYCLE_LIMIT) -> None:
        chip, end = self.chip, self.cycles + cycle_limit
        while True:
            reason = library().chip_run(chip, min(end, self.cycles + 50_000_000))  # for Ctrl-C
            if reason == _Reason.WATCH:
                if self._watchers[chip.pc](self):
                    return
            elif reason == _Reason.SENT:
                self.stdout.write(bytes([chip.serial_byte]))
                self.stdout.flush()
            elif reason == _Reason.RECEIVING and (received := self.stdin.read(1)):
                chip.serial_byte, chip.has_input = received[0], 1
            elif reason != _Reason.CYCLE_LIMIT or self.cycles >= end:
                kind = StackOverrunError if reason == _Reason.STACK_OVERRUN else ToolError
                where = self.image.name_at(chip.pc)
                raise kind(f"the ATmega128 {_FAULTS[reason]}, in {where}, at cycle {self.cycles:,}")
