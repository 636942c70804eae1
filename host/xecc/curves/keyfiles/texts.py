"""Keys in text that labels itself: PEM, OpenSSH, JWK, OpenSSL's listing, and our header."""

from __future__ import annotations

import base64
import binascii
import json
import re
from collections.abc import Sequence
from typing import Any

from .. import NamedCurve
from . import der, forms, notations
from .advice import Advice
from .key import Key, curve_named, other_kind, require_curve
from .source import RefusalError

_PEM = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)(?:-----END \1-----|\Z)", re.DOTALL)
_SSH_LINE = re.compile(r"(?<!\S)((?:ssh|ecdsa|sk)-\S+)[ \t]+(AAAA\S*)")
_SSH_KINDS = {"ssh-rsa": "an RSA", "ssh-dss": "a DSA"}
_LISTED = re.compile(r"^[ \t]*(priv|pub):[ \t]*\n((?:[ \t]*[0-9a-fA-F:]+[ \t]*(?:\n|\Z))*)", re.M)
_LISTED_CURVE = re.compile(r"^[ \t]*(?:ASN1 OID|NIST CURVE): *(\S+)", re.MULTILINE)
_OUR_CURVE = re.compile(r"^#define \w+?_(?:CURVE ECC_|IS_(?=(?:X|ED)25519 ))(\w+)", re.MULTILINE)
_OTHER_CONTAINERS: dict[str, tuple[str, Advice | str]] = {
    "---- BEGIN SSH2": ("a public key in RFC 4716's form", Advice.CONVERT_RFC_4716),
    "PuTTY-User-Key-File": ("a PuTTY key", Advice.CONVERT_PUTTY),
    "-----BEGIN SSH SIGNATURE": (
        "an SSH signature, which signs a wrapping of the file and not the file",
        Advice.CHECK_WITH_SSH,
    ),
    "untrusted comment:": (
        "a minisign or signify file, which is not read",
        "Use the program that made it",
    ),
}
"""By the start of their text."""


def _only(found: Sequence[Key], kind: str, remedy: str = "Keep only one") -> Key:
    """The one key that they all are. A private key and its own public key count as one."""
    privates = {key.private for key in found} - {None}
    xs = {key.x for key in found} - {None}
    if len(privates) > 1 or len(xs) > 1 or len({key.curve for key in found}) > 1:
        raise RefusalError(f"a file of {len(found)} {kind}", remedy)
    point = next((key.public for key in found if key.public), None)
    return Key(found[0].curve, next(iter(privates), None), point)


def _pem_contents(label: str, body: str) -> bytes:
    if "ENCRYPTED" in label or "Proc-Type" in body:
        raise der.ENCRYPTED
    if label.startswith(("RSA", "DSA")):
        raise other_kind("an RSA" if label[0] == "R" else "a DSA")
    try:
        # JSON and environment files spell the line breaks out.
        return base64.b64decode(re.sub(r"\\[rn]|\s", "", body), validate=True)
    except (binascii.Error, ValueError):
        raise RefusalError(f"PEM whose {label} is cut short or damaged") from None


def _from_pem(text: str, curve: NamedCurve | None) -> Key:
    blocks, found = _PEM.findall(text), []
    for label, body in blocks:
        if label == "EC PARAMETERS":
            curve = der.read_curve(_pem_contents(label, body))
        elif label == "OPENSSH PRIVATE KEY":
            found.append(_from_ssh_private(_pem_contents(label, body)))
        elif label.endswith("KEY"):
            found.append(der.read(_pem_contents(label, body), curve))
    if found:  # any certificates are its own and its issuers'
        return _only(found, "different keys")
    certified = [
        block for block in blocks if block[0].endswith(("CERTIFICATE", "CERTIFICATE REQUEST"))
    ]
    if len(set(certified)) > 1:
        raise RefusalError(
            f"a chain of {len(certified)} certificates", Advice.TAKE_FIRST_CERTIFICATE
        )
    if not certified:
        labels = ", ".join(label for label, _ in blocks) or "a damaged first line"
        raise RefusalError(f"PEM with no key in it, only {labels}")
    return der.read(_pem_contents(*certified[0]), None)


def _from_ssh_private(data: bytes) -> Key:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_private_key

    label = b" OPENSSH PRIVATE KEY-----\n"
    armoured = b"-----BEGIN" + label + base64.encodebytes(data) + b"-----END" + label
    try:
        return der.of_private_key(load_ssh_private_key(armoured, None))
    except TypeError:
        raise RefusalError("an OpenSSH key that is encrypted", Advice.DECRYPT_SSH) from None
    except (ValueError, UnsupportedAlgorithm):
        raise RefusalError("an OpenSSH key that is damaged, or held by a security key") from None


def _from_ssh_public(kind: str, blob: str) -> Key:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization

    if not kind.startswith(("ecdsa-", "ssh-ed25519")):
        raise other_kind(_SSH_KINDS.get(kind, f"an OpenSSH {kind[:40]}"))
    try:
        loaded = serialization.load_ssh_public_identity(f"{kind} {blob}".encode())
    except (ValueError, UnsupportedAlgorithm, NotImplementedError):
        raise RefusalError("an OpenSSH public key that is cut short or damaged") from None
    key = loaded.public_key() if isinstance(loaded, serialization.SSHCertificate) else loaded
    encoded = key.public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    return der.read(encoded, None)


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise RefusalError("JSON that gives a member twice")
    return dict(pairs)


def _from_jwk(jwk: Any) -> Key:
    """RFC 7518, section 6.2, and RFC 8037, which fix the length of each number."""
    kind = jwk.get("kty") if isinstance(jwk, dict) else None
    if kind not in ("EC", "OKP"):
        named = {"RSA": "an RSA", "oct": "a symmetric"}
        raise other_kind(named[kind]) if kind in [*named] else RefusalError("JSON, but not a JWK")
    curve = curve_named(str(jwk.get("crv")))
    if kind != forms.of(curve).jwk_type:
        raise RefusalError(f"a JWK of type {kind}, which {curve.name} is not")

    def number(name: str, size: int) -> bytes:
        data = notations.from_base64(jwk[name]) if isinstance(jwk.get(name), str) else None
        if data is None or len(data) != size:
            raise RefusalError(f"a JWK whose '{name}' is not {size} bytes in base64url")
        return data

    x = number("x", curve.field.size)
    point = x if kind == "OKP" else b"\4" + x + number("y", curve.field.size)
    return Key(curve, number("d", curve.scalar_size) if "d" in jwk else None, point)


def _from_json(text: str) -> Key:
    try:
        document = json.loads(text, object_pairs_hook=_members)
    except (ValueError, RecursionError):
        raise RefusalError("JSON that is cut short or damaged") from None
    listed = document.get("keys")
    jwks = listed if isinstance(listed, list) and listed else [document]
    return _only([_from_jwk(jwk) for jwk in jwks], "different JWKs")


def _from_listing(text: str, curve: NamedCurve | None) -> Key:
    """What `openssl ec -text -noout` prints."""
    listed = _LISTED.findall(text)
    parts = {name: notations.from_hex(digits) or b"" for name, digits in listed}
    if len(parts) < len(listed):
        raise RefusalError("OpenSSL's listing of several keys", "Keep only one")
    if other := re.match(r"(ED448|X448) P", text):
        raise other_kind(f"an {other[1].capitalize()}")
    named = _LISTED_CURVE.search(text) or re.match(r"(ED25519|X25519) P", text)
    curve = curve_named(named[1]) if named else require_curve(curve, "OpenSSL's listing of a key")
    return Key.checked(curve, parts.get("priv"), parts.get("pub"))


def _from_our_header(text: str) -> Key | None:
    named, arrays = _OUR_CURVE.findall(text), notations.c_arrays(text)
    parts = {name.rpartition("_")[2]: data for name, data in arrays.items()}
    if len(named) != 1 or len(parts) < len(arrays) or not {*parts} <= {"public", "private"}:
        return None
    if not re.search(r"\};\s*#endif", text):
        raise RefusalError("a key header that is cut short")
    return Key.checked(curve_named(named[0]), parts.get("private"), parts.get("public"))


def _refuse_other_containers(text: str) -> None:
    for start, (found, remedy) in _OTHER_CONTAINERS.items():
        if text.startswith(start):
            raise RefusalError(found, remedy)


def recognise(text: str, curve: NamedCurve | None) -> Key | None:
    """None if the text is in none of these forms."""
    _refuse_other_containers(text)
    if "-----BEGIN" in text:
        return _from_pem(text, curve)
    if re.match(r'\{\s*"', text):
        return _from_json(text)
    if lines := _SSH_LINE.findall(text):
        return _only([_from_ssh_public(*line) for line in lines], "different OpenSSH keys")
    if _LISTED.search(text):
        return _from_listing(text, curve)
    return _from_our_header(text) if _OUR_CURVE.search(text) else None


def refuse_a_key(text: str | None) -> None:
    """For a file that should be something else."""
    _refuse_other_containers(text or "")
    if text and any(form.search(text) for form in (_PEM, _SSH_LINE, _LISTED, _OUR_CURVE)):
        raise RefusalError("a key, or another PEM file", "Check the order of the arguments")
