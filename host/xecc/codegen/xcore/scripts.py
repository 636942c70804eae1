"""Steps as xCORE scripts: straight-line calls of the kernels, in the macros of ecc_script.h.

A script names no field, so its text stands once and is included for each curve that is enabled.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence

from ...curves import Curve
from .. import text
from ..formulas import staging
from ..formulas.formula import PRODUCTS, SELECTS, UNARY, USES_DIGIT, Op
from ..formulas.formulas import Family
from ..formulas.steps import Script, Step, registers_used
from .schedules import STAGED, VARIANTS, Variant, kernel_name, shared_ops

MAX_SHARES = staging.MAX_CORES


def for_each(curves: Sequence[Curve], header: str) -> list[list[str]]:
    def included(curve: Curve) -> list[str]:
        names = {"CURVE": curve.identifier, "FAMILY": f"ECC_FAMILY_{Family.of(curve).name}"}
        defined = [f"#define {name} {value}" for name, value in names.items()]
        return [*defined, f'#include "{header}"', *(f"#undef {name}" for name in names)]

    return [text.guarded(curve.option, included(curve)) for curve in curves]


def _pointers(step: Step) -> str:
    """A result that takes the place of the first operand needs one load less."""
    operands = [step.a] if step.op in UNARY else [step.a, step.b]
    names = "AB"[: len(operands)]
    if step.share and step.op is Op.REDUCE:
        return f"FROM_BUFFER({step.r},{step.a})"
    if step.share:
        return f"TO_BUFFER({step.r})ONLY_{names}({','.join(map(str, operands))})"
    if step.r == step.a:
        return f"{names}({','.join(map(str, operands))})"
    return f"R{names}({','.join(map(str, [step.r, *operands]))})"


def _step(variant: Variant, step: Step, is_alone: bool) -> str:
    """Only in a script for one core can lib_ecc_par give a product another meaning."""
    waits = "".join(f"WAIT({peer})" for peer in step.waits)
    signals = "".join(f"SIGNAL({peer})" for peer in step.signals)
    if step.op is Op.NOTHING:
        return waits + signals
    kernel = kernel_name(variant.field, step.op)
    if step.share:
        own = f"{kernel}_{step.share.index}" if step.op in PRODUCTS else "merge"
        kernel = f"{own}_of_{step.share.count}"
    macro = "PRODUCT" if step.op in shared_ops(variant.field) and is_alone else "STEP"
    digit = "DIGIT" if step.op in USES_DIGIT else ""
    assert step.op not in SELECTS[1:], "a script selects by bit 0 alone"
    return (
        f"{macro}({kernel},{_pointers(step)}{digit}{' ' * bool(digit and waits)}{waits}){signals}"
    )


def pointers_set(steps: Iterable[Step]) -> int:
    """They are set four at a time."""
    return -(-registers_used(steps) // 4) * 4


def _script(variant: Variant, script: Script, repeats: bool, is_alone: bool = False) -> list[str]:
    """All but its label. The word SELF stands for that."""

    def each(steps: Sequence[Step]) -> list[str]:
        return [_step(variant, step, is_alone) for step in steps]

    has_digit = any(step.op in USES_DIGIT for step in script.body)
    words = [*each(script.opening), f"BEGIN({pointers_set(script.body) // 4})"]
    words += [*["REPEAT(SELF)"] * repeats, *["NEXT_DIGIT"] * has_digit, *each(script.body)]
    words += [*["AGAIN(SELF)"] * repeats, *each(script.closing), "END"]
    return textwrap.wrap(" ".join(words), 100, break_long_words=False)


def _labelled(label: str, lines: Sequence[str]) -> list[str]:
    return [f"SCRIPT({label})", *(line.replace("SELF", label) for line in lines)]


def _for_its_families(variant: Variant, lines: list[str]) -> list[str]:
    condition = " || ".join(f"FAMILY == ECC_FAMILY_{family.name}" for family in variant.families)
    return ["", *(text.guarded(condition, lines) if condition else lines)]


def _program(variant: Variant) -> list[str]:
    name, script = (
        variant.program.name,
        _script(variant, Script([], variant.sequential(), []), True, is_alone=True),
    )
    return _for_its_families(
        variant, [f"PROGRAM({name})", *_labelled(name, script), f"END_PROGRAM({name})"]
    )


def sequential_header() -> str:
    """lib_ecc_par includes it too, with other macros, to share the products of some."""
    staged = [line for variant in STAGED for line in _program(variant)]
    others = (v for v in VARIANTS if v.program.sequential and not v.program.staged)
    unsplit = [line for variant in others for line in _program(variant)]
    return text.document(__name__, staged, "", text.guarded("!SHARES_PRODUCTS", unsplit))


def _schedules(
    variant: Variant, kind: str, counts: range, make: Callable[[int], list[Script]]
) -> list[str]:
    """The scripts, and a table of them by seat. Two seats with the same script share it."""
    name, labels = f"{kind}_{variant.program.name}", dict[tuple[str, ...], str]()
    users, table = dict[tuple[str, ...], list[int]](), []

    def is_used(by: Sequence[int]) -> str:
        return "1" if counts[-1] in by else "||".join(f"ECC_PAR_MAY_USE({n})" for n in by)

    for cores in counts:
        row = []
        for core, script in enumerate(make(cores)):
            if script.is_idle:
                row.append("IDLE")
                continue
            lines = tuple(_script(variant, script, variant.program.is_loop))
            row.append(f"SEAT({labels.setdefault(lines, f'{name}_{core}_of_{cores}')})")
            users.setdefault(lines, []).append(cores)
        either = [f"#if {is_used([cores])}", " ".join(row), "#else", " ".join(["IDLE"] * cores)]
        table += text.guarded(f"ECC_PAR_WIDEST >= {cores}", [*either, "#endif"])
    code = []
    for lines, by in users.items():
        condition = f"ECC_PAR_WIDEST >= {by[0]} && ({is_used(by)})".removesuffix(" && (1)")
        code += text.guarded(condition, _labelled(labels[lines], lines))
    return _for_its_families(
        variant, [f"SCHEDULES({name})", *code, f"SEATS({name})", *table, f"END_SCHEDULES({name})"]
    )


def programs(variants: Sequence[Variant]) -> list[list[str]]:
    return [_program(variant) for variant in variants if variant.program.sequential]


def schedules(variants: Sequence[Variant]) -> list[list[str]]:
    return [_schedules(v, kind, *shape) for v in variants for kind, shape in v.shapes().items()]


def parallel_header() -> str:
    return text.document(__name__, *schedules(VARIANTS))
