"""The generated C for multiples of the generator: the comb's tables, and its parts (ecc_comb.h)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from ..base.errors import ToolError
from ..curves import Curve, oracle
from . import constants, exceptions, text
from .formulas.formula import Op
from .formulas.formulas import PROGRAMS, WINDOW_BITS, Family
from .kernels import Kernels

TEETH = WINDOW_BITS
BLOCK_COUNTS = (1, 2, 4, 8)
_MOST_BLOCKS = max(BLOCK_COUNTS)
_CORE_COUNTS = range(2, 6)


def digit_count(curve: Curve) -> int:
    return -(-curve.n.bit_length() // TEETH)


def teeth(curve: Curve, digit: int) -> list[int]:
    return [1 << digit + tooth * digit_count(curve) for tooth in range(TEETH)]


def _rounds(curve: Curve, blocks: int) -> int:
    """So that the tables for fewer blocks are among those for more."""
    return -(-digit_count(curve) // _MOST_BLOCKS) * (_MOST_BLOCKS // blocks)


@dataclass(frozen=True)
class Addition:
    place: int
    round: int
    digit: int


@cache
def sequence(curve: Curve, blocks: int) -> list[Addition]:
    rounds = _rounds(curve, blocks)
    places = ((place, rounds - 1 - place // blocks) for place in range(rounds * blocks))
    every = (Addition(place, r, place % blocks * rounds + r) for place, r in places)
    return [addition for addition in every if addition.digit < digit_count(curve)]


def safe_count(curve: Curve, part: Sequence[Addition]) -> int:
    """How many of its digits a part adds before it can first meet equal or opposite points."""
    weights = 0
    for count, addition in enumerate(part):
        weights |= sum(teeth(curve, addition.digit))
        if exceptions.can_sum_to_multiple(weights, curve.n):
            return count
    return len(part)


def _part(curve: Curve, part: Sequence[Addition]) -> str:
    if not part:
        return "{0,0,0}"
    places = [*(addition.place for addition in part), part[-1].place + 1]
    return f"{{{places[0]},{places[safe_count(curve, part)]},{places[-1]}}}"


@cache
def _power(curve: Curve, exponent: int) -> oracle.Point:
    """2^exponent times the generator."""
    half = _power(curve, exponent - 1) if exponent else None
    return oracle.add(curve, half, half) if exponent else curve.generator


def _table(curve: Curve, exponents: Sequence[int]) -> list[str]:
    """The sums of four terms +-2^exponent G whose last is positive. Bit t of an entry's index is
    the sign of term t. It has every x and then every y, or on a binary curve every lambda."""
    field, rows = curve.field, []
    powers = [_power(curve, exponent) for exponent in range(max(exponents) + 1)]
    sums = [powers[exponents[-1]]]
    for term in (powers[exponent] for exponent in exponents[:-1]):
        sums = [oracle.add(curve, p, x) for x in (oracle.negate(curve, term), term) for p in sums]
    for point in sums:
        if point is None:
            raise ToolError(f"{curve.name}: an entry of a table is the point at infinity")
        x, y = point
        rows.append((x, x ^ oracle.divide(field, y, x) if field.is_binary else y))
    return constants.element_rows(field, [row[axis] for axis in (0, 1) for row in rows])


def _block(curve: Curve, block: int) -> list[str]:
    own = teeth(curve, block * _rounds(curve, _MOST_BLOCKS))
    return _table(curve, [tooth.bit_length() - 1 for tooth in own])


def _points(curve: Curve) -> list[str]:
    lines = _block(curve, 0)
    for block in range(1, -(-digit_count(curve) // _rounds(curve, _MOST_BLOCKS))):
        needed = _MOST_BLOCKS // (block & -block)
        lines += text.guarded(f"ECC_CONF_COMB_BLOCKS >= {needed}", _block(curve, block))
    return lines


def _for_each_block_count(rows: Callable[[int], list[str]]) -> list[str]:
    return [x for n in BLOCK_COUNTS for x in text.guarded(f"ECC_CONF_COMB_BLOCKS == {n}", rows(n))]


def _arrays(
    curves: Sequence[Curve], kind: str, function: str, rows: Callable[[Curve], list[str]]
) -> list[str]:
    """An array for each curve, and the function that finds it."""
    names = {curve: f"{curve.identifier}_{function.removeprefix('ecc_')}" for curve in curves}
    lines, placing = [], "ECC_ALIGNED ECC_ROM" if kind == "ecc_word" else "ECC_ROM"
    for curve, name in names.items():
        array = [f"static const {kind} {placing} {name}[] = {{", *rows(curve), "};"]
        lines += ["", *text.guarded(curve.option, array)]
    signature = f"const {kind} *{function}(const ecc_curve *curve)"
    return lines + constants.lookup(signature, "curve->number", names)


def sequential_source(curves: Sequence[Curve]) -> str:
    def whole(curve: Curve) -> list[str]:
        return _for_each_block_count(lambda n: text.rows([_part(curve, sequence(curve, n))]))

    def odd_multiples(curve: Curve) -> list[str]:
        return _table(curve, range(TEETH))

    primes = [curve for curve in curves if not curve.field.is_binary]
    lines = _arrays(curves, "ecc_word", "ecc_comb_points", _points)
    lines += _arrays(curves, "ecc_comb_part", "ecc_comb_whole", whole)
    multiples = _arrays(primes, "ecc_word", "ecc_generator_multiples", odd_multiples)
    includes = ['#include "ecc_comb.h"', '#include "ecc_sliding.h"', ""]
    includes += [*constants.element_macros(curves), ""]
    return text.document(__name__, includes, text.guarded("ECC_USES_COMB", lines), multiples)


def _slots(curve: Curve, name: str, kernels: Kernels, cores: int) -> int:
    (program,) = (program for program in PROGRAMS if program.name == name)
    (formula,) = (f for families, f in program.variants() if Family.of(curve) in families)
    steps = sum(
        kernels.cost(curve.field, node.op, cores) + kernels.prices.step for node in formula.nodes
    )
    return steps + 110  # and the start and end of a script


def _shared_out(
    curve: Curve, blocks: int, cores: int, kernels: Kernels, inverts: bool
) -> list[list[Addition]]:
    """The parts that end soonest, if the last core also `inverts` a scalar.

    A lower part has fewer doublings to do, and so takes more additions.
    """
    gather = kernels.cost(curve.field, Op.GATHER, cores)
    add = _slots(curve, "comb_add", kernels, cores) + 2 * gather + 160
    double = _slots(curve, "comb_double", kernels, cores)
    bits = curve.n.bit_length()  # as measured: 2.3 steps a bit; matrices, and three products
    # Five cores are in dual issue, where a step is shorter.
    steps, products = bits * (50 if cores < 5 else 41), bits * bits // (5 if cores < 5 else 6)
    inversion = 2000 + steps + products if inverts else 0

    def within(limit: int) -> list[list[Addition]] | None:
        left, parts = sequence(curve, blocks), list[list[Addition]]()
        for core in range(cores):
            spare = (
                limit - inversion * (core == cores - 1) - double * (left[0].round if left else 0)
            )
            count = max(spare // add + 1, 0)  # the first entry is only looked up
            parts, left = [*parts, left[:count]], left[count:]
        return None if left or not parts[0] else parts

    return next(parts for limit in range(0, 1 << 30, add // 8) if (parts := within(limit)))


def parallel_source(curves: Sequence[Curve], kernels: Kernels) -> str:
    def teams(curve: Curve, blocks: int) -> list[str]:
        lines = []
        for cores in _CORE_COUNTS:
            plans = (_shared_out(curve, blocks, cores, kernels, x) for x in (False, True))
            parts = (_part(curve, part) for pair in zip(*plans, strict=True) for part in pair)
            lines += text.indented([f"TEAM_OF_{cores}({','.join(parts)})"])
        return lines

    def table(curve: Curve) -> list[str]:
        return _for_each_block_count(lambda blocks: teams(curve, blocks))

    macros = []
    for cores in _CORE_COUNTS:
        macros += [
            f"#if ECC_PAR_TEAM_CORES >= {cores}",
            f"#define TEAM_OF_{cores}(...) __VA_ARGS__,",
        ]
        macros += ["#else", f"#define TEAM_OF_{cores}(...)", "#endif"]
    lines = macros + _arrays(curves, "ecc_comb_part", "ecc_par_comb_parts", table)
    condition = "ECC_USES_COMB && ECC_PAR_TEAM_CORES > 1"
    return text.document(__name__, '#include "ecc_par_comb.h"', "", text.guarded(condition, lines))
