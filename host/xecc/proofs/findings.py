"""The verdict on one kernel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from .terms import UnprovedError


@dataclass(frozen=True)
class Finding:
    kernel: str
    fault: str = ""
    """Why it is not proved."""


def attempt(kernel: str, proof: Callable[[], None]) -> Finding:
    try:
        proof()
    except UnprovedError as error:
        return Finding(kernel, str(error))
    return Finding(kernel)
