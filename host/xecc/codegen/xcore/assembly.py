"""Each field's assembly files: its kernels, their entry points, and its curves' scripts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...curves import Curve, Field
from .. import text
from . import entries, scripts
from .kernels import catalogue, cuts, loops, sha512
from .kernels.catalogue import symbol
from .kernels.compiled import Compiled, compile_best

_SHARES = ("mul_{I}_of_{N}", "sqr_{I}_of_{N}")


def _function(name: str, kernel: Compiled) -> list[str]:
    lines = (line.replace(".L", f".L{name}_") for line in kernel.lines)
    return [f"/* {kernel.slots} slots on XS1 */", *text.function(name, kernel.stack_words, lines)]


def _kernels(kernels: Mapping[str, Compiled], small: Mapping[str, Compiled]) -> list[list[str]]:
    """`small` has those that take other forms in the small configuration."""
    return [
        [
            "#if ECC_IS_SMALL",
            *_function(name, small[name]),
            "#else",
            *_function(name, kernel),
            "#endif",
        ]
        if name in small and small[name].lines != kernel.lines
        else _function(name, kernel)
        for name, kernel in kernels.items()
    ]


def _small_kernels(field: Field) -> dict[str, Compiled]:
    small = {symbol(field, "gather"): loops.gather(field.words)}
    if not field.is_binary:
        mul = catalogue.of(field).whole[symbol(field, "mul")]
        lines = ["mov r2,r1", f"bu {symbol(field, 'mul')}"]
        small[symbol(field, "sqr")] = replace(mul, lines=lines, slots=mul.slots + len(lines))
    return small


def sha512_file() -> str:
    steps = {"ecc_sha512_extend": sha512.extend(), "ecc_sha512_round": sha512.round_()}
    lines = (
        x for name, step in steps.items() for x in ("", *_function(name, compile_best([step], {})))
    )
    condition = "ECC_XCORE_ASSEMBLY && (ECC_CONF_SHA384 || ECC_CONF_SHA512)"
    return text.document(__name__, '#include "ecc_asm.h"', "", text.guarded(condition, lines))


def _file(field: Field, header: str, parts: Iterable[list[str]]) -> str:
    names = [f"#define FIELD {field.name}", f"#define ELEMENT_BYTES {4 * field.words}"]
    body = [*names, *(line for part in parts for line in ("", *part))]
    condition = f"ECC_XCORE_ASSEMBLY && ECC_USES_{field.name.upper()}"
    return text.document(__name__, f'#include "{header}"', "", text.guarded(condition, body))


def sequential_file(field: Field, curves: Sequence[Curve]) -> str:
    parts = [*entries.of(field), *_kernels(catalogue.of(field).whole, _small_kernels(field))]
    return _file(field, "ecc_script.h", [*parts, *scripts.for_each(curves, "ecc_scripts.h")])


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

    aliases = [
        f"#define {symbol(field, name)} {target}"
        for name, target in made.shares.items()
        if symbol(field, name) != target and int(name[-1]) <= scripts.MAX_SHARES
    ]
    return _file(
        field,
        "ecc_par_script.h",
        [
            *_kernels(made.shared, {}),
            _kernel_table(field, "led_kernels", ["lead_mul_of_{N}", "lead_sqr_of_{N}"], _SHARES),
            aliases,
            *scripts.for_each(curves, "ecc_par_all_scripts.h"),
        ],
    )


def _for_the_study(header: str, parts: Mapping[Field, list[list[str]]]) -> str:
    lines = []
    for field, own in parts.items():
        body = [f"#define FIELD {field.name}", *(x for part in own for x in part), "#undef FIELD"]
        lines += ["", *text.guarded(f"ECC_USES_{field.name.upper()}", body)]
    guarded = text.guarded("ECC_XCORE_ASSEMBLY && ECC_CONF_STUDY", lines)
    return text.document(__name__, f'#include "{header}"', "", guarded)


def study_file(fields: Sequence[Field]) -> str:
    return _for_the_study("ecc_script.h", {f: [entries.plain_interpreter(f)] for f in fields})


def parallel_study_file(fields: Sequence[Field]) -> str:
    row = [*_SHARES, "merge_of_{N}"]
    parts = {
        field: [
            _kernel_table(field, "forked_kernels", row, row),
            entries.signalling_interpreter(field),
            entries.stage_interpreter(field),
        ]
        for field in fields
    }
    return _for_the_study("ecc_par_script.h", parts)


def stack_macro(name: str, fields: Sequence[Field], *, with_shares: bool) -> list[str]:
    """The deepest stack of the enabled fields' kernels."""

    def words(field: Field) -> int:
        made = catalogue.of(field)
        kernels = {**made.whole, **(made.shared if with_shares else {})}
        return max(kernel.stack_words for kernel in kernels.values())

    return text.largest(name, {f"ECC_USES_{field.name.upper()}": words(field) for field in fields})
