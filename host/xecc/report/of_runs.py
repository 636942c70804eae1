"""The page of one run of the benchmark, or of several in the same charts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..base.tables import Table
from ..bench import gains, results
from ..bench.cases import Case, marked
from ..bench.gains import Operation
from ..bench.results import duration, times
from ..bench.stored import Run
from ..bench.table import SPLITS
from ..chips.observations import Timeline
from ..study import pages
from . import charts, summary, timeline
from .page import Page, cards, table
from .svg import NARROW, escape

Runs = Mapping[str, Run]
"""By a name for each."""
_Shown = dict[str, Operation]
"""What one chart has, by the name of its run."""

_FORKED = "As {}, but with a new <code>par</code> for each {}, as in Albahri's thesis."
_MEANINGS = {
    "none": "One core does it all.",
    "columns": "Each core sums some columns of every product, and one core reduces it.",
    "stages": "The cores take whole field operations side by side, and meet after each stage.",
    "columns+stages": "As stages, and cores that a stage leaves over share its products' columns.",
    "scheduled": "A core waits only for the results that it needs, so there are no meetings. The "
    "calls of <code>ecc_par.h</code> work so.",
    "columns/forked": _FORKED.format("columns", "product"),
    "stages/forked": _FORKED.format("stages", "stage"),
    "columns+stages/forked": _FORKED.format("columns+stages", "stage"),
}
_MANUAL = {
    "methods.md": "the algorithms, and the splits in full",
    "performance.md": "how each figure is measured, and other libraries beside ours",
    "study.md": "the published experiments beside ours",
    "simulator.md": "the timing model, and the evidence for it",
}


def provenance(runs: Runs) -> str:
    made = []
    for name, run in runs.items():
        wrong = sum(not row.verified for row in run.results)
        verdict = "Every one was checked, and right."
        verdict = f'<span class="wrong">{wrong} were wrong.</span>' if wrong else verdict
        lead = f"<b>{escape(name)}</b>: " * (len(runs) > 1)
        made.append(
            f"<p>{lead}{len(run.results)} results from <b>{escape(run.origin)}</b>. {verdict}</p>"
        )
    return "".join(made)


def _for_each_run(runs: Runs, make: Callable[[Run], Table]) -> str:
    made = ((name, table(make(run), stacks=True)) for name, run in runs.items())
    return "".join(f"<h3>{escape(name)}</h3>" * (len(runs) > 1) + x for name, x in made if x)


def add_summary(page: Page, runs: Runs) -> None:
    page.add("Summary", summary.NOTE, _for_each_run(runs, summary.of))
    page.add("Why the others do not win", summary.WHY_NOTE, _for_each_run(runs, summary.why))
    used = {row.split for run in runs.values() for row in run.results}
    entries = (
        f'<dt><i style="background:{charts.colour(x)}"></i>{x}</dt><dd>{_MEANINGS[x]}</dd>'
        for x in SPLITS
        if x in used
    )
    note = "A split is a way to share one operation among cores. Each has one colour on this page."
    page.add("The splits", note, f"<dl>{''.join(entries)}</dl>")


def _by_chart(runs: Runs) -> dict[str, _Shown]:
    """An operation has one chart for all the runs. So do those that each run alone has, if each has
    just one such on a curve, as with an old formula and a new."""
    found: dict[str, _Shown] = {}
    for name, run in runs.items():
        for operation in gains.operations(run):
            found.setdefault(operation.name, {})[name] = operation
    lone: dict[str, list[tuple[str, Operation]]] = {}
    for shown in (shown for shown in found.values() if len(shown) == 1 < len(runs)):
        ((name, operation),) = shown.items()
        lone.setdefault(operation.curve, []).append((name, operation))
    for own in lone.values():
        if sorted(name for name, _ in own) == sorted(runs):
            found[" and ".join(each.name for _, each in own)] = dict(own)
            for _, each in own:
                del found[each.name]
    return found


def _figures(shown: _Shown, is_named: bool) -> str:
    rows = ([*[name] * is_named, *results.cells(p)] for name, x in shown.items() for p in x.points)
    return table(Table([*["run"] * is_named, *results.HEADINGS], rows, 1 + is_named))


def _caption(shown: _Shown, is_named: bool) -> Iterator[str]:
    for name, operation in shown.items():
        if any(point.row.verified for point in operation.points):
            best = operation.best()
            how = f"{best.row.split} on {best.cores}" if best.cores > 1 else "one core"
            time = duration(best.row.cycles, best.run.clock_hz)
            words = f"{name}: " * is_named + f"Best is {how}, in {time}."
            if best.against_fastest and best.against_fastest != best.gain:
                words += (
                    f" Against the fastest one-core method, that is {times(best.against_fastest)}."
                )
            yield f"<p>{escape(words)}</p>"
        if not all(point.row.verified for point in operation.points):
            yield '<p class="wrong">WRONG RESULT: see the figures.</p>'


def _add_operations(page: Page, runs: Runs) -> None:
    names, is_named = list(runs), len(runs) > 1
    charted, others = [], []
    for title, shown in _by_chart(runs).items():
        if not (chart := charts.gains(title, shown, names)):
            others += [
                [title, *[name] * is_named, *results.cells(point)]
                for name, operation in shown.items()
                for point in operation.points
            ]
            continue
        body = page.figure(title, chart)
        if is_named and (chart := charts.durations(f"{title}, in time", shown, names)):
            body += page.figure(f"{title} time", chart)
        body += "".join(_caption(shown, is_named))
        charted.append(
            f"{body}<details><summary>Figures</summary>{_figures(shown, is_named)}</details>"
        )
    every = [point for run in runs.values() for point in gains.without_repeats(run)]
    note = (
        "A gain is against the same method on one core, so below 1 the cores slow it down. The "
        "cores of a tile share its issue slots, which sets the ceiling."
    )
    legend = f"<p>{'<br>'.join(map(escape, results.legend(every)))}</p>"
    page.add("Gain against cores", note, cards(charted) and cards(charted) + legend)
    headings = ["", *["run"] * is_named, *results.HEADINGS]
    note = "These were not timed both on one core and on several."
    page.add("Other results", note, table(Table(headings, others, 2 + is_named), stacks=True))


def timeline_cases(run: Run) -> list[Case]:
    """Each split of the run at its best, all on the same operation where that can be. It is the one
    with the most splits, and of those a single operation that gains most."""

    def rank(operation: Operation) -> tuple[int, bool, float]:
        case = operation.best().row.case_on(run.board)
        return (
            len(operation.by_split),
            bool(case and case.row.is_single_operation),
            operation.best().gain or 0,
        )

    chosen: dict[str, Case] = {}
    for operation in sorted(
        (x for x in gains.operations(run) if x.by_split), key=rank, reverse=True
    ):
        for split in operation.by_split.keys() - chosen.keys():
            if case := operation.best(split).row.case_on(run.board):
                chosen[split] = case
    return [chosen[split] for split in SPLITS if split in chosen]


def timeline_title(case: Case, drawn: Timeline) -> str:
    name = f"{case.curve.name} {case.op} {marked(case.method)}".removesuffix(" default")
    return f"{name}: {case.split} on {len(drawn.loads)}" if case.cores > 1 else f"{name}: one core"


def with_splits(runs: Runs, timelines: Mapping[Case, Timeline], origin: str) -> Page:
    """`origin` says where the timelines come from."""
    page = Page("xecc: one core against many", provenance(runs))
    add_summary(page, runs)
    _add_operations(page, runs)
    drawn = (
        page.figure(
            f"timeline {case.split}", timeline.chart(timeline_title(case, each), each, NARROW)
        )
        for case, each in timelines.items()
    )
    note = (
        f"One case of each split, from {escape(origin)}. <code>xecc profile --svg FILE</code> "
        "draws any other, and wider."
    )
    page.add("Who works and who waits", note, cards(drawn))
    page.manual = _MANUAL
    return page


def without_splits(runs: Runs) -> Page:
    """For processors with no splits to compare, so the curves and the methods are compared."""
    page = Page(
        f"xecc on {' and '.join(dict.fromkeys(x.board.title for x in runs.values()))}",
        provenance(runs),
    )
    by_op: dict[str, list[charts.Bar]] = {}
    for name, run in runs.items():
        for row in run.results:
            words = f"{row.curve} {marked(row.method)}".removesuffix(" default")
            words += f" on {row.cores}" * (not run.board.runs_firmware) + f", {name}" * (
                len(runs) > 1
            )
            figure = duration(row.cycles, run.clock_hz) if row.verified else "WRONG RESULT"
            nanoseconds = row.cycles * 10**9 // run.clock_hz
            by_op.setdefault(row.op, []).append(charts.Bar(words, figure, nanoseconds))
    drawn = (page.figure(op, charts.bars(op, bars)) for op, bars in by_op.items() if bars[1:])
    page.add("Time", "Shorter is better.", cards(drawn))
    for name, run in runs.items():
        listed, legend = pages.listing(run)
        page.add(
            f"Figures of {name}" if len(runs) > 1 else "Figures", escape(legend), table(listed)
        )
        if run.target in pages.PAGES:
            page.manual[pages.PAGES[run.target].name] = "the method, and the published figures"
    return page
