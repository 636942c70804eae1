"""CSV in which users' text stays text."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

# A spreadsheet may also start a cell after a line break, or after the separator of its own locale.
_FORMULA = re.compile(r"""(^|[\n\r;\t])(?=[\s"]*[=+\-@])""")


class _UnixLines:
    """Before Python 3.13, csv quotes a cell's CR only if lines end in one. This takes that off."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        self._stream.write(line.removesuffix("\r\n") + "\n")


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell).replace("\0", "\ufffd") if isinstance(cell, str) else cell


def write(stream: TextIO, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(_UnixLines(stream))
    writer.writerow(headings)
    writer.writerows(map(_as_text, row) for row in rows)
