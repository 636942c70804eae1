"""The generated C that finds each formula's steps: for one core, and for each way to share it.

On xCORE those are the scripts of xcore/scripts.py, and elsewhere the lists of lists.py.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ..curves import Curve
from . import lists, text
from .formulas.formula import PRODUCTS, TABLES, Register
from .formulas.formulas import PROGRAMS, WINDOW_BITS, Family, Program
from .formulas.groups import GROUPS, MAX_CORES, NUMBERS
from .formulas.steps import Step, registers_used
from .xcore.schedules import GROUP_VARIANTS, STAGE_CORES, STAGED, VARIANTS, Variant

_ON_CURVE = "(const ecc_curve *curve)"
_SEQUENTIAL = [variant for variant in VARIANTS if variant.program.sequential]


def _is_used(variant: Variant) -> str:
    return " || ".join(f"ECC_USES_{family.name}" for family in variant.families)


def _variants_of(program: Program) -> list[Variant]:
    return [variant for variant in (*VARIANTS, *GROUP_VARIANTS) if variant.program is program]


def _listed(
    signature: str, program: Program, prefix: str, data: Callable[[Variant, str], list[str]]
) -> list[str]:
    """Each variant's data, and a function that picks among them."""
    lines, cases = [], []
    for variant in _variants_of(program):
        name = prefix + variant.name
        labels = " ".join(f"case ECC_FAMILY_{family.name}:" for family in variant.families)
        lines += ["", *text.guarded(_is_used(variant), data(variant, name))]
        cases += text.guarded(_is_used(variant), [f"    {labels} return {name};"])
    return lines + text.switch(signature, "curve->family", cases)


def _compiled(signature: str, program: Program, name: str) -> list[str]:
    cases = (f"    ECC_FOR_{f.name}_CURVES(ECC_CASE_OF_SCRIPT, {name})" for f in program.families)
    return text.switch(signature, "curve->number", cases)


def _either(compiled: list[str], listed: list[str]) -> list[str]:
    return ["", "#if ECC_HAS_SCRIPTS", *compiled, "#else", *listed, "#endif"]


def _sequential_lists(signature: str, program: Program) -> list[str]:
    return _listed(signature, program, "", lambda v, name: lists.array(name, v.sequential()))


def _program_signature(program: Program) -> str:
    return f"const ecc_program *ecc_program_{program.name}{_ON_CURVE}"


def _registers(variant: Variant, steps: Iterable[Step]) -> int:
    return max(registers_used(steps), TABLES.stop if variant.formula.uses_tables else 0)


def sequential_header() -> str:
    needed = max(step.r + 1 for variant in _SEQUENTIAL for step in variant.sequential())
    assert needed <= Register.TABLE_X, "a one-core program would overwrite the tables"
    names = [f"ECC_{register.name} = {register.value}" for register in Register]
    names += [f"ECC_REGISTERS = {needed}", f"ECC_REGISTERS_WITH_TABLES = {TABLES.stop}"]
    for name in ("comb_double", "comb_add", "lambda_add"):
        steps = (step for v in _SEQUENTIAL if v.program.name == name for step in v.sequential())
        names.append(f"ECC_REGISTERS_{name.upper()} = {max(step.r + 1 for step in steps)}")
    lines = ['#include "ecc_curve.h"', '#include "ecc_run.h"', ""]
    lines += ["enum {", *text.rows([*names, f"ECC_WINDOW_BITS = {WINDOW_BITS}"]), "};"]
    for program in (program for program in PROGRAMS if program.sequential):
        lines += ["", text.comment(program.summary), _program_signature(program) + ";"]
    return text.header(__name__, "ecc_programs.h", lines)


def sequential_source() -> str:
    parts = (
        _either(_compiled(signature, p, p.name), _sequential_lists(signature, p))
        for p in PROGRAMS
        if p.sequential and (signature := _program_signature(p))
    )
    return text.document(__name__, '#include "ecc_programs.h"', *parts)


def _kinds(program: Program) -> list[str]:
    return list(_variants_of(program)[0].shapes())


def _schedule_signature(program: Program, kind: str) -> str:
    return f"const ecc_par_script *ecc_par_{kind}_{program.name}{_ON_CURVE}"


def _sharing_ladders(curves: Sequence[Curve]) -> list[str]:
    """For the public API, which takes the ladder on the curves of one family.

    B-571 would gain too, but with the 13 KB of its kernels would not leave 16 KB of a startKIT.
    """
    (ladder,) = (v for v in STAGED if v.program.name == "ladder" and Family.RANDOM in v.families)
    most = max(STAGE_CORES)
    own = (
        c
        for c in curves
        if Family.of(c) is Family.RANDOM
        and c.field.bits < 571
        and ladder.columns_beat_schedule(c.field, most)
    )
    tests = [
        f"ECC_WITH_CURVE_{c.identifier.upper()}(|| (curve)->number == {c.number})" for c in own
    ]
    return [
        text.comment(
            f"Whether, on {most} cores, stages that share columns beat the ladder's schedule."
        ),
        " \\\n    ".join(["#define ECC_PAR_LADDER_SHARES_COLUMNS(curve) (0", *tests]) + ")",
    ]


def parallel_header(curves: Sequence[Curve]) -> str:
    def registers_for(variants: Sequence[Variant], widest: int) -> int:
        return max(_registers(v, v.shared_steps(widest)) for v in variants)

    def sizes(variants: Sequence[Variant]) -> tuple[str, int]:
        """The registers and the buffers that any of their shapes needs."""
        steps = (step for variant in variants for step in variant.shared_steps())
        buffers = (step.r + 1 for step in steps if step.share and step.op in PRODUCTS)
        four, five = (registers_for(variants, widest) for widest in (4, 5))
        registers = f"ECC_PAR_WIDEST > 4 ? {five} : {four}" if five > four else str(four)
        return registers, max(buffers, default=1)

    most, buffers = sizes(STAGED)
    assert registers_for(STAGED, 4) >= max(_registers(v, v.sequential()) for v in STAGED)
    lines = ['#include "ecc_par_ways.h"', '#include "ecc_programs.h"', ""]
    lines += ["/* Enough for any split of any program. */"]
    lines += [f"enum {{ ECC_PAR_SPLIT_REGISTERS = {most}, ECC_PAR_BUFFERS = {buffers} }};"]
    for program in (program for program in PROGRAMS if _kinds(program)):
        lines += ["", text.comment(program.summary)]
        (registers, buffers), name = sizes(_variants_of(program)), program.name.upper()
        names = f"ECC_PAR_REGISTERS_{name} = {registers}, ECC_PAR_BUFFERS_{name} = {buffers}"
        lines += [f"enum {{ {names} }};"]
        lines += [_schedule_signature(program, kind) + ";" for kind in _kinds(program)]
        lines += [f"ECC_PAR_DECLARE_WAYS({program.name})"] * program.staged
    return text.header(__name__, "ecc_par_schedules.h", lines, "", _sharing_ladders(curves))


def _schedule_lists(signature: str, program: Program, kind: str) -> list[str]:
    def data(variant: Variant, name: str) -> list[str]:
        return lists.schedules(name, *variant.shapes()[kind])

    return _listed(signature, program, f"{kind}_", data)


def _gains(program: Program, curves: Sequence[Curve]) -> list[str]:
    """A bit for each count of cores on which the curve's stages are faster with shared columns."""
    cases = []
    for curve in curves:
        for variant in (v for v in _variants_of(program) if Family.of(curve) in v.families):
            mask = sum(variant.gains_by_columns(curve.field, n) << n for n in STAGE_CORES)
            cases += text.guarded(
                curve.option, [f"    case {curve.number}: return {mask:#x};"]
            ) * bool(mask)
    return text.switch(f"unsigned ecc_par_gains_{program.name}{_ON_CURVE}", "curve->number", cases)


def _split_functions(program: Program, curves: Sequence[Curve]) -> list[str]:
    """The parts of ECC_PAR_DECLARE_WAYS, but for the lists."""
    name, lines = program.name, _gains(program, curves)
    for role in ("lead", "help"):
        signature = f"ecc_par_script ecc_par_{role}_{name}{_ON_CURVE}"
        same = ["", f"{signature} {{", f"    return ecc_program_{name}(curve);", "}"]
        lines += _either(_compiled(signature, program, f"{role}_{name}"), same)
    for kind in ("stages", "mixed"):
        signature = _schedule_signature(program, kind)
        same = ["", f"{signature} {{", f"    return ecc_par_listed_{kind}_{name}(curve);", "}"]
        lines += _either(_compiled(signature, program, f"{kind}_{name}"), same)
    return lines


def parallel_source(curves: Sequence[Curve]) -> str:
    lines = []
    for program in PROGRAMS:
        if program.scheduled:
            signature = _schedule_signature(program, "scheduled")
            compiled = _compiled(signature, program, f"scheduled_{program.name}")
            lines += _either(compiled, _schedule_lists(signature, program, "scheduled"))
        if program.staged:
            lines += _split_functions(program, curves)
    listed = text.guarded("!ECC_HAS_SCRIPTS", ['#include "ecc_par_listed.h"'])
    return text.document(__name__, '#include "ecc_par_schedules.h"', lists.END_MACRO, listed, lines)


def listed_splits() -> str:
    """A processor without scripts runs these. The study's forked splits walk them on any."""
    lines = []
    for program in (program for program in PROGRAMS if program.staged):
        signature = f"const ecc_step *ecc_par_listed_{program.name}{_ON_CURVE}"
        lines += _sequential_lists(signature, program)
        for kind in ("stages", "mixed"):
            lines += _schedule_lists(_schedule_signature(program, f"listed_{kind}"), program, kind)
    note = text.comment("Definitions, so one file of a build includes this.")
    return text.document(__name__, note, '#include "ecc_par_schedules.h"', lists.END_MACRO, lines)


def groups_header() -> str:
    steps = [s for v in GROUP_VARIANTS for s in (*v.sequential(), *v.shared_steps())]
    names = [f"ECC_GROUPS_{kind.upper()} = {number}" for kind, number in NUMBERS.items()]
    names += [f"ECC_GROUPS = {max(GROUPS) + 1}", f"ECC_GROUP_MAX_CORES = {MAX_CORES}"]
    names += [f"ECC_GROUP_REGISTERS = {registers_used(steps)}"]
    return text.header(__name__, "ecc_groups.h", ["enum {", *text.rows(names), "};"])


def _groups_source(
    header: str, result: str, name: str, function: Callable[[str, Program], list[str]]
) -> str:
    programs = dict.fromkeys(GROUPS.values())
    lines = [x for p in programs for x in function(f"static {result}{p.name}{_ON_CURVE}", p)]
    cases = [f"    case {n}: return {p.name}(curve);" for n, p in sorted(GROUPS.items())]
    lines += text.switch(f"{result}{name}(const ecc_curve *curve, unsigned group)", "group", cases)
    guarded = text.guarded("ECC_CONF_STUDY", lines)
    return text.document(__name__, f'#include "{header}"', lists.END_MACRO, guarded)


def sequential_groups_source() -> str:
    return _groups_source("ecc_chain.h", "const ecc_step *", "ecc_group_steps", _sequential_lists)


def parallel_groups_source() -> str:
    def function(signature: str, program: Program) -> list[str]:
        return _schedule_lists(signature, program, "scheduled")

    return _groups_source("ecc_par_chain.h", "const ecc_par_script *", "ecc_par_group", function)
