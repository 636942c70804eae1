"""Gives each operation of a formula its unit, its clock, and its word of the RAM."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..formulas import stages
from ..formulas.formula import PRODUCTS, SELECTS, UNARY, Formula, Node, Op, Register, Value
from ..formulas.placement import heights
from ..formulas.steps import assign_registers
from .design import FIRST_TEMPORARY, Clocks, Design, Unit, Word, address_of

_Source = int | Register


class Lowered(Formula):
    """A formula with only the operations that the units have."""

    @property
    def first_temporary(self) -> int:
        return FIRST_TEMPORARY


def _lowered(formula: Formula) -> tuple[Lowered, dict[Register, int]]:
    """The flow of data alone, and the node that each register is to end with.

    A unit keeps its operands, so a register can be written as soon as its last reader has begun.
    The formula's own writes and copies are more cautious than that.
    """
    made, values = Lowered(), list[Value]()
    for node in formula.nodes:
        a, *rest = (Value(made, s) if isinstance(s, Register) else values[s] for s in node.sources)
        if node.op is Op.SUB_TWICE:
            values.append(a - (rest[0] + rest[0]))
        elif node.op is Op.NEGATE_IF:
            (constant,) = made.read(Register.C1)
            values.append(a.or_if_odd(constant - constant - a))
        else:
            values.append(a if node.op is Op.COPY else a.apply(node.op, *rest))
    results: dict[Register, int] = {}
    for index, register in formula.writes.items():
        source = values[index].source
        if isinstance(source, Register) or source in results.values():
            source = _copied(made, source)
        results[register] = source
    return made, results


def _copied(formula: Formula, source: _Source) -> int:
    formula.nodes.append(Node(Op.COPY, (source,)))
    return len(formula.nodes) - 1


@dataclass(frozen=True)
class _Slot:
    unit: Unit
    read: int
    write: int


class _Timetable:
    """On each clock the RAM can feed one unit, and take the result of one."""

    def __init__(self, design: Design, formula: Formula) -> None:
        self.slots: dict[int, _Slot] = {}
        self._design, self._machine, self._formula = design, design.machine, formula
        self._free_from = dict.fromkeys(design.units, 0)
        self._reads, self._writes = set[int](), set[int]()

    @property
    def length(self) -> int:
        return max(self._writes) + 1

    def _units(self, node: int) -> list[Unit]:
        able = self._machine.units_for(self._formula.nodes[node].op)
        return sorted((self._design.units[n] for n in able), key=self._free_from.__getitem__)

    def soonest(self, node: int, not_before: int, units_left: int = 0) -> _Slot:
        """It waits until `units_left` of the units that could do it are free besides its own."""
        work, units = self._formula.nodes[node], self._units(node)
        operands = (self.slots[s].write + 1 for s in work.sources if not isinstance(s, Register))
        clock = max([not_before, self._free_from[units[units_left]], *operands])
        latency = self._machine.costs[work.op] - 1
        while clock in self._reads or clock + latency in self._writes:
            clock += 1
        return _Slot(units[0], clock, clock + latency)

    def take(self, node: int, slot: _Slot) -> None:
        self.slots[node] = slot
        self._reads.add(slot.read)
        self._writes.add(slot.write)
        if self._formula.nodes[node].op in PRODUCTS:  # the other units are pipelined
            self._free_from[slot.unit] = slot.read + self._design.product_clocks


def _listed(design: Design, formula: Formula, planned: Iterable[Iterable[int]]) -> _Timetable:
    """Longest path first, clock by clock. A product cannot be interrupted, so none takes a
    multiplier that a product of an earlier stage of `planned` still needs."""
    table, before = _Timetable(design, formula), formula.predecessors()
    height = heights(formula, design.machine.costs_of(formula))
    stage_of = {node: number for number, stage in enumerate(planned) for node in stage}
    waiting, clock = list(range(len(before))), 0
    while waiting:
        options = {}
        for node in (node for node in waiting if before[node] <= table.slots.keys()):
            earlier = sum(stage < stage_of.get(node, 0) for stage in stage_of.values())
            if earlier < design.multipliers:
                options[node] = table.soonest(node, clock, earlier)
        node = min(options, key=lambda n: (options[n].read, -height[n]))
        table.take(node, options[node])
        waiting.remove(node)
        stage_of.pop(node, None)
        clock = options[node].read
    return table


def _name_results(formula: Formula, table: _Timetable, results: dict[Register, int]) -> None:
    """A result that comes before its register's last reader goes by way of a temporary."""
    for register, node in results.items():
        last_read = max((table.slots[n].read for n in formula.readers(register)), default=-1)
        if table.slots[node].write <= last_read:
            node = _copied(formula, node)
            table.take(node, table.soonest(node, last_read))
        formula.writes[node] = register


def _words(formula: Formula, slots: dict[int, _Slot]) -> Clocks:
    def is_done_with(reader: int, writer: int) -> bool:
        return slots[reader].read < slots[writer].write

    order = sorted(slots, key=lambda node: slots[node].write)
    steps, words = assign_registers(formula, order, is_done_with, lambda u, v: True), Clocks()
    for node, step in enumerate(steps):
        unit = Unit.HALVING_ADDER if step.op is Op.THREE_HALVES else slots[node].unit
        a, b = address_of(step.a), address_of(step.a if step.op in UNARY else step.b)
        choice = SELECTS.index(step.op) if step.op in SELECTS else 0
        words[slots[node].read] = Word(unit, a, b, choice, comment=formula.describe(node))
    for node, step in enumerate(steps):
        slot = slots[node]
        words[slot.write] = replace(
            words.get(slot.write, Word()), store=slot.unit, r=address_of(step.r)
        )
    return dict(sorted(words.items()))


def schedule(design: Design, formula: Formula) -> tuple[Lowered, Clocks]:
    """The formula as the units compute it, and the words that make them."""
    lowered, results = _lowered(formula)
    plans = stages.by_list_scheduling(lowered, design.multipliers).products, ()
    table = min((_listed(design, lowered, plan) for plan in plans), key=lambda t: t.length)
    _name_results(lowered, table, results)
    return lowered, _words(lowered, table.slots)
