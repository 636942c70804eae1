"""Assembles a field's Cortex-M3 kernels, and puts each to its contract."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..chips.armv7m import calls, toolchain
from ..chips.elf import FlashImage
from ..codegen.formulas.formula import SELECTS, USES_DIGIT, Op
from ..curves import Field, NamedCurve
from ..targets.armv7m import PORT, Unicorn
from ..targets.firmware import Configuration
from .armv7m import Core
from .contracts import Contract
from .findings import Finding, attempt_all
from .memory import Array

_KERNEL = re.compile(r"^ECC_KERNEL (\w+)", re.MULTILINE)
_IN_THE_ENTRIES = (Op.COPY, *SELECTS, Op.GATHER)
_PLACES = (1, 4, 15)
"""Of r, a and b in a file of registers. They leave room for a table, and a gap after each."""


def _prove(image: FlashImage, field: Field, op: Op) -> None:
    """As a list of one step, and as C calls it."""
    for contract in Contract.cases(field, op):
        r, a, b = arrays = contract.arrays()
        file = Array("the registers", 0)
        for array, place in zip(arrays, _PLACES, strict=True):
            array.base, array.start = file.address.name, 4 * field.words * place
        steps = Array.of("the list", [int.from_bytes(bytes([op, *_PLACES]), "little"), Op.END])
        digit = contract.digit_in_memory
        core = Core(image, [*arrays, steps, digit])
        core.call(f"ecc_{field.name}_run", steps.address, file.address, digit.address, 1)
        contract.prove(r.contents())
        if op not in SELECTS:
            r, a, b = contract.arrays()
            b = digit if op in USES_DIGIT else b
            Core(image, [r, a, b]).call(
                f"ecc_{field.name}_apply", r.address, a.address, b.address, op
            )
            contract.prove(r.contents())


def prove(curve: NamedCurve, root: Path, only: str = "") -> list[Finding]:
    """With none for a field that is in portable C."""
    field, configuration = curve.field, replace(Configuration.of([curve]), root=root, port=PORT)
    sources = [x for x in configuration.sources if x.name == f"ecc_{field.name}_{PORT}.S"]
    if not sources:
        return []
    objects = toolchain.compiler().compile_all(
        sources, configuration.options(Unicorn.tools.library_flags)
    )
    image = toolchain.link([*calls.main_objects(), *objects], [f"ecc_{field.name}_apply"])
    ops = {op.name.lower(): op for op in Op}
    names = _KERNEL.findall(sources[0].read_text("utf-8"))
    if field.is_binary:  # its difference is the kernel for a sum, under a second label
        names.append("sub")
    names += [op.name.lower() for op in _IN_THE_ENTRIES]
    proofs = (
        (f"{field.name} {x}", partial(_prove, image, field, ops[x])) for x in names if x in ops
    )
    unknown = [Finding(f"{field.name} {x}", "no proof runs it") for x in names if x not in ops]
    return attempt_all(proofs, only) + unknown
