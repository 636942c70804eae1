"""What the back ends share for chips that have one core, no xscope, and their code in flash."""

from __future__ import annotations

import contextlib
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import IO, ClassVar, Generic, Protocol, TypeVar

from ..chips.elf import FlashImage
from ..chips.image import Image
from ..chips.objects import Compiler
from ..chips.observations import Sample
from ..chips.session import Machine, Session
from ..chips.tools import Options
from . import application, settings
from .application import Job
from .backend import Execution, Measurement, SimulatedBackend, Sources, Warn
from .firmware import Configuration

_STAND_INS = Path(__file__).with_name("stand_ins")
"""What app_ecc_bench has in XC and from xscope on an xCORE."""


class Chip(Machine, Protocol):
    stdin: IO[bytes]
    stdout: IO[bytes]
    exit_status: int | None

    @property
    def ram_bytes(self) -> int: ...

    def run(self, cycle_limit: int = ...) -> None: ...


C = TypeVar("C", bound=Chip)


@dataclass(frozen=True)
class Tools:
    port: str
    compiler: Callable[[], Compiler]
    library_flags: tuple[str, ...]
    link: Callable[[Sequence[Path], Sequence[str]], FlashImage]
    read_image: Callable[[bytes], FlashImage]
    waiting_main: Callable[[], list[Path]]


@cache
def library_objects(tools: Tools, given: Configuration) -> list[Path]:
    configuration = replace(given, port=tools.port)
    options = configuration.options(tools.library_flags)
    return tools.compiler().compile_all(configuration.sources, options)


@cache
def callable_image(tools: Tools, configuration: Configuration, *functions: str) -> FlashImage:
    return tools.link([*tools.waiting_main(), *library_objects(tools, configuration)], functions)


def _bench_options(tools: Tools, configuration: Configuration) -> Options:
    """The benchmark also includes lib_ecc_par's headers, for cases that are not linked here."""
    macros = (application.HOST_PLAN, "BENCH_WITHOUT_PAR", *application.PROBE_MACROS)
    return configuration.options(tools.library_flags).extended((_STAND_INS,), macros)


@cache
def _bench_objects(tools: Tools, configuration: Configuration) -> list[Path]:
    sources = [p for p in application.sources() if p.suffix == ".c" and p != application.PLAN]
    sources.append(_STAND_INS / f"main_{tools.port}.S")
    objects = tools.compiler().compile_all(sources, _bench_options(tools, configuration))
    return objects + library_objects(tools, configuration)


class OneCore(SimulatedBackend, Generic[C]):
    image_suffix = ".elf"
    tools: ClassVar[Tools]

    @abstractmethod
    def load(self, image: FlashImage) -> C: ...

    @abstractmethod
    def serve_benchmark(self, chip: C, record: Callable[[int, int], None]) -> None:
        """Does the host's part of the stand-ins. `record` takes a probe's number and its value."""

    def build(self, sources: Sources, warn: Warn) -> Image:
        image = self._stored_image(sources, self.tools.read_image)
        if image:
            return image
        compiler = self.tools.compiler()
        configuration, options = settings.split(sources, self.tools.port, compiler.preprocess)
        own = compiler.compile_all(sources.paths, replace(options, flags=("-Os", "-Wall")), warn)
        return self.tools.link(own + library_objects(self.tools, configuration), ())

    def run(self, image: Image, execution: Execution) -> None:
        assert isinstance(image, FlashImage)
        chip = self.load(image)
        chip.stdin, chip.stdout = execution.stdin, execution.stdout
        try:
            chip.run(execution.cycle_limit)
        finally:
            execution.exit_status = chip.exit_status
            execution.stats = {"cycles": chip.cycles, "clock_hz": self.board.clock_hz}
            execution.stats |= {"ram_bytes": chip.ram_bytes, "flash_bytes": len(image.flash)}

    def session(self, configuration: Configuration, *functions: str) -> Session[C]:
        return Session(self.load(callable_image(self.tools, configuration, *functions)))

    @contextlib.contextmanager
    def measure(self, job: Job, warn: Warn) -> Iterator[Measurement]:
        defines = settings.for_benchmark(
            job.configuration, self.choices.defines, self.tools.compiler().preprocess
        )
        configuration = replace(job.configuration, defines=defines)
        options = _bench_options(self.tools, configuration).extended(includes=(job.plan_folder,))
        plan = self.tools.compiler().compile_all([application.PLAN], options)
        image = self.tools.link(plan + _bench_objects(self.tools, configuration), ())
        chip, samples = self.load(image), list[Sample]()
        self.serve_benchmark(
            chip, lambda probe, value: samples.append(Sample(application.PROBES[probe], 0, value))
        )
        chip.run()
        yield Measurement(samples, chip.ram_bytes, len(image.flash))
