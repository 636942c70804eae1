"""How each prime field's product and square are put together."""

from __future__ import annotations

from .prime import Recipe
from .products import Level

_A, _F = Level.ABSOLUTE, Level.ABSOLUTE_FIRST
RECIPES = {
    ("p192", "mul"): Recipe([_A, _A], 12),
    ("p192", "sqr"): Recipe([_A], 12),
    ("p256", "mul"): Recipe([_A, _A, _A], 16),
    ("p256", "sqr"): Recipe([_F, _A], 4),
    ("secp160r1", "mul"): Recipe([_A, _A], 20),
    ("secp160r1", "sqr"): Recipe([_A], 20),
    ("p168", "mul"): Recipe([_A, _A], 21),
    ("p168", "sqr"): Recipe([_A], 21),
}
