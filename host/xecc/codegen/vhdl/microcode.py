"""A controller's routines, scheduled and checked, as the contents of the two ROMs."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ..formulas.formula import SELECTS, Formula
from . import checks, scheduler
from .design import MAX_MULTIPLIERS, NAMED, Clocks, Design, Unit, Word
from .methods import Controller, Dispatch
from .routines import Part, Routine


@cache
def words_of(design: Design, part: Part) -> Clocks:
    if not isinstance(part, Formula):
        return part.words
    lowered, words = scheduler.schedule(design, part)
    checks.check(design, lowered, words)
    return words


def choices_of(part: Part) -> int:
    nodes = part.nodes if isinstance(part, Formula) else []
    return max((SELECTS.index(node.op) + 1 for node in nodes if node.op in SELECTS), default=0)


def _windows(lookahead: int) -> Iterator[str]:
    """In the order of their numbers, from 1: a window is a 1 and then its digits."""
    return (f"{number:b}"[1:] for number in range(1, 2 << lookahead))


class Microcode:
    def __init__(self, design: Design, controller: Controller) -> None:
        self.design, self.controller = design, controller
        cases = itertools.product(range(controller.states), _windows(controller.lookahead))
        self.table: dict[tuple[int, str], Dispatch] = {c: controller.pick(*c) for c in cases}
        final = {dispatch.routine for dispatch in self.table.values() if dispatch.is_final}
        others = {dispatch.routine for dispatch in self.table.values() if not dispatch.is_final}
        used = [controller.start, *(dispatch.routine for dispatch in self.table.values())]
        self.routines: dict[Routine, Clocks] = {
            routine: self._joined(routine, routine in final - others - {controller.start})
            for routine in dict.fromkeys(used)
        }
        """In the order of the ROM."""

    def _joined(self, routine: Routine, is_final: bool) -> Clocks:
        """One that another follows lasts until the sequencer has looked that one up."""
        joined, start, choices = {0: Word()}, 0, 0
        for part in routine:
            for clock, word in words_of(self.design, part).items():
                is_choice = word.a != word.b and word.load is Unit.SELECTOR
                joined[start + clock] = replace(word, choice=word.choice + choices * is_choice)
            start, choices = max(joined) + 1, choices + choices_of(part)
        shortest = 1 if is_final else 2 * self.controller.lookahead + 2
        return joined if start >= shortest else joined | {shortest - 1: Word()}

    def length(self, routine: Routine) -> int:
        return max(self.routines[routine]) + 1

    def clocks(self, digits: str) -> int:
        """For which the processor is busy."""
        return sum(self.length(dispatch.routine) for dispatch in self.controller.run(digits))

    def products(self, routine: Routine) -> int:
        return sum(word.load.value < MAX_MULTIPLIERS for word in self.routines[routine].values())

    @property
    def rom_words(self) -> int:
        return sum(map(len, self.routines.values()))

    @property
    def ram_words(self) -> int:
        """A power of two."""
        written = (word.r for words in self.routines.values() for word in words.values())
        return 1 << max(len(NAMED), *written).bit_length()

    @property
    def key_words(self) -> int:
        """A power of two."""
        return 1 << max((self.controller.most_digits - 1) // 32, 1).bit_length()
