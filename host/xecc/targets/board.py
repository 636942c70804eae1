"""A board: all that the layers above may know of a target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..base.errors import ToolError
from ..chips.image import Memory
from ..curves import CURVES, Curve, NamedCurve, curve25519, ladders
from .backend import Choices

if TYPE_CHECKING:
    from .backend import Backend

SIMULATED = "builtin"
"""What --backend calls a board's own simulator, whichever that is."""


@dataclass(frozen=True)
class Benchmarks:
    """How a board's benchmark differs from the whole list of bench/cases.py."""

    usual_curves: Sequence[str] = ("P-256", "K-163")
    """With none, all that it has."""
    usual_methods: Sequence[str] = ("default",)
    only_methods: Sequence[str] = ()
    """With none, it has all."""
    only_splits: Sequence[str] = ()
    """With none, it has all."""
    lacks_ops: tuple[str, ...] = ()
    """What their names start with."""
    note: str = ""
    """What it has, for a user who asks for something else."""


@dataclass(frozen=True)
class Board:
    name: str
    """As --target takes it."""
    title: str
    instruction_set: str
    port: str
    """Its folder under lib_ecc/src/arch."""
    clock_hz: int
    timer_hz: int
    """Of the timer that the benchmark reads."""
    ram: Memory
    tiles: int
    cores: int
    """On one tile."""
    backends: Sequence[type[Backend]]
    curves: Sequence[Curve] = tuple(CURVES)
    has_x_ladders: bool = False
    benchmarks: Benchmarks = Benchmarks()
    figures: str = ""
    """Its section of docs/figures.json."""
    is_modelled: bool = False
    """Its simulator's timing rests on rules that no trace confirms, and every figure says so."""
    has_proofs: bool = False
    """`xecc prove` can read its kernels."""
    xcc_name: str = ""
    xcc_tools: str = ""
    """Those of XMOS's tools that know it."""
    most_speed_up: int = 1
    """The cores that fill a tile's pipeline."""
    runs_firmware: bool = True
    """If not, it is only for the benchmark, and its cores are multipliers."""

    @property
    def shares_work(self) -> bool:
        """Whether it has logical cores, and so the splits of lib_ecc_par to compare."""
        return self.runs_firmware and self.cores > 1

    @property
    def all_curves(self) -> list[NamedCurve]:
        """Those of the table that it takes, and wherever firmware runs, X25519 and Ed25519."""
        return [*self.curves, *(curve25519.CURVES if self.runs_firmware else ())]

    @property
    def timed_curves(self) -> list[Curve]:
        return [*self.curves, *(ladders.DERIVED if self.has_x_ladders else ())]

    @property
    def usual_cores(self) -> tuple[int, ...]:
        """One, and as many as fill a tile."""
        return tuple(sorted({1, self.most_speed_up}))

    def backend(self, name: str = SIMULATED, choices: Choices | None = None) -> Backend:
        for kind in self.backends:
            if name == (SIMULATED if kind.is_simulator else kind.name):
                return kind(self, choices or Choices())
        if name == SIMULATED:
            others = " or ".join(kind.name for kind in self.backends)
            raise ToolError(f"the built-in back end is not {self.title}; use {others}")
        raise self.backends[0].refusal(f"--backend {name}")
