"""The commands with --target atmega128, and the example that joins that chip to an xCORE."""

import json
import os
import subprocess
import sys

import pytest

from support import long, need, xecc
from xecc.base.project import ROOT
from xecc.bench import cases, figures, runner, stored
from xecc.chips.avr import simulator, toolchain
from xecc.study import avr_published as published
from xecc.targets.boards import ATMEGA128

pytestmark = pytest.mark.usefixtures("avr_tools")
AVR = ("--target", "atmega128")
NODE = ROOT / "examples/sensor_node"


@long
def test_the_benchmark_gives_the_recorded_figures(tmp_path):
    done = xecc("bench", *AVR, "--json", "a.json", "--report", "a.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    run = stored.load(tmp_path / "a.json")
    assert (run.target, run.backend, run.clock_hz) == ("atmega128", "simavr", 16_000_000)
    assert all(row.verified and 0 < row.ram_bytes <= 4096 for row in run.results)
    assert figures.load()["avr"] == {
        " ".join(map(str, r.key)): {"cycles": r.cycles, "ram": r.ram_bytes, "flash": r.flash_bytes}
        for r in run.results
    }
    assert all(f"{cycles:,}" in done.stdout for cycles in published.CYCLES.values())
    page = (tmp_path / "a.html").read_text()
    assert "12M + 5S" in page
    assert "2,958</td>" in page
    assert xecc("report", "a.json", "--csv", "a.csv", cwd=tmp_path).returncode == 0
    assert ",verified,flash_bytes," in (tmp_path / "a.csv").read_text()


def test_the_host_notices_a_wrong_ladder_or_product():
    for case in cases.select(ATMEGA128.timed_curves[-3:], board=ATMEGA128):
        answer = case.workload.answer
        assert case.workload.is_right(answer)
        assert not case.workload.is_right(answer[:-1] + bytes([answer[-1] ^ 1]))


def test_the_cases_on_request():
    (case,) = cases.select(ATMEGA128.curves[:1], ["scalar-mul"], ["double-add"], board=ATMEGA128)
    assert runner.run(case, ATMEGA128.backend()).verified


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bench --curve P-384", "has no P-384; choose from secp160r1"),
        ("bench --cores 4", "--cores above 1 is for xCORE"),
        ("bench --backend xsim", "--backend xsim is for xCORE"),
        ("bench --curve p168 --op sign", "have only field-mul"),
        ("run --check-secrets a.c", "--check-secrets is for xCORE"),
        ("run a.xc", "must end in .c or .S"),
        ("run missing.c", "no such file"),
        ("run cut.elf", "cut.elf: this is not a whole ELF file"),
        ("run missing.elf", "No such file"),
    ],
)
def test_bad_input_is_refused(tmp_path, arguments, message):
    (tmp_path / "cut.elf").write_bytes(b"\x7fELF\1\1")
    done = xecc(*arguments.split(), *AVR, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


def test_the_study_fields_are_not_timed_on_xcore():
    assert "with --target atmega128" in xecc("bench", "--curve", "gf167").stderr


def test_missing_packages_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "avr-gcc was not found" in (message := xecc("bench", *AVR).stderr)
    assert "apt-get install gcc-avr binutils-avr avr-libc libsimavr-dev" in message
    test = f"{__file__}::test_the_cases_on_request"
    for setting, outcome in (("", "1 skipped"), ("1", "1 error")):
        environment = os.environ | {"XECC_TEST_NO_SKIPS": setting}
        command = [sys.executable, "-m", "pytest", "-q", test]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert outcome in done.stdout


def test_a_missing_simavr_is_named(monkeypatch):
    monkeypatch.setattr(simulator, "HEADERS", [])
    with pytest.raises(
        toolchain.MissingPackagesError, match=r"simavr's library .* apt-get install"
    ):
        simulator.library.__wrapped__()


def test_build_and_run(write, tmp_path):
    write("a.c", "#include <avr/io.h>\nint main(void) { UDR0 = UDR0 + 1; return 3; }")
    assert "bytes of flash" in xecc("build", *AVR, "a.c", cwd=tmp_path).stdout
    done = xecc("run", *AVR, "a.elf", "--stats", "s.json", stdin=b"a", cwd=tmp_path)
    assert (done.stdout, done.returncode) == ("b", 3)
    assert json.loads((tmp_path / "s.json").read_text())["clock_hz"] == 16_000_000
    assert "the input has ended, in main" in xecc("run", *AVR, "a.elf", cwd=tmp_path).stderr


@long
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("volatile char a[99]; a[0] = n; return f(n + 1) + a[0];", "ran out of SRAM"),
        ("for (;;) {}", "ran past the cycle limit, in f"),
        ("__builtin_trap();", "called abort() in f"),
        ("*(volatile char *)0xfff0 = 1; for (;;) {}", "crashed"),
    ],
)
def test_a_fault_names_its_function(write, body, message):
    text = f"__attribute__((noinline)) int f(int n) {{ {body} }}\nint main(void) {{ return f(0); }}"
    done = xecc("run", *AVR, "--max-cycles", 99_999, write("a.c", text))
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@long
def test_interrupts_may_stay_on(write):
    source = """
        #include <avr/interrupt.h>
        #include "ecc.h"
        static volatile uint32_t count;
        ISR(TIMER0_OVF_vect) {
            volatile uint8_t junk[20];
            for (uint8_t i = 0; i < sizeof junk; i++) junk[i] = 0xff;
            count++;
        }
        int main(void) {
            TCCR0 = _BV(CS01), TIMSK = _BV(TOIE0);
            sei();
            return ecc_self_test() != ECC_OK || count < 10000;
        }
    """
    done = xecc("run", *AVR, "-DECC_CONF_P192=1", "-DECC_CONF_K163=1", write("a.c", source))
    assert (done.returncode, done.stderr) == (0, "")


def converse(*options):
    command = [sys.executable, NODE / "run.py", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@long
def test_a_node_and_a_gateway_agree_a_key(tmp_path):
    command = [need("make"), "-sC", NODE, f"OUTPUT={tmp_path / 'node.elf'}"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    done = converse("--node", tmp_path / "node.elf")
    assert (done.returncode, "both signatures are good" in done.stderr) == (0, True), done.stderr


@long
@pytest.mark.parametrize(
    ("damage", "node_status", "verdict"),
    [
        ("--damage-gateway=100", 13, "the node hung up"),
        ("--damage-node=100", 0, "the handshake failed"),
        ("--damage-node=130", 0, "the reading is not the node's"),
    ],
)
def test_each_checks_the_other(damage, node_status, verdict):
    done = converse(damage)
    assert (done.returncode, done.stderr) == (1, f"gateway: {verdict}\n")
    assert f"The node ended with status {node_status}," in done.stdout
