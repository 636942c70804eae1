"""The assembly files: each field's kernels and tables. ecc_avr_entries.h adds the entry points."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ...curves import Field
from .. import text
from ..formulas.formula import Op
from . import idioms, recipes
from .catalogue import LIBRARY_FIELDS, STUDY_FIELDS, Tables, described, descriptions
from .frame import Compiled, compile_kernel


@cache
def kernels(field: Field) -> tuple[Mapping[str, Compiled], Tables]:
    compiled, tables = {}, Tables()
    for name in descriptions(field):
        choices, seeds = recipes.stored(field, name)
        compiled[name] = compile_kernel(described(field, name, choices, tables), seeds)
    return compiled, tables


def file(field: Field) -> str:
    compiled, tables = kernels(field)
    frame_size = max(kernel.frame_size for kernel in compiled.values())
    lines = ['#include "avr/ecc_avr_entries.h"', ""]
    lines += [f".set ECC_OP_{op.name}, {op.value}" for op in Op]
    lines += [
        f"ECC_LINEAR_TABLE {field.name}, .Ltable{number}, {', '.join(map(hex, images))}"
        for number, images in enumerate(tables)
    ]
    has_extras = "negate_if" in compiled
    settings = field.name, 4 * field.words, frame_size, int(has_extras)
    lines += [f"ECC_ENTRIES {', '.join(map(str, settings))}"]
    for name, kernel in compiled.items():
        labels = [name, "sub"] if field.is_binary and name == "add" else [name]
        lines += ["", f"/* {kernel.cycles} cycles */", *(f"{field.name}_{x}:" for x in labels)]
        lines += text.indented(idioms.shortened(kernel.lines))
    flags = {f"ECC_USES_{field.name.upper()}": LIBRARY_FIELDS, "ECC_CONF_STUDY": STUDY_FIELDS}
    users = [flag for flag, fields in flags.items() if any(f.name == field.name for f in fields)]
    condition = f"ECC_AVR && ({' || '.join(users)})"
    return text.document(__name__, '#include "ecc_target.h"', "", text.guarded(condition, lines))
