"""Zeckendorf's representation and Euclidean addition chains, as ecc_addition_chains.c has them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

_TRIES_FOR_EACH_LIMIT = 16


def zeckendorf(k: int) -> str:
    """The digits of k >= 1, from the leading one down. Their places are ... 8, 5, 3, 2, 1."""
    places = [1, 2]
    while places[-1] <= k:
        places.append(places[-1] + places[-2])
    digits = ""
    for place in reversed(places[:-1]):
        digits, k = (digits + "1", k - place) if place <= k else (digits + "0", k)
    return digits


def golden_section(k: int) -> int:
    """k / phi, rounded down. With that g, the last half of a chain is all big steps."""
    return (math.isqrt(5 * k * k) - k) // 2


def _quotients(k: int, g: int) -> Iterator[int]:
    while g:
        quotient, rest = divmod(k, g)
        yield quotient
        k, g = g, rest


def chain_length(k: int, g: int, limit: float = math.inf) -> int | None:
    """The additions from (2, 1) to (k, g), for 0 < g < k. None if there are more than `limit`, or
    no such chain. A quotient q of Euclid's algorithm is q subtractions, and the last two of all go
    on from (2, 1) to (1, 0)."""
    length = -2
    for quotient in _quotients(k, g):
        length += quotient
        if length > limit:
            return None
    return length if math.gcd(k, g) == 1 else None


def euclid_steps(k: int) -> str:
    """A short chain from (2, 1) to k >= 2: 0 for a big step, and 1 for a small one.

    It tries each g from k / phi upward for two steps a bit, and allows more as it goes on.
    """
    first = golden_section(k)
    candidates = (first + tries % (k - first) for tries in itertools.count())
    g = next(
        g
        for tries, g in enumerate(candidates)
        if chain_length(k, g, 2 * k.bit_length() + tries // _TRIES_FOR_EACH_LIMIT) is not None
    )
    last_first = "".join("1" * (quotient - 1) + "0" for quotient in _quotients(k, g))
    return last_first[:-2][::-1]
