"""One self-contained page: no script, and nothing that it has to fetch."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from ..base.tables import Table
from ..bench.cases import marked
from ..bench.results import duration
from ..bench.stored import Row, Run
from ..chips.observations import Sample
from . import charts, summary
from .charts import escape
from .timeline import Span

_STYLE = """
body{font:16px/1.45 system-ui,sans-serif;color:#222;background:#fff;max-width:76rem;margin:auto;padding:1rem;overflow-wrap:anywhere}
h2{margin:2.2rem 0 .3rem}h3{font-size:1rem;margin:0 0 .4rem}p{max-width:48rem}svg{max-width:100%;height:auto}
.cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,22rem),1fr));gap:1rem}
.card{border:1px solid #ddd;border-radius:6px;padding:.7rem;font-size:.87rem}
figure{margin:0}figure a{display:block;font-size:.8rem;color:#666}.summary tr+tr{border-top:1px solid #ddd}table{border-collapse:collapse}
.wrong{color:#b00;font-weight:bold}.wide{overflow-x:auto}.wide svg{min-width:40rem}
td,th{padding:.2rem .7rem;text-align:right;white-space:nowrap}.text{text-align:left}
.manual :is(td,th){text-align:left;border-bottom:1px solid #ddd}.manual table{border-collapse:collapse;font-size:.87rem}
.manual h3{font-size:1.15rem;margin-top:1.6rem}.manual li{max-width:46rem}.manual pre{overflow-x:auto}
"""
_Measure = Callable[[Row], tuple[int, str, str]]
"""A row's length of bar, its name and its figure."""
_API_OPS = ("keygen", "ecdh", "sign", "verify", "scalar-mul")


def _page(title: str, *parts: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>\n"
    ) + "\n".join(parts)


def _section(title: str, note: str, body: str) -> str:
    return f"<h2>{title}</h2><p>{note}</p>{body}" if body else ""


def _grouped(rows: Iterable[Row], name: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(name(row), []).append(row)
    return groups


def _table(table: Table, kind: str = "") -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        classes = (
            (' class="text"' if index < table.text_columns else "") for index in range(len(cells))
        )
        pairs = zip(classes, cells, strict=True)
        return "<tr>" + "".join(f"<{tag}{c}>{escape(cell)}</{tag}>" for c, cell in pairs) + "</tr>"

    rows = "".join([row("th", table.headings), *(row("td", cells) for cells in table.cells)])
    return f'<div class="wide {kind}"><table>{rows}</table></div>' if table.cells else ""


class Page:
    """The HTML, and each of its charts by the name of a file for it."""

    def __init__(self) -> None:
        self.html = ""
        self.charts: dict[str, str] = {}

    def figure(self, title: str, svg: str, kind: str = "") -> str:
        name = re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")[:60] or "chart"
        name += f"-{len(self.charts)}" if f"{name}.svg" in self.charts else ""
        self.charts[f"{name}.svg"] = svg
        link = f'<a download="{name}.svg" href="data:image/svg+xml,{quote(svg, " =/:")}">Save as SVG</a>'
        return f'<figure class="{kind}">{svg}{link}</figure>'

    def compare(self, groups: dict[str, list[Row]], measure: _Measure) -> str:
        """A chart for each group. One that has nothing to compare is a line of a table instead."""
        cards, alone = [], []
        for title, rows in groups.items():
            bars = [
                (
                    name,
                    figure if row.verified else "WRONG RESULT",
                    length,
                    charts.COLOURS[row.cores == 1],
                )
                for row in rows
                for length, name, figure in [measure(row)]
            ]
            if len(bars) > 1:
                cards.append(self.figure(title, charts.bars(title, bars), "card"))
            else:
                alone.append([title, *bars[0][:2]])
        charted = f'<div class="cards">{"".join(cards)}</div>' if cards else ""
        return charted + _table(Table(["", "", ""], alone, 2))


def _operation(row: Row) -> str:
    return f"{row.curve} {row.op} {marked(row.method)}".removesuffix(" default")


def _cores(row: Row) -> str:
    return "1 core" if row.cores == 1 else f"{row.cores} cores, {row.split}"


def _scaling_charts(run: Run) -> list[str]:
    """The operations that were timed on the most core counts."""
    usual = (r for r in run.results if r.split in ("none", "scheduled") and run.speed_up(r))
    groups = _grouped((row for row in usual if row.cores <= run.board.cores), _operation)
    most = max(map(len, groups.values()), default=0)
    series = [
        (name, sorted((row.cores, run.speed_up(row) or 0) for row in rows))
        for name, rows in groups.items()
        if len(rows) == most > 1
    ]
    size, ceiling = len(charts.COLOURS), run.board.most_speed_up
    return [
        charts.scaling(dict(series[i : i + size]), ceiling) for i in range(0, len(series), size)
    ]


def _provenance(run: Run) -> str:
    wrong = sum(not row.verified for row in run.results)
    verdict = (
        f'<b class="wrong">{wrong} were wrong.</b>'
        if wrong
        else "Every one was checked, and right."
    )
    return f"{len(run.results)} results from <b>{escape(run.origin)}</b>. {verdict}"


def of_one_core(run: Run, more_sections: Sequence[str]) -> Page:
    """For a processor with no splits to compare, so the curves and methods are compared."""

    def time(row: Row) -> tuple[int, str, str]:
        name = f"{row.curve} {marked(row.method)}".removesuffix(" default")
        name += "" if run.board.runs_firmware else f" on {row.cores}"
        return row.cycles, name, f"{row.cycles:,} · {duration(row.cycles, run.clock_hz)}"

    page = Page()
    cards = page.compare(_grouped(run.results, lambda row: row.op), time)
    what = "a whole call" if run.board.runs_firmware else "each number of multipliers"
    timings = _section("This run", f"Cycles and time for {what}. Shorter is better.", cards)
    page.html = _page(
        f"xecc on the {run.target}", f"<p>{_provenance(run)}</p>", timings, *more_sections
    )
    return page


def of_results(run: Run, spans: Sequence[Span], more_sections: Sequence[str] = ()) -> Page:
    def time(row: Row) -> tuple[int, str, str]:
        ratio = run.speed_up(row)
        figure = duration(row.cycles, run.clock_hz) + (f" · {ratio:.2f}x" if ratio else "")
        return row.cycles, _cores(row), figure

    def memory(row: Row) -> tuple[int, str, str]:
        return row.ram_bytes, f"{row.op}, {_cores(row)}", f"{row.ram_bytes / 1024:.1f} KB"

    groups = _grouped(run.results, _operation)
    studied = {
        n: rows
        for n, rows in groups.items()
        if any(r.split not in ("none", "scheduled") for r in rows)
    }
    others = {name: rows for name, rows in groups.items() if name not in studied}
    sized = [r for r in run.results if r.ram_bytes and r.method == "default"]
    sized = [row for row in sized if row.op in _API_OPS] or sized
    page = Page()
    page.html = _page(
        "xecc: one core against many",
        _section("Summary", summary.NOTE, _table(summary.of(run), "summary")),
        f"<p>{_provenance(run)} "
        "A speed-up is against the fastest one-core method. Orange is one core, and blue is several. "
        "A method with a star is variable-time.</p>",
        _section(
            "Speed-up against core count",
            "The tile's cores share its issue slots, which sets the ceiling.",
            "".join(page.figure("speed-up", chart) for chart in _scaling_charts(run)),
        ),
        _section(
            "One core against many",
            "Shorter is better.",
            page.compare(others, time),
        ),
        _section(
            "The three splits",
            "<b>columns</b> shares each product. <b>stages</b> runs independent steps side by side, and the "
            "cores meet after each stage. <b>scheduled</b> lets a core wait only for what it needs. A "
            "<b>forked</b> split has a <code>par</code> for each product or stage; otherwise a single "
            "operation is timed with its workers already waiting. Below 1x is a slow-down.",
            page.compare(studied, time),
        ),
        _section(
            "RAM",
            "The whole image and all its stacks.",
            page.compare(_grouped(sized, lambda r: f"{r.curve} RAM"), memory),
        ),
        _section(
            "One step, core by core",
            "Four doublings and one bucket addition of P-256 ECDH, always on the simulated startKIT.",
            page.figure("timeline", charts.timeline(spans), "wide"),
        ),
        *more_sections,
    )
    return page


@dataclass
class _Summary:
    first_ps: int
    last_ps: int
    count: int = 0
    least: float | None = None
    most: float | None = None


def of_capture(name: str, samples: Iterable[Sample]) -> str:
    """For a capture that is not the benchmark's."""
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
    table = Table(["probe", "records", "first (s)", "last (s)", "least", "most"], rows)
    note = "<p>This capture is not from app_ecc_bench. <code>xecc capture</code> lists its records.</p>"
    return _page(f"xscope capture {name}", note, _table(table))
