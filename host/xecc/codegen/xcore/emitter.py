"""The Kernels of xCORE."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...curves import Curve, Field, curve25519
from .. import schedule_search, schedules
from ..constants import fields_of
from ..formulas.formula import Op
from ..formulas.steps import Share
from ..kernels import Report, TeamKernels
from . import assembly, bodies, costs, frames, hashes
from .kernels import catalogue
from .kernels.dual import catalogue as dual

_SEQUENTIAL = Path("lib_ecc/src/arch/xcore/generated")
_PARALLEL = Path("lib_ecc_par/src/arch/xcore/generated")
_STUDY = Path("lib_ecc/src/study/xcore/generated")
_PARALLEL_STUDY = Path("lib_ecc_par/src/study/xcore/generated")


class XcoreKernels(TeamKernels):
    prices, list_prices = costs.SCRIPT_PRICES, costs.LIST_PRICES

    def cost(self, field: Field, op: Op, cores: int = 1) -> int:
        """In slots."""
        return costs.kernel_slots(field, op, cores)

    def chip_for(self, cores: int) -> str:
        return costs.chip_for(cores).name

    def share_cost(self, field: Field, op: Op, share: Share) -> int:
        return costs.share_slots(field, op, share)

    def files(self, curves: Sequence[Curve], report: Report) -> dict[Path, str]:
        every_curve = [*curves, curve25519.X25519]  # Ed25519 runs the same scripts
        fields, programs = fields_of(every_curve), schedules.for_machine(self, *curves)
        catalogue.prepare(fields, report=report)
        made = {
            _SEQUENTIAL / "ecc_frame.h": frames.sequential_header(programs, fields),
            **{_SEQUENTIAL / name: made for name, made in hashes.sequential_files().items()},
            **{_PARALLEL / name: made for name, made in hashes.parallel_files().items()},
            _PARALLEL / "ecc_par_frame.h": frames.parallel_header(programs, fields),
            _STUDY / "ecc_kernels_by_op.S": assembly.kernels_by_op(fields_of(curves)),
            _STUDY / "ecc_nist_kernels.S": assembly.nist_kernels(fields_of(curves)),
            _PARALLEL_STUDY / "ecc_par_forked_kernels.S": assembly.forked_kernels(
                fields_of(curves)
            ),
        }
        for field in fields:
            own = [curve for curve in every_curve if curve.field == field]
            made[_SEQUENTIAL / f"ecc_{field.name}_dual.S"] = assembly.dual_file(field)
            made[_SEQUENTIAL / f"ecc_{field.name}.S"] = assembly.sequential_file(field, own)
            made[_PARALLEL / f"ecc_par_{field.name}.S"] = assembly.parallel_file(field, own)
        return bodies.shared(made)

    def search(self, curves: Sequence[Curve], effort: int, seed: int, only: str) -> None:
        fields = [*fields_of(curves), curve25519.FIELD]
        catalogue.search(fields, only)
        dual.search(fields, effort, only)
        hashes.search(effort if "sha".startswith(only[:3]) else 0)
        schedule_search.search(self, effort, seed, only)
