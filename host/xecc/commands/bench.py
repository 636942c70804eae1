"""xecc bench and xecc profile."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.table import Table

from .. import curves
from ..bench import cases, figures, results, runner
from ..bench.cases import Case
from ..bench.runner import Result
from ..xs1 import files
from ..xs1.errors import ToolError
from ..xs1.simulator import Timing
from . import common

_PROFILE_SHARE = 0.002  # of a core's time, below which functions are added up as one row


def _add_selection(parser: argparse.ArgumentParser, default_curves: str) -> None:
    common.add_list(
        parser, "--curve", common.read_curves, f"names or all (default: {default_curves})"
    )
    for name, valid in (("op", cases.OPS), ("method", cases.METHODS), ("split", cases.SPLITS)):
        common.add_list(parser, f"--{name}", common.one_of(name, valid), ", ".join(valid))
    common.add_list(parser, "--cores", common.read_cores, "1 to 8 (default: 1,4)")
    common.add_timing(parser)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("bench", help="time one core against many, and check each result")
    _add_selection(parser, "P-256,K-163")
    parser.add_argument("--target", choices=[results.TARGET], default=results.TARGET)
    parser.add_argument("--backend", choices=[results.BACKEND], default=results.BACKEND)
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    parser.set_defaults(handler=_bench)

    parser = commands.add_parser(
        "profile", help="show where a benchmark's slots go (default: ecdh)"
    )
    _add_selection(parser, "P-256")
    parser.set_defaults(handler=_profile)


def _select(arguments: argparse.Namespace, names: Sequence[str], ops: Sequence[str]) -> list[Case]:
    chosen = list(dict.fromkeys(arguments.curve or map(curves.find, names)))
    return cases.select(chosen, ops, arguments.method, arguments.split, arguments.cores)


def measure(wanted: Sequence[Case], timing: Timing, profile: bool = False) -> dict[Case, Result]:
    running = runner.run_all(wanted, timing, profile)
    return {r.case: r for r in common.with_progress(running, len(wanted), lambda r: str(r.case))}


def require_verified(measured: dict[Case, Result]) -> None:
    if wrong := [str(case) for case, result in measured.items() if not result.verified]:
        raise ToolError(f"wrong result from: {'; '.join(wrong)}")


def _bench(arguments: argparse.Namespace) -> int:
    chosen, timing = (
        _select(arguments, ("P-256", "K-163"), arguments.op),
        common.timing_of(arguments),
    )
    if arguments.json:
        files.check_writable(arguments.json)
    needed = [c for case in chosen for c in (case, results.one_core(case), case.baseline)]
    measured = measure(list(dict.fromkeys(needed)), timing)
    shown = [measured[case] for case in chosen]
    if arguments.json:
        files.write(arguments.json, results.to_json(shown).encode())
    common.show(*results.tables(chosen, measured), results.legend(chosen))
    require_verified(measured)
    common.show(f"All {len(shown)} results were recomputed on the host, and are right.")
    if timing == Timing():
        common.show(*figures.regressions(shown))
    return 0


def _profile_table(result: Result) -> Table:
    assert result.profile
    table = Table(title=str(result.case), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("core")
    table.add_column("function")
    for heading in ("instructions", "fetch no-ops", "waiting cycles", "share of time"):
        table.add_column(heading, justify="right")
    for core in sorted({core for core, _ in result.profile.usage}):
        rows: dict[str, list[int]] = {}
        for (owner, name), usage in result.profile.usage.items():
            if owner == core:
                counts = [usage.instructions, usage.fetch_noops, usage.waiting_cycles, usage.cycles]
                label = name if usage.cycles >= _PROFILE_SHARE * result.cycles else "(others)"
                rows[label] = [a + b for a, b in zip(rows.get(label, [0] * 4), counts, strict=True)]
        for name, (*counts, cycles) in sorted(rows.items(), key=lambda row: -row[1][-1]):
            table.add_row(
                str(core), name, *(f"{n:,}" for n in counts), f"{cycles / result.cycles:.1%}"
            )
        table.add_section()
    return table


def _profile(arguments: argparse.Namespace) -> int:
    default_ops = ["scalar-mul" if arguments.method or arguments.split else "ecdh"]
    chosen = _select(arguments, ["P-256"], arguments.op or default_ops)
    measured = measure(chosen, common.timing_of(arguments), profile=True)
    require_verified(measured)
    for result in (measured[case] for case in chosen):
        assert result.profile
        work, path = result.profile.bounds
        common.show(
            _profile_table(result),
            f"{result.cycles:,} simulated cycles. Bounds: work {work:,} (one slot a cycle), "
            f"critical path {path:,} (one slot in four).\n",
        )
    return 0
