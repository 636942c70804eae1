"""The recorded figures, docs/figures.json, from which the docs' tables are made."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence

from ..base.project import ROOT
from ..base.tables import Figures
from ..targets.board import Board
from .runner import Result
from .stored import Row, Run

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
    form = {"cycles": result.cycles, "ram": result.ram_bytes}
    form |= {"flash": result.flash_bytes} if result.flash_bytes else {}
    return form | ({"cores": result.cores_used, "slots": result.slots} if result.slots else {})


def recorded_run(section: Mapping[str, Mapping[str, int]], board: Board) -> Run:
    """A section of the figures, as the run that measured it."""

    def row(name: str, form: Mapping[str, int]) -> Row:
        curve, op, method, split, cores = name.split()
        optional = (form.get(key, 0) for key in ("flash", "cores", "slots"))
        return Row(
            curve, op, method, split, int(cores), form["cycles"], form["ram"], True, *optional
        )

    rows = [row(*named) for named in section.items()]
    return Run(board.name, board.backend().name, board.clock_hz, rows)


def regressions(results: Sequence[Result], section: str) -> list[str]:
    """Simulated cycles are exact, so any rise over the record is real."""
    recorded = load().get(section, {})
    units = {"cycles": "cycles", "ram": "bytes", "flash": "bytes of flash"}
    return [
        f"Worse than recorded: {result.case} takes {now:,} {units[key]}, up from {before[key]:,}."
        for result in results
        if (before := recorded.get(str(result.case)))
        for key, now in recorded_form(result).items()
        if key in units and now > before[key]
    ]
