"""The facts about a tile that the linker and the simulator work from."""

from __future__ import annotations

from dataclasses import dataclass

from ..image import Memory

TIMER_HZ = 100_000_000


@dataclass(frozen=True)
class Chip:
    ram: Memory
    clock_hz: int
    jtag_id: int
    pipeline_depth: int
    """A core issues at most once in this many cycles."""
    cores: int = 8
    channel_ends: int = 32
    debugger_bytes: int = 256
    """The top of RAM, which XMOS's start-up code leaves to the debugger."""

    @property
    def stack_top(self) -> int:
        return self.ram.end - self.debugger_bytes


XS1 = Chip(Memory(0x10000, 64 << 10), 500_000_000, jtag_id=0x2633, pipeline_depth=4)
"""As on the startKIT."""
