"""Reads a key for its role, which alone decides what a bare number is."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from ...base.errors import ToolError
from .. import Curve, curve25519, oracle
from . import der, labelled, notations, texts
from .key import Key, is_point, require_curve, to_make, whole_point, whole_private
from .notations import Bytes
from .source import RefusalError, Source, opened

_TYPED_KEY = re.compile(r"(0x)?[0-9a-fA-F: ]{30,}|\s*-----BEGIN.*", re.DOTALL)
_MAKE_PRIVATE = "To make one: openssl ecparam -name prime256v1 -genkey -out key.pem"
_MAKE_PUBLIC = "To get one: openssl pkey -in PRIVATE_KEY -pubout -out key.pub"


class Role(Enum):
    PRIVATE = "a private key"
    PUBLIC = "a public key"
    """A private key serves too, where there is no doubt that it is one."""
    PEER = "the peer's public key"
    """For ECDH, which needs only x."""
    EITHER = "a key"
    POINT_FIRST = "a public key, or a private one"
    """The same, but what could be a point is one."""


def _bare_point(curve: Curve, data: bytes) -> Key | None:
    if len(data) == 2 * curve.field.size:
        return Key(curve, None, b"\4" + data)
    return Key(curve, None, whole_point(curve, data)) if is_point(curve, data) else None


def _could_be_x(curve: Curve, data: bytes) -> bool:
    return len(data) == curve.field.size and oracle.has_point_at(curve, int.from_bytes(data, "big"))


def _wrong_size(found: Bytes, curve: Curve, role: Role) -> RefusalError:
    size = curve.field.size
    sizes = f"{1 + 2 * size} (04, x, y), {2 * size} (x, y) or {1 + size} (02 or 03, x)"
    alone = f", or {size} for x alone" if role is Role.PEER else ""
    return RefusalError(f"{found}, and a point of {curve.name} has {sizes}{alone}")


def _bare_25519(found: Bytes, curve: Curve, role: Role) -> Key:
    """Either half of a key is just 32 bytes."""
    if role is Role.PRIVATE:
        return Key(curve, whole_private(curve, found.data), None)
    point = whole_point(curve, found.data)
    if role is Role.EITHER:
        raise RefusalError(
            f"{found}, the length of both a private and a public key of {curve.name}",
            "Pass --private or --public",
        )
    return Key(curve, None, point)


def _bare(found: Bytes, curve: Curve, role: Role, warn: Callable[[str], None]) -> Key:
    if curve in curve25519.CURVES:
        return _bare_25519(found, curve, role)
    data, point = found.data, _bare_point(curve, found.data)
    if point and role is Role.EITHER and len(data) == curve.scalar_size:  # secp160r1
        raise RefusalError(
            f"{found}, the length of both a private key and a compressed point of {curve.name}",
            "Pass --public if it is the point",
        )
    if point:
        return point
    if role is Role.PEER and len(data) == curve.field.size:
        return Key(curve, None, b"\2" + data)  # either y gives the same secret
    is_number = len(data) == curve.scalar_size or (
        bool(found.notation) and not any(data[: -curve.scalar_size] or b"\1")
    )
    if role is Role.PEER or (role is Role.PUBLIC and not is_number):
        raise _wrong_size(found, curve, role)
    if not is_number and len(data) > curve.scalar_size:
        size = curve.scalar_size
        sizes = f"{size} bytes ({2 * size} digits)"
        raise RefusalError(f"{found}, and a private key of {curve.name} has {sizes}")
    if role is not Role.PRIVATE and _could_be_x(curve, data):
        # Whoever knows an x could sign with the private key that it would be taken for.
        doubt = "a bare number that may be a private key, or the x of a public one"
        if role is Role.PUBLIC:
            raise RefusalError(doubt, "Pass --private if it is private, or else give y too")
        warn(f"it is {doubt}. It was read as private, which --private confirms")
    return Key(curve, whole_private(curve, data), None)


def _read(source: Source, curve: Curve | None, role: Role, warn: Callable[[str], None]) -> Key:
    if source.text is not None:
        if key := texts.recognise(source.text, curve):
            return key
        if line := labelled.recognise(source.text, names_only=True):
            raise RefusalError(line.kind, "Check the order of the arguments")
    found = notations.decode(source)
    inner = Source.of(found.data)
    if found.notation and inner.text and "-----BEGIN" in inner.text:  # as `xxd -i key.pem` gives
        return _read(inner, curve, role, warn)
    return der.recognise(found.data, curve) or _bare(
        found, require_curve(curve, f"{found}, which are not DER"), role, warn
    )


def read_key(
    path: Path,
    role: Role,
    curve: Curve | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> Key:
    """`curve` is needed for a bare number or point, and must agree with any that the file names."""
    # os.path has no error for a name that is too long.
    if _TYPED_KEY.fullmatch(str(path)) and not os.path.exists(path):  # noqa: PTH110
        raise ToolError(
            "a key is never taken on the command line, where others can see it; use a file"
        )
    remedy = _MAKE_PUBLIC if role in (Role.PUBLIC, Role.PEER) else _MAKE_PRIVATE
    with opened(path, role.value, remedy) as source:
        key = _read(source, curve, role, lambda message: warn(f"{path}: {message}"))
        if curve and key.curve != curve:
            raise RefusalError(
                f"a {key.curve.name} key, not {curve.name}",
                f"To make one of those: {to_make(curve)}",
            )
        if role is Role.PRIVATE and key.private is None:
            raise RefusalError("a public key, and this needs a private one")
        return key
