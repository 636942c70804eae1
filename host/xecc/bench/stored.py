"""Result files: the JSON of `xecc bench`, CSV, and the results that a capture holds."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec

from ..base import files, spreadsheet, text
from ..base.errors import ToolError
from ..targets import boards
from ..targets.board import Board
from . import table
from .cases import Case
from .runner import Result

FORMAT = 1
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


@dataclass(frozen=True)
class Row:
    """Plain text and numbers, so that a file with cases unknown to this version still opens."""

    curve: str
    op: str
    method: str
    split: str
    cores: Count
    cycles: Count
    ram_bytes: Count
    """0 if it is not known."""
    verified: bool
    flash_bytes: Count = 0
    """Left out of a file if it is 0 in every row, as are the next two. It is 0 for code in RAM."""
    cores_used: Count = 0
    """Those that worked in the timed span. `cores` is how many the call was given."""
    slots: Count = 0
    """All that those cores issued in the span, fetch no-ops included."""

    @staticmethod
    def of(result: Result, board: Board) -> Row:
        case = result.case
        names = case.curve.name, case.op, case.method, case.split
        figures = result.cycles, result.ram_bytes, result.verified, result.flash_bytes
        row = Row(*names, case.cores, *figures, result.cores_used, result.slots)
        return replace(row, cores_used=row.cores_on(board))

    def case_on(self, board: Board) -> Case | None:
        """None unless this version can time it there."""
        curve = next((x for x in board.all_curves if x.name == self.curve), None)
        case = Case(curve, *self.key[1:]) if curve and self.cores else None
        return case if case and case.runs_on(board) else None

    def cores_on(self, board: Board) -> int:
        """The cores that it used. If nothing counted them, the most that its split starts."""
        if self.cores_used or not (row := table.row_named(self.op, self.method, self.split)):
            return self.cores_used or self.cores
        return min(self.cores, row.usable_cores(self.split, board))

    @property
    def key(self) -> tuple[str, str, str, str, int]:
        return self.curve, self.op, self.method, self.split, self.cores

    @property
    def name(self) -> str:
        """As its case is written in docs/figures.json."""
        return " ".join(map(str, self.key))


@dataclass(frozen=True)
class Run:
    target: str
    backend: str
    clock_hz: Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]
    results: Sequence[Row]

    @property
    def board(self) -> Board:
        return boards.BOARDS[self.target]

    @property
    def origin(self) -> str:
        names = {"builtin": "xecc's simulator", "xrun": "a board", "capture": "an xscope capture"}
        modelled = ", modelled" if self.backend == "builtin" and self.board.is_modelled else ""
        machine = f"{self.target}, {self.clock_hz / 1e6:g} MHz{modelled}"
        return f"{names.get(self.backend, self.backend)} ({machine})"

    @cached_property
    def _fastest(self) -> dict[tuple[str, str], int]:
        alone = (row for row in self.results if row.cores == 1 and row.verified)
        return {(r.curve, r.op): r.cycles for r in sorted(alone, key=lambda row: -row.cycles)}

    def on_one_core(self, row: Row) -> int:
        """The cycles of the fastest right result for the same operation, or 0 if there is none."""
        return self._fastest.get((row.curve, row.op), 0)

    @cached_property
    def _alone(self) -> dict[tuple[str, ...], Row]:
        return {row.key[:4]: row for row in self.results if row.cores == 1 and row.verified}

    def alone(self, row: Row) -> Row | None:
        """The right result of the same method on one core, run by the same mechanism."""
        known = table.row_named(row.op, row.method, row.split)
        return self._alone.get((*row.key[:3], row.split if known and known.runs_lists else "none"))

    def speed_up(self, row: Row) -> float | None:
        """Against the fastest method on one core."""
        fastest = self.on_one_core(row)
        return fastest / row.cycles if fastest and row.cycles and row.verified else None

    @property
    def columns(self) -> list[str]:
        return [
            field.name
            for field in fields(Row)
            if field.default != 0 or any(getattr(row, field.name) for row in self.results)
        ]

    def to_json(self) -> str:
        columns = self.columns
        rows = [{name: getattr(row, name) for name in columns} for row in self.results]
        return json.dumps({"format": FORMAT} | asdict(self) | {"results": rows}, indent=1) + "\n"


def to_csv(runs: Mapping[str, Run]) -> str:
    """With several runs, a last column has the name of each row's."""
    present = {name for run in runs.values() for name in run.columns}
    later = [name for name in ("cores_used", "slots") if name in present]
    first = [field.name for field in fields(Row) if field.name in present.difference(later)]
    named = len(runs) > 1

    def cells(name: str, run: Run, row: Row) -> list[object]:
        ratio, values = run.speed_up(row), asdict(row)
        times = f"{row.cycles * 1e6 / run.clock_hz:.3f}", f"{ratio:.3f}" if ratio else ""
        return [*map(values.get, first), *times, *map(values.get, later), *[name] * named]

    output = io.StringIO()
    headings = [*first, "microseconds", "speed_up", *later, *["run"] * named]
    rows = (cells(name, run, row) for name, run in runs.items() for row in run.results)
    spreadsheet.write(output, headings, rows)
    return output.getvalue()


@dataclass(frozen=True)
class _Version:
    format: int


def load(path: Path) -> Run:
    document = text.decode(files.read(path, 64 << 20, "a result file"))
    try:
        version = msgspec.json.decode(document, type=_Version).format
        if version != FORMAT:
            raise ToolError(
                f"{path} has format {version}, and this xecc reads {FORMAT}; upgrade it"
            )
        run = msgspec.json.decode(document, type=Run)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ToolError(f"{path} is not the JSON of 'xecc bench --json': {error}") from None
    if run.target not in boards.BOARDS:
        names = ", ".join(boards.BOARDS)
        raise ToolError(f"{path} is for the target {run.target[:40]!r}, and this xecc has {names}")
    return run
