"""The prover's instructions against the simulators', alone and in random programs.

A program loads its registers from an array, computes, and stores them back. The prover runs it
once, on unknowns. Its terms are then evaluated, for operands that the simulator also gets.
"""

import functools
import random
import re

import pytest

from support.operands import WORDS
from xecc.base import cache
from xecc.chips.armv7m import calls as arm_calls
from xecc.chips.armv7m import simulator as arm_simulator
from xecc.chips.armv7m import toolchain
from xecc.chips.session import Buffer, Session, pack_words
from xecc.chips.tools import Options
from xecc.chips.xcore import calls, linker
from xecc.chips.xcore.assembler import assemble
from xecc.chips.xcore.chip import XS1, XS2, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.proofs import armv7m, polynomials, terms, xcore
from xecc.proofs.memory import Array
from xecc.proofs.terms import Kind, UnprovedError

COUNT = 12
# In a pattern, R is any register, D and E are two different ones, and the rest are numbers.
NUMBERS = {"U": range(12), "P": [*range(1, 9), 16, 24, 32], "K": range(41), "S": range(1, 32)}
NUMBERS |= {
    "F": range(17),
    "W": range(1, 17),
    "B": range(256),
    "H": range(1 << 16),
    "I": range(1, 6),
}
XCORE = """add R,R,R | add R,R,U | sub R,R,R | sub R,R,U | and R,R,R | or R,R,R | xor R,R,R
not R,R | neg R,R | andnot R,R | mul R,R,R | shl R,R,P | shr R,R,P | zext R,P | mkmsk R,P | ldc R,H
ldc D,K; shl R,R,D | ldc D,K; shr R,R,D | ldc D,K; zext R,D | ldc D,K; mkmsk R,D
ldc D,H; shl D,D,8; and R,R,D | ldc D,U; eq R,D,U | ldc D,U; ldc E,U; eq R,D,E | crc32 R,R,R
ldc D,H; mul R,R,D
lmul D,E,R,R,R,R | maccu D,E,R,R | ladd D,E,R,R,R | lsub D,E,R,R,R | ldaw R,R[U] | ldaw R,R[-U]
zext D,1; neg D,D; and E,E,D | ldw R,r0[U] | stw R,r0[U] | ldc D,K; ld8u R,r0[D]
stw R,sp[1]; ldw R,sp[1] | ldaw D,sp[1]; stw E,D[0]; ldw D,sp[1]"""
LATER = """xor4 R,R,R,R,R | ldc D,K; lextract R,R,R,D,P | zip D,E,0 | ldd D,E,r0[I] | std R,R,r0[I]
std R,R,sp[1]; ldd D,E,sp[1] | { add D,E,R ; sub E,D,R } | { add D,D,1 ; stw D,r0[U] } | nop"""
THUMB = """add R,R,R | adds R,R,R | adds R,#B | adcs R,R,R | adc R,R,#B | sub R,R,#B | subs R,R,R
sbcs R,R,R | sbc R,D,D | sbcs R,R,#4294967295 | cmp R,#B | rrxs R,R | adds R,R,R,lsl#S
sbc R,R,R,lsr#S | and R,R,R | and R,R,#0x55555555 | bic R,R,R | orr R,R,R,lsl#S | eor R,R,R,lsr#S
eor D,R | eor R,R,R,asr#S | mvn R,#B | mov R,R | movw R,#H | movt R,#H | uxth R,R | uxtb R,R
lsr R,R,#S | asr R,R,#S | movw D,#K; lsls E,D; adds D,E | ubfx R,R,#F,#W | sbfx R,R,#F,#W
bfi R,R,#F,#W | umull D,E,R,R | umlal D,E,R,R | ldrb R,[r0,#K] | strd D,E,[r0,#8] | ldr R,[r0,#12]
push {r1,r2}; pop {r3,r4} | mov D,r0; ldr E,[D],#4; ldr D,[D] | addw R,R,#B | lsl R,R,#S
and D,D,#12; add D,r0,D; ldr D,[D,#4]"""


def patterns(*texts):
    return [x.strip() for text in texts for x in re.split(r"[|\n]", text)]


def programs(choices, rng):
    """Each pattern alone, and then runs of them, which try the folding of terms."""

    def filled(pattern):
        own = dict(zip("DE", rng.sample(range(1, COUNT), 2), strict=True))

        def operand(match):
            if (letter := match[0]) in NUMBERS:
                return str(rng.choice(NUMBERS[letter]))
            return f"r{own.get(letter) or rng.choice([*own.values(), rng.randrange(1, COUNT)])}"

        return re.sub("[A-Z]", operand, pattern)

    runs = [*([x] for x in choices * 2), *(rng.choices(choices, k=25) for _ in range(40))]
    return ["\n".join(map(filled, run)) for run in runs]


def crc32(state, data, polynomial):
    for i in range(32):
        state = (state >> 1 | (data >> i & 1) << 31) ^ (polynomial if state & 1 else 0)
    return state


MEANINGS = {
    Kind.SUM: lambda x, term: sum(a * b for a, b in zip(x, term.numbers, strict=True)),
    Kind.PRODUCT: lambda x, _: x[0] * x[1],
    Kind.BITS: lambda x, term: x[0] % (1 << (*term.numbers, 99)[1]) >> term.numbers[0],
    Kind.AND: lambda x, _: x[0] & x[1],
    Kind.OR: lambda x, _: x[0] | x[1],
    Kind.XOR: lambda x, _: x[0] ^ x[1],
    Kind.CRC32: lambda x, _: crc32(*x),
    Kind.SPREAD: lambda x, _: int("0".join(f"{x[0]:b}"), 2),
    Kind.LOOKUP: lambda x, term: x[1 + terms.values(term.operands[0]).index(x[0])],
}


def evaluated(words, inputs):
    """It also checks what each term claims of its range."""
    known = {}
    for term in terms.cone(words):
        operands = [known.get(x, x) for x in term.operands]
        is_input = term.kind is Kind.INPUT
        known[term] = inputs[int(term.name)] if is_input else MEANINGS[term.kind](operands, term)
        assert 0 <= term.least <= known[term] <= term.most
        assert not known[term] & ~term.possible
    return [known.get(x, x) for x in words]


def by_polynomials(bits, unknowns, inputs):
    primes = (min(x) for x in polynomials.of(unknowns))
    zeros = [prime for i, prime in enumerate(primes) if not inputs[i // 32] >> i % 32 & 1]
    is_set = functools.cache(lambda monomial: all(monomial % prime for prime in zeros))
    number = sum(sum(map(is_set, bit)) % 2 << i for i, bit in enumerate(bits))
    return number.to_bytes(4 * COUNT, "little")


def compare(texts, session, core_for, rng):
    unknowns, with_polynomials = [terms.unknown(str(i)) for i in range(COUNT)], 0
    for index, text in enumerate(texts):
        array = Array.of("the array", unknowns, 8)
        array.is_writable = True
        core_for(array).call(f"f{index}", array.address)
        try:
            bits = polynomials.of(array.contents()) if text.count("\n") < 3 else None
        except UnprovedError:
            bits = None
        with_polynomials += bits is not None
        for turn in range(12):
            inputs = [rng.choice([rng.choice(WORDS), rng.getrandbits(32)]) for _ in range(COUNT)]
            session.call(f"f{index}", buffer := Buffer(pack_words(inputs)))
            assert pack_words(evaluated(array.contents(), inputs)) == buffer.data, text
            if bits and not turn:
                assert by_polynomials(bits, unknowns, inputs) == buffer.data, text
    assert with_polynomials > 30


def moves(pattern):
    return "".join(pattern.format(n=n, offset=4 * n) + "\n" for n in range(1, COUNT))


@pytest.mark.parametrize("chip", [XS1, XS2, XS3], ids=lambda chip: chip.name)
def test_xcore(chip):
    rng = random.Random(chip.name)
    texts = programs(patterns(XCORE, *([LATER] if chip.has_dual_issue else [])), rng)
    mode, entry = (".issue_mode dual", "dualentsp") if chip.has_dual_issue else ("", "entsp")
    loads, stores = moves("ldw r{n},r0[{n}]"), moves("stw r{n},r0[{n}]")
    source = f".text\n{mode}\n" + "".join(
        f".align 4\n.globl f{i}\nf{i}: {entry} 4\n{loads}{text}\n{stores}retsp 4\n"
        for i, text in enumerate(texts)
    )
    units = [calls.main_unit(["f0"]), assemble(source, "programs", chip)]
    image = linker.link(units, chip=chip)
    compare(texts, Session(Simulator(image)), lambda x: xcore.Core(image, [x], 4), rng)
    tried = set(re.findall(r"\w+", XCORE + LATER))
    assert tried >= {*xcore._ARITHMETIC, *xcore._ACCESS_BYTES}


def test_thumb():
    rng = random.Random("thumb")
    texts = programs(patterns(THUMB), rng)
    loads, stores = moves("ldr r{n},[r0,#{offset}]"), moves("str r{n},[r0,#{offset}]")
    before = f"push {{r4-r11,lr}}\n{loads}cmp r1,r1\n"
    after = f"{stores}mov r1,#0\nadc r1,r1,#0\nstr r1,[r0]\npop {{r4-r11,pc}}\n"  # the carry too
    source = ".syntax unified\n" + "".join(
        f".global f{i}\n.thumb_func\nf{i}: {before}{text}\n{after}" for i, text in enumerate(texts)
    )
    objects = toolchain.compiler().compile_all(
        [cache.folder_with("f.S", source) / "f.S"], Options()
    )
    image = toolchain.link([*arm_calls.main_objects(), *objects], ["f0"])
    compare(texts, Session(arm_simulator.Simulator(image)), lambda x: armv7m.Core(image, [x]), rng)
    assert set(re.findall(r"\w+", THUMB)) >= {*armv7m._PLAIN, *armv7m._SUMS}
