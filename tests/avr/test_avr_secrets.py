"""Two chips get different secrets. They must take the same path and time, and end up alike."""

import pytest

from support import avr_session, copy_libraries, long, plant
from support.secret_calls import SECRETS, calls, keys_for, later_calls, words
from xecc import curves
from xecc.chips.avr import toolchain
from xecc.chips.session import Buffer
from xecc.curves import api, curve25519, ladders, oracle
from xecc.targets.firmware import Configuration

pytestmark = pytest.mark.usefixtures("avr_tools")
CURVES = [curve.name for curve in curves.CURVES if "avr" in curve.field.kernels]
UNTOUCHED = 0xA5


def observe(configuration, function, arguments):
    """The call's cycles and path, what it leaves outside its buffers, and its wipe's overshoot."""
    session = avr_session(configuration, function)
    chip = session.simulator
    start = chip.image.address("_end")
    chip.write(start, bytes([UNTOUCHED]) * (toolchain.RAM.end - start))
    buffers = words(arguments)
    assert session.call(function, *buffers) == api.Status.OK
    stack = chip.read(start, min(b.address for b in buffers if isinstance(b, Buffer)) - start)
    overshoot = (
        chip.chip.lowest_sp
        + 1
        - toolchain.RAM.end
        + len(chip.read(start, toolchain.RAM.end - start).lstrip(bytes([UNTOUCHED])))
    )
    left = chip.read(0, 32) + chip.read(0x5F, 1) + stack  # the registers and the flags too
    return {
        "cycles": session.cycles,
        "path": session.simulator.chip.trace,
        "residue": left,
        "overshoot": overshoot,
    }


def differences(configuration, function, argument_lists):
    first, *others = (observe(configuration, function, arguments) for arguments in argument_lists)
    found = {aspect for other in others for aspect in first if first[aspect] != other[aspect]}
    return found, first["overshoot"]


def audit(curve, configuration, hash="sha256", functions=None, count=3):
    each = [calls(curve, key, hash) for key in keys_for(curve, hash)[-count:]]
    return {
        function: differences(configuration, function, [call[function] for call in each])
        for function in functions or each[0]
    }


@pytest.mark.parametrize("name", CURVES)
def test_no_call_depends_on_a_secret_or_leaves_one(name):
    curve = curves.find(name)
    for function, (found, overshoot) in audit(curve, Configuration.of([curve], api.STUDY)).items():
        assert found == set(), function
        assert 40 <= overshoot <= (800 if "study" in function else 160), function


@long
@pytest.mark.parametrize(
    ("names", "blocks"),
    [
        (["secp160r1"], 1),
        (["P-192"], 0),
        (["P-256"], 4),
        (["K-163", "P-256"], 4),
        (["P-256", "B-163"], 2),
    ],
)
def test_other_settings(names, blocks):
    chosen = list(map(curves.find, names))
    settings = f"ECC_CONF_COMB_BLOCKS={blocks}", *api.ALL_HASHES
    functions = [f for f in calls(chosen[0], 1, "sha512") if "study" not in f]
    findings = audit(chosen[0], Configuration.of(chosen, *settings), "sha512", functions, 2)
    for function, (found, overshoot) in findings.items():
        assert (found, overshoot >= 40) == (set(), True), (function, overshoot)


@long
@pytest.mark.parametrize(("name", "blocks"), [("P-256", 4), ("secp160r1", 0)])
def test_25519_the_generator_and_sums_of_points(name, blocks):
    curve = curves.find(name)
    configuration = Configuration.of([curve, *curve25519.CURVES], f"ECC_CONF_COMB_BLOCKS={blocks}")
    each = [later_calls(curve, secret) for secret in SECRETS[1:]]
    for function in each[0]:
        found, overshoot = differences(configuration, function, [x[function] for x in each])
        assert (found, overshoot >= 40) == (set(), True), (function, overshoot)


@pytest.mark.parametrize("name", CURVES)
def test_elgamal_wipes_all_of_its_stack(name):
    curve = curves.find(name)
    point, other = oracle.public_key(curve, 3), oracle.public_key(curve, 5)
    keys = [curve.scalar_bytes(key) for key in (7, curve.n // 3)]
    for function, arguments in (
        ("encrypt", [[curve.number, point * 2, point, other, key] for key in keys]),
        ("decrypt", [[curve.number, point, key, point + other] for key in keys]),
    ):
        found, overshoot = differences(
            Configuration.of([curve], api.STUDY), f"ecc_study_elgamal_{function}_var", arguments
        )
        assert ("residue" in found, 40 <= overshoot <= 160) == (False, True), (function, overshoot)


@pytest.mark.parametrize("curve", ladders.CURVES, ids=lambda curve: curve.name)
def test_the_x_only_ladders(curve):
    x, keys = curve.gx.to_bytes(curve.field.size, "big"), (1, curve.n // 3, curve.n - 1)
    configuration = Configuration.of(ladders.CURVES[:1], api.STUDY)
    arguments = [[x, curve.scalar_bytes(key), x] for key in keys]
    found, overshoot = differences(configuration, f"ecc_study_x_ladder_{curve.name}", arguments)
    assert (found, 40 <= overshoot <= 160) == (set(), True), overshoot


@long
@pytest.mark.parametrize(
    ("path", "right", "wrong", "aspects"),
    [
        ("ecc_words_avr.S", "neg r18", "tst r18\nbreq 3f\nneg r18\n3:", {"path"}),
        ("ecc_words_avr.S", "neg r18", "neg r18\nsbrc r18,0\nlpm", {"cycles"}),
        ("ecc_avr_depths.h", "(estimate) + 16", "(estimate) - 24", {"residue"}),
    ],
    ids=["a-balanced-branch", "a-skip-over-slow-work", "a-short-wipe"],
)
def test_a_planted_fault_is_found(tmp_path, path, right, wrong, aspects):
    curve = curves.find("secp160r1")
    plant(copy_libraries(tmp_path) / "lib_ecc/src/arch/avr" / path, right, wrong)
    configuration = Configuration((f"{curve.option}=1",), root=tmp_path)
    assert audit(curve, configuration, functions=["ecc_public_key"])["ecc_public_key"][0] == aspects
