"""XC means what it does with xcc, or is refused by file and line."""

import re

import pytest

from support import link, plant, quick_and_long, random_xc, run, run_natively
from xecc.base.errors import BuildError
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.faults import SimulationError

MAIN = "\nint main(void) { return 0; }"


def printed(source, chip=XS1):
    return run(link(source, chip=chip), checks_sp=True).stdout.getvalue()


@pytest.mark.parametrize("seed", quick_and_long(range(6), range(6, 60)))
def test_a_random_program_prints_what_plain_c_does(write, seed):
    in_xc, in_c = random_xc.programs(seed)
    expected = run_natively(write("plain.c", in_c), "-fwrapv", "-Dsizeof=(unsigned)sizeof")
    assert len(set(expected.split())) > 4
    assert printed(write("random.xc", in_xc), (XS1, XS3)[seed % 3 == 2]) == expected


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
        ("struct s { int a; }; void g(int &x) { x++; } void f(struct s &p, const int &n) { p.a += n; g(p.a); }", 'struct s v = {1}; int n = 2, a[2] = {5, 5}; f(v, n); par { g(a[1]); f(v, n); } printf("%d %d %d", v.a, a[0], a[1]);', "7 5 6"),
        ("void f(chanend a, streaming chanend b) { for (int n = 0; n < 2;) select { case n == 1 => a :> int x: putchar(x); n++; continue; case b :> int x: putchar(x); n++; break; } } void g(chanend a) { a <: 65; } void h(streaming chanend b) { b <: 66; }", "chan a; streaming chan b; par { f(a, b); g(a); h(b); }", "BA"),
        ("void f(chanend c[3]) { int sum = 0; for (int n = 0; n < 2; n++) select { case (int i = 4; i > 0; i -= 2) c[i / 2] :> int x: sum += i * x; break; } printf(\"%d\", sum); } void g(chanend c, int x) { c <: x; }", "chan c[3]; par { f(c); g(c[1], 1); g(c[2], 100); }", "402"),
        ("void f(chanend c) { select { case c :> void: putchar(65); break; default: putchar(66); break; } }", "chan c; par { f(c); }", "B"),
        ("", 'timer t, u; unsigned now, then; t :> now; select { case t when timerafter(now + 2000000000) :> void: return 1; case 0 => u :> void: return 2; case u when timerafter(now + 900) :> then: break; } printf("%d", then - now > 900);', "1"),
        ("#pragma unsafe arrays\nint f(int i) { int a[2][2] = {{1, 2}, {3, 4}}; return a[0][i]; }", 'printf("%d", f(1));', "2"),
    ],
)  # fmt: skip
def test_the_subset(write, declarations, body, expected):
    text = f"#include <stdio.h>\nvoid idle(void) {{}}\n{declarations}\nint main(void) {{ {body} }}"
    source = write("good.xc", text)
    assert printed(source) == printed(source, XS3) == run_natively(source) == expected.encode()


@pytest.mark.parametrize("index", ["2", "-1", "1LL << 32"])
def test_an_index_out_of_bounds_stops_the_program(write, index):
    text = f"volatile long long i = {index}; int a[2];\nint main(void) {{\nreturn a[i]; }}"
    with pytest.raises(SimulationError, match=r"(?s)index is out of bounds.*in main .*a\.xc:3"):
        run(link(write("a.xc", text)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("select f(chanend c);", "'select' is outside"),
        (
            "void g(chanend c); void f(chanend c) { select { case g(c): break; } }",
            "is an input from",
        ),
        ("void f(chanend c) { select { case c <: 1: break; } }", "is an input from"),
        ("void f(chanend c) { select { default: break; default: break; } }", "the one 'default'"),
        (
            "void f(chanend c) { select { case c :> void: f(c); default: break; } }",
            "must end in break",
        ),
        ("interface i { void f(); };", "'interface' is outside"),
        ("port p = 1;", "'port' is outside"),
        ("[[combinable]] void f(void);", "attributes"),
        ("void f(int x) { int &y = x; }", "only a parameter can be a reference"),
        ("void f(int (&a)[2]) {}", "passed without '&'"),
        ("void f(int &x) { char c; f(c); }", "not of the type that its reference has"),
        ("void f(int &x) { f(1); }", "cannot take the address"),
        ("void f(chanend ?c) {}", "nullable types"),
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
        ("void g(void); void f() { par { on tile[1]: g(); } }", "main() must hold only"),
        ("void g(void); int main() { g(); par { on tile[1]: g(); } }", "main() must hold only"),
        ("void g(void); int main() { par { on tile[1]: g(); } g(); }", "main() must hold only"),
        ("void g(void); int main() { par { g(); on tile[1]: g(); } }", "every task needs its"),
        ("void g(void); int main() { par { on tile[2]: g(); } }", "tile[0] or tile[1]"),
        (
            "void g(void); int main() { par { on tile[0]: par { on tile[1]: g(); } } }",
            "on one tile",
        ),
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
