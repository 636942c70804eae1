"""The fields that have AVR kernels, and each kernel's description."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ... import curves
from ...curves import Field, ladders
from . import binary, extension, prime
from .builder import Kernel, Number, padded

LIBRARY_FIELDS = list(dict.fromkeys(c.field for c in curves.CURVES if "avr" in c.field.kernels))
STUDY_FIELDS = [curve.field for curve in ladders.CURVES]
FIELDS = list(dict.fromkeys(f.with_short_radix for f in (*LIBRARY_FIELDS, *STUDY_FIELDS)))

Tables = list[tuple[int, ...]]


def descriptions(field: Field) -> dict[str, Callable[..., Number]]:
    """The product is first: ecc_avr_entries.h runs into it."""
    functions: list[Callable[..., Number]] = [prime.mul, prime.sqr, prime.add, prime.sub]
    if isinstance(field, ladders.Extension):
        functions = [extension.mul, extension.sqr, extension.add, extension.sub]
    elif field.is_binary:
        functions = [binary.mul, binary.sqr, binary.add]
    elif field.name in (known.name for known in LIBRARY_FIELDS):
        functions += [prime.negate_if, prime.three_halves, prime.sub_twice]
    return {function.__name__: function for function in functions}


def described(field: Field, name: str, choices: Mapping[str, int], tables: Tables) -> Kernel:
    k = Kernel(tables=tables, choices=choices)
    operands = [k.operand(operand, field.size) for operand in ("a" if name == "sqr" else "ab")]
    k.output(padded(descriptions(field)[name](k, field, *operands), 4 * field.words))
    return k
