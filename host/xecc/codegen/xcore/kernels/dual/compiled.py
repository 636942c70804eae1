"""Chooses among the ways to write a kernel for dual issue, and among its chances to pair words.

Pairing two words saves a slot but holds a register, so each chance is decided by trying it. That is
slow, so `make search` keeps the outcome in choices.json. A stale choice can cost slots, but never a
right answer.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from .....base.errors import ToolError
from ....stored import Stored
from ..allocator import Line, Policy
from ..builder import Kernel, live
from ..compiled import Compiled
from ..instructions import Instruction
from . import rewrites, slots, spills
from .slots import Slot

CHOICES = Stored(Path(__file__).with_name("choices.json"))
"""For each field, by kernel: the members of a _Choice."""

AS_WRITTEN = (0, 0, 0, "")

_POLICIES = [Policy(bias, keep) for bias in (1, 1.5, 3) for keep in (1, 6)]
_REACHES = (0, 3, 8)
_FINALISTS = 4


@dataclass(frozen=True)
class _Choice:
    variant: int
    policy: int
    reach: int
    overruled: frozenset[str] = frozenset()
    """The chances to pair on which the first guess is reversed."""


@dataclass(frozen=True)
class Setting:
    aligned: str = ""
    """Those of the arrays r, a, b and c that lie at multiples of 8."""
    first_word: int = 0
    """If not 0, it has no frame, and uses so many words of its caller's."""


@dataclass(frozen=True)
class _Attempt:
    choice: _Choice
    slots: list[Slot]
    frame: int
    callees: list[str]
    chances: list[str]

    @property
    def cost(self) -> tuple[int, int]:
        return slots.count(self.slots), sum(map(len, self.slots))


def _attempt(kernel: Kernel, choice: _Choice, setting: Setting) -> _Attempt:
    chances: dict[str, None] = {}

    def wanted(sort: str, number: int, looks_good: bool) -> bool:
        chances[name := f"{sort[0]}{number}"] = None
        return looks_good != (name in choice.overruled)

    policy, arguments = _POLICIES[choice.policy], kernel.arguments
    ops = rewrites.with_xor4(live(kernel.ops), kernel.constant(0))
    ops = rewrites.with_pairs(ops, [getattr(kernel, x) for x in setting.aligned], wanted)
    ops = rewrites.with_partners(ops, choice.reach)
    partner_of = spills.partners(arguments, ops, policy)
    lines, frame = spills.allocate(
        arguments, ops, policy, partner_of, wanted, kernel.array_words, setting.first_word or 1
    )
    if setting.first_word and frame > setting.first_word + 1:
        raise ToolError("a kernel that works in its caller's frame has run out of registers")
    frame = 0 if setting.first_word else frame
    filled = _whole_function(lines, frame, keeps_pairs=bool(setting.first_word))
    return _Attempt(choice, filled, frame, [x.callee for x in lines if x.callee], list(chances))


def _whole_function(lines: Sequence[Line], frame: int, keeps_pairs: bool) -> list[Slot]:
    """Its caller is in dual issue already, so one with no frame needs no dualentsp."""
    filled, leave = slots.fill(lines, bool(frame), keeps_pairs), Instruction.of("retsp", frame)
    last = filled[-1]
    if (
        len(last) == 1
        and not last[0].frame_word
        and slots.kind_of(last[0]).goes_with(slots.kind_of(leave))
    ):
        last.append(leave)
    else:
        filled.append([leave])
    return [[Instruction.of("dualentsp", frame)], *filled] if frame else filled


def _improved(kernel: Kernel, best: _Attempt, setting: Setting, tries: int) -> _Attempt:
    """A random walk that never goes uphill."""
    rng = random.Random(1)
    for _ in range(min(tries, 40 * len(best.chances))):
        flipped = {rng.choice(best.chances) for _ in range(rng.choice((1, 1, 2, 3)))}
        overruled = best.choice.overruled.intersection(best.chances) ^ flipped
        found = _attempt(kernel, replace(best.choice, overruled=frozenset(overruled)), setting)
        best = found if found.cost <= best.cost and found.chances else best
    return best


def _search(variants: Sequence[Kernel], setting: Setting, effort: int) -> _Attempt:
    every = product(range(len(variants)), range(len(_POLICIES)), _REACHES)
    first = [_attempt(variants[x[0]], _Choice(*x), setting) for x in every]
    distinct = {
        (x.choice.variant, x.choice.reach): x for x in sorted(first, key=lambda x: x.cost)[::-1]
    }
    finalists = sorted(distinct.values(), key=lambda x: x.cost)[:_FINALISTS]
    tries = effort * 100 // len(finalists[0].slots)
    improved = (_improved(variants[x.choice.variant], x, setting, tries) for x in finalists)
    return min(improved, key=lambda x: x.cost)


def compile_best(
    variants: Sequence[Kernel],
    callees: Mapping[str, Compiled],
    setting: Setting,
    known: Sequence[Any] = (),
    effort: int = 0,
) -> Compiled:
    """With `effort` it searches, and keeps the `known` choice unless it finds a better one."""
    found = []
    if known and known[0] < len(variants) and known[1] < len(_POLICIES):
        choice = _Choice(known[0], known[1], known[2], frozenset(known[3].split()))
        found.append(_attempt(variants[choice.variant], choice, setting))
    if effort or not found:
        found.append(_search(variants, setting, effort))
    best = min(found, key=lambda attempt: attempt.cost)
    called, choice = [callees[name] for name in best.callees], best.choice
    overruled = " ".join(name for name in best.chances if name in choice.overruled)
    return Compiled(
        list(map(slots.bundled, best.slots)),
        best.cost[0] + sum(kernel.slots for kernel in called),
        best.frame + max((kernel.stack_words for kernel in called), default=0),
        (choice.variant, choice.policy, choice.reach, overruled),
    )
