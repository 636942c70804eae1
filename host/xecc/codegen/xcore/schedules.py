"""Every program in every shape that the libraries use, each checked as it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ... import curves
from ...base.errors import ToolError
from ...chips.xcore.chip import XS1, XS2
from ...curves import Field, curve25519
from ..formulas import checker, formulas25519, staging, steps
from ..formulas.formula import SELECTS, Formula, Op
from ..formulas.formulas import PROGRAMS, Family, Program
from ..formulas.groups import GROUPS
from ..formulas.machine import ANY, Machine, Prices
from ..formulas.placement import Model, Placement, anneal, list_schedule
from ..formulas.staging import Costs, Stage
from ..formulas.steps import Script, Step
from ..stored import Stored
from .kernels import catalogue as kernels
from .kernels import cuts
from .kernels.dual import catalogue as dual

_PLACEMENTS = Stored(Path(__file__).with_name("placements.json"))
_STAGES = Stored(Path(__file__).with_name("stages.json"))

# In slots: of the macros in ecc_script.h and ecc_par_script.h, and of entries.py's interpreter.
COMPILED = Prices(step=7, signal=3, wait=3, wake=-4, meeting=2, meeting_for_each=5)
INTERPRETED = replace(COMPILED, step=24, signal=12, wait=10, wake=-20)

STAGE_CORES = range(2, staging.MAX_CORES + 1)


def kernel_name(field: Field, op: Op) -> str:
    op = Op.SELECT if op in SELECTS else Op.ADD if op is Op.SUB and field.is_binary else op
    return op.name.lower()


def kernel_slots(field: Field, op: Op, cores: int = 1) -> int:
    """More cores than fill an XS1 tile run only on the later chips, and so get their costs."""
    whole = dual.of(field) if cores > XS1.pipeline_depth else kernels.of(field).whole
    return whole[kernels.symbol(field, kernel_name(field, op))].slots


def shared_ops(field: Field) -> list[Op]:
    """Those whose columns several cores can share."""
    return [Op.MUL] if field.is_binary else [Op.MUL, Op.SQR]


@dataclass(frozen=True)
class Variant:
    """A program's formula for some families of curves."""

    program: Program
    families: tuple[Family, ...]
    formula: Formula
    prices: Prices = COMPILED

    @property
    def name(self) -> str:
        return f"{self.program.name}_{self.families[0].name.lower()}"

    @property
    def key(self) -> str:
        return f"{self.name} {self.formula.digest}"

    @property
    def field(self) -> Field:
        """The one whose costs the searches use."""
        return curves.find(self.families[0].value).field

    def machine(self, field: Field, cores: int = 1) -> Machine:
        """Every core can run every kernel."""
        in_all = cores + self.program.cores_beside
        costs = {node.op: kernel_slots(field, node.op, in_all) for node in self.formula.nodes}
        return Machine((ANY,) * cores, costs, self.prices)

    def stage_costs(self, field: Field, shares_columns: bool) -> Costs:
        slots, step = kernels.of(field).share_slots, self.prices.step + 2
        shares = {
            (index, n): [slots(f"{node.op.name.lower()}_{i}_of_{n}") + step for i in range(n)]
            for index, node in enumerate(self.formula.nodes)
            for n in STAGE_CORES
            if shares_columns and node.op in shared_ops(field)
        }
        merges = {n: slots(f"merge_of_{n}") + step for n in STAGE_CORES}
        return Costs(self.machine(field).costs_of(self.formula), shares, merges, self.prices)

    def model(self, cores: int, field: Field | None = None) -> Model:
        return Model(self.formula, self.machine(field or self.field, cores), self.program.is_loop)

    def _found(self, store: Stored, shape: str) -> Sequence[str]:
        if (row := store.get(f"{self.key} {shape}")) is None:
            raise ToolError(f"the formula {self.name} has changed; run 'make search'")
        return list(row)

    def _checked(self, scripts: list[Script]) -> list[Script]:
        checker.check_scripts(self.formula, scripts, self.program.is_loop)
        return scripts

    @cache  # noqa: B019 (the variants last as long as the program)
    def sequential(self) -> list[Step]:
        result = checker.checked_steps(self.formula)
        for cores in cuts.CORE_COUNTS if self.program.staged else ():
            self._checked(steps.in_columns(result, shared_ops(self.field), cores))
        return result

    def stages(self, cores: int, shares_columns: bool) -> list[Stage]:
        return staging.from_text(self._found(_STAGES, _stage_shape(cores, shares_columns)))

    @cache  # noqa: B019
    def staged(self, cores: int, shares_columns: bool = False) -> list[Script]:
        stages = self.stages(cores, shares_columns)
        result = staging.scripts(self.formula, stages, self.program.is_loop, cores)
        checker.check_stages(self.formula, result)
        return self._checked(result)

    def gains_by_columns(self, field: Field, cores: int) -> bool:
        """Whether the stages that share columns are the faster ones, with that field's kernels."""
        costs = self.stage_costs(field, shares_columns=True)
        plain, shared = (staging.slots(self.stages(cores, x), costs) for x in (False, True))
        return shared < 0.98 * plain  # a smaller gain is within the model's error

    def columns_beat_schedule(self, field: Field, cores: int) -> bool:
        """The same against the schedule. The kernels take room, so the gain must be clear."""
        placement = _placement(self._found(_PLACEMENTS, str(cores)))
        model = self.model(cores, field)
        shared = staging.slots(self.stages(cores, True), self.stage_costs(field, True))
        return shared < 0.96 * model.slots(placement.order, placement.cores)

    @cache  # noqa: B019
    def scheduled(self, cores: int) -> list[Script]:
        """Every core is idle if there is no schedule for so few."""
        if not (counts := [count for count in self.program.core_counts if count <= cores]):
            return [Script([], [], [])] * cores
        placement = _placement(self._found(_PLACEMENTS, str(max(counts))))
        return self._checked(steps.scheduled(self.formula, placement, self.program.is_loop, cores))

    def shapes(self) -> dict[str, tuple[range, Callable[[int], list[Script]]]]:
        """Each way in which a team runs it: the counts of cores, and the scripts for each."""
        found: dict[str, tuple[range, Callable[[int], list[Script]]]] = {}
        if self.program.scheduled:
            found["scheduled"] = range(2, max(self.program.core_counts) + 1), self.scheduled
        if self.program.staged:
            found["stages"] = STAGE_CORES, self.staged
            found["mixed"] = STAGE_CORES, lambda cores: self.staged(cores, shares_columns=True)
        return found

    def shared_steps(self, widest: int = XS2.pipeline_depth) -> list[Step]:
        """Those of every core in every shape, on up to that many."""
        teams = (make(n) for counts, make in self.shapes().values() for n in counts if n <= widest)
        return [step for team in teams for script in team for step in script.body]


class Variant25519(Variant):
    """Its curves are in no family."""

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def field(self) -> Field:
        return curve25519.FIELD


def _stage_shape(cores: int, shares_columns: bool) -> str:
    return f"{cores}{' with columns' * shares_columns}"


def _placement(row: Sequence[str]) -> Placement:
    return Placement(tuple(map(int, row[0].split())), tuple(map(int, row[1])))


def _variants(programs: Iterable[Program], prices: Prices) -> list[Variant]:
    return [Variant(p, tuple(used), f, prices) for p in programs for used, f in p.variants()]


VARIANTS = _variants(PROGRAMS, COMPILED)
GROUP_VARIANTS = _variants(dict.fromkeys(GROUPS.values()), INTERPRETED)
VARIANTS_25519: list[Variant] = [
    Variant25519(p, (), p.formula(Family.A_0)) for p in formulas25519.PROGRAMS
]
SCHEDULED = [v for v in (*VARIANTS, *GROUP_VARIANTS, *VARIANTS_25519) if v.program.scheduled]
STAGED = [variant for variant in VARIANTS if variant.program.staged]


def _search_placements(index: int, effort: int, seed: int) -> dict[str, Sequence[str]]:
    variant, rows = SCHEDULED[index], dict[str, Sequence[str]]()
    narrower: list[Placement] = []
    for cores in variant.program.core_counts:
        model, key = variant.model(cores), f"{variant.key} {cores}"

        def slots(placement: Placement, model: Model = model) -> float:
            return model.slots(placement.order, placement.cores)

        found = [_placement(row)] if (row := _PLACEMENTS.get(key)) else []
        if effort or not found:
            found += [
                *narrower,
                list_schedule(variant.formula, variant.machine(variant.field, cores)),
            ]
        moves = effort * len(model.costs) // (1 if model.is_loop else 10)
        best = anneal(model, min(found, key=slots), moves, seed)
        if effort:
            print(f"{variant.name} on {cores} cores: {slots(best):.0f} slots", flush=True)
        rows[key] = (" ".join(map(str, best.order)), "".join(map(str, best.cores)))
        narrower = [best]
    return rows


def _search_stages(index: int, is_wanted: bool, seed: int) -> dict[str, Sequence[str]]:
    """Fewer cores, or whole products, are kept unless the search beats them."""
    variant, rows = STAGED[index], dict[str, Sequence[str]]()
    best: dict[tuple[int, bool], list[Stage]] = {}
    for cores in STAGE_CORES:
        for shares in (False, True):
            key = f"{variant.key} {_stage_shape(cores, shares)}"
            costs = variant.stage_costs(variant.field, shares)
            found = [best[x] for x in ((cores - 1, shares), (cores, False)) if x in best]
            found += [staging.from_text(row)] if (row := _STAGES.get(key)) else []
            if is_wanted or not row:
                found.append(staging.search(variant.formula, costs, cores, seed))
            best[cores, shares] = chosen = min(found, key=lambda x: staging.slots(x, costs))
            if is_wanted:
                shape, slots = _stage_shape(cores, shares), staging.slots(chosen, costs)
                print(f"{variant.name} in stages on {shape}: {slots} slots", flush=True)
            rows[key] = staging.to_text(chosen)
    return rows


def search(effort: int, seed: int, only: str) -> None:
    """Improves on what is stored for the programs whose names start with `only`."""
    kernels.prepare(list(dict.fromkeys(variant.field for variant in SCHEDULED)))
    with ProcessPoolExecutor() as pool:
        placing = [
            pool.submit(_search_placements, index, effort * v.name.startswith(only), seed)
            for index, v in enumerate(SCHEDULED)
        ]
        cutting = [
            pool.submit(_search_stages, index, v.name.startswith(only), seed)
            for index, v in enumerate(STAGED)
        ]
        for store, jobs in ((_PLACEMENTS, placing), (_STAGES, cutting)):
            store.replace({key: row for job in jobs for key, row in job.result().items()})
