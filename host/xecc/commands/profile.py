"""xecc profile, of a benchmark or of a user's own program."""

from __future__ import annotations

import argparse
from pathlib import Path

from rich import box
from rich.table import Table

from ..base.errors import ToolError
from ..chips.observations import Profile
from ..chips.xcore.simulator import DEFAULT_CYCLE_LIMIT
from ..targets import boards
from ..targets.backend import Choices, SimulatedBackend
from . import bench, common, program, xmos

_SMALLEST_SHARE = 0.002  # of a core's time, below which functions are added up as one row


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser(
        "profile", help="show where the slots of a program go, or of a benchmark (default: ecdh)"
    )
    add = parser.add_argument
    add("sources", type=Path, nargs="*", metavar="SOURCE", help="your program, as for xecc run")
    add("-I", action="append", default=[], type=Path, metavar="DIR", help="its headers")
    add("--max-cycles", type=common.positive, metavar="N", help="its limit")
    bench.add_selection(parser, "P-256")
    xmos.add_macros(parser)
    program.add_target(parser)
    parser.set_defaults(handler=_profile)


def _table(title: str, profile: Profile, total: int) -> Table:
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("core")
    table.add_column("function")
    for heading in ("instructions", "fetch no-ops", "waiting cycles", "share of time"):
        table.add_column(heading, justify="right")
    for core in sorted({core for core, _ in profile.usage}):
        rows: dict[str, list[int]] = {}
        for (owner, name), usage in profile.usage.items():
            if owner == core:
                own = profile.cycles(usage)
                counts = [usage.instructions, usage.fetch_noops, usage.waiting_cycles, own]
                label = name if own >= _SMALLEST_SHARE * total else "(others)"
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
        _table(title, profile, cycles),
        f"{cycles:,} {kind} cycles. Bounds: work {work:,} (one slot a cycle), "
        f"critical path {path:,} (one slot in {profile.cycles_per_slot}).\n",
    )


def _of_program(arguments: argparse.Namespace, backend: SimulatedBackend) -> int:
    choosing = common.given(arguments, "--curve", "--op", "--method", "--split", "--cores")
    if given := [option for option, value in choosing.items() if value]:
        raise ToolError(f"{given[0]} chooses a benchmark, and cannot go with sources")
    image = backend.build(program.sources(arguments), common.warn)
    execution = program.on_this_terminal(arguments.max_cycles or DEFAULT_CYCLE_LIMIT)
    backend.run(image, execution)
    _show(arguments.sources[0].name, execution.profile)
    return program.shell_status(execution.exit_status)


def _profile(arguments: argparse.Namespace) -> int:
    board = program.board(arguments)
    choices = Choices(tuple(arguments.D), tuple(arguments.timing), profile=True)
    backend = boards.simulator_of(board, choices)
    backend.refuse_others({"xecc profile": True})
    if arguments.sources:
        return _of_program(arguments, backend)
    if arguments.I or arguments.max_cycles:
        raise ToolError("-I and --max-cycles are for a program; name its sources")
    common.warn_if_stale()
    default_ops = ["scalar-mul" if arguments.method or arguments.split else "ecdh"]
    chosen = bench.select(arguments, board, ["P-256"], arguments.op or default_ops)
    measured = bench.measure(chosen, backend)
    common.require_verified(measured)
    for case in chosen:
        _show(str(case), measured[case].profile)
    return 0
