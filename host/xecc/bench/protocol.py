"""What the host and app_ecc_bench say to each other: a plan one way, xscope records the other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .. import api
from ..xs1.errors import ToolError
from ..xscope import MISSING_DATA, Sample
from .cases import Case
from .workloads import workload


@dataclass(frozen=True)
class Report:
    ticks: int
    result: bytes


def plan_header(cases: Sequence[Case]) -> str:
    """The bench_plan.h that runs these cases, numbered from 0."""
    inputs, calls = [], []
    for number, case in enumerate(cases):
        data = ",".join(map(str, workload(case.curve, case.op).input))
        inputs.append(f"static const uint8_t input_{number}[] = {{{data}}};\n")
        members = number, f"(ecc_curve_id){case.curve.number}", api.SPLITS[case.split], case.cores
        calls.append(f" CASE({case.function}, {', '.join(map(str, members))}, input_{number})")
    return "".join([*inputs, "#define BENCH_PLAN(CASE)", *calls, "\n"])


def read_reports(samples: Iterable[Sample], count: int) -> list[Report]:
    """The reports of cases 0 to count - 1. Anything lost, added or out of order is an error."""
    stream, taken = iter(samples), 0

    def take(probe: str) -> int:
        nonlocal taken
        sample = next(stream, None)
        if sample is None or sample.probe != probe or not isinstance(sample.value, int):
            found = "the capture ends" if sample is None else f"there is {sample.probe}"
            lost = sample and sample.probe == MISSING_DATA
            cause = "xscope lost packets" if lost else "xscope records are missing"
            raise ToolError(f"{cause}: {found} where record {taken} should be {probe}")
        taken += 1
        return sample.value

    reports = []
    for number in range(count):
        if take("CASE") != number:
            raise ToolError(f"xscope records are missing: there are none for case {number}")
        ticks, size = take("TICKS"), take("SIZE")
        words = (take("DATA").to_bytes(4, "big") for _ in range(0, size, 4))
        reports.append(Report(ticks, b"".join(words)[:size]))
    if take("END") != taken - 1:
        raise ToolError("xscope records are missing: the firmware sent more than arrived")
    return reports
