"""Reads keys and signatures in the forms that OpenSSL and people write them in."""

from __future__ import annotations

import base64
import binascii
import codecs
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ecdsa import der

from .curves import CURVES, Curve
from .xs1 import files
from .xs1.errors import ToolError

_LIMIT = 1 << 20
_EC = ("1.2.840.10045.2.1", "1.3.132.1.12")
_ENCRYPTED = "the key is encrypted. Decrypt it first: openssl pkey -in KEY -out PLAIN"
_CERTIFICATE = "it is a certificate or a request. Take its key out: openssl x509 -pubkey -noout"
_OTHER_KINDS = {
    "1.2.840.113549.1.1.1": "an RSA",
    "1.2.840.113549.1.1.10": "an RSA",
    "1.2.840.10040.4.1": "a DSA",
    "1.3.101.110": "an X25519",
    "1.3.101.111": "an X448",
    "1.3.101.112": "an Ed25519",
    "1.3.101.113": "an Ed448",
}
_OTHER_CURVES = {
    "1.3.36.3.3.2.8.1.1.7": "brainpoolP256r1",
    "1.3.36.3.3.2.8.1.1.11": "brainpoolP384r1",
    "1.3.36.3.3.2.8.1.1.13": "brainpoolP512r1",
    "1.3.132.0.2": "sect163r1",
    "1.3.132.0.9": "secp160k1",
    "1.3.132.0.31": "secp192k1",
    "1.3.132.0.32": "secp224k1",
    "1.2.156.10197.1.301": "SM2",
}
_PEM = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)(?:-----END \1-----|(\Z))", re.DOTALL)
_INTEGER, _BITS, _OCTETS, _OID, _SEQUENCE, _FIRST_TAG, _SECOND_TAG = 2, 3, 4, 6, 0x30, 0xA0, 0xA1
_MALFORMED = (der.UnexpectedDER, IndexError, ValueError)
_Element = tuple[int, bytes]


@dataclass(frozen=True)
class Key:
    curve: Curve
    private: bytes | None
    public: bytes | None
    """As in the file: it may be compressed, and has not been checked."""


def _elements(data: bytes) -> list[_Element]:
    """The tags and contents of DER elements in a row."""
    found = []
    while data:
        size, header = der.read_length(data[1:])
        if 1 + header + size > len(data):
            raise der.UnexpectedDER("cut short")
        found.append((data[0], data[1 + header : 1 + header + size]))
        data = data[1 + header + size :]
    return found


def _oid(content: bytes) -> str:
    return ".".join(
        map(str, der.remove_object(b"\6" + der.encode_length(len(content)) + content)[0])
    )


def _curve(parameters: _Element) -> Curve:
    tag, content = parameters
    name = "given by its parameters"
    if tag == _OID:
        name = f"{_OTHER_CURVES.get(_oid(content), 'with the OID')} {_oid(content)}"
        matches = [curve for curve in CURVES if curve.oid == _oid(content)]
    else:
        _, _, (_, equation), (_, generator), (_, order), *_ = _elements(content)
        given = [int.from_bytes(x, "big") for x in (_elements(equation)[1][1], order)]
        matches = [
            c
            for c in CURVES
            if [c.b, c.n] == given and generator[1:].startswith(c.gx.to_bytes(c.field.size, "big"))
        ]
    if not matches:
        raise ToolError(
            f"the curve {name} is not supported; these are: {', '.join(c.name for c in CURVES)}"
        )
    return matches[0]


def _algorithm(content: bytes) -> Curve:
    (_, oid), *parameters = _elements(content)
    name = _oid(oid)
    if name.startswith(("1.2.840.113549.1.5.", "1.2.840.113549.1.12.")):
        raise ToolError(_ENCRYPTED)
    if name not in _EC:
        raise _other_kind(_OTHER_KINDS.get(name, f"a {name}"))
    return _curve(parameters[0])


def _other_kind(kind: str) -> ToolError:
    return ToolError(f"it is {kind} key, and xecc needs one for ECDSA or ECDH")


def _private(curve: Curve | None, number: bytes) -> Key:
    if curve is None:
        raise ToolError("it does not name its curve; pass --curve")
    if len(number.lstrip(b"\0")) > curve.scalar_size:
        raise ToolError(f"it is not a key for {curve.name}: it has {len(number)} bytes")
    return Key(curve, curve.scalar_bytes(int.from_bytes(number, "big")), None)


def _from_der(data: bytes, curve: Curve | None) -> Key:
    *before, (tag, content) = _elements(data)
    if tag == _OID:
        raise ToolError("it has a curve's parameters, but no key")
    curve = _curve(before[0]) if before else curve
    parts = _elements(content) if tag == _SEQUENCE else []
    tags = [tag for tag, _ in parts]
    if tags == [_SEQUENCE, _BITS]:  # SubjectPublicKeyInfo
        return Key(_algorithm(parts[0][1]), None, parts[1][1][1:])
    if tags[:3] == [_INTEGER, _SEQUENCE, _OCTETS]:  # PKCS#8
        return _from_der(parts[2][1], _algorithm(parts[1][1]))
    if tags[:2] == [_INTEGER, _OCTETS]:  # SEC 1
        optional = {tag: _elements(content)[0] for tag, content in parts[2:]}
        key = _private(
            _curve(optional[_FIRST_TAG]) if _FIRST_TAG in optional else curve, parts[1][1]
        )
        return Key(
            key.curve,
            key.private,
            optional[_SECOND_TAG][1][1:] if _SECOND_TAG in optional else None,
        )
    if tags == [_SEQUENCE, _OCTETS]:
        raise ToolError(_ENCRYPTED)
    if tags == [_SEQUENCE, _SEQUENCE, _BITS]:
        raise ToolError(_CERTIFICATE)
    if tags == [_INTEGER] * 9 or (tags == [_INTEGER] * 2 and len(parts[0][1]) > 80):
        raise _other_kind("an RSA")
    raise der.UnexpectedDER("not a key")


def _from_pem(text: str, curve: Curve | None) -> Key:
    for label, body, _ in (block.groups() for block in _PEM.finditer(text)):
        if "ENCRYPTED" in label or "Proc-Type" in body:
            raise ToolError(_ENCRYPTED)
        if label.startswith(("RSA", "DSA", "OPENSSH")):
            raise _other_kind({"R": "an RSA", "D": "a DSA", "O": "an OpenSSH"}[label[0]])
        data = base64.b64decode("".join(body.replace("\\n", "").split()), validate=True)
        if label == "EC PARAMETERS":
            curve = _curve(_elements(data)[0])
        elif label.endswith("KEY"):
            return _from_der(data, curve)
    if "CERTIFICATE" in text:
        raise ToolError(_CERTIFICATE)
    raise ToolError("it has no key among its PEM blocks")


def _as_text(data: bytes) -> str:
    """Empty if the data is not text."""
    is_wide = data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    return text if "-----BEGIN" in text or re.fullmatch(r"[\s -~]*", text) else ""


def _as_bytes(data: bytes) -> bytes:
    """Undoes hexadecimal, with any usual separators, or base64."""
    text = _as_text(data).strip()
    groups = [re.sub("^0[xX]", "", group) for group in re.split(r"[\s:,{}-]+", text) if group]
    if groups and all(re.fullmatch("[0-9a-fA-F]+", group) for group in groups):
        # Bytes written one at a time, or one whole number, may have dropped a leading zero.
        digits = (
            "".join(g.zfill(2) for g in groups) if max(map(len, groups)) <= 2 else "".join(groups)
        )
        return bytes.fromhex(digits.zfill(len(digits) + len(digits) % 2))
    try:
        return base64.b64decode("".join(text.split()), validate=True) or data
    except binascii.Error:
        return data


def _bare(raw: bytes, curve: Curve, *, is_text: bool) -> Key | None:
    """A SEC 1 point, or a number."""
    coordinates = {2: 1, 3: 1, 4: 2}.get(raw[0], 0)
    if len(raw) == 1 + coordinates * curve.field.size > curve.scalar_size:
        return Key(curve, None, raw)
    # Written out, a number may gain or drop leading zeros. One far shorter is damaged, or a word.
    fits = curve.scalar_size - 4 <= len(raw) and len(raw.lstrip(b"\0")) <= curve.scalar_size
    return _private(curve, raw) if len(raw) == curve.scalar_size or (is_text and fits) else None


def _parse_key(data: bytes, curve: Curve | None) -> Key:
    text = _as_text(data)
    if not data.strip():
        raise ToolError("it is empty")
    if text.startswith(("ssh-", "ecdsa-sha2-")):
        raise _other_kind("an OpenSSH")
    if "-----BEGIN" in text:
        return _from_pem(text, curve)
    raw = _as_bytes(data)
    if curve and (key := _bare(raw, curve, is_text=raw != data)):
        return key
    try:
        return _from_der(raw, curve)
    except _MALFORMED:
        if curve and len(raw) == 2 * curve.field.size:  # x || y; last, as DER can be that long
            return Key(curve, None, b"\4" + raw)
        raise


def read_key(path: Path, curve: Curve | None = None) -> Key:
    """`curve` is needed for a bare number or point, and must agree with any that the file names."""
    if re.fullmatch(
        r"(0x)?[0-9a-fA-F: ]{30,}|\s*-----BEGIN.*", str(path), re.DOTALL
    ) and not os.path.exists(path):  # noqa: PTH110 (no error for a long name)
        raise ToolError(
            "a key is never taken on the command line, where others can see it; use a file"
        )
    data = files.read(path, _LIMIT, "a key file")
    try:
        key = _parse_key(data, curve)
    except ToolError as error:
        raise ToolError(f"{path}: {error}") from None
    except _MALFORMED:
        hint = (
            f"nor a full-length number or point of {curve.name}"
            if curve
            else "and a bare number or point needs --curve"
        )
        raise ToolError(f"{path}: it is not a whole PEM or DER key, {hint}") from None
    if curve and key.curve != curve:
        raise ToolError(f"{path}: it is a {key.curve.name} key, not {curve.name}")
    return key


def read_bytes(path: Path, kind: str) -> bytes:
    """A signature or a digest: binary, hexadecimal or base64."""
    return _as_bytes(files.read(path, _LIMIT, kind))
