"""What the compiler, the linker and the simulator refuse, and what they say."""

import zlib

import pytest

from support import link, link_assembly, run
from xecc.base.errors import BuildError, ToolError
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.image import XeImage
from xecc.chips.xcore.simulator import Simulator

MAIN = "\nint main(void) { return 0; }"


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


def test_running_out_of_a_resource_names_it(write):
    both = "void f(chanend c[]) {} int main(void) { chan c[17]; par { f(c); f(c); } }"
    with pytest.raises(BuildError, match="channels take 34 channel ends; a tile has 32"):
        link(write("a.xc", both))
    for kind, name in ((1, "10 timers"), (2, "32 channel ends"), (5, "4 locks")):
        grab = f'int main(void) {{ for (;;) asm volatile("getr r0, {kind}; ecallf r0" ::: "r0"); }}'
        with pytest.raises(SimulationError, match=f"all of the tile's {name} are in use"):
            run(link(write("a.c", grab)))


def test_a_backtrace_leads_through_a_par_to_the_users_line(write):
    deep = """volatile int *nowhere;
        __attribute__((noinline)) int quiet(int n) { return n + !nowhere; }
        __attribute__((noinline)) int down(int n) {
            if (quiet(n) == 1) return *nowhere;
            return down(n - 1) * down(n - 1);
        }"""
    main = "int down(int n); void idle(void) {}\nint main(void) {\npar { idle(); down(3); } }"
    frames = r"in down .*a\.c:4\s+in down .*a\.c:5, 3 times\s+started by the par at .*main\.xc:3$"
    with pytest.raises(SimulationError, match=frames):
        run(link(write("a.c", deep), write("main.xc", main)))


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
        ("xassert(x);", "failed assertion: x\n"),
        ('asm volatile("freer res[%0]" : : "r"(x + 0x902));', "illegal use of resource 0x902"),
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
    xe = image.to_file()
    assert xe.startswith(b"XMOS\2\0\0\0\3\0")
    assert xe.endswith(b"\x55\x55" + bytes(10))
    assert XeImage.from_file(xe) == image
    end = 16 + int.from_bytes(xe[12:20], "little")  # of the first sector, up to its CRC
    assert int.from_bytes(xe[end : end + 4], "little") == zlib.crc32(bytes(4) + xe[8:end])
    for damaged in (xe[:600], xe[:600] + bytes([xe[600] ^ 1]) + xe[601:], b"ELF"):
        with pytest.raises(ToolError, match=r"damaged|not an \.xe"):
            XeImage.from_file(damaged)
