"""Turns a kernel's loads and stores into instructions, and lays out its frame.

A displacement reaches 63 bytes. The near part of the frame, from Y + 1, starts with the pointers
that are needed again. The far part follows it and is reached through Z, like the operands, and each
change of Z costs two loads.
"""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ...base.errors import ToolError
from .allocator import Access, Line, Z, allocate
from .builder import Byte, Kernel

_AnyLine = TypeVar("_AnyLine", bound=Line)
NEAR_SIZE = 64
_ARGUMENTS = {"r": 24, "a": 22, "b": 20}
_SLOW = {"mul": 2, "ldd": 2, "std": 2, "lpm": 3, "ret": 4}


class FrameError(ToolError):
    pass


@dataclass(frozen=True)
class Compiled:
    lines: Sequence[str]
    frame_size: int

    @property
    def cycles(self) -> int:
        return cycles_of(self.lines)


def cycles_of(lines: Iterable[Line]) -> int:
    return sum(2 if isinstance(x, Access) else _SLOW.get(x.partition(" ")[0], 1) for x in lines)


def _window_of(line: Line) -> str | None:
    """What Z has to be, or becomes, at that line."""
    if isinstance(line, str):
        return "aim" if re.match(r"\w+ r3[01],", line) else None
    if isinstance(line.place, tuple):
        return line.place[0]
    return "aim" if line.register in Z else None


def _far_bytes(lines: Sequence[Line], times: dict[Byte, list[int]], room: int) -> set[Byte]:
    """Moves bytes out of the near part until it fits, each time the one that changes Z least."""
    events = [(-1, "a"), *((t, w) for t, line in enumerate(lines) if (w := _window_of(line)))]

    def changes(byte: Byte) -> tuple[int, int]:
        count = 0
        for index in {bisect.bisect(events, (time,)) for time in times[byte]}:
            before = events[index - 1][1]
            after = events[index][1] if index < len(events) else "far"
            count += (before != "far") + (after != "far") - (before != after)
        return count, times[byte][0] - times[byte][-1]

    near = dict(times)
    while near:
        ends = sorted(end for t in near.values() for end in ((t[0], 1), (t[-1], -1)))
        counts = list(itertools.accumulate(step for _, step in ends))
        if max(counts) <= room:
            break
        peak = ends[counts.index(max(counts))][0]
        byte = min((b for b, t in near.items() if t[0] <= peak <= t[-1]), key=changes)
        events = sorted([*events, *((time, "far") for time in near.pop(byte))])
    return times.keys() - near.keys()


def _slots(lives: Iterable[tuple[Byte, list[int]]]) -> dict[Byte, int]:
    """The lives are in the order of their starts."""
    slots, busy_until = {}, list[int]()
    for byte, times in lives:
        slot = next((s for s, end in enumerate(busy_until) if end < times[0]), len(busy_until))
        busy_until[slot : slot + 1] = times[-1:]
        slots[byte] = slot
    return slots


def with_movw(lines: Iterable[_AnyLine]) -> list[_AnyLine | str]:
    merged: list[_AnyLine | str] = []
    for line in lines:
        is_move = merged and isinstance(line, str) and line.startswith("mov ")
        pair = is_move and re.fullmatch(
            r"mov r(\d+),r(\d+) mov r(\d+),r(\d+)", f"{merged[-1]} {line}"
        )
        to, source, *second = map(int, pair.groups()) if pair else (1, 1)
        if to % 2 == source % 2 == 0 and second == [to + 1, source + 1]:
            merged[-1] = f"movw r{to},r{source}"
        else:
            merged.append(line)
    return merged


def _windows(lines: Sequence[Line], far: Collection[Byte]) -> list[str]:
    """What Z is, from one change to the next."""
    each = ("far" if isinstance(x, Access) and x.place in far else _window_of(x) for x in lines)
    return [window for window, _ in itertools.groupby(filter(None, each))]


def _prologue(first: str, pointers: Mapping[str, int]) -> list[str]:
    lines = []
    for name, place in pointers.items():
        if name == "far":
            lines += ["movw r30,r28", f"subi r30,{256 - NEAR_SIZE}", "sbci r31,255"]
        lines += [f"std Y+{place + i},r{_ARGUMENTS.get(name, 30) + i}" for i in range(2)]
    return [*lines, f"movw r30,r{_ARGUMENTS[first]}"]


def compile_kernel(kernel: Kernel, seeds: Sequence[int] = ()) -> Compiled:
    lines = allocate(kernel, seeds)
    times: dict[Byte, list[int]] = {}
    for time, line in enumerate(lines):
        if isinstance(line, Access) and isinstance(line.place, Byte):
            times.setdefault(line.place, []).append(time)
    is_far = set[Byte]()
    for _ in range(2):  # a far part needs more pointers, which leaves less room in the near one
        z, *later = _windows(lines, is_far)
        names = [name for name in (*_ARGUMENTS, "far") if name in later or (is_far and name == z)]
        pointers, first_slot = {name: 1 + 2 * n for n, name in enumerate(names)}, 1 + 2 * len(names)
        is_far = _far_bytes(lines, times, NEAR_SIZE - first_slot)
    near, far = (_slots(x for x in times.items() if (x[0] in is_far) == side) for side in (0, 1))
    if far and (max(far.values()) >= NEAR_SIZE or kernel.frame_size or kernel.prefers("borrow Z")):
        raise FrameError("the recipe leaves no way to reach the whole frame; run 'make search'")

    text = _prologue(z, pointers)
    for line in lines:
        if isinstance(line, str):
            text.append(line)
            z = _window_of(line) or z
            continue
        if line.place in near:
            address, z = f"Y+{first_slot + near[line.place]}", _window_of(line) or z
        else:
            window, place = ("far", far[line.place]) if isinstance(line.place, Byte) else line.place
            if window != z:
                text += [f"ldd r{30 + i},Y+{pointers[window] + i}" for i in range(2)]
            address, z = f"Z+{place}", window
        register = f"r{line.register}"
        text.append(f"std {address},{register}" if line.is_store else f"ldd {register},{address}")
    used = NEAR_SIZE + max(far.values()) if far else first_slot + max(near.values(), default=-1)
    return Compiled([*with_movw(text), "ret"], max(used, kernel.frame_size))
