"""Searches for each kernel's fastest choices and seeds, and keeps them in recipes.json."""

from __future__ import annotations

import json
import random
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...base import files
from ...curves import Field
from .. import text
from .allocator import Allocator, spans
from .builder import Kernel
from .catalogue import FIELDS, described, descriptions
from .frame import FrameError, compile_kernel, cycles_of, with_movw

PATH = Path(__file__).with_name("recipes.json")
_SEEDS = 16  # so that each is one hexadecimal digit
_HEAT = 5  # cycles

Choices = dict[str, int]


@cache
def _rows() -> dict[str, tuple[Choices, str]]:
    return dict(json.loads(PATH.read_text(encoding="utf-8")))


def stored(field: Field, name: str) -> tuple[Choices, list[int]]:
    choices, seeds = _rows().get(f"{field.name} {name}", ({}, ""))
    return choices, [int(seed, _SEEDS) for seed in seeds]


def _promise(kernel: Kernel) -> int:
    """The cycles if every product found a free pair of registers, as good seeds nearly manage."""
    try:
        lines = compile_kernel(kernel).lines
    except FrameError:
        return sys.maxsize
    unpaired = re.findall(r"^mov r\d+,r0\nmov r\d+,r1$", "\n".join(lines), re.MULTILINE)
    return cycles_of(lines) - len(unpaired)


def _anneal(field: Field, name: str, tries: int, rng: random.Random) -> Choices:
    """Changes a few answers at a time. At first it may keep a change that costs a little."""
    current = stored(field, name)[0]
    kernel = described(field, name, current, [])
    cycles = least = _promise(kernel)
    best = current
    for left in range(tries if len(kernel.questions) > 2 else 20, 0, -1):
        asked = rng.choices(list(kernel.questions), k=rng.choice((1, 1, 2, 3)))
        changes = {q: current.get(q, 0) + rng.randrange(1, kernel.questions[q]) for q in asked}
        choices = current | {q: answer % kernel.questions[q] for q, answer in changes.items()}
        other = described(field, name, choices, [])
        if (found := _promise(other)) <= cycles + rng.expovariate(1) * _HEAT * left / tries:
            current, kernel, cycles = choices, other, found
        if cycles < least:
            least, best = cycles, {q: current[q] for q in kernel.questions if current.get(q)}
    return best


class _Way(NamedTuple):
    cycles: int
    seeds: tuple[int, ...]
    allocator: Allocator

    def longer(self, span: range, seed: int) -> _Way:
        branch = self.allocator.branch()
        branch.run(span, seed)
        return _Way(self.cycles + cycles_of(with_movw(branch.lines)), (*self.seeds, seed), branch)

    @property
    def pairing(self) -> object:
        """Ways that have the same bytes side by side will fare alike."""
        held = self.allocator.held
        return frozenset(map(frozenset, zip(held[::2], held[1::2], strict=True)))


def _seeds(kernel: Kernel, width: int) -> list[int]:
    """A beam search: the cheapest few ways to each point go on, with every seed."""
    beam = [_Way(0, (), Allocator.rehearsed(kernel))]
    for span in spans(kernel):
        tried = [way.longer(span, seed) for way in beam for seed in range(_SEEDS)]
        distinct: dict[object, _Way] = {}
        for way in sorted(tried, key=lambda way: way.cycles):
            distinct.setdefault(way.pairing, way)
        beam = list(distinct.values())[:width]
    return list(beam[0].seeds)


def _search_kernel(field: Field, name: str, effort: int, seed: int) -> tuple[Choices, str]:
    def cycles(recipe: tuple[Choices, list[int]]) -> int:
        return compile_kernel(described(field, name, recipe[0], []), recipe[1]).cycles

    best = stored(field, name)
    if effort:
        choices = _anneal(field, name, effort, random.Random(seed))
        found = choices, _seeds(described(field, name, choices, []), 1 + effort // 25)
        best = min(best, found, key=cycles)
        print(f"{field.name} {name} on AVR: {cycles(best)} cycles", flush=True)
    return best[0], "".join(f"{seed:x}" for seed in best[1]).rstrip("0")


def search(effort: int, seed: int, only: str) -> None:
    """Improves on the recipes of the kernels whose names, such as "p256_sqr", start with `only`."""
    with ProcessPoolExecutor() as pool:
        jobs = {
            f"{f.name} {name}": pool.submit(
                _search_kernel, f, name, effort * f"{f.name}_{name}".startswith(only), seed
            )
            for f in FIELDS
            for name in descriptions(f)
        }
        files.write(PATH, text.json_rows({key: job.result() for key, job in jobs.items()}).encode())
    _rows.cache_clear()
