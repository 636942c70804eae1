"""The schedule checker must pass what is generated, and fail each way of breaking it."""

import random
from dataclasses import replace
from enum import IntEnum

import pytest

from support import long
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.codegen import exceptions, lists, outputs, schedules, stamp
from xecc.codegen.formulas import checker, staging, steps
from xecc.codegen.formulas.checker import ScheduleError
from xecc.codegen.formulas.formula import PRODUCTS, Op
from xecc.codegen.formulas.machine import ANY, Machine, Prices
from xecc.codegen.formulas.placement import Model, Placement, anneal, list_schedule
from xecc.codegen.formulas.steps import Script, Share, Step
from xecc.codegen.outputs import MACHINES
from xecc.codegen.schedules import STAGE_CORES
from xecc.codegen.xcore.costs import SCRIPT_PRICES
from xecc.commands import generate
from xecc.curves import CURVES, find

SCHEDULES = schedules.for_machine(outputs.XCORE, *CURVES)
NAMED = {variant.name: variant for variant in SCHEDULES.shipped}
LADDER, LD_ADD = NAMED["ladder_a_minus_3"], NAMED["add_affine_koblitz_1"]


def test_the_stamp_says_that_generated_files_are_current():
    assert stamp.staleness(ROOT) is None


@long
def test_generated_files_are_current_and_small():
    files = generate.every_file()
    assert outputs.stale(ROOT, files) == [], "run 'make generate'"
    assert sum(map(len, files.values())) < 3_000_000
    changed = next(iter(files))
    assert outputs.stale(ROOT, files | {changed: ""}) == [changed]


@pytest.mark.parametrize("seed", range(8))
def test_any_placement_gets_safe_signals_and_registers(seed):
    rng = random.Random(seed)
    cores = rng.randint(2, 4)
    order = list_schedule(LADDER.formula, LADDER.machine(LADDER.field, cores)).order
    start = Placement(order, tuple(rng.randrange(cores) for _ in order))
    placement = anneal(LADDER.model(cores), start, 200, seed)
    checker.check_scripts(
        LADDER.formula, steps.scheduled(LADDER.formula, placement, True, cores), True
    )


def test_units_that_differ_get_only_what_they_can_do():
    multiplier, formula = frozenset(PRODUCTS), LADDER.formula
    costs = dict.fromkeys(Op, 1) | dict.fromkeys(PRODUCTS, 10)
    machine = Machine((ANY - multiplier, multiplier, multiplier), costs, Prices(signal=1))
    start, model = list_schedule(formula, machine), Model(formula, machine, is_loop=False)
    for found in (start, anneal(model, start, 500, seed=1)):
        assert [core > 0 for core in found.cores] == [n.op in PRODUCTS for n in formula.nodes]
        checker.check_scripts(formula, steps.scheduled(formula, found, False, 3), False)
        products = sum(node.op in PRODUCTS for node in formula.nodes)
        assert 5 * products <= model.slots(found.order, found.cores) < 10 * products
    with pytest.raises(ToolError, match="no unit for SUB"):
        list_schedule(formula, Machine((multiplier,), costs))


def test_every_machine_prices_a_product_above_a_sum():
    for kernels in MACHINES:
        field = find("P-192").field
        assert kernels.cost(field, Op.MUL) > 2 * kernels.cost(field, Op.ADD) > 0


def test_an_operation_cannot_take_the_number_of_a_teams_step():
    lists.check_numbers(IntEnum("Ops", {"SEVENTEENTH": 16, "LAST": 27}))
    with pytest.raises(ToolError, match="none for ONE_MORE"):
        lists.check_numbers(IntEnum("Ops", {"ONE_MORE": 28}))


def edited(scripts, core, index, **changes):
    body = list(scripts[core].body)
    body[index] = replace(body[index], **changes)
    return [replace(s, body=body) if n == core else s for n, s in enumerate(scripts)]


def test_every_wait_is_needed_where_it_is():
    """Each wait in turn is moved one step later, which keeps the count of signals right."""
    scripts, moved = LADDER.scheduled(4), 0
    for core, script in enumerate(scripts):
        for index, step in enumerate(script.body[:-1]):
            if step.waits:
                late = edited(scripts, core, index, waits=step.waits[1:])
                late = edited(
                    late, core, index + 1, waits=step.waits[:1] + script.body[index + 1].waits
                )
                with pytest.raises(ScheduleError, match="hazard"):
                    checker.check_scripts(LADDER.formula, late, True)
                moved += 1
    assert moved > 5


def test_a_deadlock_a_stray_signal_and_a_wrong_operand():
    scripts = LADDER.scheduled(4)
    last = len(scripts[0].body) - 1
    flood = [Step(Op.NOTHING, signals=(peer,) * 5, waits=()) for peer in (1, 0)]
    faults = {
        "deadlock": [replace(scripts[0], opening=[]), *scripts[1:]],
        "deadlock of": [
            replace(s, opening=[flood[n], *s.opening]) if n < 2 else s
            for n, s in enumerate(scripts)
        ],
        "never received": [
            replace(s, closing=[*s.closing, *steps.meeting(signals=[1][n:])])
            for n, s in enumerate(scripts)
        ],
        "wrong value": edited(scripts, 0, last, a=6),
    }
    for message, faulty in faults.items():
        with pytest.raises(ScheduleError, match=message):
            checker.check_scripts(LADDER.formula, faulty, True)


def test_a_fused_product_and_a_hand_over_are_checked():
    chain = NAMED["chain_a_minus_3"]
    scripts = chain.scheduled(3)

    def spoiled(op, change):
        places = ((c, i, s) for c, x in enumerate(scripts) for i, s in enumerate(x.body))
        core, index, step = next(place for place in places if place[2].op is op)
        return edited(scripts, core, index, **change(step))

    faults = [
        (Op.SQR_SUB, lambda step: {"c": step.r}, "before that is taken"),
        (Op.MUL_SUB, lambda step: {"c": 6}, "wrong value"),
        (Op.HAND_OVER, lambda step: {"b": step.b - 1}, "handed over"),
    ]
    for op, change, message in faults:
        with pytest.raises(ScheduleError, match=message):
            checker.check_scripts(chain.formula, spoiled(op, change), True)


def restaged(scripts, renumber):
    return [replace(x, body=[replace(s, stage=renumber(s.stage)) for s in x.body]) for x in scripts]


def test_dependent_steps_cannot_share_a_stage():
    """This is the fault of algorithms 5.4, 5.5 and 6.4 in Albahri's thesis."""
    scripts = LADDER.staged(4)
    with pytest.raises(ScheduleError, match="hazard"):
        checker.check_stages(LADDER.formula, restaged(scripts, lambda n: n // 2))
    with pytest.raises(ScheduleError, match="wrong value"):
        checker.check_stages(LADDER.formula, restaged(scripts, lambda n: {0: 1, 1: 0}.get(n, n)))


def test_the_lead_starts_the_work_and_sees_it_end():
    formula, scripts = LD_ADD.formula, steps.in_columns(LD_ADD.sequential(), [Op.MUL], 2)
    lead, helper = (list(script.body) for script in scripts)
    start = next(index for index, step in enumerate(lead) if step.signals)
    eager = edited(edited(scripts, 0, start, signals=()), 1, 0, waits=())
    end = max(index for index, step in enumerate(lead) if step.waits)
    hasty = edited(edited(scripts, 0, end, waits=()), 1, len(helper) - 1, signals=())
    for faulty in (eager, hasty):
        with pytest.raises(ScheduleError, match=r"hazard|every share"):
            checker.check_scripts(formula, faulty, False)
    alone = NAMED["coz_add_a_minus_3"]
    unbracketed = [Script([], [], []), Script([], alone.sequential(), [])]
    checker.check_scripts(alone.formula, steps.bracketed_by_lead(unbracketed, False), False)
    with pytest.raises(ScheduleError, match="hazard"):
        checker.check_scripts(alone.formula, unbracketed, False)


def test_a_share_that_is_missing_misplaced_or_cut_otherwise():
    scripts = LD_ADD.staged(4, shares_columns=True)
    core, index, step = next(
        (core, index, step)
        for core, script in enumerate(scripts)
        for index, step in enumerate(script.body)
        if step.share and step.share.index == 1
    )
    faults = [
        ({"op": Op.NOTHING}, "every share"),
        ({"a": step.b, "b": step.a}, "every share"),
        ({"share": Share(0, step.share.count)}, "hazard"),
        ({"share": Share(1, step.share.count + 1)}, "cut in two ways"),
    ]
    for changes, message in faults:
        with pytest.raises(ScheduleError, match=message):
            checker.check_scripts(LD_ADD.formula, edited(scripts, core, index, **changes), False)


@pytest.mark.parametrize("seed", range(6))
def test_any_costs_give_safe_stages(seed):
    rng = random.Random(seed)
    variant, cores = (
        rng.choice([v for v in SCHEDULES.staged if len(v.formula.nodes) < 20]),
        rng.choice(STAGE_CORES),
    )
    whole = [rng.randrange(20, 400) for _ in variant.formula.nodes]
    products = [n for n, node in enumerate(variant.formula.nodes) if node.op is Op.MUL]
    shares = {(node, n): [whole[node] // n] * n for node in products for n in STAGE_CORES}
    costs = staging.Costs(whole, shares, dict.fromkeys(STAGE_CORES, 20), SCRIPT_PRICES)
    stages = staging.search(variant.formula, costs, cores, seed)
    assert staging.from_text(staging.to_text(stages)) == stages
    assert staging.slots(stages, costs) < sum(whole)
    for is_loop in (False, True):
        scripts = staging.scripts(variant.formula, stages, is_loop, cores)
        checker.check_stages(variant.formula, scripts)
        checker.check_scripts(variant.formula, scripts, is_loop)


def test_the_proofs_about_exceptional_cases_match_a_plain_search():
    rng = random.Random(1)
    for _ in range(300):
        n, weights = rng.choice([101, 257, 1021]), rng.getrandbits(11) | 1 << rng.randrange(12)
        sums = {0}
        for bit in (1 << i for i in range(12) if weights >> i & 1):
            sums = {total + sign * bit for total in sums for sign in (1, -1)}
        assert exceptions.can_sum_to_multiple(weights, n) == any(total % n == 0 for total in sums)
    assert not exceptions.buckets_are_safe(replace(CURVES[0], n=1 + 2 * (16**2 - 16 + 1)))
