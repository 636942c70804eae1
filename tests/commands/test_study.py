"""xecc study and xecc schedule."""

import json
import re
from xml.etree import ElementTree

import pytest

from support import long, xecc
from xecc import curves
from xecc.bench import figures, protocol
from xecc.bench.cases import Case
from xecc.codegen.formulas import groups, stages
from xecc.study import plan, published, traces


@long
def test_the_study_gives_the_recorded_figures_and_a_report(tmp_path):
    done = xecc("study", "--json", tmp_path / "s.json", "--report", tmp_path / "s.html")
    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "s.json").read_text())["results"]
    cycles = {" ".join(map(str, list(row.values())[:5])): row["cycles"] for row in results}
    assert cycles == {name: row["cycles"] for name, row in figures.load()["study"].items()}
    assert all(row["verified"] for row in results)
    assert f"[{len(results)}/{len(results)}]" in done.stderr
    assert re.search(r"\ndouble-add\* +depends on the key +depends on the key", done.stdout)
    assert re.search(r"\ndouble-add-always +the same +the same +\d", done.stdout)
    assert re.search(r"\nfibonacci-balanced\* +depends on the key +the same but", done.stdout)
    page = (tmp_path / "s.html").read_text()
    assert re.findall("<title>After figure (...)", page) == ["4.4", "4.5", "6.1", "6.2"]
    assert f"{cycles['K-163 poly-mul comba-8 none 1']:,}</td>" in page
    assert '/study.md">' in page


def test_case_numbers_tell_the_cases_apart():
    assert [protocol._case_of(protocol.number_of(case)) for case in plan.cases()] == plan.cases()
    assert protocol.number_of(Case(curves.find("P-256"), "scalar-mul", "ladder")) == 0x05072001


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [("MSa", "MSa", 0), ("xMSMSy", "xMSMSMSy", 1), ("xMSSMy", "xSMMSy", 2), ("MSMa", "MaMSM", 2)],
)
def test_sequences_are_compared(first, second, verdict):
    assert traces.compare(first, second) == traces.VERDICTS[verdict]


@pytest.mark.parametrize("name", published.TABLE_V)
def test_stage_counts_are_the_least_possible_and_no_more_than_the_papers(name):
    formula = groups.of_the_paper(name)
    needs = stages.product_needs(formula)
    for multipliers in range(1, 9):
        listed = stages.by_list_scheduling(formula, multipliers).products
        done = set()
        for stage in listed:
            assert len(stage) <= multipliers
            assert all(needs[node] <= done for node in stage)
            done |= set(stage)
        assert done == set(needs)
        if multipliers <= 4:
            assert len(listed) == stages.fewest_possible(formula, multipliers)
            assert len(listed) <= published.TABLE_V[name][multipliers - 1][0]


def test_a_schedule_is_printed_and_drawn(tmp_path):
    done = xecc("schedule", "pd", "--group", 2, "-m", 3, "--svg", tmp_path / "s.svg")
    assert "20 products in 8 stages; multipliers: 3, busy 83%" in done.stdout  # as in the paper
    assert done.stdout.count("#") == 20
    assert ElementTree.parse(tmp_path / "s.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize("name", groups.OPERATIONS)
def test_every_formula_can_be_grouped(name):
    operation, families = groups.OPERATIONS[name]
    for family in families:
        one, three = (
            stages.by_list_scheduling(groups.group([operation] * n, family), 8) for n in (1, 3)
        )
        assert 0 < len(one.products) <= len(three.products) <= 3 * len(one.products)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["PX"], "unknown formula 'PX'"),
        (["PD,PA", "--group", 2], "at most 3 formulas"),
        (["coz-add", "--curve", "K-163"], "K-163 has no formula coz-add"),
        (["PD", "-m", 9], "invalid choice"),
    ],
)
def test_a_bad_schedule_is_refused(arguments, message):
    done = xecc("schedule", *arguments)
    assert done.returncode != 0
    assert message in done.stderr
