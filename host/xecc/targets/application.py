"""app_ecc_bench, as a back end has to build it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.project import ROOT
from ..chips.observations import Sample
from ..curves import NamedCurve
from .firmware import SUFFIXES, Configuration

FOLDER = ROOT / "app_ecc_bench"
PLAN = FOLDER / "src" / "bench_plan.c"
"""The one source that depends on the cases."""
PROBES_FILE = FOLDER / "config.xscope"
PROBES = ("CASE", "TICKS", "SIZE", "DATA", "END")
"""In the order of that file."""
HOST_PLAN = "BENCH_HOST_PLAN"
PROBE_MACROS = tuple(f"{name}={number}" for number, name in enumerate(PROBES))


@dataclass(frozen=True)
class Task:
    """One case, for a machine that runs no firmware."""

    number: int
    curve: NamedCurve
    op: str
    method: str
    cores: int
    input: bytes


@dataclass(frozen=True)
class Job:
    configuration: Configuration
    plan_folder: Path
    """It holds bench_plan.h."""
    tasks: Sequence[Task]
    """What that plan lists."""


def records(task: Task, ticks: int, result: bytes) -> list[Sample]:
    """Those that the firmware would send for a plan of one case."""
    words = (result[at : at + 4].ljust(4, b"\0") for at in range(0, len(result), 4))
    sent = [("CASE", task.number), ("TICKS", ticks), ("SIZE", len(result))]
    sent += [("DATA", int.from_bytes(word, "big")) for word in words]
    return [Sample(probe, 0, value) for probe, value in (*sent, ("END", len(sent)))]


def sources() -> list[Path]:
    return sorted(path for path in PLAN.parent.iterdir() if path.suffix in SUFFIXES)
