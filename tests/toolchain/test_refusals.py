"""What the compiler, the linker and the simulator refuse, and what they say."""

import re

import pytest

from support import link, link_assembly, run
from xecc.xs1.errors import BuildError, ToolError
from xecc.xs1.faults import SimulationError
from xecc.xs1.image import Image
from xecc.xs1.simulator import Simulator

MAIN = "\nint main(void) { return 0; }"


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
        ("void f(int n) { par (int i = 0; i < n; i++) f(i); }", "'n' must be an integer constant"),
        ("void f(int n) { par (int i = 4; i > 0; i--) f(i); }", "a replicator must read"),
        (
            "void g(chanend c); void f() { chan c; par { g(c); g(c); g(c); } }",
            "must join two tasks",
        ),
        ("void g(chanend c); void f() { chan c; g(c); }", "can only be passed to a task"),
        ("void g(chanend c); void f() { chan c[1]; par { g(c[1]); } }", "outside the array"),
        ("void g(void); void f() { par { on tile[1]: g(); } }", "only tile[0]"),
        ("void f(int x) { x <: 1; }", "must follow the name of a chanend"),
        ("void f(chanend c, char x) { c <: x; }", "one 32-bit word"),
        ("void g(long long x); void f(long long x) { par { g(x); g(x); } }", "of one word"),
        ("void g(int x); void f() { par { g(); g(1); } }", "too few arguments"),
        ("void f() { timer t; t <: 1; }", "a timer is read as"),
        ("void f() { undeclared = 1; }", "undeclared"),
        ("{int, int} f(void);", ""),
    ],
)
def test_xc_outside_the_subset_is_refused_by_file_and_line(write, text, message):
    with pytest.raises(BuildError, match=rf"bad\.xc:3:.*{re.escape(message)}"):
        link(write("bad.xc", f"#include <xs1.h>\n\n{text}{MAIN}"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int f(void) { return 0; }", "has no main"),
        ("int g(void); int main(void) { return g(); }", "main uses 'g', which is not defined"),
        ("volatile float x; int main(void) { return x * x; }", "no floating point"),
        (
            "volatile char big[70000]; int main(void) { return big[1]; }",
            r"(?s)needs 70.*70000  big",
        ),
        (
            "int main(void) { volatile char s[66000]; return s[s[1]]; }",
            r"(?s)tile has 65536.*stacks",
        ),
    ],
)
def test_link_errors(write, text, message):
    with pytest.raises(BuildError, match=message):
        link(write("a.c", text))


def test_a_name_defined_twice_and_too_many_tasks(write):
    with pytest.raises(BuildError, match=r"'main' is defined in both .*a\.c and .*b\.c"):
        link(write("a.c", MAIN), write("b.c", MAIN))
    nested = "void f(void) {} void g(void) { par { f(); f(); f(); } }"
    with pytest.raises(BuildError, match="runs 9 tasks at once"):
        link(write("a.xc", nested + "int main(void) { par { g(); g(); g(); } return 0; }"))


def test_unused_code_and_data_are_dropped(write):
    unused = (
        "char table[30000] = {1}; int missing(void); int f(void) { return table[1] + missing(); }"
    )
    assert link(write("a.c", unused + MAIN)).contents == link(write("b.c", MAIN)).contents


DEEP = """
    __attribute__((noinline)) int leaf(int n) { volatile int a[100]; a[n] = n; return a[n]; }
    __attribute__((noinline)) void task(int n) { volatile int b[50]; b[n] = leaf(n); }
"""


def test_stacks_are_sized_from_the_call_graph(write):
    main = "void task(int n); int main(void) { par { task(0); task(1); task(2); } return 0; }"
    image = link(write("a.c", DEEP), write("main.xc", main))
    assert 3 * 600 < image.stack_bytes < 3 * 600 + 200
    first = run(image).threads[0]
    assert 0 <= first.lowest_sp - first.stack_limit < 16


RECURSIVE = """
    volatile int depth = %d;
    %s
    __attribute__((noinline)) int down(int n) {
        volatile int a[8] = {n};
        return n ? down(n - 1) + a[1] : 0;
    }
    void task(void) { down(depth); }
"""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (RECURSIVE % (9, "") + "int main(void) { task(); }", "recursion (down -> down)"),
        ("int f(void) { return 0; } int (*volatile p)(void) = f; int main(void) { return p(); }",
         "a function pointer in main"),
        ("volatile int n = 9; int main(void) { volatile char a[n]; return a[1] = 0; }",
         "a variable-length array in main"),
    ],
)  # fmt: skip
def test_an_unbounded_stack_is_reported_and_still_runs(write, text, reason):
    warnings = []
    assert run(link(write("a.c", text), warn=warnings.append)).exit_status == 0
    assert [w for w in warnings if "cannot size the stack of main" in w and reason in w]


@pytest.mark.parametrize(
    ("tasks", "core"),
    [
        ("task(); idle(); idle();", 0),
        ("idle(); task(); idle();", 1),
        ("idle(); idle(); task();", 2),
    ],
)
def test_a_stack_overrun_names_its_core_and_function(write, tasks, core):
    main = write(
        "main.xc", f"void task(void); void idle(void) {{}} int main(void) {{ par {{ {tasks} }} }}"
    )
    warnings = []
    image = link(
        write("a.c", RECURSIVE % (2, "#pragma stackfunction 50")), main, warn=warnings.append
    )
    assert (run(image).exit_status, warnings) == (0, [])
    with pytest.raises(SimulationError, match=f"stack overrun on core {core} in down"):
        run(link(write("a.c", RECURSIVE % (20, "#pragma stackfunction 50")), main))


def test_a_declared_stack_that_is_too_small_is_refused():
    with pytest.raises(BuildError, match="declares a stack of 2 words but needs 4"):
        link_assembly("entsp 4\n.set _start.nstackwords, 2")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("*(volatile int *)x = 1;", "misaligned or unmapped access to 0"),
        ("*(volatile int *)(x + 0x10002) = 1;", "misaligned or unmapped access to 0x10002"),
        ("x = 7 / x;", "division by zero"),
        ("xassert(x);", "failed assertion"),
        ('asm volatile("freer res[%0]" : : "r"(x + 0x902));', "illegal use of resource 0x902"),
        ('asm volatile("waiteu");', "not simulated"),
    ],
)
def test_a_trap_names_its_core_and_function(write, body, message):
    source = f"#include <xassert.h>\nvolatile unsigned x; void culprit(void) {{ {body} }}"
    main = "void culprit(void); void idle(void) {} int main(void) { par { idle(); culprit(); } }"
    with pytest.raises(SimulationError, match=f"trap on core 1 in culprit .*{message}"):
        run(link(write("a.c", source), write("main.xc", main)))


WAITERS = """
    __attribute__((noinline)) void listen(chanend c) { c :> void; }
    __attribute__((noinline)) void flood(streaming chanend c) { c <: 1; c <: 2; c <: 3; }
    __attribute__((noinline)) void spin(streaming chanend c) { for (volatile int i = 0;; i++) {} }
"""


def test_a_deadlock_and_a_cycle_limit_name_every_core(write):
    main = "int main(void) { chan c; par { listen(c); listen(c); } }"
    with pytest.raises(
        SimulationError, match=r"(?s)deadlock.*0 waits on a channel in listen.*core 1"
    ):
        run(link(write("a.xc", WAITERS + main)))
    main = "int main(void) { streaming chan c; par { flood(c); spin(c); } }"
    message = r"(?s)cycle limit.*core 0 waits on a channel in flood.*core 1 is running in spin"
    with pytest.raises(SimulationError, match=message):
        Simulator(link(write("a.xc", WAITERS + main))).run(100_000)


def test_an_xe_file_comes_back_whole_or_not_at_all(write):
    image = link(write("a.c", "int main(void) { return 7; }"))
    xe = image.to_xe()
    assert xe.startswith(b"XMOS\2\0\0\0\3\0")
    assert xe.endswith(b"\x55\x55" + bytes(10))
    assert Image.from_xe(xe) == image
    for damaged in (xe[:600], xe[:600] + bytes([xe[600] ^ 1]) + xe[601:], b"ELF"):
        with pytest.raises(ToolError, match=r"damaged|not an \.xe"):
            Image.from_xe(damaged)
