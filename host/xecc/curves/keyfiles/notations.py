"""Bytes that are written out as text: in hexadecimal, in base64, or as a C array."""

from __future__ import annotations

import base64
import binascii
import re
from dataclasses import dataclass

from .source import UNDECODED, RefusalError, Source

_C_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_C_ARRAY = re.compile(r"([^;{}#]*?)\b(\w+)\s*\[([^\]]*)\][^=;{}]*=\s*\{([^{}]*)(\}?)")
_C_BYTE_TYPE = re.compile(r"\b(char|u?int8(_t)?|[us]8|byte|BYTE|UINT8|U8|uint_least8_t)\b")
_C_NUMBER = re.compile(r"(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9]\d{0,3})[uU]?")
_BRACKETED = re.compile(r"\{([^{}]*)\};?|\[([^\[\]]*)\]")
_HEX_SEPARATORS = re.compile(r"[\s:,-]+")
_HEX_DIGIT = re.compile("[0-9a-fA-F]")


@dataclass(frozen=True)
class Bytes:
    data: bytes
    notation: str = ""
    """Empty for a binary file."""

    def __str__(self) -> str:
        size = f"{len(self.data):,} bytes"
        if self.notation == "hexadecimal":
            return f"{size} ({2 * len(self.data)} hexadecimal digits)"
        return f"{size} in {self.notation}" if self.notation else size


def _c_bytes(initialiser: str) -> bytes | None:
    items = [item.strip() for item in initialiser.strip().removesuffix(",").split(",")]
    numbers = [_C_NUMBER.fullmatch(item) for item in items]
    if not all(numbers):
        return None
    digits = [number[1].lower() for number in numbers if number]
    values = [int(x, 16 if "x" in x else 8 if x[0] == "0" else 10) for x in digits]
    if max(values) > 255:
        raise RefusalError("a list of numbers that are wider than bytes, in an unknown order")
    return bytes(values)


def c_arrays(text: str) -> dict[str, bytes]:
    """Every array that the text defines, by name."""
    if not re.search(r"\]\s*[^=;{}]{0,200}=\s*\{", text):
        return {}
    code = re.sub(r"(?m)^\s*#.*", ";", _C_COMMENT.sub(" ", text))
    arrays = {}
    for statement in code.split(";"):
        if not (array := _C_ARRAY.match(statement[:8192].rpartition('"C" {')[2])):
            continue
        kind, name, bound, initialiser, end = array.groups()
        if not end:
            raise RefusalError(f"a C array, {name}, that is cut short")
        data = _c_bytes(initialiser)
        if data is None or not _C_BYTE_TYPE.search(kind):
            raise RefusalError(f"a C array, {name}, of something other than plain bytes")
        by_xxd = re.findall(rf"\b{name}_(?:len|LEN)\s*=\s*(\d+)", code)
        for size in [*filter(str.isdecimal, [bound.strip()]), *by_xxd]:
            if size != str(len(data)):
                raise RefusalError(f"a C array, {name}, with {len(data)} of its {size} bytes")
        arrays[name] = data
    return arrays


def from_hex(text: str) -> bytes | None:
    """None if the text is something else. No digit is ever made up: a lost one would pass."""
    written = [group for group in _HEX_SEPARATORS.split(text) if group]
    groups = [re.sub("^0[xX]", "", group) for group in written]
    if not groups or not all(re.fullmatch("[0-9a-fA-F]+", group) for group in groups):
        return None
    widths = [len(group) for group in groups]
    if max(widths) <= 2:  # a byte at a time, which may drop each one's leading zero
        if widths[-1] == 1 and widths.count(1) == 1:
            raise RefusalError("hexadecimal whose last byte alone has one digit, as if cut short")
        return bytes(int(group, 16) for group in groups)
    if len(groups) > 2 and groups[1] != written[1] and max(widths) <= 16:
        raise RefusalError("a list of numbers that are wider than bytes, in an unknown order")
    if sum(widths) % 2:
        raise RefusalError(f"{sum(widths)} hexadecimal digits, which is not whole bytes")
    return bytes.fromhex("".join(groups))


def from_base64(text: str) -> bytes | None:
    """Either alphabet, padded or not. None unless the text is just what an encoder writes."""
    lines = text.split()
    joined = "".join(lines).rstrip("=")
    if len({len(line) for line in lines[:-1]}) > 1 or any(len(line) < 16 for line in lines[:-1]):
        return None  # words, and not wrapped lines
    alphabet = b"-_" if re.search("[-_]", joined) else b"+/"
    try:
        data = base64.b64decode(joined + "=" * (-len(joined) % 4), alphabet, validate=True)
    except (binascii.Error, ValueError):
        return None
    return data if base64.b64encode(data, alphabet).decode().rstrip("=") == joined else None


def _refuse_damaged_hex(text: str) -> None:
    """With a letter O for a zero it would be valid base64, in which a third are such digits."""
    digits = _HEX_SEPARATORS.sub("", re.sub(r"\b0[xX]", "", text))
    others = _HEX_DIGIT.sub("", digits)
    if others and 10 * len(others) <= len(digits) and not text.endswith("="):
        raise RefusalError(f"hexadecimal, but for the character {others[0]!r}")


def decode(source: Source) -> Bytes:
    """The bytes that a file holds or spells out. Text is never itself taken as those bytes."""
    text = source.text
    if text is None:
        return Bytes(source.data)
    if arrays := c_arrays(text):
        if len(arrays) > 1:
            raise RefusalError(f"C with several arrays ({', '.join(arrays)})", "Keep only one")
        return Bytes(next(iter(arrays.values())), "a C array")
    if bracketed := _BRACKETED.fullmatch(_C_COMMENT.sub(" ", text).strip()):
        text = bracketed[1] or bracketed[2] or ""
        if data := _c_bytes(text):
            return Bytes(data, "a list")
    if data := from_hex(text):
        return Bytes(data, "hexadecimal")
    _refuse_damaged_hex(text)
    if data := from_base64(text):
        return Bytes(data, "base64")
    if UNDECODED in text:  # bytes that only happen to have no control code among them
        return Bytes(source.data)
    raise RefusalError("text, but not hexadecimal, base64, a C array or another form that is read")
