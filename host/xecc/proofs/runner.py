"""Proves the kernels of fields on targets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ..base.project import ROOT
from ..chips.xcore.chip import CHIPS
from ..curves import NamedCurve
from ..targets.boards import BOARDS, CORTEX_M3
from . import armv7m_kernels, terms, xcore_kernels
from .findings import Finding

_BY_INSTRUCTION_SET: Mapping[str, Callable[[NamedCurve, Path, str], list[Finding]]] = {
    **{name: partial(xcore_kernels.prove, chip) for name, chip in CHIPS.items()},
    CORTEX_M3.instruction_set: armv7m_kernels.prove,
}

Findings = dict[str, list[Finding]]
"""By target."""


def prove(curve: NamedCurve, targets: Sequence[str], root: Path = ROOT, only: str = "") -> Findings:
    """The kernels of its field, or those in whose name the pattern `only` is found.

    Where two chips compute alike, the algebra is done once.
    """
    try:
        return {
            x: _BY_INSTRUCTION_SET[BOARDS[x].instruction_set](curve, root, only) for x in targets
        }
    finally:
        terms.forget()


def prove_all(
    curves: Sequence[NamedCurve], targets: Sequence[str], root: Path
) -> Iterator[Findings]:
    """On all of this computer's cores."""
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(prove, targets=targets, root=root), curves)
