"""The results of slow searches, kept beside the generator so that it is quick and repeatable."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..base import files
from . import text


class Stored:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rows: Mapping[str, Any] | None = None

    def get(self, key: str) -> Any:
        """None if the search has not been run for that key."""
        if self._rows is None:
            is_there = self._path.exists()
            self._rows = json.loads(self._path.read_text(encoding="utf-8")) if is_there else {}
        return self._rows.get(key)

    def update(self, rows: Mapping[str, Any]) -> None:
        self.get("")
        self.replace({**(self._rows or {}), **rows})

    def replace(self, rows: Mapping[str, Any]) -> None:
        files.write(self._path, text.json_rows(rows).encode())
        self._rows = None
