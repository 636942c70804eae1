"""The simulator's arithmetic against a plain model of each instruction."""

import random
import re

import pytest

from xecc.chips.session import Buffer, Session, pack_words
from xecc.chips.xcore import calls, isa, linker
from xecc.chips.xcore.assembler import assemble
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator

M = 0xFFFFFFFF
EDGES = [0, 1, 2, 15, 16, 31, 32, 33, 0x8000, 0xFFFF0000, 0x7FFF8000, 1 << 31, M - 1, M]


def signed(x):
    return x - (x >> 31 << 32)


def crc(state, data, polynomial, steps):
    for i in range(steps):
        state = (state >> 1 | (data >> i & 1) << 31) ^ (polynomial if state & 1 else 0)
    return state


def towards_zero(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def pair(value):
    return value >> 32 & M, value


# Each takes the old r0 to r5 and gives the new r0, or the new r0 and r1.
MODELS = {
    "sub r0,r2,r3": lambda r: r[2] - r[3],
    "shl r0,r2,r3": lambda r: r[2] << min(r[3], 32),
    "shr r0,r2,r3": lambda r: r[2] >> r[3],
    "shl r0,r2,32": lambda r: 0,
    "shr r0,r2,24": lambda r: r[2] >> 24,
    "ashr r0,r2,r3": lambda r: signed(r[2]) >> r[3],
    "ashr r0,r2,32": lambda r: -(r[2] >> 31),
    "lss r0,r2,r3": lambda r: signed(r[2]) < signed(r[3]),
    "lsu r0,r2,r3": lambda r: r[2] < r[3],
    "eq r0,r2,2": lambda r: r[2] == 2,
    "andnot r0,r2": lambda r: r[0] & ~r[2],
    "mkmsk r0,r2": lambda r: (1 << min(r[2], 32)) - 1,
    "zext r0,r2": lambda r: r[0] % (1 << r[2]) if 0 < r[2] < 32 else r[0],
    "sext r0,r2": lambda r: signed(r[0] << 32 - r[2] & M) >> 32 - r[2] if 0 < r[2] < 32 else r[0],
    "bitrev r0,r2": lambda r: int(f"{r[2]:032b}"[::-1], 2),
    "byterev r0,r2": lambda r: int.from_bytes(r[2].to_bytes(4, "little"), "big"),
    "clz r0,r2": lambda r: 32 - r[2].bit_length(),
    "ldaw r0,r2[-r3]": lambda r: r[2] - 4 * r[3],
    "ldaw r0,r2[-7]": lambda r: r[2] - 28,
    "lda16 r0,r2[r3]": lambda r: r[2] + 2 * r[3],
    "lda16 r0,r2[-r3]": lambda r: r[2] - 2 * r[3],
    "crc32 r0,r2,r3": lambda r: crc(r[0], r[2], r[3], 32),
    "shl r0,r0,8; shl r0,r0,7; shl r3,r3,16; crc32 r0,r2,r3": lambda r: crc(
        r[0] << 15 & M, r[2], r[3] << 16 & M, 32
    ),
    "crc8 r0,r1,r2,r3": lambda r: (crc(r[0], r[2], r[3], 8), r[2] >> 8),
    "lmul r0,r1,r2,r3,r4,r5": lambda r: pair(r[2] * r[3] + r[4] + r[5]),
    "lmul r0,r1,r1,r0,r1,r0": lambda r: pair(r[1] * r[0] + r[1] + r[0]),
    "maccu r0,r1,r2,r3": lambda r: pair((r[0] << 32 | r[1]) + r[2] * r[3]),
    "maccs r0,r1,r2,r3": lambda r: pair((r[0] << 32 | r[1]) + signed(r[2]) * signed(r[3])),
    "ladd r0,r1,r2,r3,r4": lambda r: pair(r[2] + r[3] + r[4] % 2),
    "lsub r0,r1,r2,r3,r4": lambda r: (r[2] < r[3] + r[4] % 2, r[2] - r[3] - r[4] % 2),
    "mkmsk r4,2; or r3,r3,r4; ashr r2,r2,1; divs r0,r2,r3": lambda r: towards_zero(
        signed(r[2]) >> 1, signed(r[3] | 3)
    ),
    "mkmsk r4,2; or r4,r4,r2; shr r2,r2,1; ldivu r0,r1,r2,r3,r4": lambda r: divmod(
        r[2] >> 1 << 32 | r[3], r[2] | 3
    ),
}


def interleaved(high, low, width):
    fields = [f"{x:032b}"[at : at + width] for at in range(0, 32, width) for x in (high, low)]
    return pair(int("".join(fields), 2))


def clamped(value, bits):
    return max(-(1 << bits - 1), min(value, (1 << bits - 1) - 1))


LATER_MODELS = {
    **{
        text: model for text, model in MODELS.items() if re.match("bitrev|byterev|clz|.*,32$", text)
    },
    "lextract r0,r2,r3,r4,32": lambda r: (r[2] << 32 | r[3]) >> min(r[4], 32),
    "zext r4,5; lextract r0,r2,r3,r4,7": lambda r: (r[2] << 32 | r[3]) >> r[4] % 32 & 127,
    "xor4 r0,r2,r3,r4,r5": lambda r: r[2] ^ r[3] ^ r[4] ^ r[5],
    **{f"zip r0,r1,{n}": lambda r, n=n: interleaved(r[0], r[1], 1 << n) for n in range(5)},
    **{f"zip r0,r1,{n}; unzip r0,r1,{n}": lambda r: (r[0], r[1]) for n in range(5)},
    "ldc r2,9; lsats r0,r1,r2": lambda r: pair(clamped(signed(r[0]) << 32 | r[1], 41)),
    "ldd r0,r1,r11[2]": lambda r: (r[5], r[4]),
    "ldc r0,1; std r4,r5,r11[r0]; ldw r0,r11[3]; ldw r1,r11[2]": lambda r: (r[4], r[5]),
}


@pytest.mark.parametrize(
    ("chip", "text"),
    [*((XS1, x) for x in MODELS), *((XS3, x) for x in LATER_MODELS)],
    ids=lambda x: getattr(x, "name", x),
)
def test_instruction(chip, text):
    loads = "".join(f"ldw r{n},r11[{n}]\n" for n in range(6))
    body = f".globl f\nf: mov r11,r0\n{loads}{text}\nstw r0,r11[0]\nstw r1,r11[1]\nretsp 0"
    units = [calls.main_unit(["f"]), assemble(body, "f", chip)]
    tile = Session(Simulator(linker.link(units, chip=chip)))
    rng = random.Random(text)
    for _ in range(400):
        before = [rng.choice([rng.choice(EDGES), rng.getrandbits(32)]) for _ in range(6)]
        registers, expected = Buffer(pack_words(before)), (MODELS | LATER_MODELS)[text](before)
        tile.call("f", registers)
        expected = expected if isinstance(expected, tuple) else [expected]
        assert registers.data.startswith(pack_words([value & M for value in expected])), before


def test_the_generators_copy_of_the_fetch_rule_agrees_with_the_simulator():
    rng = random.Random(1)
    choices = ["ldc r1,1", "ldc r1,999", "ldw r1,sp[0]", "ldw r1,sp[64]", "xor r1,r1,r1"]
    lines = [rng.choice(choices) for _ in range(2000)]
    body = ".globl f\n.align 4\nf:\n" + "\n".join([*lines, "retsp 0"])
    units = [calls.main_unit(["f"]), assemble(body, "f")]
    tile = Session(Simulator(linker.link(units)))
    tile.call("f")
    total, buffered = 1, 4  # the return costs a fetch no-op
    for line in [*lines, "retsp 0"]:
        form, operands = isa.parse(line)
        slots, buffered = isa.issue(buffered, form.size(int(operands[-1])), form.uses_memory)
        total += slots
    assert tile.cycles == 4 * total
