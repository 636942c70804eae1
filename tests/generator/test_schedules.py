"""The schedule checker must pass what is generated, and fail each way of breaking it."""

import random
from dataclasses import replace

import pytest

from xecc.codegen import exceptions, outputs
from xecc.codegen.schedules import checker, steps
from xecc.codegen.schedules.catalogue import SCHEDULED, VARIANTS
from xecc.codegen.schedules.checker import ScheduleError
from xecc.codegen.schedules.formula import Op
from xecc.codegen.schedules.placement import MAX_LINKS, Placement, anneal, list_schedule
from xecc.codegen.schedules.steps import Step
from xecc.curves import CURVES
from xecc.firmware import ROOT

LADDER = next(variant for variant in VARIANTS if variant.name == "ladder_a_minus_3")


def test_generated_files_are_current_and_small():
    files = outputs.generate_all()
    assert outputs.stale(ROOT, files) == [], "run 'make generate'"
    assert sum(map(len, files.values())) < 1_500_000
    changed = next(iter(files))
    assert outputs.stale(ROOT, files | {changed: ""}) == [changed]


@pytest.mark.parametrize("variant", SCHEDULED, ids=lambda variant: variant.name)
def test_a_team_keeps_within_its_channel_ends(variant):
    for cores in variant.program.core_counts:
        scripts = enumerate(variant.scheduled(cores))
        pairs = {
            frozenset((core, p)) for core, s in scripts for step in s.body for p in step.signals
        }
        assert 0 < len(pairs) <= MAX_LINKS


@pytest.mark.parametrize("seed", range(8))
def test_any_placement_gets_safe_signals_and_registers(seed):
    rng = random.Random(seed)
    cores = rng.randint(2, 4)
    order = list_schedule(LADDER.formula, LADDER.costs, cores).order
    start = Placement(order, tuple(rng.randrange(cores) for _ in order))
    placement = anneal(LADDER.model(cores), start, 200, seed)
    checker.check_scripts(
        LADDER.formula, steps.scheduled(LADDER.formula, placement, True, cores), True
    )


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
        "deadlock": [replace(script, opening=[]) for script in scripts],
        "deadlock of": [
            replace(s, opening=[flood[n], *s.opening]) if n < 2 else s
            for n, s in enumerate(scripts)
        ],
        "never received": [replace(script, closing=[]) for script in scripts],
        "wrong value": edited(scripts, 0, last, a=6),
    }
    for message, faulty in faults.items():
        with pytest.raises(ScheduleError, match=message):
            checker.check_scripts(LADDER.formula, faulty, True)


def test_dependent_steps_cannot_share_a_stage():
    """This is the fault of algorithms 5.4, 5.5 and 6.4 in Albahri's thesis."""
    first, second, *rest = LADDER.staged()
    with pytest.raises(ScheduleError, match="hazard"):
        checker.check_stages(LADDER.formula, [first + second, *rest])
    with pytest.raises(ScheduleError, match="wrong value"):
        checker.check_stages(LADDER.formula, [second, first, *rest])


def test_the_proofs_about_exceptional_cases_match_a_plain_search():
    rng = random.Random(1)
    for _ in range(300):
        n, weights = rng.choice([101, 257, 1021]), rng.getrandbits(11) | 1 << rng.randrange(12)
        sums = {0}
        for bit in (1 << i for i in range(12) if weights >> i & 1):
            sums = {total + sign * bit for total in sums for sign in (1, -1)}
        assert exceptions._can_sum_to_multiple(weights, n) == any(total % n == 0 for total in sums)
    assert not exceptions.buckets_are_safe(replace(CURVES[0], n=1 + 2 * (16**2 - 16 + 1)))
