"""Runs cases on the built-in back end, each in an image of its own."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from .. import firmware, xscope
from ..base import cache as build_cache
from ..base.errors import ToolError
from ..firmware import Configuration
from ..xs1 import compiler, engine, linker, probes
from ..xs1.assembler import Unit
from ..xs1.compiler import Options
from ..xs1.image import Image
from ..xs1.profile import Profile, Profiler
from ..xs1.simulator import CLOCK_HZ, Simulator, Timing
from . import protocol
from .cases import Case

APP = firmware.ROOT / "app_ecc_bench"
PLAN = APP / "src" / "bench_plan.c"


@dataclass(frozen=True)
class Result:
    case: Case
    cycles: int
    ram_bytes: int
    verified: bool
    profile: Profile | None = None
    flash_bytes: int = 0
    """Where the code is not in RAM."""


def options_for(configuration: Configuration) -> Options:
    macros = ("BENCH_HOST_PLAN", *protocol.PROBE_MACROS)
    return configuration.options(firmware.LIBRARY_FLAGS).extended(defines=macros)


def app_sources() -> list[Path]:
    return sorted(path for path in PLAN.parent.iterdir() if path.suffix in compiler.SUFFIXES)


@cache
def _shared_units(configuration: Configuration) -> list[Unit]:
    sources = [path for path in app_sources() if path != PLAN]
    units = compiler.compile_units(sources, options_for(configuration))
    return units + firmware.library_units(configuration)


def plan_folder(cases: Sequence[Case]) -> Path:
    return build_cache.folder_with("bench_plan.h", protocol.plan_header(cases))


def build(case: Case, defines: Sequence[str] = ()) -> Image:
    """`defines` are further settings of ecc_conf.h."""
    own = case.configuration.defines
    taken = {define.partition("=")[0] for define in own}
    if clashes := [define for define in defines if define.partition("=")[0] in taken]:
        raise ToolError(f"-D{clashes[0]}: the benchmark sets that macro from the case")
    configuration = replace(case.configuration, defines=(*own, *defines))
    options = options_for(configuration).extended(includes=(plan_folder([case]),))
    units = compiler.compile_units([PLAN], options)
    return linker.link(units + _shared_units(configuration), compiler.runtime_units())


def run(
    case: Case, timing: Timing | None = None, profile: bool = False, defines: Sequence[str] = ()
) -> Result:
    try:
        image = build(case, defines)
        simulator = Simulator(image, timing, profile=profile)
        profiler = Profiler(simulator, "bench_start", "bench_stop") if profile else None
        simulator.run()
        capture = probes.to_vcd(protocol.DECLARED, simulator.records)
        (report,) = protocol.read_reports(xscope.read_vcd(capture.splitlines(keepends=True)))
    except ToolError as error:
        raise ToolError(f"{case}: {error}") from None
    verified = report.case == case and report.is_right
    cycles = report.cycles_at(CLOCK_HZ)
    return Result(case, cycles, image.ram_bytes, verified, profiler.profile if profiler else None)


def run_all(
    cases: Sequence[Case],
    timing: Timing | None = None,
    profile: bool = False,
    defines: Sequence[str] = (),
) -> Iterator[Result]:
    engine.library()  # built once here, and not by every process
    return in_parallel(partial(run, timing=timing, profile=profile, defines=defines), cases)


def in_parallel(run_one: Callable[[Case], Result], cases: Sequence[Case]) -> Iterator[Result]:
    """Results as they come, which is not in the order of `cases`."""
    # Cases that share a build of the libraries go together.
    grouped = sorted(cases, key=lambda case: case.configuration.defines)
    workers = min(os.cpu_count() or 1, len(cases))
    with ProcessPoolExecutor(workers) as pool:
        try:
            chunk = min(max(len(cases) // (4 * workers), 1), 4)
            yield from pool.map(run_one, grouped, chunksize=chunk)
        finally:
            pool.shutdown(cancel_futures=True)
