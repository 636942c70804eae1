"""xecc bench."""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import curves
from ..base import files
from ..bench import cases, figures, gains, results
from ..bench.cases import Case
from ..bench.stored import Row, Run
from ..bench.table import EXPERIMENTS, METHODS, OPS, SPLITS
from ..curves import ladders
from ..report import summary
from ..study import pages
from ..targets import boards
from ..targets.backend import Backend, Choices
from ..targets.board import SIMULATED, Board
from ..targets.xmos.backend import WAYS
from . import common, xmos
from .results import page_of, write_page

_SUMMARY_WIDTH = 100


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


def _show_tables(run: Run, shown: Sequence[Row]) -> None:
    """`run` also has the one-core results that the gains of those that are shown are against."""
    if not run.board.shares_work:
        table, legend = pages.listing(run)
        common.show(common.terminal_table(table), "", legend)
        return
    points = [gains.Point(run, x.row) for x in gains.without_repeats(replace(run, results=shown))]
    for curve, table in results.tables(points).items():
        common.show(common.terminal_table(table, curve), "")
    common.show(f"Cycles are from {run.origin}.", *results.legend(points))
    if repeats := len(shown) - len(points):
        common.show(
            f"Not shown: {repeats} that used the same cores as a row above, and no less time."
        )


def _show_summary(run: Run) -> None:
    parts = {
        "What limits each split": (summary.why(run), summary.WHY_NOTE),
        f"One core against many, on {run.origin}": (summary.of(run), summary.NOTE),
    }
    for title, (table, note) in parts.items():
        if table.cells:
            text = textwrap.fill(note, _SUMMARY_WIDTH - 4)
            common.show(
                f"\n{title}:\n", common.terminal_table(table), "", text, width=_SUMMARY_WIDTH
            )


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
        needed = [c for case in chosen for c in (case, case.alone, case.baseline)]
    measured = common.measure(list(dict.fromkeys(needed)), backend)
    rows = {case: Row.of(measured[case], board) for case in (*chosen, *needed)}
    shown = [rows[case] for case in chosen]
    run = Run(board.name, backend.name, board.clock_hz, list(rows.values()))
    if arguments.json:
        files.write(arguments.json, replace(run, results=shown).to_json().encode())
    _show_tables(run, shown)
    if arguments.report:
        write_page(arguments.report, page_of({"": run}, backend.choices))
    common.conclude(measured, len(shown))
    if backend.is_simulator and not (arguments.timing or arguments.D):
        common.show(*figures.regressions([measured[case] for case in chosen], board.figures))
    if board.shares_work and (is_overview or set(arguments.op) & set(EXPERIMENTS)):
        _show_summary(run)
    return 0
