"""Runs cases on the simulated ATmega128, each in an image of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..avr import simulator, toolchain
from ..avr.simulator import Simulator
from ..base.errors import ToolError
from ..firmware import Configuration
from ..xs1.compiler import Options
from ..xscope import Sample
from . import protocol, runner
from .cases import Case
from .runner import Result

STAND_INS = Path(toolchain.__file__).with_name("bench")


def _options(configuration: Configuration) -> Options:
    options = runner.options_for(configuration).extended(includes=(STAND_INS,))
    return replace(options, flags=toolchain.LIBRARY_FLAGS)


@cache
def _shared_objects(configuration: Configuration) -> list[Path]:
    sources = [p for p in runner.app_sources() if p.suffix == ".c" and p != runner.PLAN]
    return toolchain.compile_all([*sources, STAND_INS / "main.S"], _options(configuration))


def _measure(case: Case) -> Result:
    configuration, samples = case.configuration, []
    options = _options(configuration).extended(includes=(runner.plan_folder([case]),))
    objects = toolchain.compile_all([runner.PLAN], options) + _shared_objects(configuration)
    chip = Simulator(toolchain.link(objects, configuration))

    def record(_: Simulator) -> None:
        samples.append(Sample(protocol.PROBES[chip.number(24, 1)], 0, chip.number(20, 4)))

    chip.watch("bench_now", lambda _: chip.set_number(22, 4, chip.cycles))
    chip.watch("xscope_int", record)
    chip.run()
    (report,) = protocol.read_reports(samples)
    verified = report.case == case and report.is_right
    return Result(case, report.ticks, chip.ram_bytes, verified, flash_bytes=len(chip.image.flash))


def run(case: Case) -> Result:
    try:
        return _measure(case)
    except ToolError as error:
        raise ToolError(f"{case}: {error}") from None


def run_all(cases: Sequence[Case]) -> Iterator[Result]:
    toolchain.version()
    simulator.library()  # built once here, and not by every process
    return runner.in_parallel(run, cases)
