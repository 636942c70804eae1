"""XC means what it does with xcc, or is refused by file and line."""

import re

import pytest

from support import link, plant, quick_and_long, random_xc, run, run_natively
from xecc.base.errors import BuildError
from xecc.chips.xcore.faults import SimulationError

MAIN = "\nint main(void) { return 0; }"


def printed(source):
    return run(link(source)).stdout.getvalue()


@pytest.mark.parametrize("seed", quick_and_long(range(6), range(6, 60)))
def test_a_random_program_prints_what_plain_c_does(write, seed):
    in_xc, in_c = random_xc.programs(seed)
    expected = run_natively(write("plain.c", in_c), "-fwrapv", "-Dsizeof=(unsigned)sizeof")
    assert len(set(expected.split())) > 4
    assert printed(write("random.xc", in_xc)) == expected


def test_the_random_programs_notice_an_argument_that_loses_its_sign(write):
    in_xc, in_c = random_xc.programs(0)
    source = write("planted.xc", in_xc)
    plant(source, "{3, -4}", "{3, (unsigned char)-4}")
    assert printed(source) != printed(write("plain.c", in_c))


@pytest.mark.parametrize(
    ("declarations", "body", "expected"),
    [
        ('void f(long long x) { printf("%lld", x); }', "int v = -5; par { f(v); idle(); }", "-5"),
        ("", 'long long v = -1; par { printf("%lld %s %d", v, "a", (char)300); idle(); }', "-1 a 44"),
        ("timer t;", 'unsigned a, b; t :> a; t when timerafter(a + 9) :> b; printf("%d", b > a + 9);', "1"),
        ("typedef chanend link; void f(link c) { c <: 4; } void g(link c) { c :> int x; putchar(48 + x); }", "chan c; par { f(c); g(c); }", "4"),
        ('extern "C" { void f(chanend c); } void f(chanend c) { c <: 1.5f; } void g(chanend c) { unsigned v; c :> v; printf("%x", v); }', "chan c[2][2]; par { f(c[1][0]); g(c[1][0]); }", "3fc00000"),
        ("void f(chanend a, chanend b, unsigned i) { if (!i) b <: 7; a :> int x; if (i) b <: x + 1; else putchar(48 + x); }", "chan c[3]; par (unsigned i = 0; i < 3; i++) f(c[(i + 2) % 3], c[i], i);", "9"),
        ("int sum(int a[n], unsigned n) { return a[0] + a[n - 1]; }", 'int a[] = {1, 2, 4}; printf("%d", sum(a, 3));', "5"),
        ("", "timer t; { int t = 1; t++; } for (int i = 0; i < 2; t :> void, i++) switch (i) { case 0: t :> int _; putchar(65); }", "A"),
        ("", "par (int i = 0; i < 0; i++) { idle(); } if (1) par { idle(); } else putchar(66);", ""),
        ("#pragma unsafe arrays\nint f(int i) { int a[2][2] = {{1, 2}, {3, 4}}; return a[0][i]; }", 'printf("%d", f(1));', "2"),
    ],
)  # fmt: skip
def test_the_subset(write, declarations, body, expected):
    text = f"#include <stdio.h>\nvoid idle(void) {{}}\n{declarations}\nint main(void) {{ {body} }}"
    source = write("good.xc", text)
    assert printed(source) == run_natively(source) == expected.encode()


@pytest.mark.parametrize("index", ["2", "-1", "1LL << 32"])
def test_an_index_out_of_bounds_stops_the_program(write, index):
    text = f"volatile long long i = {index}; int a[2];\nint main(void) {{\nreturn a[i]; }}"
    with pytest.raises(SimulationError, match=r"(?s)index is out of bounds.*in main .*a\.xc:3"):
        run(link(write("a.xc", text)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("void f(chanend c) { select { case c :> int x: break; } }", "'select' is outside"),
        ("interface i { void f(); };", "'interface' is outside"),
        ("port p = 1;", "'port' is outside"),
        ("[[combinable]] void f(void);", "attributes"),
        ("void f(int &x) {}", "reference and nullable"),
        ("void f(chanend ?c) {}", "reference and nullable"),
        ("void f(int *p) {}", "checked pointers"),
        ("void f(int x) { par { x = 1; f(1); } }", "must be one function call"),
        ("void f(int n) { par (int i = 0; i < n; i++) f(i); }", "must be an integer constant"),
        ("void f(int n) { par (int i = 1; i < 4; i *= 2) f(i); }", "a replicator must read"),
        ("void f(int n) { par (unsigned i = 2; i >= 0; i--) f(i); }", "more than 64 tasks"),
        ("void g(chanend c); void f() { chan c; par { g(c); g(c); g(c); } }", "join two tasks"),
        ("void g(chanend c); void f() { chan c; g(c); }", "can only be passed to a task"),
        ("void g(chanend c); void f() { chan c[1]; par { g(c[1]); } }", "outside the array"),
        ("void g(chanend c); void f() { streaming chan c; par { g(c); } }", "must be a chanend"),
        ("void g(streaming chanend c); void f(chanend c) { g(c); }", "must be a streaming"),
        ("chan c;", "declared in a function"),
        ("void g(void); void f() { par { on tile[1]: g(); } }", "only tile[0]"),
        ("void f(int x) { x <: 1; }", "must follow the name of a chanend"),
        ("void f(chanend c) { { int c; c <: 1; } }", "must follow the name of a chanend"),
        ("void f(chanend c, char x) { c <: x; }", "one 32-bit word"),
        ("void f(chanend c) { c :> char _; }", "one 32-bit word"),
        ("void f(chanend c) { struct { char x[4]; } s; c :> s; }", "one 32-bit word"),
        ("void f(timer t) { float x; t :> x; }", "a timer gives an integer"),
        ("int g(chanend c); void f(chanend c) { par { g(g(c)); } }", "cannot call a function"),
        ("void g(int x); void f() { par { g(); g(1); } }", "too few arguments"),
        ("void f() { par { g(); } }", "undeclared"),
        ("int f(int a[4]) { return sizeof a; }", "sizeof an array parameter"),
        ("struct s { int a : 1, b : 1; }; void f() { chan c[sizeof(struct s)]; }", "cannot work"),
        ("void f() { timer t; t <: 1; }", "a timer is read as"),
        ("void f() { undeclared = 1; }", "undeclared"),
        ("{int, int} f(void);", "several return values"),
        ("void f() { int x = (1; }", "expected ')'"),
        ("int x = " + "(" * 400 + "1" + ")" * 400 + ";", "nested too deeply"),
    ],
    ids=lambda value: value[:40],
)
def test_xc_outside_the_subset_is_refused_by_file_and_line(write, text, message):
    with pytest.raises(BuildError, match=rf"bad\.xc:3:.*{re.escape(message)}"):
        link(write("bad.xc", f"#include <xs1.h>\n\n{text}{MAIN}"))
