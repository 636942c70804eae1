"""The Cortex-M3's kernels against plain models, on operands built to stress carries."""

import itertools
import random

import pytest

from support import armv7m, copy_libraries, long, operands, plant
from xecc import curves
from xecc.base.errors import ToolError
from xecc.chips.session import Buffer, pack_words
from xecc.codegen.armv7m import emitter, prime
from xecc.codegen.formulas.formula import Op
from xecc.targets.firmware import Configuration

CURVES = [curves.find(name) for name in ("P-192", "P-256", "K-163", "K-233")]
EVERY_FIELD = Configuration.of([*CURVES, curves.find("secp128r1")])
FIELDS = {curve.field.name: curve.field for curve in CURVES}


def extreme_digits(field, count):
    """Each run of 29 bits is all zeros or all ones, so that a digit is its least or its most."""
    rng = random.Random(field.name)
    for _ in range(count):
        runs = (rng.choices([0, (1 << 29) - 1], [1, rng.choice([1, 9])], k=9) for _ in range(2))
        numbers = (sum(x << 29 * i for i, x in enumerate(run)) % (1 << field.bits) for run in runs)
        yield tuple(min(number, field.order - 1) for number in numbers)


def encoded(field, *elements):
    return Buffer(b"".join(x.to_bytes(4 * field.words, "little") for x in elements))


def check(field, count, configuration=EVERY_FIELD, names=None):
    session = armv7m.session(configuration, f"ecc_{field.name}_apply")
    chip = session.simulator.chip
    for name in names or {*emitter.kernels(field), "sub", "copy"}:
        op, timings = Op[name.upper()], set()
        pairs = itertools.chain(operands.operand_pairs(field, count), extreme_digits(field, count))
        for index, (a, b) in enumerate(pairs):
            buffers = [encoded(field, x) for x in (a, b, field.order - 1)]
            result = buffers[index % 3]  # over a, over b, or apart
            session.call(f"ecc_{field.name}_apply", result, *buffers[:2], op)
            expected = operands.expected(field, op, a, b)
            assert int.from_bytes(result.data, "little") == expected, f"{name} {a:#x} {b:#x}"
            timings.add((chip.path, chip.flash_reads, chip.operands, chip.early_products))
        assert [timing[2:] for timing in timings] == [(0, 0)], f"{name} varies"


@pytest.mark.parametrize("name", FIELDS)
def test_each_kernel_is_right_and_takes_one_time(name):
    check(FIELDS[name], 400)


@pytest.mark.parametrize("name", ["p192", "gf233"])
def test_the_steps_that_take_a_digit(name):
    field, rng = FIELDS[name], random.Random(1)
    session = armv7m.session(EVERY_FIELD, f"ecc_{name}_run")
    table, paths = [rng.randrange(field.order) for _ in range(8)], set()
    selects = (Op.SELECT, Op.SELECT_BY_BIT_1, Op.SELECT_BY_BIT_2)
    steps = [Op.GATHER, 8, 0, 0, *(x for i, op in enumerate(selects) for x in (op, 9 + i, 1, 2))]
    for digit in range(16):
        registers = encoded(field, *table, 0, 0, 0, 0)
        listed = Buffer(bytes([*steps, Op.NOTHING, 0, 0, 0, Op.END, 0, 0, 0]))
        session.call(f"ecc_{name}_run", listed, registers, Buffer(bytes([7, digit])), 2)
        chosen = (table[1 + (digit >> bit & 1)] for bit in range(3))
        assert registers.data == encoded(field, *table, table[digit >> 1], *chosen).data
        paths.add(session.simulator.chip.path)
    assert len(paths) == 1


def test_a_row_of_products_from_halves():
    session, rng = armv7m.session(EVERY_FIELD, "ecc_words_mul_add"), random.Random(1)
    for _ in range(500):
        pool = [0, 1, 0xFFFF, 0x10000, 0xFFFF0000, 0xFFFFFFFF, 0xFFFFFFFF, rng.getrandbits(32)]
        r, a = (Buffer(pack_words(rng.choices(pool, k=3))) for _ in range(2))
        factor, (x, y) = rng.choice(pool), (int.from_bytes(b.data, "little") for b in (r, a))
        top = session.call("ecc_words_mul_add", r, a, factor, 3)
        assert int.from_bytes(r.data, "little") + (top << 96) == x + y * factor


def test_the_generators_count_is_close_to_the_simulators():
    for field in FIELDS.values():
        session, extra = armv7m.session(EVERY_FIELD, f"ecc_{field.name}_apply"), set()
        for name, kernel in emitter.kernels(field).items():
            buffers = (encoded(field, 1) for _ in range(3))
            session.call(f"ecc_{field.name}_apply", *buffers, Op[name.upper()])
            extra.add(session.cycles - kernel.cycles)
        assert max(extra) - min(extra) <= 20


def test_a_prime_that_the_digits_do_not_suit_is_refused():
    with pytest.raises(ToolError, match="has no digits"):
        prime.forced_digits(curves.Field("short", (1 << 127) - 1, curves.FieldKind.PRIME))


@long
@pytest.mark.parametrize(("right", "wrong"), [("\tadcs ", "\tadds "), ("\tumlal ", "\tumull ")])
def test_a_planted_fault_is_found(tmp_path, right, wrong):
    field = FIELDS["p192"]
    path = copy_libraries(tmp_path) / "lib_ecc/src/arch/armv7m/generated/ecc_p192_armv7m.S"
    body = "\n\t".join(emitter.kernels(field)["mul"].lines)
    plant(path, body, wrong.join(body.rsplit(right, 1)))
    with pytest.raises(AssertionError, match="mul 0x"):
        check(field, 100, Configuration(EVERY_FIELD.defines, root=tmp_path), ["mul"])
