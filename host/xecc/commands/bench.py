"""xecc bench."""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import curves
from ..base import files
from ..bench import cases, figures, results, runner
from ..bench.cases import Case
from ..bench.runner import Result
from ..bench.stored import Row, Run
from ..bench.table import METHODS, OPS, SPLITS
from ..curves import ladders
from ..report import summary
from ..study import pages
from ..targets import boards
from ..targets.backend import Backend, Choices
from ..targets.board import SIMULATED, Board
from ..targets.xmos.backend import WAYS
from . import common, xmos
from .results import write_report


def _read_curves(name: str) -> Sequence[curves.NamedCurve]:
    derived = [curve for curve in ladders.DERIVED if curve.name == name.lower()]
    return derived or common.read_curves(name)


def add_selection(parser: argparse.ArgumentParser, default_curves: str) -> None:
    common.add_list(parser, "--curve", _read_curves, f"names or all (default: {default_curves})")
    for name, valid in (("op", OPS), ("method", METHODS), ("split", SPLITS)):
        common.add_list(parser, f"--{name}", common.one_of(name, valid), ", ".join(valid))
    common.add_cores(parser)
    common.add_timing(parser)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("bench", help="time one core against many, and check each result")
    add_selection(parser, "P-256,K-163")
    xmos.add_options(parser, (SIMULATED, "xsim", "xrun"), list(boards.BOARDS))
    parser.add_argument(
        "--records", choices=WAYS, help="from xsim or xrun (default: the first that works)"
    )
    parser.add_argument("--report", type=Path, metavar="FILE", help="also write an HTML page there")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    parser.set_defaults(handler=_bench)


def select(
    arguments: argparse.Namespace, board: Board, usual: Sequence[str], ops: Sequence[str]
) -> list[Case]:
    chosen = list(dict.fromkeys(arguments.curve or map(curves.find, usual)))
    if not chosen or set(chosen) >= set(curves.CURVES):  # "all" is all that the board has
        others = (curve for curve in chosen if curve not in curves.CURVES)
        chosen = list(dict.fromkeys([*board.timed_curves, *others]))
    return cases.select(chosen, ops, arguments.method, arguments.split, arguments.cores, board)


def measure(wanted: Sequence[Case], backend: Backend) -> dict[Case, Result]:
    return common.collect(runner.run_all(wanted, backend, common.warn), len(wanted))


def _backend(arguments: argparse.Namespace, board: Board) -> Backend:
    choices = Choices(
        tuple(arguments.D),
        tuple(arguments.timing),
        records=arguments.records,
        timeout=arguments.timeout,
    )
    backend = board.backend(arguments.backend, choices)
    if board.cores == 1:
        shared = {"--cores above 1": set(arguments.cores) - {1}}
        backend.refuse_others(shared | {"--split": set(arguments.split) - {"none"}})
    backend.refuse_others(common.given(arguments, "--timing", "--records", "-D"))
    return backend


def _show_tables(
    chosen: Sequence[Case], measured: dict[Case, Result], board: Board, run: Run
) -> None:
    if board.shares_work:
        tables = results.tables(chosen, measured, board.clock_hz)
        common.show(*tables, results.legend(chosen, run.origin))
    else:
        listed = pages.of_one_core if board.runs_firmware else pages.of_multipliers
        table, legend = listed([measured[case] for case in chosen], board, run.origin)
        common.show(common.terminal_table(table), legend)


def _bench(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    board = boards.BOARDS[arguments.target]
    backend = _backend(arguments, board)
    chosen = select(arguments, board, board.benchmarks.usual_curves, arguments.op)
    is_overview = not (arguments.op or arguments.method or arguments.split)
    if backend.is_slow and is_overview:
        chosen = [case for case in chosen if case.op.startswith(("field", "point", "coz"))]
    common.check_outputs(arguments.json, arguments.report)
    needed = chosen
    if board.shares_work:  # each speed-up needs its measures
        needed = [c for case in chosen for c in (case, results.one_core(case), case.baseline)]
    measured = measure(list(dict.fromkeys(needed)), backend)
    shown = [measured[case] for case in chosen]
    run = Run(board.name, backend.name, board.clock_hz, list(map(Row.of, shown)))
    if arguments.json:
        files.write(arguments.json, run.to_json().encode())
    _show_tables(chosen, measured, board, run)
    whole = replace(run, results=[Row.of(measured[c]) for c in dict.fromkeys([*chosen, *needed])])
    if arguments.report:
        write_report(arguments.report, whole)
    common.conclude(measured, len(shown))
    if backend.is_simulator and not (arguments.timing or arguments.D):
        common.show(*figures.regressions(shown, board.figures))
    if is_overview and board.shares_work and (answer := summary.of(whole)).cells:
        title = f"\nOne core against many, on {run.origin}:"
        common.show(title, common.terminal_table(answer), textwrap.fill(summary.NOTE, 96))
    return 0
