"""The charts of the README and the docs."""

from __future__ import annotations

from pathlib import Path

from xecc import curves
from xecc.base.project import ROOT
from xecc.base.tables import Figures
from xecc.bench import gains, runner
from xecc.bench.cases import Case
from xecc.report import charts, of_runs, of_study, timeline
from xecc.targets.backend import Choices
from xecc.targets.boards import STARTKIT

from .tables import default_run


def of(measured: Figures) -> dict[Path, str]:
    operations = {each.name: each for each in gains.operations(default_run(measured, STARTKIT))}
    title = "One point addition on K-163, on a simulated startKIT"
    chart = charts.gains(title, {"": operations["K-163 point-add"]}, [""])
    case = Case(curves.find("P-256"), "ecdh", "default", "scheduled", STARTKIT.most_speed_up)
    cores = runner.run(case, STARTKIT.backend(choices=Choices(timeline=True))).timeline
    assert chart and cores
    drawn = {
        "speed-up.svg": chart,
        "timeline.svg": timeline.chart(of_runs.timeline_title(case, cores), cores),
    }
    drawn |= of_study.thesis_charts(measured) | of_study.power_traces(measured)
    return {ROOT / "docs" / name: svg for name, svg in drawn.items()}
