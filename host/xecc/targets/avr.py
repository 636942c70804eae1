"""The back end for the ATmega128: avr-gcc and simavr."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..base.errors import ToolError
from ..chips.avr import calls, simulator, toolchain
from ..chips.avr.simulator import Simulator
from ..chips.avr.toolchain import ElfImage
from ..chips.image import Image
from ..chips.session import Session
from ..chips.tools import Options
from ..chips.xcore.captures import Sample
from . import application, settings
from .application import Job
from .backend import Execution, Measurement, SimulatedBackend, Sources, Warn
from .firmware import WARNINGS, Configuration

PORT = "avr"
STAND_INS = Path(__file__).with_name("avr_bench")
"""What app_ecc_bench has in XC and from xscope on an xCORE."""
_LIBRARY_FLAGS = ("-Os", "-std=c99", "-pedantic", *WARNINGS, "-Wno-conversion")
"""avr-gcc 5 warns of a conversion at every compound assignment to a byte."""


@cache
def _library_objects(given: Configuration) -> list[Path]:
    configuration = replace(given, port=PORT)
    return toolchain.compile_all(configuration.sources, configuration.options(_LIBRARY_FLAGS))


@cache
def callable_image(configuration: Configuration, *functions: str) -> ElfImage:
    return toolchain.link([*calls.main_objects(), *_library_objects(configuration)], functions)


def _bench_options(configuration: Configuration) -> Options:
    """The benchmark also includes lib_ecc_par's headers, for cases that are not linked here."""
    macros = (application.HOST_PLAN, *application.PROBE_MACROS)
    return configuration.options(_LIBRARY_FLAGS).extended((STAND_INS,), macros)


@cache
def _bench_objects(configuration: Configuration) -> list[Path]:
    sources = [p for p in application.sources() if p.suffix == ".c" and p != application.PLAN]
    objects = toolchain.compile_all([*sources, STAND_INS / "main.S"], _bench_options(configuration))
    return objects + _library_objects(configuration)


class Simavr(SimulatedBackend):
    name = "simavr"
    image_suffix = ".elf"
    options = frozenset[str]()

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is for xCORE. The ATmega128 has one core, and runs in simavr")

    def prepare(self) -> None:
        toolchain.version()
        simulator.library()

    def build(self, sources: Sources, warn: Warn) -> Image:
        image: ElfImage | None = self._stored_image(sources.paths, ElfImage.from_file)
        if image:
            return image
        configuration, options = settings.split(sources, PORT, toolchain.preprocess)
        own = toolchain.compile_all(sources.paths, replace(options, flags=("-Os", "-Wall")), warn)
        return toolchain.link(own + _library_objects(configuration))

    def run(self, image: Image, execution: Execution) -> None:
        assert isinstance(image, ElfImage)
        chip = Simulator(image)
        chip.stdin, chip.stdout = execution.stdin, execution.stdout
        try:
            chip.run(execution.cycle_limit)
        finally:
            execution.exit_status = chip.exit_status
            execution.stats = {"cycles": chip.cycles, "clock_hz": self.board.clock_hz}
            execution.stats |= {"ram_bytes": chip.ram_bytes, "flash_bytes": len(image.flash)}

    def session(self, configuration: Configuration, *functions: str) -> Session[Simulator]:
        return Session(Simulator(callable_image(configuration, *functions)))

    @contextlib.contextmanager
    def measure(self, job: Job, warn: Warn) -> Iterator[Measurement]:
        options = _bench_options(job.configuration).extended(includes=(job.plan_folder,))
        plan, samples = toolchain.compile_all([application.PLAN], options), []
        chip = Simulator(toolchain.link(plan + _bench_objects(job.configuration)))

        def record(_: Simulator) -> None:
            """avr-gcc passes a byte in r24, the next 32 bits from r20, and a result from r22."""
            samples.append(Sample(application.PROBES[chip.number(24, 1)], 0, chip.number(20, 4)))

        chip.watch("bench_now", lambda _: chip.set_number(22, 4, chip.cycles))
        chip.watch("xscope_int", record)
        chip.run()
        yield Measurement(samples, chip.ram_bytes, len(chip.image.flash))
