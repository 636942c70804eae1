"""Decides which unit of a machine (on xCORE, which core) runs each operation, and in what order.

A list scheduler (Byrne et al.) gives the first answer, and simulated annealing improves it. The
annealing is slow, so its results are kept in placements.json, by the formula's digest.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from .formula import Formula
from .machine import Machine

_RUNS = 3  # enough for the overlap of a loop to settle


@dataclass(frozen=True)
class Placement:
    order: tuple[int, ...]
    """Every node, each after its predecessors."""
    cores: tuple[int, ...]
    """The core of each node."""

    def to_text(self) -> tuple[str, str]:
        return " ".join(map(str, self.order)), "".join(map(str, self.cores))

    @staticmethod
    def from_text(row: Sequence[str]) -> Placement:
        return Placement(tuple(map(int, row[0].split())), tuple(map(int, row[1])))


def heights(formula: Formula, costs: Sequence[int]) -> list[int]:
    """For each node, the longest path from its start to the formula's end."""
    before, found = formula.predecessors(), list(costs)
    for node in reversed(formula.in_order()):
        for earlier in before[node]:
            found[earlier] = max(found[earlier], costs[earlier] + found[node])
    return found


def list_schedule(formula: Formula, machine: Machine) -> Placement:
    """Longest path first, each on the unit that can start it soonest."""
    before, costs = formula.predecessors(), machine.costs_of(formula)
    able = [machine.units_for(node.op) for node in formula.nodes]
    height = heights(formula, costs)
    finish: dict[int, int] = {}
    free, chosen = [0] * len(machine.units), [0] * len(before)

    def start(node: int, core: int) -> int:
        return max(
            [
                free[core],
                *(finish[p] + machine.prices.signal * (chosen[p] != core) for p in before[node]),
            ]
        )

    while len(finish) < len(before):
        ready = [n for n, needs in enumerate(before) if n not in finish and needs <= finish.keys()]
        options = [(node, core) for node in ready for core in able[node]]
        node, core = min(options, key=lambda o: (start(*o), -height[o[0]]))
        free[core] = finish[node] = start(node, core) + costs[node]
        chosen[node] = core
    return Placement(tuple(finish), tuple(chosen))


class Model:
    """Predicts the slots that a placement takes: for one run, or for each run of a loop."""

    def __init__(self, formula: Formula, machine: Machine, is_loop: bool) -> None:
        self.costs = costs = machine.costs_of(formula)
        self.is_loop, self.cores, self.prices = is_loop, len(machine.units), machine.prices
        able = ((n, machine.units_for(node.op)) for n, node in enumerate(formula.nodes))
        self._limited = [(node, units) for node, units in able if len(units) < self.cores]
        self.before = [sorted(nodes) for nodes in formula.predecessors()]
        self.after = [[n for n, b in enumerate(self.before) if v in b] for v in range(len(costs))]
        self.carried = [sorted(nodes) if is_loop else [] for nodes in formula.carried()]
        self._data_edges = [(p, n) for n, needs in enumerate(self.before) for p in needs]

    def slots(self, order: Sequence[int], core_of: Sequence[int]) -> float:
        """Infinite if a unit has an operation that it cannot do."""
        if any(core_of[node] not in units for node, units in self._limited):
            return math.inf
        costs, wake = list(self.costs), self.prices.wake
        crossing = [(p, n) for p, n in self._data_edges if core_of[p] != core_of[n]]
        for node, _ in {(p, core_of[n]) for p, n in crossing}:
            costs[node] += self.prices.signal
        for node in {n for _, n in crossing}:
            costs[node] += self.prices.wait
        free, finish = [0] * self.cores, [0] * len(costs)
        for _ in range(_RUNS if self.is_loop else 1):
            previous, finish = finish, finish[:]
            for node in order:
                core = core_of[node]
                time = free[core] - wake
                for other in self.before[node]:
                    if finish[other] > time and core_of[other] != core:
                        time = finish[other]
                for other in self.carried[node]:
                    if previous[other] > time and core_of[other] != core:
                        time = previous[other]
                free[core] = finish[node] = time + wake + costs[node]
        spans = [now - then for now, then in zip(finish, previous, strict=True)]
        # The mean lets the search feel a gain that is not yet on the critical path.
        slack = 0.02 * sum(finish) / len(finish) / (_RUNS if self.is_loop else 1)
        return max(spans) + slack


def _mutate(model: Model, order: list[int], core_of: list[int], rng: random.Random) -> None:
    node, kind = rng.randrange(len(order)), rng.random()
    at = order.index(node)
    if kind < 0.15:  # two cores trade all their later work
        a, b = core_of[node], rng.randrange(model.cores)
        for later in order[at:]:
            core_of[later] = {a: b, b: a}.get(core_of[later], core_of[later])
    elif kind < 0.35:
        other = order[min(at + rng.randint(1, 8), len(order) - 1)]
        core_of[node], core_of[other] = core_of[other], core_of[node]
    else:
        if kind < 0.75:
            core_of[node] = rng.randrange(model.cores)
        if kind > 0.45:
            order.pop(at)
            first = max((order.index(p) + 1 for p in model.before[node]), default=0)
            last = min((order.index(s) for s in model.after[node]), default=len(order))
            order.insert(rng.randint(first, last), node)


def anneal(model: Model, start: Placement, moves: int, seed: int) -> Placement:
    rng = random.Random(seed)
    best, order, core_of = start, list(start.order), list(start.cores)
    best_slots = slots = model.slots(order, core_of)
    hottest = max(model.costs) / 10
    for move in range(moves):
        temperature = hottest * 0.05 ** (move / moves)
        new_order, new_cores = order[:], core_of[:]
        _mutate(model, new_order, new_cores, rng)
        new_slots = model.slots(new_order, new_cores)
        if new_slots <= slots - temperature * math.log(1 - rng.random()):
            order, core_of, slots = new_order, new_cores, new_slots
            if slots < best_slots:
                best, best_slots = Placement(tuple(order), tuple(core_of)), slots
    return best
