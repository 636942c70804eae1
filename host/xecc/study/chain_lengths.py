"""How long Euclidean chains and Zeckendorf's representations are, for seeded keys of 160 bits."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterable
from statistics import fmean, median

from ..curves import chains
from . import published
from .power import random_key

KEY_BITS = 160


def _first_length(k: int, candidates: Iterable[int]) -> int:
    return next(length for g in candidates if (length := chains.chain_length(k, g)) is not None)


def _at_random(k: int) -> int:
    rng = random.Random(k)
    return _first_length(k, (rng.randrange(1, k) for _ in itertools.count()))


def _near_golden(k: int) -> int:
    return _first_length(k, itertools.count(chains.golden_section(k)))


def tries_for(limit: int, k: int) -> int:
    """The values of g from k / phi upward that are prime to k, up to one with so short a chain."""
    candidates = (g for g in itertools.count(chains.golden_section(k)) if math.gcd(k, g) == 1)
    found = (chains.chain_length(k, g, limit) is not None for g in candidates)
    return next(tries for tries, is_short in enumerate(found, 1) if is_short)


# With the number of keys for each, in the order of published.CHAIN_STATISTICS.
_STATISTICS: tuple[tuple[Callable[[int], int], int], ...] = (
    (_at_random, 2000),
    (_near_golden, 2000),
    (lambda k: tries_for(320, k), 200),
    (lambda k: tries_for(270, k), 10),
    (lambda k: len(chains.zeckendorf(k)), 2000),
    (lambda k: chains.zeckendorf(k).count("1"), 2000),
)


def measure() -> dict[str, list[int]]:
    """The mean, the median and the number of keys."""
    found = {}
    for name, (statistic, count) in zip(published.CHAIN_STATISTICS, _STATISTICS, strict=True):
        rng = random.Random(name)
        values = [statistic(random_key(KEY_BITS, rng)) for _ in range(count)]
        found[name] = [round(fmean(values)), round(median(values)), count]
    return found
