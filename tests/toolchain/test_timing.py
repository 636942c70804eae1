"""The simulator's timing against traces of XMOS's own simulator, slot for slot.

A trace gives each instruction's address, size and kind but not its operands, so each test builds a
program with the same shape and path, and the simulator must put in the fetch no-ops and the waits.
"""

import itertools

import pytest

from support import link_assembly
from xecc.chips.xcore import isa
from xecc.chips.xcore.chip import XS1
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.simulator import Simulator, Timing

DATA = 0x18000
HELPER = 0x19000


def read_trace(path):
    rows = [line.split("\t") for line in path.read_text().splitlines() if line[0].isdigit()]
    return [
        {"cycle": int(cycle), "thread": int(thread), "pc": None if pc == "-" else int(pc, 16)}
        | {"size": size, "name": name, "memory": memory == "1", "taken": taken == "1"}
        for cycle, thread, pc, size, name, memory, taken in rows
    ]


def stand_in(row):
    """A return goes to lr, which the test sets beforehand."""
    is_long = row["size"] == "4"
    if row["name"] in ("msync", "mjoin"):
        return f"{row['name']} res[r10]"
    if row["name"] == "ssync":
        return "ssync"
    if row["memory"]:
        return "retsp 0" if row["taken"] else f"ldw r0, sp[{64 if is_long else 0}]"
    return (
        "branch" if row["name"] in ("bl", "bu", "bt", "bf") else f"ldc r0, {64 if is_long else 0}"
    )


def encoded(row, target):
    """A branch is `bt r8`, and the test sets r8 to whether the trace took it."""
    text = stand_in(row)
    if text == "branch":
        distance = (target - row["pc"] - int(row["size"])) // 2 if row["taken"] else 0
        text = (
            f"bt r8, {distance}" if abs(distance) < 64 or row["size"] == "4" else f"bl {distance}"
        )
    form, operands = isa.parse(text)
    return form.encode([int(operand) for operand in operands], int(row["size"]))


def replay(simulator, rows):
    """Puts each instruction in place as its thread reaches it, and returns the slots issued."""
    paths = {}
    for row in rows:
        if row["pc"]:
            paths.setdefault(row["thread"], []).append(row)

    def arrive(simulator, thread):
        path = paths[simulator.threads.index(thread)]
        row = path.pop(0)
        assert thread.pc == row["pc"]
        target = path[0]["pc"] if path else HELPER
        simulator.write(row["pc"], encoded(row, target if path else row["pc"] + 8))
        thread.r[8], thread.r[14], thread.r[15] = row["taken"], DATA, target
        return not any(paths.values())

    for row in (row for path in paths.values() for row in path):
        simulator.write(row["pc"], encoded(row | {"taken": row["taken"] and row["memory"]}, 0))
        simulator.watch(row["pc"], arrive)
    simulator.start_trace(2 * len(rows))
    simulator.run(20_000)
    return simulator.end_trace()


def relative(slots):
    return [(cycle - slots[0][0], thread, pc) for cycle, thread, pc in slots]


def as_traced(slots):
    return relative([(s.cycle, s.thread, None if s.is_fetch_noop else s.pc) for s in slots])


def as_given(rows):
    return relative([(row["cycle"], row["thread"], row["pc"]) for row in rows])


@pytest.mark.parametrize("name", ["01-startup", "02-memset", "03-other-alignment"])
def test_one_thread(shared, name):
    rows = read_trace(shared(f"xs1/traces/{name}.tsv"))
    simulator = Simulator(link_assembly("nop"))
    simulator.threads[0].stack_limit = 0
    simulator.threads[0].pc = rows[0]["pc"] or XS1.ram.base
    slots = replay(simulator, rows)
    if rows[0]["pc"]:  # the excerpt starts at a jump, after whatever fetched it
        slots = slots[next(i for i, slot in enumerate(slots) if not slot.is_fetch_noop) :]
    assert as_traced(slots) == as_given(rows[:-1])  # the run stops before the last instruction


def eight_threads(rows, timing):
    """Fills the trace's gap as its README describes, and starts seven slaves at 0x1008c."""

    def row(thread, pc, name, jumps=False):
        shape = {"size": "2", "name": name, "memory": jumps, "taken": jumps}
        return {"cycle": None, "thread": thread, "pc": pc} | shape

    cut = next(index for index, traced in enumerate(rows) if traced["cycle"] > 570)
    gap = [row(t, pc, "ldc") for t in range(1, 8) for pc in range(0x1009A, 0x100AA, 2)]
    gap += [row(t, 0x100AA, "retsp", jumps=True) for t in range(1, 8)]
    gap += [row(t, 0x1008E, "bl") | {"taken": True} for t in (1, 2, 3)]
    start = "getst r1, res[r10]; init t[r1]:pc, r2;" * 7
    setup = f"getr r10, 3; ldap r11, _start; ldc r2, 0x8c; add r2, r2, r11; {start} ldc r2, 0x2a"
    image = link_assembly(f"bu setup\n.space 0x400\nsetup: {setup}; add r2, r2, r11; bau r2")
    simulator = Simulator(image, timing)
    slots = replay(simulator, rows[:cut] + gap + rows[cut:])
    traced = as_traced(slots[next(i for i, s in enumerate(slots) if s.pc == 0x1002A) :])
    return [slot for slot in traced if not 570 < slot[0] + rows[0]["cycle"] < 644]


def test_eight_threads(shared):
    rows = read_trace(shared("xs1/traces/04-eight-threads.tsv"))
    assert eight_threads(rows, Timing()) == as_given(rows[:-1])
    assert eight_threads(rows, Timing(barrier_wake=7)) != as_given(rows[:-1])


@pytest.mark.parametrize(("threads", "period"), [(1, 4), (3, 4), (4, 4), (5, 5), (8, 8)])
def test_a_thread_issues_every_four_cycles_or_once_a_round(threads, period):
    start = "getr r1, 4; init t[r1]:pc, r11; start t[r1];" * (threads - 1)
    simulator = Simulator(link_assembly(f"ldap r11, spin; {start}\n.align 4\nspin: bu spin"))
    simulator.start_trace(1000)
    with pytest.raises(SimulationError, match="cycle limit"):
        simulator.run(900)
    cycles = [slot.cycle for slot in simulator.end_trace() if slot.thread == 0 and slot.cycle > 300]
    assert {b - a for a, b in itertools.pairwise(cycles)} == {period}
