"""The page of xecc report: what it says of a run, and how it looks in a browser."""

import csv
import html
import json
import re
import subprocess
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from support import long, need, xecc
from support.results import PARALLEL, ROW, document
from xecc.bench import cases, figures, stored
from xecc.bench.stored import Row, Run
from xecc.curves import find
from xecc.report import of_runs, summary
from xecc.targets.boards import STARTKIT

PRODUCT = ROW | {"op": "field-mul", "cycles": 1000}


def run_of(*rows, target="startkit"):
    return Run(target, "builtin", 500_000_000, [Row(**row) for row in rows])


def charts(**runs):
    return of_runs.with_splits(runs, {}, "").charts


def points(svg):
    return re.findall(r"<title>([^<]*\. On \d+: [^<]*)</title>", svg)


def test_one_core_can_win_the_summary():
    shared = (PRODUCT | {"split": "columns", "cores": n, "cycles": 1000 + n} for n in (5, 4))
    ((_, winner, alone, best, columns, *_),) = summary.of(run_of(PRODUCT, *shared)).cells
    assert (winner, alone, best, columns) == ("one core", "2.00 us", "2.00 us", "1.00x/4")


def test_what_limits_a_split():
    run = run_of(ROW | {"slots": 1000}, PARALLEL | {"cycles": 2000, "slots": 1500})
    assert summary.why(run).cells == [["P-256 ECDH", "", "", "", "3.0 of 4, +50%"]]
    assert summary.why(run_of(ROW, PARALLEL)).cells == []


@pytest.mark.parametrize(("target", "most"), [("startkit", 4), ("xcoreai", 5)])
def test_a_file_with_no_cores_used_does_not_repeat_a_point(target, most):
    run = run_of(ROW, *(PARALLEL | {"cores": n} for n in range(2, 9)), target=target)
    chart = charts(a=run)["p-256-ecdh.svg"]
    assert [int(re.search(r"On (\d)", x)[1]) for x in points(chart)] == [*range(1, most + 1)]
    assert f"{most}x ceiling" in chart


def test_a_gain_is_against_its_own_method_and_mechanism(tmp_path):
    slow = ROW | {"op": "scalar-mul", "method": "double-add", "cycles": 7720}
    rows = [ROW | {"op": "scalar-mul", "cycles": 3800}, slow]
    rows += [slow | {"split": "stages", "cores": 4, "cycles": 4000}]
    rows += [slow | {"split": "stages/forked", "cores": n, "cycles": 9000 // n} for n in (1, 2)]
    rows += [slow | {"split": "columns/forked", "cores": 4}]
    page = of_runs.with_splits({"a": run_of(*rows)}, {}, "")
    chart = page.charts["p-256-scalar-mul-double-add.svg"]
    assert "stages: 1.93x on 4" in chart
    assert "stages/forked: 2.00x on 2" in chart
    assert "columns/forked" not in chart  # it has no baseline of its own, so it has no gain
    assert "Against the fastest one-core method, that is 0.95x." in page.html(tmp_path)


def test_several_runs_share_their_charts(write, tmp_path):
    own = ROW | {"op": "my-add"}, PARALLEL | {"op": "my-add", "cycles": 1000}
    old = ROW | {"op": "coz-add"}, PARALLEL | {"op": "coz-add"}
    write("old.json", document(ROW, PARALLEL, *old))
    write("new.json", document(ROW, PARALLEL | {"cores": 5}, *own, target="xcoreai"))
    done = xecc("report", "old.json", "new.json", "--svg", "s", "--csv", "a.csv", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    chart = (tmp_path / "s/p-256-ecdh.svg").read_text()
    for words in ("old, scheduled: 2.50x on 4", "new, scheduled: 2.50x on 5", "4x c", "5x c"):
        assert words in chart
    both = (tmp_path / "s/p-256-coz-add-and-p-256-my-add-time.svg").read_text()
    assert "old, scheduled: 3.20 us on 4" in both
    assert "new, scheduled: 2.00 us on 4" in both
    rows = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert [row["run"] for row in rows] == 4 * ["old"] + 4 * ["new"]
    assert "given twice" in xecc("report", "old.json", "old.json", cwd=tmp_path).stderr


def test_the_page_and_the_csv_keep_users_text_as_text(write, tmp_path):
    odd = [row | {"curve": "=1+1<script>", "op": "../x\0"} for row in (ROW, PARALLEL)]
    odd += [odd[1] | {"split": "<script>", "cores": 2**60, "slots": 2**62}]
    odd += [row | {"op": "zero", "cycles": 0} for row in (ROW, PARALLEL)]
    source = write("a.json", document(ROW, PARALLEL, *odd, PARALLEL | {"verified": False}))
    done = xecc("report", source, "--csv", "a.csv", "--svg", "charts", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "report.html").read_text()
    assert not re.search(r"<script|\bsrc=|url\(|href=\"\w+:(?!image)", page)
    for wanted in ("=1+1&lt;script&gt;", "2.50x", "11.7 KB", "1 were wrong", "WRONG", "core 3"):
        assert wanted in page
    saved = sorted((tmp_path / "charts").iterdir())
    assert [path.stem for path in saved] == ["1-and-1-script-x", "p-256-ecdh", "timeline-scheduled"]
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in saved)
    assert page.count("Save as SVG") == len(saved)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert (rows[1]["speed_up"], rows[1]["microseconds"]) == ("2.500", "3.200")
    assert rows[2]["curve"] == "'=1+1<script>"
    assert "would be overwritten" in xecc("report", source, "-o", source).stderr


def test_every_link_leads_somewhere(tmp_path):
    page = of_runs.with_splits({"a": run_of(ROW, PARALLEL)}, {}, "").html(tmp_path)
    assert re.findall('<h2 id="(.*?)"', page) == re.findall('href="#(.*?)"', page)
    linked = re.findall('href="((?!#|data:).*?)"', page)
    assert linked
    assert all((tmp_path / unquote(address)).is_file() for address in linked)


_MEASURE = """<iframe src="report.html" style="border:0" width={} height=900 onload="
const page = contentDocument, root = page.documentElement, width = root.clientWidth;
const outside = (part, box) => {{
    const own = part.getBoundingClientRect();
    return own.width && (own.left < box.left - 1 || own.right > box.right + 1);
}};
const cut = [...page.querySelectorAll('svg text')].filter(
    text => outside(text, text.closest('svg').getBoundingClientRect()));
const hidden = [...page.querySelectorAll('.stacks td, svg')].filter(
    part => outside(part, {{left: 0, right: width}}));
document.title = JSON.stringify({{height: root.scrollHeight, over: root.scrollWidth - width,
    cut: [...cut, ...hidden].map(part => part.textContent)}});
"></iframe>"""


def in_chromium(folder, width):
    (folder / "frame.html").write_text(_MEASURE.format(width))
    options = "--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom"
    command = [need("chromium"), *options, f"--user-data-dir={folder}/own", folder / "frame.html"]
    dom = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))


@long
def test_the_page_of_the_default_run_in_a_browser(write, tmp_path):
    names = set(map(str, cases.select([find("P-256"), find("K-163")])))
    recorded = {name: row for name, row in figures.load()["bench"].items() if name in names}
    source = write("bench.json", figures.recorded_run(recorded, STARTKIT).to_json())
    assert len(stored.load(source).results) == len(names)
    assert xecc("report", cwd=tmp_path).returncode == 0
    page = tmp_path / "report.html"
    assert page.read_text().count('download="timeline-') == 4
    for width, longest in ((1280, 6500), (390, 14000)):
        seen = in_chromium(tmp_path, width)
        assert (seen["cut"], seen["over"]) == ([], 0)
        assert seen["height"] < longest
    page.write_text(page.read_text().replace("scheduled: ", 40 * "w" + " scheduled: "))
    assert in_chromium(tmp_path, 390)["cut"]
