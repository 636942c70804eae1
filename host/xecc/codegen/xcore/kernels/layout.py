"""Reorders a kernel's instructions so that few slots go to fetch no-ops.

Moving on from a word of code costs a fetch no-op unless a whole instruction in that word left the
memory stage free. So loads and stores want a short partner, and long instructions want alignment.
A beam search tries the orders that the dependencies allow, with the rule of `isa.issue`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ....chips.xcore import isa
from .allocator import Line

NOP = "add r0,r0,0"
_BEAM = 32
_WINDOW = 16
_ENTRY_BYTES = 4  # a call to an aligned function fetches its first word


@cache
def shape(text: str) -> tuple[int, bool]:
    """The size of an instruction and whether it uses the memory stage. A call is taken as long."""
    form, operands = isa.parse(text)
    last = operands[-1] if operands else 0
    immediate = 0 if isinstance(last, int) else int(last) if last.isdigit() else 1 << 12
    return form.size(immediate), form.uses_memory


def _pressure(text: str) -> int:
    """In half slots: a load or store may yet cost half a no-op, and a short partner saves that."""
    size, uses_memory = shape(text)
    return size // 2 if uses_memory else -1 if size == 2 else 0


def estimate(lines: Sequence[Line]) -> float:
    """About the slots that `lay_out` can reach, at a small part of its cost."""
    pressure = [_pressure(line.text) for line in lines]
    runs = (sum(pressure[start : start + 16]) for start in range(0, len(lines), 16))
    return len(lines) + sum(max(run, 0) for run in runs) / 2


def _is_ordered(line: Line) -> bool:
    """Whether a signal or a wait keeps its place against the line. No other core sees the frame."""
    return line.is_fence or (shape(line.text)[1] and "sp[" not in line.text)


def _prerequisites(lines: Sequence[Line]) -> list[int]:
    """For each line, a bit for every nearby line that must come before it."""
    masks = []
    for index, line in enumerate(lines):
        mask = 0
        for before in range(max(index - _WINDOW, 0), index):
            other = lines[before]
            conflict = line.writes & (other.reads | other.writes) or line.reads & other.writes
            is_fenced = any(
                x.is_fence and _is_ordered(y) for x, y in ((line, other), (other, line))
            )
            mask |= bool(conflict or is_fenced or line.callee or other.callee) << before
        masks.append(mask)
    return masks


@dataclass(frozen=True, slots=True)
class _Partial:
    score: int
    slots: int
    texts: tuple[str, ...]
    previous: _Partial | None


@cache
def _after(texts: tuple[str, ...], buffered: int) -> tuple[int, int]:
    total = 0
    for text in texts:
        slots, left = isa.issue(buffered, *shape(text))
        # A return leaves the buffer empty, and a no-op fetches the aligned word that follows.
        is_call = text.startswith("bl ")
        total, buffered = total + slots + is_call, _ENTRY_BYTES if is_call else left
    return total, buffered


def lay_out(lines: Sequence[Line], frame: int) -> tuple[list[str], int]:
    """Returns the whole function and its slots, without those of the functions that it calls."""
    opening = (f"entsp {frame}",) if frame else ()
    slots, buffered = _after(opening, _ENTRY_BYTES)
    beam = {(0, buffered): _Partial(0, slots, opening, None)}
    prerequisites = _prerequisites(lines)
    for _ in lines:
        grown: dict[tuple[int, int], _Partial] = {}
        for (done, buffered), partial in beam.items():
            first = (~done & done + 1).bit_length() - 1
            for index in range(first, min(first + _WINDOW, len(lines))):
                if done >> index & 1 or prerequisites[index] & ~done:
                    continue
                text = lines[index].text
                for texts in ((text,), (NOP, text)) if buffered % 4 else ((text,),):
                    slots, left = _after(texts, buffered)
                    key, score = (done | 1 << index, left), partial.score + 2 * slots
                    score -= _pressure(text)
                    if key not in grown or score < grown[key].score:
                        grown[key] = _Partial(score, partial.slots + slots, texts, partial)
        # Two bytes in the buffer are worth half a no-op.
        ranked = sorted(grown.items(), key=lambda item: 2 * item[1].score - item[0][1])
        beam = dict(ranked[:_BEAM])

    closing = (f"retsp {frame}",)
    slots, best = min(
        ((p.slots + _after(closing, left)[0], p) for (_, left), p in beam.items()),
        key=lambda pair: pair[0],
    )
    parts: list[tuple[str, ...]] = [closing]
    step: _Partial | None = best
    while step:
        parts.append(step.texts)
        step = step.previous
    # The linker picks a call's length, so what follows has to find its alignment again.
    chosen = (text for part in reversed(parts) for text in part)
    return [x for text in chosen for x in (text, *[".align 4"] * text.startswith("bl "))], slots
