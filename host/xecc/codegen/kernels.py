"""What the generator knows of a machine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

from ..curves import Curve, Field
from .formulas.formula import Op
from .formulas.machine import Prices

Report = Callable[[str], None]
"""Is told of each step, as generating takes a while."""


class Kernels(ABC):
    """A machine's generated files, its field representation, and the cost of each operation."""

    prices = Prices()
    """Of dispatch and signals, in the same unit as `cost`."""

    def representation(self, field: Field) -> Field:
        """The field as the machine holds its elements."""
        return field

    @abstractmethod
    def cost(self, field: Field, op: Op, cores: int = 1) -> int:
        """Of one operation with no dispatch, in the machine's own unit of time.

        Where a family of chips shares the files, it is for the chip that has a use for `cores`.
        """

    @abstractmethod
    def files(self, curves: Sequence[Curve], report: Report) -> dict[Path, str]:
        """By their paths from the root of the project."""

    @abstractmethod
    def search(self, curves: Sequence[Curve], effort: int, seed: int, only: str) -> None:
        """Improves on what it has stored for the names that start with `only`."""
