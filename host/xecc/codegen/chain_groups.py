"""The generated C for the study's groups of point operations (ecc_chain.h), as lists of steps."""

from __future__ import annotations

from collections.abc import Callable

from . import lists, text
from .formulas.groups import GROUPS, MAX_CORES, NUMBERS
from .formulas.steps import Step, registers_used
from .schedules import Schedules, Variant


def header(schedules: Schedules) -> str:
    steps = [step for v in schedules.groups for step in (*v.sequential(), *v.team_steps())]
    names = [f"ECC_GROUPS_{kind.upper()} = {number}" for kind, number in NUMBERS.items()]
    names += [f"ECC_GROUPS = {max(GROUPS) + 1}", f"ECC_GROUP_MAX_CORES = {MAX_CORES}"]
    names += [f"ECC_GROUP_REGISTERS = {registers_used(steps)}"]
    return text.header(__name__, "ecc_groups.h", ["enum {", *text.rows(names), "};"])


def _source(
    schedules: Schedules, signature: str, data: Callable[[Variant], list[str]]
) -> list[str]:
    """Each variant's data, and the function that picks one by its group and the curve's family."""
    lines, cases = [], []
    for variant in schedules.groups:
        is_used = " || ".join(f"ECC_USES_{family.name}" for family in variant.families)
        labels = [
            f"case KEY({number}, {family.name}):"
            for number, program in GROUPS.items()
            if program is variant.program
            for family in variant.families
        ]
        lines += ["", *text.guarded(is_used, data(variant))]
        cases += text.guarded(is_used, [f"    {' '.join(labels)} return {variant.name};"])
    key = ["", "#define KEY(group, family) ((group) + ECC_GROUPS * ECC_FAMILY_##family)"]
    finder = text.switch(signature, "group + ECC_GROUPS * (unsigned)curve->family", cases)
    return text.guarded("ECC_CONF_STUDY", [*lines, *key, *finder])


def sequential_source(schedules: Schedules) -> str:
    signature = "const ecc_step *ecc_group_steps(const ecc_curve *curve, unsigned group)"
    lines = _source(schedules, signature, lambda v: lists.array(v.name, v.sequential()))
    return text.document(__name__, '#include "ecc_chain.h"', lines)


def _team_lists(variant: Variant) -> list[str]:
    """A group runs once, so each core has a single list. Cores with the same list share it."""
    labels: dict[tuple[Step, ...], str] = {}
    lines, table = [f"#define NAME {variant.name}"], []
    for size in variant.teams()["scheduled"].sizes:
        arrays, row = [], []
        for core, script in enumerate(variant.scheduled(size)):
            steps = (*script.opening, *script.body, *script.closing)
            if steps and steps not in labels:
                labels[steps] = f"{core}_of_{size}"
                arrays += text.packed([f"SCRIPT({labels[steps]})", *lists.entries(steps), "END"])
            row.append(f"AT({labels[steps]})" if steps else "IDLE")
        lines += text.guarded(f"ABOVE({size - 1})", arrays) if arrays else []
        table.append(f"IF_{size}({' '.join(row)})")
    return [*lines, *text.packed(["TABLE", *table, "END_TABLE"], " "), "#undef NAME"]


def parallel_source(schedules: Schedules) -> str:
    signature = "const ecc_par_script *ecc_par_group(const ecc_curve *curve, unsigned group)"
    includes = '#include "ecc_par_chain.h"', '#include "ecc_par_group_macros.h"'
    return text.document(__name__, includes, _source(schedules, signature, _team_lists))
