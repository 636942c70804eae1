"""Proofs, curve by curve, that incomplete additions never meet equal or opposite points.

Every point in these methods is a known integer multiple of one base point. An addition goes wrong
exactly when the sum or the difference of two such integers is a multiple of n.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..curves import Curve
from .schedules.formulas import WINDOW_BITS

COMB_TEETH = 4
COMB_BLOCKS = 4


def _can_sum_to_multiple(weights: int, n: int) -> bool:
    """Whether the powers of two in `weights`, each with either sign, can sum to 0 mod n."""
    weights //= weights & -weights  # n is odd, so this changes nothing but the work
    # The sum is odd. It equals m * n if the terms taken positive add up to (m * n + weights) / 2.
    return any((m + weights) // 2 & ~weights == 0 for m in range(n, weights + 1, 2 * n))


def comb_spacing(curve: Curve) -> int:
    return -(-curve.n.bit_length() // (COMB_TEETH * COMB_BLOCKS))


def _unsafe_additions(curve: Curve, block_count: int, blocks: Sequence[int]) -> int:
    rounds = comb_spacing(curve) * COMB_BLOCKS // block_count
    weights, remaining = 0, rounds * len(blocks)
    for _ in range(rounds):
        weights <<= 1
        for block in blocks:
            weights |= sum(1 << (t * block_count + block) * rounds for t in range(COMB_TEETH))
            if _can_sum_to_multiple(weights, curve.n):
                return remaining
            remaining -= 1
    return 0


def comb_complete_additions(curve: Curve, block_count: int, parts: int) -> int:
    """How many of the last additions have to be complete, when `parts` cores share the comb."""
    size = block_count // parts
    ranges = (range(first, first + size) for first in range(0, block_count, size))
    return max(_unsafe_additions(curve, block_count, blocks) for blocks in ranges)


def buckets_are_safe(curve: Curve) -> bool:
    """A bucket holds 1 plus some of +-2 * 16^i, and gains +-2 * 16^j for a j above them all."""
    windows = -(-curve.n.bit_length() // WINDOW_BITS)
    largest = 1 + sum(2 << WINDOW_BITS * i for i in range(windows))
    for multiple in range(curve.n, largest + 1, 2 * curve.n):
        for half in ((multiple - 1) // 2, (multiple + 1) // 2):
            while half and half % 16 in (0, 1, 15):
                half = (half + 1) // 16
            if half == 0:
                return False
    return True
