"""What the benchmark says of the cores: how many worked, what they gained, and where time went."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

from support import ROOT, long, xecc
from xecc import curves
from xecc.base.errors import ToolError
from xecc.bench import cases, figures, gains, runner
from xecc.bench.cases import Case
from xecc.bench.stored import Row
from xecc.bench.table import FORKED, LASTING
from xecc.codegen.formulas import formulas
from xecc.codegen.formulas.experiment import Experiments
from xecc.codegen.formulas.formula import Register
from xecc.codegen.xcore.kernels import nist
from xecc.report import timeline
from xecc.targets.backend import Choices
from xecc.targets.boards import STARTKIT, XCORE_200, XCORE_AI

P256, K163, SMALL = map(curves.find, ("P-256", "K-163", "secp128r1"))
SECTIONS = {"bench": STARTKIT, "study": STARTKIT, "25519": STARTKIT, "xcore200": XCORE_200}
SECTIONS |= {"xcoreai": XCORE_AI, "xcoreai 25519": XCORE_AI}


def impossible(run):
    """The results that gain more than their cores, or than their tiles, could give."""
    return [
        point.row.name
        for point in gains.without_repeats(run)
        if point.gain > min(point.cores, run.board.most_speed_up * -(-point.cores // 8))
    ]


@pytest.mark.parametrize("section", SECTIONS)
def test_no_recorded_gain_is_above_its_cores(section):
    run = figures.recorded_run(figures.load()[section], SECTIONS[section])
    assert impossible(run) == []
    shared = next(row for row in run.results if row.cores > 1)
    planted = replace(shared, cycles=run.alone(shared).cycles // shared.cores_used - 1)
    assert impossible(replace(run, results=[*run.results, planted])) == [shared.name]


@pytest.mark.parametrize(
    "board", [STARTKIT, pytest.param(XCORE_AI, marks=long)], ids=lambda x: x.name
)
def test_a_hot_loop_takes_the_same_slots_in_every_image(board):
    backend = board.backend(choices=Choices(profile=True))
    per_instruction, cycles = [], []
    for case in cases.select([K163], ["poly-mul"], ["comba-32"], cores=[1, 2, 3], board=board):
        result = runner.run(case, backend)
        loops = [x for (_, name), x in result.profile.usage.items() if name == "columns_32"]
        per_instruction.append(sum(x.slots for x in loops) / sum(x.instructions for x in loops))
        cycles.append(result.cycles * case.cores)
    assert max(per_instruction) < 1.005 * min(per_instruction)
    assert min(cycles) == cycles[0]


@pytest.mark.parametrize(
    ("board", "op", "method", "split", "used"),
    [
        (STARTKIT, "ecdh", "default", "scheduled", 4),
        (STARTKIT, "scalar-mul", "ladder", "stages", 4),
        (STARTKIT, "scalar-mul", "ladder", "columns", 7),
        pytest.param(XCORE_AI, "ecdh", "default", "scheduled", 5, marks=long),
        pytest.param(XCORE_AI, "scalar-mul", "ladder", "stages/forked", 4, marks=long),
        pytest.param(XCORE_AI, "scalar-mul", "fibonacci/2", "scheduled", 4, marks=long),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_the_cores_that_a_case_uses(board, op, method, split, used):
    result = runner.run(Case(SMALL, op, method, split, 7), board.backend())
    assert result.cores_used == used
    assert result.cycles / board.most_speed_up < result.slots <= result.cycles
    uncounted = Row.of(replace(result, cores_used=0), board).cores_used
    assert uncounted == used


def test_the_slots_of_one_core_are_its_cycles():
    result = runner.run(Case(P256, "coz-add"))
    assert (result.cores_used, 4 * result.slots) == (1, pytest.approx(result.cycles, abs=5))


@pytest.mark.parametrize("split", FORKED)
def test_a_forked_split_has_a_baseline_with_its_own_dispatch(split):
    backend = STARTKIT.backend(choices=Choices(profile=True))
    case = Case(K163, "point-add", "default", split, 4)
    alone, shared = (runner.run(x, backend) for x in (case.alone, case))
    assert (alone.verified, alone.cores_used) == (True, 1)
    names = [{name for _, name in x.profile.usage} for x in (alone, shared)]
    assert not any("script" in name for name in names[0] | names[1])
    assert "ecc_par_forked_run" in names[0] & names[1]


@pytest.mark.parametrize(
    "choice",
    [
        "--op field-mul --cores 4",
        "--op coz-add --split stages/forked --cores 4",
        "--op coz-add --split columns --cores 8",
        pytest.param("--op sign --target xcoreai --cores 5", marks=long),
    ],
)
def test_each_cores_shares_add_up(choice):
    totals = {}
    rows = re.findall(r"^ (\d) .* ([\d.]+)% *$", xecc("profile", *choice.split()).stdout, re.M)
    for core, share in rows:
        totals[core] = totals.get(core, 0) + float(share)
    assert len(totals) > 1
    assert list(totals.values()) == pytest.approx([100] * len(totals), abs=0.5)


def timeline_of(case, board=STARTKIT):
    return runner.run(case, board.backend(choices=Choices(timeline=True))).timeline


@pytest.mark.parametrize("split", [*LASTING, FORKED[1]])
def test_a_timeline_says_who_ends_each_wait(split):
    drawn = timeline_of(Case(K163, "point-add", "default", split, 4))
    assert drawn.window == range(drawn.cycles)
    ended = 0
    for core, stretches in drawn.stretches.items():
        assert [x.end for x in stretches[:-1]] == [x.start for x in stretches[1:]]
        for wait in (x for x in stretches if x.woken_by):
            assert wait.woken_by != core
            working = [x for x in drawn.stretches[wait.woken_by] if x.function]
            assert any(x.start <= wait.end <= x.end + 16 for x in working)
            ended += 1
    assert ended > 3
    assert {timeline.activity(x.function) for x in drawn.stretches["0"]} >= {"product", "other"}


@long
def test_a_timeline_of_two_tiles():
    drawn = timeline_of(Case(SMALL, "verify-tiles", "default", "scheduled", 10), XCORE_AI)
    assert list(drawn.loads) == [f"{tile}.{core}" for tile in (0, 1) for core in range(5)]
    assert len(drawn.window) < drawn.cycles
    assert all(sum(loads) > 0.8 * len(loads) for loads in drawn.loads.values())


def test_the_profile_draws_one_case(tmp_path):
    done = xecc("profile", "--svg", "a.svg", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    words = " ".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert "P-256 ecdh: scheduled on 4, on the startKIT (simulated)" in words
    refused = xecc("profile", "--svg", "b.svg", "--cores", "2,3", cwd=tmp_path)
    assert "--svg draws one case" in refused.stderr
    assert not (tmp_path / "b.svg").exists()


def test_the_derived_word_lists_are_nists():
    """FIPS 186-4, D.2.1: T + S1 + S2 + S3, in words of 64 bits."""
    wide = [{0: 1, 3: 1, 5: 1}, {1: 1, 3: 1, 4: 1, 5: 1}, {2: 1, 4: 1, 5: 1}]
    expected = [{2 * x + half: 1 for x in column} for column in wide for half in (0, 1)]
    assert nist.word_lists(curves.find("P-192").field) == expected


def _reads_x3(f, _):
    f.write(X1=f.read(Register.X3)[0].sqr())


def _halves(f, _):
    f.write(X1=f.read(Register.X1)[0].three_halves())


@pytest.mark.parametrize(
    ("describe", "families", "like", "message"),
    [
        (_reads_x3, formulas.PRIME, "", "may read only X1 to Z2"),
        (_halves, formulas.BINARY, "", "cannot use three_halves"),
        (_halves, formulas.PRIME, "ecdh", "must be one of point-double"),
        (formulas.double, formulas.PRIME, "", "needs a new name"),
    ],
)
def test_an_experiment_that_cannot_be_timed_is_refused(describe, families, like, message):
    with patch.dict(formulas.DESCRIPTIONS), pytest.raises(ToolError, match=message):
        Experiments()(families, like)(describe)


@long
def test_the_recipe_for_a_new_formula(tmp_path):
    for name in ("host", "lib_ecc", "lib_ecc_par", "app_ecc_bench", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    page = (ROOT / "docs/extending.md").read_text()
    formula, commands = (
        re.sub("(?m)^   ", "", re.search(rf"```{kind}\n(.*?) *```", page, re.S)[1])
        for kind in ("python", "sh")
    )
    wrong = formula.replace("my_add", "my_add_wrong").replace("- hhh)", "+ hhh)")
    unchecked = wrong.replace("_wrong", "_other").replace(', like="coz-add"', "")
    with (tmp_path / "host/xecc/codegen/formulas/experiments.py").open("a") as stream:
        stream.write("\n\n".join(["", formula, wrong, unchecked]))
    python = f"PYTHONPATH=host {sys.executable} -m xecc"
    commands = re.sub(
        'make search ARGS="(.*)"', rf"{python}.commands.generate --search 600 \1", commands
    )

    def shell(script):
        script = script.replace(".venv/bin/xecc", python)
        return subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True)

    done = shell(commands)
    assert done.returncode == 0, done.stderr
    for split in (*LASTING, *FORKED):
        assert re.search(rf" {re.escape(split)} +(\(w\))? +[234] ", done.stdout.split("All ")[0])
    assert "P-256 coz-add and P-256 my-add" in (tmp_path / "report.html").read_text()
    bench = ".venv/bin/xecc bench --curve P-256 --split none --op my_add"
    assert "wrong result from" in shell(f"{bench}_wrong").stderr
    assert shell(f"{bench}_other").returncode == 0
