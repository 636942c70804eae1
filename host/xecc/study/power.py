"""Power traces of the VHDL processor, and what one of them gives away.

A trace is the number of flip-flops and bits of memory that change on each clock. The attacker has
a processor of their own on which to learn, and then one trace of the key under attack.
"""

from __future__ import annotations

import heapq
import itertools
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from ..base.errors import ToolError
from ..codegen.vhdl import microcode
from ..codegen.vhdl.microcode import Microcode
from ..codegen.vhdl.routines import Part
from ..targets.processor import Multiplier

Trace = Sequence[float]
Shape = Part | None
"""A part of a routine, or None for the empty routine that passes over a digit."""

_LEARNING_KEYS = 4
_TELLING_CLOCKS = 12
_SHORT_KEYS = 1024
"""Below this, the keys between them have every routine after every other that it can follow."""


@dataclass(frozen=True)
class Piece:
    shape: Shape
    choices: str
    samples: Trace


def random_key(bits: int, rng: random.Random) -> int:
    return rng.getrandbits(bits) | 1 << bits - 1


def record(processor: Multiplier, key: int, bits: int) -> list[int]:
    """Without the first and the last routine, which are the same for every key."""
    trace, code = list[int](), processor.code
    processor.checked(key, bits, trace)
    first, *_, last = code.controller.run(processor.digits_of(key, bits))
    return trace[code.length(first.routine) : -code.length(last.routine)]


def pieces(code: Microcode, digits: str, trace: Trace) -> Iterator[Piece]:
    """Cuts up the trace of a known key."""
    at = 0
    for dispatch in code.controller.run(digits)[1:-1]:
        choices, shapes = dispatch.choices, dispatch.routine or (None,)
        for shape in shapes:
            count = microcode.choices_of(shape) if shape else 0
            length = max(microcode.words_of(code.design, shape)) + 1 if shape else code.length(())
            yield Piece(shape, choices[:count], trace[at : at + length])
            at, choices = at + length, choices[count:]


def _shapes_of(code: Microcode, digits: str) -> list[Shape]:
    run = code.controller.run(digits)[1:-1]
    return [shape for dispatch in run for shape in dispatch.routine or (None,)]


def _mean(traces: Sequence[Trace]) -> list[float]:
    return [sum(column) / len(traces) for column in zip(*traces, strict=True)]


class Attacker:
    def __init__(self, code: Microcode, known: Sequence[Piece]) -> None:
        runs = ([None, *_shapes_of(code, f"{key:b}")] for key in range(1, _SHORT_KEYS))
        self._pairs = {pair for run in runs for pair in itertools.pairwise(run)}
        self._known: dict[Shape, list[Piece]] = defaultdict(list)
        for piece in known:
            self._known[piece.shape].append(piece)
        self._templates = {s: _mean([p.samples for p in ps]) for s, ps in self._known.items()}
        # A shape that was seen only once fits itself exactly, so one bound serves for all.
        self._bound = 2 * max(self._error(p.shape, p.samples) / len(p.samples) for p in known)

    def _error(self, shape: Shape, samples: Trace) -> float:
        return math.dist(self._templates[shape], samples) ** 2

    def shapes(self, trace: Trace) -> list[Shape]:
        """Of the sequences that the controller could run, that whose mean traces fit best."""
        # By where they end and their last shape, as that limits the next.
        best: dict[int, dict[Shape, tuple[float, list[Shape]]]] = {0: {None: (0, [])}}
        while best and (at := min(best)) < len(trace):
            paths = best.pop(at)
            for shape, template in self._templates.items():
                end = at + len(template)
                error = self._error(shape, trace[at:end]) if end <= len(trace) else math.inf
                able = [path for last, path in paths.items() if (last, shape) in self._pairs]
                if able and error <= self._bound * len(template):
                    cost, shapes = min(able, key=lambda path: path[0])
                    best.setdefault(end, {})[shape] = cost + error, [*shapes, shape]
        if not best:
            raise ToolError("no sequence of the routines that were learnt fits the trace")
        return min(best[len(trace)].values(), key=lambda path: path[0])[1]

    def guesses(self, shape: Shape, bit: int, traces: Sequence[Trace]) -> list[str]:
        """That choice in each trace, from the few clocks that tell its two values furthest apart.
        None, if the choice hardly ever varies."""
        sides = [[p.samples for p in self._known[shape] if p.choices[bit] == v] for v in "01"]
        if min(map(len, sides)) < max(len(self._known[shape]) / 10, 2):
            return []
        means = list(map(_mean, sides))
        squares = [_mean([[x * x for x in samples] for samples in side]) for side in sides]
        variances = [
            [max(square - mean * mean, 0) + 1 for mean, square in zip(*pair, strict=True)]
            for pair in zip(means, squares, strict=True)
        ]

        def separation(t: int) -> float:
            return (means[0][t] - means[1][t]) ** 2 / (variances[0][t] + variances[1][t])

        clocks = heapq.nlargest(_TELLING_CLOCKS, range(len(means[0])), key=separation)

        def surprise(samples: Trace, value: str) -> float:
            mean, variance = means[int(value)], variances[int(value)]
            terms = (
                (samples[t] - mean[t]) ** 2 / variance[t] + math.log(variance[t]) for t in clocks
            )
            return sum(terms)

        return [min("01", key=lambda value: surprise(samples, value)) for samples in traces]


def keys_that_fit(code: Microcode, shapes: Sequence[Shape]) -> tuple[int, str]:
    """How many strings of digits make the controller run those shapes, and one of them."""
    controller = code.controller
    never = "11" if controller.name.startswith("fibonacci") else None  # as Zeckendorf's never are

    @cache
    def count(at: int, state: int, last: str, window: str, has_ended: bool) -> tuple[int, str]:
        """`last` is the digit before the window. The string is of the digits after the window."""
        if len(window) < controller.lookahead and not has_ended:
            ways = [count(at, state, last, window, True)]
            for digit in (d for d in "01" if (last + window + d)[-2:] != never):
                number, rest = count(at, state, last, window + digit, False)
                ways.append((number, digit + rest))
            return sum(number for number, _ in ways), max(ways)[1]
        dispatch = code.table[state, window]
        if dispatch.is_final:
            return int(at == len(shapes) and not window), ""
        run = dispatch.routine or (None,)
        if tuple(shapes[at : at + len(run)]) != run:
            return 0, ""
        taken, left = window[: dispatch.taken], window[dispatch.taken :]
        return count(at + len(run), dispatch.state, taken[-1], left, has_ended)

    for at in reversed(range(len(shapes))):  # from the end, which keeps the recursion shallow
        for state, window in code.table:
            for last in "01":
                count(at, state, last, window, False)
    return count(0, 0, "0", "", False)


@dataclass(frozen=True)
class Finding:
    keys: int
    """That fit the shapes which the attacker sees. 0 if those were read wrongly."""
    is_recovered: bool
    """From the shapes alone."""
    choices_right: float | None
    """The mean of the shares of 0s and of 1s, so that a blind guess gets a half."""


def _choices_right(attacker: Attacker, truth: Sequence[Piece]) -> float | None:
    hits: dict[str, list[bool]] = defaultdict(list)
    for shape in dict.fromkeys(piece.shape for piece in truth):
        own = [piece for piece in truth if piece.shape is shape]
        for bit in range(len(own[0].choices)):
            guesses = attacker.guesses(shape, bit, [piece.samples for piece in own])
            for piece, guess in zip(own, guesses, strict=False):
                hits[piece.choices[bit]].append(guess == piece.choices[bit])
    return fmean(map(fmean, hits.values())) if hits else None


def _learning_keys(processor: Multiplier, bits: int, rng: random.Random) -> list[tuple[int, int]]:
    """With their bits. Some routines run only at a key's end, and a short key has each of them."""

    def shapes(key: int, size: int) -> set[Shape]:
        return set(_shapes_of(processor.code, processor.digits_of(key, size)))

    keys = [(random_key(bits, rng), bits) for _ in range(_LEARNING_KEYS)]
    for short in range(1, 64):
        if not shapes(short, short.bit_length()) <= set().union(*(shapes(*key) for key in keys)):
            keys.append((short, short.bit_length()))
    return keys


def attack(processor: Multiplier, bits: int, noises: Sequence[float]) -> list[Finding]:
    """For each standard deviation of the noise that is added to every clock of every trace."""
    rng, code = random.Random(processor.code.controller.name), processor.code
    keys = [*_learning_keys(processor, bits, rng), (random_key(bits, rng), bits)]
    runs = [(processor.digits_of(*key), record(processor, *key)) for key in keys]
    findings = []
    for noise in noises:
        noisy = ((d, [rng.gauss(x, noise) for x in t] if noise else t) for d, t in runs)
        *learnt, (digits, trace) = noisy
        attacker = Attacker(code, [piece for run in learnt for piece in pieces(code, *run)])
        count, found = keys_that_fit(code, attacker.shapes(trace))
        right = _choices_right(attacker, list(pieces(code, digits, trace)))
        findings.append(Finding(count, count == 1 and found == digits, right))
    return findings
