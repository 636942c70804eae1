"""xecc capture, xecc report and xecc compare."""

from __future__ import annotations

import argparse
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path

from rich import box
from rich.table import Table

from ..base import files, spreadsheet
from ..base.errors import ToolError
from ..base.tables import Figures
from ..bench import protocol, stored
from ..bench.runner import Result
from ..bench.stored import Row, Run
from ..chips.observations import Sample
from ..chips.xcore import captures as xscope
from ..chips.xcore import probes
from ..report import page, published, timeline
from ..targets import boards
from ..targets.application import PROBES
from . import common


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("capture", help="print an xscope capture (VCD or XMT) as CSV")
    parser.add_argument("file", type=Path, metavar="FILE")
    explained = "the program's .xscope file, which says what XTC's VCD does not: which are signed"
    parser.add_argument("--probes", type=Path, metavar="FILE", help=explained)
    parser.set_defaults(handler=_capture)

    parser = commands.add_parser("report", help="make an HTML page from results or a capture")
    add = parser.add_argument
    add(
        "file",
        type=Path,
        nargs="?",
        default=Path("bench.json"),
        metavar="FILE",
        help="JSON, VCD or XMT",
    )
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


def _write_page(path: Path, html: str) -> None:
    files.write(path, html.encode())
    common.show(f"Report: {files.real(path)}")


def write_report(path: Path, run: Run, fresh: Figures | None = None) -> page.Page:
    """`fresh` takes the place of recorded figures in the sections about published work."""
    sections = published.sections(run, fresh or {})
    if run.board.shares_work:
        made = page.of_results(run, timeline.measure(), sections)
    else:
        made = page.of_one_core(run, sections)
    if not run.board.runs_firmware:
        made.charts |= published.pictures(fresh or {})
    _write_page(path, made.html)
    return made


def _run_of(samples: Iterable[Sample], target: str) -> Run:
    board, rows = boards.BOARDS[target], []
    ours = (s for s in samples if s.probe in (*PROBES, xscope.MISSING_DATA))
    try:
        for report in protocol.read_reports(ours):
            cycles = report.cycles_on(board)
            rows.append(Row.of(Result(report.case, cycles, 0, report.is_right)))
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


def _report(arguments: argparse.Namespace) -> int:
    source, output = arguments.file, arguments.output
    common.check_outputs(output, arguments.csv, inputs=[source])
    if _is_json(source):
        run = stored.load(source)
    else:
        samples = xscope.read(source, common.warn)
        head = list(itertools.islice(samples, protocol.LONGEST_LAG))
        if all(sample.probe != PROBES[0] for sample in head):
            if arguments.csv or arguments.svg:
                raise ToolError(f"{source} has no benchmark results; 'xecc capture' gives its CSV")
            _write_page(output, page.of_capture(source.name, itertools.chain(head, samples)))
            return 0
        run = _run_of(itertools.chain(head, samples), arguments.target)
    if arguments.csv:
        files.write(arguments.csv, run.to_csv().encode())
    made = write_report(output, run)
    if arguments.svg:
        files.make_folder(arguments.svg)
        common.check_outputs(*(arguments.svg / name for name in made.charts), inputs=[source])
        for name, svg in made.charts.items():
            files.write(arguments.svg / name, svg.encode())
        common.show(f"{len(made.charts)} charts: {files.real(arguments.svg)}")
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
