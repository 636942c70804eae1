"""Seeded differential tests, in both directions, against OpenSSL, python-ecdsa and hashlib."""

import hashlib
import hmac
import random

import ecdsa
import pytest
from ecdsa import der

from support import every_curve, openssl
from support.native import NativeDevice
from xecc import Device, curves
from xecc.curves import CURVES, api, oracle


def private_der(curve, key):
    """SEC 1, without the public key, so that OpenSSL has to work it out."""
    oid = der.encode_constructed(0, der.encode_oid(*map(int, curve.oid.split("."))))
    return der.encode_sequence(der.encode_integer(1), der.encode_octet_string(key), oid)


@every_curve
def test_the_curve_table_is_openssls(curve):
    def parameters(*options):
        return openssl("ecparam", "-name", curve.openssl_name, "-outform", "DER", *options)

    assert ".".join(map(str, der.remove_object(parameters())[0])) == curve.oid
    explicit, field = parameters("-param_enc", "explicit"), curve.field
    a = curve.a if field.is_binary else curve.a % field.modulus
    for value in (a, curve.b):
        assert der.encode_octet_string(value.to_bytes(field.size, "big")) in explicit
    tail = der.encode_octet_string(oracle.encode(curve, curve.generator))
    assert explicit.endswith(tail + der.encode_integer(curve.n) + der.encode_integer(curve.h))
    assert oracle.multiply(curve, curve.n, curve.generator) is None  # so the modulus is right too


@every_curve
def test_with_openssl(curve, tmp_path):
    rng = random.Random(curve.name)
    key_file, peer_file, signature_file = (tmp_path / name for name in ("key", "peer", "signature"))
    for device in (NativeDevice(curve.name), NativeDevice(curve.name, 4), Device(curve.name, 3)):
        (theirs, their_point), (ours, our_point) = (
            device.generate_key(rng.randbytes(80)) for _ in range(2)
        )
        key_file.write_bytes(private_der(curve, theirs))
        peer_file.write_bytes(device.export_spki(our_point))
        as_them = ("-inkey", key_file, "-keyform", "DER")

        export = ("ec", "-in", key_file, "-inform", "DER", "-pubout", "-outform", "DER")
        assert openssl(*export) == device.export_spki(their_point)
        compressed = openssl(*export, "-conv_form", "compressed")[-1 - curve.field.size :]
        assert device.compress_key(their_point) == compressed

        for cofactor in (False, True):
            derive = ("pkeyutl", "-derive", *as_them, "-peerkey", peer_file, "-peerform", "DER")
            secret = openssl(*derive, "-pkeyopt", f"ecdh_cofactor_mode:{int(cofactor)}")
            assert device.ecdh(ours, compressed, cofactor) == secret

        digest = rng.randbytes(rng.choice([20, 28, 32, 48, 64]))
        signature = device.signature_from_der(openssl("pkeyutl", "-sign", *as_them, stdin=digest))
        assert device.verify(their_point, digest, signature)
        signature_file.write_bytes(device.signature_to_der(device.sign(ours, digest, extra=digest)))
        verify = ("pkeyutl", "-verify", "-pubin", "-inkey", peer_file, "-keyform", "DER")
        for signed, verdict in ((digest, b"Success"), (b"\xaa" + digest[:-1], b"Failure")):
            assert verdict in openssl(
                *verify, "-sigfile", signature_file, stdin=signed, check=False
            )


@pytest.mark.parametrize("curve", [c for c in CURVES if c.h == 1], ids=lambda curve: curve.name)
def test_with_python_ecdsa(curve):
    rng, device = random.Random(curve.name), NativeDevice(curve.name, cores=2)
    theirs = ecdsa.curves.find_curve(tuple(map(int, curve.oid.split("."))))
    for name in 4 * list(api.HASHES):
        secret, other = (rng.randrange(1, curve.n) for _ in range(2))
        key = ecdsa.SigningKey.from_secret_exponent(secret, theirs, getattr(hashlib, name))
        point = device.public_key(secret)
        assert point == key.verifying_key.to_string("uncompressed")
        assert device.export_spki(point) == key.verifying_key.to_der()

        digest, extra = (
            hashlib.new(name, rng.randbytes(9)).digest(),
            rng.randbytes(rng.randrange(99)),
        )
        signature = device.sign(secret, digest, name, extra)
        is_low = curve.name == "secp256k1"  # there, s is the lower of its two values
        encode = ecdsa.util.sigencode_string_canonize if is_low else ecdsa.util.sigencode_string
        assert signature == key.sign_digest_deterministic(
            digest, sigencode=encode, extra_entropy=extra, allow_truncate=True
        )
        assert key.verifying_key.verify_digest(signature, digest, allow_truncate=True)
        assert device.verify(point, digest, key.sign_digest(digest, k=other, allow_truncate=True))

        exchange = ecdsa.ECDH(theirs, key)
        exchange.load_received_public_key_bytes(device.compress_key(device.public_key(other)))
        assert device.ecdh(other, point) == exchange.generate_sharedsecret_bytes()


@pytest.mark.parametrize("name", api.HASHES)
@pytest.mark.parametrize("kind", [NativeDevice, Device])
def test_hashes(kind, name):
    rng, device = random.Random(name), kind("P-256")
    for size in [*range(260), 70_000]:
        data = rng.randbytes(size)
        assert device.hash(data, name) == hashlib.new(name, data).digest()
    for size in (0, 1, 63, 64, 65, 128, 129, 300):
        key, data = rng.randbytes(size), rng.randbytes(300 - size)
        assert device.hmac(key, data, name) == hmac.digest(key, data, name)
    for size in (1, 64, 100, 255 * hashlib.new(name).digest_size):
        secret, salt, info = rng.randbytes(32), rng.randbytes(size % 64), rng.randbytes(size % 10)
        options = {
            "digest": name,
            "hexkey": secret.hex(),
            "hexsalt": salt.hex(),
            "hexinfo": info.hex(),
        }
        given = [word for k, v in options.items() if v for word in ("-kdfopt", f"{k}:{v}")]
        expected = openssl("kdf", "-binary", "-keylen", size, *given, "HKDF")
        assert device.hkdf(secret, size, salt, info, name) == expected


def test_names_in_any_case():
    assert {curves.find(name).name for name in ("p-256", "SECP256R1", "Prime256v1", "P256")} == {
        "P-256"
    }
    assert curves.find("sect163r2").name == "B-163"
