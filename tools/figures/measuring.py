"""Everything that docs/figures.json records."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from xecc import curves
from xecc.base.tables import Figures
from xecc.bench import cases, figures, runner
from xecc.chips.xcore.simulator import Timing
from xecc.commands import study
from xecc.commands.bench import measure
from xecc.commands.common import require_verified
from xecc.curves import CURVES
from xecc.targets.backend import Choices
from xecc.targets.boards import ATMEGA128, STARTKIT

from .. import peers
from . import footprints

FEATURED = ("P-256", "K-163")
METERED = ("P-256", "K-163", "P-521")
SHARING_CORES = (2, 3, 4, 8)
LATENCIES = ("barrier_wake", "resource_wake", "token_flight", "divide")


def _bench() -> dict[str, dict[str, int]]:
    featured = list(map(curves.find, FEATURED))
    chosen = cases.select(featured) + cases.select(featured, ["ecdh"], cores=range(1, 9))
    chosen += cases.select(CURVES, ["field-mul", "field-sqr", "field-inv"], cores=[1])
    fields = [curve for curve in CURVES if not curve.name.startswith("B-")]
    chosen += cases.select(fields, ["field-mul"], cores=SHARING_CORES)
    chosen += cases.select(CURVES, cases.PROTOCOLS) + cases.select(CURVES, ["ecdh"], cores=[2, 3])
    chosen += cases.select(featured[:1], ["sha256", "boot-check", "verify-batch"])
    chosen = list(dict.fromkeys(chosen))
    results = measure(chosen, STARTKIT.backend())
    require_verified(results)
    return {str(c): figures.recorded_form(results[c]) for c in chosen}


def _avr() -> Figures:
    chosen = cases.select(ATMEGA128.timed_curves, board=ATMEGA128)
    results = measure(chosen, ATMEGA128.backend())
    require_verified(results)
    return {"avr": {str(case): figures.recorded_form(results[case]) for case in chosen}}


def _bounds() -> dict[str, list[int]]:
    chosen = cases.select(list(map(curves.find, FEATURED)), cases.PROTOCOLS)
    chosen += cases.select(CURVES[:3], ["ecdh"], cores=[4])
    backend = STARTKIT.backend(choices=Choices(profile=True))
    profiles = {r.case: r.profile for r in runner.run_all(chosen, backend)}
    return {str(case): list(profile.bounds) for case in chosen if (profile := profiles[case])}


def _latencies() -> dict[str, list[int]]:
    """The cycles of P-256 ECDH on 1 and 4 cores, with each latency doubled and then with all."""
    chosen, defaults = cases.select([curves.find("P-256")], ["ecdh"]), dataclasses.asdict(Timing())
    rows = {}
    for name in (*LATENCIES, "all"):
        doubled = {key: 2 * defaults[key] for key in LATENCIES if name in (key, "all")}
        backend = STARTKIT.backend(choices=Choices(timing=tuple(doubled.items())))
        rows[name] = [runner.run(case, backend).cycles for case in chosen]
    return rows


def _libraries() -> dict[str, dict[str, Any]]:
    bench, bounds = _bench(), _bounds()
    with ProcessPoolExecutor() as pool:
        images, bearssl = pool.submit(footprints.images), pool.submit(peers.measure)
        calls = pool.map(footprints.calls, map(curves.find, METERED))
        return {
            "bench": bench,
            "bounds": bounds,
            "latencies": pool.submit(_latencies).result(),
            "bearssl": bearssl.result(),
            "images": images.result(),
            "calls": {
                f"{c} {f}": row
                for c, rows in zip(METERED, calls, strict=True)
                for f, row in rows.items()
            },
        }


PARTS: dict[str, Callable[[], Figures]] = {
    "libraries": _libraries,
    "study": lambda: study.measure()[1],
    "avr": _avr,
}
