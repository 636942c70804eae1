"""What helps with a user's own program, on every xCORE target: backtraces, traces and profiles."""

import json
import re

import pytest

from support import long, quick_and_long, xecc

every_target = pytest.mark.parametrize(
    "target", quick_and_long(["startkit", "xcoreai"], ["xcore200"])
)

FAILING = r"""#include <assert.h>
#include <string.h>
#include <xcore/parallel.h>
volatile int limit = 3;
__attribute__((noinline)) void check(const char *name, int n) {
    assert(n >= 0);
    assert(n % 100 < limit && strcmp(name, "a; #b {\"c\"}"));
}
DECLARE_JOB(worker, (int));
void worker(int n) {
    check("x", n);
    limit++;
}
int main(void) {
    PAR_JOBS(PJOB(worker, (0)), PJOB(worker, (50)));
}
"""
BUSY = """#include <stdio.h>
__attribute__((noinline)) unsigned mix(unsigned x) {
    for (int i = 0; i < 5000; i++) x = x * x + 1;
    return x;
}
int main(void) { volatile unsigned seed = 2; putchar(mix(seed) ? 'y' : 'n'); return 3; }
"""


@every_target
def test_a_failed_assertion_gives_its_expression_and_a_backtrace(write, tmp_path, target):
    write("a.c", FAILING)
    assert xecc("build", "--target", target, "a.c", cwd=tmp_path).returncode == 0
    done = xecc("run", "a.xe", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.partition("failed assertion: ")[2].splitlines() == [
        r'n % 100 < limit && strcmp(name, "a; #b {\"c\"}")',
        "    in check a.c:7",
        "    in worker a.c:11",
        "    started by the par at a.c:15",
    ]


@long
def test_an_image_runs_only_on_its_own_chip(write, tmp_path):
    xecc("build", "--target", "xcoreai", write("a.c", BUSY), cwd=tmp_path)
    done = xecc("run", "--target", "xcore200", "a.xe", cwd=tmp_path)
    assert "a.xe is for XS3, and not for an xcore-200" in done.stderr


@every_target
def test_a_trace_has_a_line_for_every_slot(write, tmp_path, target):
    write("a.c", BUSY)
    done = xecc("run", "--target", target, "--trace", "--stats", "s.json", "a.c", cwd=tmp_path)
    lines, stats = done.stderr.splitlines(), json.loads((tmp_path / "s.json").read_text())
    assert (done.stdout, done.returncode, len(lines)) == ("y", 3, stats["slots"])
    cycles = [int(line.split()[0]) for line in lines]
    assert cycles == sorted(set(cycles))
    assert cycles[-1] > 50_000
    products = [x for x in lines if re.search(r" 0 +0x\w+ +mix\+\d+ +l?mul r\d+, .* a\.c:3$", x)]
    assert len(products) == 5000
    assert any(re.search(r"main\+\d+ +bl mix ", line) for line in lines)


@long
@every_target
def test_a_profile_of_sources(write, target):
    done = xecc("profile", "--target", target, write("a.c", BUSY))
    assert done.returncode == 3
    assert float(re.search(r" mix .* ([\d.]+)%", done.stdout)[1]) > 95
    assert ("modelled cycles" in done.stdout) == (target != "startkit")


@long
def test_a_trace_and_a_profile_name_the_tiles(write):
    text = "void f(int n) { for (volatile int i = 0; i < n; i++); }\n"
    text += "int main(void) { par { on tile[0]: f(9); on tile[1]: par { f(9); f(900); } } }"
    arguments = "--target", "xcoreai", write("a.xc", text)
    cores = {line.split()[1] for line in xecc("run", "--trace", *arguments).stderr.splitlines()}
    assert cores == {"0.0", "1.0", "1.1"}
    assert re.search(r"^ *1\.1 .* 9\d\.\d%", xecc("profile", *arguments).stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["profile", "a.c", "--op", "ecdh"], "--op chooses a benchmark"),
        (["profile", "-I."], "name its sources"),
        (["profile", "--target", "atmega128"], "xecc profile"),
        (["run", "--target", "atmega128", "--trace", "a.c"], "--trace"),
        (["run", "--timing", "noop_lines=3", "a.c"], "noop_lines must be 1 or 2"),
    ],
)
def test_what_does_not_go_together_is_refused(write, tmp_path, arguments, message):
    write("a.c", BUSY)
    done = xecc(*arguments, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@every_target
def test_a_trace_has_the_values_that_each_slot_writes(write, target):
    text = "volatile unsigned x = 0x1234, y; volatile char z;\n"
    text += "int main(void) { y = x * x; z = (char)x; return 0; }"
    lines = xecc("run", "--target", target, "--trace", write("a.c", text)).stderr.splitlines()
    own = "\n".join(line for line in lines if " main" in line)
    assert re.search(r" ldw (r\d+), .* \1=0x00001234 ", own)
    assert re.search(rf" mul (r\d+), .* \1={0x1234**2:#010x} ", own)
    assert re.search(rf" stw .* \[0x\w+\]={0x1234**2:#010x} ", own)
    assert re.search(r" st8 .* \[0x\w+\]=0x34 ", own)
    assert re.search(r" bl main .* lr=0x\w{8}", "\n".join(lines))
    assert not any("=" in line for line in lines if "(fetch no-op)" in line)
