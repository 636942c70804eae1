"""The stand-ins for lib_xcore, the heap and <time.h>, in programs as their users write them."""

import calendar
import random
import time

import pytest

from support import link, run
from xecc.base.errors import BuildError
from xecc.chips.xcore.chip import XS1, XS2, XS3
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.simulator import Stalls

HEADERS = "assert stdio stdlib string time xcore/channel xcore/hwtimer xcore/lock xcore/parallel"
START = "".join(f"#include <{name}.h>\n" for name in [*HEADERS.split(), "xcore/select"])


@pytest.fixture
def printed(write):
    def build_and_run(functions, body, chip=XS3, **settings):
        warnings = []
        source = write("a.c", f"{START}{functions}\nint main(void) {{ {body}\nreturn 0; }}")
        image = link(source, warn=warnings.append, chip=chip)
        assert warnings == []
        return run(image, **settings).stdout.getvalue().decode()

    return build_and_run


@pytest.mark.parametrize("chip", [XS1, XS2, XS3], ids=lambda chip: chip.name)
def test_jobs_and_both_kinds_of_channel(printed, chip):
    functions = """
        DECLARE_JOB(source, (chanend_t, const uint32_t[], long long));
        DECLARE_JOB(relay, (chanend_t, chanend_t));
        DECLARE_JOB(sink, (void *, chanend_t));
        DECLARE_JOB(idle, (void));
        void source(chanend_t c, const uint32_t words[], long long wide) {
            chan_out_buf_word(c, words, 3); chan_out_byte(c, 200); chan_out_word(c, wide >> 32);
        }
        void relay(chanend_t from, chanend_t to) {
            uint32_t words[3];
            chan_in_buf_word(from, words, 3); s_chan_out_buf_byte(to, (uint8_t *)words, 12);
            s_chan_out_byte(to, chan_in_byte(from)); s_chan_out_word(to, chan_in_word(from));
        }
        void sink(void *got, chanend_t c) {
            s_chan_in_buf_byte(c, got, 12);
            ((int *)got)[3] = s_chan_in_byte(c); s_chan_in_buf_word(c, (uint32_t *)got + 4, 1);
        }
        void idle(void) {}
        static void twice(void *n) { *(int *)n *= 2; }"""
    body = """
        const uint32_t words[] = {1, 2, 3}; int got[5];
        for (int again = 0; again < 20; again++) {
            channel_t c = chan_alloc(); streaming_channel_t s = s_chan_alloc();
            PAR_JOBS(PJOB(source, (c.end_a, words, -5)), PJOB(relay, (c.end_b, s.end_a)),
                     PJOB(sink, (got, s.end_b)), PJOB(idle, ()));
            chan_free(c); s_chan_free(s);
        }
        PAR_FUNCS(PFUNC(twice, got), PFUNC(twice, got + 1));
        for (int i = 0; i < 5; i++) printf("%d ", got[i]);"""
    assert printed(functions, body, chip, stalls=Stalls(1)) == "2 4 3 200 -1 "


def test_nine_jobs_do_not_link(printed):
    jobs = ", ".join(["PJOB(idle, ())"] * 9)
    with pytest.raises(BuildError, match="9 tasks at once; a tile has 8 cores"):
        printed("DECLARE_JOB(idle, (void)); void idle(void) {}", f"PAR_JOBS({jobs});")


def test_channel_ends_one_instruction_at_a_time(printed):
    body = """
        chanend_t a = chanend_alloc(), b = chanend_alloc();
        chanend_set_dest(a, b);
        printf("%#x %d %d", (unsigned)a, chanend_get_dest(a) == b, chanend_test_dest_local(a));
        chanend_out_byte(a, 7); chanend_out_byte(a, 8); chanend_out_control_token(a, 9);
        printf(" %d", chanend_test_control_token_next_word(b));
        printf(" %d", chanend_test_control_token_next_byte(b));
        printf(" %d", chanend_in_byte(b)); printf(" %d", chanend_in_byte(b));
        printf(" %d", chanend_in_control_token(b));
        chanend_out_end_token(a); chanend_check_control_token(b, XS1_CT_END);
        chanend_free(b);
        int channels = 0;
        while (chan_alloc().end_a) channels++;
        printf(" %d %d", channels, chanend_alloc() != 0);"""
    assert printed("", body) == "0x80020002 1 1 3 0 7 8 9 15 1"


@pytest.mark.parametrize(("locking", "is_right"), [("lock_acquire(lock)", True), ("", False)])
def test_a_lock_keeps_a_count_right(printed, locking, is_right):
    functions = f"""
        volatile int count;
        DECLARE_JOB(add, (lock_t));
        void add(lock_t lock) {{
            for (int i = 0; i < 100; i++) {{ {locking}; count++; lock_release(lock); }}
        }}"""
    body = """lock_t l = lock_alloc(); PAR_JOBS(PJOB(add, (l)), PJOB(add, (l)), PJOB(add, (l)));
              lock_free(l); printf("%d", count);"""
    assert (printed(functions, body) == "300") == is_right


def test_timers(printed):
    body = """
        hwtimer_t t = hwtimer_alloc();
        const uint32_t start = get_reference_time(), first = hwtimer_wait_until(t, start + 1000);
        hwtimer_delay(t, 2000);
        const uint32_t second = clock();
        hwtimer_set_trigger_time(t, start + 9); hwtimer_change_trigger_time(t, start + 5000);
        const uint32_t third = hwtimer_get_time(t), set = hwtimer_get_trigger_time(t);
        printf("%u %u %u %u", (unsigned)(first - start) / 100, (unsigned)(second - start) / 100,
               (unsigned)(third - start) / 100, (unsigned)(set - start));
        hwtimer_free(t); hwtimer_free_xc_timer();
        int left = 0;
        while (hwtimer_alloc()) left++;
        printf(" %d", left);"""
    assert printed("", body) == "10 30 50 5000 10"


@pytest.mark.parametrize("chip", [XS1, XS3], ids=lambda chip: chip.name)
def test_select_with_guards_a_timer_and_a_default(printed, chip):
    body = """
        streaming_channel_t x = s_chan_alloc(), y = s_chan_alloc();
        hwtimer_t t = hwtimer_alloc();
        int polls = 0, is_open = 0;
        s_chan_out_word(y.end_a, 'y'); s_chan_out_word(x.end_a, 'x');
        hwtimer_set_trigger_time(t, hwtimer_get_time(t) + 50000);
        SELECT_RES_ORDERED(CASE_GUARD_THEN(x.end_b, is_open, on_x), CASE_THEN(t, on_time),
                           CASE_NGUARD_THEN(y.end_b, !is_open, on_y),
                           DEFAULT_GUARD_THEN(polls < 2, nothing)) {
        nothing: putchar('.'); is_open = ++polls == 2; continue;
        on_x: putchar(s_chan_in_word(x.end_b)); SELECT_CONTINUE_RESET;
        on_y: putchar(s_chan_in_word(y.end_b)); continue;
        on_time: putchar('t'); break;
        }
        putchar('!');"""
    assert printed("", body, chip) == "..xyt!"


def test_a_select_that_nothing_will_wake_is_a_deadlock(printed):
    body = "channel_t c = chan_alloc(); SELECT_RES(CASE_THEN(c.end_a, got)) { got: break; }"
    with pytest.raises(SimulationError, match=r"(?s)deadlock.*waits in a select.*in main .*a\.c"):
        printed("", body)


@pytest.mark.parametrize("chip", [XS1, XS3], ids=lambda chip: chip.name)
def test_the_heap_under_three_cores_at_once(printed, chip):
    functions = """
        DECLARE_JOB(churn, (unsigned));
        void churn(unsigned seed) {
            unsigned char *held[8] = {0}; size_t sizes[8] = {0};
            for (unsigned n = 0, x = seed; n < 300; n++) {
                const unsigned i = (x = x * 1664525 + 1013904223) >> 29, size = 1 + (x >> 8) % 300;
                for (size_t j = 0; j < sizes[i]; j++)
                    assert(held[i][j] == (unsigned char)(seed + i));
                if (x >> 20 & 1) {
                    held[i] = realloc(held[i], size);
                    assert(!sizes[i] || held[i][0] == (unsigned char)(seed + i));
                } else {
                    free(held[i]); held[i] = calloc(size, 1); assert(!held[i][size - 1]);
                }
                assert((uintptr_t)held[i] % 8 == 0);
                memset(held[i], seed + i, sizes[i] = size);
            }
            for (int i = 0; i < 8; i++) free(held[i]);
        }
        size_t largest(void) {
            size_t size = 1 << 20; void *block;
            while (!(block = malloc(size))) size -= 256;
            memset(block, 255, size); free(block); return size;
        }"""
    body = """const size_t before = largest();
              PAR_JOBS(PJOB(churn, (10)), PJOB(churn, (50)), PJOB(churn, (90)));
              printf("%u %d %d", (unsigned)before, largest() == before,
                     !malloc(-1) && !calloc(1 << 16, 1 << 16));"""
    size, *checks = map(int, printed(functions, body, chip).split())
    assert chip.ram.size - 12_000 < size < chip.ram.size
    assert checks == [1, 1]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("free(p); free(p);", "not a block in use"),
        ("free(p + 8);", "not a block in use"),
        ("memset(p, 0, 24); free(p);", "a damaged one"),
    ],
)
def test_misuse_of_the_heap_stops_the_program(printed, body, message):
    with pytest.raises(SimulationError, match=rf"(?s){message}.*in main .*a\.c"):
        printed("", f"char *volatile p = malloc(16); {body}")


def test_the_calendar_agrees_with_pythons(printed, monkeypatch):
    rng = random.Random(1)
    moments = [0, -1, -(2**31), 2**31 - 1, calendar.timegm((2000, 2, 29, 23, 59, 59))]
    moments += [rng.randrange(-(2**31), 2**31) for _ in range(60)]
    monkeypatch.setattr(time, "time", lambda: 1_700_000_000.5)
    body = f"""
        const long long moments[] = {{{", ".join(f"{x}LL" for x in moments)}}};
        for (unsigned i = 0; i < sizeof moments / sizeof *moments; i++) {{
            const time_t when = moments[i]; struct tm *t = localtime(&when);
            printf("%d %d %d %d %d %d %d %d\\n", t->tm_year + 1900, t->tm_mon + 1, t->tm_mday,
                   t->tm_hour, t->tm_min, t->tm_sec, (t->tm_wday + 6) % 7, t->tm_yday + 1);
            t->tm_year++; t->tm_mon -= 12; t->tm_mday += 40; t->tm_hour -= 40 * 24;
            assert(mktime(t) == when);
        }}
        struct tm far = {{.tm_year = 140, .tm_mday = 1}};
        printf("%ld %ld", time(NULL), mktime(&far));"""
    expected = [" ".join(map(str, time.gmtime(x)[:8])) for x in moments]
    assert printed("", body).splitlines() == [*expected, "1700000000 -1"]
