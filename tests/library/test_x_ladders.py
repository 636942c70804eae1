"""The x-only ladders, in portable C and on the ATmega128, and the curves that they run on."""

import functools
import random

import pytest

from support import avr_session, long, native, need
from tools import ladder_curves
from xecc import Device, curves
from xecc.audit import AuditedDevice
from xecc.chips.session import Buffer
from xecc.curves import api, ladders, oracle, table
from xecc.targets.firmware import Configuration

every_curve = pytest.mark.parametrize("curve", ladders.CURVES, ids=lambda curve: curve.name)


@pytest.fixture(params=["native", "atmega128"])
def ladder(request, curve):
    function = f"ecc_study_x_ladder_{curve.name}"
    if request.param == "atmega128":
        request.getfixturevalue("avr_tools")
        configuration = Configuration.of(ladders.CURVES[:1], api.STUDY)
        call = avr_session(configuration, function).call
    else:
        call = functools.partial(native.call, native.EVERYTHING)

    def run(k, x, sizes=(0, 0, 0)):
        """`sizes` are bytes too many."""
        lengths = curve.field.size, curve.scalar_size, curve.field.size
        values = zip((255, k, x), lengths, sizes, strict=True)
        buffers = [Buffer(value.to_bytes(size + extra, "big")) for value, size, extra in values]
        status = call(function, *Device._with_sizes(buffers))
        return api.Status(status), int.from_bytes(buffers[0].data, "big")

    return run


@every_curve
def test_multiples(curve, ladder):
    rng = random.Random(curve.name)
    for k in (1, 2, curve.n - 1, rng.randrange(curve.n)):
        assert ladder(k, curve.gx) == (api.Status.OK, ladders.multiply(curve, k, curve.gx))
    for x in (int(curve.field.is_binary), ladders.numbered(curve.field, curve.field.order - 1)):
        assert ladder(7, x) == (api.Status.OK, ladders.multiply(curve, 7, x) or 0)


@every_curve
def test_bad_input_is_refused(curve, ladder):
    field = curve.field
    too_large = field.order if field.is_binary else field.modulus
    for arguments, status in (
        ((0, 1), "KEY_RANGE"),
        ((curve.n, 1), "KEY_RANGE"),
        ((1, too_large), "POINT_ENCODING"),
        ((1, 256**field.size - 1), "POINT_ENCODING"),
        ((1, 1, (1, 0, 0)), "OUTPUT_SIZE"),
        ((1, 1, (0, 1, 0)), "KEY_SIZE"),
        ((1, 1, (0, 0, 1)), "POINT_ENCODING"),
    ):
        assert ladder(*arguments) == (api.Status[status], 0)


@long
@pytest.mark.parametrize("curve", ladders.DERIVED, ids=lambda curve: curve.name)
def test_the_portable_code_is_constant_time_on_xcore(curve):
    device, x = AuditedDevice(curves.find("P-256"), 1), curve.gx.to_bytes(curve.field.size, "big")
    buffers = Buffer(x), Buffer(curve.scalar_bytes(5), is_secret=True), Buffer(x)
    assert device._call(f"ecc_study_x_ladder_{curve.name}", *device._with_sizes(buffers)) == 0
    assert int.from_bytes(buffers[0].data, "big") == ladders.multiply(curve, 5, curve.gx)
    assert [finding.faults for finding in device.findings] == [[]]


@every_curve
def test_the_generator_has_the_order_that_was_counted(curve):
    assert ladders.multiply(curve, curve.n, curve.gx) is None
    assert ladders.multiply(curve, curve.n + 2, curve.gx) == ladders.multiply(curve, 2, curve.gx)
    assert (curve.n * curve.h - curve.field.order - 1) ** 2 <= 4 * curve.field.order


def test_the_reference_agrees_with_python_ecdsa():
    curve = ladders.CURVES[0]
    assert (
        ladders.multiply(curve, 12345, curve.gx)
        == oracle.multiply(curve, 12345, curve.generator)[0]
    )


def test_the_curves_come_from_the_seed():
    rows = table.read_table(ladder_curves.PATH)
    assert {name: row["b"] for name, row in rows.items()} == {
        name: ladder_curves.candidate(name, rows[name]["candidate"])
        for name in ladder_curves.SHAPES
    }
    need("gp")
    assert ladder_curves.derive("gf167", rows["gf167"]["candidate"] - 1) == rows["gf167"]
