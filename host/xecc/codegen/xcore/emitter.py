"""The Kernels of xCORE."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...curves import Curve, Field, curve25519
from ..constants import fields_of
from ..formulas.formula import Op
from ..kernels import Kernels, Report
from . import assembly, frames, hashes, schedules, scripts
from .kernels import catalogue
from .kernels.dual import catalogue as dual

_SEQUENTIAL = Path("lib_ecc/src/arch/xcore/generated")
_PARALLEL = Path("lib_ecc_par/src/arch/xcore/generated")
_STUDY = Path("lib_ecc/src/study/xcore/generated")
_PARALLEL_STUDY = Path("lib_ecc_par/src/study/xcore/generated")


class XcoreKernels(Kernels):
    prices = schedules.COMPILED

    def cost(self, field: Field, op: Op, cores: int = 1) -> int:
        """In slots."""
        return schedules.kernel_slots(field, op, cores)

    def files(self, curves: Sequence[Curve], report: Report) -> dict[Path, str]:
        fields = fields_of(curves)
        every = [*fields, curve25519.FIELD]
        catalogue.prepare(every, report=report)
        sequential_25519, parallel_25519 = assembly.files_25519()
        made = {
            _SEQUENTIAL / "ecc_frame.h": frames.sequential_header(every),
            _SEQUENTIAL / "ecc_scripts.h": scripts.sequential_header(),
            _SEQUENTIAL / "ecc_sha256_frame.h": hashes.sha256_header(),
            _SEQUENTIAL / "ecc_sha256_kernels.S": hashes.sha256_file(),
            _SEQUENTIAL / "ecc_sha512_kernels.S": hashes.sha512_file(),
            _PARALLEL / "ecc_par_frame.h": frames.parallel_header(every),
            _SEQUENTIAL / "ecc_f25519.S": sequential_25519,
            _SEQUENTIAL / "ecc_f25519_dual.S": assembly.dual_file(curve25519.FIELD),
            _PARALLEL / "ecc_par_f25519.S": parallel_25519,
            _PARALLEL / "ecc_par_scripts.h": scripts.parallel_header(),
        }
        made |= {_STUDY / name: x for name, x in assembly.study_files(fields).items()}
        made |= {
            _PARALLEL_STUDY / name: x for name, x in assembly.parallel_study_files(fields).items()
        }
        for field in fields:
            made[_SEQUENTIAL / f"ecc_{field.name}_dual.S"] = assembly.dual_file(field)
            own = [curve for curve in curves if curve.field == field]
            made[_SEQUENTIAL / f"ecc_{field.name}.S"] = assembly.sequential_file(field, own)
            made[_PARALLEL / f"ecc_par_{field.name}.S"] = assembly.parallel_file(field, own)
        return made

    def search(self, curves: Sequence[Curve], effort: int, seed: int, only: str) -> None:
        fields = [*fields_of(curves), curve25519.FIELD]
        catalogue.search(fields, only)
        dual.search(fields, effort, only)
        hashes.search(effort * "sha".startswith(only[:3]))
        schedules.search(effort, seed, only)
