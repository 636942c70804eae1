"""Keys in ASN.1: SEC 1, PKCS#8, SubjectPublicKeyInfo, certificates, requests and PKCS#12.

asn1crypto reads the structures, since it takes any curve. `cryptography`, which has few of ours,
is kept for the containers that need its ciphers.
"""

from __future__ import annotations

import re
import warnings
from typing import Any

from asn1crypto import core, csr, keys, parser, x509

from .. import CURVES, Curve, curve25519
from .key import Key, other_curve, other_kind, require_curve, whole_point, whole_private
from .source import RefusalError

ENCRYPTED = RefusalError("encrypted", "Decrypt it first: openssl pkey -in {file} -out plain.pem")
_FROM_PKCS12 = "Take the key out: openssl pkcs12 -in {file} -nocerts -nodes -out plain.pem"
_INTEGER, _BITS, _OCTETS, _OID, _SEQUENCE = 2, 3, 4, 6, 16
_MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError)
_EC = ("1.2.840.10045.2.1", "1.3.132.1.12")  # for any use, and for ECDH alone
_KINDS = {"rsa": "an RSA", "rsassa_pss": "an RSA", "dsa": "a DSA", "dh": "a Diffie-Hellman"}
_KINDS |= {"x448": "an X448", "ed448": "an Ed448"}
# The first bytes of SEC 1, PKCS#8, SubjectPublicKeyInfo, a certificate, a request and PKCS#12.
# Each fixes 32 bits or more, so a bare number or point does not start so by chance.
_START = re.compile(
    rb"\x30(?:[\0-\x7f]|\x81.|\x82..)(?:\x02\x01\x01\x04|\x02\x01[\0\3]\x30|\x30.\x06.\x2a\x86\x48"
    rb"|\x30\x05\x06\x03\x2b\x65|\x02\x01\x01\x30\x05"
    rb"|\x30(?:.|\x81.|\x82..)(?:\xa0\x03\x02\x01|\x02\x01\0\x30|\x06\x07\x2a\x86))",
    re.DOTALL,
)


def _split(data: bytes) -> list[tuple[int, bytes]]:
    """The tag and the whole encoding of each element in a row."""
    found = []
    while data:
        _, _, tag, header, contents, trailer = parser.parse(data)
        size = len(header) + len(contents) + len(trailer)
        found.append((tag, data[:size]))
        data = data[size:]
    return found


def _inside(element: bytes) -> list[tuple[int, bytes]]:
    return _split(parser.parse(element)[4])


def _matches(curve: Curve, given: Any) -> bool:
    """Explicit parameters must be the curve's in every part."""
    field, modulus = curve.field, given["field_id"]["parameters"]
    if isinstance(modulus, dict):
        middle = modulus["parameters"]
        terms = list(middle.values()) if isinstance(middle, dict) else [middle]
        if max(modulus["m"], *terms) != field.bits:
            return False
        modulus = sum(1 << exponent for exponent in (modulus["m"], *terms, 0))
    numbers = [int.from_bytes(given["curve"][name], "big") for name in "ab"]
    x, y = (value.to_bytes(field.size, "big") for value in curve.generator)
    bases = [b"\4" + x + y, b"\6" + x + y, b"\7" + x + y, b"\2" + x, b"\3" + x]
    is_negated = not field.is_binary and given["base"][0] == 3 - curve.gy % 2
    return (
        [modulus, *numbers, given["order"]] == [field.modulus, curve.a % modulus, curve.b, curve.n]
        and given["base"] in bases
        and not is_negated
    )


def _curve(parameters: bytes) -> Curve:
    choice = keys.ECDomainParameters.load(parameters, strict=True)
    if choice.name == "named":
        name = choice.chosen.native
        found = [curve for curve in CURVES if curve.oid == choice.chosen.dotted]
    else:
        name = "that its own parameters give"
        found = [curve for curve in CURVES if _matches(curve, choice.chosen.native)]
    if not found:
        raise other_curve(name)
    return found[0]


def _algorithm(element: bytes) -> Curve:
    (_, oid), *parameters = _inside(element)
    name = keys.PublicKeyAlgorithmId.load(oid)
    for curve in curve25519.CURVES:  # RFC 8410: these have no parameters
        if name.dotted == curve.oid and not parameters:
            return curve
    if name.dotted not in _EC:
        raise other_kind(_KINDS.get(name.native, f"an unknown ({name.dotted})"))
    return _curve(parameters[0][1])


def _public(element: bytes) -> Key:
    (_, algorithm), (_, point) = _inside(element)
    curve = _algorithm(algorithm)
    return Key(curve, None, whole_point(curve, core.OctetBitString.load(point).native))


def _sec1(element: bytes, outer: Curve | None, default: Curve | None) -> Key:
    fields = keys.ECPrivateKey.load(element, strict=True)
    own = _curve(fields["parameters"].chosen.dump()) if fields["parameters"].native else None
    if own and outer and own != outer:
        raise RefusalError(f"a key that names both {outer.name} and {own.name}")
    curve = require_curve(own or outer or default, "a private key")
    # Old OpenSSL left out leading zeros here. The structure is whole, so nothing else is missing.
    number = whole_private(curve, fields["private_key"].contents.rjust(curve.scalar_size, b"\0"))
    point = fields["public_key"].native
    return Key(curve, number, None if point is None else whole_point(curve, point))


def _pkcs8(parts: list[tuple[int, bytes]]) -> Key:
    curve, private = _algorithm(parts[1][1]), core.OctetString.load(parts[2][1]).native
    if curve not in curve25519.CURVES:
        return _sec1(private, curve, None)
    key = whole_private(curve, core.OctetString.load(private, strict=True).native)
    # Version 2 adds the public key, as a string of bits with the tag [1].
    points = [whole_point(curve, parser.parse(part)[4][1:]) for tag, part in parts[3:] if tag == 1]
    return Key(curve, key, points[0] if points else None)


def _certified(element: bytes) -> Key:
    """Of a certificate or a request, whose signature and dates are not looked at."""
    is_request = [tag for tag, _ in _inside(_inside(element)[0][1])][:4] in (
        [_INTEGER, _SEQUENCE, _SEQUENCE, 0],
        [_INTEGER, _SEQUENCE, _SEQUENCE],
    )
    if is_request:
        request = csr.CertificationRequest.load(element)["certification_request_info"]
        return _public(request["subject_pk_info"].dump())
    certificate = x509.Certificate.load(element)["tbs_certificate"]
    return _public(certificate["subject_public_key_info"].dump())


def of_private_key(key: Any) -> Key:
    """From `cryptography`, which is imported only where needed, as that takes a while."""
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    return read(key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()), None)


def _pkcs12(data: bytes) -> Key:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import Encoding, pkcs12

    for password in (None, b""):  # tools write "no password" in both ways
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                key, own, others = pkcs12.load_key_and_certificates(data, password)
        except UnsupportedAlgorithm:
            raise RefusalError(
                "PKCS#12 with a curve that is not read there", _FROM_PKCS12
            ) from None
        except ValueError:
            continue
        certificates = [*filter(None, [own]), *others]
        if key:
            return of_private_key(key)
        if len(certificates) == 1:
            return _certified(certificates[0].public_bytes(Encoding.DER))
        raise RefusalError(f"PKCS#12 with no key, and {len(certificates)} certificates")
    raise RefusalError("PKCS#12 that is encrypted with a password", _FROM_PKCS12)


def _structure(data: bytes, curve: Curve | None) -> Key | None:
    *before, (tag, element) = _split(data)
    if len(before) > 1:
        return None
    if tag == _OID and not before:
        _curve(element)
        raise RefusalError("a curve's name, with no key")
    curve = _curve(before[0][1]) if before else curve  # as `openssl ecparam -genkey` writes
    parts = _inside(element) if tag == _SEQUENCE else []
    tags = [tag for tag, _ in parts]
    if tags == [_SEQUENCE, _BITS]:
        return _public(element)
    if tags[:3] == [_INTEGER, _SEQUENCE, _OCTETS]:  # PKCS#8
        return _pkcs8(parts)
    if tags[:2] == [_INTEGER, _OCTETS]:
        return _sec1(element, None, curve)
    if tags == [_SEQUENCE, _SEQUENCE, _BITS]:
        return _certified(element)
    if tags[:2] == [_INTEGER, _SEQUENCE] and parts[0][1] == b"\2\1\3":
        return _pkcs12(element)
    if tags == [_SEQUENCE, _OCTETS]:
        raise ENCRYPTED
    if tags == [_INTEGER] * 9 or (tags == [_INTEGER] * 2 and len(parts[0][1]) > 80):
        raise other_kind("an RSA")
    if tags == [_INTEGER] * 2:
        raise RefusalError("a DER signature", "Check the order of the arguments")
    return None


def recognise(data: bytes, curve: Curve | None) -> Key | None:
    """None if the bytes are not ASN.1 of a key, whole or in part."""
    try:
        key = _structure(data, curve) if data[:1] in (b"\x30", b"\6") else None
    except _MALFORMED:
        key = None
    if key or not _START.match(data):
        return key
    try:
        extra = len(data) - parser.peek(data)
    except ValueError:
        raise RefusalError("DER that is cut short") from None
    raise RefusalError(f"DER with {extra} trailing bytes" if extra else "DER that is damaged")


def read(data: bytes, curve: Curve | None) -> Key:
    if key := recognise(data, curve):
        return key
    raise RefusalError("DER that is damaged, or that holds no key")


def read_curve(parameters: bytes) -> Curve:
    try:
        return _curve(parameters)
    except _MALFORMED:
        raise RefusalError("PEM whose curve parameters are damaged") from None
