"""The generated C of X25519 and Ed25519: their field, their group and the comb's tables."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from ..curves.curve25519 import EDWARDS_D, FIELD, ORDER, base_multiple
from . import combs, text

_P = FIELD.modulus
_DIGITS = 64


def _rows(values: Iterable[int]) -> list[str]:
    return [text.element(value, FIELD.words) for value in values]


def _block(block: int) -> list[str]:
    """The affine entries of its 8 sums of four teeth, as three tables. ecc_comb.h has the order."""
    first = block * _DIGITS // max(combs.BLOCK_COUNTS)
    *lower, top = (1 << first + tooth * _DIGITS for tooth in range(combs.TEETH))
    sums = (top + sum(x) for x in itertools.product(*((-t, t) for t in reversed(lower))))
    half = (_P + 1) // 2
    entries = [
        ((y + x) * half, (y - x) * half, EDWARDS_D * x * y) for x, y in map(base_multiple, sums)
    ]
    return _rows(entry[table] % _P for table in range(3) for entry in entries)


def tables_source() -> str:
    points = _block(0)
    for block in range(1, max(combs.BLOCK_COUNTS)):
        needed = max(combs.BLOCK_COUNTS) // (block & -block)
        points += text.guarded(f"ECC_CONF_COMB_BLOCKS >= {needed}", _block(block))
    constants = _P, EDWARDS_D, 2 * EDWARDS_D % _P, pow(2, (_P - 1) // 4, _P)
    group = f".order = order, .order_inverse = {pow(-ORDER, -1, 1 << 32):#x}, .order_bits = 253,"
    field = f".bits = 255, .words = {FIELD.words}, .size = {FIELD.size}, .kind = ECC_FIELD_F25519"
    lines = [
        text.element_macro(FIELD.words),
        *("const ecc_field ecc_25519_field = {", f"\t{field}}};"),
        *("const ecc_word ECC_ROM ecc_25519_constants[] = {", *_rows(constants), "};"),
        *("static const ecc_word ECC_ROM order[] = {", *_rows([ORDER, 2**512 % ORDER]), "};"),
        *(
            "const ecc_curve ECC_ROM ecc_25519_group = {",
            f"\t{group}",
            "\t.order_words = 8, .order_size = 32};",
        ),
        *("const ecc_word ECC_ALIGNED ECC_ROM ecc_edwards_comb_points[] = {", *points, "};"),
    ]
    guarded = text.guarded("ECC_USES_CURVE25519", lines)
    return text.document(__name__, '#include "ecc_edwards.h"', "", guarded)
