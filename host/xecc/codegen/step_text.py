"""Every program's steps, written once in macros that name no field and no processor.

ecc_script.h makes xCORE scripts of this text, and ecc_list_macros.h makes lists of it for the
interpreter. The second of those headers says what each macro means.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from . import text
from .formulas.formula import FUSED, PRODUCTS, SELECTS, UNARY, USES_DIGIT, Op
from .formulas.steps import Script, Step, registers_used
from .schedules import MOST_TEAM_CORES, Schedules, Teams, Variant, shared_ops


def pointers_set(steps: Iterable[Step]) -> int:
    """A script keeps the address of each register that it names. It sets them four at a time."""
    return -(-registers_used(steps) // 4) * 4


def _operands(step: Step) -> tuple[str, str]:
    """The macro that names the step's registers, and their numbers."""
    sources = [step.a] if step.op in UNARY or step.op is Op.REDUCE else [step.a, step.b]
    letters = "AB"[: len(sources)]
    if step.share:
        shape = "FROM_BUFFER" if step.op is Op.REDUCE else f"BUFFER_{letters}"
    elif step.r == step.a:
        return letters, ",".join(map(str, sources))
    else:
        shape = f"R{letters}"
    return shape, ",".join(map(str, [step.r, *sources]))


def _operation(variant: Variant, step: Step) -> str:
    assert step.op not in SELECTS[1:], "only the study's groups select by a higher bit"
    if step.share and step.op in PRODUCTS:
        return f"{step.op.name}_SHARE({step.share.index},{step.share.count})"
    if step.share:
        return f"MERGE({step.share.count})"
    return "ADD" if step.op is Op.SUB and variant.field.is_binary else step.op.name


def _team_step(variant: Variant, step: Step) -> str:
    waits = "".join(f"WAIT({peer})" for peer in step.waits)
    signals = "".join(f"SIGNAL({peer})" for peer in step.signals)
    if step.op is Op.NOTHING:
        return waits + signals
    if step.op is Op.HAND_OVER:
        return f"{waits}HAND_OVER({step.b + 1}){signals}"
    if step.op in FUSED:
        registers = [step.r, step.a, *[step.b] * (step.op not in UNARY), step.c]
        return f"{step.op.name}({','.join(map(str, registers))},{waits}){signals}"
    shape, numbers = _operands(step)
    digit = "DIGIT " if step.op in USES_DIGIT else ""
    return f"{shape}({numbers},{digit}{waits}{_operation(variant, step)}){signals}"


def _one_core_step(variant: Variant, step: Step) -> str:
    """A product is marked if a team may share its columns."""
    if variant.program.staged and step.op in shared_ops(variant.field):
        return "PRODUCT({},{},{})".format(step.op.name, *_operands(step))
    return _team_step(variant, step)


def _wrapped(words: Iterable[str]) -> list[str]:
    return text.indented(textwrap.wrap(" ".join(words), 96, break_long_words=False))


def _reading_a_digit(steps: Sequence[Step]) -> list[str]:
    return ["NEXT_DIGIT"] if any(step.op in USES_DIGIT for step in steps) else []


def _for_its_families(variant: Variant, lines: list[str]) -> list[str]:
    condition = " || ".join(f"FAMILY_IS({family.name})" for family in variant.families)
    return ["", *text.guarded(condition, lines)]


def _program(variant: Variant) -> list[str]:
    name, steps = variant.program.name, variant.sequential()
    words = [*_reading_a_digit(steps), *(_one_core_step(variant, step) for step in steps)]
    opening = f"PROGRAM({name}, {pointers_set(steps) // 4})"
    return _for_its_families(variant, [opening, *_wrapped(words), f"END_PROGRAM({name})"])


def one_core_header(schedules: Schedules) -> str:
    splittable = [line for variant in schedules.staged for line in _program(variant)]
    others = [x for v in schedules.sequential if not v.program.staged for x in _program(v)]
    return text.document(__name__, splittable, "", text.guarded("!ONLY_SPLITTABLE", others))


def _script_words(variant: Variant, script: Script) -> tuple[str, ...]:
    """The word SELF stands for the script's label."""
    is_loop = variant.program.is_loop
    words = [_team_step(variant, step) for step in script.opening]
    words.append(f"BEGIN({pointers_set(script.body) // 4})")
    if is_loop:
        words.append("REPEAT(SELF)")
    words += _reading_a_digit(script.body)
    stage = 0
    for step in script.body:
        words += ["MEET"] * (step.stage - stage) + [_team_step(variant, step)]
        stage = step.stage
    words.append("AGAIN(SELF)" if is_loop else "ONCE")
    return (*words, *(_team_step(variant, step) for step in script.closing), "END")


def _if_any_call_uses(variant: Variant, teams: Teams, sizes: Iterable[int]) -> str:
    """The condition under which a build has a use for a team of one of those sizes."""
    counts: set[int] = set()
    for size in sizes:
        most = size + variant.program.spare_cores
        counts.update(range(size, (MOST_TEAM_CORES if size == teams.sizes[-1] else most) + 1))
    return "||".join(f"ON({count})" for count in sorted(counts))


def _team_scripts(variant: Variant, kind: str, teams: Teams) -> list[str]:
    """The scripts, and then their table. Cores that have the same script share one copy."""
    labels, users = dict[tuple[str, ...], str](), dict[tuple[str, ...], list[int]]()
    table = []
    for size in teams.sizes if teams.has_work else ():
        row = []
        for core, script in enumerate(teams.scripts(size)):
            if script.is_idle:
                row.append("IDLE")
                continue
            words = _script_words(variant, script)
            row.append(f"AT({labels.setdefault(words, f'{core}_of_{size}')})")
            users.setdefault(words, []).append(size)
        table += [f"#if {_if_any_call_uses(variant, teams, [size])}", *_wrapped(row)]
        if size < teams.sizes[-1]:  # the rows after it must keep their places
            table += [f"#elif ABOVE({size})", *_wrapped(["IDLE"] * size)]
        table.append("#endif")
    by_condition: dict[str, list[str]] = {}
    for words, sizes in users.items():
        label = labels[words]
        lines = by_condition.setdefault(_if_any_call_uses(variant, teams, sizes), [])
        lines += [f"SCRIPT({label})", *_wrapped(word.replace("SELF", label) for word in words)]
    scripts = [x for condition, own in by_condition.items() for x in text.guarded(condition, own)]
    named = [f"#define NAME {kind}_{variant.program.name}", "SCRIPTS", *scripts]
    return _for_its_families(variant, [*named, "TABLE", *table, "END_TABLE", "#undef NAME"])


def team_header(schedules: Schedules, *kinds: str) -> str:
    parts = (
        _team_scripts(variant, kind, teams)
        for variant in schedules.shipped
        for kind, teams in variant.teams().items()
        if kind in kinds
    )
    return text.document(__name__, *parts)
