"""What each core does during one step of P-256 ECDH, from a trace of the built-in simulator."""

from __future__ import annotations

from dataclasses import dataclass

from .. import curves
from ..bench import runner
from ..bench.cases import Case
from ..chips.xcore.simulator import Simulator
from ..targets import xcore

ACTIVITIES = ("multiply", "add", "table", "dispatch", "wait")
_BY_KERNEL = {"mul": "multiply", "sqr": "multiply", "gather": "table", "scatter": "table"}
_SCATTERS_IN_A_STEP = 3
_STEPS_TO_SETTLE = 8


@dataclass(frozen=True)
class Span:
    core: int
    start: int
    end: int
    activity: str


def measure() -> list[Span]:
    case = Case(curves.find("P-256"), "ecdh", "default", "scheduled", 4)
    image = xcore.bench_image(runner.job_for([case]))
    simulator, slot_cycles = Simulator(image), image.chip.pipeline_depth
    simulator.watch(image.address("ecc_p256_scatter"), lambda *_: True)
    for step in range(_STEPS_TO_SETTLE + 1):
        if step == _STEPS_TO_SETTLE:
            simulator.start_trace(50_000)
        for _ in range(_SCATTERS_IN_A_STEP):
            simulator.run()
    slots = simulator.end_trace()
    rows: dict[int, list[Span]] = {}
    for slot in slots:
        start, row = slot.cycle - slots[0].cycle, rows.setdefault(slot.thread, [])
        name = image.name_at(slot.pc)
        kernel = name.removeprefix("ecc_p256_")
        activity = "dispatch" if kernel == name else _BY_KERNEL.get(kernel, "add")
        end, idle_since = start + slot_cycles, row[-1].end if row else 0
        if start >= idle_since + slot_cycles:
            row.append(Span(slot.thread, idle_since, start, "wait"))
        if row and row[-1].activity == activity:
            start = row.pop().start
        row.append(Span(slot.thread, start, end, activity))
    return [span for core in sorted(rows) for span in rows[core]]
