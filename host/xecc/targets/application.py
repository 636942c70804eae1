"""app_ecc_bench, as a back end has to build it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ..base.project import ROOT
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
class Job:
    configuration: Configuration
    plan_folder: Path
    """It holds bench_plan.h."""


def sources() -> list[Path]:
    return sorted(path for path in PLAN.parent.iterdir() if path.suffix in SUFFIXES)
