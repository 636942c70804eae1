"""Proofs, curve by curve, that incomplete additions never meet equal or opposite points.

Every point in these methods is a known integer multiple of one base point. An addition goes wrong
exactly when the sum or the difference of two such integers is a multiple of n.
"""

from __future__ import annotations

from ..curves import Curve
from .formulas.formulas import WINDOW_BITS


def can_sum_to_multiple(weights: int, n: int) -> bool:
    """Whether the powers of two in `weights`, each with either sign, can sum to 0 mod n."""
    weights //= weights & -weights  # n is odd, so this changes nothing but the work
    # The sum is odd. It equals m * n if the terms taken positive add up to (m * n + weights) / 2.
    return any((m + weights) // 2 & ~weights == 0 for m in range(n, weights + 1, 2 * n))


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
