"""Each field's kernels and its portable C, against Python, on operands built to stress carries."""

import ctypes
import itertools
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from support import copy_libraries, long, native, plant, quick_and_long
from support.operands import expected, operand_pairs, patterned
from xecc import curves
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore import calls, compiler, linker
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.codegen.formulas.formula import Op
from xecc.codegen.schedules import shared_ops
from xecc.curves import CURVES, api
from xecc.targets import firmware, xcore
from xecc.targets.firmware import Configuration

ONE_FOR_EACH_FIELD = list({curve.field: curve for curve in CURVES}.values())
every_field = pytest.mark.parametrize("curve", ONE_FOR_EACH_FIELD, ids=lambda c: c.field.name)
# tests/proofs covers every input in every field. These show that the simulator agrees, for straight
# code and for blocks of both kinds.
each_shape = pytest.mark.parametrize(
    "curve",
    list(map(curves.find, ("secp128r1", "P-224", "P-256", "P-384", "K-163", "K-283"))),
    ids=lambda curve: curve.field.name,
)
both_modes = pytest.mark.parametrize("chip", [XS1, XS3], ids=lambda chip: chip.name)


def check(field, apply, count):
    """The result takes the place of each operand in turn."""
    for index, (a, b) in enumerate(operand_pairs(field, count)):
        for op in Op:
            if (result := expected(field, op, a, b)) is not None:
                buffers = [Buffer(value.to_bytes(4 * field.words, "little")) for value in (0, a, b)]
                r = buffers[index % (2 if op is Op.NEGATE_IF else 3)]
                apply(r, *buffers[1:], op)
                assert int.from_bytes(r.data, "little") == result, f"{op.name} {a:#x} {b:#x}"


def kernels(curve, configuration, chip=XS1):
    name = f"ecc_{curve.field.name}_apply"
    tile = Session(Simulator(xcore.callable_image(configuration, name, chip=chip)))
    return lambda *arguments: tile.call(name, *arguments)


def in_rom(curve):
    """A curve starts with its field, so this is the address of both."""
    function = native.library(native.EVERYTHING).ecc_curve_in_rom
    function.restype = ctypes.c_size_t
    return function(curve.number)


@each_shape
@both_modes
def test_kernels(curve, chip):
    configuration = Configuration.of([curve], api.STUDY, max_cores=chip.pipeline_depth)
    check(curve.field, kernels(curve, configuration, chip), 700)


@every_field
def test_portable_code(curve):
    check(
        curve.field,
        lambda *a: native.call(native.EVERYTHING, "ecc_portable_apply", in_rom(curve), *a),
        500,
    )


def check_shares(curve, configuration, counts, chip=XS1):
    """Each core's kernel in turn and then the merge, and also a whole team behind its lead."""
    field, folder = curve.field, Path(__file__).parents[1] / "c"
    options = configuration.options(firmware.LIBRARY_FLAGS)
    units = compiler.compile_units(
        [folder / "shared_product.c", folder / "shared_product.xc"], options, chip=chip
    )
    units += [calls.main_unit(["shared_product"]), xcore.library(configuration, chip)]
    tile = Session(Simulator(linker.link(units, chip=chip)))
    for index, (a, b) in enumerate(operand_pairs(field, 60)):
        for cores, is_forked, op in itertools.product(counts, (0, 1), shared_ops(field)):
            buffers = [Buffer(value.to_bytes(4 * field.words, "little")) for value in (0, a, b)]
            r = buffers[index % 3]
            tile.call("shared_product", curve.number, r, *buffers[1:], op, cores, is_forked)
            assert int.from_bytes(r.data, "little") == expected(field, op, a, b), (
                f"{op.name} on {cores}"
            )


@each_shape
def test_shared_columns(curve):
    check_shares(curve, Configuration.of([curve], api.STUDY, max_cores=8), range(2, 9))


@every_field
@long
def test_shared_columns_in_portable_code(curve):
    configuration = Configuration.of([curve], api.STUDY, "ECC_CONF_PORTABLE=1", max_cores=8)
    check_shares(curve, configuration, range(2, 9))


@each_shape
@long
def test_shared_columns_in_dual_issue(curve):
    check_shares(curve, Configuration.of([curve], api.STUDY, max_cores=5), range(2, 6), XS3)


@long
def test_a_carry_that_a_range_of_columns_drops_is_found(tmp_path):
    path = copy_libraries(tmp_path) / "lib_ecc_par/src/arch/xcore/generated/ecc_par_p256.S"
    body = (
        path.read_text()
        .partition("ECC_FUNCTION(ecc_p256_mul_cut3_from_6,")[2]
        .partition("ECC_END")[0]
    )
    top = max(re.findall(r"\tstw r\d+,r\d+\[\d+\]", body), key=body.index)
    plant(path, body, body.replace(top, f"\tldc {top.split()[1].partition(',')[0]},0\n{top}"))
    with pytest.raises(AssertionError, match="MUL on 3"):
        check_shares(CURVES[4], Configuration((api.STUDY,), root=tmp_path), [2, 3])


@pytest.mark.parametrize("chip", quick_and_long([XS1], [XS3]), ids=lambda chip: chip.name)
def test_a_dropped_carry_is_found(tmp_path, chip):
    curve, name = CURVES[4], "ecc_p256_dual.S" if chip.has_dual_issue else "ecc_p256.S"
    path = copy_libraries(tmp_path) / "lib_ecc/src/arch/xcore/generated" / name
    body = path.read_text().partition("(ecc_p256_mul,")[2].partition("ECC_END")[0]
    before, _, after = body.rpartition("\n\tladd ")
    carry = after.partition("\n")[0].rpartition(",")[2]
    plant(path, body, f"{before}\nldc {carry},0\nladd {after}")
    with pytest.raises(AssertionError, match="MUL"):
        check(curve.field, kernels(curve, replace(Configuration(), root=tmp_path), chip), 700)


@pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)
@pytest.mark.parametrize("function", ["ecc_mod_divide", "ecc_mod_divide_var"])
def test_modular_division(curve, function):
    """Modulo n and p, natively and with the assembly's division steps."""
    image = xcore.callable_image(Configuration.of([curve]), function)
    tile, rng = Session(Simulator(image)), random.Random(curve.name)
    for m in [curve.n] if curve.field.is_binary else [curve.n, curve.field.modulus]:
        powers = [1 << i for i in range(0, m.bit_length() - 1, 13)]
        values = [0, m - 1, m // 2, *powers, *(m - x for x in powers)]
        for a in values + [patterned(m, rng) for _ in range(100)]:
            scale = patterned(m, rng)
            for call in (tile.call, lambda *x: native.call(native.EVERYTHING, *x)):
                buffers = [Buffer(value.to_bytes(80, "little")) for value in (0, scale, a, m)]
                call(function, *buffers, pow(-m, -1, 1 << 32), m.bit_length())
                assert int.from_bytes(buffers[0].data, "little") == scale * pow(a, m - 2, m) % m
