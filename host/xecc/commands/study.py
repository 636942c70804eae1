"""xecc study."""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..base import files
from ..base.tables import Figures
from ..bench.stored import Row, Run
from ..curves import api
from ..study import plan, tables, traces
from ..targets.boards import STARTKIT
from . import bench, common
from .results import write_report


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("study", help="rerun the published experiments on the simulator")
    parser.add_argument("--report", type=Path, metavar="FILE", help="also write an HTML page there")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the timings there")
    parser.set_defaults(handler=_study)


def measure() -> tuple[Run, Figures]:
    cases, backend = plan.cases(), STARTKIT.backend()
    measured = bench.measure(cases, backend)
    common.require_verified(measured)
    with ProcessPoolExecutor() as pool:
        judged = pool.map(traces.judge, api.CHAINS)
        verdicts = dict(common.with_progress(judged, len(api.CHAINS), lambda j: f"traced {j[0]}"))
    run = Run(
        STARTKIT.name, backend.name, STARTKIT.clock_hz, [Row.of(measured[case]) for case in cases]
    )
    return run, {"study": {str(c): measured[c].cycles for c in cases}, "traces": verdicts}


def _study(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    common.check_outputs(arguments.json, arguments.report)
    run, figures = measure()
    if arguments.json:
        files.write(arguments.json, run.to_json().encode())
    for maker in tables.TABLES:
        common.show(maker.__doc__, common.terminal_table(maker(figures)))
    common.show(
        f"Cycles are from {run.origin}. * variable-time: for study only.",
        f"All {len(run.results)} results were recomputed on the host, and are right.",
        "docs/study.md and the report say why ours differ from the published figures.",
    )
    if arguments.report:
        write_report(arguments.report, run, figures)
    return 0
