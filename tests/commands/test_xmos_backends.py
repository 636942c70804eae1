"""The xsim and xrun back ends, xecc test and xecc doctor, against stand-ins for XMOS's tools."""

import json
import shutil
import subprocess

import pytest

from support import install_stand_ins, long, quick_and_long, xecc
from xecc.base.project import ROOT
from xecc.chips.native import host_compiler
from xecc.chips.xcore import compiler

NEVER = 10**6  # seconds, so that no outcome depends on how busy this computer is
BENCH = ("bench", "--curve", "secp128r1", "--op", "field-mul,ecdh", "--timeout", NEVER)


@pytest.fixture(scope="module")
def xassert(tmp_path_factory):
    """One folder for all the tests, so that they share compiled units."""
    folder = tmp_path_factory.mktemp("modules [x]")
    (folder / "lib_xassert/lib_xassert/api").mkdir(parents=True)
    shutil.copy(compiler.INCLUDE / "xassert.h", folder / "lib_xassert/lib_xassert/api")
    return folder


@pytest.fixture
def tools(tmp_path, monkeypatch, xassert):
    root = install_stand_ins(tmp_path / "XMOS (x86) [14]")
    monkeypatch.setenv("XMOS_TOOL_PATH", str(root))
    monkeypatch.setenv("XMOS_MODULE_PATH", str(xassert))
    monkeypatch.chdir(tmp_path)
    return root


def add_endpoint(root, name):
    (root / "lib").mkdir()
    files = [ROOT / "tests/c/stand_in_endpoint.c", "-o", root / "lib" / name]
    subprocess.run([*host_compiler(), "-shared", "-fPIC", "-pthread", *files], check=True)


@pytest.mark.parametrize("backend", quick_and_long(["xrun"], ["xsim"]))
@pytest.mark.parametrize("way", quick_and_long(["file"], ["live", "print"]))
@long
def test_each_way_to_get_records(tools, tmp_path, monkeypatch, backend, way):
    if way == "live":
        add_endpoint(tools, "xscope_endpoint.so" if backend == "xrun" else "libxscope_endpoint.so")
    if way == "print":
        monkeypatch.setenv("STAND_IN_FAULT", "empty-capture" if backend == "xrun" else "no-capture")
    done = xecc(*BENCH, "--backend", backend, "--json", "theirs.json")
    assert done.returncode == 0, done.stderr
    assert (
        ("will not load" in done.stderr)
        == ("using a capture file" in done.stderr)
        == (way != "live")
    )
    assert ("using printed records" in done.stderr) == (way == "print")
    theirs = json.loads((tmp_path / "theirs.json").read_text())
    assert theirs["backend"] == backend
    assert xecc(*BENCH, "--json", "ours.json").returncode == 0
    ours = json.loads((tmp_path / "ours.json").read_text())
    assert len(ours["results"]) == 4
    for a, b in zip(ours["results"], theirs["results"], strict=True):
        assert b["verified"]
        assert b["ram_bytes"] > 1000
        assert b["cycles"] == pytest.approx(a["cycles"], rel=0.15)  # other flags, another image


@long
def test_xsim_defaults_to_field_and_point_operations(tools, tmp_path):
    done = xecc("bench", "--backend", "xsim", "--curve", "K-163", "--json", "out.json")
    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "out.json").read_text())["results"]
    assert {result["op"].split("-")[0] for result in results} == {"field", "point"}


@long
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("tools-15", "do not support STARTKIT. Use xTIMEcomposer 14.4.1"),
        ("no-board", "xrun finds no board. Plug it in"),
        ("hang", "did not finish in 1 s. Raise --timeout"),
        ("lost-packet", "xscope lost packets. Run again, or use --records print"),
        ("assembler", "'xecc doctor' can find a way round"),
    ],
)
def test_each_failure_says_what_to_do(tools, tmp_path, monkeypatch, fault, message):
    monkeypatch.setenv("STAND_IN_FAULT", fault)
    limit = 1 if fault == "hang" else NEVER
    done = xecc(*BENCH, "--backend", "xrun", "--timeout", limit, "--json", "out.json")
    assert done.returncode == 1
    assert message in done.stderr
    assert not (tmp_path / "out.json").exists()


def test_missing_tools_and_a_missing_lib_xassert(tools, monkeypatch):
    monkeypatch.setenv("XMOS_MODULE_PATH", str(tools))
    if not (ROOT.parent / "lib_xassert").exists():
        assert "git clone --branch v4.3.2" in xecc(*BENCH, "--backend", "xsim").stderr
    (tools / "bin/xsim").unlink()
    assert "xsim is not in" in xecc(*BENCH, "--backend", "xsim").stderr


@pytest.mark.parametrize("backend", quick_and_long(["builtin"], ["xsim", "xrun"]))
def test_the_short_suite(tools, unity, backend):
    done = xecc("test", "--backend", backend)
    assert done.returncode == 0, done.stderr
    assert "3 Tests 0 Failures" in done.stdout


@long
def test_the_doctor_names_a_way_round_that_works(tools, tmp_path, monkeypatch):
    monkeypatch.setenv("STAND_IN_FAULT", "assembler")
    done = xecc("doctor")
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "C: works")
    assert "The step 'assembly' failed. Add -DECC_CONF_PORTABLE=1" in done.stderr
    assert "unknown directive" in (tmp_path / "xecc-doctor.log").read_text()
    done = xecc("doctor", "-DECC_CONF_PORTABLE=1")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(": works") == 4
