"""Chooses among the ways to write a kernel, and keeps the one that takes the fewest slots."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from . import layout
from .allocator import Policy, allocate
from .builder import Kernel

_POLICIES = [Policy(bias, keep) for bias in (1, 1.2, 1.5, 2, 3, 6) for keep in (1, 3, 6, 12)]
_FINALISTS = 12
_LONG_KERNEL = 500  # lines, beyond which only the best estimate is laid out


@dataclass(frozen=True)
class Compiled:
    lines: list[str]
    slots: int
    """From entry to return, with those of the kernels that it calls."""
    stack_words: int


def compile_best(variants: Iterable[Kernel], callees: Mapping[str, Compiled]) -> Compiled:
    candidates = {
        tuple(lines): frame
        for kernel in variants
        for lines, frame in (allocate(kernel, policy) for policy in _POLICIES)
    }
    ranked = sorted(candidates, key=layout.estimate)
    results = []
    for lines in ranked[: 1 if len(ranked[0]) > _LONG_KERNEL else _FINALISTS]:
        texts, slots = layout.lay_out(lines, candidates[lines])
        called = [callees[line.callee] for line in lines if line.callee]
        stack_words = candidates[lines] + max((c.stack_words for c in called), default=0)
        results.append(Compiled(texts, slots + sum(c.slots for c in called), stack_words))
    return min(results, key=lambda result: result.slots)
