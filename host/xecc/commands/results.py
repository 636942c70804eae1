"""xecc capture, xecc report and xecc compare."""

from __future__ import annotations

import argparse
import itertools
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from rich import box
from rich.table import Table

from ..base import files, spreadsheet
from ..base.errors import ToolError
from ..bench import protocol, runner, stored
from ..bench.runner import Result
from ..bench.stored import Row, Run
from ..chips.observations import Sample
from ..chips.xcore import captures as xscope
from ..chips.xcore import probes
from ..report import charts, of_capture, of_runs
from ..report.page import Page
from ..targets import boards
from ..targets.application import PROBES
from ..targets.backend import Choices
from . import common

_MOST_RUNS = len(charts.RUN_DASHES)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("capture", help="print an xscope capture (VCD or XMT) as CSV")
    parser.add_argument("file", type=Path, metavar="FILE")
    explained = "the program's .xscope file, which says what XTC's VCD does not: which are signed"
    parser.add_argument("--probes", type=Path, metavar="FILE", help=explained)
    parser.set_defaults(handler=_capture)

    parser = commands.add_parser("report", help="make an HTML page from results or a capture")
    add = parser.add_argument
    explained = f"up to {_MOST_RUNS} of JSON, VCD or XMT, for the same charts (default: bench.json)"
    add("files", type=Path, nargs="*", default=[Path("bench.json")], metavar="FILE", help=explained)
    add("-o", "--output", type=Path, default=Path("report.html"), metavar="FILE")
    add("--csv", type=Path, metavar="FILE", help="also write the results there")
    add("--svg", type=Path, metavar="FOLDER", help="also save each chart there")
    common.add_target(parser, boards.WITH_XMOS_TOOLS, "the board of a capture")
    parser.set_defaults(handler=_report)

    parser = commands.add_parser("compare", help="set two result files side by side")
    parser.add_argument("first", type=Path, metavar="A.json")
    parser.add_argument("second", type=Path, metavar="B.json")
    parser.set_defaults(handler=_compare)


def _cells(sample: Sample) -> tuple[object, ...]:
    whole, fraction = divmod(sample.time_ps, 1000)
    value = f"0x{sample.value.hex()}" if isinstance(sample.value, bytes) else sample.value
    return sample.probe, f"{whole}.{fraction:03}" if fraction else str(whole), value


def _capture(arguments: argparse.Namespace) -> int:
    declared = probes.read(arguments.probes) if arguments.probes else []
    signed = {number for number, probe in enumerate(declared) if probe.data_type == "INT"}
    samples = xscope.read(arguments.file, common.warn, signed)
    first = list(itertools.islice(samples, 1))  # a file that is refused prints nothing
    rows = map(_cells, itertools.chain(first, samples))
    spreadsheet.write(sys.stdout, ["probe", "time_ns", "value"], rows)
    return 0


def write_page(path: Path, page: Page) -> None:
    files.write(path, page.html(files.real(path).parent).encode())
    common.show(f"Report: {files.real(path)}")


def page_of(runs: Mapping[str, Run], choices: Choices | None = None) -> Page:
    """The timelines are of the first xCORE run's cases, on our simulator, with those choices."""
    first = next((run for run in runs.values() if run.board.shares_work), None)
    if first is None:
        return of_runs.without_splits(runs)
    backend = first.board.backend(choices=replace(choices or Choices(), timeline=True))
    wanted = of_runs.timeline_cases(first)
    drawn = {x.case: x.timeline for x in runner.run_all(wanted, backend)} if wanted else {}
    origin = replace(first, backend=backend.name, clock_hz=first.board.clock_hz).origin
    return of_runs.with_splits(runs, {x: own for x in wanted if (own := drawn[x])}, origin)


def _run_of(samples: Iterable[Sample], target: str) -> Run:
    board, rows = boards.BOARDS[target], []
    ours = (s for s in samples if s.probe in (*PROBES, xscope.MISSING_DATA))
    try:
        for report in protocol.read_reports(ours):
            cycles = report.cycles_on(board)
            rows.append(Row.of(Result(report.case, cycles, 0, report.is_right), board))
    except protocol.CutShortError:
        common.warn(
            f"the capture stops before the benchmark's end; it has {len(rows)} whole results"
        )
    return Run(target, "capture", board.clock_hz, rows)


def _is_json(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return stream.read(512).lstrip(b"\0\xef\xbb\xbf\xff\xfe \t\r\n")[:1] in (b"{", b"[")
    except OSError as error:
        raise ToolError(f"cannot read {path}: {error.strerror}") from None


def _read(source: Path, target: str) -> Run | Iterable[Sample]:
    """The results in a file, or the records of a capture that is not the benchmark's."""
    if _is_json(source):
        return stored.load(source)
    samples = xscope.read(source, common.warn)
    head = list(itertools.islice(samples, protocol.LONGEST_LAG))
    whole = itertools.chain(head, samples)
    return _run_of(whole, target) if any(sample.probe == PROBES[0] for sample in head) else whole


def _names(sources: Sequence[Path]) -> list[str]:
    """The shortest that tell the files apart."""
    if len(sources) > _MOST_RUNS:
        raise ToolError(f"a report takes up to {_MOST_RUNS} files, and there are {len(sources)}")
    for names in ([x.stem for x in sources], [x.name for x in sources], list(map(str, sources))):
        if len(set(names)) == len(names):
            return names
    raise ToolError("the same file is given twice")


def _report(arguments: argparse.Namespace) -> int:
    sources, output, runs = arguments.files, arguments.output, dict[str, Run]()
    common.check_outputs(output, arguments.csv, inputs=sources)
    for name, source in zip(_names(sources), sources, strict=True):
        found = _read(source, arguments.target)
        if isinstance(found, Run):
            runs[name] = found
        elif arguments.csv or arguments.svg or sources[1:]:
            raise ToolError(f"{source} has no benchmark results; 'xecc capture' gives its CSV")
        else:
            write_page(output, of_capture.page(source.name, found))
            return 0
    if arguments.csv:
        files.write(arguments.csv, stored.to_csv(runs).encode())
    write_page(output, page := page_of(runs))
    if arguments.svg:
        files.make_folder(arguments.svg)
        common.check_outputs(*(arguments.svg / name for name in page.charts), inputs=sources)
        for name, svg in page.charts.items():
            files.write(arguments.svg / name, svg.encode())
        common.show(f"{len(page.charts)} charts: {files.real(arguments.svg)}")
    return 0


def _compare(arguments: argparse.Namespace) -> int:
    runs = stored.load(arguments.first), stored.load(arguments.second)
    first, second = ({row.key: row for row in run.results} for run in runs)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in (
        "curve",
        "op",
        "method",
        "split",
        "cores",
        "A cycles",
        "B cycles",
        "B against A",
    ):
        table.add_column(heading, justify="right" if " " in heading else "left", overflow="fold")
    changes = []
    for key in first | second:
        a, b = first.get(key), second.get(key)
        cells = ["-" if r is None else f"{r.cycles:,}" if r.verified else "WRONG" for r in (a, b)]
        if a and b and a.verified and b.verified and a.cycles:
            changes.append(b.cycles / a.cycles - 1)
            cells.append(f"{changes[-1]:+.2%}")
        table.add_row(*map(str, key), *cells)
    common.show(f"A: {runs[0].origin}\nB: {runs[1].origin}", table)
    if not changes:
        raise ToolError("the two files have no right result for the same case")
    common.show(
        f"{len(changes)} cases in common. The largest difference is {max(changes, key=abs):+.2%}."
    )
    return 0
