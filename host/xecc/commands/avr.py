"""xecc bench --target atmega128."""

from __future__ import annotations

import argparse
from collections.abc import Mapping

from ..avr import tables, toolchain
from ..base import files
from ..base.errors import ToolError
from ..bench import avr_cases, avr_runner, figures
from ..bench.stored import Row, Run
from ..curves import CURVES
from . import common
from .results import write_report
from .xmos import BUILTIN


def refuse_options(given: Mapping[str, object]) -> None:
    """By flag, whether it has a value that only an xCORE can have."""
    if flags := [flag for flag, is_given in given.items() if is_given]:
        raise ToolError(f"{flags[0]} is for xCORE. The ATmega128 has one core, and runs in simavr")


def bench(arguments: argparse.Namespace) -> int:
    refuse_options(
        {
            f"--backend {arguments.backend}": arguments.backend != BUILTIN,
            "--cores above 1": set(arguments.cores) - {1},
            "--split": set(arguments.split) - {"none"},
            **{"--timing": arguments.timing, "--records": arguments.records, "-D": arguments.D},
        }
    )
    named = list(dict.fromkeys(arguments.curve))
    is_all = not named or set(named) >= set(CURVES)
    chosen = avr_cases.select(avr_cases.CURVES if is_all else named, arguments.op, arguments.method)
    common.check_outputs(arguments.json, arguments.report)
    measured = common.collect(avr_runner.run_all(chosen), len(chosen))
    shown = [measured[case] for case in chosen]
    run = Run(toolchain.TARGET, "simavr", toolchain.CLOCK_HZ, list(map(Row.of, shown)))
    if arguments.json:
        files.write(arguments.json, run.to_json().encode())
    common.show(
        common.terminal_table(tables.of_results(shown)),
        f"Cycles are from {run.origin}. docs/avr.md says where the published ones come from.\n"
        "flash and SRAM: the whole image in bytes, and its stack at the deepest.",
    )
    if arguments.report:
        write_report(arguments.report, run)
    common.conclude(measured, len(shown))
    common.show(*figures.regressions(shown, "avr"))
    return 0
