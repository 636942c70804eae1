"""The charts of the README and the docs."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from xecc.base.project import ROOT
from xecc.report import charts, published, timeline


def of(measured: dict[str, Any]) -> dict[Path, str]:
    series = {}
    for curve in ("P-256", "K-163"):
        cycles = {
            int(key.split()[-1]): figure["cycles"]
            for key, figure in measured["bench"].items()
            if key.startswith(f"{curve} ecdh ")
        }
        series[f"{curve} ECDH"] = [(n, cycles[1] / cycles[n]) for n in sorted(cycles)]
    return {
        ROOT / "docs/speed-up.svg": charts.scaling(series),
        ROOT / "docs/timeline.svg": charts.timeline(timeline.measure()),
        **{ROOT / "docs" / name: svg for name, svg in published.pictures(measured).items()},
    }
