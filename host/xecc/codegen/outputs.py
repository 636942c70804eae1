"""Every generated file, by its path from the root of the project."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from ..base import files
from ..curves import CURVES, Curve
from ..firmware import ROOT
from . import (
    answers,
    assembly,
    bench_plan,
    combs,
    constants,
    hashes,
    koblitz,
    lists,
    powers,
    programs,
    scripts,
    soundness,
    stamp,
    x_ladders,
)
from .avr import assembly as avr_assembly
from .avr import catalogue as avr
from .kernels import catalogue as kernels

Report = Callable[[str], None]
SEQUENTIAL = Path("lib_ecc/src/generated")
AVR = Path("lib_ecc/src/arch/avr/generated")
PARALLEL = Path("lib_ecc_par/src/generated")


def generate(curves: Sequence[Curve], report: Report = lambda _: None) -> dict[Path, str]:
    for curve in curves:
        soundness.check(curve)
    fields = constants.fields_of(curves)
    kernels.prepare(fields, report=report)
    report("constants, tables and schedules")
    by_power = {n: f for n, f in enumerate(fields) if f in avr.LIBRARY_FIELDS and not f.is_binary}
    outputs = {
        Path("lib_ecc/api/generated/ecc_curves.h"): constants.public_header(curves),
        SEQUENTIAL / "ecc_selection.h": constants.selection_header(curves),
        SEQUENTIAL / "ecc_curve_constants.c": constants.curves_source(curves),
        SEQUENTIAL / "ecc_comb_tables.c": combs.sequential_source(curves),
        SEQUENTIAL / "ecc_tau_constants.c": koblitz.source(curves),
        SEQUENTIAL / "ecc_sha_constants.h": hashes.header(),
        SEQUENTIAL / "ecc_sha_constants.c": hashes.source(),
        SEQUENTIAL / "ecc_answers.c": answers.source(curves),
        SEQUENTIAL / "ecc_ops.h": lists.header(),
        SEQUENTIAL / "ecc_frame.h": programs.frame_header(curves),
        SEQUENTIAL / "ecc_scripts.h": scripts.sequential_header(),
        SEQUENTIAL / "ecc_programs.h": programs.sequential_header(),
        SEQUENTIAL / "ecc_programs.c": programs.sequential_source(),
        SEQUENTIAL / "ecc_groups.h": programs.groups_header(),
        SEQUENTIAL / "ecc_groups.c": programs.sequential_groups_source(),
        SEQUENTIAL / "ecc_inversions.h": powers.header(by_power),
        SEQUENTIAL / "ecc_inversions.c": powers.source(by_power),
        SEQUENTIAL / "ecc_x_curves.h": x_ladders.header(),
        SEQUENTIAL / "ecc_x_curves.c": x_ladders.source(),
        SEQUENTIAL / "ecc_sha512_kernels.S": assembly.sha512_file(),
        PARALLEL / "ecc_par_comb_parts.c": combs.parallel_source(curves),
        PARALLEL / "ecc_par_groups.c": programs.parallel_groups_source(),
        PARALLEL / "ecc_par_schedules.h": programs.parallel_header(curves),
        PARALLEL / "ecc_par_schedules.c": programs.parallel_source(curves),
        PARALLEL / "ecc_par_frame.h": programs.parallel_frame_header(curves),
        PARALLEL / "ecc_par_scripts.h": scripts.parallel_header(),
        Path("app_ecc_bench/src/generated/bench_built_in_plan.h"): bench_plan.header(),
    }
    for field in fields:
        own = [curve for curve in curves if curve.field == field]
        outputs[SEQUENTIAL / f"ecc_{field.name}.S"] = assembly.sequential_file(field, own)
        outputs[PARALLEL / f"ecc_par_{field.name}.S"] = assembly.parallel_file(field, own)
    return outputs


def generate_all(report: Report = lambda _: None) -> dict[Path, str]:
    """Those for the project's own curves, and the AVR kernels, which no curve table chooses."""
    outputs = generate(CURVES, report)
    for count, field in enumerate(avr.FIELDS, 1):
        outputs[AVR / f"ecc_{field.name}_avr.S"] = avr_assembly.file(field)
        report(f"[{count}/{len(avr.FIELDS)}] AVR kernels of {field.name}")
    return outputs | {stamp.PATH: stamp.text(ROOT, outputs)}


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
