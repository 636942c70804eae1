"""A program means what it does with xcc, or is refused, and each limit is named."""

import re

import pytest

from support import link, run, xecc
from xecc.base.errors import BuildError
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.faults import SimulationError

MAIN = "\nint main(void) { return 0; }"


@pytest.fixture
def printed(write):
    def printed(name, text, chip=XS3):
        warnings = []
        image = link(write(name, f"#include <stdio.h>\n{text}"), chip=chip, warn=warnings.append)
        printed.warnings = warnings
        return run(image, checks_sp=True).stdout.getvalue().decode()

    return printed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "#pragma something new"),
        ("a.c", '#pragma xta endpoint "start"'),
        ("a.c", "#pragma stackfunction many"),
        ("a.c", '__attribute__((fptrgroup("handlers"))) void f(void);'),
        ("a.c", "__attribute__((dual_issue)) void f(void);"),
        ("a.xc", "#pragma select handler"),
        ("a.xc", "#pragma ordered"),
        ("a.xc", "#pragma something new"),
        ("a.xc", "[[combinable]] void f(void);"),
        ("a.xc", "int f(int x) { return (x, char[])[0]; }"),
    ],
)
def test_what_we_lack_is_refused_by_its_line(write, name, text):
    with pytest.raises(BuildError, match=rf"{re.escape(name)}:2\b"):
        link(write(name, f"int before;\n{text}{MAIN}"))


def test_an_ordered_select_takes_its_first_ready_case(printed):
    text = """void send(streaming chanend a, streaming chanend b) { b <: 2; a <: 1; }
        void take(streaming chanend a, streaming chanend b) {
            timer t; unsigned now; t :> now; t when timerafter(now + 999) :> void;
            for (int n = 0; n < 2; n++) {
                #pragma ordered
                select { case ORDER }
            }
        }
        int main(void) { streaming chan a, b; par { send(a, b); take(a, b); } return 0; }"""
    cases = [f'{end} :> int x: printf("%d", x); break;' for end in "ab"]
    assert printed("a.xc", text.replace("ORDER", " case ".join(cases))) == "12"
    assert printed("a.xc", text.replace("ORDER", " case ".join(cases[::-1]))) == "21"


def test_a_select_takes_the_timer_that_is_most_overdue(printed):
    text = """int main(void) {
        timer t, u; unsigned now; t :> now;
        select {
        case t when timerafter(now + 2000000000) :> void: puts("later"); break;
        case u when timerafter(now - 2000000000) :> void: puts("overdue"); break;
        }
        return 0; }"""
    assert printed("a.xc", text) == "overdue\n"


def test_a_select_works_out_an_index_once(printed):
    text = """int calls; int next(void) { return calls++; }
        void take(chanend c[2]) { select { case c[next()] :> int x: printf("%d %d", x, calls); break; } }
        void send(chanend c) { c <: 7; }
        int main(void) { chan c[2]; par { take(c); send(c[0]); } return 0; }"""  # noqa: E501
    assert printed("a.xc", text) == "7 1"


@pytest.mark.parametrize("macro", ["SELECT_CONTINUE_RESET", "SELECT_CONTINUE_NO_RESET"])
def test_the_continue_macros_go_back_to_the_select(printed, macro):
    text = f"""#include <xcore/hwtimer.h>
        #include <xcore/select.h>
        int main(void) {{
            hwtimer_t t = hwtimer_alloc(); int turns = 0;
            SELECT_RES(CASE_THEN(t, tick)) {{
            tick:
                if (hwtimer_get_time(t), ++turns < 3) {{ {macro}; }}
                printf("%d", turns);
                break;
            }}
        }}"""
    assert printed("a.c", text) == "3"


def test_an_inner_index_is_checked(printed):
    with pytest.raises(SimulationError, match="out of bounds"):
        printed("a.xc", "int a[2][2], i = 2; int main(void) { return a[0][i]; }")


def test_each_tile_runs_the_destructors(printed):
    text = """#include <platform.h>
        __attribute__((destructor)) void leave(void) { puts("bye"); }
        void idle(void) {}
        int main(void) { par { on tile[0]: idle(); on tile[1]: idle(); } return 0; }"""
    assert printed("a.xc", text) == "bye\nbye\n"


def test_a_stack_size_survives_on_a_job(printed):
    text = """#include <xcore/parallel.h>
        static void deep(void) { volatile char page[6000]; page[0] = 1; printf("%d", page[0]); }
        void (*volatile handler)(void) = deep;
        DECLARE_JOB(idle, (void)); DECLARE_JOB(work, (void));
        void idle(void) {}
        #pragma stackfunction 4000
        void work(void) { handler(); }
        int main(void) { PAR_JOBS(PJOB(idle, ()), PJOB(work, ())); }"""
    assert (printed("a.c", text), printed.warnings) == ("1", [])


def test_the_check_of_sp_sees_a_frame_that_is_odd(printed):
    text = 'int main(void) { asm volatile("extsp 1"); puts(""); asm volatile("ldaw sp, sp[1]"); }'
    with pytest.raises(SimulationError, match="sp"):
        printed("a.c", text)


@pytest.mark.parametrize(
    ("settings", "traps"),
    [
        ([], True),
        (["ENABLE_ASSERTIONS=0"], False),
        (["ENABLE_ASSERTIONS=0", "ENABLE_ASSERTIONS_MINE=1"], True),
        (["ENABLE_ASSERTIONS=0", "ENABLE_ASSERTIONS_OTHER=1"], False),
        (["DISABLE_ASSERTIONS_MINE=1", "ENABLE_ASSERTIONS_MINE=1"], False),
    ],
    ids=str,
)
def test_a_unit_of_assertions_has_its_own_settings(write, settings, traps):
    source = write(
        "a.c", "#define XASSERT_UNIT MINE\n#include <xassert.h>\nint main(void) { xassert(0); }"
    )
    done = xecc("run", *(f"-DXASSERT_{setting}" for setting in settings), source)
    assert (done.returncode, "failed assertion" in done.stderr) == (traps, traps)


def test_lib_xassert_itself_is_used_from_the_module_path(write, tmp_path, monkeypatch):
    (tmp_path / "lib_xassert/api").mkdir(parents=True)
    write("lib_xassert/api/xassert.h", "#define xassert(x) ((void)0)\n#define MARK 9\n")
    monkeypatch.setenv("XMOS_MODULE_PATH", str(tmp_path))
    source = write("a.c", "#include <xassert.h>\nint main(void) { return MARK; }")
    assert xecc("run", source).returncode == 9


def probes_file(write, attributes):
    probes = f'<Probe name="ON"/>\n<Probe name="OFF" {attributes}/>'
    return write("config.xscope", f"<xSCOPEconfig>{probes}</xSCOPEconfig>")


def test_a_probe_that_is_not_enabled_records_nothing(write, tmp_path):
    text = "#include <xscope.h>\nint main(void) { xscope_int(OFF, 77); xscope_int(ON, 5); }"
    config, capture = probes_file(write, 'enabled="false"'), tmp_path / "out.vcd"
    assert xecc("run", write("a.c", text), config, "--xscope", capture).returncode == 0
    recorded = capture.read_text()
    assert ("b101 " in recorded, "OFF" in recorded, f"{77:b}" in recorded) == (True, False, False)


@pytest.mark.parametrize("attributes", ['enabled="maybe"', 'colour="red"', 'type="SQUARE"'])
def test_an_unknown_attribute_of_a_probe_is_refused_by_its_line(write, attributes):
    done = xecc("run", write("a.c", MAIN), probes_file(write, attributes))
    assert (done.returncode, "config.xscope:2: " in done.stderr) == (1, True)


def test_more_than_256_kb_of_data_links_or_says_why_not(printed):
    text = """char first[300000], second[%d]; int small = 3;
        int main(void) { first[small] = second[small] = 1; printf("%%d", small); }"""
    assert printed("a.c", text % 100000) == "3"
    text = text.replace("char first[300000],", "char first[140000], more[140000], *p = more,")
    with pytest.raises(BuildError, match="an instruction reaches only 262144"):
        printed("a.c", text.replace("first[small] =", "*p = first[small] =") % 150000)


def test_a_chain_of_520_calls_links(printed):
    line = "__attribute__((noinline)) int f%d(int x) { return f%d(x + 1) ^ x; }\n"
    chain = "".join(line % (n, n - 1) for n in range(1, 521))
    first = '__attribute__((noinline)) int f0(int x) { return printf("%d", x); }\n'
    assert printed("a.c", f"{first}{chain}int main(void) {{ f520(0); }}", XS1) == "520"


def between_tiles(count, kind):
    return f"""#include <platform.h>
        void a({kind} chanend c[{count}]) {{ for (int i = 0; i < {count}; i++) c[i] <: i; }}
        void b({kind} chanend c[{count}]) {{ for (int i = 0; i < {count}; i++) c[i] :> int x; }}
        int main(void) {{
            {kind} chan c[{count}]; par {{ on tile[0]: a(c); on tile[1]: b(c); }} return 0; }}"""


def test_the_limits_between_tiles_are_named(printed):
    assert printed("a.xc", between_tiles(4, "streaming")) == ""
    with pytest.raises(SimulationError, match=r"a route to the other tile\. At most 4"):
        printed("a.xc", between_tiles(6, "streaming"))
    assert printed("a.xc", between_tiles(31, "")) == ""
    with pytest.raises(BuildError, match="32 channels join the two tiles, and at most 31"):
        printed("a.xc", between_tiles(32, ""))
