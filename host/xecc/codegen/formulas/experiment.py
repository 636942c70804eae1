"""Makes a researcher's formula a program that the benchmark can time in every split."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...base.errors import ToolError
from .formula import PRODUCTS, Formula, Op, Register
from .formulas import DESCRIPTIONS, Family, Program, program_of

Description = Callable[[Formula, Family], None]
POINT_OPS = ("point-double", "point-add", "coz-add", "coz-addc")
"""The benchmark's own formulas, whose results it checks as points."""
EXCHANGED = tuple(Register)[: Register.Z2 + 1]
"""The registers that the benchmark fills and reports."""
_IN_ANY_FIELD = (*PRODUCTS, Op.ADD, Op.SUB, Op.COPY)
_IN_PRIME_FIELDS = (*_IN_ANY_FIELD, Op.THREE_HALVES, Op.SUB_TWICE)


@dataclass(frozen=True)
class Experiment:
    program: Program
    like: str
    """One of POINT_OPS, whose inputs it takes and whose points it must give; or empty."""

    @property
    def op(self) -> str:
        return self.program.name.replace("_", "-")


def _faults(experiment: Experiment) -> Iterator[str]:
    if experiment.like not in ("", *POINT_OPS):
        yield f"`like` must be one of {', '.join(POINT_OPS)}"
    for family in experiment.program.families:
        formula = experiment.program.formula(family)
        if family.is_binary and experiment.like.startswith("coz"):
            yield f"{experiment.like} is for PRIME curves alone"
        if not formula.writes or set(formula.writes.values()) - set(EXCHANGED):
            yield "it must write some of X1 to Z2, and no other register"
        for node in formula.nodes:
            if node.op not in (_IN_ANY_FIELD if family.is_binary else _IN_PRIME_FIELDS):
                yield f"it cannot use {node.op.name.lower()} on {family.value}"
            if any(isinstance(x, Register) and x > Register.C2 for x in node.sources):
                yield "it may read only X1 to Z2, C1 and C2"


class Experiments(list[Experiment]):
    """As a decorator, it adds a formula to itself."""

    def __call__(
        self, families: tuple[Family, ...], like: str = ""
    ) -> Callable[[Description], Description]:
        def add(describe: Description) -> Description:
            name = describe.__name__
            if name in DESCRIPTIONS or not (name.isascii() and name.islower()):
                raise ToolError(f"the experiment {name} needs a new name, in small letters")
            program = program_of(describe, families=families, scheduled=True, staged=True)
            self.append(Experiment(program, like))
            if fault := next(_faults(self[-1]), None):
                raise ToolError(f"the experiment {name} is refused: {fault}")
            return describe

        return add
