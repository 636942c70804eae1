"""The built-in back end for xCORE: the open toolchain, and our simulator."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache, partial
from pathlib import Path

from ..base.errors import ToolError
from ..chips.image import Image
from ..chips.session import Session
from ..chips.tools import Options
from ..chips.xcore import (
    boot_rom,
    calls,
    captures,
    compiler,
    engine,
    linker,
    probes,
    timeline,
    trace,
)
from ..chips.xcore.archive import Archive
from ..chips.xcore.chip import CHIPS, XS1, Chip
from ..chips.xcore.image import XeImage
from ..chips.xcore.profile import SpanWatch, of_whole_run
from ..chips.xcore.secrets import SecretWatch
from ..chips.xcore.simulator import Simulator, Stalls, Timing
from . import application, modules, settings
from .application import Job
from .backend import Execution, Measurement, SimulatedBackend, Sources, Warn
from .firmware import DECLASSIFIERS, LIBRARY_FLAGS, Configuration

_SHORTAGE_ADVICE = linker.Advice(
    "ecc_par_",
    "Lower ECC_PAR_CONF_MAX_CORES: a call of lib_ecc_par on n cores takes up to "
    "n * (n - 1) channel ends",
)


@cache
def library(configuration: Configuration, chip: Chip = XS1) -> Archive:
    return Archive(configuration.sources, configuration.options(LIBRARY_FLAGS), chip)


def build(
    sources: Sequence[Path],
    configuration: Configuration,
    options: Options | None = None,
    warn: Warn = lambda _: None,
    chip: Chip = XS1,
) -> XeImage:
    """Links `sources` with the libraries. By default they see only the public headers."""
    options = options or configuration.options(Options().flags, private=False)
    units = compiler.compile_units(sources, options, warn, chip)
    return linker.link([*units, library(configuration, chip)], warn, _SHORTAGE_ADVICE, chip)


@cache
def callable_image(configuration: Configuration, *functions: str, chip: Chip = XS1) -> XeImage:
    """An image for a `Session` that calls those functions of the libraries."""
    return linker.link([calls.main_unit(functions), library(configuration, chip)], chip=chip)


def bench_options(configuration: Configuration) -> Options:
    macros = (application.HOST_PLAN, *application.PROBE_MACROS)
    return configuration.options(LIBRARY_FLAGS).extended(defines=macros)


@cache
def _application(configuration: Configuration, chip: Chip) -> Archive:
    sources = [path for path in application.sources() if path != application.PLAN]
    return Archive(sources, bench_options(configuration), chip)


def bench_image(job: Job, defines: tuple[str, ...] = (), chip: Chip = XS1) -> XeImage:
    """`defines` are further settings of ecc_conf.h."""
    preprocess = partial(compiler.preprocess, chip=chip)
    settled = settings.for_benchmark(job.configuration, defines, preprocess)
    configuration = replace(job.configuration, defines=settled)
    options = bench_options(configuration).extended(includes=(job.plan_folder,))
    plan = compiler.compile_units([application.PLAN], options, chip=chip)
    archives = _application(configuration, chip), library(configuration, chip)
    return linker.link([*plan, *archives], chip=chip)


def _judge_secrets(simulator: Simulator, watches: Sequence[SecretWatch]) -> None:
    if not any(tile.has_secrets for tile in simulator.tiles):
        raise ToolError("nothing was checked: call xs1_mark_secret() from <xs1_secrets.h>")
    for function, count in (x for watch in watches for x in watch.declassified.items()):
        simulator.stderr.write(f"xecc: declassified in {function}, {count} times\n".encode())
    if leaks := [leak for watch in watches for leak in watch.leaks()]:
        simulator.stderr.flush()
        raise ToolError("the program is not constant-time:" + "".join(f"\n  {x}" for x in leaks))
    simulator.stderr.write(b"xecc: no branch, address or divide depended on a secret\n")
    checks = [check for watch in watches for check in watch.wipe_checks]
    if left := [f"\n  after {label}, {x}" for label, residue in checks for x in residue]:
        simulator.stderr.flush()
        raise ToolError("the program leaves secrets behind:" + "".join(dict.fromkeys(left)))
    if checks:
        simulator.stderr.write(
            f"xecc: no secret was left at any of {len(checks)} checks\n".encode()
        )


class Builtin(SimulatedBackend):
    name = "builtin"
    timing_names = tuple(field.name for field in fields(Timing))
    image_suffix = ".xe"
    options = frozenset(
        [
            "-D",
            "--timing",
            "--stalls",
            "--check-secrets",
            "--xscope",
            "--trace",
            "--oscillators",
            "xecc profile",
        ]
    )

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is not for the built-in back end")

    @property
    def chip(self) -> Chip:
        return CHIPS[self.board.instruction_set]

    def prepare(self) -> None:
        engine.library(self.chip)

    def build(self, sources: Sources, warn: Warn) -> Image:
        configs = [path for path in sources.paths if path.suffix == ".xscope"]
        paths = [path for path in sources.paths if path not in configs]
        if len(configs) > 1:
            raise ToolError("a program has at most one .xscope file")
        declared = tuple(probes.read(configs[0])) if configs else ()
        own = replace(sources, paths=paths)
        image = self._stored_image(own, XeImage.from_file)
        if image is None:
            preprocess = partial(compiler.preprocess, chip=self.chip)
            configuration, options = settings.split(own, self.board.port, preprocess)
            options = options.extended(
                includes=((probes.header_folder(declared),) if declared else ())
            )
            if xassert := modules.xassert_headers(modules.module_path()):
                configuration = replace(configuration, includes=(xassert,))
                options = options.extended(includes=(xassert,))
            image = build(paths, configuration, options, warn, self.chip)
        elif self.chip.name != image.chip.name:
            raise ToolError(f"{paths[0]} is for {image.chip.name}, and not for {self.board.title}")
        return replace(image, probes=declared or image.probes)

    def run(self, image: Image, execution: Execution) -> None:
        assert isinstance(image, XeImage)
        choices = self.choices
        stalls = Stalls(choices.stalls) if choices.stalls else None
        timing, checks = self._timing(image), choices.check_secrets
        simulator = Simulator(
            image,
            timing,
            stalls,
            profile=choices.profile,
            track_secrets=checks,
            oscillators=choices.oscillators,
        )
        simulator.stdin, simulator.stdout = execution.stdin, execution.stdout
        simulator.stderr = execution.stderr
        watches = [SecretWatch(tile, DECLASSIFIERS) for tile in simulator.tiles if checks]
        if any(tile.uses_boot_rom for tile in simulator.tiles):
            execution.stderr.write(boot_rom.NOTICE)
            execution.stderr.flush()
        if choices.trace:
            trace.follow(simulator, execution.stderr)
        try:
            simulator.run(execution.cycle_limit)
        finally:
            execution.exit_status = simulator.exit_status
            execution.capture = partial(probes.to_vcd, simulator.probes, simulator.records)
            execution.stats = {"cycles": simulator.cycles, "slots": simulator.slots}
            execution.stats |= {"clock_hz": image.chip.clock_hz, "ram_bytes": image.ram_bytes}
        if choices.profile:
            execution.profile = of_whole_run(simulator)
        if watches:
            _judge_secrets(simulator, watches)

    def session(self, configuration: Configuration, *functions: str) -> Session[Simulator]:
        return Session(Simulator(callable_image(configuration, *functions, chip=self.chip)))

    @contextlib.contextmanager
    def measure(self, job: Job, warn: Warn) -> Iterator[Measurement]:
        choices = self.choices
        image = bench_image(job, choices.defines, self.chip)
        simulator = Simulator(image, self._timing(image), profile=choices.profile)
        watch = SpanWatch(simulator, "bench_start", "bench_stop", profiles=choices.profile)
        simulator.run()
        # The first span is an empty one, which the firmware takes from its ticks too.
        empty, *_, timed = watch.spans
        work, drawn = replace(timed.work, slots=timed.work.slots - empty.work.slots), None
        if choices.timeline:
            drawn = timeline.of_span(Simulator(image, self._timing(image)), timed.cycles)
        # Through a capture, so that the records take the same way as a board's.
        capture = probes.to_vcd(list(map(probes.Probe, application.PROBES)), simulator.records)
        samples = captures.read_vcd(capture.splitlines(keepends=True))
        yield Measurement(samples, image.ram_bytes, 0, work, timed.profile, drawn)

    def _timing(self, image: XeImage) -> Timing:
        return Timing.of(image.chip, **dict(self.choices.timing))
