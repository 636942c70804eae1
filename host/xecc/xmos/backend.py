"""Runs benchmark cases with xcc, in xsim or on a board."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from .. import xscope
from ..base.errors import ToolError
from ..bench import protocol, runner
from ..bench.cases import Case
from ..bench.runner import Result
from ..xs1.compiler import Options
from ..xscope import Sample, Warn
from . import endpoint
from .endpoint import UnavailableError
from .tools import Tools

WAYS = ("live", "file", "print")
"""To get the records, best first."""


def _from_file(tools: Tools, image: Path, warn: Warn) -> Iterator[Sample]:
    for old in tools.folder.glob("capture*"):
        old.unlink()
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
    samples = xscope.read(written[0], warn)
    try:
        yield from (s for s in samples if s.probe in (*protocol.PROBES, xscope.MISSING_DATA))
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
            yield Sample(protocol.PROBES[int(probe)], order, int(value))


def _run_image(tools: Tools, cases: Sequence[Case], way: str, warn: Warn) -> Iterator[Result]:
    if way == "live":
        endpoint.load()  # before the slow build
    plan = runner.plan_folder(cases)
    sources = [*runner.app_sources(), *([] if way == "print" else [runner.APP / "config.xscope"])]
    options = Options((plan,), ("BENCH_HOST_PLAN", *["BENCH_PRINT_RECORDS"] * (way == "print")))
    widest = max(cases, key=lambda case: case.cores)
    image, ram_bytes = tools.build(sources, widest.configuration, options)
    expected = iter(cases)
    with closing(_samples(tools, image, way, warn)) as samples:
        for report in protocol.read_reports(samples):
            if report.case != next(expected, None):
                raise ToolError(f"xscope records are missing before those of {report.case}")
            cycles = report.cycles_at(tools.target.clock_hz)
            yield Result(report.case, cycles, ram_bytes, report.is_right)
    if missing := next(expected, None):
        raise protocol.CutShortError(f"xscope records are missing: there are none for {missing}")


def run_all(
    tools: Tools, cases: Sequence[Case], ways: Sequence[str], warn: Warn
) -> Iterator[Result]:
    """xcc is slow, so a curve's cases share two images: one with the study code, one without."""
    tools.check_ready()
    groups: dict[tuple[str, bool], list[Case]] = {}
    for case in cases:
        groups.setdefault((case.curve.name, case.is_study), []).append(case)
    for group in groups.values():
        while group:
            try:
                for result in _run_image(tools, tuple(group), ways[0], warn):
                    group.remove(result.case)  # another way need only run the rest
                    yield result
            except (UnavailableError, protocol.CutShortError) as error:
                if len(ways) == 1:
                    raise
                ways = ways[1:]
                warn(
                    f"{error}; using {'a capture file' if ways[0] == 'file' else 'printed records'}"
                )
