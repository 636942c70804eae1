"""Cuts a formula into stages, after each of which the cores meet (Albahri, chapters 5 and 6).

In a stage each core runs a list of steps, so a sum rides with the product that feeds it or that it
feeds. A stage takes as long as its busiest core. With shared columns, a product may instead be
summed by several cores in one stage, and merged by one in a later stage.

A beam search chooses the stages. Each of its moves fills one stage up to some length, taking first
what lies on the longest remaining path.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from . import steps
from .formula import Formula, Op
from .machine import Prices
from .steps import Script, Share, Step

MAX_CORES = 4

_BEAM = 24
_TRIES = 4  # fillings of one stage, with the priorities shaken


@dataclass(frozen=True)
class Task:
    """A node, or a share of its columns. A node whose columns were shared is only their merging."""

    node: int
    share: Share | None = None


Stage = Sequence[Sequence[Task]]
"""What each core does."""


@dataclass(frozen=True)
class Costs:
    """In slots, with dispatch."""

    whole: Sequence[int]
    shares: Mapping[tuple[int, int], Sequence[int]]
    """By node and number of cores, each core's share. It is empty if columns are not shared."""
    merges: Mapping[int, int]
    """By number of cores."""
    prices: Prices

    def of_meeting(self, cores: int) -> int:
        """Each core signals, and waits for, each of the others."""
        return self.prices.meeting + self.prices.meeting_for_each * cores if cores > 1 else 0

    def of(self, task: Task, shared: Mapping[int, int]) -> int:
        if task.share:
            return self.shares[task.node, task.share.count][task.share.index]
        return self.merges[shared[task.node]] if task.node in shared else self.whole[task.node]


def _shared_in(stages: Sequence[Stage]) -> dict[int, int]:
    tasks = (task for stage in stages for own in stage for task in own)
    return {task.node: task.share.count for task in tasks if task.share}


def slots(stages: Sequence[Stage], costs: Costs) -> int:
    shared = _shared_in(stages)
    return sum(
        max(sum(costs.of(task, shared) for task in own) for own in stage)
        + costs.of_meeting(sum(map(bool, stage)))
        for stage in stages
    )


@dataclass(frozen=True)
class _State:
    done: frozenset[int]
    summed: tuple[tuple[int, int], ...]
    """The nodes that wait to be merged, each with the number of its shares."""


class _Outlook:
    """What is left to do from a state."""

    def __init__(
        self, before: Sequence[set[int]], order: Sequence[int], costs: Costs, state: _State
    ) -> None:
        self.costs, self.shared = costs, dict(state.summed)
        self.left = [node for node in order if node not in state.done]
        self.cost = {node: costs.of(Task(node), self.shared) for node in self.left}
        self.needs: dict[int, set[int]] = {}
        """The node itself, and all that is left to do before it."""
        self.depth: dict[int, int] = {}
        for node in self.left:
            parents = before[node] - state.done
            self.needs[node] = {node}.union(*(self.needs[p] for p in parents))
            self.depth[node] = self.cost[node] + max((self.depth[p] for p in parents), default=0)
        self.after = dict.fromkeys(self.left, 0)
        for node in reversed(self.left):
            for parent in before[node] - state.done:
                self.after[parent] = max(self.after[parent], self.after[node] + self.cost[node])

    def bound(self, cores: int) -> float:
        path, work = max(self.depth.values(), default=0), sum(self.cost.values()) / cores
        return max(path * (0.75 if self.costs.shares else 1), work) + 0.1 * (path + work)

    def _ways_to_share(self, node: int, cores: int) -> Iterator[Sequence[int]]:
        if self.needs[node] == {node} and node not in self.shared:
            yield from (self.costs.shares.get((node, n), ()) for n in range(2, cores + 1))

    def lengths(self, cores: int) -> list[int]:
        """Those that a stage might sensibly have."""
        dearest = max(self.costs.whole)
        found = {sum(self.cost[n] for n in needs) for needs in self.needs.values()}
        found |= {max(way) for n in self.left for way in self._ways_to_share(n, cores) if way}
        ready = {self.cost[node] for node in self.left if self.needs[node] == {node}}
        found |= {a + b for a in ready for b in found if b <= dearest}
        return sorted(length for length in found if length <= 2.5 * dearest)

    def fill(self, cores: int, length: int, shake: Callable[[], float]) -> list[list[Task]]:
        stage: list[list[Task]] = [[] for _ in range(cores)]
        loads, owner, split = [0] * cores, dict[int, int](), set[int]()
        urgency = {n: (self.depth[n] + self.after[n]) * shake() for n in self.left}
        for node in sorted(self.left, key=lambda n: (-urgency[n], -self.depth[n])):
            owners = {owner[n] for n in self.needs[node] if n in owner}
            if node in owner or len(owners) > 1 or self.needs[node] & split:
                continue
            new = self.needs[node] - owner.keys()
            idlest = sorted(range(cores), key=loads.__getitem__)
            core, cost = min(owners, default=idlest[0]), sum(self.cost[n] for n in new)
            if loads[core] + cost <= length:
                stage[core] += [Task(n) for n in self.left if n in new]
                loads[core] += cost
                owner |= dict.fromkeys(new, core)
                continue
            for way in filter(None, self._ways_to_share(node, cores)):
                dealt = list(
                    zip(sorted(range(len(way)), key=lambda i: -way[i]), idlest, strict=False)
                )
                if all(loads[core] + way[index] <= length for index, core in dealt):
                    for index, core in dealt:
                        stage[core].append(Task(node, Share(index, len(way))))
                        loads[core] += way[index]
                    split.add(node)
                    break
        # The busiest first: the lead then stays on the critical path, and seldom has to be woken.
        return [
            stage[core] for core in sorted(range(cores), key=lambda c: -loads[c]) if stage[core]
        ]


def search(formula: Formula, costs: Costs, cores: int, seed: int) -> list[Stage]:
    rng, before, order = random.Random(seed), formula.predecessors(), formula.in_order()
    shakes = [lambda: 1.0, *[lambda: rng.uniform(0.8, 1.2)] * (_TRIES - 1)]
    start = _State(frozenset(), ())
    reached: dict[_State, tuple[int, list[Stage]]] = {start: (0, [])}
    beam = [(start, _Outlook(before, order, costs, start))]
    while beam:
        improved: dict[_State, None] = {}
        for state, outlook in beam:
            earlier = reached[state][1]
            for length, shake in itertools.product(outlook.lengths(cores), shakes):
                if stage := outlook.fill(cores, length, shake):
                    done = state.done | {t.node for own in stage for t in own if not t.share}
                    summed = (outlook.shared | _shared_in([stage])).items()
                    new = _State(done, tuple(sorted(x for x in summed if x[0] not in done)))
                    total = slots([*earlier, stage], costs)
                    if new not in reached or total < reached[new][0]:
                        reached[new], improved[new] = (total, [*earlier, stage]), None
        outlooks = [
            (s, _Outlook(before, order, costs, s)) for s in improved if len(s.done) < len(order)
        ]
        beam = sorted(outlooks, key=lambda x: reached[x[0]][0] + x[1].bound(cores))[:_BEAM]
    return reached[_State(frozenset(order), ())][1]


def _buffers(stages: Sequence[Stage]) -> dict[int, int]:
    """The buffer of each shared product. One is reused only for as many shares as it had before."""
    shared, chosen = _shared_in(stages), dict[int, int]()
    counts: list[int] = []
    busy: set[int] = set()
    for stage in stages:
        tasks = [task for own in stage for task in own]
        for node in (task.node for task in tasks if task.share and task.node not in chosen):
            free = (b for b, count in enumerate(counts) if count == shared[node] and b not in busy)
            chosen[node] = next(free, len(counts))
            counts[chosen[node] : chosen[node] + 1] = [shared[node]]
            busy.add(chosen[node])
        busy -= {chosen[task.node] for task in tasks if not task.share and task.node in shared}
    return chosen


def _steps(formula: Formula, stages: Sequence[Stage]) -> list[list[list[Step]]]:
    place = {
        task.node: (number, core, index)
        for number, stage in enumerate(stages)
        for core, own in enumerate(stage)
        for index, task in enumerate(own)
        if not task.share
    }

    def before(u: int, v: int) -> bool:
        return place[u] < place[v] and (place[u][0] < place[v][0] or place[u][1] == place[v][1])

    whole = steps.assign_registers(formula, list(place), before, lambda u, v: True)
    shared, buffers = _shared_in(stages), _buffers(stages)

    def step(task: Task, number: int) -> Step:
        own = replace(whole[task.node], stage=number)
        if task.share:
            return replace(own, r=buffers[task.node], share=task.share)
        if task.node in shared:
            merge = Share(0, shared[task.node])
            return replace(own, op=Op.REDUCE, a=buffers[task.node], b=0, share=merge)
        return own

    return [[[step(t, n) for t in own] for own in stage] for n, stage in enumerate(stages)]


def scripts(formula: Formula, stages: Sequence[Stage], is_loop: bool, cores: int) -> list[Script]:
    """Every core of a stage signals every core of the next. One that has no work is not woken."""
    table = _steps(formula, stages)
    if not is_loop:  # the others are ready while the lead is still setting up
        first = table[0]
        table[0] = [[], *first] if len(first) < cores else [first[-1], *first[:-1]]
    active = [[core for core, own in enumerate(stage) if own] for stage in table]
    edge = (active[-1], active[0]) if is_loop else ([], [])
    neighbours = list(zip([edge[0], *active[:-1]], [*active[1:], edge[1]], strict=True))
    made = []
    for core in range(cores):

        def others(peers: Sequence[int], core: int = core) -> tuple[int, ...]:
            return tuple(peer for peer in peers if peer != core)

        body: list[Step] = []
        for stage, (earlier, later) in zip(table, neighbours, strict=True):
            if core < len(stage) and (own := list(stage[core])):
                own[0] = replace(own[0], waits=others(earlier)[::-1])  # the busiest comes last
                own[-1] = replace(own[-1], signals=others(later))
                body += own
        primed = steps.meeting(signals=others(edge[1])) if core in edge[0] else []
        left_over = steps.meeting(waits=others(edge[0])) if core in edge[1] else []
        made.append(Script(primed, body, left_over))
    return steps.bracketed_by_lead(made, is_loop)


def to_text(stages: Sequence[Stage]) -> list[str]:
    """A stage is `|` between cores. A task is its node, or node:index:count for a share."""

    def task(t: Task) -> str:
        return f"{t.node}:{t.share.index}:{t.share.count}" if t.share else str(t.node)

    return ["|".join(" ".join(map(task, own)) for own in stage) for stage in stages]


def from_text(stages: Sequence[str]) -> list[Stage]:
    def task(node: int, *share: int) -> Task:
        return Task(node, Share(*share) if share else None)

    return [
        [[task(*map(int, word.split(":"))) for word in own.split()] for own in stage.split("|")]
        for stage in stages
    ]
