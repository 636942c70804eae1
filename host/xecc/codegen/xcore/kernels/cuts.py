"""Where to cut a product's columns, so that the cores that share it finish together.

A field whose row asks for "tuned-columns" has a cut of its own for 2, 3 and 4 cores, with one range
for each core. Every other count, and every count in any other field, deals out the ranges of one
finer cut. A cut costs as much code as the whole product, and an image has room for only a few.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ....curves import Field
from ...schedules import COLUMN_CORES
from . import columns as comba
from . import compiled
from .builder import Kernel
from .columns import Columns, Style

FINE = 0
"""Stands for the core count, as the name of the finer cut."""

BUFFER_ELEMENTS = 4
"""The room, in field elements, for all that a cut's ranges yield."""

_OWN_CUTS = (2, 3, 4)
_CALL_SLOTS = 9  # for each range of a core that has several


@dataclass(frozen=True)
class Cut:
    method: Columns
    bounds: tuple[int, ...]

    @property
    def ranges(self) -> list[range]:
        return [range(first, end) for first, end in itertools.pairwise(self.bounds)]

    def offset(self, index: int) -> int:
        """Where in the buffer that range's words start."""
        return sum(len(self.method.outputs(columns)) for columns in self.ranges[:index])


def names(field: Field) -> tuple[int, ...]:
    own = _OWN_CUTS if "tuned-columns" in field.kernels else ()
    return (*(cores for cores in own if cores <= comba.count(field)), FINE)


def name_for(field: Field, cores: int) -> int:
    return cores if cores in names(field) else FINE


def range_kernel(method: Columns, op: str, columns: range, offset: int, style: Style) -> Kernel:
    """r[offset...] = what those columns of the product yield."""
    k = Kernel()
    for index, word in enumerate(method.words(k, op, columns, style), offset):
        k.r.store(index, k.value(word))
    return k


def merge_kernel(cut: Cut) -> Kernel:
    """r = the reduced product, from the buffer a."""
    k, held = Kernel(), [output for columns in cut.ranges for output in cut.method.outputs(columns)]
    cut.method.finish(
        k, lambda place: ((k.a.load(i), bits) for i, (at, bits) in enumerate(held) if at == place)
    )
    return k


def deal(costs: Sequence[float], cores: int) -> list[list[int]]:
    """The ranges of each core: the dearest first, each to the core that has least so far."""
    hands: list[list[int]] = [[] for _ in range(cores)]
    for index in sorted(range(len(costs)), key=lambda i: -costs[i]):
        min(reversed(hands), key=lambda hand: sum(costs[i] for i in hand)).append(index)
    return [sorted(hand) for hand in hands]


@cache
def _range_slots(method: Columns, columns: range) -> float:
    return compiled.estimate(
        [range_kernel(method, "mul", columns, 0, s) for s in method.styles[::2]]
    )


def _slots(cut: Cut, name: int) -> float:
    """About how long the product takes: for the finer cut, over the counts that it serves."""
    field, costs = cut.method.field, [_range_slots(cut.method, columns) for columns in cut.ranges]
    merge = compiled.estimate([merge_kernel(cut)])
    if name != FINE:
        return _slowest(cut) + merge
    counts = [cores for cores in COLUMN_CORES if name_for(field, cores) == FINE]
    costs = [cost + _CALL_SLOTS for cost in costs]
    spans = [max(sum(costs[i] for i in hand) for hand in deal(costs, n)) + merge for n in counts]
    # Four cores fill the tile, and matter most. With more, each runs that much slower.
    return sum(
        span * (4 if n == 4 else max(n / 4, 1)) for n, span in zip(counts, spans, strict=True)
    )


def _slowest(cut: Cut) -> float:
    """Montgomery's reduction works upward, and can start before the higher ranges are there."""
    head_start = 0 if cut.method.field.is_binary else 4
    return max(
        _range_slots(cut.method, columns) - head_start * max(columns.start - cut.bounds[1], 0)
        for columns in cut.ranges
    )


def _cheapest_within(method: Columns, limit: float) -> Cut | None:
    """The cut with the least work whose every range keeps to the limit."""
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, (0,))}
    for first in range(total := comba.count(method.field)):
        for end in range(first + 1, total + 1):
            if first not in best or (slots := _range_slots(method, range(first, end))) > limit:
                break
            found = best[first][0] + slots + 2 * _CALL_SLOTS, (*best[first][1], end)
            best[end] = min(best.get(end, found), found)
    return Cut(method, best[total][1]) if total in best else None


def _candidates(method: Columns, name: int) -> list[Cut]:
    total = comba.count(method.field)
    if name != FINE:
        inner = itertools.combinations(range(1, total), name - 1)
        return sorted((Cut(method, (0, *bounds, total)) for bounds in inner), key=_slowest)[:4]
    whole = _range_slots(method, range(total))
    found = (_cheapest_within(method, whole * share / 100) for share in range(8, 101))
    return [cut for cut in dict.fromkeys(found) if cut]


def search(field: Field, name: int) -> Cut:
    """By the slots of each range's kernel, as it is allocated."""
    room = BUFFER_ELEMENTS * field.words
    found = [cut for method in comba.methods_for(field) for cut in _candidates(method, name)]
    fitting = [cut for cut in found if cut.offset(len(cut.ranges)) <= room]
    # A range for each core, as far as there are columns, though XS1 gains nothing past four.
    enough = min(max(COLUMN_CORES), max(len(cut.ranges) for cut in fitting))
    return min(
        (cut for cut in fitting if len(cut.ranges) >= enough), key=lambda cut: _slots(cut, name)
    )
