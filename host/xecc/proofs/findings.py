"""The verdict on one kernel."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .terms import UnprovedError


@dataclass(frozen=True)
class Finding:
    kernel: str
    fault: str = ""
    """Why it is not proved."""


Proof = tuple[str, Callable[[], None]]
"""The name of what is proved, and a function that raises UnprovedError unless it holds."""


def _attempt(kernel: str, proof: Callable[[], None]) -> Finding:
    try:
        proof()
    except UnprovedError as error:
        return Finding(kernel, str(error))
    return Finding(kernel)


def attempt_all(proofs: Iterable[Proof], only: str) -> list[Finding]:
    """Of those in whose name the pattern `only` is found."""
    return [_attempt(name, proof) for name, proof in proofs if re.search(only, name)]
