"""X25519 and Ed25519, against their RFCs and OpenSSL."""

import hashlib
import itertools
import random

import pytest
from ecdsa import eddsa
from ecdsa.ellipticcurve import PointEdwards

from support import copy_libraries, long, native, plant, xecc
from support.operands import patterned
from xecc import Device, EccError, audit
from xecc.bench import cases, figures, runner
from xecc.bench.table import PROTOCOLS
from xecc.chips.session import Buffer, Session
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.codegen.formulas.formula import Op
from xecc.curves import curve25519
from xecc.curves.curve25519 import ED25519, ORDER, X25519
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

P, D = curve25519.FIELD.modulus, curve25519.EDWARDS_D
BOTH = Configuration.of(curve25519.CURVES)
MACHINES = {
    "1": (1, "startkit"),
    "4": (4, "startkit"),
    **{f"{n}": (n, "startkit") for n in (2, 3)},
    "xcore200": (1, "xcore200"),
    "xcoreai": (5, "xcoreai"),
    "cortex-m3": (1, "cortex-m3"),
    "native": (5, "native"),
}


@pytest.fixture(params=[pytest.param(n, marks=([long] if n != "4" else [])) for n in MACHINES])
def device(request):
    cores, target = MACHINES[request.param]
    if target == "native":
        return lambda name: native.NativeDevice(name, cores)
    return lambda name: Device(name, cores, target)


def little(number):
    return number.to_bytes(32, "little")


def refusal(call, *arguments):
    with pytest.raises(EccError) as caught:
        call(*arguments)
    return caught.value.status.removeprefix("ECC_ERROR_")


def test_the_answers_of_rfc_7748(device):
    chip, unhex = device("X25519"), bytes.fromhex
    key = unhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4")
    peer = unhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
    assert chip.ecdh(key, peer) == unhex(
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"
    )
    alice = unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bob = unhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
    assert chip.public_key(alice) == unhex(
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    )
    assert chip.ecdh(alice, chip.public_key(bob)) == unhex(
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    )


@long
def test_a_thousand_iterations_of_rfc_7748():
    chip, k, u = native.NativeDevice("X25519"), little(9), little(9)
    for _ in range(1000):
        k, u = chip.ecdh(k, u), k
    assert k.hex() == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"


RFC_8032 = [
    (
        "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
        "",
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
        "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
    ),
    (
        "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
        "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
        "72",
        "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
        "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
    ),
    (
        "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
        "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
        "af82",
        "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
        "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
    ),
]


def test_the_answers_of_rfc_8032(device):
    chip = device("Ed25519")
    for seed, key, message, signature in (map(bytes.fromhex, row) for row in RFC_8032):
        assert (chip.public_key(seed), chip.sign(seed, message)) == (key, signature)
        assert chip.verify(key, message, signature)
        assert not chip.verify(key, message + b"\0", signature)


def test_against_openssl_in_both_directions(device):
    agreeing, signing, rng = device("X25519"), device("Ed25519"), random.Random(1)
    secrets = [bytes(32), b"\xff" * 32, *(rng.randbytes(32) for _ in range(6))]
    for key, size in zip(secrets, (0, 47, 48, 79, 80, 128, 1000, 5000), strict=True):
        other, message = rng.randbytes(32), rng.randbytes(size)
        theirs = X25519.public_key(other)
        assert agreeing.ecdh(key, theirs) == X25519.exchange(other, agreeing.public_key(key))
        assert ED25519.verify(signing.public_key(key), message, signing.sign(key, message))
        theirs, signature = ED25519.public_key(other), ED25519.sign(other, message)
        assert signing.verify(theirs, message, signature)
        assert not signing.verify(theirs, message, signature[:32] + little(size))


@long
def test_many_more_keys_natively():
    agreeing, signing = native.NativeDevice("X25519"), native.NativeDevice("Ed25519")
    rng = random.Random(2)
    for _ in range(300):
        key, peer = (little(patterned(2**256, rng) or 9) for _ in range(2))
        assert agreeing.public_key(key) == X25519.public_key(key)
        assert signing.sign(key, peer) == (signature := ED25519.sign(key, peer))
        assert signing.verify(ED25519.public_key(key), peer, signature)


def add(p, q):
    (x1, y1), (x2, y2) = p, q
    t = D * x1 * x2 * y1 * y2
    return (x1 * y2 + y1 * x2) * pow(1 + t, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - t, -1, P) % P


def times(k, point):
    result = 0, 1
    for bit in f"{k:b}":
        result = add(result, result)
        result = add(result, point) if bit == "1" else result
    return result


def encoded(point):
    return little(point[1] | point[0] % 2 << 255)


def small_points():
    """All eight. The point whose y is 3 has a part of order 8."""
    some = PointEdwards.from_bytes(eddsa.curve_ed25519, little(3))
    eighth = times(ORDER, (some.x(), some.y()))
    points = [times(k, eighth) for k in range(8)]
    assert len(set(points)) == 8
    return points


def test_x25519_takes_any_peer_but_one_of_small_order(device):
    chip, key = device("X25519"), bytes(range(32))
    small = {(1 + y) * pow(1 - y, -1, P) % P for _, y in small_points()[1:]} | {P - 1}
    for u in [*small, P, P + 1, 1 << 255]:
        assert refusal(chip.ecdh, key, little(u)) == "POINT_ORDER"
    for u in (2, P + 9, 2**255 - 1, 2**255 + 9, 2**256 - 1):  # on the twist, or not reduced
        assert chip.ecdh(key, little(u)) == X25519.exchange(key, little(u))
    assert refusal(chip.ecdh, key, bytes(33)) == "POINT_ENCODING"
    assert refusal(chip.public_key, key[1:]) == "KEY_SIZE"
    assert refusal(chip.sign, key, key) == refusal(chip.generate_key, key) == "CURVE"


def challenge(r, key, message):
    return int.from_bytes(hashlib.sha512(r + key + message).digest(), "little") % ORDER


def test_ed25519_refuses_what_is_not_canonical_and_keys_of_small_order(device):
    chip = device("Ed25519")
    _, key, message, signature = map(bytes.fromhex, RFC_8032[1])
    r, s = signature[:32], int.from_bytes(signature[32:], "little")
    for wrong in (s + ORDER, ORDER, s + 8 * ORDER, 2**256 - 1):
        assert refusal(chip.verify, key, message, r + little(wrong)) == "SIGNATURE_ENCODING"
    for point in map(little, (P, P + 1, P + 3, 2**255 - 1, 1 | 1 << 255, P - 1 | 1 << 255)):
        assert refusal(chip.verify, point, message, signature) == "POINT_ENCODING"
        assert refusal(chip.verify, key, message, point + little(s)) == "SIGNATURE_ENCODING"
    assert refusal(chip.verify, little(2), message, signature) == "POINT_NOT_ON_CURVE"
    for point in map(encoded, small_points()):
        assert refusal(chip.verify, point, message, little(1) + little(0)) == "POINT_ORDER"
    assert refusal(chip.sign, key, message, "sha1") == "HASH"


def test_ed25519_has_no_cofactor_in_its_equation(device):
    """A key with a part of order 8 then passes only where the challenge is a multiple of 8."""
    chip, a, verdicts = device("Ed25519"), 12345, set()
    key = encoded(add(curve25519.base_multiple(a), small_points()[1]))
    for message in (bytes([n]) for n in range(12)):
        r = encoded(curve25519.base_multiple(77))
        k = challenge(r, key, message)
        signature = r + little((77 + k * a) % ORDER)
        assert chip.verify(key, message, signature) == (k % 8 == 0)
        assert ED25519.verify(key, message, signature) == (k % 8 == 0)
        verdicts.add(k % 8 == 0)
    assert verdicts == {False, True}
    key = encoded(curve25519.base_multiple(a))  # and the neutral point will do for R
    assert chip.verify(key, b"", little(1) + little(challenge(little(1), key, b"") * a % ORDER))


@long
def test_a_message_larger_than_the_chip_is_verified_in_pieces():
    chip, message = Device("Ed25519", 4), random.Random(3).randbytes(70_000)
    key, signature = ED25519.public_key(message[:32]), ED25519.sign(message[:32], message)
    assert chip.verify(key, message, signature)
    assert chip.cycles > 400 * len(message)
    assert not chip.verify(key, message[:-1] + b"?", signature)
    assert refusal(chip.sign, message[:32], message) == "TOO_LARGE"


@long
def test_the_atmega128(avr_tools):
    seed, key, message, signature = map(bytes.fromhex, RFC_8032[2])
    signing, agreeing = (Device(name, target="atmega128") for name in ("Ed25519", "X25519"))
    assert signing.sign(seed, message) == signature
    assert signing.verify(key, message, signature)
    assert agreeing.ecdh(seed, key) == X25519.exchange(seed, key)


RESULTS = {
    Op.MUL: lambda a, b: a * b,
    Op.SQR: lambda a, _: a * a,
    Op.ADD: lambda a, b: a + b,
    Op.SUB: lambda a, b: a - b,
    Op.ADD_TWICE: lambda a, b: a + 2 * b,
    Op.ADD_A24: lambda a, b: a + 121665 * b,
    Op.NEGATE_IF: lambda a, b: -a if b % 2 else a,
}


def wrong_operations(apply):
    """Any 256 bits are an element. The result takes the place of each operand in turn."""
    rng, top = random.Random(4), 2**256
    edges = [0, 1, 18, 19, 37, 38, P - 1, P, 2**255, 2 * P, top - 37, top - 1, 2**224 - 1]
    pairs = [(patterned(top, rng), patterned(top, rng)) for _ in range(300)]
    wrong = set()
    for index, (a, b) in enumerate([*itertools.product(edges, edges), *pairs]):
        for op, result in RESULTS.items():
            buffers = [Buffer(little(value)) for value in (0, a, b)]
            r = buffers[index % (2 if op is Op.NEGATE_IF else 3)]
            apply("ecc_f25519_apply", r, *buffers[1:], op)
            if (int.from_bytes(r.data, "little") - result(a, b)) % P:
                wrong.add(op)
    return wrong


def kernels(configuration, chip):
    return Session(
        Simulator(xcore.callable_image(configuration, "ecc_f25519_apply", chip=chip))
    ).call


@pytest.mark.parametrize("chip", [XS1, pytest.param(XS3, marks=long)], ids=lambda chip: chip.name)
def test_the_kernels_on_operands_that_stress_the_carries(chip):
    assert wrong_operations(kernels(Device("X25519")._configuration(""), chip)) == set()


@long
def test_the_portable_field_and_a_fault_that_is_planted_in_it(tmp_path):
    assert wrong_operations(lambda *call: native.call(native.EVERYTHING, *call)) == set()
    source = copy_libraries(tmp_path) / "lib_ecc/src/field/ecc_fe25519_portable.c"
    plant(source, "r[0] -= FOLD * borrow;", "(void)borrow;")
    faulty = Configuration(("ECC_CONF_X25519=1", "ECC_CONF_PORTABLE=1"), root=tmp_path)
    assert wrong_operations(kernels(faulty, XS1)) == {Op.SUB, Op.NEGATE_IF}


@pytest.mark.parametrize("curve", curve25519.CURVES, ids=lambda curve: curve.name)
@pytest.mark.parametrize(
    ("cores", "target"),
    [(4, "startkit"), *(pytest.param(*x, marks=long) for x in ((1, "startkit"), (5, "xcoreai")))],
)
def test_no_secret_is_acted_on_or_left_behind(curve, cores, target):
    findings = audit.audit_all(curve, cores, target)
    assert [finding.faults for finding in findings] == [[], []]


@long
@pytest.mark.parametrize("setting", ["COMB_BLOCKS=0", "COMB_BLOCKS=2", "PORTABLE=1"])
def test_nor_with_other_settings(setting):
    configuration = Configuration.of(curve25519.CURVES, "ECC_CONF_K163=1", f"ECC_CONF_{setting}")
    for curve, cores in itertools.product(curve25519.CURVES, (1, 3)):
        findings = audit.audit_25519(curve, cores, configuration)
        assert [finding.faults for finding in findings] == [[], []]


@long
def test_the_audit_and_the_self_test_find_planted_faults(tmp_path):
    source = copy_libraries(tmp_path) / "lib_ecc/src"
    configuration = Configuration(BOTH.defines, root=tmp_path)
    plant(source / "curve/ecc_edwards_comb.c", "secrecy == ECC_PUBLIC_VAR", "secrecy == ECC_SECRET")
    assert "address" in audit.audit_25519(ED25519, 1, configuration)[0].faults[0]
    for curve in curve25519.CURVES:
        Device(curve.name).self_test()
    plant(source / "protocol/ecc_25519_scalars.c", "~(ecc_word)7", "~(ecc_word)0x700")
    for curve in curve25519.CURVES:
        alone = Configuration((f"{curve.option}=1",), root=tmp_path)
        image = xcore.callable_image(alone, "ecc_self_test")
        assert Session(Simulator(image)).call("ecc_self_test") == 15


@long
def test_they_cost_nothing_unless_they_are_enabled_and_called(write):
    calls = "ecc_par_ecdh", "ecc_par_sign", "ecc_par_verify"
    plain = xcore.callable_image(Configuration(), *calls, "ecc_self_test")
    assert not any("25519" in name or "edwards" in name for name in plain.addresses)
    alone = xcore.callable_image(Configuration.of([X25519]), "ecc_par_x25519")
    names = [name for name in alone.addresses if not name.startswith("ecc_built_with_")]
    assert not any("p256" in name or "sha" in name.replace("shar", "") for name in names)
    text = '#include "ecc_x25519.h"\nint main(void) { return ecc_x25519_public_key(0, 0, 0, 0); }'
    assert "define ECC_CONF_X25519 as 1" in xecc("run", write("a.c", text)).stderr


@long
def test_the_benchmark_meets_its_targets():
    chosen = cases.select(curve25519.CURVES, PROTOCOLS)
    results = {str(result.case): result for result in runner.run_all(chosen)}
    assert len(results) == 10
    for name, result in results.items():
        assert (result.verified, result.cycles) == (True, figures.load()["25519"][name]["cycles"])
    targets = {"X25519 ecdh": (2.9, 1.15), "Ed25519 sign": (1.3, 0.7), "Ed25519 verify": (3.4, 1.4)}
    for name, (one, four) in targets.items():
        assert results[f"{name} default none 1"].cycles <= one * 1e6
        assert results[f"{name} default scheduled 4"].cycles <= four * 1e6
