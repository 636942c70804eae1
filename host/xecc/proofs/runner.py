"""Proves the kernels of fields on targets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ..base.project import ROOT
from ..chips.xcore.chip import CHIPS
from ..chips.xcore.image import XeImage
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


def _prove_in_image(curve: NamedCurve, image: XeImage) -> Findings:
    try:
        tiles = enumerate(image.tiles)
        return {f"tile {n}": xcore_kernels.prove_image(tile, curve.field) for n, tile in tiles}
    finally:
        terms.forget()


def prove_image(curves: Sequence[NamedCurve], image: XeImage) -> Iterator[Findings]:
    """The findings are by tile, not by target."""
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(_prove_in_image, image=image), curves)


def prove_all(
    curves: Sequence[NamedCurve], targets: Sequence[str], root: Path
) -> Iterator[Findings]:
    """On all of this computer's cores."""
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(prove, targets=targets, root=root), curves)
