"""Every program in every shape that the libraries use, each checked as it is made."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ... import curves
from ...xs1 import files
from ...xs1.errors import ToolError
from .. import assembly, text
from . import checker, steps
from .formula import Formula, Op
from .formulas import PROGRAMS, Family, Program
from .groups import GROUPS
from .placement import Model, Placement, anneal, list_schedule
from .steps import Script, Step

PLACEMENTS = Path(__file__).with_name("placements.json")

SINGLE_RUN_CORES = 5
"""A single point operation is no wider, and its links must leave room for a barrier's."""

_STEP_SLOTS = 24  # what the interpreter adds to a kernel


def checked_steps(formula: Formula) -> list[Step]:
    """For one core."""
    result = steps.sequential(formula)
    checker.check_stages(formula, [[step] for step in result])
    return result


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
        return checked_steps(self.formula)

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


def _variants(programs: Iterable[Program]) -> list[Variant]:
    return [Variant(p, tuple(families), f) for p in programs for families, f in p.variants()]


VARIANTS = _variants(PROGRAMS)
GROUP_VARIANTS = _variants(program for program in GROUPS.values() if program not in PROGRAMS)
SCHEDULED = [variant for variant in (*VARIANTS, *GROUP_VARIANTS) if variant.program.scheduled]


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
    variant, rows = SCHEDULED[index], {}
    narrower: list[Placement] = []
    for cores in variant.program.core_counts:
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
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(_search_variant, index, effort if v.name.startswith(only) else 0, seed)
            for index, v in enumerate(SCHEDULED)
        ]
        rows = {key: row for job in jobs for key, row in job.result().items()}
    files.write(PLACEMENTS, text.json_rows(rows).encode())
    _stored.cache_clear()
