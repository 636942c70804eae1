"""Result files: the JSON of `xecc bench`, CSV, and the results that a capture holds."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from ..base import files, spreadsheet
from ..base.errors import ToolError
from ..targets import boards
from ..targets.board import Board
from .runner import Result

FORMAT = 1
_HALF_PAIR = re.compile("[\ud800-\udfff]")
_DEFAULTS = {"flash_bytes": 0}


@dataclass(frozen=True)
class Row:
    """Plain text and numbers, so that a file with cases unknown to this version still opens."""

    curve: str
    op: str
    method: str
    split: str
    cores: int
    cycles: int
    ram_bytes: int
    """0 if it is not known."""
    verified: bool
    flash_bytes: int = 0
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
    clock_hz: int
    results: Sequence[Row]

    @property
    def board(self) -> Board:
        """The default one, for a file from a release with other targets."""
        return boards.BOARDS.get(self.target, boards.DEFAULT)

    @property
    def origin(self) -> str:
        names = {"builtin": "xecc's simulator", "xrun": "a board", "capture": "an xscope capture"}
        modelled = ", modelled" * (self.backend == "builtin" and self.board.is_modelled)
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


def _checked(found: Any, kinds: Iterable[tuple[str, str]], where: str) -> list[Any]:
    values = []
    for name, kind in kinds:
        value = found.get(name, _DEFAULTS.get(name)) if isinstance(found, dict) else None
        if type(value).__name__ != kind or (kind == "int" and not 0 <= int(value or 0) < 1 << 64):
            raise ToolError(f"{where} needs '{name}' as {'a count' if kind == 'int' else kind}")
        # JSON can spell half of a surrogate pair, which no file or terminal can hold.
        values.append(_HALF_PAIR.sub("\ufffd", value) if isinstance(value, str) else value)
    return values


def load(path: Path) -> Run:
    try:
        document = json.loads(files.read(path, 64 << 20, "a result file"))
    except (ValueError, RecursionError) as error:
        raise ToolError(f"{path} is not the JSON of 'xecc bench --json': {error}") from None
    (version,) = _checked(document, [("format", "int")], str(path))
    if version != FORMAT:
        raise ToolError(f"{path} has format {version}, and this xecc reads {FORMAT}; upgrade it")
    head = [("target", "str"), ("backend", "str"), ("clock_hz", "int"), ("results", "list")]
    target, backend, clock_hz, results = _checked(document, head, str(path))
    if not clock_hz:
        raise ToolError(f"{path} has a clock_hz of 0")
    kinds = [(field.name, str(field.type)) for field in fields(Row)]
    rows = [Row(*_checked(row, kinds, f"result {n} of {path}")) for n, row in enumerate(results, 1)]
    return Run(target, backend, clock_hz, rows)
