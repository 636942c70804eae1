"""Keys in ASN.1: SEC 1, PKCS#8, SubjectPublicKeyInfo, certificates, requests and PKCS#12.

asn1crypto reads the structures, since it takes any curve. `cryptography`, which has few of ours,
is kept for the containers that need its ciphers.
"""

from __future__ import annotations

import re
import warnings
from typing import Any, ClassVar

from asn1crypto import algos, core, csr, keys, parser, x509
from asn1crypto.pkcs12 import Pfx

from .. import CURVES, Curve, NamedCurve, curve25519
from .advice import Advice
from .key import Key, other_curve, other_kind, require_curve
from .source import RefusalError

ENCRYPTED = RefusalError("encrypted", Advice.DECRYPT)
_SEQUENCE, _OBJECT_IDENTIFIER = b"\x30", b"\6"
_LONGEST_SCALAR = 80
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


# asn1crypto's own forms of the next three raise an error for an algorithm that it does not know.


class _Algorithm(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar = [
        ("name", keys.PublicKeyAlgorithmId),
        ("parameters", core.Any, {"optional": True}),
    ]


class _PublicKeyInfo(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar = [("algorithm", _Algorithm), ("point", core.OctetBitString)]


class _PrivateKeyInfo(core.Sequence):  # type: ignore[misc]
    """PKCS#8, whose version 2 (RFC 5958) adds the public key."""

    _fields: ClassVar = [
        ("version", core.Integer),
        ("algorithm", _Algorithm),
        ("private_key", core.OctetString),
        ("attributes", keys.Attributes, {"implicit": 0, "optional": True}),
        ("point", core.Any, {"optional": True}),
    ]


def _load_as(kind: Any, data: bytes) -> Any:
    """None unless the data is of that type. asn1crypto checks a member only when it is asked for,
    so this asks for each, and for those of the first, which tell a certificate from a request."""
    try:
        value = kind.load(data, strict=True)
        first, *_ = (value[name] for name in value)
        if isinstance(first, core.Sequence):
            _ = [first[name] for name in first]
    except _MALFORMED:
        return None
    return value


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
    for curve in curve25519.CURVES if choice.name == "named" else ():
        if curve.oid == choice.chosen.dotted:
            raise RefusalError(
                f"an {curve.name} key in SEC 1's form, which is only for the other curves",
                f"Have its maker write PKCS#8, or give its 32 bytes with --curve {curve.name}",
            )
    if not found:
        raise other_curve(name)
    return found[0]


def _algorithm(algorithm: _Algorithm) -> NamedCurve:
    name, parameters = algorithm["name"], algorithm["parameters"].dump()
    for curve in curve25519.CURVES:  # RFC 8410: these have no parameters
        if name.dotted == curve.oid and not parameters:
            return curve
    if name.dotted not in _EC:
        raise other_kind(_KINDS.get(name.native, f"an unknown ({name.dotted})"))
    return _curve(parameters)


def _public(element: bytes) -> Key:
    info = _PublicKeyInfo.load(element)
    curve = _algorithm(info["algorithm"])
    return Key.checked(curve, None, info["point"].native)


def _sec1(element: bytes, outer: NamedCurve | None, default: NamedCurve | None) -> Key:
    fields = keys.ECPrivateKey.load(element, strict=True)
    own = _curve(fields["parameters"].chosen.dump()) if fields["parameters"].native else None
    if own and outer and own != outer:
        raise RefusalError(f"a key that names both {outer.name} and {own.name}")
    curve = require_curve(own or outer or default, "a private key")
    # Old OpenSSL left out leading zeros here. The structure is whole, so nothing else is missing.
    number = fields["private_key"].contents.rjust(curve.scalar_size, b"\0")
    return Key.checked(curve, number, fields["public_key"].native)


def _pkcs8(info: _PrivateKeyInfo) -> Key:
    curve, private = _algorithm(info["algorithm"]), info["private_key"].native
    if isinstance(curve, Curve):
        return _sec1(private, curve, None)
    key = core.OctetString.load(private, strict=True).native
    if not (tagged := info["point"].dump()):
        return Key.checked(curve, key, None)
    # The tag [1] should take the place of the BIT STRING's own, but some writers keep both.
    tagging = {"explicit" if parser.parse(tagged)[1] else "implicit": 1}
    return Key.checked(curve, key, core.OctetBitString.load(tagged, **tagging).native)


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
                "PKCS#12 with a curve that is not read there", Advice.TAKE_FROM_PKCS12
            ) from None
        except ValueError:
            continue
        certificates = [*filter(None, [own]), *others]
        if key:
            return of_private_key(key)
        if len(certificates) == 1:
            return read(certificates[0].public_bytes(Encoding.DER), None)
        raise RefusalError(f"PKCS#12 with no key, and {len(certificates)} certificates")
    raise RefusalError("PKCS#12 that is encrypted with a password", Advice.TAKE_FROM_PKCS12)


def _structure(data: bytes, curve: NamedCurve | None) -> Key | None:
    """The key of any one structure. A certificate's signature and dates are not looked at."""
    if _load_as(_PublicKeyInfo, data) is not None:
        return _public(data)
    if (info := _load_as(_PrivateKeyInfo, data)) is not None:
        return _pkcs8(info)
    if _load_as(keys.ECPrivateKey, data) is not None:
        return _sec1(data, None, curve)
    if (certificate := _load_as(x509.Certificate, data)) is not None:
        return _public(certificate["tbs_certificate"]["subject_public_key_info"].dump())
    if (request := _load_as(csr.CertificationRequest, data)) is not None:
        return _public(request["certification_request_info"]["subject_pk_info"].dump())
    if (archive := _load_as(Pfx, data)) is not None and archive["version"].native == "v3":
        return _pkcs12(data)
    if _load_as(keys.EncryptedPrivateKeyInfo, data) is not None:
        raise ENCRYPTED
    if (pair := _load_as(algos.DSASignature, data)) is not None:  # RSA's keys start so too
        if len(pair) > 2 or len(pair["r"].contents) > _LONGEST_SCALAR:
            raise other_kind("an RSA")
        raise RefusalError("a DER signature", "Check the order of the arguments")
    return None


def _after_parameters(data: bytes, curve: NamedCurve | None) -> Key | None:
    """A curve may come before the key, as `openssl ecparam -genkey` writes."""
    size = parser.peek(data)
    if size < len(data):
        return _structure(data[size:], _curve(data[:size]))
    if data.startswith(_OBJECT_IDENTIFIER):
        _curve(data)
        raise RefusalError("a curve's name, with no key")
    return _structure(data, curve)


def recognise(data: bytes, curve: NamedCurve | None) -> Key | None:
    """None if the bytes are not ASN.1 of a key, whole or in part."""
    try:
        key = (
            _after_parameters(data, curve) if data[:1] in (_SEQUENCE, _OBJECT_IDENTIFIER) else None
        )
    except _MALFORMED:
        key = None
    if key or not _START.match(data):
        return key
    try:
        extra = len(data) - parser.peek(data)
    except ValueError:
        raise RefusalError("DER that is cut short") from None
    raise RefusalError(f"DER with {extra} trailing bytes" if extra else "DER that is damaged")


def read(data: bytes, curve: NamedCurve | None) -> Key:
    if key := recognise(data, curve):
        return key
    raise RefusalError("DER that is damaged, or that holds no key")


def read_curve(parameters: bytes) -> Curve:
    try:
        return _curve(parameters)
    except _MALFORMED:
        raise RefusalError("PEM whose curve parameters are damaged") from None
