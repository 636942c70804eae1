"""The generated C for formulas: their steps for one core, in stages, and for each core count."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from . import text
from .kernels.moves import TABLE_ENTRIES
from .schedules.catalogue import GROUP_VARIANTS, VARIANTS, Variant, flattened
from .schedules.formula import TABLES, Op, Register
from .schedules.formulas import PROGRAMS, WINDOW_BITS, Program
from .schedules.groups import GROUPS, MAX_CORES, NUMBERS
from .schedules.steps import Script, Step

_END = Step(Op.END)
_HAS_PEERS = 16


def _is_used(variant: Variant) -> str:
    return " || ".join(f"ECC_USES_{family.name}" for family in variant.families)


def registers_used(steps: Iterable[Step]) -> int:
    return max(step.r for step in steps) + 1


def _step(step: Step, flags: int = 0) -> str:
    return f"{{{step.op | flags},{step.r},{step.a},{step.b}}}"


def steps_array(name: str, steps: Iterable[Step]) -> list[str]:
    return text.array(name, map(_step, [*steps, _END]), "ecc_step")


def _by_family(
    signature: str,
    program: Program,
    data: Callable[[Variant], list[str]],
    result: str,
    default: str = "return 0;",
) -> list[str]:
    """Each variant's data, and a function that picks among them."""
    variants = [variant for variant in (*VARIANTS, *GROUP_VARIANTS) if variant.program is program]
    lines = [line for v in variants for line in ("", *text.guarded(_is_used(v), data(v)))]
    cases = []
    for variant in variants:
        labels = " ".join(f"case ECC_FAMILY_{family.name}:" for family in variant.families)
        cases += text.guarded(
            _is_used(variant), [f"    {labels} return {result.format(variant.name)};"]
        )
    return lines + text.switch(signature, "curve->family", cases, default)


def steps_header() -> str:
    return text.header(
        __name__,
        "ecc_ops.h",
        ["enum {", *text.rows(f"ECC_OP_{op.name} = {op.value}" for op in Op), "};"],
        f"enum {{ ECC_TABLE_ENTRIES = {TABLE_ENTRIES}, ECC_OP_HAS_PEERS = {_HAS_PEERS} }};",
    )


def _program_signature(program: Program) -> str:
    return f"const ecc_step *ecc_program_{program.name}(const ecc_curve *curve)"


def sequential_header() -> str:
    needed = max(registers_used(v.sequential()) for v in VARIANTS if v.program.sequential)
    assert needed <= Register.TABLE_X, "a one-core program would overwrite the tables"
    names = [f"ECC_{register.name} = {register.value}" for register in Register]
    names += [f"ECC_REGISTERS = {needed}", f"ECC_REGISTERS_WITH_TABLES = {TABLES.stop}"]
    lines = ['#include "ecc_curve.h"', '#include "ecc_run.h"', ""]
    lines += ["enum {", *text.rows([*names, f"ECC_WINDOW_BITS = {WINDOW_BITS}"]), "};"]
    for program in (program for program in PROGRAMS if program.sequential):
        lines += [
            "",
            text.comment(program.summary),
            _program_signature(program) + ";",
        ]
    return text.header(__name__, "ecc_programs.h", lines)


def _sequential_function(program: Program, qualifier: str = "") -> list[str]:
    signature = qualifier + _program_signature(program)
    return _by_family(signature, program, lambda v: steps_array(v.name, v.sequential()), "{}")


def sequential_source() -> str:
    parts = [_sequential_function(program) for program in PROGRAMS if program.sequential]
    return text.document(__name__, '#include "ecc_programs.h"', *parts)


def _with_peers(step: Step) -> list[str]:
    """A step that waits or signals has a flag in its op, and its peers in a second entry."""
    if not step.waits and not step.signals:
        return [_step(step)]
    lists = [sum(core + 1 << 4 * i for i, core in enumerate(x)) for x in (step.waits, step.signals)]
    entry = ",".join(hex(peers >> shift & 0xFF) for peers in lists for shift in (0, 8))
    return [_step(step, _HAS_PEERS), f"{{{entry}}}"]


def _link_mask(scripts: Sequence[Script]) -> int:
    pairs = {
        (max(core, peer), min(core, peer))
        for core, script in enumerate(scripts)
        for step in script.body
        for peer in step.signals
    }
    return sum(1 << high * (high - 1) // 2 + low for high, low in pairs)


def _schedules(variant: Variant) -> list[str]:
    lines: list[str] = []
    rows: list[str] = []
    names: dict[tuple[str, ...], str] = {}
    for cores in variant.program.core_counts:
        scripts = list(variant.scheduled(cores))
        while not scripts[-1].body:
            scripts.pop()
        entries: list[str] = []
        starts = []
        for script in scripts:
            starts.append(len(entries))
            parts = [script.opening, script.body, script.closing]
            for part in parts if variant.program.is_loop else [script.body]:
                entries += [entry for step in (*part, _END) for entry in _with_peers(step)]
        data = tuple(entries)
        condition = f"ECC_PAR_CONF_MAX_CORES >= {cores}"
        if data not in names:
            names[data] = f"{variant.name}_{cores}"
            lines += text.guarded(condition, text.array(names[data], data, "ecc_step"))
        members = f"{names[data]}, {_link_mask(scripts):#x}, {len(scripts)}"
        members += f", {int(variant.program.is_loop)}, {{{', '.join(map(str, starts))}}}"
        rows += text.guarded(condition, [f"    {{{members}}},"])
    rows += text.guarded("ECC_PAR_CONF_MAX_CORES == 1", ["    {0, 0, 0, 0, {0}},"])
    return [*lines, f"static const ecc_par_schedule {variant.name}[] = {{", *rows, "};"]


def _schedule_signature(program: Program) -> str:
    arguments = "const ecc_curve *curve, unsigned cores"
    return f"const ecc_par_schedule *ecc_par_schedule_{program.name}({arguments})"


def _stages_signature(program: Program) -> str:
    return f"const ecc_step *ecc_par_stages_{program.name}(const ecc_curve *curve)"


def _scheduled_steps(variant: Variant) -> list[Step]:
    counts = variant.program.core_counts if variant.program.scheduled else ()
    return [step for cores in counts for script in variant.scheduled(cores) for step in script.body]


def _registers_for(variants: Iterable[Variant], with_stages: bool) -> int:
    return max(
        max(registers_used(steps), TABLES.stop if variant.formula.uses_tables else 0)
        for variant in variants
        for steps in (_scheduled_steps(variant), flattened(variant.staged()) if with_stages else [])
        if steps
    )


def parallel_header() -> str:
    shared = [v for v in VARIANTS if v.program.scheduled or v.program.staged]
    lines = ['#include "ecc_par_team.h"', '#include "ecc_programs.h"', ""]
    lines += ["/* Enough for any program here. */"]
    lines += [f"enum {{ ECC_PAR_REGISTERS = {_registers_for(shared, with_stages=True)} }};"]
    for program in dict.fromkeys(variant.program for variant in shared):
        lines += ["", text.comment(program.summary)]
        if program.scheduled:
            count = _registers_for((v for v in shared if v.program is program), with_stages=False)
            lines += [f"enum {{ ECC_PAR_REGISTERS_{program.name.upper()} = {count} }};"]
            lines += [_schedule_signature(program) + ";"]
        lines += [_stages_signature(program) + ";"] if program.staged else []
    return text.header(__name__, "ecc_par_schedules.h", lines)


def _schedule_function(program: Program, qualifier: str = "") -> list[str]:
    signature = qualifier + _schedule_signature(program)
    return _by_family(signature, program, _schedules, "{} + (cores - 2)", "(void)cores; return 0;")


def parallel_source() -> str:
    def stages(variant: Variant) -> list[str]:
        return steps_array(f"{variant.name}_stages", flattened(variant.staged()))

    lines = []
    for program in PROGRAMS:
        if program.scheduled:
            lines += _schedule_function(program)
        if program.staged:
            lines += _by_family(_stages_signature(program), program, stages, "{}_stages")
    return text.document(__name__, '#include "ecc_par_schedules.h"', lines)


def groups_header() -> str:
    steps = [step for v in GROUP_VARIANTS for step in (*v.sequential(), *_scheduled_steps(v))]
    names = [f"ECC_GROUPS_{kind.upper()} = {number}" for kind, number in NUMBERS.items()]
    names += [f"ECC_GROUPS = {max(GROUPS) + 1}", f"ECC_GROUP_REGISTERS = {registers_used(steps)}"]
    names += [f"ECC_GROUP_MAX_CORES = {MAX_CORES}"]
    return text.header(__name__, "ecc_groups.h", ["enum {", *text.rows(names), "};"])


def _groups_source(
    header: str, function: Callable[[Program, str], list[str]], signature: str, call: str
) -> str:
    own = (program for program in GROUPS.values() if program not in PROGRAMS)
    lines = [line for program in own for line in function(program, "static ")]
    cases = [f"    case {n}: return {call.format(p.name)};" for n, p in sorted(GROUPS.items())]
    lines += text.switch(signature, "group", cases)
    return text.document(__name__, f'#include "{header}"', text.guarded("ECC_CONF_STUDY", lines))


def sequential_groups_source() -> str:
    signature = "const ecc_step *ecc_group_program(const ecc_curve *curve, unsigned group)"
    return _groups_source("ecc_chain.h", _sequential_function, signature, "ecc_program_{}(curve)")


def parallel_groups_source() -> str:
    signature = "const ecc_par_schedule *ecc_par_group_schedule"
    signature += "(const ecc_curve *curve, unsigned group, unsigned cores)"
    call = "ecc_par_schedule_{}(curve, cores)"
    return _groups_source("ecc_par_relay.h", _schedule_function, signature, call)
