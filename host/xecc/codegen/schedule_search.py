"""Looks for better placements and stages, and stores them for schedules.py."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from . import schedules
from .formulas import staging
from .formulas.placement import Model, Placement, anneal, list_schedule
from .formulas.staging import Stage
from .kernels import TeamKernels
from .schedules import PLACEMENTS, STAGE_CORES, STAGES, Variant

_Rows = dict[str, Sequence[str]]


def _scheduled(kernels: TeamKernels) -> list[Variant]:
    every = schedules.for_machine(kernels)
    return [variant for variant in (*every.shipped, *every.groups) if variant.program.scheduled]


def _placements(kernels: TeamKernels, index: int, effort: int, seed: int) -> _Rows:
    """The search for each count of cores also starts from the best for the count before."""
    variant, rows = _scheduled(kernels)[index], _Rows()
    narrower: list[Placement] = []
    for cores in variant.program.core_counts:
        model, key = variant.model(cores), variant.key(cores)

        def slots(placement: Placement, model: Model = model) -> float:
            return model.slots(placement.order, placement.cores)

        found = [Placement.from_text(row)] if (row := PLACEMENTS.get(key)) else []
        if effort or not found:
            machine = variant.machine(variant.field, cores)
            found += [*narrower, list_schedule(variant.formula, machine)]
        moves = effort * len(model.costs) // (1 if model.is_loop else 10)
        best = anneal(model, min(found, key=slots), moves, seed)
        if effort:
            print(f"{variant.name} on {cores} cores: {slots(best):.0f} slots", flush=True)
        rows[key], narrower = best.to_text(), [best]
    return rows


def _stages(kernels: TeamKernels, index: int, is_wanted: bool, seed: int) -> _Rows:
    """Fewer cores, or whole products, are kept unless the search beats them."""
    variant, rows = schedules.for_machine(kernels).staged[index], _Rows()
    best: dict[tuple[int, bool], list[Stage]] = {}
    for cores in STAGE_CORES:
        for shares in (False, True):
            key, costs = variant.key(cores, shares), variant.stage_costs(variant.field, shares)
            found = [best[x] for x in ((cores - 1, shares), (cores, False)) if x in best]
            if row := STAGES.get(key):
                found.append(staging.from_text(row))
            if is_wanted or not row:
                found.append(staging.search(variant.formula, costs, cores, seed))
            best[cores, shares] = chosen = min(found, key=lambda x: staging.slots(x, costs))
            if is_wanted:
                print(f"{key} in stages: {staging.slots(chosen, costs)} slots", flush=True)
            rows[key] = staging.to_text(chosen)
    return rows


def search(kernels: TeamKernels, effort: int, seed: int, only: str) -> None:
    """Improves on what is stored for the programs whose names start with `only`."""
    with ProcessPoolExecutor() as pool:
        placing = [
            pool.submit(_placements, kernels, index, effort if v.name.startswith(only) else 0, seed)
            for index, v in enumerate(_scheduled(kernels))
        ]
        cutting = [
            pool.submit(_stages, kernels, index, v.name.startswith(only), seed)
            for index, v in enumerate(schedules.for_machine(kernels).staged)
        ]
        for store, jobs in ((PLACEMENTS, placing), (STAGES, cutting)):
            store.replace({key: row for job in jobs for key, row in job.result().items()})
