"""The whole processor, as GHDL synthesises it, in Verilator."""

import random
from pathlib import Path

import pytest

from support import long
from xecc import curves
from xecc.base.errors import ToolError
from xecc.bench import figures
from xecc.codegen.formulas import groups
from xecc.codegen.vhdl import emitter, methods
from xecc.codegen.vhdl.design import Design
from xecc.curves import oracle, table
from xecc.study import fpga, power
from xecc.targets import processor as host
from xecc.targets.processor import Multiplier, Prober, Processor

pytestmark = pytest.mark.usefixtures("fpga_tools")
TOYS = [
    curve
    for curve in table.load(Path(__file__).parents[1] / "library/toy_curves.toml")
    if not curve.field.is_binary
]
P192 = curves.find("P-192")


def points_of(curve):
    return [oracle.multiply(curve, k, curve.generator) for k in range(1, curve.n)]


def assert_right(processor, k, point):
    digits = processor.digits_of(k)
    outcome = processor.run(digits, point)
    assert outcome.point == oracle.multiply(processor.curve, k, point), k
    assert outcome.clocks == processor.code.clocks(digits)
    return outcome.clocks


@pytest.fixture(scope="module")
def ladder(fpga_tools):
    return Multiplier(Design(TOYS[0], 4), "ladder")


def toy_processors():
    """Every method. The curves, the multipliers and their kinds take turns."""
    for index, name in enumerate(methods.NAMES[::-1]):
        design = Design(TOYS[index // 4 % 2], 4 - index % 4, 17 if index % 5 == 4 else 1)
        yield pytest.param(design, name, id=name, marks=([long] if name != "ladder" else []))


@pytest.mark.parametrize(("design", "name"), list(toy_processors()))
def test_every_scalar_of_a_toy_curve(design, name):
    processor, points = Multiplier(design, name), points_of(design.curve)
    clocks = {
        assert_right(processor, k, points[k * 7 % len(points)]) for k in range(1, design.curve.n)
    }
    assert (len(clocks) == 1) == methods.is_constant_time(name)
    for digits in ("", "0", "0000000"):
        assert processor.run(digits, points[0]).point is None
    assert processor.run("000" + processor.digits_of(77), points[0]).point == points[76]


def test_every_base_of_a_toy_curve(ladder):
    points = points_of(ladder.curve)
    assert any(x == 0 for x, _ in points)
    for point in points:
        for k in (1, 600, ladder.curve.n - 1):
            assert_right(ladder, k, point)


def test_a_key_from_n_up_gives_the_right_point_or_a_failure(ladder):
    curve = ladder.curve
    found = {k: ladder.run(f"{k:b}", curve.generator).point for k in range(curve.n, 2048)}
    assert found[curve.n] is None
    assert all(p in (None, oracle.multiply(curve, k, curve.generator)) for k, p in found.items())


def test_a_point_that_is_not_on_the_curve_fails_and_gives_nothing(ladder):
    (x, y), p = ladder.curve.generator, ladder.curve.field.modulus
    for point in [(x, other) for other in range(p) if other not in (y, p - y)]:
        assert ladder.run(ladder.digits_of(point[1] % 9 + 1), point).point is None
        assert ladder.get(host.X) == ladder.get(host.Y) == 0
    for point in ((x + p, y), (x, y + p), (x + (1 << 31), y), (0, 0)):
        assert ladder.run("101", point).point is None
    assert_right(ladder, 5, (x, y))


def test_the_host_can_do_no_harm_while_it_is_busy(ladder):
    bus, point = ladder.bus, ladder.curve.generator
    ladder.start(ladder.digits_of(1000), point)
    for address in (host.X, host.Y, host.KEY, host.CONTROL):
        bus.write(address, 3)
    assert [bus.read(address) for address in range(256)] == [host.BUSY] + [0] * 255
    bus.wait(10_000)
    assert (ladder.get(host.X), ladder.get(host.Y)) == oracle.multiply(ladder.curve, 1000, point)
    assert {a for a in range(256) if bus.read(a)} == {host.X, host.Y}


def test_a_reset_on_any_clock_gives_nothing_and_harms_nothing(ladder):
    point = ladder.curve.generator
    for clocks in range(ladder.code.clocks("110")):
        ladder.start("110", point)
        ladder.bus.wait(clocks)
        ladder.bus.reset()
        assert [ladder.bus.read(a) for a in (host.CONTROL, host.X, host.Y)] == [host.FAILED, 0, 0]
        assert ladder.run("11", point).point == oracle.multiply(ladder.curve, 3, point)


def test_too_many_digits_fail(ladder):
    room, point = 32 * ladder.code.key_words, ladder.curve.generator
    assert ladder.run("11".zfill(room), point).point
    for count in (room + 1, 1 << 16 | 2, 1 << 31 | 2):
        ladder.bus.write(host.CONTROL, count)
        ladder.bus.wait(10_000)
        assert ladder.bus.read(host.CONTROL) == host.FAILED
    with pytest.raises(ToolError, match=f"holds {room} digits"):
        ladder.run("1" * (room + 1), point)


@long
def test_a_planted_fault_in_the_vhdl_shows(ladder):
    sources = emitter.processor(ladder.code)
    assert "if gave_p then" in sources["ecc_host.vhd"]
    sources["ecc_host.vhd"] = sources["ecc_host.vhd"].replace("if gave_p then", "if false then")
    faulty, curve = Processor(ladder.code, sources), ladder.curve
    zero = next(point for point in points_of(curve) if point[0] == 0)
    bases = {k: oracle.multiply(curve, pow(k, -1, curve.n), zero) for k in range(1, 60)}
    found = [{p.run(f"{k:b}", base).point for k, base in bases.items()} for p in (ladder, faulty)]
    assert found[0] == {zero} != found[1]


@long
@pytest.mark.parametrize(
    ("curve", "multipliers", "word_bits", "name"),
    [
        ("secp128r1", 1, 1, "euclid-chain/3"),
        ("secp160r1", 2, 17, "ladder"),
        ("P-192", 4, 1, "ladder"),
        ("P-192", 4, 1, "double-add/3"),
        ("P-224", 3, 17, "fibonacci/3"),
        ("P-256", 4, 17, "ladder"),
        ("P-384", 2, 17, "fibonacci-balanced/3"),
        ("P-521", 4, 17, "ladder"),
        ("secp256k1", 3, 1, "double-add-always/3"),
    ],
)
def test_the_edge_scalars_of_a_real_curve(curve, multipliers, word_bits, name):
    curve = curves.find(curve)
    processor, n = Multiplier(Design(curve, multipliers, word_bits), name), curve.n
    top = 1 << n.bit_length() - 1
    keys = [1, 2, 3, n // 2, n // 2 + 1, top - 1, top, n - 3, n - 2, n - 1, n // 3]
    clocks = {assert_right(processor, k, host.seeded_point(curve, k + 1)) for k in keys}
    assert (len(clocks) == 1) == methods.is_constant_time(name)
    p = curve.field.modulus
    if oracle.is_on(curve, zero := (0, pow(curve.b, (p + 1) // 4, p))):
        assert_right(processor, n // 3, zero)
        assert_right(processor, 3, oracle.multiply(curve, pow(3, -1, n), zero))


@long
def test_the_recorded_clocks_are_todays():
    recorded, prober = figures.load(), Prober(Design(P192, 3))
    for name in groups.TABLE_V:
        assert fpga.time_group(prober, name) == recorded["table V"][f"{name} 3"]
    for name, target in (("double-add/3", 185_000), ("ladder", 175_000)):
        found = fpga.time_method(P192, name, 4)
        assert found == recorded["fpga methods"][f"{name} 4"]
        assert found["most"] <= target


@long
def test_one_trace_gives_away_a_double_and_add_key_but_not_a_ladders():
    leaky, regular = (Multiplier(Design(P192, 4), name) for name in ("double-add/3", "ladder"))
    (finding,) = power.attack(leaky, 160, [30])
    assert finding == power.Finding(1, is_recovered=True, choices_right=None)
    quiet, drowned = power.attack(regular, 160, [0, 3000])
    assert (quiet.keys, quiet.is_recovered) == (2**160, False)
    assert quiet.choices_right > 0.9
    assert 0.35 < drowned.choices_right < 0.65


@long
def test_the_ladders_trace_repeats_through_a_keys_leading_zeros():
    processor, key = Multiplier(Design(P192, 4), "ladder"), random.Random(1).getrandbits(20)
    trace = power.record(processor, key | 1 << 19, 30)
    steps = [
        piece.samples for piece in power.pieces(processor.code, f"{key | 1 << 19:030b}", trace)
    ]
    # On a step's first clock the count of digits changes too.
    assert steps[2][1:] == steps[3][1:] == steps[6][1:]
    assert steps[15][1:] != steps[16][1:]
