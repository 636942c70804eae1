"""Every program in every shape that the libraries use, each checked as it is made.

The searches are slow, so placements.json and stages.json keep their results. A row's key names the
program, the field and the chip whose costs the search used, the cores, and the formula's digest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..base.errors import ToolError
from ..curves import Curve, Field
from .formulas import chain, checker, formulas25519, staging, steps
from .formulas.experiments import experiment
from .formulas.formula import Formula, Op
from .formulas.formulas import PROGRAMS, Family, Program
from .formulas.groups import GROUPS
from .formulas.machine import ANY, Machine, Prices
from .formulas.placement import Model, Placement
from .formulas.staging import Costs, Stage
from .formulas.steps import Script, Share, Step
from .kernels import TeamKernels
from .stored import Stored

PLACEMENTS = Stored(Path(__file__).with_name("placements.json"))
STAGES = Stored(Path(__file__).with_name("stages.json"))

STAGE_CORES = range(2, staging.MAX_CORES + 1)
COLUMN_CORES = range(2, 9)
"""The counts of cores that can share the columns of every product."""
MOST_TEAM_CORES = 5
"""So many fill a tile of the widest chip."""
_MOST_WORDS_FOR_COLUMNS = 13
"""The shared kernels of a larger field take 11 KB, and would leave a startKIT less than 16 KB."""
_BUFFER_ADDRESS = 2
"""A share or a merge takes so much longer to set up than another step."""


def shared_ops(field: Field) -> list[Op]:
    """Those whose columns several cores can share."""
    return [Op.MUL] if field.is_binary else [Op.MUL, Op.SQR]


@dataclass(frozen=True)
class Teams:
    """One way to run a formula on several cores."""

    sizes: range
    scripts: Callable[[int], list[Script]]
    """Gives a script for each core of a team of that size."""

    @property
    def has_work(self) -> bool:
        return any(not script.is_idle for size in self.sizes for script in self.scripts(size))


@dataclass(frozen=True)
class Variant:
    """A program's formula for some families of curves."""

    program: Program
    families: tuple[Family, ...]
    formula: Formula
    kernels: TeamKernels
    prices: Prices
    fields: tuple[Field, ...]
    """Those of the curves in its families."""

    @property
    def name(self) -> str:
        return f"{self.program.name}_{self.families[0].name.lower()}"

    @property
    def field(self) -> Field:
        """The one whose costs the searches use."""
        return self.families[0].typical_field

    def key(self, cores: int, shares_columns: bool = False) -> str:
        chip = self.kernels.chip_for(cores + self.program.spare_cores)
        shape = f"{cores} with columns" if shares_columns else cores
        return f"{self.program.name} {self.field.name} {chip} {shape} {self.formula.digest}"

    def machine(self, field: Field, cores: int = 1) -> Machine:
        """Every core can run every kernel."""
        busy = cores + self.program.spare_cores
        costs = {node.op: self.kernels.cost(field, node.op, busy) for node in self.formula.nodes}
        return Machine((ANY,) * cores, costs, self.prices)

    def stage_costs(self, field: Field, shares_columns: bool) -> Costs:
        def cost(op: Op, share: Share) -> int:
            return self.kernels.share_cost(field, op, share) + self.prices.step + _BUFFER_ADDRESS

        shares = {
            (index, n): [cost(node.op, Share(i, n)) for i in range(n)]
            for index, node in enumerate(self.formula.nodes)
            for n in STAGE_CORES
            if shares_columns and node.op in shared_ops(field)
        }
        merges = {n: cost(Op.REDUCE, Share(0, n)) for n in STAGE_CORES}
        return Costs(self.machine(field).costs_of(self.formula), shares, merges, self.prices)

    def model(self, cores: int, field: Field | None = None) -> Model:
        return Model(self.formula, self.machine(field or self.field, cores), self.program.is_loop)

    def _found(self, store: Stored, key: str) -> Sequence[str]:
        if (row := store.get(key)) is None:
            raise ToolError(f"the formula {self.name} has changed; run 'make search'")
        return list(row)

    def _checked(self, scripts: list[Script]) -> list[Script]:
        checker.check_scripts(self.formula, scripts, self.program.is_loop)
        return scripts

    @cache  # noqa: B019 (the variants last as long as the program)
    def sequential(self) -> list[Step]:
        result = checker.checked_steps(self.formula)
        for cores in COLUMN_CORES if self.program.staged else ():
            self._checked(steps.in_columns(result, shared_ops(self.field), cores))
        return result

    def _stages(self, cores: int, shares_columns: bool) -> list[Stage]:
        return staging.from_text(self._found(STAGES, self.key(cores, shares_columns)))

    def _placement(self, cores: int) -> Placement:
        return Placement.from_text(self._found(PLACEMENTS, self.key(cores)))

    @cache  # noqa: B019
    def staged(self, cores: int, shares_columns: bool = False) -> list[Script]:
        stages = self._stages(cores, shares_columns)
        result = staging.scripts(self.formula, stages, self.program.is_loop, cores)
        checker.check_stages(self.formula, result)
        return self._checked(result)

    @cache  # noqa: B019
    def scheduled(self, cores: int) -> list[Script]:
        """Every core is idle if there is no schedule for so few."""
        if not (counts := [count for count in self.program.core_counts if count <= cores]):
            return [Script([], [], [])] * cores
        placement = self._placement(max(counts))
        return self._checked(steps.scheduled(self.formula, placement, self.program.is_loop, cores))

    def columns_speed_up_stages(self, field: Field, cores: int) -> bool:
        """Whether the stages that share columns are the faster ones, with that field's kernels."""
        costs = self.stage_costs(field, shares_columns=True)
        plain, shared = (staging.slots(self._stages(cores, x), costs) for x in (False, True))
        return shared < 0.98 * plain  # a smaller gain is within the model's error

    def columns_beat_schedule(self, field: Field, cores: int) -> bool:
        """Whether those stages also beat the schedule, clearly enough to be worth their room."""
        if field.words > _MOST_WORDS_FOR_COLUMNS or not self.columns_speed_up_stages(field, cores):
            return False
        placement, model = self._placement(cores), self.model(cores, field)
        shared = staging.slots(self._stages(cores, True), self.stage_costs(field, True))
        return shared < 0.96 * model.slots(placement.order, placement.cores)

    @cache  # noqa: B019
    def _column_stages(self, cores: int) -> list[Script]:
        """Every core is idle if they pay in no field, since they are then never run."""
        if any(self.columns_speed_up_stages(field, cores) for field in self.fields):
            return self.staged(cores, shares_columns=True)
        return [Script([], [], [])] * cores

    def teams(self) -> dict[str, Teams]:
        """Each way in which several cores run it, by the name that the C gives that way."""
        found = {}
        if self.program.scheduled:
            found["scheduled"] = Teams(range(2, max(self.program.core_counts) + 1), self.scheduled)
        if self.program.staged:
            found["stages"] = Teams(STAGE_CORES, self.staged)
            found["column_stages"] = Teams(STAGE_CORES, self._column_stages)
        return found

    def team_steps(self, most_cores: int = MOST_TEAM_CORES) -> list[Step]:
        """Those of every core of every team that a call on up to so many cores can use."""
        return [
            step
            for teams in self.teams().values()
            for size in teams.sizes
            if size <= most_cores
            for script in teams.scripts(size)
            for step in script.body
        ]


@dataclass(frozen=True)
class Schedules:
    shipped: Sequence[Variant]
    groups: Sequence[Variant]
    """The study's groups of point operations. They are too many to be scripts, so are lists."""

    @property
    def staged(self) -> list[Variant]:
        return [variant for variant in self.shipped if variant.program.staged]

    @property
    def sequential(self) -> list[Variant]:
        return [variant for variant in self.shipped if variant.program.sequential]

    @property
    def programs(self) -> list[Program]:
        return list(dict.fromkeys(variant.program for variant in self.shipped))

    def variants_of(self, program: Program) -> list[Variant]:
        return [variant for variant in (*self.shipped, *self.groups) if variant.program is program]


@cache
def for_machine(kernels: TeamKernels, *curves: Curve) -> Schedules:
    def fields(families: Sequence[Family]) -> tuple[Field, ...]:
        return tuple(dict.fromkeys(c.field for c in curves if Family.of(c) in families))

    def variants(programs: Iterable[Program], prices: Prices) -> list[Variant]:
        return [
            Variant(program, tuple(families), formula, kernels, prices, fields(families))
            for program in programs
            for families, formula in program.variants()
        ]

    own = (each.program for each in experiment)
    return Schedules(
        variants([*PROGRAMS, *chain.PROGRAMS, *formulas25519.PROGRAMS, *own], kernels.prices),
        variants(dict.fromkeys(GROUPS.values()), kernels.list_prices),
    )
