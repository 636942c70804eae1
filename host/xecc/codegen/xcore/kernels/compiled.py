"""Chooses among the ways to write a kernel, and keeps the one that takes the fewest slots.

Trying them all is slow, so `make search` keeps each kernel's winner in choices.json. A choice says
only which way to compile, so a stale one can cost slots but never a right answer.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ...stored import Stored
from . import layout
from .allocator import Line, Policy, allocate
from .builder import Kernel
from .instructions import Code

CHOICES = Stored(Path(__file__).with_name("choices.json"))
"""For each field, by symbol: the index of a variant, and that of an allocator's policy."""

_POLICIES = [Policy(bias, keep) for bias in (1, 1.2, 1.5, 2, 3, 6) for keep in (1, 3, 6, 12)]
_FINALISTS = 12
_LINES_TO_TRY = 3000  # long kernels have fewer finalists
_HASTE = 4  # by which the search is cut for kernels that matter less


@dataclass(frozen=True)
class Compiled:
    code: Code
    slots: int
    """From entry to return, with those of the kernels that it calls."""
    stack_words: int
    choice: tuple[int | str, ...]
    serves_either_mode: bool = False
    """Whether it runs in single issue on XS1, and in dual issue on the later chips."""


def estimate(variants: Sequence[Kernel]) -> float:
    """About the slots of the best, at a small part of the cost of finding it."""
    return min(layout.estimate(allocate(kernel, _POLICIES[8])[0]) for kernel in variants)


def compile_best(
    variants: Sequence[Kernel],
    callees: Mapping[str, Compiled],
    known: Sequence[int] = (),
    *,
    is_hasty: bool = False,
) -> Compiled:
    choices = list(product(range(len(variants)), range(len(_POLICIES))))
    haste = _HASTE if is_hasty else 1
    tried = [choice for choice in choices if choice == tuple(known)] or choices[:: haste + is_hasty]
    candidates: dict[tuple[Line, ...], tuple[int, tuple[int, int]]] = {}
    for variant, policy in tried:
        found, frame = allocate(variants[variant], _POLICIES[policy])
        candidates.setdefault(tuple(found), (frame, (variant, policy)))
    ranked = sorted(candidates, key=layout.estimate)
    results = []
    for lines in ranked[: min(_FINALISTS, 1 + _LINES_TO_TRY // (1 + len(ranked[0]))) // haste or 1]:
        frame, choice = candidates[lines]
        code, slots = layout.lay_out(lines, frame)
        called = [callees[line.callee] for line in lines if line.callee]
        stack_words = frame + max((c.stack_words for c in called), default=0)
        results.append(Compiled(code, slots + sum(c.slots for c in called), stack_words, choice))
    return min(results, key=lambda result: result.slots)
