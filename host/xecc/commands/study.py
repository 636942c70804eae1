"""xecc study."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..base import files
from ..base.tables import Figures, Maker
from ..bench import figures as recorded
from ..bench.figures import recorded_form
from ..bench.stored import Row, Run
from ..curves import api
from ..report import of_study
from ..study import chain_lengths, due, fpga, fpga_tables, plan, tables, traces
from ..targets.backend import Choices
from ..targets.boards import BOARDS, CORTEX_M3, FPGA, STARTKIT
from . import common
from .results import write_page


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("study", help="rerun the published experiments on the simulator")
    parser.add_argument("--report", type=Path, metavar="FILE", help="also write an HTML page there")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the timings there")
    meaning = "whose experiments; those of the Cortex-M3 also use the ATmega128 (default: startkit)"
    common.add_target(parser, list(_STUDIES), meaning)
    parser.set_defaults(handler=_study)


def measure() -> tuple[Run, Figures]:
    cases, backend = plan.cases(), STARTKIT.backend()
    measured = common.measure(cases, backend)
    common.require_verified(measured)
    with ProcessPoolExecutor() as pool:
        judged = pool.map(traces.judge, api.CHAINS)
        verdicts = dict(common.with_progress(judged, len(api.CHAINS), lambda j: f"traced {j[0]}"))
    run = Run(
        STARTKIT.name,
        backend.name,
        STARTKIT.clock_hz,
        [Row.of(measured[x], STARTKIT) for x in cases],
    )
    timed = {str(case): recorded_form(measured[case]) for case in cases}
    return run, {"study": timed, "traces": verdicts, "chain lengths": chain_lengths.measure()}


def measure_due() -> tuple[Run, Figures]:
    """The run is that of the Cortex-M3, with its default settings."""
    figures, rows = Figures(), []
    for name, experiment in due.EXPERIMENTS.items():
        measured = common.measure(
            experiment.cases, experiment.board.backend(choices=experiment.choices)
        )
        common.require_verified(measured)
        figures[name] = {str(case): recorded_form(measured[case]) for case in experiment.cases}
        if experiment.board is CORTEX_M3 and experiment.choices == Choices():
            rows += [Row.of(measured[case], CORTEX_M3) for case in experiment.cases]
    return Run(CORTEX_M3.name, CORTEX_M3.backend().name, CORTEX_M3.clock_hz, rows), figures


def measure_fpga() -> tuple[Run, Figures]:
    """The run is that of the bit-serial processor."""
    figures, rows = Figures(), {}
    for board, cases in fpga.cases().items():
        measured = common.measure(cases, BOARDS[board].backend())
        common.require_verified(measured)
        figures[board] = {str(case): recorded_form(measured[case]) for case in cases}
        rows[board] = [Row.of(measured[case], BOARDS[board]) for case in cases]
    with ProcessPoolExecutor() as pool:
        done = pool.map(fpga.conduct, experiments := fpga.experiments())
        for found in common.with_progress(done, len(experiments), lambda f: ", ".join(f)):
            for section, row in found.items():
                figures.setdefault(section, {}).update(row)
    return Run(FPGA.name, FPGA.backend().name, FPGA.clock_hz, rows[FPGA.name]), figures


_Draws = Callable[[Figures], dict[str, str]]
_STUDIES: dict[str, tuple[Callable[[], tuple[Run, Figures]], Sequence[Maker], _Draws, str]] = {
    STARTKIT.name: (measure, tables.TABLES, of_study.thesis_charts, "study.md"),
    CORTEX_M3.name: (measure_due, due.TABLES, lambda _: {}, "cortex-m3.md"),
    FPGA.name: (measure_fpga, fpga_tables.OF_THE_STUDY, of_study.power_traces, "fpga.md"),
}


def _study(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    common.check_outputs(arguments.json, arguments.report)
    measure_all, makers, draw, page = _STUDIES[arguments.target]
    run, figures = measure_all()
    if arguments.json:
        files.write(arguments.json, run.to_json().encode())
    for maker in makers:
        common.show(f"{maker.__doc__}\n", common.terminal_table(maker(figures)), "")
    common.show(
        f"Cycles are from {run.origin}. * variable-time: for study only.",
        f"All {len(run.results)} results were recomputed on the host, and are right.",
        f"docs/{page} says why ours differ from the published figures.",
    )
    if arguments.report:
        drawn = draw(recorded.load() | figures)
        write_page(arguments.report, of_study.page(run, figures, makers, drawn, page))
    return 0
