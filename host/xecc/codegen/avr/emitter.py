"""The Kernels of the 8-bit AVR."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...curves import Curve, Field
from .. import text
from ..constants import fields_of
from ..formulas.formula import Op
from ..kernels import Kernels, Report, require_written_for
from . import assembly, catalogue, inversions, recipes

_LIBRARY = Path("lib_ecc/src/arch/avr/generated")
_STUDY = Path("lib_ecc/src/study/avr/generated")
_WRITTEN_FOR = ("secp160r1", "p192", "p256", "gf163")


def _refusal(curves: Sequence[Curve]) -> str:
    names = [curve.name for curve in curves if "avr" in curve.field.kernels]
    others = " || \\\n    ".join(c.option for c in curves if "avr" not in c.field.kernels)
    message = f'#error "on AVR, lib_ecc has only {", ".join(names[:-1])} and {names[-1]}"'
    return text.header(__name__, "ecc_avr_curves.h", text.guarded(others or "0", [message]))


class AvrKernels(Kernels):
    def representation(self, field: Field) -> Field:
        return field.with_short_radix

    def cost(self, field: Field, op: Op, cores: int = 1) -> int:
        """In cycles. The interpreter itself copies, selects and gathers, so those count as 0."""
        name = "add" if field.is_binary and op is Op.SUB else op.name.lower()
        kernel = assembly.kernels(self.representation(field))[0].get(name)
        return kernel.cycles if kernel else 0

    def files(self, curves: Sequence[Curve], report: Report) -> dict[Path, str]:
        """None unless the table has the curves that this chip takes."""
        fields = fields_of(curves)
        require_written_for("avr", _WRITTEN_FOR, fields)
        if not set(catalogue.LIBRARY_FIELDS) <= set(fields):
            return {}
        primes = {
            n: f for n, f in enumerate(fields) if f in catalogue.LIBRARY_FIELDS and not f.is_binary
        }
        made = {
            _LIBRARY / "ecc_avr_curves.h": _refusal(curves),
            _LIBRARY / "ecc_inversions.h": inversions.header(primes),
            _LIBRARY / "ecc_inversions.c": inversions.source(primes),
        }
        shipped = {self.representation(field) for field in catalogue.LIBRARY_FIELDS}
        for count, field in enumerate(catalogue.FIELDS, 1):
            folder = _LIBRARY if field in shipped else _STUDY
            made[folder / f"ecc_{field.name}_avr.S"] = assembly.file(field)
            report(f"[{count}/{len(catalogue.FIELDS)}] AVR kernels of {field.name}")
        return made

    def search(self, curves: Sequence[Curve], effort: int, seed: int, only: str) -> None:
        recipes.search(effort, seed, only)
