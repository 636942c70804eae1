"""The AVR kernels against plain models, on operands built to stress carries."""

import itertools
import random
import re
from fractions import Fraction

import pytest

from support import avr_session, copy_libraries, long, operands, plant
from xecc import curves
from xecc.chips.session import Buffer
from xecc.codegen.avr import assembly, catalogue, idioms, recipes
from xecc.codegen.avr.frame import FrameError, compile_kernel
from xecc.codegen.formulas.formula import Op
from xecc.curves import api, ladders
from xecc.targets.firmware import Configuration

pytestmark = pytest.mark.usefixtures("avr_tools")
CURVES = [curve.name for curve in curves.CURVES if "avr" in curve.field.kernels]
GENERATED = "lib_ecc/src/arch/avr/generated"
EVERY_FIELD = Configuration.of(map(curves.find, CURVES), api.STUDY)
FIELDS = {field.name: field for field in catalogue.FIELDS}


def worth(field, stored):
    """The range-shifted representation: the bytes of a number with its point in the middle."""
    places = enumerate(stored.to_bytes(field.size, "little"), -(field.size // 2))
    value = sum(byte * Fraction(256) ** place for place, byte in places)
    return value.numerator * pow(value.denominator, -1, field.modulus) % field.modulus


def expected(field, op, a, b):
    if not isinstance(field, ladders.Extension):
        return operands.expected(field, op, a, b)
    if op in (Op.MUL, Op.SQR):
        return ladders.mul(field, a, a if op is Op.SQR else b)
    return ladders.combine(field, (1, a), ({Op.ADD: 1, Op.SUB: -1, Op.COPY: 0}[op], b))


def repetitive(field, rng):
    """Parts that are equal or nearly so, which is where Karatsuba's differences change sign."""
    size = rng.choice([3, 4, 5, 6, 8, field.size // 2])
    part = bytes(rng.choice([0, 0xFF, 0x80, rng.randrange(256)]) for _ in range(size))
    value = int.from_bytes(part * field.size, "little") + rng.choice(
        [0, 1, -1]
    ) * 256 ** rng.randrange(field.size)
    return value % 256**field.size % field.order


def operand_pairs(field, count):
    rng = random.Random(field.name)
    if isinstance(field, ladders.Extension):
        digits = [0, 1, 128, 129, 0xFF, 0x100, 0x8000, 0xFF00, -2, -1, -1, -1]
        alike = [field.element([digit] * 11) for digit in digits]
        yield from itertools.product(alike, alike)
        for _ in range(2 * count):
            pool = [*digits, rng.getrandbits(16), rng.getrandbits(16)]
            yield tuple(field.element(rng.choices(pool, k=11)) for _ in range(2))
    else:
        yield from operands.operand_pairs(field, count)
        yield from ((repetitive(field, rng), repetitive(field, rng)) for _ in range(count))


def session_for(field, configuration=EVERY_FIELD):
    return avr_session(configuration, f"ecc_{field.name}_apply")


def apply(session, field, op, a, b, place=2):
    """The result goes over a, over b, or over junk."""
    buffers = [
        Buffer(x.to_bytes(4 * field.words, "little")) for x in (a, b, 256 ** (4 * field.words) - 1)
    ]
    session.call(f"ecc_{field.name}_apply", buffers[place], *buffers[:2], op)
    return int.from_bytes(buffers[place].data, "little")


def check(field, count, configuration=EVERY_FIELD, names=None):
    session = session_for(field, configuration)
    for name in names or {*catalogue.descriptions(field), "sub", "copy"}:
        op, timings = Op[name.upper()], set()
        for index, (a, b) in enumerate(operand_pairs(field, count)):
            result = apply(session, field, op, a, b, index % 3)
            assert result == expected(field, op, a, b), f"{name} {a:#x} {b:#x}"
            timings.add((session.cycles, session.simulator.chip.trace))
        assert len(timings) == 1, name


@pytest.mark.parametrize("name", FIELDS)
def test_each_kernel_is_right_and_takes_one_time(name):
    check(FIELDS[name], 250)


@pytest.mark.parametrize("name", ["p192", "p256"])
def test_the_range_shifted_representation(name):
    field, p = FIELDS[name], FIELDS[name].modulus
    session = session_for(field)
    for a, b in operand_pairs(field, 30):
        x, y = worth(field, a), worth(field, b)
        for op, value in ((Op.MUL, x * y), (Op.SQR, x * x), (Op.ADD, x + y), (Op.SUB, x - y)):
            assert worth(field, apply(session, field, op, a, b)) == value % p
        assert (
            worth(field, apply(session, field, Op.MUL, a, field.internal(field.internal(1)))) == a
        )
        assert apply(session, field, Op.MUL, a, 1) == x


def test_simavr_and_the_generator_count_the_same_cycles():
    overheads = set()
    for field in FIELDS.values():
        apply(session := session_for(field), field, Op.MUL, 1, 1)
        overheads.add(session.cycles - assembly.kernels(field)[0]["mul"].cycles)
    assert overheads == {2 * 2 * 18 + 2 * 7 + 2 + 3 + 2 + 1 + 4}  # ecc_avr_entries.h, by hand


def with_product(tmp_path, field, lines):
    path = copy_libraries(tmp_path) / GENERATED / f"ecc_{field.name}_avr.S"
    right = idioms.shortened(assembly.kernels(field)[0]["mul"].lines)
    plant(path, "\n\t".join(right), "\n\t".join(lines))
    return Configuration(EVERY_FIELD.defines, root=tmp_path)


def test_a_lost_carry_is_noticed(tmp_path):
    field = FIELDS["p192"]
    lines = list(assembly.kernels(field)[0]["mul"].lines)
    last = max(index for index, line in enumerate(lines) if line.startswith("adc"))
    lines[last] = lines[last].replace("adc", "add")
    with pytest.raises(AssertionError, match="mul 0x"):
        check(field, 250, with_product(tmp_path, field, lines), ["mul"])


@long
@pytest.mark.parametrize("seed", range(3))
def test_any_recipe_gives_a_right_product(tmp_path, seed):
    rng, field = random.Random(seed), FIELDS["p192"]
    while True:
        questions = catalogue.described(field, "mul", recipes.stored(field, "mul")[0], []).questions
        kernel = catalogue.described(field, "mul", {q: rng.randrange(12) for q in questions}, [])
        try:
            compiled = compile_kernel(kernel, [rng.randrange(16) for _ in range(200)])
            break
        except FrameError:
            continue
    configuration = with_product(tmp_path, field, compiled.lines)
    path = tmp_path / GENERATED / "ecc_p192_avr.S"
    path.write_text(re.sub(r"(ECC_ENTRIES p192, 24), \d+", r"\1, 128", path.read_text()))
    check(field, 50, configuration, ["mul"])


@pytest.mark.parametrize("name", CURVES)
def test_division_modulo_the_order(name):
    n, rng = curves.find(name).n, random.Random(name)
    session, timings = avr_session(EVERY_FIELD, "ecc_mod_divide"), set()
    for a in (0, 1, n - 1, n // 2, *(operands.patterned(n, rng) for _ in range(6))):
        scale = operands.patterned(n, rng)
        buffers = [Buffer(value.to_bytes(32, "little")) for value in (0, scale, a, n)]
        inverse = divmod(pow(-n, -1, 1 << 32), 1 << 16)  # a long argument is two, high half first
        session.call("ecc_mod_divide", *buffers, *inverse, n.bit_length())
        assert int.from_bytes(buffers[0].data, "little") == scale * pow(a, n - 2, n) % n
        timings.add((session.cycles, session.simulator.chip.trace))
    assert len(timings) == 1
