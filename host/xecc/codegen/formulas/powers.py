"""Inversion by Fermat's theorem: a^(q - 2), as a formula."""

from __future__ import annotations

import re

from ...curves import Field
from .formula import Value


def _squared(x: Value, times: int) -> Value:
    for _ in range(times):
        x = x.sqr()
    return x


def inverse(field: Field, a: Value) -> Value:
    """0 gives 0. The powers that lead to the exponent's first run of ones serve for the others."""
    (_, first), *runs = re.findall("(0*)(1+|$)", f"{field.order - 2:b}")
    ones, length = {1: a}, 1  # a^(2^n - 1), by n
    for bit in f"{len(first):b}"[1:]:
        for step in (length, 1)[: 1 + int(bit)]:
            ones[length + step] = _squared(ones[length], step) * ones[step]
            length += step
    power = ones[length]
    for zeros, run in runs:
        power, left = _squared(power, len(zeros)), len(run)
        while left:
            step = max(n for n in ones if n <= left)
            power, left = _squared(power, step) * ones[step], left - step
    return power
