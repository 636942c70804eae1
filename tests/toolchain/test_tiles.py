"""Two tiles: what they share, what they do not, and the channels between them."""

import pytest

from support import link, run, run_natively
from xecc.base.errors import BuildError, ToolError
from xecc.chips.xcore.chip import XS2, XS3
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.image import XeImage
from xecc.chips.xcore.simulator import Simulator, Stalls, Timing

RING = """
    #include <platform.h>
    #include <stdio.h>
    void pass(chanend from, chanend to, int step) {
        for (int turn = 0; turn < 20; turn++) { from :> int x; to <: x * 3 + step; }
    }
    void lead(chanend from, chanend to, streaming chanend log) {
        for (int turn = 0; turn < 20; turn++) { to <: turn; from :> int x; log <: x; }
    }
    void keep(streaming chanend log) {
        timer t; unsigned now, sum = 0;
        t :> now;
        for (int turn = 0; turn < 20;) select {
            case log :> int x: sum += x; turn++; break;
            case t when timerafter(now + 50) :> now: break;
        }
        printf("%u", sum);
    }
    int main(void) {
        chan c[4];
        streaming chan log;
        par {
            on tile[0]: lead(c[3], c[0], log);
            par (int i = 0; i < 3; i++) on tile[i < 2]: pass(c[i], c[i + 1], i);
            on tile[1]: keep(log);
        }
        return 0;
    }
"""


def test_channels_work_within_a_tile_and_between_two_under_any_timing(write):
    source, expected = write("ring.xc", RING), b"%d" % (27 * sum(range(20)) + 20 * 5)
    image = XeImage.from_file(link(source, chip=XS2).to_file())
    assert (image.chip, len(image.tiles)) == (XS2, 2)
    timings = Timing(link_flight=1, channel_tokens=4), Timing(40, 50, 30, link_flight=900)
    for settings in ([], *([x] for x in timings), *([None, Stalls(seed)] for seed in range(4))):
        simulator = run(image, *settings)
        assert (simulator.stdout.getvalue(), simulator.exit_status) == (expected, 0)
    assert run_natively(source) == expected
    with pytest.raises(BuildError, match=r"on tile\[1\], and this XS1 has one tile"):
        link(source)
    with pytest.raises(ToolError, match="cut short"):
        XeImage.from_file(image.to_file()[: len(image.to_file()) * 3 // 4])


def two_tiles(write, functions, channels, first, second):
    main = f"int main(void) {{ {channels} par {{ on tile[0]: {first}; on tile[1]: {second}; }} }}"
    includes = "#include <stdio.h>\n#include <stdlib.h>\n#include <xassert.h>\n"
    return link(write("a.xc", f"{includes}{functions}\n{main}"), chip=XS3)


def test_they_share_no_memory_and_each_holds_only_its_own_code_and_data(write):
    functions = """volatile int counter = 1; const char hidden[] = "only on tile 1";
        void first(chanend c) { c :> int x; printf("%d %d", x, counter); }
        void second(chanend c) { counter = hidden[counter]; c <: counter; }"""
    image = two_tiles(write, functions, "chan c;", "first(c)", "second(c)")
    assert run(image).stdout.getvalue() == b"110 1"
    assert [b"only on" in tile.contents for tile in image.tiles] == [False, True]
    assert image.ram_bytes == sum(len(tile.contents) + tile.stack_bytes for tile in image.tiles)


def test_the_program_lasts_until_both_end_or_one_exits(write):
    functions = """void idle(void) {}
        void late(int status) {
            timer t; t when timerafter(9000) :> void; if (status) exit(status);
        }"""
    assert run(two_tiles(write, functions, "", "idle()", "late(0)")).cycles > 54_000
    assert run(two_tiles(write, functions, "", "idle()", "late(3)")).exit_status == 3


def test_a_fault_names_its_tile(write):
    functions = (
        "void wait(chanend c) { c :> void; }\nvoid check(chanend c, int n) { xassert(n > 1); }"
    )
    message = r"(?s)core 0 of tile 1 .*assertion: n > 1\n +in \w+ \S+a\.xc:5"
    with pytest.raises(SimulationError, match=message):
        run(two_tiles(write, functions, "chan c;", "wait(c)", "check(c, 1)"))
    with pytest.raises(SimulationError, match=r"(?s)deadlock.*of tile 0 waits.*of tile 1 waits"):
        run(two_tiles(write, functions, "chan c;", "wait(c)", "wait(c)"))


def test_only_four_routes_can_be_open_to_the_other_tile(write):
    functions = """
        void send(streaming chanend c[], int n) { while (n--) c[n] <: n; }
        void take(streaming chanend c[], int n) { while (n--) c[n] :> void; }"""

    def streams(count):
        channels = f"streaming chan c[{count}];"
        return run(two_tiles(write, functions, channels, f"send(c, {count})", f"take(c, {count})"))

    assert streams(4).exit_status == 0
    with pytest.raises(SimulationError, match="deadlock"):
        streams(5)


def test_a_paused_input_issues_again_as_in_the_trace(write, shared):
    """There a reply comes from the switch. Here an END takes as long, from the other tile."""
    lines = shared("xs3/timing/01-xs2-pause.tsv").read_text().splitlines()[2:]
    rows = [line.split("\t") for line in lines]
    (sent,), (_, again) = ([int(r[0]) for r in rows if r[4] == name] for name in ("outct", "inct"))
    functions = """
        void send(chanend c) { timer t; t when timerafter(900) :> void;
                               asm volatile("sent: outct res[%0], 1" : : "r"(c)); }
        void take(chanend c) { asm volatile("taken: inct r11, res[%0]" : : "r"(c) : "r11"); }"""
    functions = functions.replace("void send", "__attribute__((noinline)) void send")
    functions = functions.replace("void take", "__attribute__((noinline)) void take")
    simulator = Simulator(two_tiles(write, functions, "chan c;", "take(c)", "send(c)"))
    for tile in simulator.tiles:
        tile.start_trace(10_000)
    simulator.run()
    taking, sending = (
        [slot for slot in tile.end_trace() if slot.pc == tile.image.address(label)]
        for tile, label in zip(simulator.tiles, ("taken", "sent"), strict=True)
    )
    assert [slot.is_fetch_noop for slot in taking][-2:] == [0, 0]
    assert taking[-1].cycle - sending[-1].cycle == again - sent
