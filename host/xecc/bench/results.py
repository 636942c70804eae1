"""Results as a table for people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rich import box
from rich.table import Table

from .cases import Case, marked
from .runner import Result

WAITING = " (w)"


def duration(cycles: int, clock_hz: int) -> str:
    microseconds = cycles * 1e6 / clock_hz
    return f"{microseconds:.2f} us" if microseconds < 1000 else f"{microseconds / 1000:.2f} ms"


def one_core(case: Case) -> Case:
    return replace(case, split="none", cores=1)


def _row(case: Case, measured: Mapping[Case, Result], clock_hz: int) -> list[str]:
    result = measured[case]
    fastest = min(
        r.cycles for c, r in measured.items() if c.baseline == case.baseline and c.cores == 1
    )
    own = (
        f"{measured[one_core(case)].cycles / max(result.cycles, 1):.2f}x" if case.cores > 1 else ""
    )
    return [
        marked(case.method),
        case.split + WAITING * case.has_waiting_workers,
        str(case.cores),
        f"{result.cycles:,}" if result.verified else "WRONG",
        duration(result.cycles, clock_hz),
        f"{fastest / max(result.cycles, 1):.2f}x",
        own,
        f"{result.ram_bytes / 1024:.1f} KB",
    ]


def tables(cases: Sequence[Case], measured: Mapping[Case, Result], clock_hz: int) -> list[Table]:
    """One for each curve. `measured` also holds each case's one-core twin and baseline."""
    made: dict[str, Table] = {}
    for index, case in enumerate(cases):
        name = case.curve.name
        if name not in made:
            made[name] = Table(
                title=name, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False
            )
            for heading in ("op", "method", "split"):
                made[name].add_column(heading, no_wrap=True)
            for heading in ("cores", "cycles", "time", "speed-up", "vs own", "RAM"):
                made[name].add_column(heading, justify="right", no_wrap=True)
        is_new_op = index == 0 or cases[index - 1].baseline != case.baseline
        made[name].add_row(case.op if is_new_op else "", *_row(case, measured, clock_hz))
    return list(made.values())


def legend(cases: Sequence[Case], origin: str) -> str:
    lines = [
        f"Cycles are from {origin}.",
        "speed-up: against the fastest one-core method. vs own: against this method on one core.",
        "RAM: the whole image and all its stacks.",
    ]
    if any(case.has_waiting_workers for case in cases):
        lines.append(
            f"{WAITING.strip()} workers already waiting. Other times include each fork and join."
        )
    if any(marked(case.method) != case.method for case in cases):
        lines.append("* variable-time: for study only.")
    if any(case.op == "scalar-mul" and "euclid" in case.method for case in cases):
        lines.append("The search for a Euclidean chain is left out; --op recode times it.")
    return "\n".join(lines)
