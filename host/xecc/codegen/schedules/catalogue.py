"""Every program in every shape that the libraries use, each checked as it is made."""

from __future__ import annotations

import json
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ... import curves
from ...xs1 import files
from ...xs1.errors import ToolError
from .. import assembly
from . import checker, steps
from .formula import Formula, Op
from .formulas import PROGRAMS, Family, Program
from .placement import Model, Placement, anneal, list_schedule
from .steps import Script, Step

CORE_COUNTS = range(2, 9)
PLACEMENTS = Path(__file__).with_name("placements.json")

SINGLE_RUN_CORES = 5
"""A single point operation is no wider, and its links must leave room for a barrier's."""

_STEP_SLOTS = 24  # what the interpreter adds to a kernel


@dataclass(frozen=True)
class Variant:
    """A program's formula for some families of curves."""

    program: Program
    families: tuple[Family, ...]
    formula: Formula

    @property
    def name(self) -> str:
        return f"{self.program.name}_{self.families[0].name.lower()}"

    @property
    def key(self) -> str:
        return f"{self.name} {self.formula.digest}"

    @property
    def costs(self) -> list[int]:
        slots = assembly.op_slots(curves.find(self.families[0].value).field)
        return [slots[node.op] + _STEP_SLOTS for node in self.formula.nodes]

    def model(self, cores: int) -> Model:
        is_loop = self.program.is_loop
        return Model(
            self.formula, self.costs, is_loop, cores if is_loop else min(cores, SINGLE_RUN_CORES)
        )

    def sequential(self) -> list[Step]:
        result = steps.sequential(self.formula)
        checker.check_stages(self.formula, [[step] for step in result])
        return result

    def staged(self) -> list[list[Step]]:
        result = steps.staged(self.formula, self.costs)
        checker.check_stages(self.formula, result)
        return result

    @cache  # noqa: B019 (the variants last as long as the program)
    def scheduled(self, cores: int) -> list[Script]:
        placement = _stored().get(f"{self.key} {cores}")
        if placement is None:
            raise ToolError(f"the formula {self.name} has changed; run 'make search'")
        result = steps.scheduled(self.formula, placement, self.program.is_loop, cores)
        checker.check_scripts(self.formula, result, self.program.is_loop)
        return result


VARIANTS = [
    Variant(program, tuple(families), formula)
    for program in PROGRAMS
    for families, formula in program.variants()
]


def flattened(stages: list[list[Step]]) -> list[Step]:
    return [step for stage in stages for step in (*stage, Step(Op.END))]


@cache
def _stored() -> Mapping[str, Placement]:
    rows = json.loads(PLACEMENTS.read_text(encoding="utf-8")) if PLACEMENTS.exists() else {}
    return {
        key: Placement(tuple(map(int, order.split())), tuple(map(int, cores)))
        for key, (order, cores) in rows.items()
    }


def _search_variant(index: int, effort: int, seed: int) -> dict[str, tuple[str, str]]:
    variant, rows = VARIANTS[index], {}
    narrower: list[Placement] = []
    for cores in CORE_COUNTS:
        model, key = variant.model(cores), f"{variant.key} {cores}"

        def slots(placement: Placement, model: Model = model) -> float:
            return model.slots(placement.order, placement.cores)

        found = [*narrower, list_schedule(variant.formula, model.costs, model.cores)]
        found += [_stored()[key]] if key in _stored() else []
        moves = effort * len(model.costs) // (1 if cores <= 4 and model.is_loop else 10)
        best = anneal(model, min(found, key=slots), moves, seed)
        print(f"{variant.name} on {cores} cores: {slots(best):.0f} slots", flush=True)
        rows[key] = (" ".join(map(str, best.order)), "".join(map(str, best.cores)))
        narrower = [best]
    return rows


def search(effort: int, seed: int, only: str) -> None:
    """Improves on the stored placements of the programs whose names start with `only`."""
    wanted = [i for i, v in enumerate(VARIANTS) if v.program.scheduled]
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(
                _search_variant, i, effort if VARIANTS[i].name.startswith(only) else 0, seed
            )
            for i in wanted
        ]
        rows = [
            f" {json.dumps(k)}: {json.dumps(v)}" for job in jobs for k, v in job.result().items()
        ]
    files.write(PLACEMENTS, ("{\n" + ",\n".join(rows) + "\n}\n").encode())
    _stored.cache_clear()
