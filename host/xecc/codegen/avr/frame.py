"""Turns a kernel's loads and stores into instructions, and lays out its frame.

A displacement reaches 63 bytes. The near part of the frame, at Y, starts with four pointers. The far
part follows it and is reached through Z, like the operands, and each change of Z costs two loads.
"""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .allocator import Access, Line, allocate
from .builder import Byte, Kernel

NEAR_SIZE = 64
POINTERS = {"r": 1, "a": 3, "b": 5, "far": 7}
"""Their places in the frame, as in ecc_avr_entries.h. Z starts as a."""
_FIRST_SLOT = 1 + 2 * len(POINTERS)
_SLOW = {"mul": 2, "ldd": 2, "std": 2, "lpm": 3, "ret": 4}


@dataclass(frozen=True)
class Compiled:
    lines: Sequence[str]
    frame_size: int
    has_far_part: bool

    @property
    def cycles(self) -> int:
        return sum(_SLOW.get(line.split()[0], 1) for line in self.lines)


def _window_of(line: Line) -> str | None:
    """What Z has to be, or becomes, at that line."""
    if isinstance(line, str):
        return "aim" if re.match(r"\w+ r3[01],", line) else None
    return line.place[0] if isinstance(line.place, tuple) else None


def _far_bytes(lines: Sequence[Line], times: dict[Byte, list[int]]) -> set[Byte]:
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
        if max(counts) <= NEAR_SIZE - _FIRST_SLOT:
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


def _with_movw(lines: list[str]) -> list[str]:
    merged: list[str] = []
    for line in lines:
        pair = re.fullmatch(r"mov r(\d+),r(\d+) mov r(\d+),r(\d+)", " ".join([*merged[-1:], line]))
        to, source, *second = map(int, pair.groups()) if pair else (1, 1)
        if to % 2 == source % 2 == 0 and second == [to + 1, source + 1]:
            merged[-1] = f"movw r{to},r{source}"
        else:
            merged.append(line)
    return merged


def compile_kernel(kernel: Kernel, seed: int = 0) -> Compiled:
    lines = allocate(kernel, seed)
    times: dict[Byte, list[int]] = {}
    for time, line in enumerate(lines):
        if isinstance(line, Access) and isinstance(line.place, Byte):
            times.setdefault(line.place, []).append(time)
    is_far = _far_bytes(lines, times)
    near, far = (_slots(x for x in times.items() if (x[0] in is_far) == side) for side in (0, 1))
    assert max(far.values(), default=0) < NEAR_SIZE and not (far and kernel.frame_size)

    text, z = [], "a"
    for line in lines:
        if isinstance(line, str):
            text.append(line)
            z = _window_of(line) or z
            continue
        if line.place in near:
            address = f"Y+{_FIRST_SLOT + near[line.place]}"
        else:
            window, place = ("far", far[line.place]) if isinstance(line.place, Byte) else line.place
            if window != z:
                text += [f"ldd r{30 + i},Y+{POINTERS[window] + i}" for i in range(2)]
            address, z = f"Z+{place}", window
        register = f"r{line.register}"
        text.append(f"std {address},{register}" if line.is_store else f"ldd {register},{address}")
    used = NEAR_SIZE + max(far.values()) if far else _FIRST_SLOT + max(near.values(), default=-1)
    return Compiled([*_with_movw(text), "ret"], max(used + 1, kernel.frame_size), bool(far))
