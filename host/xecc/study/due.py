"""The experiments of Albahri's thesis on an Arduino Due, and the tables of docs/cortex-m3.md."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .. import curves
from ..base.tables import Figures, Table, millions, ratio
from ..bench.cases import Case, select
from ..bench.results import duration
from ..bench.table import PROTOCOLS
from ..targets.backend import Choices
from ..targets.board import Board
from ..targets.boards import ATMEGA128, CORTEX_M3

PUBLISHED_CYCLES = {("K-163", "keygen"): 6_972_000}
"""Chapter 3's faster build: 83 ms at 84 MHz."""
_WITH_COMBA_CYCLES = 7_560_000
_PUBLISHED_SHARE = 0.63
_DUE_WAIT_STATES = 4

_NAMES = CORTEX_M3.benchmarks.usual_curves
_USUAL = [curves.find(name) for name in _NAMES]
_K163 = [curves.find("K-163")]
_CHAPTER_3 = [*_K163, curves.find("B-163")]
_WORDS = ("comba-8", "comba-16", "comba-32")
_SMALL = Choices(defines=("ECC_CONF_COMB_BLOCKS=0",))
_ONES = "mul-by-163-ones"


@dataclass(frozen=True)
class Experiment:
    board: Board
    cases: Sequence[Case]
    choices: Choices


def _of(board: Board, choices: Choices, *lists: Sequence[Case]) -> Experiment:
    return Experiment(board, [case for cases in lists for case in cases], choices)


_PROTOCOLS = select(_CHAPTER_3, PROTOCOLS, board=CORTEX_M3)
_PRODUCTS = select(_K163, ["field-mul", "poly-mul"], _WORDS, board=CORTEX_M3)
EXPERIMENTS = {
    CORTEX_M3.figures: _of(CORTEX_M3, Choices(), select(_USUAL, board=CORTEX_M3)),
    "due": _of(
        CORTEX_M3, Choices(), _PRODUCTS, select(_K163, [_ONES], ["double-add"], board=CORTEX_M3)
    ),
    "due waiting": _of(
        CORTEX_M3,
        Choices(timing=(("wait_states", _DUE_WAIT_STATES),)),
        select(_USUAL, PROTOCOLS, board=CORTEX_M3),
    ),
    "due small": _of(CORTEX_M3, _SMALL, _PROTOCOLS),
    "mega": _of(ATMEGA128, Choices(), _PROTOCOLS, _PRODUCTS, [Case(_K163[0], "field-mul")]),
    "mega small": _of(ATMEGA128, _SMALL, _PROTOCOLS),
}
"""By their sections of docs/figures.json."""


def _row(
    figures: Figures, section: str, curve: str, op: str, method: str = "default"
) -> dict[str, int]:
    return dict(figures[section][f"{curve} {op} {method} none 1"])


def _cycles(figures: Figures, curve: str, op: str, section: str = CORTEX_M3.figures) -> int:
    return _row(figures, section, curve, op)["cycles"]


def m3_protocols(figures: Figures) -> Table:
    """Millions of modelled cycles, with 0 / 4 wait states."""

    def row(name: str) -> list[object]:
        def both(op: str) -> str:
            sections = CORTEX_M3.figures, "due waiting"
            return " / ".join(millions(_cycles(figures, name, op, x)) for x in sections)

        images = [_row(figures, CORTEX_M3.figures, name, op) for op in PROTOCOLS]
        sizes = (max(image[kind] for image in images) for kind in ("flash", "ram"))
        return [name, *map(both, PROTOCOLS), *sizes]

    return Table(["modelled", *PROTOCOLS, "most flash", "most SRAM"], map(row, _NAMES))


def m3_fields(figures: Figures) -> Table:
    """Modelled cycles of one call, with no wait states."""
    ops = ("field-mul", "field-sqr", "field-add", "field-inv")
    names = (name for name in _NAMES if name != "B-163")
    return Table(["modelled", *ops], ([x, *(_cycles(figures, x, op) for op in ops)] for x in names))


def due_key_generation(figures: Figures) -> Table:
    """Key generation on K-163 (chapter 3)."""
    best = PUBLISHED_CYCLES["K-163", "keygen"]
    rows = {
        "The thesis, RELIC with Comba, on a Due": _WITH_COMBA_CYCLES,
        "The thesis, RELIC's basic arithmetic, on a Due": best,
        "Ours, modelled with the Due's 4 wait states": _cycles(
            figures, "K-163", "keygen", "due waiting"
        ),
        "Ours, modelled with none": _cycles(figures, "K-163", "keygen"),
    }
    cells = ([x, n, duration(n, CORTEX_M3.clock_hz), ratio(best, n)] for x, n in rows.items())
    return Table(["", "cycles", "at 84 MHz", "gain"], cells)


def due_configurations(figures: Figures) -> Table:
    """Fast against small (chapter 3): millions of cycles / flash / SRAM."""

    def cell(row: dict[str, int]) -> str:
        return f"{millions(row['cycles'])} / {row['flash']:,} / {row['ram']:,}"

    sections = (CORTEX_M3.figures, "due small", "mega", "mega small")
    rows = (
        [f"{curve.name} {op}", *(cell(_row(figures, x, curve.name, op)) for x in sections)]
        for curve in _CHAPTER_3
        for op in PROTOCOLS
    )
    return Table(["", "M3 (modelled), fast", "small", "ATmega128, fast", "small"], rows)


def due_comba(figures: Figures) -> Table:
    """Cycles of Comba's product in GF(2^163) (figures 4.4 and 4.5)."""
    places = [(section, op) for section in ("due", "mega") for op in ("poly-mul", "field-mul")]
    rows: list[list[object]] = [
        [
            f"{method[6:]}-bit words",
            *(_row(figures, x, "K-163", op, method)["cycles"] for x, op in places),
        ]
        for method in _WORDS
    ]
    ours = [_cycles(figures, "K-163", "field-mul", x) for x in (CORTEX_M3.figures, "mega")]
    rows.append(["Our kernel", "", ours[0], "", ours[1]])
    return Table(
        ["", "M3 (modelled), unreduced", "reduced", "ATmega128, unreduced", "reduced"], rows
    )


def due_additions(figures: Figures) -> Table:
    """The share of point additions in double-and-add on K-163 (section 5.5)."""
    add, double = (_cycles(figures, "K-163", f"point-{op}") for op in ("add", "double"))
    whole = _row(figures, "due", "K-163", _ONES, "double-add")["cycles"]
    rows = {
        "The thesis": _PUBLISHED_SHARE,
        "Ours: the whole call, for a scalar of 163 ones": 162 * add / whole,
        "Ours: the loop alone, if every bit is 1": add / (add + double),
        "Ours: the loop alone, if half of them are": add / (add + 2 * double),
    }
    return Table(["", "in additions"], ([name, f"{share:.0%}"] for name, share in rows.items()))


TABLES = (m3_protocols, m3_fields, due_key_generation, due_configurations, due_comba, due_additions)
