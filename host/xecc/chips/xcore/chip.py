"""The facts about a chip that the toolchain and the simulator work from."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..image import Memory

TIMER_HZ = 100_000_000


@dataclass(frozen=True)
class Chip:
    name: str
    """Of its instruction set."""
    macro: str
    """What xcc defines for it."""
    ram: Memory
    clock_hz: int
    jtag_id: int
    pipeline_depth: int
    """A core issues at most once in this many cycles."""
    has_dual_issue: bool = False
    """With it come the instructions and the 8-byte stack rule that XS2 added."""
    line_bytes: int = 4
    """What one fetch of code brings. A core buffers two such lines."""
    tile_ids: tuple[int, ...] = (0,)
    """Each is the upper half of the ids of that tile's channel ends."""
    cores: int = 8
    channel_ends: int = 32
    debugger_bytes: int = 256
    """The top of RAM, which XMOS's start-up code leaves to the debugger."""

    @property
    def stack_top(self) -> int:
        return self.ram.end - self.debugger_bytes


XS1 = Chip("XS1", "__XS1B__", Memory(0x10000, 64 << 10), 500_000_000, 0x2633, pipeline_depth=4)
"""As on the startKIT."""
XS2 = Chip(
    "XS2",
    "__XS2A__",
    Memory(0x40000, 256 << 10),
    500_000_000,
    0x5633,
    pipeline_depth=5,
    has_dual_issue=True,
    line_bytes=16,
    tile_ids=(0x8002, 0x8003),
)
"""xcore-200."""
XS3 = replace(
    XS2,
    name="XS3",
    macro="__XS3A__",
    ram=Memory(0x80000, 512 << 10),
    clock_hz=600_000_000,
    jtag_id=0x6633,
)
"""xcore.ai, whose scalar instructions are those of XS2."""
CHIPS = {chip.name: chip for chip in (XS1, XS2, XS3)}
