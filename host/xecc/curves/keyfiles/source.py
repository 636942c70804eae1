"""A user's file, told apart as text or binary, and the refusal of it."""

from __future__ import annotations

import codecs
import contextlib
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...base import files
from ...base.errors import ToolError

_LIMIT = 1 << 20
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f]")
_ASCII = re.compile(r"[\t\n\r -~]")
_WIDE_WITHOUT_MARK = re.compile(rb"(?:[\t\n\r -~]\0){8,}")


class RefusalError(Exception):
    """`found` follows the words "it is". In a `remedy`, {file} stands for the file's name."""

    def __init__(self, found: str, remedy: str = "") -> None:
        super().__init__(found)
        self.found, self.remedy = found, remedy


@dataclass(frozen=True)
class Source:
    data: bytes
    text: str | None
    """None for a binary file."""

    @staticmethod
    def of(data: bytes) -> Source:
        return Source(data, _as_text(data))


def _is_mostly_ascii(text: str, share: float) -> bool:
    return len(_ASCII.findall(text)) >= share * len(text)


def _as_text(data: bytes) -> str | None:
    """Each test is one that 16 or more random bytes pass about once in a million, or less."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        text = data.decode("utf-16", "replace")
        is_text = _is_mostly_ascii(text, 0.75)
    elif _WIDE_WITHOUT_MARK.fullmatch(data):
        text, is_text = data.decode("utf-16-le"), True
    else:
        text = data.decode("utf-8-sig", "replace")
        # A comment or a file name may be in a code page, which is not valid UTF-8.
        is_text = "\ufffd" not in text or (len(text) >= 32 and _is_mostly_ascii(text, 0.9))
    if len(text.rstrip("\0")) >= 16:  # a C string, or `sha256sum --zero`
        text = text.rstrip("\0")
    is_text = (is_text and not _CONTROL.search(text)) or "-----BEGIN " in text[:4096]
    return text.replace("\r\n", "\n").replace("\r", "\n").strip() if is_text else None


@contextlib.contextmanager
def opened(path: Path, wanted: str, remedy: str) -> Iterator[Source]:
    """`remedy` serves for a refusal that has none of its own."""
    try:
        source = Source.of(files.read(path, _LIMIT, wanted))
        if source.text == "":
            raise RefusalError("empty")
        yield source
    except RefusalError as refusal:
        advice = (refusal.remedy or remedy).replace("{file}", shlex.quote(str(path)))
        raise ToolError(f"{path}: it is {refusal.found}. Wanted: {wanted}. {advice}") from None
