"""Reads a signature: for ECDSA strict DER or r || s, and for Ed25519 its 64 bytes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from asn1crypto import algos, parser

from .. import Curve, NamedCurve
from . import labelled, notations, texts
from .advice import Advice
from .source import RefusalError, opened

_SEQUENCE, _INTEGER = b"\x30", b"\2"


@dataclass(frozen=True)
class Signature:
    readings: tuple[bytes, ...]
    """As r || s. There are two if, very rarely, the bytes are both that and DER."""
    hash: str = ""
    """The one that the file's label names, if it has one."""


def _two_integers(data: bytes) -> tuple[list[bytes], bytes] | None:
    """The contents of two INTEGERs at the start, and what follows them."""
    contents = []
    for _ in range(2):
        try:
            size = parser.peek(data)
        except ValueError:
            return None
        if data[:1] != _INTEGER:
            return None
        contents.append(parser.parse(data)[4])
        data = data[size:]
    return contents, data


def _looks_cut_short(data: bytes) -> bool:
    """Whether both tags are there, with lengths that add up to the SEQUENCE's."""
    body = data[3:] if data[1:2] == b"\x81" else data[2:]
    if data[:1] != _SEQUENCE or body[:1] != _INTEGER or len(body) < 2:
        return False
    total, second = data[-len(body) - 1], body[2 + body[1] :]
    return second[:2] == bytes([2, (total - 4 - body[1]) % 256]) and len(body) < total


def _from_der(found: notations.Bytes) -> tuple[int, int] | None:
    """None if the bytes are nothing like DER. A near miss is refused by name."""
    data = found.data
    if _looks_cut_short(data):
        raise RefusalError("a DER signature that is cut short")
    bare = _two_integers(data)
    if bare and not bare[1]:
        header = parser.emit(0, 1, 16, data)[: -len(data)].hex(" ")
        raise RefusalError(
            "two DER integers with the SEQUENCE around them missing",
            f"Put the bytes {header} in front",
        )
    try:
        size, inside = parser.peek(data), _two_integers(parser.parse(data)[4])
    except ValueError:
        return None
    if data[:1] != _SEQUENCE or inside is None or inside[1]:
        return None
    if size < len(data):
        raise RefusalError(
            f"a DER signature with {len(data) - size} trailing bytes",
            "Cut them off" if found.notation else Advice.CUT_SIGNATURE,
            size=size,
        )
    r, s = (int.from_bytes(contents, "big") for contents in inside[0])
    if algos.DSASignature({"r": r, "s": s}).dump() != data:
        is_negative = any(contents[:1] >= b"\x80" for contents in inside[0])
        is_padded = any(len(x) > 1 and x[0] == 0 and x[1] < 0x80 for x in inside[0])
        fault = "a padded integer" if is_padded else "a negative integer" if is_negative else ""
        raise RefusalError(
            f"a signature with {fault or 'a padded length'}, which strict DER and firmware refuse",
            "Have the signer write r || s, or DER with just the leading zero that a top bit needs",
        )
    return r, s


def _joined(curve: Curve, r: int, s: int) -> bytes:
    if not (0 < r < curve.n and 0 < s < curve.n):
        raise RefusalError(f"a signature whose r or s is not in 1 to n - 1 of {curve.name}")
    return curve.scalar_bytes(r) + curve.scalar_bytes(s)


def read_signature(path: Path, curve: NamedCurve, hash: str = "sha256") -> Signature:
    """`hash` is only for the advice in a refusal."""
    remedy = Advice.MAKE_SIGNATURE if isinstance(curve, Curve) else Advice.MAKE_ED25519_SIGNATURE
    with opened(path, f"a {curve.name} signature", remedy, hash=hash) as source:
        texts.refuse_a_key(source.text)
        line = labelled.recognise(source.text, names_only=True) if source.text else None
        if line and line.algorithm and not line.is_signature:
            raise RefusalError(line.kind, "Check the order of the arguments")
        found = notations.Bytes(line.data(), "hexadecimal") if line else notations.decode(source)
        data, size = found.data, curve.scalar_size
        if not isinstance(curve, Curve):
            if len(data) != 2 * size:
                raise RefusalError(f"{found}, and it should have {2 * size}")
            return Signature((data,))
        pairs = [*filter(None, [_from_der(found)])]
        if len(data) == 2 * size:
            r, s = int.from_bytes(data[:size], "big"), int.from_bytes(data[size:], "big")
            pairs += [(r, s)] if not pairs or (0 < r < curve.n and 0 < s < curve.n) else []
        if not pairs:
            raise RefusalError(f"{found} and not DER, and r || s has {2 * size} bytes")
        readings = tuple(_joined(curve, *pair) for pair in pairs)
        return Signature(readings, line.algorithm if line else "")
