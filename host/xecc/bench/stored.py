"""Result files: the JSON of `xecc bench`, CSV, and the results that a capture holds."""

from __future__ import annotations

import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec

from ..base import files, spreadsheet, text
from ..base.errors import ToolError
from ..targets import boards
from ..targets.board import Board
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
    """Left out of a file if it is 0, as it is where the code lies in RAM."""

    @staticmethod
    def of(result: Result) -> Row:
        case = result.case
        names = case.curve.name, case.op, case.method, case.split
        figures = result.cycles, result.ram_bytes, result.verified, result.flash_bytes
        return Row(*names, case.cores, *figures)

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

    def speed_up(self, row: Row) -> float | None:
        fastest = self.on_one_core(row)
        return fastest / row.cycles if fastest and row.cycles and row.verified else None

    @property
    def _columns(self) -> list[str]:
        has_flash = any(row.flash_bytes for row in self.results)
        return [field.name for field in fields(Row) if has_flash or field.name != "flash_bytes"]

    def to_json(self) -> str:
        columns = self._columns
        rows = [{name: getattr(row, name) for name in columns} for row in self.results]
        return json.dumps({"format": FORMAT} | asdict(self) | {"results": rows}, indent=1) + "\n"

    def to_csv(self) -> str:
        output, columns = io.StringIO(), self._columns

        def cells(row: Row) -> list[object]:
            ratio = self.speed_up(row)
            extra = f"{row.cycles * 1e6 / self.clock_hz:.3f}", f"{ratio:.3f}" if ratio else ""
            return [*(getattr(row, name) for name in columns), *extra]

        spreadsheet.write(output, [*columns, "microseconds", "speed_up"], map(cells, self.results))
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
