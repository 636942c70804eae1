"""Every generated file of the libraries, by its path from the root of the project."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..base import files
from ..base.errors import ToolError
from ..curves import Curve
from . import (
    answers,
    chain_groups,
    combs,
    constants,
    curve25519,
    hashes,
    koblitz,
    lists,
    programs,
    schedules,
    soundness,
    step_text,
    x_ladders,
)
from .armv7m.emitter import ArmKernels
from .avr.emitter import AvrKernels
from .kernels import Kernels, Report
from .xcore.emitter import XcoreKernels

XCORE = XcoreKernels()
"""Its costs decide the schedules, and share a comb out among cores."""
MACHINES: tuple[Kernels, ...] = (XCORE, AvrKernels(), ArmKernels())
"""A new machine is an entry here."""
MOST_BYTES = 3_000_000
"""The cap on all generated files together, since every user's checkout holds them."""

_SEQUENTIAL = Path("lib_ecc/src/generated")
_STUDY = Path("lib_ecc/src/study/generated")
_PARALLEL = Path("lib_ecc_par/src/generated")
_PARALLEL_STUDY = Path("lib_ecc_par/src/study/generated")


def _constants(curves: Sequence[Curve]) -> dict[Path, str]:
    return {
        Path("lib_ecc/api/generated/ecc_curves.h"): constants.public_header(curves),
        Path("lib_ecc/api/generated/ecc_sizes.h"): constants.sizes_header(curves),
        _SEQUENTIAL / "ecc_selection.h": constants.selection_header(curves),
        _SEQUENTIAL / "ecc_curve_constants.c": constants.curves_source(curves),
        _SEQUENTIAL / "ecc_comb_tables.c": combs.sequential_source(curves),
        _SEQUENTIAL / "ecc_tau_constants.c": koblitz.source(curves),
        _SEQUENTIAL / "ecc_sha_constants.h": hashes.header(),
        _SEQUENTIAL / "ecc_sha_constants.c": hashes.source(),
        _SEQUENTIAL / "ecc_answers.c": answers.source(curves),
        _SEQUENTIAL / "ecc_25519_tables.c": curve25519.tables_source(),
        _STUDY / "ecc_x_curves.h": x_ladders.header(),
        _STUDY / "ecc_x_curves.c": x_ladders.source(),
        _PARALLEL / "ecc_par_comb_parts.c": combs.parallel_source(curves, XCORE),
    }


def _programs(curves: Sequence[Curve]) -> dict[Path, str]:
    every = schedules.for_machine(XCORE, *curves)
    return {
        _SEQUENTIAL / "ecc_ops.h": lists.header(),
        _SEQUENTIAL / "ecc_steps.h": step_text.one_core_header(every),
        _SEQUENTIAL / "ecc_programs.h": programs.sequential_header(every),
        _SEQUENTIAL / "ecc_programs.c": programs.sequential_source(every),
        _STUDY / "ecc_groups.h": chain_groups.header(every),
        _STUDY / "ecc_groups.c": chain_groups.sequential_source(every),
        _PARALLEL / "ecc_par_scheduled_steps.h": step_text.team_header(every, "scheduled"),
        _PARALLEL / "ecc_par_staged_steps.h": step_text.team_header(
            every, "stages", "column_stages"
        ),
        _PARALLEL / "ecc_par_schedules.h": programs.parallel_header(every, curves),
        _PARALLEL / "ecc_par_schedules.c": programs.parallel_source(every, curves),
        _PARALLEL_STUDY / "ecc_par_forked_lists.c": programs.forked_source(every),
        _PARALLEL_STUDY / "ecc_par_groups.c": chain_groups.parallel_source(every),
    }


def generate(curves: Sequence[Curve], report: Report = lambda _: None) -> dict[Path, str]:
    for curve in curves:
        soundness.check(curve)
    outputs: dict[Path, str] = {}
    for machine in MACHINES:
        outputs |= machine.files(curves, report)
    report("constants, tables and schedules")
    return outputs | _constants(curves) | _programs(curves)


def check_size(outputs: dict[Path, str]) -> None:
    if (size := sum(map(len, outputs.values()))) >= MOST_BYTES:
        raise ToolError(
            f"the generated files would take {size:,} bytes, and must stay under {MOST_BYTES:,}. "
            "Give some curve fewer kernels in curves.toml"
        )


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
