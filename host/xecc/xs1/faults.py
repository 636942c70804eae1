"""Says in words why a simulation could not go on."""

from __future__ import annotations

from collections.abc import Sequence

from .engine import Reason, Registers, Stop
from .errors import ToolError
from .image import Image

_TRAPS = {
    2: "jump to the illegal address {datum:#x}",
    3: "illegal instruction",
    4: "illegal use of resource {datum:#x}",
    5: "misaligned or unmapped access to {datum:#x}",
    7: "division by zero or overflow",
    8: "failed assertion, abort or resource check (ECALL)",
    15: "kernel call {datum}",
    16: "instruction that is not simulated (ports, events, interrupts)",
}
_STATES = {1: "is running", 2: "waits at a barrier", 3: "waits on a channel", 4: "waits for a lock"}


class SimulationError(ToolError):
    """The simulated program trapped, deadlocked, overran a stack or ran for too long."""


def explain(stop: Stop, cycle: int, threads: Sequence[Registers], image: Image) -> SimulationError:
    def place(core: int) -> str:
        return f"in {image.name_at(threads[core].pc)} (pc {threads[core].pc:#x})"

    culprit = f"on core {stop.thread} {place(stop.thread)} at cycle {cycle}"
    if stop.reason == Reason.TRAP:
        return SimulationError(f"trap {culprit}: {_TRAPS[stop.detail].format(datum=stop.datum)}")
    if stop.reason == Reason.STACK_OVERRUN:
        return SimulationError(f"stack overrun {culprit}: {stop.datum} bytes past its limit")
    headline = "deadlock" if stop.reason == Reason.DEADLOCK else "cycle limit reached"
    cores = [
        f"\n  core {core} {_STATES[thread.state]} {place(core)}"
        for core, thread in enumerate(threads)
        if thread.state
    ]
    return SimulationError(f"{headline} at cycle {cycle}:{''.join(cores)}")
