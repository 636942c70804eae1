"""xecc profile, of a benchmark or of a user's own program."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich import box
from rich.table import Table

from ..base import files
from ..base.errors import ToolError
from ..bench.cases import Case
from ..chips.observations import Profile
from ..chips.xcore.simulator import DEFAULT_CYCLE_LIMIT
from ..report import of_runs, timeline
from ..targets import boards
from ..targets.backend import Choices, SimulatedBackend
from . import bench, common, program, xmos

_SMALLEST_SHARE = 0.002  # of a core's time, below which functions are added up as one row
_OTHERS, _IDLE = "(others)", "(no task)"


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser(
        "profile", help="show where the slots of a program go, or of a benchmark (default: ecdh)"
    )
    add = parser.add_argument
    add("sources", type=Path, nargs="*", metavar="SOURCE", help="your program, as for xecc run")
    add("-I", action="append", default=[], type=Path, metavar="DIR", help="its headers")
    add("--max-cycles", type=common.positive, metavar="N", help="its limit")
    add("--svg", type=Path, metavar="FILE", help="also draw the timeline of a benchmark there")
    bench.add_selection(parser, "P-256")
    xmos.add_macros(parser)
    program.add_target(parser)
    parser.set_defaults(handler=_profile)


def _table(title: str, profile: Profile) -> Table:
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("core")
    table.add_column("function")
    for heading in ("instructions", "fetch no-ops", "waiting cycles", "share of time"):
        table.add_column(heading, justify="right")
    for core in sorted({core for core, _ in profile.usage}):
        idle, rows = profile.idle_cycles(core), dict[str, list[int]]()
        total = profile.elapsed_cycles - min(idle, 0)
        if idle > 0:
            rows[_IDLE if idle >= _SMALLEST_SHARE * total else _OTHERS] = [0, 0, 0, idle]
        for (owner, name), usage in profile.usage.items():
            if owner == core:
                own = profile.cycles(usage)
                counts = [usage.instructions, usage.fetch_noops, usage.waiting_cycles, own]
                label = name if own >= _SMALLEST_SHARE * total else _OTHERS
                rows[label] = [a + b for a, b in zip(rows.get(label, [0] * 4), counts, strict=True)]
        for name, (*counts, cycles) in sorted(rows.items(), key=lambda row: -row[1][-1]):
            figures = (f"{n:,}" for n in counts)
            table.add_row(profile.name_of(core), name, *figures, f"{cycles / total:.1%}")
        table.add_section()
    return table


def _show(title: str, profile: Profile | None) -> None:
    assert profile
    cycles = profile.elapsed_cycles
    (work, path), kind = profile.bounds, "modelled" if profile.is_modelled else "simulated"
    common.show(
        _table(title, profile),
        f"{cycles:,} {kind} cycles. Bounds: work {work:,} (one slot a cycle), "
        f"critical path {path:,} (one slot in {profile.cycles_per_slot}).\n",
    )


def _of_program(arguments: argparse.Namespace, backend: SimulatedBackend) -> int:
    choosing = common.given(arguments, "--curve", "--op", "--method", "--split", "--cores")
    if given := [option for option, value in choosing.items() if value]:
        raise ToolError(f"{given[0]} chooses a benchmark, and cannot go with sources")
    if arguments.svg:
        raise ToolError("--svg draws a benchmark, and cannot go with sources")
    image = backend.build(program.sources(arguments), common.warn)
    execution = program.on_this_terminal(arguments.max_cycles or DEFAULT_CYCLE_LIMIT)
    backend.run(image, execution)
    _show(arguments.sources[0].name, execution.profile)
    return program.shell_status(execution.exit_status)


def _to_draw(chosen: Sequence[Case]) -> Case:
    """One core is only the measure of the others, unless there are none."""
    first, *others = [case for case in chosen if case.cores > 1] or chosen
    if others:
        raise ToolError(
            f"--svg draws one case, and these choices also give {others[0]} beside {first}"
        )
    return first


def _profile(arguments: argparse.Namespace) -> int:
    board = program.board(arguments)
    choices = Choices(tuple(arguments.D), tuple(arguments.timing), profile=True)
    choices = replace(choices, timeline=bool(arguments.svg))
    backend = boards.simulator_of(board, choices)
    backend.refuse_others({"xecc profile": True})
    if arguments.sources:
        return _of_program(arguments, backend)
    if arguments.I or arguments.max_cycles:
        raise ToolError("-I and --max-cycles are for a program; name its sources")
    common.warn_if_stale()
    default_ops = ["scalar-mul" if arguments.method or arguments.split else "ecdh"]
    chosen = bench.select(arguments, board, ["P-256"], arguments.op or default_ops)
    drawn = _to_draw(chosen) if arguments.svg else None
    common.check_outputs(arguments.svg)
    measured = common.measure(chosen, backend)
    common.require_verified(measured)
    for case in chosen:
        _show(str(case), measured[case].profile)
    if drawn and (found := measured[drawn].timeline):
        title = f"{of_runs.timeline_title(drawn, found)}, on {board.title}"
        title += " (modelled)" if board.is_modelled else " (simulated)"
        files.write(arguments.svg, timeline.chart(title, found).encode())
        common.show(f"The timeline of {drawn}: {files.real(arguments.svg)}")
    return 0
