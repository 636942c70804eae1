"""Chips get different secrets. Each instruction must take the same time, and all must end alike."""

import random

import pytest

from support import armv7m, copy_libraries, long
from support.secret_calls import SECRETS, calls, keys_for, later_calls, signs_at_once, words
from xecc import curves
from xecc.chips.armv7m.simulator import FLAGS
from xecc.chips.armv7m.toolchain import RAM
from xecc.curves import api, curve25519, oracle
from xecc.targets.firmware import Configuration

UNTOUCHED = b"\xa5"
LEAST_SPARE = 40  # bytes: what an interrupt saves, with its padding


def observe(configuration, functions, function, arguments, compiler, statuses):
    """What the call shows of itself, and the bytes by which its wipe goes deeper than its work."""
    session = armv7m.session(configuration, *functions, compiler=compiler, wait_states=4)
    simulator, chip, depths = session.simulator, session.simulator.chip, []
    start = simulator.image.address("_end")
    simulator.write(start, UNTOUCHED * (RAM.end - start))
    simulator.watch("ecc_wipe_stack", lambda _: depths.append(chip.lowest_sp))
    assert session.call(function, *words(arguments)) in statuses
    stack = simulator.read(start, min(buffer.address for buffer in session.buffers) - start)
    seen = {"cycles": session.cycles, "path": chip.path, "flash": chip.flash_reads}
    seen["operands"] = chip.operands
    seen["residue"] = stack, [simulator.register(number) for number in range(FLAGS + 1)]
    return seen, chip.early_products, depths[0] - chip.lowest_sp


def differences(configuration, each, compiler="clang -Os", statuses=(api.Status.OK,)):
    """By function: the aspects that differ between the lists of arguments, and the spare bytes."""
    found = {}
    for function in each[0]:
        runs = [
            observe(configuration, each[0], function, x[function], compiler, statuses) for x in each
        ]
        (first, _, spare), *others = runs
        aspects = {name for seen, *_ in others for name in first if seen[name] != first[name]}
        found[function] = aspects | {"early" for _, early, _ in runs if early}, spare
    return found


def audit(curve, configuration, keys, functions=None, hash="sha256", compiler="clang -Os"):
    each = [calls(curve, key, hash) for key in keys]
    each = [{name: x[name] for name in functions or x} for x in each]
    return differences(configuration, each, compiler)


def assert_clean(findings, most_spare):
    for function, (aspects, spare) in findings.items():
        is_loose = spare > most_spare and "study" not in function
        assert (aspects, spare >= LEAST_SPARE, is_loose) == (set(), True, False), (function, spare)


@pytest.mark.parametrize("name", ["P-192", "P-256", "K-163", "B-163", "K-233"])
def test_no_call_depends_on_a_secret_or_leaves_one(name):
    curve, rng = curves.find(name), random.Random(name)
    sparse = (1 << rng.randrange(curve.n.bit_length() - 1) for _ in range(4))
    keys = [*sparse, *(rng.randrange(1, curve.n) for _ in range(8))]
    keys = [*keys_for(curve, "sha256"), *(k for k in keys if signs_at_once(curve, k, "sha256"))]
    assert_clean(audit(curve, Configuration.of([curve], api.STUDY), keys), 700)


@long
@pytest.mark.parametrize(
    ("names", "setting", "compiler"),
    [
        (["P-256"], "ECC_CONF_COMB_BLOCKS=8", "gcc -Os"),
        (["K-163", "P-256"], "ECC_CONF_COMB_BLOCKS=0", "gcc -O2"),
        (["B-233"], "ECC_CONF_COMB_BLOCKS=2", "clang -O2"),
        (["P-256"], "ECC_CONF_PORTABLE=1", "clang -Os"),
        (["secp128r1"], "ECC_CONF_COMB_BLOCKS=8", "gcc -O0"),
        (["P-521"], "ECC_CONF_COMB_BLOCKS=4", "clang -Os"),
        (["K-283", "P-192"], "ECC_CONF_COMB_BLOCKS=4", "gcc -Os"),
    ],
    ids=str,
)
def test_other_curves_settings_and_compilers(names, setting, compiler):
    chosen = list(map(curves.find, names))
    configuration = Configuration.of(chosen, setting, *api.ALL_HASHES)
    functions = [name for name in calls(chosen[0], 1, "sha512") if "study" not in name]
    keys = keys_for(chosen[0], "sha512")[-2:]
    assert_clean(audit(chosen[0], configuration, keys, functions, "sha512", compiler), 3000)


@long
@pytest.mark.parametrize(("name", "compiler"), [("P-256", "clang -Os"), ("P-192", "gcc -O2")])
def test_25519_the_generator_and_sums_of_points(name, compiler):
    curve = curves.find(name)
    each = [later_calls(curve, secret) for secret in SECRETS]
    findings = differences(Configuration.of([curve, *curve25519.CURVES]), each, compiler)
    assert_clean(findings, 3000)


def test_elgamal_wipes_all_of_its_stack():
    curve = curves.find("P-256")
    point, other = oracle.public_key(curve, 3), oracle.public_key(curve, 5)

    def arguments(key):
        k = curve.scalar_bytes(key)
        made = {"ecc_study_elgamal_encrypt_var": [curve.number, point * 2, point, other, k]}
        made["ecc_study_elgamal_decrypt_var"] = [curve.number, point, k, point + other]
        return made

    each = [arguments(7), arguments(curve.n // 3)]
    for name, (found, spare) in differences(Configuration.of([curve], api.STUDY), each).items():
        assert ("residue" in found, spare >= LEAST_SPARE) == (False, True), name


@long
@pytest.mark.parametrize(
    ("path", "right", "wrong", "aspect"),
    [
        ("ecc_armv7m.h", "#define ecc_signed_product ecc_armv7m_signed_product", "", "operands"),
        ("ecc_words_armv7m.S", "    mul r4, r5, ip\n", "    umull r4, r6, r5, ip\n", "operands"),
        ("generated/ecc_p192_armv7m.S", "#3758096384\n", "#0xffffffff\n", "early"),
        ("ecc_words_armv7m.S", "    negs r2, r2\n", "    negs r2, r2\nbeq 2f\nnop\n2:", "path"),
        (
            "ecc_armv7m.h",
            "#define ECC_ARMV7M 1",
            "#define ECC_MAY_INDEX_BY_SECRETS 1\n#define ECC_ARMV7M 1",
            "flash",
        ),
        ("ecc_armv7m_depths.h", "(estimate) + 24", "(estimate) / 2", "residue"),
    ],
    ids=[
        "smull",
        "umull",
        "a-digit-with-no-offset",
        "a-balanced-branch",
        "an-index",
        "a-short-wipe",
    ],
)
def test_a_planted_fault_is_found(tmp_path, path, right, wrong, aspect):
    curve = curves.find("P-192")
    source = copy_libraries(tmp_path) / "lib_ecc/src/arch/armv7m" / path
    text = source.read_text()
    assert right in text
    source.write_text(text.replace(right, wrong))
    configuration = Configuration((f"{curve.option}=1",), root=tmp_path)
    each = [calls(curve, key, "sha256") for key in keys_for(curve, "sha256")]
    each = [{"ecc_generate_key": x["ecc_generate_key"]} for x in each]
    # A fault that also makes the product wrong is caught by the library's own check.
    findings = differences(configuration, each, statuses=(api.Status.OK, api.Status.FAULT))
    assert aspect in findings["ecc_generate_key"][0]
