"""Says in words why a simulation could not go on, and where."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.errors import ToolError
from .engine import CALLS_KEPT, Reason, Registers, Stop
from .image import XeImage

_ILLEGAL_RESOURCE, _ECALL = 4, 8
_TRAPS = {
    2: "jump to the illegal address {datum:#x}",
    3: "illegal instruction",
    _ILLEGAL_RESOURCE: "illegal use of resource {datum:#x}",
    5: "misaligned or unmapped access to {datum:#x}",
    7: "division by zero or overflow",
    _ECALL: "failed assertion, abort or resource check (ECALL)",
    15: "kernel call {datum}",
    16: "instruction that is not simulated (such as those for ports, interrupts and priority)",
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
