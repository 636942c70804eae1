"""The page of a capture that is not the benchmark's."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..base.tables import Table
from ..chips.observations import Sample
from .page import Page, table


@dataclass
class _Summary:
    first_ps: int
    last_ps: int
    count: int = 0
    least: float | None = None
    most: float | None = None


def page(name: str, samples: Iterable[Sample]) -> Page:
    probes: dict[str, _Summary] = {}
    for sample in samples:
        seen = probes.setdefault(sample.probe, _Summary(sample.time_ps, sample.time_ps))
        seen.count, seen.last_ps = seen.count + 1, sample.time_ps
        if not isinstance(sample.value, bytes):
            seen.least = sample.value if seen.least is None else min(seen.least, sample.value)
            seen.most = sample.value if seen.most is None else max(seen.most, sample.value)
    rows = [
        (probe, f"{s.count:,}", f"{s.first_ps / 1e12:.6f}", f"{s.last_ps / 1e12:.6f}", *(
            "" if value is None else str(value) for value in (s.least, s.most)))
        for probe, s in probes.items()
    ]  # fmt: skip
    note = "This capture is not from app_ecc_bench. <code>xecc capture</code> lists its records."
    made = Page(f"xscope capture {name}", f"<p>{note}</p>")
    headings = ["probe", "records", "first (s)", "last (s)", "least", "most"]
    made.add("Probes", "", table(Table(headings, rows)))
    return made
