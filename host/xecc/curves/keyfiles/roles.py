"""Reads a key for its role, which alone decides what a bare number is."""

from __future__ import annotations

import os
import re
from enum import Enum
from pathlib import Path

from ...base.errors import ToolError
from .. import Curve, NamedCurve, curve25519, oracle, table
from ..curve25519 import Curve25519
from . import der, forms, labelled, notations, texts
from .advice import Advice
from .key import Key, require_curve
from .notations import Bytes
from .source import UNDECODED, RefusalError, Source, opened

_TYPED_KEY = re.compile(r"(0x)?[0-9a-fA-F: ]{30,}|\s*-----BEGIN.*", re.DOTALL)
_COSE_KEY = re.compile(rb"[\xa2-\xa9](?=.*\x21\x58.)(?:\x01[\x01\x02]|.+\x01[\x01\x02])", re.DOTALL)
"""A CBOR map with a key type of OKP or EC2, and an x (RFC 9053, section 7)."""
_SAY_WHICH = "Pass --private or --from-public, to say which it is"


class Role(Enum):
    PRIVATE = "a private key"
    PUBLIC = "a public key"
    """A private key serves too, where there is no doubt that it is one."""
    PEER = "the peer's public key"
    """For ECDH, which needs only x."""
    EITHER = "a key"
    """A bare key that could be either is refused."""
    ONLY_PUBLIC = "a public key alone"


def _bare_point(curve: Curve, data: bytes) -> Key | None:
    if len(data) == 2 * curve.field.size:
        return Key(curve, None, b"\4" + data)
    return Key.checked(curve, None, data) if forms.Sec1Forms(curve).is_point(data) else None


def _could_be_x(curve: Curve, data: bytes) -> bool:
    return len(data) == curve.field.size and oracle.has_point_at(curve, int.from_bytes(data, "big"))


def _wrong_size(found: Bytes, curve: Curve, role: Role) -> RefusalError:
    size = curve.field.size
    sizes = f"{1 + 2 * size} (04, x, y), {2 * size} (x, y) or {1 + size} (02 or 03, x)"
    alone = f", or {size} for x alone" if role is Role.PEER else ""
    return RefusalError(f"{found}, and a point of {curve.name} has {sizes}{alone}")


def _pair_25519(found: Bytes, curve: Curve25519) -> Key:
    """A seed and then its public key, as libsodium and Go keep a private key."""
    private, public = found.data[: curve25519.SIZE], found.data[curve25519.SIZE :]
    if curve.public_key(private) != public:
        raise RefusalError(
            f"{found}, whose second half is not the {curve.name} public key of its first",
            "A key is 32 bytes, or a seed and then its public key. An expanded key is not read",
        )
    return Key(curve, private, public)


def _bare_25519(found: Bytes, curve: Curve25519, role: Role) -> Key:
    """Either half of a key is just 32 bytes."""
    if len(found.data) == 2 * curve25519.SIZE:
        return _pair_25519(found, curve)
    if role is Role.PRIVATE:
        return Key.checked(curve, found.data, None)
    key = Key.checked(curve, None, found.data)
    if role is Role.EITHER:
        raise RefusalError(
            f"{found}, the length of both a private and a public key of {curve.name}", _SAY_WHICH
        )
    return key


def _bare(found: Bytes, curve: NamedCurve, role: Role) -> Key:
    if isinstance(curve, Curve25519):
        return _bare_25519(found, curve, role)
    assert isinstance(curve, Curve)
    data = found.data
    # Only on secp160r1 is a point as long as a private key, and there its first byte is too large.
    if point := _bare_point(curve, data):
        return point
    if role is Role.PEER and len(data) == curve.field.size:
        return Key(curve, None, b"\2" + data)  # either y gives the same secret
    is_number = len(data) == curve.scalar_size or (
        bool(found.notation) and not any(data[: -curve.scalar_size] or b"\1")
    )
    if role in (Role.PEER, Role.ONLY_PUBLIC) or (role is Role.PUBLIC and not is_number):
        raise _wrong_size(found, curve, role)
    if not is_number and len(data) > curve.scalar_size:
        size = curve.scalar_size
        sizes = f"{size} bytes ({2 * size} digits)"
        raise RefusalError(f"{found}, and a private key of {curve.name} has {sizes}")
    if role is not Role.PRIVATE and _could_be_x(curve, data):
        # Whoever knows an x could sign with the private key that it would be taken for.
        raise RefusalError(
            "a bare number that may be a private key, or the x of a public one",
            "Pass --private if it is private, or else give y too",
        )
    return Key.checked(curve, data, None)


def _read(source: Source, curve: NamedCurve | None, role: Role) -> Key:
    if source.text is not None:
        if key := texts.recognise(source.text, curve):
            return key
        if line := labelled.recognise(source.text, names_only=True):
            raise RefusalError(line.kind, "Check the order of the arguments")
    found = notations.decode(source)
    inner = Source.of(found.data)
    if found.notation and inner.text and "-----BEGIN" in inner.text:  # as `xxd -i key.pem` gives
        return _read(inner, curve, role)
    if key := der.recognise(found.data, curve):
        return key
    # Random bytes almost always have two in a row that are not UTF-8. An accent stands alone.
    if not found.notation and source.text and 2 * UNDECODED not in source.text:
        raise RefusalError("text that is not UTF-8", "If it is a key, write it in hexadecimal")
    try:
        return _bare(found, require_curve(curve, f"{found}, which are not DER"), role)
    except RefusalError:
        if _COSE_KEY.match(found.data):
            raise RefusalError("a COSE_Key, which is not read", "Give it as a JWK or PEM") from None
        raise


def read_key(path: Path, role: Role, curve: NamedCurve | None = None) -> Key:
    """`curve` is needed for a bare number or point, and must agree with any that the file names."""
    # os.path has no error for a name that is too long.
    if _TYPED_KEY.fullmatch(str(path)) and not os.path.exists(path):  # noqa: PTH110
        raise ToolError(
            "a key is never taken on the command line, where others can see it; use a file"
        )
    advised = curve or table.find("P-256")
    make_key = forms.of(advised).make_key
    remedy = make_key if role in (Role.PRIVATE, Role.EITHER) else Advice.MAKE_PUBLIC
    with opened(path, role.value, remedy, curve=advised.openssl_name) as source:
        key = _read(source, curve, role)
        if curve and key.curve != curve:
            raise RefusalError(f"a {key.curve.name} key, not {curve.name}", make_key)
        if role is Role.PRIVATE and key.private is None:
            raise RefusalError(
                "a public key, and this needs a private one",
                forms.of(key.curve).make_key,
                curve=key.curve.openssl_name,
            )
        if role is Role.ONLY_PUBLIC and key.private is not None:
            raise RefusalError("a private key", "To write its public half, pass only --public")
        return key
