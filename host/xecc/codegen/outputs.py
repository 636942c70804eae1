"""Every generated file of the libraries, by its path from the root of the project."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..base import files
from ..curves import Curve
from . import (
    answers,
    combs,
    constants,
    curve25519,
    hashes,
    koblitz,
    lists,
    programs,
    soundness,
    x_ladders,
)
from .armv7m.emitter import ArmKernels
from .avr.emitter import AvrKernels
from .kernels import Kernels, Report
from .xcore.emitter import XcoreKernels

MACHINES: tuple[Kernels, ...] = (XcoreKernels(), AvrKernels(), ArmKernels())
"""A new machine is an entry here. The first one's costs share a comb out among cores."""

_SEQUENTIAL = Path("lib_ecc/src/generated")
_STUDY = Path("lib_ecc/src/study/generated")
_PARALLEL = Path("lib_ecc_par/src/generated")
_PARALLEL_STUDY = Path("lib_ecc_par/src/study/generated")


def _shared(curves: Sequence[Curve]) -> dict[Path, str]:
    """What every processor uses."""
    return {
        Path("lib_ecc/api/generated/ecc_curves.h"): constants.public_header(curves),
        _SEQUENTIAL / "ecc_selection.h": constants.selection_header(curves),
        _SEQUENTIAL / "ecc_curve_constants.c": constants.curves_source(curves),
        _SEQUENTIAL / "ecc_comb_tables.c": combs.sequential_source(curves),
        _SEQUENTIAL / "ecc_tau_constants.c": koblitz.source(curves),
        _SEQUENTIAL / "ecc_sha_constants.h": hashes.header(),
        _SEQUENTIAL / "ecc_sha_constants.c": hashes.source(),
        _SEQUENTIAL / "ecc_answers.c": answers.source(curves),
        _SEQUENTIAL / "ecc_ops.h": lists.header(),
        _SEQUENTIAL / "ecc_programs.h": programs.sequential_header(),
        _SEQUENTIAL / "ecc_programs.c": programs.sequential_source(),
        _SEQUENTIAL / "ecc_25519_tables.c": curve25519.tables_source(),
        _SEQUENTIAL / "ecc_25519_programs.h": curve25519.sequential_header(),
        _SEQUENTIAL / "ecc_25519_programs.c": curve25519.sequential_source(),
        _PARALLEL / "ecc_par_25519_schedules.h": curve25519.parallel_header(),
        _PARALLEL / "ecc_par_25519_schedules.c": curve25519.parallel_source(),
        _STUDY / "ecc_groups.h": programs.groups_header(),
        _STUDY / "ecc_groups.c": programs.sequential_groups_source(),
        _STUDY / "ecc_x_curves.h": x_ladders.header(),
        _STUDY / "ecc_x_curves.c": x_ladders.source(),
        _PARALLEL / "ecc_par_comb_parts.c": combs.parallel_source(curves, MACHINES[0]),
        _PARALLEL / "ecc_par_schedules.h": programs.parallel_header(curves),
        _PARALLEL / "ecc_par_schedules.c": programs.parallel_source(curves),
        _PARALLEL / "ecc_par_listed.h": programs.listed_splits(),
        _PARALLEL_STUDY / "ecc_par_groups.c": programs.parallel_groups_source(),
    }


def generate(curves: Sequence[Curve], report: Report = lambda _: None) -> dict[Path, str]:
    for curve in curves:
        soundness.check(curve)
    outputs: dict[Path, str] = {}
    for machine in MACHINES:
        outputs |= machine.files(curves, report)
    report("constants, tables and schedules")
    return outputs | _shared(curves)


def stale(root: Path, outputs: dict[Path, str]) -> list[Path]:
    """The files under `root` that are missing, different, or no longer generated."""
    present = {
        path.relative_to(root): path.read_text(encoding="utf-8")
        for folder in {path.parent for path in outputs}
        for path in (root / folder).glob("*")
    }
    return sorted(path for path in outputs | present if outputs.get(path) != present.get(path))


def write(root: Path, outputs: dict[Path, str]) -> list[Path]:
    """Returns the files that changed."""
    changed = stale(root, outputs)
    for path in changed:
        if path in outputs:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            files.write(root / path, outputs[path].encode())
        else:
            (root / path).unlink()
    return changed
