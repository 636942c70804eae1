"""The commands with --target cortex-m3, and the example node on that chip."""

import importlib.metadata
import json
import subprocess
import sys

import pytest

from support import long, need, xecc
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.bench import figures, stored
from xecc.chips.armv7m import simulator
from xecc.commands import study

M3 = ("--target", "cortex-m3")
NODE = ROOT / "examples/sensor_node"


def test_the_benchmark_is_right_modelled_and_slower_with_wait_states(tmp_path):
    case, cycles = ("--curve", "P-256", "--op", "ecdh"), []
    for more in ((), ("--timing", "wait_states=4")):
        done = xecc("bench", *M3, *case, *more, "--json", "a.json", cwd=tmp_path)
        assert (done.returncode, "84 MHz, modelled" in done.stdout) == (0, True), done.stderr
        (row,) = stored.load(tmp_path / "a.json").results
        cycles.append(row.cycles)
    recorded = (figures.load()[section][row.name] for section in ("cortex-m3", "due waiting"))
    assert cycles == [each["cycles"] for each in recorded] == sorted(set(cycles))


@long
def test_the_study_gives_the_recorded_figures(avr_tools, tmp_path):
    run, measured = study.measure_due()
    assert measured == {name: figures.load()[name] for name in measured}
    (tmp_path / "a.json").write_text(run.to_json())
    assert xecc("report", "a.json", "-o", "a.html", cwd=tmp_path).returncode == 0
    page = (tmp_path / "a.html").read_text()
    assert ('/cortex-m3.md">' in page, "6,972,000</td>" in page) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bench --cores 4", "--cores above 1 is for xCORE"),
        ("bench --timing divide=3", "the Cortex-M3 has no divide; choose from wait_states"),
        ("run --trace a.c", "--trace is for xCORE"),
        ("run a.xc", "must end in .c or .S"),
        ("run cut.elf", "cut.elf: this is not a whole ELF file"),
        ("run host.elf", "host.elf: this is not an ARM program"),
    ],
)
def test_bad_input_is_refused(tmp_path, arguments, message):
    (tmp_path / "cut.elf").write_bytes(b"\x7fELF\1\1")
    (tmp_path / "host.elf").symlink_to(simulator.library()._name)
    done = xecc(*arguments.split(), *M3, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


def test_an_xcore_has_no_wait_states():
    assert "has no wait_states" in xecc("bench", "--timing", "wait_states=4").stderr


def test_another_unicorn_is_refused_with_the_way_to_get_ours(monkeypatch):
    monkeypatch.setattr(importlib.metadata, "version", lambda _: "1.0")
    with pytest.raises(ToolError, match=r"found: 1\.0\)\. Run: pip install unicorn==2\.1\.4"):
        simulator.unicorn()


def test_build_and_run(write, tmp_path):
    source = """
        #include <stdio.h>
        #define CYCCNT (*(volatile unsigned *)0xe0001004)
        static volatile int step = 1, early;
        __attribute__((constructor)) static void first(void) { early += 3; }
        int main(void) {
            CYCCNT = 5000;
            putchar(getchar() + step);
            puts(CYCCNT - 5000 < 99 ? "!" : "?");
            return early;
        }
    """
    write("a.c", source)
    assert "bytes of flash" in xecc("build", *M3, "a.c", cwd=tmp_path).stdout
    done = xecc("run", *M3, "a.elf", "--stats", "s.json", stdin=b"a", cwd=tmp_path)
    assert (done.stdout, done.returncode) == ("b!\n", 3)
    assert json.loads((tmp_path / "s.json").read_text())["clock_hz"] == 84_000_000
    assert "the input has ended, in getchar" in xecc("run", *M3, "a.elf", cwd=tmp_path).stderr


@long
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("volatile char a[999]; a[0] = n; return f(n + 1) + a[0];", "ran out of SRAM"),
        ("for (;;) {}", "ran past the cycle limit, in f"),
        (
            "__builtin_trap();",
            "trapped, on a failed assertion or an instruction that it cannot run, in f",
        ),
        ("*(volatile char *)0x80000 = 1; return 0;", "wrote to flash, or ran RAM, in f"),
        ("return *(volatile int *)0xe000e018;", "is not simulated"),
        ('__asm__("wfi"); return 0;', "went to sleep"),
    ],
)
def test_a_fault_names_its_function(write, body, message):
    text = f"__attribute__((noinline)) int f(int n) {{ {body} }}\nint main(void) {{ return f(0); }}"
    done = xecc("run", *M3, "--max-cycles", 99_999, write("a.c", text))
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@long
def test_a_peripheral_that_is_read_in_an_it_block_leaves_no_condition_behind(write):
    source = """
        .syntax unified
        .global main
        .thumb_func
        main: ldr r1, =0xe0001004; movs r0, #0
        itte eq; ldreq r2, [r1]; addeq r0, #1; addne r0, #2
        b 1f; 1: adds r0, #4; adds r0, #8; adds r0, #16; bx lr
    """
    assert xecc("run", *M3, write("a.S", source)).returncode == 29


@long
def test_the_node_that_gcc_builds_agrees_a_key_with_the_gateway(tmp_path):
    need("arm-none-eabi-gcc")
    command = [need("make"), "-sC", NODE, "CHIP=cortex-m3", f"OUTPUT={tmp_path / 'node.elf'}"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    command = [sys.executable, NODE / "run.py", *M3, "--node", tmp_path / "node.elf"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "both signatures are good" in done.stderr) == (0, True), done.stderr
    done = subprocess.run([*command, "--damage-gateway=100"], capture_output=True, check=False)
    assert b"The node ended with status 13," in done.stdout
