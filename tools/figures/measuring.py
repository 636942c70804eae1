"""Everything that docs/figures.json records."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from xecc import curves
from xecc.base.tables import Figures
from xecc.bench import cases, figures, runner
from xecc.bench.cases import Case
from xecc.bench.table import PROTOCOLS
from xecc.chips.xcore.chip import CHIPS
from xecc.chips.xcore.simulator import Timing
from xecc.commands import study
from xecc.commands.common import measure, require_verified
from xecc.curves import CURVES, curve25519
from xecc.targets.backend import Choices
from xecc.targets.board import Board
from xecc.targets.boards import ATMEGA128, STARTKIT, XCORE_200, XCORE_AI

from .. import peers, tls
from . import footprints, synthesis

FEATURED = ("P-256", "K-163")
METERED = ("P-256", "K-163", "P-521")
SHARING_CORES = (2, 3, 4, 8)
_LATENCIES = ("barrier_wake", "resource_wake", "token_flight", "divide")
_DUAL_PARAMETERS = (*_LATENCIES, "link_flight", "noop_lines")
_FIELD_OPS = ("field-mul", "field-sqr", "field-inv")
_BULK_OPS = ("sha256", "boot-check", "verify-prepared", "verify-batch")


def _recorded(chosen: list[Case], board: Board) -> dict[str, dict[str, int]]:
    chosen = list(dict.fromkeys(chosen))
    results = measure(chosen, board.backend())
    require_verified(results)
    return {str(case): figures.recorded_form(results[case]) for case in chosen}


def _bench() -> dict[str, dict[str, int]]:
    featured = list(map(curves.find, FEATURED))
    chosen = cases.select(featured)
    chosen += cases.select(CURVES, _FIELD_OPS, cores=[1])
    fields = [curve for curve in CURVES if not curve.name.startswith("B-")]
    chosen += cases.select(fields, ["field-mul"], cores=SHARING_CORES)
    chosen += cases.select(CURVES, PROTOCOLS) + cases.select(CURVES, ["ecdh"], cores=[2, 3])
    chosen += cases.select(featured[:1], _BULK_OPS)
    return _recorded(chosen, STARTKIT)


def _avr() -> Figures:
    return {"avr": _recorded(cases.select(ATMEGA128.timed_curves, board=ATMEGA128), ATMEGA128)}


def _bounds() -> dict[str, list[int]]:
    chosen = cases.select(list(map(curves.find, FEATURED)), PROTOCOLS)
    chosen += cases.select(CURVES[:3], ["ecdh"], cores=[4])
    backend = STARTKIT.backend(choices=Choices(profile=True))
    profiles = {r.case: r.profile for r in runner.run_all(chosen, backend)}
    return {str(case): [p.elapsed_cycles, *p.bounds] for case in chosen if (p := profiles[case])}


def _doubled(board: Board, ops: list[str], names: tuple[str, ...]) -> dict[str, list[int]]:
    """The cycles of P-256 on one core and on many, with each parameter doubled and then all."""
    chosen = cases.select([curves.find("P-256")], ops, board=board)
    defaults, rows = dataclasses.asdict(Timing.of(CHIPS[board.instruction_set])), {}
    for name in (*names, "all"):
        doubled = {key: 2 * defaults[key] for key in names if name in (key, "all")}
        backend = board.backend(choices=Choices(timing=tuple(doubled.items())))
        rows[name] = [runner.run(case, backend).cycles for case in chosen]
    return rows


def _dual_issue() -> Figures:
    """The two chips run the same code in the same cycles, so only one is timed on every curve."""
    featured, measured = list(map(curves.find, FEATURED)), {}
    for board, timed in ((XCORE_200, featured[:1]), (XCORE_AI, CURVES)):
        chosen = cases.select(timed, ["field-mul", *PROTOCOLS], cores=[1], board=board)
        chosen += cases.select(timed, PROTOCOLS, board=board)
        chosen += cases.select(featured[:1], [*_BULK_OPS, "verify-tiles"], board=board)
        if board is XCORE_AI:
            chosen += cases.select(featured, board=board)
            chosen += cases.select(featured[:1], PROTOCOLS, cores=[4], board=board)
        measured[board.figures] = _recorded(chosen, board)
    doubled = _doubled(XCORE_AI, ["ecdh", "verify-tiles"], _DUAL_PARAMETERS)
    return measured | {"xcoreai doubled": doubled}


def _libraries() -> dict[str, dict[str, Any]]:
    bench, bounds = _bench(), _bounds()
    with ProcessPoolExecutor() as pool:
        images = pool.submit(footprints.images)
        calls = pool.map(footprints.calls, map(curves.find, METERED))
        return {
            "bench": bench,
            "bounds": bounds,
            "latencies": pool.submit(_doubled, STARTKIT, ["ecdh"], _LATENCIES).result(),
            "images": images.result(),
            "calls": {
                f"{c} {f}": row
                for c, rows in zip(METERED, calls, strict=True)
                for f, row in rows.items()
            },
        }


def _curve25519() -> Figures:
    def on(board: Board) -> dict[str, dict[str, int]]:
        return _recorded(cases.select(curve25519.CURVES, PROTOCOLS, board=board), board)

    cycles = {"25519": on(STARTKIT), "xcoreai 25519": on(XCORE_AI)}
    handshakes = {"tls": tls.measure(), "psa": tls.measure_on_psa()}
    return cycles | {"25519 calls": footprints.calls_25519()} | handshakes


PARTS: dict[str, Callable[[], Figures]] = {
    "libraries": _libraries,
    "dual-issue": _dual_issue,
    "25519": _curve25519,
    "peers": peers.measure,
    "study": lambda: study.measure()[1],
    "avr": _avr,
    "cortex-m3": lambda: study.measure_due()[1],
    "fpga": lambda: study.measure_fpga()[1],
    "synthesis": synthesis.measure,
}
