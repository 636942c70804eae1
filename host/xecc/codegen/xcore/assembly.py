"""Each field's assembly files: its kernels, their entry points, and its curves' scripts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ...curves import Curve, Field, curve25519
from .. import text
from . import entries, listing, scripts
from .kernels import catalogue, cuts, loops
from .kernels.catalogue import symbol
from .kernels.compiled import Compiled
from .kernels.dual import borrowed
from .kernels.dual import catalogue as dual
from .kernels.instructions import Code, Instruction, Register, Symbol
from .schedules import VARIANTS_25519

_SHARES = ("mul_{I}_of_{N}", "sqr_{I}_of_{N}")


def function(name: str, kernel: Compiled, chips: str = "XS1") -> list[str]:
    lines = listing.lines(name, kernel.code, for_either_mode=kernel.serves_either_mode)
    return [f"/* {kernel.slots} slots on {chips} */", *text.function(name, kernel.stack_words, lines)]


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
    """A table scan that is a loop, and in a prime field a square that is only a product."""
    small = {symbol(field, "gather"): loops.gather(field.words)}
    if not field.is_binary:
        mul = catalogue.of(field).whole[symbol(field, "mul")]
        code: Code = [
            Instruction.of("mov", Register(2), Register(1)),
            Instruction.of("bu", Symbol(symbol(field, "mul"))),
        ]
        small[symbol(field, "sqr")] = replace(mul, code=code, slots=mul.slots + len(code))
    return small


def _file(field: Field, header: str, parts: Iterable[list[str]]) -> str:
    names = [f"#define FIELD {field.name}", f"#define ELEMENT_BYTES {4 * field.words}"]
    body = [*names, *(line for part in parts for line in ("", *part))]
    condition = f"ECC_XCORE_ASSEMBLY && ECC_USES_{field.name.upper()}"
    return text.document(__name__, f'#include "{header}"', "", text.guarded(condition, body))


def sequential_file(field: Field, curves: Sequence[Curve]) -> str:
    kernels = _kernels(catalogue.of(field).whole, _small_kernels(field))
    parts = [*entries.of(field), ["#if !ECC_DUAL_ISSUE"], *kernels, ["#endif"]]
    return _file(field, "ecc_script.h", [*parts, *scripts.for_each(curves, "ecc_scripts.h")])


def files_25519() -> tuple[str, str]:
    """For lib_ecc and for lib_ecc_par. The field has one set of scripts, so they stand here."""
    field, named = curve25519.FIELD, ["#define CURVE 25519"]
    kernels = _kernels(catalogue.of(field).whole, {})
    own = [*entries.of(field), ["#if !ECC_DUAL_ISSUE"], *kernels, ["#endif"]]
    return (
        _file(field, "ecc_script.h", [*own, named, *scripts.programs(VARIANTS_25519)]),
        _file(field, "ecc_par_script.h", [named, *scripts.schedules(VARIANTS_25519)]),
    )


def dual_file(field: Field) -> str:
    lines = (x for named in dual.of(field).items() for x in ("", *dual_function(*named)))
    condition = f"ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE && ECC_USES_{field.name.upper()}"
    return text.document(__name__, '#include "ecc_asm_dual.h"', "", text.guarded(condition, lines))


def _kernel_table(field: Field, name: str, lead: Sequence[str], helper: Sequence[str]) -> list[str]:
    """A row of kernels for each core of each count N. I is the core's index, and 0 is the lead."""
    shares, lines = catalogue.of(field).shares, []
    for n in cuts.CORE_COUNTS:
        names = (x.format(I=i, N=n) for i in range(n) for x in (helper if i else lead))
        words = ", ".join(shares.get(x, "0") for x in names)
        lines += text.guarded(f"ECC_PAR_CONF_MAX_CORES >= {n}", [f".long {words}"])
    return [f"KERNEL_TABLE({name})", *lines, f"END_KERNEL_TABLE({name})"]


def parallel_file(field: Field, curves: Sequence[Curve]) -> str:
    made = catalogue.of(field)
    shared = {name: borrowed.for_either_mode(kernel) for name, kernel in made.shared.items()}
    aliases = [
        f"#define {symbol(field, name)} {target}"
        for name, target in made.shares.items()
        if symbol(field, name) != target and int(name[-1]) <= scripts.MAX_SHARES
    ]
    return _file(
        field,
        "ecc_par_script.h",
        [
            *_kernels(shared, {}),
            _kernel_table(field, "led_kernels", ["lead_mul_of_{N}", "lead_sqr_of_{N}"], _SHARES),
            aliases,
            *scripts.for_each(curves, "ecc_par_all_scripts.h"),
        ],
    )


def _for_the_study(
    name: str,
    header: str,
    fields: Sequence[Field],
    own: Callable[[Field], list[str]],
    interpreters: Callable[[Field], list[str]],
) -> dict[str, str]:
    """By name. Fields of one kind have the same interpreters but for names, so those stand once."""
    made, lines = dict[str, str](), []
    for field in fields:
        shared = f"{name}_{'binary' if field.is_binary else 'prime'}.h"
        body = "\n".join(interpreters(field))
        (stack,) = set(re.findall(r"ECC_BY_ISSUE\(.*?\)", body))
        body = re.sub(rf"ecc_{field.name}_(\w+)", r"KERNEL(\1)", body.replace(stack, "STACK_WORDS"))
        body = text.document(__name__, re.sub(rf"\.L{field.name}_(\w+)", r"FIELD_LABEL(\1)", body))
        assert made.setdefault(shared, body) == body
        names = {"FIELD": field.name, "ELEMENT_BYTES": 4 * field.words, "STACK_WORDS": stack}
        defined = (f"#define {macro} {value}" for macro, value in names.items())
        part = [*defined, *own(field), f'#include "{shared}"', *(f"#undef {x}" for x in names)]
        lines += ["", *text.guarded(f"ECC_USES_{field.name.upper()}", part)]
    guarded = text.guarded("ECC_XCORE_ASSEMBLY && ECC_CONF_STUDY", lines)
    return made | {f"{name}.S": text.document(__name__, f'#include "{header}"', "", guarded)}


def study_files(fields: Sequence[Field]) -> dict[str, str]:
    return _for_the_study(
        "ecc_interpreters", "ecc_script.h", fields, lambda _: [], entries.plain_interpreter
    )


def parallel_study_files(fields: Sequence[Field]) -> dict[str, str]:
    row = [*_SHARES, "merge_of_{N}"]
    return _for_the_study(
        "ecc_par_interpreters",
        "ecc_par_script.h",
        fields,
        lambda field: _kernel_table(field, "forked_kernels", row, row),
        lambda field: [*entries.signalling_interpreter(field), *entries.stage_interpreter(field)],
    )


def stack_macro(name: str, fields: Sequence[Field], *, with_shares: bool) -> list[str]:
    """The deepest stack of the enabled fields' kernels."""

    def largest(whole: Callable[[Field], Mapping[str, Compiled]]) -> list[str]:
        def words(field: Field) -> int:
            kernels = {**whole(field), **(catalogue.of(field).shared if with_shares else {})}
            return max(kernel.stack_words for kernel in kernels.values())

        return text.largest(name, {f"ECC_USES_{x.name.upper()}": words(x) for x in fields})

    single = largest(lambda field: catalogue.of(field).whole)
    return ["#if ECC_DUAL_ISSUE", *largest(dual.of), "#else", *single, "#endif"]
