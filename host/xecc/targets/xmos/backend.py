"""The back ends that build with xcc, and run in xsim or on a board."""

from __future__ import annotations

import contextlib
import re
import tempfile
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...base.errors import ToolError
from ...chips.observations import Sample
from ...chips.tools import Options
from ...chips.xcore import captures
from .. import application
from ..application import PROBES, Job
from ..backend import Backend, Measurement, UnavailableError, Warn
from . import endpoint
from .tools import Tools

WAYS = {"live": "live records", "file": "a capture file", "print": "printed records"}
"""To get the records, best first."""


def _from_file(tools: Tools, image: Path, warn: Warn) -> Iterator[Sample]:
    is_board = tools.backend == "xrun"
    options = (
        ["--xscope", "--xscope-file", "capture"] if is_board else ["--xscope", "-offline capture"]
    )
    status, _ = tools.call(tools.backend, *options, image.name)
    # The tools add .xmt or .vcd to the name, by their version.
    written = [
        path for path in tools.folder.glob("capture*") if path.suffix in ("", ".vcd", ".xmt")
    ]
    if not written:
        raise UnavailableError(f"{tools.backend} wrote no capture file (status {status})")
    samples = captures.read(written[0], warn)
    try:
        yield from (s for s in samples if s.probe in (*PROBES, captures.MISSING_DATA))
    except ToolError as error:
        raise UnavailableError(f"the capture cannot be read ({error})") from None


def _samples(tools: Tools, image: Path, way: str, warn: Warn) -> Generator[Sample, None, None]:
    if way == "live":
        yield from endpoint.live(tools, image)
    elif way == "file":
        yield from _from_file(tools, image, warn)
    else:
        printed = re.findall(r"^record ([0-4]) (\d{1,10})\s*$", tools.run(image), re.MULTILINE)
        for order, (probe, value) in enumerate(printed, 1):
            yield Sample(PROBES[int(probe)], order, int(value))


@dataclass(frozen=True)
class XmosBackend(Backend):
    ways: tuple[str, ...] = tuple(WAYS)
    """Those still to try, unless the user chose one."""
    log: list[str] = field(default_factory=list)

    options = frozenset(["-D", "--records"])

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is for the built-in back end")

    @contextlib.contextmanager
    def tools(self) -> Iterator[Tools]:
        """With a scratch folder of their own."""
        with tempfile.TemporaryDirectory(prefix="xecc-", ignore_cleanup_errors=True) as folder:
            choices = self.choices
            yield Tools(
                self.name, self.board, Path(folder), choices.timeout, choices.defines, self.log
            )

    def prepare(self) -> None:
        with self.tools() as tools:
            tools.check_ready()

    @contextlib.contextmanager
    def measure(self, job: Job, warn: Warn) -> Iterator[Measurement]:
        way = self.choices.records or self.ways[0]
        if way == "live":
            endpoint.load()  # before the slow build
        sources = [*application.sources(), *([application.PROBES_FILE] if way != "print" else [])]
        macros = (application.HOST_PLAN, *(["BENCH_PRINT_RECORDS"] if way == "print" else []))
        with self.tools() as tools:
            options = Options((job.plan_folder,), macros)
            image, ram_bytes = tools.build(sources, job.configuration, options)
            with contextlib.closing(_samples(tools, image, way, warn)) as samples:
                yield Measurement(samples, ram_bytes)

    def fallback(self) -> tuple[Backend, str] | None:
        if self.choices.records or len(self.ways) == 1:
            return None
        return replace(self, ways=self.ways[1:]), WAYS[self.ways[1]]


class Xsim(XmosBackend):
    name = "xsim"
    is_slow = True


class Xrun(XmosBackend):
    name = "xrun"
