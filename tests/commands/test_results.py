"""xecc capture, xecc report and xecc compare."""

import re
import tracemalloc

import pytest

from support import xecc
from support.results import PARALLEL, ROW, document
from xecc import curves
from xecc.bench import cases, protocol, runner
from xecc.bench.cases import Case
from xecc.bench.table import METHODS, OPS, SPLITS
from xecc.chips.xcore import captures as xscope
from xecc.chips.xcore import probes
from xecc.chips.xcore.probes import Probe, Record
from xecc.chips.xcore.simulator import Simulator
from xecc.targets import application, xcore

XMT = '<XtEvents><XtEventType Id="0" Name="A"/>\n{}</XtEvents>'
RECORD = '<Record Type="0" Start="{0}" End="{0}" User="{1}"/>\n'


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


def test_compare(write):
    first = write("a.json", document(ROW, PARALLEL))
    second = write("b.json", document(ROW | {"cycles": 4100}, ROW | {"op": "sign"}, backend="xrun"))
    output = xecc("compare", first, second).stdout
    assert re.search(r"4,000 +4,100 +\+2\.50%", output)
    assert "B: a board" in output
    assert "1 cases in common" in output
    assert xecc("compare", first, write("c.json", document())).returncode == 1
