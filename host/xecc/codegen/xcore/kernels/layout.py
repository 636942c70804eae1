"""Reorders a kernel's instructions so that few slots go to fetch no-ops.

Moving on from a word of code costs a fetch no-op unless a whole instruction in that word left the
memory stage free. So loads and stores want a short partner, and long instructions want alignment.
A beam search tries the orders that the dependencies allow, with the rule of `isa.issue`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ....chips.xcore import isa
from .allocator import Line
from .instructions import NOP, Align, Code, Instruction

_BEAM = 32
_WINDOW = 16
_ENTRY_BYTES = 4  # a call to an aligned function fetches its first word


_Shape = tuple[int, bool, bool]
"""What fetching depends on: the size, whether it uses the memory stage, and whether it calls."""


def _shape(instruction: Instruction) -> _Shape:
    return instruction.size, instruction.form.uses_memory, bool(instruction.callee)


def _pressure(instruction: Instruction) -> int:
    """In half slots: a load or store may yet cost half a no-op, and a short partner saves that."""
    if instruction.form.uses_memory:
        return instruction.size // 2
    return -1 if instruction.size == 2 else 0


def estimate(lines: Sequence[Line]) -> float:
    """About the slots that `lay_out` can reach, at a small part of its cost."""
    pressure = [_pressure(line.instruction) for line in lines]
    runs = (sum(pressure[start : start + 16]) for start in range(0, len(lines), 16))
    return len(lines) + sum(max(run, 0) for run in runs) / 2


def _is_ordered(line: Line) -> bool:
    """Whether a signal or a wait keeps its place against the line. No other core sees the frame."""
    own = line.instruction
    return own.uses_a_link or (own.form.uses_memory and not own.frame_word)


def _prerequisites(lines: Sequence[Line]) -> list[int]:
    """For each line, a bit for every nearby line that must come before it."""
    masks, is_ordered = [], list(map(_is_ordered, lines))
    is_fence = [line.instruction.uses_a_link for line in lines]
    is_call = [bool(line.callee) for line in lines]
    for index, line in enumerate(lines):
        mask, touched = 0, line.reads | line.writes
        for before in range(max(index - _WINDOW, 0), index):
            other = lines[before]
            conflict = line.writes & other.reads or touched & other.writes
            is_fenced = (is_fence[index] and is_ordered[before]) or (
                is_fence[before] and is_ordered[index]
            )
            mask |= bool(conflict or is_fenced or is_call[index] or is_call[before]) << before
        masks.append(mask)
    return masks


class _Partial(NamedTuple):
    """The start of an order, as the last instructions and a link to those before."""

    score: int
    slots: int
    last: tuple[Instruction, ...]
    previous: _Partial | None


@cache
def _after(shapes: tuple[_Shape, ...], buffered: int) -> tuple[int, int]:
    """The slots that such instructions take, and the bytes that they leave in the buffer."""
    total = 0
    for size, uses_memory, is_call in shapes:
        slots, left = isa.issue(buffered, size, uses_memory)
        # A return leaves the buffer empty, and a no-op fetches the aligned word that follows.
        total, buffered = total + slots + is_call, _ENTRY_BYTES if is_call else left
    return total, buffered


_Move = tuple[tuple[Instruction, ...], int, int, int]
"""What is issued, the slots that it takes, the bytes that it leaves, and its part of a score."""


def _moves(instruction: Instruction, buffered: int) -> list[_Move]:
    """An instruction may go as it is, or where it would not start a word, after a no-op."""
    moves = []
    for issued in [(instruction,), (NOP, instruction)] if buffered % 4 else [(instruction,)]:
        slots, left = _after(tuple(map(_shape, issued)), buffered)
        moves.append((issued, slots, left, 2 * slots - _pressure(instruction)))
    return moves


def lay_out(lines: Sequence[Line], frame: int) -> tuple[Code, int]:
    """Returns the whole function and its slots, without those of the functions that it calls."""
    opening = (Instruction.of("entsp", frame),) if frame else ()
    slots, buffered = _after(tuple(map(_shape, opening)), _ENTRY_BYTES)
    beam = {(0, buffered): _Partial(0, slots, opening, None)}
    prerequisites = _prerequisites(lines)
    moves = cache(lambda index, buffered: _moves(lines[index].instruction, buffered))
    for _ in lines:
        grown: dict[tuple[int, int], _Partial] = {}
        for (done, buffered), partial in beam.items():
            first, undone = (~done & done + 1).bit_length() - 1, ~done
            for index in range(first, min(first + _WINDOW, len(lines))):
                if done >> index & 1 or prerequisites[index] & undone:
                    continue
                for issued, slots, left, gain in moves(index, buffered):
                    key, score = (done | 1 << index, left), partial.score + gain
                    if key not in grown or score < grown[key].score:
                        grown[key] = _Partial(score, partial.slots + slots, issued, partial)
        # Two bytes in the buffer are worth half a no-op.
        ranked = sorted(grown.items(), key=lambda item: 2 * item[1].score - item[0][1])
        beam = dict(ranked[:_BEAM])

    closing = Instruction.of("retsp", frame)
    slots, best = min(
        ((p.slots + _after((_shape(closing),), left)[0], p) for (_, left), p in beam.items()),
        key=lambda pair: pair[0],
    )
    parts: list[tuple[Instruction, ...]] = [(closing,)]
    step: _Partial | None = best
    while step:
        parts.append(step.last)
        step = step.previous
    code: Code = []
    for instruction in (instruction for part in reversed(parts) for instruction in part):
        code.append(instruction)
        if instruction.callee:  # the linker picks a call's length, so alignment is lost after it
            code.append(Align())
    return code, slots
