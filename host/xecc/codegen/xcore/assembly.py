"""Each field's assembly files: its kernels, their entry points, and its curves' scripts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ...curves import Field, FieldKind, NamedCurve
from .. import text
from ..formulas.formula import FUSED, SELECTS, Op
from ..formulas.formulas import Family
from ..lists import TeamOp
from ..schedules import COLUMN_CORES, STAGE_CORES
from . import entries, listing
from .costs import kernel_name
from .kernels import catalogue, loops, nist
from .kernels.catalogue import symbol
from .kernels.compiled import Compiled, compile_best
from .kernels.dual import borrowed
from .kernels.dual import catalogue as dual
from .kernels.instructions import Code, Instruction, Register, Symbol
from .kernels.prime import sub_twice_by_calls

_SHARES = ("mul_{I}_of_{N}", "sqr_{I}_of_{N}")
_ROW_MACROS = {(2, 2): "MS", (2, 1): "M", (3, 3): "MSR", (3, 2): "MR"}
"""Those of ecc_par_script.h, by the width of a row and how many kernels it has."""


def function(name: str, kernel: Compiled, chips: str = "XS1") -> list[str]:
    lines = listing.lines(name, kernel.code, for_either_mode=kernel.serves_either_mode)
    return [
        f"/* {kernel.slots} slots on {chips} */",
        *text.function(name, kernel.stack_words, lines),
    ]


def dual_function(name: str, kernel: Compiled) -> list[str]:
    """It starts a line of code, so that its fetch no-ops are the ones that were counted."""
    comment, first, *rest = function(name, kernel, "XS2 and XS3")
    return [comment, first.replace("ECC_FUNCTION", "ECC_KERNEL"), *rest]


def _kernels(kernels: Mapping[str, Compiled], small: Mapping[str, Compiled]) -> list[list[str]]:
    """`small` has those that take other forms in the small configuration."""
    return [
        [
            "#if ECC_IS_SMALL",
            *function(name, small[name]),
            "#else",
            *function(name, kernel),
            "#endif",
        ]
        if name in small and small[name].code != kernel.code
        else function(name, kernel)
        for name, kernel in kernels.items()
    ]


def _small_kernels(field: Field) -> dict[str, Compiled]:
    """A table scan is a loop. In a prime field a square is a product, and a - 2b two calls."""
    if field.kind is FieldKind.F25519:
        return {}
    small = {symbol(field, "gather"): loops.gather(field.words)}
    if not field.is_binary:
        whole = catalogue.of(field).whole
        mul = whole[symbol(field, "mul")]
        by_calls = compile_best([sub_twice_by_calls(field, symbol(field, "sub"))], whole)
        # The stacks that a kernel's callers declare go by the full forms.
        if by_calls.stack_words <= mul.stack_words:
            small[symbol(field, "sub_twice")] = by_calls
        code: Code = [
            Instruction.of("mov", Register(2), Register(1)),
            Instruction.of("bu", Symbol(symbol(field, "mul"))),
        ]
        small[symbol(field, "sqr")] = replace(mul, code=code, slots=mul.slots + len(code))
    return small


def _names(field: Field) -> dict[str, object]:
    return {"FIELD": field.name, "ELEMENT_BYTES": 4 * field.words}


def _with_macros(names: Mapping[str, object], lines: Iterable[str]) -> list[str]:
    defined = (f"#define {name} {value}" for name, value in names.items())
    return [*defined, *lines, *(f"#undef {name}" for name in names)]


def _file(field: Field, header: str, parts: Iterable[list[str]]) -> str:
    names = _names(field) | {"FUSED": "IN_ONE_KERNEL" if field.is_fused else "IN_TWO_STEPS"}
    body = _with_macros(names, [line for part in parts for line in ("", *part)])
    condition = f"ECC_XCORE_ASSEMBLY && ECC_USES_{field.name.upper()}"
    return text.document(__name__, f'#include "{header}"', "", text.guarded(condition, body))


def _scripts(curve: NamedCurve, header: str) -> list[str]:
    """The steps name no field, so their text stands once, and each enabled curve includes it."""
    family = Family.of(curve)
    is_alone = family is Family.CURVE25519  # X25519 and Ed25519 are two forms of one curve
    names = {"CURVE": "curve25519" if is_alone else curve.identifier, "FAMILY": family.name}
    lines = _with_macros(names, [f'#include "{header}"'])
    return lines if is_alone else text.guarded(curve.option, lines)


def sequential_file(field: Field, curves: Sequence[NamedCurve]) -> str:
    kernels = _kernels(catalogue.of(field).whole, _small_kernels(field))
    parts = [*entries.of(field), ["#if !ECC_DUAL_ISSUE"], *kernels, ["#endif"]]
    return _file(field, "ecc_script.h", [*parts, *(_scripts(c, "ecc_steps.h") for c in curves)])


def dual_file(field: Field) -> str:
    lines = (x for named in dual.of(field).items() for x in ("", *dual_function(*named)))
    condition = f"ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE && ECC_USES_{field.name.upper()}"
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", text.guarded(condition, lines))


def _kernel_table(field: Field, name: str, lead: Sequence[str], helper: Sequence[str]) -> list[str]:
    """A row of kernels for each core of each count N. I is the core's index, and 0 is the lead."""
    shares, prefix, lines = catalogue.of(field).shares, symbol(field, ""), []
    for n in COLUMN_CORES:
        rows = ([x.format(I=i, N=n) for x in (helper if i else lead)] for i in range(n))
        known = ([shares[x].removeprefix(prefix) for x in row if x in shares] for row in rows)
        macros = (f"{_ROW_MACROS[len(lead), len(row)]}({','.join(row)})" for row in known)
        lines += text.guarded(f"HAS({n})", text.packed(macros, " "))
    return [f"KERNEL_TABLE({name})", *lines, f"END_KERNEL_TABLE({name})"]


def _column_kernels(field: Field) -> list[list[str]]:
    """The kernels, the table from which a team takes them, and the names that stages call."""
    made = catalogue.of(field)
    shared = {name: borrowed.for_either_mode(kernel) for name, kernel in made.shared.items()}
    leads = "lead_mul_of_{N}", "lead_sqr_of_{N}"
    aliases = [
        f"#define {symbol(field, name)} {target}"
        for name, target in made.shares.items()
        if symbol(field, name) != target and int(name[-1]) in STAGE_CORES
    ]
    return [*_kernels(shared, {}), _kernel_table(field, "team_kernels", leads, _SHARES), aliases]


def parallel_file(field: Field, curves: Sequence[NamedCurve]) -> str:
    columns = _column_kernels(field) if field.has_shared_columns else []
    scripts = (_scripts(curve, "ecc_par_all_scripts.h") for curve in curves)
    return _file(field, "ecc_par_script.h", [*columns, *scripts])


def _for_the_study(header: str, fields: Sequence[Field], own: Callable[[Field], list[str]]) -> str:
    lines = []
    for field in fields:
        named = _with_macros(_names(field), own(field))
        lines += ["", *text.guarded(f"ECC_USES_{field.name.upper()}", named)]
    guarded = text.guarded("ECC_XCORE_ASSEMBLY && ECC_CONF_STUDY", lines)
    return text.document(__name__, f'#include "{header}"', "", guarded)


def _table_by_op(field: Field) -> list[str]:
    """What the interpreter calls for each operation. It is 0 for one that no list has."""
    whole = catalogue.of(field).whole
    unlisted = Op.SCATTER, Op.REDUCE, Op.TIMES_6, *FUSED
    symbols = {op: symbol(field, kernel_name(field, op)) for op in Op if op not in unlisted}
    by_number: dict[int, str] = {op: name for op, name in symbols.items() if name in whole}
    by_number |= {op: f"ecc_interpret_{op.name.lower()}" for op in SELECTS[1:]}
    by_number[Op.GATHER] = f"IF_TABLES({by_number[Op.GATHER]})"
    stops = Op.END, TeamOp.MUL_SHARE, TeamOp.SQR_SHARE, TeamOp.MERGE
    by_number |= dict.fromkeys(stops, "ecc_interpret_stop")
    words = [by_number.get(number, "0") for number in range(max(TeamOp) + 1)]
    rows = (".long " + ",".join(words[at : at + 4]) for at in range(0, len(words), 4))
    return ["INTERPRETER", *text.indented(rows), "END_INTERPRETER"]


def kernels_by_op(fields: Sequence[Field]) -> str:
    return _for_the_study("../ecc_interpret_xcore.h", fields, _table_by_op)


def forked_kernels(fields: Sequence[Field]) -> str:
    row = [*_SHARES, "merge_of_{N}"]
    return _for_the_study(
        "ecc_par_script.h", fields, lambda field: _kernel_table(field, "forked_kernels", row, row)
    )


def _nist_kernels(field: Field) -> list[str]:
    single, paired = builds = [nist.of(field, is_dual=x) for x in (False, True)]
    callees = {op: symbol(field, f"nist_{op.name.lower()}") for op in (Op.MUL, Op.REDUCE)}
    return [
        *entries.apply(symbol(field, "nist_apply"), callees, builds),
        "#if ECC_DUAL_ISSUE",
        *(line for named in paired.items() for line in dual_function(*named)),
        "#else",
        *(line for named in single.items() for line in function(*named)),
        "#endif",
    ]


def nist_kernels(fields: Sequence[Field]) -> str:
    chosen = [field for field in fields if "nist" in field.kernels]
    return _for_the_study("ecc_script.h", chosen, _nist_kernels)
