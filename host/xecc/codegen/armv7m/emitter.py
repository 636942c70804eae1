"""The Kernels of the Cortex-M3. ecc_armv7m_entries.h adds their entry points."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from ...curves import Curve, Field
from .. import text
from ..constants import fields_of
from ..formulas.formula import Op
from ..kernels import Kernels, Report, require_written_for
from . import binary, prime, sums
from .allocator import Kernel, allocate
from .program import Program

_WRITTEN_FOR = ("p192", "p256", "gf163", "gf233")
_FOLDER = Path("lib_ecc/src/arch/armv7m/generated")
_Description = Callable[[Program, Field], None]
_PRIME: Sequence[_Description] = (
    *(sums.add, sums.sub, sums.sub_twice, sums.three_halves, sums.negate_if),
    *(prime.sqr, prime.mul),
)
_BINARY: Sequence[_Description] = (binary.add, binary.sqr, binary.mul)


@cache
def kernels(field: Field) -> Mapping[str, Kernel]:
    made = {}
    for describe in _BINARY if field.is_binary else _PRIME:
        describe(program := Program(), field)
        made[describe.__name__] = allocate(program)
    return made


def _assembly(field: Field) -> str:
    compiled = kernels(field)
    frame_bytes = max(kernel.frame_bytes for kernel in compiled.values())
    lines = ['#include "armv7m/ecc_armv7m_entries.h"', "", f".set ECC_OP_END, {Op.END.value}"]
    lines.append(f"ECC_ENTRIES {field.name}, {field.words}, {frame_bytes}")
    for name, kernel in compiled.items():
        lines += ["", f"ECC_KERNEL {name} /* about {kernel.cycles} cycles */"]
        if field.is_binary and name == "add":
            lines.append(".Lsub:")
        lines += text.indented([*kernel.lines, "b .Lnext"])
    if field.is_binary:
        lines += ["", ".Lsub_twice:", ".Lthree_halves:", ".Lnegate_if:", "b .Lunused"]
    condition = f"ECC_ARMV7M && ECC_HAS_KERNELS && ECC_USES_{field.name.upper()}"
    return text.document(__name__, '#include "ecc_target.h"', "", text.guarded(condition, lines))


def _header(fields: Sequence[Field]) -> str:
    in_c = (
        f"ECC_USES_{f.name.upper()} << {n}"
        for n, f in enumerate(fields)
        if "armv7m" not in f.kernels
    )
    return text.header(
        __name__,
        "ecc_armv7m_fields.h",
        "/* A bit for each enabled field that has no kernels, by its number. */",
        "#define ECC_ARMV7M_FIELDS_IN_C (0 \\",
        (f"    | {bit} \\" for bit in in_c),
        ")",
        "/* In the order of their numbers. */",
        f"#define ECC_ARMV7M_OPS {','.join(op.name.lower() for op in Op if op < Op.ADD_TWICE)}",
    )


class ArmKernels(Kernels):
    def cost(self, field: Field, op: Op, cores: int = 1) -> int:
        """In cycles. The interpreter itself copies, selects and gathers, so those count as 0."""
        kernel = kernels(field).get("add" if field.is_binary and op is Op.SUB else op.name.lower())
        return kernel.cycles if kernel else 0

    def files(self, curves: Sequence[Curve], report: Report) -> dict[Path, str]:
        report("Cortex-M3 kernels")
        fields = fields_of(curves)
        require_written_for("armv7m", _WRITTEN_FOR, fields)
        made = {f"ecc_{f.name}_armv7m.S": _assembly(f) for f in fields if "armv7m" in f.kernels}
        made["ecc_armv7m_fields.h"] = _header(fields)
        return {_FOLDER / name: contents for name, contents in made.items()}

    def search(self, curves: Sequence[Curve], effort: int, seed: int, only: str) -> None:
        """Nothing is stored: the allocator tries its few choices each time."""
