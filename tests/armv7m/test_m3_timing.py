"""Each rule of the Cortex-M3's timing model, on a few instructions."""

import pytest

from xecc.base import cache
from xecc.chips.armv7m import calls, toolchain
from xecc.chips.armv7m.simulator import Simulator
from xecc.chips.session import Buffer, Session
from xecc.chips.tools import Options

RETURN = 3  # bx lr, to a short instruction
LOW, HIGH, FULL, MINUS = 0x1234, 0x12340000, 0x12345678, 0x92345678

# r0 points to zeros in SRAM, and r1 is 0.
RULES = {
    "adds r1, #1; eor r2, r1, r1, lsl #3; mul r2, r1, r1": 3,
    "mla r2, r1, r1, r2; mls r2, r1, r1, r2": 4,
    "ldr r2, [r0]": 2,
    "ldr r2, [r0]; ldrb r3, [r0, r1]; ldrsh ip, [r0, #4]": 4,
    "ldr r2, [r0]; ldr r3, [r0, r2]": 4,
    "ldr r2, [r0]; nop; ldr r3, [r0]": 5,
    "ldr r2, [r0]; str r2, [r0, #4]": 2,
    "ldr r2, [r0]; str r2, [r0, r1]": 3,
    "str r1, [r0]; strb r1, [r0, #4]; strh.w r1, [r0, #8]": 3,
    "str r1, [r0, r1]; ldr r2, [r0]": 4,
    "str r1, [r0], #4; str r1, [r0, #4]!": 4,
    "ldm r0, {r1-r3}": 4,
    "stm r0!, {r1-r3}": 4,
    "push {r4-r8}; pop {r4-r8}": 12,
    "ldr r1, [r0]; ldrd r2, r3, [r0]; ldr r1, [r0]; strd r2, r2, [r0]": 10,
    "adds r0, #4; ldr r2, [r0]": 4,
    "adds r0, #4; nop; ldr r2, [r0]": 4,
    "b 1f; nop; 1: nop": 3,
    "nop; b 1f; nop; nop; 1: nop.w": 4,
    "b 1f; nop; nop; 1: nop.w": 4,
    "cmp r1, #0; bne 1f; nop; 1: cbnz r1, 2f; nop; 2: nop": 6,
    "cbz r1, 1f; nop; 1: nop": 3,
    "adr r2, 1f; adds r2, #1; bx r2; .align 2; 1: nop": 6,
    "adr r2, 1f; adds r2, #1; str r2, [r0]; ldr pc, [r0]; .align 2; 1: nop": 9,
    "tbb [pc, r1]; .byte 1, 1; nop": 6,
    "cmp r1, #0; it eq; addeq r2, r1": 2,
    "cmp.w r1, #0; it eq; addeq r2, r1": 3,
    "cmp r1, #0; itte ne; ldrne r2, [r0]; umullne r2, r3, r1, r1; addeq r2, r1": 4,
    "cmp r1, #0; itt ne; addne r2, r1; bne 1f; nop; 1: nop": 5,
    "cmp r1, #0; itt eq; addeq r2, r1; beq 1f; nop; 1: nop": 5,
}
FLASH_RULES = {
    "nop": 4,  # one line, which is not in the buffer at first
    ".rept 8; nop.w; .endr": 4 + 1 + 1,  # four slots last one cycle less than a fetch
    ".rept 16; nop; .endr": 4,
    "b 1f; .space 46; 1: nop": 8,
    "ldr r2, 1f; ldr r3, 1f + 12; bx lr; .balign 16; 1: .space 32": 8,
    "ldr r2, 1f; ldr r3, 1f + 16; bx lr; .balign 16; 1: .space 32": 12,
    "adr r2, 1f; ldm r2, {r1-r3}; bx lr; .balign 16; .space 8; 1: .space 32": 12,
    "adr r2, 1f; movs r1, #4; ldr r3, [r2]; ldr r3, [r2, r1, lsl #2]; bx lr; .balign 16; 1:": 12,
    "ldr r2, [r0]": 4,
}
PRODUCTS = [f"{name} r2, r3, r0, r1" for name in ("umull", "umlal", "smull", "smlal")]
DIVIDES = ["udiv r2, r0, r1", "sdiv r2, r0, r1"]
SNIPPETS = list(dict.fromkeys([*RULES, *FLASH_RULES, *PRODUCTS, *DIVIDES]))


@pytest.fixture(scope="module")
def cycles():
    names = [f"f{number}" for number in range(len(SNIPPETS))]
    text = ".syntax unified\n" + "".join(
        f".balign 16\n.global {name}\n.thumb_func\n{name}: {snippet}; bx lr\n"
        for name, snippet in zip(names, SNIPPETS, strict=True)
    )
    source = cache.folder_with("rules.S", text) / "rules.S"
    objects = toolchain.compiler().compile_all([source], Options())
    image = toolchain.link([*calls.main_objects(), *objects], names)

    def run(snippet, *arguments, wait_states=0):
        session = Session(Simulator(image, wait_states))
        session.call(names[SNIPPETS.index(snippet)], *(arguments or (Buffer(bytes(32)), 0)))
        return session.cycles - RETURN

    return run


@pytest.mark.parametrize("snippet", RULES)
def test_a_rule(cycles, snippet):
    assert cycles(snippet) == RULES[snippet]


@pytest.mark.parametrize("snippet", FLASH_RULES)
def test_what_four_wait_states_add(cycles, snippet):
    assert cycles(snippet, wait_states=4) - cycles(snippet) == FLASH_RULES[snippet]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (0, FULL, [3, 3, 3, 3]),
        (MINUS, 0, [3, 3, 3, 3]),
        (LOW, LOW, [3, 3, 3, 3]),
        (HIGH, HIGH, [3, 5, 3, 5]),
        (LOW, HIGH, [4, 5, 4, 5]),
        (FULL, LOW, [4, 5, 4, 5]),
        (HIGH, FULL, [4, 6, 4, 6]),
        (FULL, FULL, [5, 7, 5, 7]),
        (MINUS, MINUS, [5, 7, 5, 7]),
        (LOW, MINUS, [4, 5, 5, 6]),
        (MINUS, LOW, [4, 5, 4, 5]),
        (MINUS, HIGH, [4, 6, 5, 7]),
        (0x80000000, LOW, [4, 5, 4, 5]),
        (LOW, 0x80000000, [4, 5, 5, 6]),
    ],
)
def test_a_long_multiply_depends_on_which_halves_are_zero(cycles, a, b, expected):
    assert [cycles(snippet, a, b) for snippet in PRODUCTS] == expected


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [(0, 5, [2, 2]), (3, 8, [3, 3]), (9, 8, [5, 5]), (256, 1, [7, 7]), (-1, 1, [12, 5])],
)
def test_a_divide_depends_on_the_length_of_its_quotient(cycles, a, b, expected):
    assert [cycles(snippet, a, b) for snippet in DIVIDES] == expected
