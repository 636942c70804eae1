"""NIST's and RFC 6979's vectors: every case natively, and a sample on the simulator."""

import ctypes
import hashlib

import pytest

from support import long, vectors
from support.native import EVERYTHING, NativeDevice, call, library
from xecc import Device, EccError, curves
from xecc.chips.session import Buffer
from xecc.curves import CURVES, oracle

NIST_CURVES = [curve for curve in CURVES if curve.name[1] == "-"]
SOME = ("P-256", "K-163")
WAYS = {
    "native": NIST_CURVES,
    (1, "startkit"): NIST_CURVES,
    (4, "startkit"): NIST_CURVES,
    (5, "xcoreai"): NIST_CURVES,
    (1, "xcore200"): [curves.find(name) for name in (*SOME, "P-521", "B-283")],  # the same code
    (1, "cortex-m3"): [curves.find(name) for name in (*SOME, "P-192", "B-163", "K-233", "P-224")],
}
PAIRS = [
    pytest.param((curve, way), id=f"{curve.name}-{way}", marks=[] if is_quick else long)
    for number, (way, chosen) in enumerate(WAYS.items())
    for curve in chosen
    for is_quick in [number < 3 and curve.name in SOME]
]


@pytest.fixture(scope="module", params=PAIRS)
def pair(request):
    return request.param


@pytest.fixture(scope="module")
def curve(pair):
    return pair[0]


@pytest.fixture(scope="module")
def device(pair):
    curve, way = pair
    return NativeDevice(curve.name) if way == "native" else Device(curve.name, *way)


@pytest.fixture
def cases(shared, curve, device):
    def read(name, last_field, expected, kind=lambda case: None):
        """The simulator gets one case of each kind."""
        found = vectors.cavp(shared(f"vectors/{name}"), last_field)[curve.name]
        assert len(found) == expected
        return found if isinstance(device, NativeDevice) else {kind(c): c for c in found}.values()

    return read


def digest_of(case):
    return hashlib.new(case["hash"].replace("-", "").lower(), bytes.fromhex(case["Msg"])).digest()


def signature_of(curve, case):
    return b"".join(curve.scalar_bytes(int(case[name], 16)) for name in "RS")


def accepts(check, *arguments):
    try:
        return check(*arguments) is not False
    except EccError:
        return False


def test_key_pairs(curve, device, cases):
    for case in cases("KeyPair.rsp", "Qy", 10):
        assert device.public_key(int(case["d"], 16)) == vectors.point(curve, case["Qx"], case["Qy"])


def test_public_key_validation(curve, device, cases):
    for case in cases("PKV.rsp", "Result", 12, lambda case: case["Result"]):
        point = vectors.point(curve, case["Qx"], case["Qy"])
        assert accepts(device.check_public_key, point) == (case["Result"][0] == "P")


def test_cofactor_diffie_hellman(curve, device, cases):
    for case in cases("KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT", 25):
        key, peer = int(case["dIUT"], 16), vectors.point(curve, case["QCAVSx"], case["QCAVSy"])
        assert device.public_key(key) == vectors.point(curve, case["QIUTx"], case["QIUTy"])
        assert device.ecdh(key, peer, cofactor=True) == int(case["ZIUT"], 16).to_bytes(
            curve.field.size, "big"
        )


def test_signature_generation(curve, device, cases):
    """The API takes no nonce, so r comes from a public key and s from the scalar arithmetic."""
    for case in cases("SigGen.txt", "S", 75):
        d, k, r, s = (int(case[name], 16) for name in ("d", "k", "R", "S"))
        point = vectors.point(curve, case["Qx"], case["Qy"])
        assert device.public_key(d) == point
        assert int.from_bytes(device.public_key(k)[1 : 1 + curve.field.size], "big") % curve.n == r
        assert device.verify(point, digest_of(case), signature_of(curve, case))
        assert native_s(curve, d, k, r, oracle.digest_value(curve, digest_of(case)) % curve.n) == s


def native_s(curve, *values):
    d, k, r, e = (value.to_bytes(4 * 19, "little") for value in values)  # ECC_SCALAR_WORDS
    pair, s = Buffer(d + e), Buffer(bytes(len(d)))
    rom = library(EVERYTHING).ecc_curve_in_rom
    rom.restype = ctypes.c_size_t
    loaded = rom(curve.number)
    call(EVERYTHING, "ecc_scalar_divide_pair", loaded, pair, Buffer(k))
    call(EVERYTHING, "ecc_scalar_montgomery", loaded, s, pair, Buffer(r))
    call(EVERYTHING, "ecc_scalar_add", loaded, s, s, Buffer(pair.data[len(d) :]))
    return int.from_bytes(s.data, "little")


def test_signature_verification(curve, device, cases):
    for case in cases("SigVer.rsp", "Result", 75, lambda case: case["Result"][0]):
        inputs = (
            vectors.point(curve, case["Qx"], case["Qy"]),
            digest_of(case),
            signature_of(curve, case),
        )
        assert accepts(device.verify, *inputs) == (case["Result"][0] == "P")


def test_rfc_6979(shared, curve, device):
    found = vectors.rfc6979(shared("vectors/evppkey_ecdsa_rfc6979.txt"))[curve.oid]
    assert len(found) == 30
    if not isinstance(device, NativeDevice):
        signing = [case for case in found if "DigestSign" in case]
        found = [signing[curve.number % 10], signing[(curve.number + 2) % 10]]
    for case in found:
        name = (case.get("DigestSign") or case["DigestVerify"]).lower()
        digest = device.hash(case["Input"].strip('"').encode(), name)
        der = bytes.fromhex(case["Output"])
        if "DigestSign" in case:
            assert device.signature_to_der(device.sign(case["key"], digest, name)) == der
        else:

            def verify(case=case, digest=digest, der=der):
                return device.verify(case["key"], digest, device.signature_from_der(der))

            assert accepts(verify) == ("Result" not in case)
