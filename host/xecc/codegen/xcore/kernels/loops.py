"""Table scans as loops over the entries, in a quarter of the bytes of the unrolled ones.

Each pass holds up to four words of an entry. maccu by a bit that is 1 for the wanted entry alone
does the selecting, and the operand that it no longer needs takes the high word.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ...formulas.formula import TABLE_ENTRIES
from . import layout
from .allocator import Line
from .compiled import Compiled

_BATCH = 4
_HELD = [f"r{4 + i}" for i in range(_BATCH)]
_INDEX, _COUNT, _BIT = "r3", "r2", "r11"


def _line(text: str) -> Line:
    mnemonic, registers = text.split()[0], re.findall(r"r\d+", text)
    results = {"stw": 0, "maccu": 2}.get(mnemonic, 1)
    reads = registers if mnemonic in ("stw", "maccu") else registers[1:]
    return Line(text, frozenset(reads), frozenset(registers[:results]))


def _moved(pointer: str, words: int) -> list[str]:
    """Through r8, which is free between passes and between entries."""
    mnemonic = "add" if words > 0 else "sub"
    if 0 < abs(words) <= 11:
        return [f"ldaw {pointer},{pointer}[{words}]"]
    return [f"ldc r8,{4 * abs(words)}", f"{mnemonic} {pointer},{pointer},r8"] if words else []


_Lines = Callable[[int], Sequence[str]]


def _scan(
    words: int, table: str, other: str, before: _Lines, each: _Lines, after: _Lines
) -> Compiled:
    """Those three give the lines for a word of a pass. Entries are visited from the top."""
    lines, slots = [f"shr {_INDEX},{_INDEX},1", *_moved(table, words * (TABLE_ENTRIES - 1))], 4
    for start in range(0, words, _BATCH):
        batch = range(min(_BATCH, words - start))
        body = [f"sub {_COUNT},{_COUNT},1", f"eq {_BIT},{_COUNT},{_INDEX}"]
        body += [*(text for i in batch for text in each(i)), *_moved(table, -words)]
        laid_out, body_slots = layout.lay_out(list(map(_line, body)), 0)
        opening = [*(text for i in batch for text in before(i)), f"ldc {_COUNT},{TABLE_ENTRIES}"]
        closing = [text for i in batch for text in after(i)]
        if start + _BATCH < words:
            closing += [*_moved(table, words * TABLE_ENTRIES + _BATCH), *_moved(other, _BATCH)]
        label = f".L{table}_from_{start}"
        lines += [
            *opening,
            ".align 4",
            f"{label}:",
            *laid_out[:-1],
            f"bt {_COUNT},{label}",
            *closing,
        ]
        slots += TABLE_ENTRIES * body_slots + len(opening + closing) + 2
    return Compiled([*lines, "retsp 0"], slots, 0, (0, 0))


def gather(words: int) -> Compiled:
    """r = the digit's entry of the table a."""

    def each(i: int) -> list[str]:
        word = f"r{9 + i % 2}"
        return [f"ldw {word},r1[{i}]", f"maccu {word},{_HELD[i]},{word},{_BIT}"]

    return _scan(
        words,
        "r1",
        "r0",
        lambda i: [f"ldc {_HELD[i]},0"],
        each,
        lambda i: [f"stw {_HELD[i]},r0[{i}]"],
    )


def scatter(words: int) -> Compiled:
    """The digit's entry of the table r = a. Every word gains the bit times what it lacks of a's."""

    def each(i: int) -> list[str]:
        old = f"r{9 + i % 2}"
        change = [f"sub r8,{_HELD[i]},{old}", f"maccu r8,{old},r8,{_BIT}"]
        return [f"ldw {old},r0[{i}]", *change, f"stw {old},r0[{i}]"]

    return _scan(words, "r0", "r1", lambda i: [f"ldw {_HELD[i]},r1[{i}]"], each, lambda _: [])
