"""The recorded figures, docs/figures.json, from which the docs' tables are made."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from .. import firmware
from .runner import Result

PATH = firmware.ROOT / "docs" / "figures.json"

Figures = dict[str, dict[str, Any]]
"""By section, and then by row."""


def load() -> Figures:
    return dict(json.loads(PATH.read_text(encoding="utf-8"))) if PATH.exists() else {}


def dump(figures: Figures) -> str:
    """A line for each row, which keeps a diff readable."""
    sections = (
        f'"{name}": {{\n' + ",\n".join(f' "{k}": {json.dumps(v)}' for k, v in rows.items()) + "\n}"
        for name, rows in figures.items()
    )
    return "{\n" + ",\n".join(sections) + "\n}\n"


def regressions(results: Sequence[Result]) -> list[str]:
    """Simulated cycles are exact, so any rise over the record is real."""
    recorded = load().get("bench", {})
    return [
        f"Worse than recorded: {result.case} takes {now:,} {unit}, up from {before[key]:,}."
        for result in results
        if (before := recorded.get(str(result.case)))
        for key, unit, now in (
            ("cycles", "cycles", result.cycles),
            ("ram", "bytes", result.ram_bytes),
        )
        if now > before[key]
    ]
