"""Reads microcode as the VHDL does, and has the checker prove that it computes its formula.

The timing here is taken from the units' own comments, and not from the scheduler's model.
"""

from __future__ import annotations

from ..formulas.checker import ScheduleError, check_clocked
from ..formulas.formula import SELECTS, Formula, Op
from ..formulas.steps import Step
from .design import Clocks, Design, Unit, Word, register_at

_SUMS = {Unit.ADDER: Op.ADD, Unit.HALVING_ADDER: Op.THREE_HALVES, Unit.SUBTRACTOR: Op.SUB}


def _operation(design: Design, word: Word) -> tuple[Op, int]:
    """With the clocks from the unit's `load` to its result."""
    if word.load in _SUMS:
        if word.load is Unit.HALVING_ADDER and word.a != word.b:
            raise ScheduleError("three halves needs one operand twice")
        return _SUMS[word.load], 2
    if word.load is Unit.SELECTOR:
        return Op.COPY if word.a == word.b else SELECTS[word.choice], 1
    if word.load.value >= design.multipliers:
        raise ScheduleError(f"there is no {word.load.name}")
    bits, size = design.curve.field.bits, design.word_bits
    clocks = bits + 3 if size == 1 else (bits + 1 + size) // size + 2
    return Op.SQR if word.a == word.b else Op.MUL, clocks


def check(design: Design, formula: Formula, words: Clocks) -> None:
    steps, idle_from = [], dict[Unit, int]()
    for clock, word in sorted(words.items()):
        if word.load is Unit.NONE:
            continue
        op, clocks = _operation(design, word)
        unit = Unit.ADDER if word.load is Unit.HALVING_ADDER else word.load
        loaded, done = clock + 1, clock + 1 + clocks
        if loaded < idle_from.get(unit, 0):
            raise ScheduleError(f"{unit.name} is loaded on clock {clock}, while it works")
        if op in (Op.MUL, Op.SQR):
            idle_from[unit] = done
        if words.get(done, Word()).store is not unit:
            raise ScheduleError(f"the result of {unit.name} is not stored on clock {done}")
        r, a, b = map(register_at, (words[done].r, word.a, word.b))
        steps.append((clock, done, Step(op, r, a, b)))
    if len(steps) != sum(word.store is not Unit.NONE for word in words.values()):
        raise ScheduleError("a store has no result to take")
    check_clocked(formula, steps)
