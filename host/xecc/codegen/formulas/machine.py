"""The machine model: all that the scheduler knows of what will run a formula."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...base.errors import ToolError
from .formula import Formula, Op

Unit = frozenset[Op]
"""A core, a multiplier or an adder, by the operations that it can do."""
ANY: Unit = frozenset(Op)


@dataclass(frozen=True)
class Prices:
    """The time that goes to running steps and to signals, beyond that of the operations."""

    step: int = 0
    signal: int = 0
    wait: int = 0
    wake: int = 0
    """What a step that had to wait gains or loses: it is set up before the signal comes."""
    meeting: int = 0
    meeting_for_each: int = 0
    """A meeting between stages takes the first, and this for each unit that comes to it."""


@dataclass(frozen=True)
class Machine:
    units: tuple[Unit, ...]
    costs: Mapping[Op, int]
    """One that is left out takes no time."""
    prices: Prices = Prices()

    def costs_of(self, formula: Formula) -> list[int]:
        return [self.costs.get(node.op, 0) + self.prices.step for node in formula.nodes]

    def units_for(self, op: Op) -> list[int]:
        if able := [index for index, unit in enumerate(self.units) if op in unit]:
            return able
        raise ToolError(f"the machine has no unit for {op.name}")
