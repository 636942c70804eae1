"""Options and output that several commands share."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import rich.box
import rich.table
from rich.console import Console, JustifyMethod
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from .. import curves
from ..base import files
from ..base.errors import ToolError
from ..base.project import ROOT
from ..base.tables import Table
from ..bench import runner
from ..bench.cases import Case
from ..bench.runner import Result
from ..codegen import stamp
from ..curves import NamedCurve, curve25519
from ..targets import boards, firmware
from ..targets.backend import Backend

T = TypeVar("T")
if TYPE_CHECKING:
    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Subparsers = object

_TABLE_WIDTH = 120


def show(*renderables: object, width: int = _TABLE_WIDTH) -> None:
    """Prints to standard output. Text is never read as markup, and no figure is cut to fit."""
    console = Console(markup=False, highlight=False, emoji=False, width=width)
    for renderable in renderables:
        console.print(renderable, soft_wrap=isinstance(renderable, str))


def warn(message: str) -> None:
    print(message if "warning:" in message else f"xecc: warning: {message}", file=sys.stderr)


def warn_if_stale() -> None:
    """For a command that times or checks the libraries."""
    if message := stamp.staleness(ROOT):
        warn(message)


def with_progress(items: Iterable[T], total: int, describe: Callable[[T], str]) -> Iterator[T]:
    """On standard error: one bar on a terminal, and otherwise a line for each quarter."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), "{task.description}"
    # Without its own thread, so that worker processes can still be forked safely.
    bar = Progress(
        *columns,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    )
    with bar:
        task = bar.add_task("building", total=total)
        for done, item in enumerate(items, 1):
            bar.update(task, advance=1, description=describe(item), refresh=True)
            if not console.is_terminal and 4 * done // total > 4 * (done - 1) // total:
                print(f"[{done}/{total}] done", file=sys.stderr, flush=True)
            yield item


def measure(wanted: Sequence[Case], backend: Backend) -> dict[Case, Result]:
    running = runner.run_all(wanted, backend, warn)
    shown = with_progress(running, len(wanted), lambda r: f"{r.case}: {r.cycles:,} cycles")
    return {result.case: result for result in shown}


def require_verified(measured: dict[Case, Result]) -> None:
    if wrong := [str(case) for case, result in measured.items() if not result.verified]:
        raise ToolError(f"wrong result from: {'; '.join(wrong)}")


def conclude(measured: dict[Case, Result], count: int) -> None:
    require_verified(measured)
    show(f"All {count} results were recomputed on the host, and are right.")


def check_outputs(
    *paths: Path | None, inputs: Iterable[Path] = (), own_suffixes: Sequence[str] = ()
) -> None:
    """Refuses an output that cannot be written, or that is an input or another output."""
    taken = list(inputs)
    for path in filter(None, paths):
        files.check_writable(path, taken, own_suffixes)
        taken.append(path)


def terminal_table(table: Table, title: str | None = None) -> rich.table.Table:
    made = rich.table.Table(
        title=title, title_justify="left", box=rich.box.SIMPLE_HEAD, show_edge=False, padding=(0, 0)
    )
    for index, heading in enumerate(table.headings):
        justify: JustifyMethod = "left" if index < table.text_columns else "right"
        made.add_column(heading, justify=justify, overflow="fold")
    for row in table.cells:
        made.add_row(*row)
    return made


def add_list(
    parser: argparse.ArgumentParser, flag: str, read: Callable[[str], Sequence[T]], help: str
) -> None:
    """An option that takes comma-separated values, and may be repeated."""

    def read_all(text: str) -> list[T]:
        try:
            return [value for name in text.split(",") for value in read(name.strip())]
        except ToolError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    parser.add_argument(flag, type=read_all, action="extend", default=[], metavar="LIST", help=help)


def one_of(kind: str, valid: Sequence[str]) -> Callable[[str], Sequence[str]]:
    def read(name: str) -> Sequence[str]:
        if name.lower() == "all":
            return valid
        if (plain := name.lower().replace("_", "-")) not in valid:
            raise ToolError(f"unknown {kind} '{name}'; choose from {', '.join(valid)}")
        return [plain]

    return read


def read_curves(name: str) -> Sequence[NamedCurve]:
    return curves.CURVES if name.lower() == "all" else [curves.find_any(name)]


def read_any_curves(name: str) -> Sequence[NamedCurve]:
    """Here "all" includes X25519 and Ed25519."""
    return [*curves.CURVES, *curve25519.CURVES] if name.lower() == "all" else read_curves(name)


def read_cores(text: str) -> Sequence[int]:
    """A count, a range such as 1-8, or all."""
    valid = [str(count) for count in range(1, firmware.MAX_CORES + 1)]
    first, is_range, last = (part.strip() for part in text.partition("-"))
    if not is_range:
        return [int(count) for count in one_of("core count", valid)(text)]
    if first not in valid or last not in valid or int(first) > int(last):
        raise ToolError(f"'{text}' is not a rising range of core counts, within 1-{valid[-1]}")
    return range(int(first), int(last) + 1)


def add_cores(parser: argparse.ArgumentParser) -> None:
    explained = "such as 2,4 or 1-8 (default: 1, and the 4 or 5 that fill a tile)"
    add_list(parser, "--cores", read_cores, explained)


def positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 19 or not 0 < int(text) < 1 << 62:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def add_timing(parser: argparse.ArgumentParser) -> None:
    kinds = (kind for board in boards.BOARDS.values() for kind in board.backends)
    names = ", ".join(known := dict.fromkeys(name for kind in kinds for name in kind.timing_names))

    def read(text: str) -> list[tuple[str, int]]:
        name, _, value = text.partition("=")
        if name not in known or not re.fullmatch(r"\d{1,5}", value) or int(value) > 10_000:
            raise ToolError(f"'{text}' is not NAME=0..10000; the names are {names}")
        return [(name, int(value))]

    add_list(parser, "--timing", read, f"NAME=N, for the simulator's parameters: {names}")


def add_target(parser: argparse.ArgumentParser, names: Sequence[str], meaning: str = "") -> None:
    explained = meaning or "default: %(default)s"
    parser.add_argument("--target", choices=names, default=boards.DEFAULT.name, help=explained)


def given(arguments: argparse.Namespace, *options: str) -> dict[str, object]:
    """By option, its value, for `Backend.refuse_others`."""
    return {option: getattr(arguments, option.lstrip("-").replace("-", "_")) for option in options}
