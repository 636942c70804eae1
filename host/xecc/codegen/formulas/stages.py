"""Schedules for Byrne et al.'s processor: every product takes one stage, and sums take no time."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from .formula import PRODUCTS, Formula
from .machine import ANY, Machine
from .placement import list_schedule


@dataclass(frozen=True)
class Stages:
    formula: Formula
    multipliers: int
    products: Sequence[Sequence[int]]
    """The nodes of each stage."""

    @property
    def others(self) -> list[list[int]]:
        """The nodes that run just before each stage, and then those after the last."""
        ready = {node: n for n, stage in enumerate(self.products, 1) for node in stage}
        found: list[list[int]] = [[] for _ in range(len(self.products) + 1)]
        before = self.formula.predecessors()
        for node in self.formula.in_order():
            if node not in ready:
                ready[node] = max((ready[other] for other in before[node]), default=0)
                found[ready[node]].append(node)
        return found


def product_needs(formula: Formula) -> dict[int, frozenset[int]]:
    """For each product, in order, the products that it waits for directly or through sums."""
    before, needs = formula.predecessors(), dict[int, frozenset[int]]()
    for node in formula.in_order():
        needs[node] = frozenset().union(
            *({p} if formula.nodes[p].op in PRODUCTS else needs[p] for p in before[node])
        )
    return {node: found for node, found in needs.items() if formula.nodes[node].op in PRODUCTS}


def by_list_scheduling(formula: Formula, multipliers: int) -> Stages:
    """By the list scheduler that starts the search for the libraries' own schedules."""
    needs = product_needs(formula)
    machine = Machine((ANY,) * multipliers, dict.fromkeys(PRODUCTS, 1))
    stage_of: dict[int, int] = {}
    stages: list[list[int]] = [[] for _ in needs]
    for node in list_schedule(formula, machine).order:
        if node in needs:
            first = max((stage_of[other] + 1 for other in needs[node]), default=0)
            stage_of[node] = next(n for n in itertools.count(first) if len(stages[n]) < multipliers)
            stages[stage_of[node]].append(node)
    return Stages(formula, multipliers, [stage for stage in stages if stage])


def fewest_possible(formula: Formula, multipliers: int) -> int:
    """Tries every schedule that leaves no multiplier idle beside a ready product."""
    needs = product_needs(formula)
    reached, count = {frozenset[int]()}, 0
    while frozenset(needs) not in reached:
        following = set()
        for done in reached:
            ready = [node for node in needs if node not in done and needs[node] <= done]
            choices = itertools.combinations(ready, min(multipliers, len(ready)))
            following |= {done.union(chosen) for chosen in choices}
        reached, count = following, count + 1
    return count
