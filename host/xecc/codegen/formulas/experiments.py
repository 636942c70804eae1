"""Formulas of your own, which `xecc bench --op NAME` times. docs/extending.md has the recipe.

Add yours at the end of this file. It may read X1 to Z2, C1 and C2, and write X1 to Z2.
"""

from __future__ import annotations

from . import formulas  # noqa: F401 (the experiments use these names)
from .experiment import Experiments
from .formula import Formula  # noqa: F401
from .formula import Register as R  # noqa: F401
from .formulas import BINARY, PRIME, WEIERSTRASS, Family  # noqa: F401

experiment = Experiments()
