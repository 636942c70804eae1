"""Whole programs, natively and on the simulator."""

import pytest

from support import link, random_c, run, run_natively
from xecc.chips import tools
from xecc.chips.tools import Options
from xecc.chips.xcore import abi, compiler
from xecc.chips.xcore.chip import XS1, XS2
from xecc.chips.xcore.engine import COUNTS
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.linker import link as link_units
from xecc.chips.xcore.simulator import Stalls
from xecc.targets.firmware import LIBRARY_FLAGS, Configuration


@pytest.mark.parametrize("seed", range(24))
def test_a_random_program_prints_the_same(write, seed):
    source = write("random.c", random_c.program(seed))
    options, chip = Options(flags=(["-O2", "-Os", "-O1"][seed % 3], "-w")), (XS1, XS2)[seed >= 12]
    units = compiler.compile_units([source], options, chip=chip)
    simulator = run(link_units(units, chip=chip), checks_sp=True)
    expected = run_natively(source, "-fsanitize=undefined", "-fno-sanitize-recover=all", "-fwrapv")
    assert expected.count(b"\n") >= 20
    assert (simulator.stdout.getvalue(), simulator.exit_status) == (expected, 0)


def test_small_stack_objects_do_not_overlap(write):
    """clang 19 and later pack these at byte offsets, and then round each address down to a word."""
    source = """
        #include <string.h>
        __attribute__((noinline)) int apart(void *a, void *b, unsigned size) {
            memset(a, 1, size); memset(b, 2, size);
            return ((char *)a)[0] == 1 && ((char *)a)[size - 1] == 1;
        }
        #define PAIR(name, type, shape) __attribute__((noinline)) int name(void) { \\
            type a shape, b shape; return apart(&a, &b, sizeof a); }
        PAIR(chars, char, ) PAIR(strings, char, [6]) PAIR(shorts, short, [3])
        int main(void) { return chars() + strings() + shorts(); }
    """
    assert run(link(write("small.c", source))).exit_status == 3


STACK_RULE = """
    #include <stdarg.h>
    #include <stdint.h>
    #define APART __attribute__((noinline))
    int probe(void *any, int a, int b, int c, int fifth);
    volatile int one = 1;
    #define FRAME(n) APART int frame_##n(int a, int b, int c, int d, int e) { \\
        int words[n]; return probe(words, a, b, c, d + e); }
    FRAME(1) FRAME(2) FRAME(3) FRAME(70)
    APART int varying(int count, ...) {
        va_list list; va_start(list, count);
        int sum = 0;
        while (count--) sum = probe(0, 0, 0, 0, sum + va_arg(list, int));
        va_end(list); return sum;
    }
    APART int growing(int n) { char bytes[n]; return probe(bytes, 0, 0, 0, n); }
    APART int aligned(int n) {
        char a[3] __attribute__((aligned(8))), b[5] __attribute__((aligned(32)));
        char c[n] __attribute__((aligned(16)));
        uintptr_t places[] = {(uintptr_t)a, (uintptr_t)b, (uintptr_t)c};
        probe(places, 0, 0, 0, 0);
        return places[0] % 8 + places[1] % 32 + places[2] % 16;
    }
    int main(void) {
        return frame_1(0, 0, 0, 1, one) + frame_2(0, 0, 0, 2, one) + frame_3(0, 0, 0, 3, one) +
               frame_70(0, 0, 0, 4, one) + varying(6, 1, 2, 3, 4, 5, 6) + growing(one) +
               growing(one + 4) + aligned(one);
    }
"""
PROBE = """
    .issue_mode dual; .globl probe; .align 4
    probe: dualentsp 4; std r0, r1, sp[1]; bl leaf; ldw r0, sp[5]; retsp 4
"""


def test_c_keeps_the_later_chips_stack_rule(write, monkeypatch):
    """The probe traps unless sp is a multiple of 8, calls C from dual issue, and gives back e."""
    leaf = write("leaf.c", "volatile int n; void leaf(void) { n += n + 1; }")
    sources = write("rule.c", STACK_RULE), write("probe.S", PROBE), leaf
    assert run(link(*sources, chip=XS2)).exit_status == 14 + 21 + 6
    monkeypatch.setattr(abi, "_frame_words", lambda body: 0)
    monkeypatch.setattr(compiler, "_abi_source", lambda: "with odd frames")
    with pytest.raises(SimulationError, match="misaligned"):
        run(link(*sources, chip=XS2))


def test_another_clang_is_refused(monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.15.2")
    with pytest.raises(Exception, match=r"needs ziglang 0\.11\.0 \(found: 0\.15\.2\)"):
        tools.zig.__wrapped__()


XC = """
    #include <platform.h>
    #include <stdio.h>
    #define WORKERS 3
    void worker(chanend c, int id) {
        int x;
        c :> x;
        c <: x * id;
    }
    void farmer(chanend c[], unsigned count, streaming chanend log) {
        for (unsigned i = 0; i < count; i++) c[i] <: 10;
        for (unsigned i = 0; i < count; i++) { c[i] :> int result; log <: result; }
    }
    void add(int * unsafe sum, int value) { unsafe { *sum += value; } }
    void logger(streaming chanend log, int totals[2]) {
        for (int i = 0; i < WORKERS; i++) {
            int value;
            log :> value;
            unsafe { int * unsafe p = totals; par { add(p, value); add(p + 1, 1); } }
        }
    }
    int main(void) {
        chan c[WORKERS];
        streaming chan log;
        int totals[2] = {0, 0};
        timer t;
        unsigned start, end;
        t :> start;
        for (int again = 0; again < 20; again++) {
            par {
                par (int i = 0; i < WORKERS; i++) on tile[0]: worker(c[i], i + 1);
                farmer(c, WORKERS, log);
                logger(log, totals);
            }
        }
        t when timerafter(start + 200000) :> end;
        printf("%d %d %d\\n", totals[0], totals[1], end - start > 200000);
        return 0;
    }
"""


def test_xc_runs_alike_on_threads_and_on_the_tile(write):
    source = write("farm.xc", XC)
    assert run_natively(source) == b"1200 60 1\n"
    for stalls in (None, Stalls(1), Stalls(2)):
        assert run(link(source), stalls=stalls).stdout.getvalue() == b"1200 60 1\n"


def test_par_costs_no_less_than_with_xcc(write):
    """xcc takes about 15 instructions, 16 more for each extra core, and 20 in each worker."""
    for cores in (2, 8):
        text = f"void f(void) {{}} int main(void) {{ par (int i = 0; i < {cores}; i++) f(); }}"
        simulator = run(link(write("par.xc", text)), profile=True)

        def executed(core, name, simulator=simulator):
            symbol = simulator.image.symbol_at(simulator.image.address(name))
            start = (symbol.address - 0x10000) // 2
            instructions = simulator.counts(core)[:: len(COUNTS)]
            return sum(instructions[start : start + symbol.size // 2])

        assert executed(0, "__xc_par") >= 15 + 16 * (cores - 1)
        assert min(executed(core, "__xc_worker") for core in range(1, cores)) >= 20


def test_a_lock_keeps_a_count_whole(write):
    counter = """
        volatile unsigned count;
        unsigned new_lock(void) { unsigned l; asm volatile("getr %0, 5" : "=r"(l)); return l; }
        void bump(unsigned lock) {
            for (int i = 0; i < 500; i++) {
                unsigned id;
                if (lock) asm volatile("in %0, res[%1]" : "=r"(id) : "r"(lock) : "memory");
                count = count + 1;
                if (lock) asm volatile("out res[%0], %0" : : "r"(lock) : "memory");
            }
        }
        unsigned take(void) { unsigned n = count; count = 0; return n; }
    """
    main = """
        unsigned new_lock(void); void bump(unsigned lock); unsigned take(void);
        unsigned race(unsigned lock) { par (int i = 0; i < 4; i++) bump(lock); return take(); }
        int main(void) { return (race(new_lock()) == 2000) + 2 * (race(0) < 2000); }
    """
    assert run(link(write("count.c", counter), write("main.xc", main))).exit_status == 3


def test_files_that_are_read_together_come_out_as_they_do_alone():
    configuration = Configuration()
    options = configuration.options(LIBRARY_FLAGS)
    for suffix in compiler.SUFFIXES:
        sources = [path for path in configuration.sources if path.suffix == suffix][-4:]
        alone = [compiler._preprocess_together([path], options, XS1)[path] for path in sources]
        assert list(compiler._preprocess_together(sources, options, XS1).values()) == alone
