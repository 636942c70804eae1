"""xecc rtl, and the benchmark of the VHDL processor."""

import json
import os
import subprocess
import sys

import pytest

from support import long, need, plant, xecc
from xecc import curves
from xecc.bench import figures, runner
from xecc.bench.cases import Case
from xecc.chips.fpga import netlist
from xecc.targets import boards, processor


def run_bench_in_ghdl(folder):
    names = sorted(path.name for path in folder.glob("*.vhd"))
    subprocess.run([need("ghdl"), "-a", "--std=08", *names], cwd=folder, check=True)
    command = ["ghdl", "--elab-run", "--std=08", "tb_ecc_top"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@long
@pytest.mark.parametrize(
    "options",
    [["--method", "Double-Add/3", "-m", 2, "--key", "0x1d"], ["--target", "fpga-dsp", "-m", 1]],
)
def test_the_test_bench_passes_and_fails_on_a_planted_fault(tmp_path, options):
    folder = tmp_path / "a b"
    done = xecc("rtl", "--curve", "secp128r1", *options, "-o", folder)
    assert done.returncode == 0
    assert ("depends on the key" in done.stderr) == ("--key" in options)
    passed = run_bench_in_ghdl(folder)
    assert (passed.returncode, "PASS" in passed.stdout) == (0, True)
    assert "warning" not in passed.stdout
    plant(folder / "ecc_subtractor.vhd", "+ (P & '0')", "+ (P & '1')")
    failed = run_bench_in_ghdl(folder)
    assert (failed.returncode, "is wrong" in failed.stdout) == (1, True)


def test_only_the_constants_and_the_rom_depend_on_the_choices(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    assert xecc("rtl", "-o", first).returncode == 0
    options = "--curve", "secp160r1", "--method", "fibonacci/2", "--multipliers", 1
    assert xecc("rtl", *options, "--target", "fpga-dsp", "-o", second).returncode == 0
    differ = {p.name for p in first.iterdir() if p.read_text() != (second / p.name).read_text()}
    assert differ == {"ecc_constants.vhd", "ecc_microcode.vhd", "ecc_vector.vhd"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rtl", "--curve", "K-163"], "for prime curves, and K-163 is binary"),
        (["rtl", "--method", "ladder/2"], "no method 'ladder/2'; choose from double-add,"),
        (["rtl", "--key", "0"], "--key must be a hexadecimal number from 1 to n - 1"),
        (["rtl", "-m", 5], "invalid choice"),
        (["bench", "--target", "fpga", "--cores", 5], "counts multipliers: 1 to 4"),
        (["bench", "--target", "fpga", "--curve", "K-163"], "the FPGA has no K-163"),
        (["bench", "--target", "fpga", "--op", "sign"], "no benchmark for the FPGA matches"),
        (["bench", "--target", "fpga-dsp", "-D", "X=1"], "-D is not for the FPGA"),
        (["run", "--target", "fpga", "a.c"], "invalid choice"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, arguments, message):
    done = xecc(*arguments, *(["-o", "out"] if arguments[0] == "rtl" else []), cwd=tmp_path)
    assert done.returncode != 0
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_without_the_packages_it_says_what_to_install(tmp_path):
    command = [sys.executable, "-m", "xecc", "bench", "--target", "fpga"]
    done = subprocess.run(command, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True)
    assert done.returncode == 1
    assert b"apt-get install ghdl verilator" in done.stderr


def test_ghdls_wide_constants_become_numbers():
    assert netlist._mended('assign a = b + "01X";') == "assign a = b + 3'b01X;"


@long
@pytest.mark.parametrize(("target", "most"), [("fpga", 275_000), ("fpga-dsp", 100_000)])
def test_the_benchmark_and_its_report(tmp_path, fpga_tools, target, most):
    outputs = "--json", tmp_path / "r.json", "--report", tmp_path / "r.html"
    done = xecc("bench", "--target", target, "--method", "default", "--cores", 4, *outputs)
    assert done.returncode == 0, done.stderr
    assert "Nothing has run on an FPGA" in done.stdout
    rows = json.loads((tmp_path / "r.json").read_text())["results"]
    assert {row["op"] for row in rows} > {"point-double", "coz-addc", "scalar-mul", "ecdh"}
    for row in rows:
        recorded = figures.load()[target][f"{row['curve']} {row['op']} default scheduled 4"]
        assert row["verified"]
        assert row["cycles"] == recorded["cycles"] <= most
    assert f"{rows[-1]['cycles']:,}</td>" in (tmp_path / "r.html").read_text()
    assert xecc("report", "r.json", cwd=tmp_path).returncode == 0


@long
def test_a_wrong_result_is_not_verified(fpga_tools, monkeypatch):
    cases = [Case(curves.find("secp128r1"), op) for op in ("field-inv", "field-mul", "ecdh")]
    assert all(runner.run(case, boards.FPGA.backend()).verified for case in cases)
    right = processor.Processor.get
    monkeypatch.setattr(processor.Processor, "get", lambda self, at: right(self, at) ^ 1)
    assert not any(runner.run(case, boards.FPGA.backend()).verified for case in cases)
