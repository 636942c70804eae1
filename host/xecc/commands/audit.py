"""xecc audit."""

from __future__ import annotations

import argparse
import itertools
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from .. import audit
from ..base.errors import ToolError
from ..targets import boards
from . import common


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("audit", help="check constant time and wiping on the machine code")
    common.add_list(parser, "--curve", common.read_any_curves, "names or all (default: all)")
    common.add_cores(parser)
    common.add_target(parser, audit.TARGETS)
    parser.set_defaults(handler=_audit)


def _audit(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    counts = arguments.cores or boards.BOARDS[arguments.target].usual_cores
    builds = list(itertools.product(arguments.curve or common.read_any_curves("all"), counts))
    audit_all = partial(audit.audit_all, target=arguments.target)
    names = [f"{curve.name} on {cores} core{('s' if cores > 1 else '')}" for curve, cores in builds]
    with ProcessPoolExecutor() as pool:
        running = zip(names, pool.map(audit_all, *zip(*builds, strict=True)), strict=True)
        reports = list(common.with_progress(running, len(builds), lambda report: report[0]))
    for name, findings in reports:
        faults = [f"\n  {f.function}: {fault}" for f in findings for fault in f.faults]
        calls = ", ".join(finding.function for finding in findings)
        common.show(f"{name}: FAILED{''.join(faults)}" if faults else f"{name}: clean ({calls})")
    everything = [finding for _, findings in reports for finding in findings]
    revealed = {name for finding in everything for name in finding.declassified}
    common.show("\nDeclassified on purpose:")
    common.show(*(f"  {f}: {bit}" for f, bit in audit.DECLASSIFIED.items() if f in revealed))
    if any(finding.faults for finding in everything):
        raise ToolError("the audit failed")
    return 0
