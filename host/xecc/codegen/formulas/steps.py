"""Turns a placement into the steps that each core follows: registers, waits and signals."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from .formula import FUSED, TABLES, Formula, Op, Register
from .placement import Placement


@dataclass(frozen=True)
class Share:
    """The columns of a product that fall to one of `count` cores."""

    index: int
    count: int


@dataclass(frozen=True)
class Step:
    """Waits for a signal from each core in `waits`, does r = op(a, b), then signals.

    With a share, a product sums only those columns, into buffer r, and Op.REDUCE merges buffer a.
    A fused product then takes c away. Op.HAND_OVER reads the registers from a to b.
    """

    op: Op
    r: int = 0
    a: int = 0
    b: int = 0
    waits: tuple[int, ...] = ()
    signals: tuple[int, ...] = ()
    share: Share | None = None
    stage: int = 0
    c: int = 0


@dataclass(frozen=True)
class Script:
    """What one core does. Only `body` repeats."""

    opening: Sequence[Step]
    body: Sequence[Step]
    closing: Sequence[Step]

    @property
    def is_idle(self) -> bool:
        return not (self.opening or self.body or self.closing)


def registers_used(steps: Iterable[Step]) -> int:
    """Of a table, only the first register counts. Nor does a buffer."""

    def named(step: Step) -> list[int]:
        if step.share:
            return [step.r] if step.op is Op.REDUCE else [step.a, step.b]
        return [step.r, step.a, step.b, step.c]

    return max((register for step in steps for register in named(step)), default=0) + 1


_Before = Callable[[int, int], bool]


def assign_registers(
    formula: Formula, order: Sequence[int], before: _Before, before_next_run: _Before
) -> list[Step]:
    """Two values share a temporary only if the steps are already in an order that allows it."""
    uses = [formula.readers(node) or [node] for node in range(len(formula.nodes))]

    def can_follow(old: int, new: int) -> bool:
        if formula.nodes[new].op in FUSED and formula.nodes[new].sources[-1] == old:
            return False
        return all(use == new or before(use, new) for use in uses[old]) and all(
            before_next_run(use, old) for use in uses[new]
        )

    registers: dict[int, int] = dict(formula.writes)
    for node in (node for node in order if node not in formula.writes):
        registers[node] = next(
            register
            for register in itertools.count(formula.first_temporary)
            if not (formula.uses_tables and register in TABLES)
            and all(can_follow(old, node) for old, held in registers.items() if held == register)
        )
    steps = []
    for index, work in enumerate(formula.nodes):
        a, *rest = (int(s if isinstance(s, Register) else registers[s]) for s in work.sources)
        c = rest.pop() if work.op in FUSED else 0
        steps.append(Step(work.op, int(registers[index]), a, rest[-1] if rest else 0, c=c))
    return steps


def sequential(formula: Formula) -> list[Step]:
    order = formula.in_order()
    steps = assign_registers(
        formula, order, lambda u, v: order.index(u) < order.index(v), lambda u, v: True
    )
    return [steps[node] for node in order]


class _Order:
    """What happens before what, over two runs. Node n of the second run is n + count."""

    def __init__(self, formula: Formula, placement: Placement, is_loop: bool) -> None:
        self.count = count = len(placement.order)
        timeline = [run * count + node for run in range(1 + is_loop) for node in placement.order]
        within, carried = formula.predecessors(), formula.carried()
        latest: dict[int, int] = {}
        self._ancestors: dict[int, int] = {}
        self.signals: set[tuple[int, int]] = set()
        """The dependencies between cores that nothing else implies, from the first run."""
        for event in timeline:
            run, node = divmod(event, count)
            core = placement.cores[node]
            parents = {run * count + p for p in within[node]} | (carried[node] if run else set())
            parents |= {latest[core]} if core in latest else set()
            implied = 0
            for parent in parents:
                implied |= self._ancestors[parent]
            self._ancestors[event] = implied | sum(1 << parent for parent in parents)
            self.signals |= {
                (parent, event)
                for parent in parents
                if parent < count and placement.cores[parent] != core and not implied >> parent & 1
            }
            latest[core] = event

    def before(self, first: int, second: int) -> bool:
        return second not in self._ancestors or bool(self._ancestors[second] >> first & 1)


def meeting(waits: Iterable[int] = (), signals: Iterable[int] = ()) -> list[Step]:
    """A step that only waits and signals, or no step if there is no peer."""
    step = Step(Op.NOTHING, waits=tuple(waits), signals=tuple(signals))
    return [step] if step.waits or step.signals else []


def bracketed_by_lead(scripts: Sequence[Script], is_loop: bool) -> list[Script]:
    """Makes the work start when the lead, core 0, enters its script, and be over when it leaves.

    The lead may then use the registers between scripts, while the others wait in the next one.
    """
    lead, *made = scripts
    started, awaited = list[int](), list[int]()
    for core, script in enumerate(scripts):
        body = list(script.body)
        if core and body and is_loop:
            opening, closing = meeting(waits=[0]), meeting(signals=[0])
            made[core - 1] = Script([*opening, *script.opening], body, [*script.closing, *closing])
            started, awaited = [*started, core], [*awaited, core]
        elif core and body:  # a signal that it already has will do
            if not body[0].waits:
                body[0], started = replace(body[0], waits=(0,)), [*started, core]
            if not body[-1].signals:
                body[-1], awaited = replace(body[-1], signals=(0,)), [*awaited, core]
            made[core - 1] = replace(script, body=body)
    opening, closing = meeting(signals=started), meeting(waits=awaited)
    return [Script([*opening, *lead.opening], lead.body, [*lead.closing, *closing]), *made]


def in_columns(steps: Sequence[Step], shared: Sequence[Op], cores: int) -> list[Script]:
    """What lib_ecc_par makes of one core's steps when every core shares each product."""
    helpers, bodies = tuple(range(1, cores)), [list[Step]() for _ in range(cores)]
    for step in steps:
        if step.op not in shared:
            bodies[0].append(step)
            continue
        bodies[0] += [
            Step(Op.NOTHING, signals=helpers),
            replace(step, r=0, share=Share(0, cores)),
            Step(Op.REDUCE, step.r, waits=helpers, share=Share(0, cores)),
        ]
        for core in helpers:
            bodies[core].append(Step(step.op, 0, step.a, step.b, (0,), (0,), Share(core, cores)))
    return [Script([], body, []) for body in bodies]


def scheduled(formula: Formula, placement: Placement, is_loop: bool, cores: int) -> list[Script]:
    """A loop has no barrier: a core starts its next run as soon as that run's inputs are ready.

    Its opening sends the signals that a run before the first would have sent, and its closing
    takes those that the last run leaves over.
    """
    order, core_of = _Order(formula, placement, is_loop), placement.cores
    count = order.count
    steps = assign_registers(
        formula, placement.order, order.before, lambda u, v: order.before(u, v + count)
    )
    rank = {node: index for index, node in enumerate(placement.order)}
    edges = sorted(order.signals, key=lambda e: (e[1] // count, rank[e[1] % count], rank[e[0]]))
    wrapping = Counter((core_of[u], core_of[v - count]) for u, v in edges if v >= count)
    scripts = []
    for core in range(cores):
        body = []
        for node in (node for node in placement.order if core_of[node] == core):
            waits = tuple(core_of[u] for u, v in edges if v % count == node)
            signals = tuple(core_of[v % count] for u, v in edges if u == node)
            body.append(replace(steps[node], waits=waits, signals=signals))
        primed = [to for source, to in wrapping.elements() if source == core]
        left_over = [source for source, to in wrapping.elements() if to == core]
        scripts.append(Script(meeting(signals=primed), body, meeting(waits=left_over)))
    return bracketed_by_lead(scripts, is_loop)
