"""XS2 and XS3: encodings, bundles, issue modes and timing."""

import itertools
import re

import pytest

from support import link_assembly
from xecc.base.errors import BuildError
from xecc.chips.xcore import disassembler, isa
from xecc.chips.xcore.chip import CHIPS, XS1, XS2, XS3
from xecc.chips.xcore.faults import SimulationError
from xecc.chips.xcore.secrets import SecretWatch
from xecc.chips.xcore.simulator import Simulator, Timing

DUAL = ".issue_mode dual\n"
ENTER = f"ldap r11, _stack_top; set sp, r11; bu go\n{DUAL}.align 16\ngo: dualentsp 4\n"
LEFT_OUT = re.compile(r"\b(v[a-z]+\d*|f(add|mul|macc|sexp|mant|gt|lt)|prefetch)\b")


def table(path):
    rows = [line.split("\t") for line in path.read_text().splitlines() if line[0] != "#"]
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def code_of(text, chip=XS2):
    image = link_assembly(text, chip)
    return image.contents[: image.symbols[0].size]


def test_every_reference_encoding_both_ways(shared):
    checked = 0
    for row in table(shared("xs3/encodings.tsv")):
        text, chip, is_dual = row["text"], CHIPS[row["architecture"]], row["mode"] == "dual"
        expected = bytes(int(byte, 16) for byte in row["bytes"].split())
        if LEFT_OUT.search(text):
            with pytest.raises(BuildError, match="no vector unit or floating point"):
                code_of(DUAL + text, chip)
            continue
        # In single issue only the author's choice, or a symbol, gives a short form a prefix.
        is_lengthened = not is_dual and expected[:2] == b"\0\xf0"
        assert code_of(DUAL * (is_dual or is_lengthened) + text, chip) == expected, text
        pc = chip.ram.base
        step, size = (4, 4) if is_dual else (2, len(expected))
        distance = lambda to, pc=pc, step=step, size=size: str((to - pc - size) // step)  # noqa: E731
        assert disassembler.slot(expected.ljust(4, b"\0"), pc, is_dual, chip, distance) == text
        checked += 1
    assert checked > 450


def test_the_disassembler_reads_every_xs1_encoding(shared):
    for line in shared("xs1/encodings.tsv").read_text().splitlines()[1:]:
        text, code = line.split("\t")
        code = bytes(int(byte, 16) for byte in code.split())
        distance = lambda to, code=code: str((to - len(code)) // 2)  # noqa: E731
        assert disassembler.slot(code.ljust(4, b"\0"), 0, False, XS1, distance) == text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("add r0, r1, r2", "{ add r0, r1, r2 ; nop }"),
        ("ldw r0, r1[0]", "{ nop ; ldw r0, r1[0] }"),
        ("{ ldw r0, r1[0] ; add r2, r2, 1 }", "{ add r2, r2, 1 ; ldw r0, r1[0] }"),
        ("{\nadd r2, r2, 1\nout res[r0], r1\n}", "{ out res[r0], r1 ; add r2, r2, 1 }"),
        ("back: nop; nop; bt r0, back", "nop; nop; bt r0, -3"),
        ("{ nop ; bu ahead }; nop; ahead: nop", "{ nop ; bu 1 }; nop; nop"),
    ],
)
def test_what_the_assembler_fills_in(written, meant):
    assert link_assembly(DUAL + written, XS2).contents == link_assembly(DUAL + meant, XS2).contents


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{ ldw r0, r1[0] ; stw r2, r1[1] }", "ldw and stw need the same lane"),
        ("{ in r0, res[r1] ; out res[r2], r3 }", "need the same lane"),
        ("{ xor r0, r1, r2 ; nop }", "this xor takes four bytes"),
        ("{ ldc r0, 64 ; nop }", "this ldc takes four bytes"),
        ("{ ldc r0, 1 ; ldw r0, r1[0] }", "write one register"),
        ("{ nop ; nop ; nop }", "one or two instructions"),
        ("{ nop ; here: nop }", "cannot hold 'here'"),
        ("{ nop", "never closed"),
        ("nop }", "'}' is out of place"),
        ("{ nop ; bu far }; .space 256; far: nop", "out of reach of a bundle"),
        (".short 0; nop", "needs '.align 4'"),
        (".jmptable _start", "is a .jmptable32"),
        (".issue_mode single; { nop ; nop }", "needs '.issue_mode dual'"),
        ("ldd r0, r0, sp[1]", "both of its results in one register"),
        ("init t[r0]:cp, r1", "does not take the operands"),
        ("vldr r11[0]", "not an XS2 instruction"),
    ],
)
def test_a_bad_bundle_is_refused_by_line(text, message):
    with pytest.raises(BuildError, match=f"test.S:4: .*{re.escape(message)}"):
        link_assembly(DUAL + text, XS2)


def test_xs1_has_none_of_it():
    for text, message in ((DUAL, "no issue mode 'dual'"), ("ldd r0, r1, sp[0]", "not an XS1")):
        with pytest.raises(BuildError, match=message):
            link_assembly(text)


def finished(text, chip=XS3, timing=None, **options):
    """It runs in dual issue up to its end."""
    image = link_assembly(f"{ENTER}{text}\nend: bu end", chip)
    simulator = Simulator(image, timing, **options)
    simulator.threads[0].stack_limit = 0
    simulator.watch(image.address("end"), lambda *_: True)
    return simulator


def registers(text):
    (simulator := finished(text)).run()
    return list(simulator.threads[0].r)


def test_both_lanes_read_before_either_writes():
    assert registers("ldc r0, 1; ldc r1, 2; { mov r0, r1 ; mov r1, r0 }")[:2] == [2, 1]
    assert registers("ldc r0, 7; { ldc r0, 0 ; bt r0, end }; ldc r0, 9")[0] == 0
    r = registers("ldaw r1, sp[0]; { extsp 2 ; ldaw r0, sp[0] }")
    assert r[0] == r[1] == r[14] + 8


def test_a_call_keeps_the_mode_and_a_return_restores_it():
    callee = ".issue_mode single\nsingle: ENTSP_lu6 2; ldc r0, 1; add r0, r0, r0; retsp 2; .align 4"
    r = registers(f"bl single; {{ mov r1, r0 ; ldc r0, 5 }}; bu end\n{callee}\n{DUAL}")
    assert (r[0], r[1], r[15] & 1) == (5, 2, 1)
    cases = "bru r0; .jmptable32 end, one, two; one: ldc r1, 1; bu end; two: ldc r1, 2"
    assert [registers(f"ldc r0, {n}; {cases}")[1] for n in range(3)] == [0, 1, 2]


@pytest.mark.parametrize("access", ["ldd r0, r1, sp[0]", "std r0, r1, sp[1]", "ldd r0, r1, r2[0]"])
def test_a_pair_of_words_must_be_8_byte_aligned(access):
    registers(f"ldaw r2, sp[0]; {access}")
    with pytest.raises(SimulationError, match=r"misaligned or unmapped access to 0x\w+[4c]"):
        registers(f"extsp 1; ldaw r2, sp[0]; {access}")


@pytest.mark.parametrize("text", ["linsert r0, r1, r2, r3, 8", "crcn r0, r1, r2, r3", "elate r0"])
def test_an_instruction_whose_meaning_is_unconfirmed_is_not_guessed(text):
    with pytest.raises(SimulationError, match="not simulated"):
        registers(text)


@pytest.mark.parametrize(
    ("text", "secret", "leak"),
    [
        ("std r0, r1, sp[1]; ldw r2, sp[3]; ldw r3, sp[2]", {0, 2}, ""),
        ("stw r0, sp[2]; ldd r2, r3, sp[1]", {0, 3}, ""),
        ("lextract r2, r1, r1, r0, 32; xor4 r3, r1, r1, r1, r0", {0, 2, 3}, ""),
        ("zip r1, r0, 0; unzip r0, r2, 1; lsats r3, r4, r0", {0, 1, 2, 3, 4}, ""),
        ("{ mov r1, r0 ; mov r2, r1 }; { ldc r0, 0 ; mov r3, r0 }", {1, 3}, ""),
        ("{ mov r1, r0 ; bt r1, end }", {0, 1}, ""),
        ("{ ldc r0, 0 ; bt r0, end }", set(), "a branch"),
        ("ldaw r1, sp[0]; std r2, r3, r1[r0]", {0}, "an address"),
    ],
)
def test_secrets_are_followed_through_the_new_instructions(text, secret, leak):
    simulator = finished(text, track_secrets=True)
    watch, thread = SecretWatch(simulator), simulator.threads[0]
    thread.secret = 1
    simulator.run()
    assert {n for n in range(12) if thread.secret >> n & 1} == secret
    assert [line[: len(leak)] for line in watch.leaks()] == ([leak] if leak else [])


def turn(loop, start, timing=None):
    """The slots of one turn of a loop, and the line of code before which each fetch no-op comes."""
    words = {"M": "ldw r1, sp[0]", "-": "nop", "B": "{ sub r0, r0, 1 ; bt r0, loop }"}
    body = "\n".join(words[letter] for letter in loop.replace(" ", ""))
    simulator = finished(f"ldc r0, 3\n.align 16\n{'nop;' * start}\nloop: {body}", timing=timing)
    simulator.start_trace(1000)
    simulator.run()
    slots, top = simulator.end_trace(), simulator.image.address("loop")
    first, second = [n for n, slot in enumerate(slots) if slot.pc == top][1:3]
    assert slots[second].cycle - slots[first].cycle == 5 * (second - first)
    noops = [slot.pc // 16 - top // 16 + 1 for slot in slots[first:second] if slot.is_fetch_noop]
    return second - first, noops


def test_the_three_measured_loops(shared):
    """A call takes its loop's slots and a few dozen more. No other count a turn would fit."""
    shapes = {
        "2B": [("MM-B", 0)],
        "1C": [("MM--B", 1), ("M-M-B", 1), ("-MM-B", 0)],
        "2C": [("M" * 10 + "B", 0), ("M" * 10 + "B", 1)],
    }
    rows = table(shared("xs3/timing/04-xs3-measured.tsv"))
    assert {row["part"] for row in rows} == shapes.keys()
    for row in rows:
        for shape in shapes[row["part"]]:
            assert 30 < int(row["slots"]) - int(row["turns"]) * turn(*shape)[0] < 60


def test_the_loops_whose_authors_marked_their_fetch_noops(shared):
    rows = table(shared("xs3/timing/05-xs3-annotated.tsv"))
    assert len(rows) == 3
    for row in rows:
        expected = re.findall(r"\d", row["by_rule"].partition("before")[2])
        assert turn(row["loop"], int(row["start"]))[1] == list(map(int, expected))
    marked = list(map(int, re.findall(r"\d", rows[2]["authors"])))
    assert turn(rows[2]["loop"], 0, Timing.of(XS3, noop_lines=2))[1] == marked


def test_a_branch_to_itself(shared):
    rows = table(shared("xs3/timing/02-xs2-spin.tsv"))
    simulator = Simulator(link_assembly("bu spin\n.space 0x38\nspin: bu spin", XS2))
    simulator.start_trace(2 + len(rows))
    with pytest.raises(SimulationError, match="cycle limit"):
        simulator.run(100)
    slots = simulator.end_trace()[2:]
    shift = int(rows[0]["cycle"]) - slots[0].cycle
    assert [(s.cycle + shift, hex(s.pc)) for s in slots] == [
        (int(r["cycle"]), r["pc"]) for r in rows
    ]


@pytest.mark.parametrize(("threads", "period"), [(1, 5), (4, 5), (5, 5), (6, 6), (8, 8)])
def test_a_thread_issues_every_five_cycles_or_once_a_round(threads, period):
    start = "getr r1, 4; init t[r1]:pc, r11; start t[r1];" * (threads - 1)
    simulator = Simulator(link_assembly(f"ldap r11, spin; {start}\nspin: bu spin", XS3))
    simulator.start_trace(1000)
    with pytest.raises(SimulationError, match="cycle limit"):
        simulator.run(900)
    slots = [slot for slot in simulator.end_trace() if slot.cycle > 400]
    cycles = [slot.cycle for slot in slots if slot.thread == 0]
    assert {b - a for a, b in itertools.pairwise(cycles)} == {period}
    if threads == 8:  # as in 03-xs3-eight-threads.tsv
        assert {(b.thread - a.thread) % 8 for a, b in itertools.pairwise(slots)} == {1}


def replayed_slots(rows):
    """The slots of one turn of the loop whose path the rows give, once its buffer has settled."""
    data, simulator = XS3.ram.end - 0x1000, Simulator(link_assembly("nop", XS3))
    path, arrivals = itertools.cycle(zip(rows, rows[1:] + rows[:1], strict=True)), []
    kinds = {"other": "ldc r0, 0", "memory": "ldw r0, sp[0]", "untaken": "bt r8, 0"}
    kinds |= {"taken": "bu 0", "entsp-0": "entsp 0", "retsp": "retsp 2", "retsp-0": "retsp 0"}

    def code(row, target):
        form, operands = isa.parse(kinds[row["kind"]], XS3)
        size, numbers = int(row["bytes"]), list(map(int, operands))
        if row["kind"] == "taken":
            distance = (target - int(row["pc"], 16) - size) // 2
            form, numbers = isa.parse("bl 0", XS3)[0], [distance]
        return form.encode(numbers, size)

    def arrive(simulator, thread):
        row, following = next(path)
        assert thread.pc == int(row["pc"], 16)
        target = int(following["pc"], 16)
        simulator.write(thread.pc, code(row, target))
        simulator.write(data + 8, target.to_bytes(4, "little"))
        thread.r[8], thread.r[14], thread.r[15] = 0, data, target
        arrivals.extend([simulator.slots] if row is rows[0] else [])
        return len(arrivals) == 3

    for row in rows:
        simulator.write(int(row["pc"], 16), code(row, int(row["pc"], 16)))
        simulator.watch(int(row["pc"], 16), arrive)
    simulator.threads[0].pc, simulator.threads[0].stack_limit = int(rows[0]["pc"], 16), 0
    simulator.run()
    return arrivals[2] - arrivals[1]


@pytest.mark.parametrize(("filters", "published"), [("4", 336), ("8", 330), ("28", 398)])
def test_compiled_calls_take_their_published_slots(shared, filters, published):
    """They fit only if an untaken branch fetches, and `retsp 0` fetches its target."""
    rows = table(shared("xs3/timing/06-xs3-calls.tsv"))
    assert replayed_slots([row for row in rows if row["filters"] == filters]) == published
