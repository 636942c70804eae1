"""The generated C of X25519 and Ed25519: constants, the comb's tables, and the formulas' steps."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from ..curves.curve25519 import EDWARDS_D, FIELD, ORDER, base_multiple
from . import combs, lists, text
from .formulas.formula import TABLES, Register
from .formulas.steps import registers_used
from .xcore.schedules import VARIANTS_25519, Variant

_P = FIELD.modulus
_DIGITS = 64
_SEQUENTIAL = [variant for variant in VARIANTS_25519 if variant.program.sequential]
_SCHEDULED = [variant for variant in VARIANTS_25519 if variant.program.scheduled]


def _rows(values: Iterable[int]) -> list[str]:
    return text.rows(word for value in values for word in text.words(value, 256))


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
    constants = _P, EDWARDS_D, pow(2, (_P - 1) // 4, _P)
    group = f".order = order, .order_inverse = {pow(-ORDER, -1, 1 << 32):#x}, .order_bits = 253,"
    lines = [
        *("const ecc_word ECC_ROM ecc_25519_constants[] = {", *_rows(constants), "};"),
        *("static const ecc_word ECC_ROM order[] = {", *_rows([ORDER, 2**512 % ORDER]), "};"),
        *(
            "const ecc_curve ECC_ROM ecc_25519_group = {",
            group,
            ".order_words = 8, .order_size = 32};",
        ),
        *("const ecc_word ECC_ALIGNED ECC_ROM ecc_edwards_comb_points[] = {", *points, "};"),
    ]
    guarded = text.guarded("ECC_USES_25519", lines)
    return text.document(__name__, '#include "ecc_edwards.h"', "", guarded)


def _finder(variant: Variant, result: str, kind: str) -> list[str]:
    """A macro that gives a script's address, or else that of a list."""
    name = kind + variant.name
    finder = f"ecc_script_{name}_25519"
    compiled = [
        f"const void *{finder}(void);",
        f"#define ECC_{name.upper()} (({result} *){finder}())",
    ]
    listed = [f"extern {result} *const ecc_{name};", f"#define ECC_{name.upper()} ecc_{name}"]
    lines = ["#if ECC_HAS_SCRIPTS", *compiled, "#else", *listed, "#endif"]
    return ["", text.comment(variant.program.summary), *lines]


def sequential_header() -> str:
    needed = max(registers_used(variant.sequential()) for variant in _SEQUENTIAL)
    assert needed <= Register.TABLE_X, "a one-core program would overwrite the tables"
    lines = ['#include "ecc_programs.h"', "", f"enum {{ ECC_25519_REGISTERS = {needed} }};"]
    finders = (_finder(variant, "const ecc_program", "") for variant in _SEQUENTIAL)
    return text.header(__name__, "ecc_25519_programs.h", lines, *finders)


def _lists(header: str, lines: Iterable[str]) -> str:
    guarded = text.guarded("ECC_USES_25519 && !ECC_HAS_SCRIPTS", lines)
    return text.document(__name__, f'#include "{header}"', "", guarded)


def sequential_source() -> str:
    lines = []
    for variant in _SEQUENTIAL:
        lines += lists.array(variant.name, variant.sequential())
        lines += [f"const ecc_program *const ecc_{variant.name} = {variant.name};"]
    return _lists("ecc_25519_programs.h", lines)


def parallel_header() -> str:
    lines = ['#include "ecc_25519_programs.h"', '#include "ecc_par_team.h"']
    for variant in _SCHEDULED:
        steps = [*variant.shared_steps(), *variant.sequential()]
        count = max(registers_used(steps), TABLES.stop * variant.formula.uses_tables)
        lines += _finder(variant, "const ecc_par_script", "scheduled_")
        lines += [f"enum {{ ECC_PAR_REGISTERS_{variant.name.upper()} = {count} }};"]
    return text.header(__name__, "ecc_par_25519_schedules.h", lines)


def parallel_source() -> str:
    lines = [lists.END_MACRO]
    for variant in _SCHEDULED:
        lines += lists.schedules(variant.name, *variant.shapes()["scheduled"])
        lines += [f"const ecc_par_script *const ecc_scheduled_{variant.name} = {variant.name};"]
    return _lists("ecc_par_25519_schedules.h", lines)
