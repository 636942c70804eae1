"""Joins a product and the subtraction that follows it, so that one kernel can do both."""

from __future__ import annotations

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from .formula import FUSED, Formula, Node, Op, Register

_WITH_SUB = {product: op for op, product in FUSED.items()}


def _joined(formula: Formula, index: int) -> Formula | None:
    """The formula with that node and the product before it as one, if they can be."""
    node = formula.nodes[index]
    if node.op is not Op.SUB or isinstance(first := node.sources[0], Register):
        return None
    product, taken = formula.nodes[first], node.sources[1]
    if product.op not in _WITH_SUB or formula.readers(first) != [index] or first in formula.writes:
        return None
    if product.stands_alone or taken is formula.writes.get(index):  # it would overwrite `taken`
        return None

    def moved(source: int | Register) -> int | Register:
        return source if isinstance(source, Register) or source < first else source - 1

    nodes = list(formula.nodes)
    nodes[index] = Node(_WITH_SUB[product.op], (*product.sources, taken))
    del nodes[first]
    made = Formula(
        [replace(x, sources=tuple(map(moved, x.sources))) for x in nodes],
        {moved(n): register for n, register in formula.writes.items()},
    )
    try:  # the product now reads its operands later, perhaps after one must have been overwritten
        TopologicalSorter(dict(enumerate(made.predecessors()))).prepare()
    except CycleError:
        return None
    return made


def fused(formula: Formula) -> Formula:
    for index in reversed(range(len(formula.nodes))):
        if made := _joined(formula, index):
            return fused(made)
    return formula
