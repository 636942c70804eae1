"""xecc schedule."""

from __future__ import annotations

import argparse
from pathlib import Path

from .. import curves
from ..base import files
from ..base.errors import ToolError
from ..base.tables import Table
from ..codegen.formulas import groups, stages
from ..codegen.formulas.formulas import Family
from ..codegen.formulas.stages import Stages
from ..report import diagrams
from . import common

_NAMES = {name.replace("_", "-"): name for name in groups.OPERATIONS}
_PAPER = {name.lower(): operation.__name__ for name, operation in groups.IN_THE_PAPER.items()}


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("schedule", help="show a formula's schedule for some multipliers")
    add = parser.add_argument
    add(
        "formulas",
        metavar="FORMULA[,FORMULA...]",
        help=f"{', '.join(_NAMES)}; or Byrne et al.'s PD, PA, PA2 and Add. A list is one group",
    )
    add("-m", "--multipliers", type=int, choices=range(1, 9), default=4, help="default: 4")
    add("--group", type=int, choices=(1, 2, 3), default=1, help="one formula that many times")
    add("--curve", default="P-256", help="which picks among a formula's forms (default: P-256)")
    add("--svg", type=Path, metavar="FILE", help="also draw it there, with its dependencies")
    parser.set_defaults(handler=_schedule)


def _operation(name: str, curve: curves.Curve) -> groups.Operation:
    known = _NAMES | _PAPER
    if (key := known.get(name.strip().lower().replace("_", "-"))) is None:
        raise ToolError(f"unknown formula '{name}'; choose from {', '.join(known)}")
    operation, families = groups.OPERATIONS[key]
    if Family.of(curve) not in families:
        raise ToolError(f"{curve.name} has no formula {name}; try --curve {families[0].value}")
    return operation


def _listing(schedule: Stages) -> Table:
    describe, rows = schedule.formula.describe, []
    for number, others in enumerate(schedule.others):
        rows += [["", describe(node)] for node in others]
        for stage in schedule.products[number : number + 1]:
            rows.append([str(number + 1), "  |  ".join(map(describe, stage))])
    return Table(["stage", "operations"], rows, 2)


def _occupancy(schedule: Stages) -> str:
    return "\n".join(
        f"multiplier {n + 1}  " + " ".join("#" if n < len(s) else "." for s in schedule.products)
        for n in range(schedule.multipliers)
    )


def _schedule(arguments: argparse.Namespace) -> int:
    common.check_outputs(arguments.svg)
    curve, names = curves.find(arguments.curve), arguments.formulas.split(",") * arguments.group
    if len(names) > groups.MAX_SIZE:
        raise ToolError(f"a group has at most {groups.MAX_SIZE} formulas, not {len(names)}")
    formula = groups.group([_operation(name, curve) for name in names], Family.of(curve))
    schedule = stages.by_list_scheduling(formula, arguments.multipliers)
    count, length = sum(map(len, schedule.products)), len(schedule.products)
    summary = (
        f"{', '.join(names)} on {curve.name}: {count} products in {length} stages; "
        f"multipliers: {schedule.multipliers}, busy {count / length / schedule.multipliers:.0%}"
    )
    common.show(common.terminal_table(_listing(schedule)), _occupancy(schedule), "", summary)
    if arguments.svg:
        files.write(arguments.svg, diagrams.schedule(schedule, summary).encode())
    return 0
