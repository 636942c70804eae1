"""No command loses a file, ends in a traceback, or trusts a damaged cache."""

import csv
import hashlib
import io
import json
import shutil
import stat
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from support import header_version, long, plant, xecc
from xecc import cli, curves
from xecc.base import cache, downloads, files, spreadsheet
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.bench.stored import Row, Run, to_csv
from xecc.codegen import soundness, stamp
from xecc.commands import common
from xecc.report import of_runs

STORED = Path(__file__).with_name("format_1")
VCD = "$var wire 32 0 A $end\n$enddefinitions $end\n"


def in_shell(command, folder):
    script = f'xecc() {{ "$0" -m xecc "$@"; }}; {command}'
    done = subprocess.run(
        ["sh", "-c", script, sys.executable], cwd=folder, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr
    assert "Exception ignored" not in done.stderr
    return done


@pytest.mark.parametrize("output", ["/dev/stdout >>", "/dev/fd/3 3>>", "link >>"])
def test_a_log_that_the_shell_opened_is_added_to(write, tmp_path, output):
    log = write("log", "old\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    assert in_shell(f"xecc run {STORED}/image.xe --stats {output} log", tmp_path).returncode == 7
    assert log.read_text().startswith("old\n")
    assert json.loads(log.read_text().splitlines()[-1])["exit_status"] == 7


@pytest.mark.parametrize("name", ["b.c", "b.xc", "b.S", "b.h", "config.xscope", "old.xe"])
def test_an_option_that_takes_an_input_does_not_overwrite_it(write, name):
    with pytest.raises(ToolError, match="would overwrite"):
        common.check_outputs(write(name, "mine"))


def test_the_commands_check_their_outputs(write, tmp_path):
    write("b.c", "mine")
    for command in ("run --stats b.c a.c", "bench --json b.c", "sign a.pem a.c -o b.c"):
        assert "would overwrite a source" in xecc(*command.split(), cwd=tmp_path).stderr
    assert (tmp_path / "b.c").read_text() == "mine"


def test_a_file_that_is_replaced_keeps_its_mode(write):
    path = write("a", "old")
    path.chmod(0o640)
    files.write(path, b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o640)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("capture a.vcd > /dev/full", "No space left"),
        ("schedule ladder > /dev/full", "No space left"),
        ("report a.vcd -o /dev/full", "No space left"),
        (f"report a.vcd -o {'x' * 300}", "too long"),
        (f"build {'x' * 300}.c", "too long"),
        ("report a.vcd -o loop", "symbolic links"),
        ("report a.vcd -o loop/a.html", "symbolic links"),
        ("run loop.c", "no such file"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_of_the_system_is_one_line(write, tmp_path, command, message):
    write("a.vcd", f"{VCD}b1 0\n")
    for name in ("loop", "loop.c"):
        (tmp_path / name).symlink_to(name)
    done = in_shell(f"xecc {command}", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr


def test_huge_numbers_in_a_capture(write, tmp_path, capsys):
    wide = write("a.vcd", f"{VCD}b{'1' * 20_000} 0\n")
    assert cli.main(["capture", str(wide)]) == 0
    assert capsys.readouterr().out.endswith(f"A,0,0x{'ff' * 2500}\n")
    assert cli.main(["report", str(wide), "-o", str(tmp_path / "a.html")]) == 0
    for text in (f"{VCD}#{'9' * 400}\nb1 0\n", f"$timescale 1e999999999 ns $end\n{VCD}"):
        assert cli.main(["report", str(write("a.vcd", text)), "-o", str(tmp_path / "a.html")]) == 1
        assert "is not VCD" in capsys.readouterr().err


def test_half_of_a_surrogate_pair(write):
    source = write("a.json", (STORED / "results.json").read_text().replace("builtin", "\\ud800"))
    done = xecc("compare", source, source)
    assert (done.returncode, done.stdout) == (1, "")
    assert "a.json is not the JSON of" in done.stderr


@pytest.mark.parametrize("cell", ["=1", " +1", "\n=1", "a\r=1", "a\r\n@b", "a;=1", "a\t-1", '"=1'])
def test_no_spreadsheet_finds_a_formula(cell):
    output = io.StringIO(newline="")
    spreadsheet.write(output, ["a", "b"], [[cell, -1]])
    _, (read, number) = csv.reader(io.StringIO(output.getvalue(), newline=""))
    assert (read.replace("'", ""), number) == (cell, "-1")
    pieces = read.translate(str.maketrans("\r;\t", "\n\n\n")).split("\n")
    assert not [piece for piece in pieces if piece.lstrip(' "').startswith(tuple("=+-@"))]


def test_the_work_of_a_report_grows_with_its_rows_and_no_faster():
    def steps(count):
        shapes = ("none", 1), ("scheduled", 4)
        rows = [
            Row("P-256", f"op{n}", "default", *x, 9, 9, True) for n in range(count) for x in shapes
        ]
        run, counted = Run("startkit", "builtin", 1, rows), []
        sys.setprofile(lambda *_: counted.append(0))
        try:
            to_csv({"": run})
            of_runs.without_splits({"": run})
            of_runs.timeline_cases(run)
            of_runs.with_splits({"a": run, "b": run}, {}, "")
        finally:
            sys.setprofile(None)
        return len(counted)

    assert steps(200) < 4.2 * steps(50)


def test_the_version_and_ranges_of_cores():
    assert xecc("--version").stdout == f"xecc {header_version()}\n"
    assert list(common.read_cores("2-4")) == [2, 3, 4]
    for text in ("4-2", "0-3", "1-9", "-1", "1-"):
        with pytest.raises(ToolError, match="range of core counts"):
            common.read_cores(text)


@pytest.mark.parametrize("damage", [b"", b"whol", b"WHOLE"])
def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("XECC_CACHE", str(tmp_path))
    made = []
    for _ in range(2):
        for _ in range(2):
            assert cache.text(["key"], ".s", lambda: made.append(0) or "whole") == "whole"
            assert (cache.folder_with("a.h", "whole") / "a.h").read_text() == "whole"
        for path in [*tmp_path.glob("*.s"), *tmp_path.glob("*/a.h")]:
            path.write_bytes(damage)
    assert len(made) == 2


@long
def test_a_program_runs_from_a_cache_that_was_cut_short(write, tmp_path, monkeypatch):
    monkeypatch.setenv("XECC_CACHE", str(tmp_path / "cache"))
    source = write("a.c", "int main(void) { return 7; }")
    assert xecc("run", source).returncode == 7
    for path in (path for path in (tmp_path / "cache").rglob("*") if path.suffix in (".so", ".s")):
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert xecc("run", source).returncode == 7


def test_a_download_must_have_its_pinned_hash(tmp_path, monkeypatch):
    def source(data):
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w") as packed:
            member = tarfile.TarInfo("top/src/a.c")
            member.size = len(data)
            packed.addfile(member, io.BytesIO(data))
        line = f"{hashlib.sha256(b'good').hexdigest()}  a.c\n"
        pinned = hashlib.sha256(line.encode()).hexdigest()
        return downloads.Pinned(archive.getvalue, "src", ("*.c",), pinned)

    monkeypatch.setenv("XECC_CACHE", str(tmp_path))
    with pytest.raises(ToolError, match="not the pinned"):
        downloads.fetch("it", source(b"evil"))
    assert list(tmp_path.iterdir()) == []
    for _ in range(2):
        path = downloads.fetch("it", source(b"evil"), source(b"good")) / "a.c"
        assert path.read_bytes() == b"good"
        path.write_bytes(b"damaged")


@pytest.fixture
def checkout(tmp_path):
    for name in ("host", "lib_ecc", "lib_ecc_par", "app_ecc_bench"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_stale_generated_files_are_noticed(checkout):
    assert stamp.staleness(checkout) is None
    plant(next(checkout.rglob("ecc_p256.S")), "lmul", "ladd")
    assert "they have been edited" in stamp.staleness(checkout)
    plant(next(checkout.rglob("formulas.py")), "+", "-")
    done = in_shell("PYTHONPATH=host xecc bench --op sha256 --split stages", checkout)
    assert "generated files are stale: the generator, a formula" in done.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("a = -3", "a = 5", "formulas only for"),
        ("h = 1", "h = 4", "formulas only for"),
        ("h = 1", "", "just these keys"),
        ("h = 1", 'h = "1"', "h must be of type int"),
        ("h = 1", "h = ", "is not TOML"),
        ("modulus = 0xf", "modulus = 0x1f", "must be a prime"),
        ("[163, 7, 6, 3, 0]", "[162, 7, 6, 3, 0]", "odd degree"),
        ("gx = 0x1", "gx = 0x2", "generator is not on it"),
        ("n = 0xf", "n = 0xe", "n is not"),
    ],
)
def test_a_row_of_the_curve_table_is_refused_by_name(write, right, wrong, message):
    table = write("curves.toml", next(ROOT.glob("host/**/curves.toml")).read_text())
    plant(table, right, wrong)
    with pytest.raises(ToolError, match=message):
        soundness.check(curves.load(table)[0])


def test_a_refused_curve_table_is_one_line(checkout):
    plant(next(checkout.rglob("curves.toml")), "a = -3", "a = 5")
    for command in ("xecc bench", '"$0" -m xecc.commands.generate'):
        done = in_shell(f"PYTHONPATH=host {command}", checkout)
        assert "the curve secp128r1 is not supported" in done.stderr
