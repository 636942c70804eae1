"""What each core does in a span of a run: its load throughout, and a window slot by slot."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from ..observations import Stretch, Timeline
from .engine import OTHER_TILE, Slot
from .profile import slots_by_core
from .simulator import Simulator

_PARTS = 160
_WINDOW_CYCLES = 24_000
"""A few point operations. A span of up to twice as many is shown whole."""


def _name(tile: int, core: int, has_tiles: bool) -> str:
    return f"{tile}.{core}" if has_tiles else str(core)


def _stretches(
    tile: Simulator, slots: Sequence[Slot], start: int, has_tiles: bool
) -> list[Stretch]:
    """Of one core's slots. A gap that no core ends, such as a full pipeline's, is not a wait
    unless it is longer than a turn of every core."""
    chip, made = tile.image.chip, list[Stretch]()
    for slot in slots:
        at, function = slot.cycle - start, tile.image.name_at(slot.pc)
        since = made[-1].end if made else 0
        if at > since and (slot.woken_by or at > since + chip.cores):
            is_remote, core = divmod(slot.woken_by, OTHER_TILE)
            waker = _name(tile.number ^ is_remote, core - 1, has_tiles) if core else ""
            made.append(Stretch(since, at, "", waker))
        elif made and made[-1].function == function:
            at = made.pop().start
        elif made:
            made[-1] = replace(made[-1], end=at)
        made.append(Stretch(at, slot.cycle - start + chip.pipeline_depth, function))
    return made


def of_span(simulator: Simulator, span: range) -> Timeline:
    """Runs a new simulator through `span`, which an earlier run of the same image has found."""
    cycles, chip = len(span), simulator.image.chip
    window = range(cycles)
    if cycles > 2 * _WINDOW_CYCLES:
        window = range((cycles - _WINDOW_CYCLES) // 2, (cycles + _WINDOW_CYCLES) // 2)
    parts = min(_PARTS, max(cycles // (8 * chip.pipeline_depth), 1))
    edges = [cycles * part // parts for part in range(parts + 1)]
    issued, traces = {}, list[list[Slot]]()
    for at in sorted({*edges, window.start, window.stop}):
        simulator.run_to(span.start + at)
        issued[at] = slots_by_core(simulator)
        for tile in simulator.tiles if at == window.start else ():
            tile.start_trace(len(window))
        if at == window.stop:
            traces = [tile.end_trace() for tile in simulator.tiles]
    has_tiles, loads, stretches = bool(simulator.other_tiles), {}, {}
    for index, (tile, core) in enumerate(itertools.product(simulator.tiles, range(chip.cores))):
        if issued[cycles][index] == issued[0][index]:
            continue
        name = _name(tile.number, core, has_tiles)
        loads[name] = [
            min(chip.pipeline_depth * (issued[b][index] - issued[a][index]) / (b - a), 1)
            for a, b in itertools.pairwise(edges)
        ]
        own = [slot for slot in traces[tile.number] if slot.thread == core]
        found = _stretches(tile, own, span.start + window.start, has_tiles)
        stretches[name] = [
            replace(x, start=window.start + x.start, end=min(window.start + x.end, window.stop))
            for x in found
        ]
    return Timeline(cycles, loads, window, stretches)
