"""The generated C that finds each program's steps: for one core, and for each way to share it.

The steps themselves are in the headers of step_text.py. A processor with scripts assembles those,
and for any other the files made here include them as lists.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..base.errors import ToolError
from ..curves import Curve
from . import text
from .formulas.experiments import experiment
from .formulas.formula import PRODUCTS, TABLES, Register
from .formulas.formulas import WEIERSTRASS, WINDOW_BITS, Family, Program
from .formulas.steps import Step, registers_used
from .schedules import MOST_TEAM_CORES, STAGE_CORES, Schedules, Variant

_STAGE_KINDS = ("stages", "column_stages")


def _signature(result: str, function: str, program: Program) -> str:
    """Curve25519 is alone in its family, so its programs are found without a curve."""
    has_one_curve = program.families == (Family.CURVE25519,)
    return f"{result}{function}({'void' if has_one_curve else 'const ecc_curve *curve'})"


def _finder(signature: str, program: Program, name: str, form: str = "PROGRAM") -> list[str]:
    """A function that returns the curve's copy of `name`. The macros are in ecc_finders.h."""
    if program.families == (Family.CURVE25519,):
        body = [f"{signature} {{", f"    ECC_RETURN_25519_PROGRAM({name});", "}"]
        return ["", *text.guarded("ECC_USES_CURVE25519", body)]
    cases = (f"    ECC_{form}_CASES({family.name}, {name})" for family in program.families)
    return text.switch(signature, f"ECC_{form}_KEY(curve)", cases)


def _as_lists(macros: str, families: Iterable[Family], *headers: str) -> list[str]:
    """Includes the headers of steps once for each of those families that is enabled."""
    lines = [f'#include "{macros}"']
    for family in families:
        included = [f"#define FAMILY {family.name}", *(f'#include "{x}"' for x in headers)]
        lines += text.guarded(f"ECC_USES_{family.name}", [*included, "#undef FAMILY"])
    return lines


def _one_core_signature(program: Program) -> str:
    return _signature("const ecc_program *", f"ecc_program_{program.name}", program)


def _registers_written(variants: Iterable[Variant]) -> int:
    return max(step.r + 1 for variant in variants for step in variant.sequential())


def sequential_header(schedules: Schedules) -> str:
    variants = schedules.sequential
    if large := [v.name for v in variants if _registers_written([v]) > Register.TABLE_X]:
        raise ToolError(f"{large[0]} needs more than the {Register.TABLE_X} registers of a program")
    of_25519 = [variant for variant in variants if Family.CURVE25519 in variant.families]
    counts = {
        "REGISTERS": _registers_written(v for v in variants if v not in of_25519),
        "25519_REGISTERS": _registers_written(of_25519),
        "REGISTERS_WITH_TABLES": TABLES.stop,
    }
    for name in ("comb_double", "comb_add", "lambda_add"):
        own = (variant for variant in variants if variant.program.name == name)
        counts[f"REGISTERS_{name.upper()}"] = _registers_written(own)
    for_buckets = (
        v for v in variants if v.program.name in ("from_chain", "add_jacobian", "double")
    )
    counts["REGISTERS_TO_FILL_BUCKETS"] = _registers_written(
        v for v in for_buckets if not v.field.is_binary
    )
    numbers = {register.name: register.value for register in Register}
    numbers |= counts | {"WINDOW_BITS": WINDOW_BITS}
    lines = ['#include "ecc_curve.h"', '#include "ecc_run.h"', ""]
    lines += ["enum {", *text.rows(f"ECC_{name} = {n}" for name, n in numbers.items()), "};"]
    for program in (program for program in schedules.programs if program.sequential):
        lines += ["", text.comment(program.summary), _one_core_signature(program) + ";"]
    listed = "".join(f" X({each.program.name})" for each in experiment)
    lines += ["", text.comment("Those of codegen/formulas/experiments.py, for the benchmark.")]
    return text.header(
        __name__, "ecc_programs.h", lines, f"#define ECC_FOR_EACH_EXPERIMENT(X){listed}"
    )


def sequential_source(schedules: Schedules) -> str:
    lists = text.guarded("!ECC_HAS_SCRIPTS", _as_lists("ecc_list_macros.h", Family, "ecc_steps.h"))
    finders = (
        _finder(_one_core_signature(p), p, p.name) for p in schedules.programs if p.sequential
    )
    includes = '#include "ecc_finders.h"', '#include "ecc_programs.h"', ""
    return text.document(__name__, includes, lists, *finders)


def _table_signature(program: Program, kind: str) -> str:
    return _signature("const ecc_par_script *", f"ecc_par_{kind}_{program.name}", program)


def _kinds(schedules: Schedules, program: Program) -> list[str]:
    return list(schedules.variants_of(program)[0].teams())


def _ladders_that_share_columns(schedules: Schedules, curves: Sequence[Curve]) -> list[str]:
    """The public calls take the ladder on the curves of one family, in its faster form."""
    family, cores = Family.RANDOM, max(STAGE_CORES)
    (ladder,) = (v for v in schedules.staged if v.program.name == "ladder" and family in v.families)
    tests = [
        f"ECC_WITH_CURVE_{curve.identifier.upper()}(|| (curve)->number == {curve.number})"
        for curve in curves
        if Family.of(curve) is family and ladder.columns_beat_schedule(curve.field, cores)
    ]
    return [
        text.comment(f"Whether, on {cores} cores, stages that share columns beat the schedule."),
        " \\\n    ".join(["#define ECC_PAR_LADDER_SHARES_COLUMNS(curve) (0", *tests]) + ")",
    ]


def _team_registers(variants: Sequence[Variant]) -> str:
    """A C expression for the registers that any team of these needs, in this build."""

    def needed(variant: Variant, most_cores: int) -> int:
        steps: list[Step] = variant.team_steps(most_cores)
        if variant.program.sequential:  # a call on one core uses the same registers
            steps += variant.sequential()
        return max(registers_used(steps), TABLES.stop if variant.formula.uses_tables else 0)

    most = MOST_TEAM_CORES
    narrow, wide = (max(needed(variant, n) for variant in variants) for n in (most - 1, most))
    return f"ECC_PAR_TEAM_CORES == {most} ? {wide} : {narrow}" if wide > narrow else str(narrow)


def _buffers(variants: Sequence[Variant]) -> int:
    steps = (step for variant in variants for step in variant.team_steps())
    return max((step.r + 1 for step in steps if step.share and step.op in PRODUCTS), default=1)


def parallel_header(schedules: Schedules, curves: Sequence[Curve]) -> str:
    lines = ['#include "ecc_par_split_scripts.h"', '#include "ecc_programs.h"', ""]
    lines += [text.comment("Stages are generated for up to this many cores.")]
    lines += [f"enum {{ ECC_PAR_STAGE_CORES = {max(STAGE_CORES)} }};", ""]
    lines += [text.comment("These are enough for any split of any program.")]
    lines += [f"enum {{ ECC_PAR_SPLIT_REGISTERS = {_team_registers(schedules.staged)} }};"]
    lines += [f"enum {{ ECC_PAR_BUFFERS = {_buffers(schedules.staged)} }};"]
    each = " ".join(f"X({program.name})" for program in schedules.programs if program.staged)
    lines += ["", f"#define ECC_PAR_FOR_EACH_SPLITTABLE(X) {each}"]
    lines += ["ECC_PAR_FOR_EACH_SPLITTABLE(ECC_PAR_DECLARE_SPLITS)"]
    for program in (program for program in schedules.programs if _kinds(schedules, program)):
        variants, name = schedules.variants_of(program), program.name.upper()
        lines += ["", text.comment(program.summary)]
        lines += [f"enum {{ ECC_PAR_REGISTERS_{name} = {_team_registers(variants)} }};"]
        lines += [_table_signature(program, kind) + ";" for kind in _kinds(schedules, program)]
        if program.staged:
            lines += [f"enum {{ ECC_PAR_BUFFERS_{name} = {_buffers(variants)} }};"]
    ladders = _ladders_that_share_columns(schedules, curves)
    return text.header(__name__, "ecc_par_schedules.h", lines, "", ladders)


def _where_columns_pay(
    schedules: Schedules, program: Program, curves: Sequence[Curve]
) -> list[str]:
    """A bit for each count of cores on which the curve's stages are faster with shared columns."""
    cases = []
    for curve in curves:
        for variant in (
            v for v in schedules.variants_of(program) if Family.of(curve) in v.families
        ):
            if mask := sum(
                variant.columns_speed_up_stages(curve.field, n) << n for n in STAGE_CORES
            ):
                cases += text.guarded(curve.option, [f"    case {curve.number}: return {mask:#x};"])
    signature = _signature("unsigned ", f"ecc_par_columns_pay_{program.name}", program)
    return text.switch(signature, "curve->number", cases)


def _column_roles(program: Program) -> list[str]:
    """A list serves the lead and the helpers as it is. A script has a form for each of them."""
    scripts, lists = [], []
    for role in ("lead", "help"):
        signature = _signature("ecc_par_script ", f"ecc_par_{role}_{program.name}", program)
        scripts += _finder(signature, program, f"{role}_{program.name}")
        lists += ["", f"{signature} {{", f"    return ecc_program_{program.name}(curve);", "}"]
    return ["", "#if ECC_HAS_SCRIPTS", *scripts[1:], "#else", *lists[1:], "#endif"]


def parallel_source(schedules: Schedules, curves: Sequence[Curve]) -> str:
    headers = "ecc_par_scheduled_steps.h", "ecc_par_staged_steps.h"
    lines = text.guarded("!ECC_HAS_SCRIPTS", _as_lists("ecc_par_list_macros.h", Family, *headers))
    for program in schedules.programs:
        for kind in _kinds(schedules, program):
            lines += _finder(_table_signature(program, kind), program, f"{kind}_{program.name}")
        if program.staged:
            lines += _where_columns_pay(schedules, program, curves) + _column_roles(program)
    includes = '#include "ecc_finders.h"', '#include "ecc_par_schedules.h"', ""
    return text.document(__name__, includes, lines)


def forked_source(schedules: Schedules) -> str:
    """The study's forked splits stop between stages, so on every processor they run lists."""
    lines = _as_lists(
        "ecc_par_forked_macros.h", WEIERSTRASS, "ecc_steps.h", "ecc_par_staged_steps.h"
    )
    for program in (program for program in schedules.programs if program.staged):
        name = program.name
        signature = _signature("const ecc_step *", f"ecc_par_forked_steps_{name}", program)
        lines += _finder(signature, program, name, "LIST")
        for kind in _STAGE_KINDS:
            signature = _table_signature(program, f"forked_{kind}")
            lines += _finder(signature, program, f"{kind}_{name}", "LIST")
    includes = '#include "ecc_finders.h"', '#include "ecc_par_forked.h"', ""
    return text.document(__name__, includes, text.guarded("ECC_CONF_STUDY", lines))
