"""Byrne et al.'s experiments on the VHDL processor. Each result is checked against the oracle."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from statistics import fmean

from .. import curves
from ..base.errors import ToolError
from ..base.tables import Figures
from ..bench.cases import Case, select
from ..codegen.formulas import groups
from ..codegen.formulas.formula import Register as R
from ..codegen.vhdl import methods
from ..codegen.vhdl.design import MAX_MULTIPLIERS, Design
from ..curves import Curve, oracle
from ..targets.boards import FPGA, FPGA_DSP
from ..targets.processor import Multiplier, Prober, seeded_point
from . import power
from .chain_lengths import KEY_BITS
from .plan import BYRNE_CURVE

MULTIPLIERS = range(1, MAX_MULTIPLIERS + 1)
KEYS = 8
NOISES = (0, 30)
"""Standard deviations, in bits that change. A multiplier at work changes about 150 a clock."""
ATTACKED = [name for name in methods.NAMES if not name.endswith("/2")]
_PLOTTED_CLOCKS, _CLOCKS_FOR_A_POINT = 9000, 20


def cases() -> dict[str, list[Case]]:
    """By board: its usual benchmark, and the ladder on every curve."""
    found = {}
    for board in (FPGA, FPGA_DSP):
        usual = list(map(curves.find, board.benchmarks.usual_curves))
        chosen = select(usual, board=board)
        chosen += select(usual, ["scalar-mul"], ["default"], cores=MULTIPLIERS, board=board)
        chosen += select(board.curves, ["scalar-mul"], ["default"], cores=[4], board=board)
        found[board.name] = list(dict.fromkeys(chosen))
    return found


def time_group(prober: Prober, name: str) -> int:
    """One of table V's groups, from U = uP and V = vP. Only the co-Z ones give them one Z."""
    curve, rng = prober.curve, random.Random(name)
    p, base = curve.field.modulus, seeded_point(curve, 5)
    u, v, z1, z2 = (rng.randrange(1, min(p, curve.n)) for _ in range(4))

    def jacobian(k: int, z: int) -> list[int]:
        x, y = oracle.multiply(curve, k, base) or (0, 0)
        return [x * z**2 % p, y * z**3 % p, z]

    steps = name.split("-")
    z2 = z1 if "PA2" in steps or "Add" in steps else z2
    before = dict(zip(R, [*jacobian(u, z1), *jacobian(v, z2)], strict=False))
    clocks, after = prober.time(name, before | {R.C2: z2**2 % p, R.X3: base[0], R.Y3: base[1]})
    for step in steps:
        u, v = {"PD": (2 * u, v), "PA": (u + v, v), "PA2": (u + v, u), "Add": (u + 1, v)}[step]
    expected = [*jacobian(u, after[2]), *jacobian(v, after[2] if z1 == z2 else z2)[:2]]
    if after[2] == 0 or after[:5] != expected:
        raise ToolError(f"wrong result from the processor, for {name}")
    return clocks


def _table_v(curve: Curve, multipliers: int) -> Figures:
    prober = Prober(Design(curve, multipliers))
    return {"table V": {f"{n} {multipliers}": time_group(prober, n) for n in groups.TABLE_V}}


def time_method(curve: Curve, method: str, multipliers: int) -> dict[str, int]:
    """For the same keys of 160 bits: the clocks without the last routine, which inverts Z, and of
    all the multipliers' clocks in them, the thousandths in which they work."""
    processor, rng = Multiplier(Design(curve, multipliers), method), random.Random(KEY_BITS)
    code, clocks, products = processor.code, list[int](), 0
    for key in (power.random_key(KEY_BITS, rng) for _ in range(KEYS)):
        *run, last = code.controller.run(processor.digits_of(key, KEY_BITS))
        clocks.append(processor.checked(key, KEY_BITS) - code.length(last.routine))
        products += sum(code.products(dispatch.routine) for dispatch in run)
    busy = products * code.design.product_clocks / multipliers / sum(clocks)
    return {"mean": round(fmean(clocks)), "most": max(clocks), "busy": round(1000 * busy)}


def _method(curve: Curve, method: str, multipliers: int) -> Figures:
    return {"fpga methods": {f"{method} {multipliers}": time_method(curve, method, multipliers)}}


def _plot(processor: Multiplier) -> dict[str, object]:
    """The start of a trace, with the digit that picked each routine."""
    code, key = processor.code, power.random_key(KEY_BITS, random.Random(0))
    digits, trace = processor.digits_of(key, KEY_BITS), power.record(processor, key, KEY_BITS)
    marks, clock, at = [], 0, 0
    for dispatch in code.controller.run(digits)[1:]:
        if dispatch.routine and clock < _PLOTTED_CLOCKS - 200:
            marks.append([clock, digits[at : at + dispatch.taken]])
        clock, at = clock + code.length(dispatch.routine), at + dispatch.taken
    starts = range(0, _PLOTTED_CLOCKS, _CLOCKS_FOR_A_POINT)
    means = [round(fmean(trace[start : start + _CLOCKS_FOR_A_POINT])) for start in starts]
    return {"clocks": _PLOTTED_CLOCKS, "marks": marks, "means": means}


def _attack(curve: Curve, method: str) -> Figures:
    processor = Multiplier(Design(curve, MAX_MULTIPLIERS), method)
    rows = [
        {
            "unknown bits": finding.keys.bit_length() - 1,
            "recovered": finding.is_recovered,
            "choices": finding.choices_right and round(100 * finding.choices_right),
        }
        for finding in power.attack(processor, KEY_BITS, NOISES)
    ]
    plotted = {} if "/" in method else {method: _plot(processor)}
    return {"fpga attacks": {method: rows}, "fpga traces": plotted}


def experiments() -> list[Callable[[], Figures]]:
    """Each gives some rows of the figures, and can run in a process of its own."""
    curve = curves.find(BYRNE_CURVE)
    return [
        *(partial(_table_v, curve, count) for count in MULTIPLIERS),
        *(partial(_method, curve, name, count) for name in methods.NAMES for count in MULTIPLIERS),
        *(partial(_attack, curve, name) for name in ATTACKED),
    ]


def conduct(experiment: Callable[[], Figures]) -> Figures:
    return experiment()
