"""xecc capture, xecc report and xecc compare."""

import csv
import itertools
import json
import re
import tracemalloc
from xml.etree import ElementTree

import pytest

from support import xecc
from xecc import curves
from xecc.bench import cases, protocol, runner
from xecc.bench.cases import Case
from xecc.bench.table import METHODS, OPS, SPLITS
from xecc.chips.xcore import captures as xscope
from xecc.chips.xcore import probes
from xecc.chips.xcore.probes import Probe, Record
from xecc.chips.xcore.simulator import Simulator
from xecc.report import timeline
from xecc.targets import application, xcore

XMT = '<XtEvents><XtEventType Id="0" Name="A"/>\n{}</XtEvents>'
RECORD = '<Record Type="0" Start="{0}" End="{0}" User="{1}"/>\n'
ROW = {"curve": "P-256", "op": "ecdh", "method": "default", "split": "none", "cores": 1}
ROW |= {"cycles": 4000, "ram_bytes": 12000, "verified": True}
PARALLEL = ROW | {"split": "scheduled", "cores": 4, "cycles": 1600}


def document(*rows, **changes):
    head = {"format": 1, "target": "startkit", "backend": "builtin", "clock_hz": 500_000_000}
    return json.dumps(head | {"results": rows} | changes)


def read(path):
    warnings = []
    return list(xscope.read(path, warnings.append)), warnings


@pytest.mark.parametrize(
    ("name", "pattern", "is_cut"),
    [
        ("memlp-float.vcd", r"^[brl]\S+ ", False),
        ("startkit-records.xmt", "<Record ", False),
        ("startkit-empty.xmt", "<Record ", False),
        ("startkit-truncated.xmt", "<Record [^>]*/>", True),
    ],
)
def test_real_captures(shared, tmp_path, name, pattern, is_cut):
    path = shared(f"xscope-captures/{name}")
    done = xecc("capture", path)
    assert (done.returncode, "cut off" in done.stderr) == (0, is_cut)
    assert len(done.stdout.splitlines()) - 1 == len(re.findall(pattern, path.read_text(), re.M))
    assert xecc("report", path, cwd=tmp_path).returncode == 0
    assert name in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("form", ["vcd", "xmt"])
def test_a_capture_cut_anywhere_gives_only_true_records(write, form):
    pairs = [(1000, 1234), (2000, 77), (3000, 65535)]
    text = XMT.format("".join(RECORD.format(tick * 10_000, value) for tick, value in pairs))
    if form == "vcd":
        text = probes.to_vcd([Probe("A")], [Record(0, *pair) for pair in pairs])
    whole, warnings = read(write("whole", text))
    assert (whole, warnings) == ([xscope.Sample("A", t * 10_000, v) for t, v in pairs], [])
    for size in range(1, len(text) - 1):
        samples, warnings = read(write("cut", text[:size]))
        assert samples == whole[: len(samples)]
        ends_a_line = "\n" in text[size - 1 : size + 1]
        assert warnings or (form == "vcd" and ends_a_line), size
    assert len(samples) >= 2


def test_a_signed_probe_in_xmt(write):
    text = XMT.replace('"A"', '"A" UserType="2"').format(RECORD.format(1, 2**32 - 5))
    assert read(write("a.xmt", text))[0][0].value == -5


def test_a_timer_that_wraps(write):
    ticks = [2**32 - 5, 7, 2**31, 2**32 - 1, 3]
    expected = [2**32 - 5, 2**32 + 7, 2**32 + 2**31, 2**33 - 1, 2**33 + 3]
    vcd = probes.to_vcd([Probe("A")], [Record(0, tick, 1) for tick in ticks])
    for text in (vcd, XMT.format("".join(RECORD.format(tick * 10_000, 1) for tick in ticks))):
        assert [sample.time_ps // 10_000 for sample in read(write("a", text))[0]] == expected


@pytest.mark.parametrize("form", ["vcd", "xmt"])
def test_memory_does_not_grow_with_the_capture(write, form):
    def peak(count):
        vcd = probes.to_vcd([Probe("A")], []) + "#5\nb101 0\n" * count
        path = write("long", vcd if form == "vcd" else XMT.format(RECORD.format(5, 5) * count))
        tracemalloc.start()
        assert sum(1 for _ in xscope.read(path, print)) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(50_000) < peak(15_000) + 100_000


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("capture", "", "it is empty"),
        ("capture", "probe,time\n", "neither a VCD nor an XMT"),
        ("capture", "<html></html>", "starts with <html>"),
        ("capture", "$enddefinitions $end\nb12 0\n", "line 2 is not VCD"),
        ("report", "{", "is not the JSON of"),
        ("report", document(ROW, format=2), "has format 2"),
        ("report", document(ROW, target="xs9"), "is for the target 'xs9'"),
        ("report", document(ROW, ROW | {"cycles": "9"}), "at `$.results[1].cycles`"),
    ],
)
def test_a_bad_file_is_refused(write, tmp_path, command, text, message):
    done = xecc(command, write("input", text), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert not (tmp_path / "report.html").exists()


def test_the_page_and_the_csv_keep_users_text_as_text(write, tmp_path):
    odd = ROW | {"curve": "=1+1<script>"}
    source = write(
        "a.json", document(ROW, PARALLEL, odd, PARALLEL | {"op": "x", "verified": False})
    )
    assert xecc("report", source, "--csv", "a.csv", cwd=tmp_path).returncode == 0
    page = (tmp_path / "report.html").read_text()
    assert not re.search(r"<script|\b(src|href)=\"(?!data:)|url\(", page)
    for wanted in (
        "=1+1&lt;script&gt;",
        "2.50x",
        "4x ceiling",
        "11.7 KB",
        "1 were wrong",
        "core 3",
    ):
        assert wanted in page
    assert all(
        ElementTree.fromstring(svg) is not None for svg in re.findall("(?s)<svg.*?</svg>", page)
    )
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert (rows[1]["speed_up"], rows[1]["microseconds"]) == ("2.500", "3.200")
    assert rows[2]["curve"] == "'=1+1<script>"
    assert "would be overwritten" in xecc("report", source, "-o", source).stderr


def test_the_report_opens_with_the_summary_and_saves_its_charts(write, tmp_path):
    lone, odd = ROW | {"op": "sign"}, [row | {"op": "../x\0"} for row in (ROW, PARALLEL)]
    source = write("a.json", document(ROW, PARALLEL, lone, *odd))
    assert xecc("report", source, "--svg", "charts", cwd=tmp_path).returncode == 0
    page = (tmp_path / "report.html").read_text()
    assert re.findall("<h2>(.*?)<", page)[0] == "Summary"
    assert re.search(
        r"P-256 ECDH</td><td[^>]*>scheduled on 4</td><td>8.00 us</td><td>3.20 us", page
    )
    assert ">P-256 sign</td>" in page  # in a table, since one bar compares nothing
    saved = sorted((tmp_path / "charts").iterdir())
    names = ["p-256-ecdh", "p-256-ram", "p-256-x", "speed-up", "timeline"]
    assert [path.stem for path in saved] == names
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in saved)
    assert page.count("Save as SVG") == len(saved)


def test_a_capture_of_the_benchmark_becomes_checked_results(write, tmp_path):
    case = Case(curves.find("secp128r1"), "ecdh", "default", "scheduled", 3)
    simulator = Simulator(xcore.bench_image(runner.job_for([case])))
    simulator.run()
    capture = write(
        "a.vcd", probes.to_vcd(tuple(map(probes.Probe, application.PROBES)), simulator.records[:-6])
    )
    done = xecc("report", capture, "--csv", "a.csv", cwd=tmp_path)
    assert "it has 1 whole results" in done.stderr
    expected = f"secp128r1,ecdh,default,scheduled,3,{runner.run(case).cycles},0,True"
    assert expected in (tmp_path / "a.csv").read_text()


def test_case_numbers_are_distinct_and_stay_as_released():
    every = cases.select(curves.CURVES, OPS, METHODS, SPLITS, range(1, 9))
    assert len(set(map(protocol.number_of, every))) == len(every)
    assert (
        protocol.number_of(Case(curves.find("K-163"), "scalar-mul", "ladder", "stages", 3))
        == 0x09072203
    )
    assert tuple(probes.read(application.FOLDER / "config.xscope")) == tuple(
        map(probes.Probe, application.PROBES)
    )


def test_the_timeline_covers_one_step_on_each_core():
    spans = timeline.measure()
    step = runner.run(Case(curves.find("P-256"), "ecdh", "default", "scheduled", 4)).cycles / 64
    assert 0.7 * step < max(span.end for span in spans) < step  # the rest is after the 64 steps
    assert {span.activity for span in spans} == set(timeline.ACTIVITIES)
    for core in range(4):
        own = [span for span in spans if span.core == core]
        assert {"multiply", "add"} <= {span.activity for span in own}
        assert all(a.start < b.start for a, b in itertools.pairwise(own))


def test_compare(write):
    first = write("a.json", document(ROW, PARALLEL))
    second = write("b.json", document(ROW | {"cycles": 4100}, ROW | {"op": "sign"}, backend="xrun"))
    output = xecc("compare", first, second).stdout
    assert re.search(r"4,000 +4,100 +\+2\.50%", output)
    assert "B: a board" in output
    assert "1 cases in common" in output
    assert xecc("compare", first, write("c.json", document())).returncode == 1
