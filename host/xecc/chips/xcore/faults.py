"""Says in words why a simulation could not go on, and where."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.errors import ToolError
from . import unsimulated
from .engine import CALLS_KEPT, Reason, Registers, Stop
from .image import XeImage

_ILLEGAL_PC, _ILLEGAL_RESOURCE, _ECALL = 2, 4, 8
_INSTRUCTION_NOT_SIMULATED, _RESOURCE_NOT_SIMULATED = 16, 17
_BOOT_ROM = 0xFFF00000
_TRAPS = {
    _ILLEGAL_PC: "jump to the illegal address {datum:#x}",
    3: "illegal instruction",
    _ILLEGAL_RESOURCE: "illegal use of resource {datum:#x}",
    5: "misaligned or unmapped access to {datum:#x}",
    7: "division by zero or overflow",
    _ECALL: "failed assertion, abort or resource check (ECALL)",
    15: "kernel call {datum}",
    18: "a call with sp at {datum:#x}, which is not a multiple of 8",
}
_RESOURCES = {
    1: "10 timers",
    2: "32 channel ends",
    3: "7 synchronisers",
    4: "8 cores",
    5: "4 locks",
}
_STATES = {
    1: "is running",
    2: "waits at a barrier",
    3: "waits on a channel",
    4: "waits for a lock",
    5: "waits in a select",
    6: "waits for a route to the other tile. At most 4 can be open, and each streaming channel "
    "holds one for good. It is",
}
_RUN_TIME = (
    "_start",
    "__enter_main",
    "__xc_par",
    "__xc_worker",
    "_DoSyscall",
    "__fail",
    "__xc_out_of_bounds",
    "__jobs_",
    "__select",
)
_WRAPPER = re.compile(r"^__(?:par[\d_]+|job)_")
"""Starts the name of the function that unpacks a task's arguments and calls it."""


class SimulationError(ToolError):
    """The simulated program trapped, deadlocked, overran a stack or ran for too long."""


def _frames(thread: Registers, image: XeImage) -> list[str]:
    """From the innermost outwards, and on into the core whose `par` started this one."""
    kept = range(thread.call_count - 1, max(thread.call_count - CALLS_KEPT, 0) - 1, -1)
    # A return address is just past its call, which may be the last instruction of a line.
    addresses = [thread.pc, *(thread.calls[index % CALLS_KEPT] - 2 for index in kept)]
    places, inner = [], ""
    for address in (x for x in addresses if not image.name_at(x).startswith(_RUN_TIME)):
        name, is_wrapper = _WRAPPER.subn("", image.name_at(address))
        if not (is_wrapper and name == inner):  # or else the task has been inlined into it
            places.append(f"{name} {image.line_at(address)}".strip())
        inner = name
    lines = []
    for place, repeats in itertools.groupby(places):
        count = len(list(repeats))
        lines.append(f"in {place}" + (f", {count} times" if count > 1 else ""))
    if thread.call_count > CALLS_KEPT:
        lines.append(f"and {thread.call_count - CALLS_KEPT} more calls")
    if thread.started_at:
        lines.append(
            f"started by the par at {image.line_at(thread.started_at) or 'an unknown line'}"
        )
    return lines


@dataclass(frozen=True)
class Core:
    name: str
    thread: Registers
    image: XeImage

    @property
    def place(self) -> str:
        return f"in {self.image.name_at(self.thread.pc)} (pc {self.thread.pc:#x})"

    @property
    def backtrace(self) -> str:
        return "".join(f"\n    {line}" for line in _frames(self.thread, self.image))

    def stopped(self, reason: str) -> SimulationError:
        return SimulationError(f"{self.name} stopped: {reason}{self.backtrace}")


def _not_simulated(stop: Stop, core: Core) -> str:
    """What the program needs of the chip that the simulator lacks, if that is why it stopped."""
    image, pc = core.image, core.thread.pc
    if stop.detail == _INSTRUCTION_NOT_SIMULATED:
        word = image.contents[pc - image.chip.ram.base :][:4].ljust(4, b"\0")
        return unsimulated.instruction(word, pc, bool(core.thread.is_dual), image.chip)
    if stop.detail == _RESOURCE_NOT_SIMULATED:
        return unsimulated.resource(stop.datum)
    if stop.detail == _ILLEGAL_PC and image.is_from_xcc and stop.datum >> 20 == _BOOT_ROM >> 20:
        return f"the boot ROM's code at {stop.datum:#x}"
    return ""


def _cause(stop: Stop, core: Core) -> str:
    lacking, image = core.thread.lacking, core.image
    if stop.detail == _ECALL and (condition := image.assertion_at(core.thread.pc)):
        return f"failed assertion: {condition}"
    if lacking in _RESOURCES and stop.detail in (_ECALL, _ILLEGAL_RESOURCE) and not stop.datum:
        return f"all of the tile's {_RESOURCES[lacking]} are in use. {image.advice}".strip()
    return _TRAPS[stop.detail].format(datum=stop.datum)


def explain(stop: Stop, cycle: int, core: Core, cores: Sequence[Core]) -> SimulationError:
    """`core` is the one of all the `cores` that stopped the run."""
    culprit = f"on {core.name} {core.place} at cycle {cycle}"
    if stop.reason == Reason.TRAP and (needed := _not_simulated(stop, core)):
        return SimulationError(f"stop {culprit}: {needed} is not simulated{core.backtrace}")
    if stop.reason == Reason.TRAP:
        return SimulationError(f"trap {culprit}: {_cause(stop, core)}{core.backtrace}")
    if stop.reason == Reason.STACK_OVERRUN:
        return SimulationError(
            f"stack overrun {culprit}: {stop.datum} bytes past its limit{core.backtrace}"
        )
    headline = "deadlock" if stop.reason == Reason.DEADLOCK else "cycle limit reached"
    each = [
        f"\n  {x.name} {_STATES[x.thread.state]} {x.place}{x.backtrace}"
        for x in cores
        if x.thread.state
    ]
    return SimulationError(f"{headline} at cycle {cycle}:{''.join(each)}")
