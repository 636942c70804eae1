"""The recorded figures, docs/figures.json, from which the docs' tables are made."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ..base.project import ROOT
from ..base.tables import Figures
from .runner import Result
from .stored import Row

PATH = ROOT / "docs" / "figures.json"


def load() -> Figures:
    return dict(json.loads(PATH.read_text(encoding="utf-8"))) if PATH.exists() else {}


def dump(figures: Figures) -> str:
    """A line for each row, which keeps a diff readable."""
    sections = (
        f'"{name}": {{\n' + ",\n".join(f' "{k}": {json.dumps(v)}' for k, v in rows.items()) + "\n}"
        for name, rows in figures.items()
    )
    return "{\n" + ",\n".join(sections) + "\n}\n"


def recorded_form(result: Result | Row) -> dict[str, int]:
    flash = {"flash": result.flash_bytes} if result.flash_bytes else {}
    return {"cycles": result.cycles, "ram": result.ram_bytes, **flash}


def regressions(results: Sequence[Result], section: str) -> list[str]:
    """Simulated cycles are exact, so any rise over the record is real."""
    recorded, units = load().get(section, {}), {"ram": "bytes", "flash": "bytes of flash"}
    return [
        f"Worse than recorded: {result.case} takes {now:,} {units.get(key, key)}, "
        f"up from {before[key]:,}."
        for result in results
        if (before := recorded.get(str(result.case)))
        for key, now in recorded_form(result).items()
        if now > before[key]
    ]
