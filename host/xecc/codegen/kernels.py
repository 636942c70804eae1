"""What the generator knows of a machine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

from ..base.errors import ToolError
from ..curves import Curve, Field
from .formulas.formula import Op
from .formulas.machine import Prices
from .formulas.steps import Share

Report = Callable[[str], None]
"""Is told of each step, as generating takes a while."""


def require_written_for(port: str, supported: Sequence[str], fields: Sequence[Field]) -> None:
    """Refuses a row that asks a port for kernels whose reduction nobody has described."""
    for field in fields:
        if port in field.kernels and field.name not in supported:
            raise ToolError(
                f"curves.toml asks for {port} kernels of {field.name}, "
                f"but those are written only for {', '.join(supported)}"
            )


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


class TeamKernels(Kernels):
    """Those of a machine with several cores. Its costs decide the schedules."""

    list_prices = Prices()
    """As `prices`, for steps that the list interpreter runs."""

    @abstractmethod
    def chip_for(self, cores: int) -> str:
        """The name of the oldest chip that gains from so many cores. `cost` is for that chip."""

    @abstractmethod
    def share_cost(self, field: Field, op: Op, share: Share) -> int:
        """Of one core's columns of a product, or with Op.REDUCE of merging all the shares."""
