"""Runs cases on any back end, and checks each result."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

from ..base import cache
from ..base.errors import ToolError
from ..chips.observations import Profile, Timeline
from ..targets import boards
from ..targets.application import Job
from ..targets.backend import Backend, UnavailableError, Warn
from . import protocol
from .cases import Case


@dataclass(frozen=True)
class Result:
    case: Case
    cycles: int
    ram_bytes: int
    verified: bool
    profile: Profile | None = None
    flash_bytes: int = 0
    """Where the code is not in RAM."""
    cores_used: int = 0
    """0 unless a simulator counted them, as is the next."""
    slots: int = 0
    timeline: Timeline | None = None


def job_for(cases: Sequence[Case]) -> Job:
    """One image for them all. They must have one curve, and be all of the study or none."""
    widest = max(cases, key=lambda case: case.cores)
    folder = cache.folder_with("bench_plan.h", protocol.plan_header(cases))
    return Job(widest.configuration, folder, list(map(protocol.task_of, cases)))


def _run_image(cases: Sequence[Case], backend: Backend, warn: Warn) -> Iterator[Result]:
    expected = iter(cases)
    with backend.measure(job_for(cases), warn) as made:
        for report in protocol.read_reports(made.samples):
            if report.case != next(expected, None):
                raise ToolError(f"xscope records are missing before those of {report.case}")
            figures = report.cycles_on(backend.board), made.ram_bytes, report.is_right
            counts = (made.work.cores, made.work.slots) if made.work else (0, 0)
            yield Result(
                report.case, *figures, made.profile, made.flash_bytes, *counts, made.timeline
            )
    if missing := next(expected, None):
        raise protocol.CutShortError(f"xscope records are missing: there are none for {missing}")


def run(case: Case, backend: Backend | None = None) -> Result:
    """In an image of its own."""
    try:
        (result,) = _run_image([case], backend or boards.DEFAULT.backend(), lambda _: None)
    except ToolError as error:
        raise ToolError(f"{case}: {error}") from None
    return result


def _each_alone(cases: Sequence[Case], backend: Backend) -> Iterator[Result]:
    """On all of this computer's cores. Cases that share a build of the libraries go together."""
    grouped = sorted(cases, key=lambda case: case.configuration.defines)
    workers = min(os.cpu_count() or 1, len(cases))
    with ProcessPoolExecutor(workers) as pool:
        try:
            chunk = min(max(len(cases) // (4 * workers), 1), 4)
            yield from pool.map(partial(run, backend=backend), grouped, chunksize=chunk)
        finally:
            pool.shutdown(cancel_futures=True)


def _in_few_images(cases: Sequence[Case], backend: Backend, warn: Warn) -> Iterator[Result]:
    """A curve's cases share two images, with the study code and without, and one for two tiles."""
    groups: dict[tuple[str, bool, int], list[Case]] = {}
    for case in cases:
        groups.setdefault((case.curve.name, case.row.is_study, case.row.tiles), []).append(case)
    for group in groups.values():
        while group:
            try:
                for result in _run_image(tuple(group), backend, warn):
                    group.remove(result.case)  # a fallback need only run the rest
                    yield result
            except (UnavailableError, protocol.CutShortError) as error:
                if not (fallback := backend.fallback()):
                    raise
                backend, name = fallback
                warn(f"{error}; using {name}")


def run_all(
    cases: Sequence[Case], backend: Backend | None = None, warn: Warn = lambda _: None
) -> Iterator[Result]:
    """Results as they come, which is not in the order of `cases`."""
    backend = backend or boards.DEFAULT.backend()
    backend.prepare()
    if backend.is_simulator:
        return _each_alone(cases, backend)
    return _in_few_images(cases, backend, warn)
