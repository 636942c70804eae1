"""xecc prove."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import ToolError
from ..base.project import ROOT
from ..curves import NamedCurve
from ..targets import boards
from . import common

TARGETS = tuple(name for name, board in boards.BOARDS.items() if board.has_proofs)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("prove", help="prove the field kernels from their machine code")
    common.add_list(parser, "--curve", common.read_any_curves, "names or all (default: all)")
    explained = f"{', '.join(TARGETS)} or all (default: all)"
    common.add_list(parser, "--target", common.one_of("target with proofs", TARGETS), explained)
    parser.set_defaults(handler=_prove)


def _prove(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    prove(arguments.curve or common.read_any_curves("all"), arguments.target or TARGETS)
    return 0


def prove(
    curves: Sequence[NamedCurve], targets: Sequence[str] = TARGETS, root: Path = ROOT
) -> None:
    """Prints a line for each field, and fails unless every kernel is proved."""
    from ..proofs import runner  # which loads the solver

    fields = list({curve.field: curve for curve in curves}.values())
    running = zip(fields, runner.prove_all(fields, list(dict.fromkeys(targets)), root), strict=True)
    reports = list(common.with_progress(running, len(fields), lambda report: report[0].name))
    count, faults = 0, list[str]()
    for curve, by_target in reports:
        verdicts = []
        for target, findings in by_target.items():
            failed = [f"\n  {target}, {x.kernel}: {x.fault}" for x in findings if x.fault]
            count, faults = count + len(findings), faults + failed
            held = f"{len(findings) - len(failed)} of {len(findings)}"
            verdicts.append(f"{target} {held if findings else 'has no kernels'}")
        common.show(f"{curve.field.name}: {', '.join(verdicts)}")
    if faults:
        raise ToolError(f"not proved:{''.join(faults)}")
    if not count:
        raise ToolError("nothing was proved: there, those curves use portable C")
    common.show(f"All {count} proofs hold.")
