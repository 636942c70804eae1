"""The assembly files: each field's kernels and tables. ecc_avr_entries.h adds the entry points."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial

from ... import curves, ladders
from ...curves import Field
from .. import text
from ..schedules.formula import Op
from . import binary, extension, prime
from .builder import Kernel, Number, padded
from .frame import Compiled, compile_kernel
from .recipes import RECIPES

LIBRARY_FIELDS = [curves.find(name).field for name in ("secp160r1", "P-192", "P-256", "K-163")]
STUDY_FIELDS = [curve.field for curve in ladders.CURVES]
FIELDS = list(dict.fromkeys(f.with_short_radix for f in (*LIBRARY_FIELDS, *STUDY_FIELDS)))

Tables = list[tuple[int, ...]]


def _descriptions(field: Field) -> dict[str, Callable[..., Number]]:
    """The product is first: ecc_avr_entries.h runs into it."""
    if isinstance(field, ladders.Extension):
        return {f.__name__: f for f in (extension.mul, extension.sqr, extension.add, extension.sub)}
    if field.is_binary:
        return {f.__name__: f for f in (binary.mul, binary.sqr, binary.add)}
    products = {
        name: partial(function, recipe=RECIPES[field.name, name])
        for name, function in (("mul", prime.mul), ("sqr", prime.sqr))
    }
    others = [prime.add, prime.sub]
    if field.name in (known.name for known in LIBRARY_FIELDS):
        others += [prime.negate_if, prime.three_halves, prime.sub_twice]
    return {**products, **{f.__name__: f for f in others}}


def described(field: Field, name: str, function: Callable[..., Number], tables: Tables) -> Kernel:
    k = Kernel(tables=tables)
    operands = [k.operand(operand, field.size) for operand in ("a" if name == "sqr" else "ab")]
    k.output(padded(function(k, field, *operands), 4 * field.words))
    return k


@cache
def kernels(field: Field) -> tuple[Mapping[str, Compiled], Tables]:
    compiled, tables = {}, Tables()
    for name, function in _descriptions(field).items():
        kernel, recipe = described(field, name, function, tables), RECIPES.get((field.name, name))
        tries = (compile_kernel(kernel, seed) for seed in ([recipe.seed] if recipe else range(3)))
        compiled[name] = min(tries, key=lambda made: made.cycles)
    return compiled, tables


def file(field: Field) -> str:
    compiled, tables = kernels(field)
    frame_size = max(kernel.frame_size for kernel in compiled.values())
    has_far_part = any(kernel.has_far_part for kernel in compiled.values())
    lines = ['#include "../ecc_avr_entries.h"', ""]
    lines += [f".set ECC_OP_{op.name}, {op.value}" for op in Op]
    lines += [
        f"ECC_LINEAR_TABLE {field.name}, .Ltable{number}, {', '.join(map(hex, images))}"
        for number, images in enumerate(tables)
    ]
    has_extras = "negate_if" in compiled
    settings = field.name, 4 * field.words, frame_size, int(has_far_part), int(has_extras)
    lines += [f"ECC_ENTRIES {', '.join(map(str, settings))}"]
    for name, kernel in compiled.items():
        labels = [name, "sub"] if field.is_binary and name == "add" else [name]
        lines += ["", f"/* {kernel.cycles} cycles */", *(f"{field.name}_{x}:" for x in labels)]
        lines += (f"\t{line}" for line in kernel.lines)
    users = [f"ECC_USES_{field.name.upper()}"] * any(f.name == field.name for f in LIBRARY_FIELDS)
    users += ["ECC_CONF_STUDY"] * any(f.name == field.name for f in STUDY_FIELDS)
    condition = f"ECC_AVR && ({' || '.join(users)})"
    return text.document(__name__, '#include "ecc_target.h"', "", text.guarded(condition, lines))
