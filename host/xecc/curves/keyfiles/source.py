"""A user's file, as bytes and as text, and the refusal of it."""

from __future__ import annotations

import contextlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...base import files, text
from ...base.errors import ToolError
from .advice import Advice

_LIMIT = 1 << 20
_NEVER_IN_TEXT = ("Cc", "Cn", "Co")
"""Unicode's categories for control codes, and for unassigned and private ones."""
UNDECODED = "\ufffd"
"""What the text has for a byte that is not UTF-8, such as an accent in a Windows code page."""


class RefusalError(Exception):
    """`found` follows the words "it is". `fields` are for the command of an Advice."""

    def __init__(self, found: str, remedy: Advice | str = "", **fields: object) -> None:
        super().__init__(found)
        self.found, self.remedy, self.fields = found, remedy, fields


@dataclass(frozen=True)
class Source:
    data: bytes
    text: str | None
    """None if it has characters that no text has. NULs, as from a C string, are left out."""

    @staticmethod
    def of(data: bytes) -> Source:
        decoded = text.decode(data).replace("\0", "")
        kinds = {unicodedata.category(x) for x in set(decoded) - set("\t\n\v\f\r")}
        if not kinds.isdisjoint(_NEVER_IN_TEXT) and "-----BEGIN " not in decoded:
            return Source(data, None)
        return Source(data, decoded.replace("\r\n", "\n").replace("\r", "\n").strip())


@contextlib.contextmanager
def opened(path: Path, wanted: str, remedy: Advice | str, **fields: object) -> Iterator[Source]:
    """`remedy` serves for a refusal that has none of its own."""
    try:
        source = Source.of(files.read(path, _LIMIT, wanted))
        if source.text == "":
            raise RefusalError("all zeros" if source.data and not any(source.data) else "empty")
        yield source
    except RefusalError as refusal:
        advice = refusal.remedy or remedy
        if isinstance(advice, Advice):
            advice = advice.worded(path, **fields | refusal.fields)
        raise ToolError(f"{path}: it is {refusal.found}. Wanted: {wanted}. {advice}") from None
