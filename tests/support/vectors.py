"""Readers for NIST's CAVP files and for OpenSSL's copy of the RFC 6979 examples."""

import base64
import re
from functools import cache

from ecdsa import der


@cache
def cavp(path, last_field):
    """Each case as a dict, by curve. A case also gets the `hash` of its section."""
    cases, case, section = {}, {}, None
    for line in path.read_text().splitlines():
        if header := re.fullmatch(r"\[([PKB]-\d+)(?:,(SHA-\d+))?\]\s*", line):
            section, case = header.groups(), {}
        elif section and (field := re.fullmatch(r"(\w+) = (.*?)\s*", line)):
            case[field[1]] = field[2]
            if field[1] == last_field:
                cases.setdefault(section[0], []).append(case | {"hash": section[1]})
                case = {}
    return cases


def point(curve, x, y):
    """A coordinate that is too wide makes the encoding longer, and is not cut."""
    values = [int(text, 16) for text in (x, y)]
    size = max(curve.field.size, *((value.bit_length() + 7) // 8 for value in values))
    return b"\4" + b"".join(value.to_bytes(size, "big") for value in values)


def _key(kind, pem):
    """The curve's OID, and the private number or the public point."""
    body, _ = der.remove_sequence(base64.b64decode(pem))
    if kind == "PRIVATE":
        _, body = der.remove_integer(body)
    algorithm, body = der.remove_sequence(body)
    oid = ".".join(map(str, der.remove_object(der.remove_object(algorithm)[1])[0]))
    if kind == "PUBLIC":
        return oid, der.remove_bitstring(body, 0)[0]
    inner, _ = der.remove_sequence(der.remove_octet_string(body)[0])
    return oid, int.from_bytes(der.remove_octet_string(der.remove_integer(inner)[1])[0], "big")


@cache
def rfc6979(path):
    """Each case as a dict with its `key`, by the curve's OID."""
    keys, cases = {}, {}
    for block in path.read_text().split("\n\n"):
        fields = dict(re.findall(r"^(\w+) ?= ?(.*)$", block, re.MULTILINE))
        if pem := re.search(r"-----BEGIN (\w+) KEY-----(.*?)-----END", block, re.DOTALL):
            keys[fields.get("PrivateKey") or fields["PublicKey"]] = _key(pem[1], pem[2])
        elif "Input" in fields:
            oid, key = keys[fields["Key"]]
            cases.setdefault(oid, []).append(fields | {"key": key})
    return cases
