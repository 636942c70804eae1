"""Table scans as loops over the entries, in a quarter of the bytes of the unrolled ones.

Each pass holds up to four words of an entry. maccu by a bit that is 1 for the wanted entry alone
does the selecting, and the operand that it no longer needs takes the high word.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...formulas.formula import TABLE_ENTRIES
from . import layout
from .allocator import Line
from .compiled import Compiled
from .instructions import Align, Code, Indexed, Instruction, Label, Register

_BATCH = 4
_R, _A, _COUNT, _INDEX = map(Register, range(4))
_HELD = [Register(4 + i) for i in range(_BATCH)]
_SPARE, _BIT = Register(8), Register(11)
_LOADED = Register(9), Register(10)
"""They take turns, so that a load need not wait for the word before."""

_ForWord = Callable[[int], Sequence[Instruction]]
_do = Instruction.of


def _line(instruction: Instruction) -> Line:
    registers, mnemonic = list(instruction.registers()), instruction.mnemonic
    results = {"stw": 0, "maccu": 2}.get(mnemonic, 1)
    reads = registers if mnemonic in ("stw", "maccu") else registers[1:]
    return Line(instruction, frozenset(reads), frozenset(registers[:results]))


def _moved(pointer: Register, words: int) -> list[Instruction]:
    """Adds so many words to the pointer. The spare register is free wherever this is used."""
    if abs(words) <= 11:
        return [_do("ldaw", pointer, Indexed(pointer, words))] if words else []
    mnemonic = "add" if words > 0 else "sub"
    return [_do("ldc", _SPARE, 4 * abs(words)), _do(mnemonic, pointer, pointer, _SPARE)]


def _scan(
    words: int, table: Register, before: _ForWord, each: _ForWord, after: _ForWord
) -> Compiled:
    """Those three give the code for one word of a pass. Entries are visited from the top."""
    code: Code = [_do("shr", _INDEX, _INDEX, 1), *_moved(table, words * (TABLE_ENTRIES - 1))]
    slots, other = 4, _A if table == _R else _R
    for start in range(0, words, _BATCH):
        batch = range(min(_BATCH, words - start))
        body = [_do("sub", _COUNT, _COUNT, 1), _do("eq", _BIT, _COUNT, _INDEX)]
        body += [*(x for i in batch for x in each(i)), *_moved(table, -words)]
        (*laid_out, _return), body_slots = layout.lay_out(list(map(_line, body)), 0)
        opening = [*(x for i in batch for x in before(i)), _do("ldc", _COUNT, TABLE_ENTRIES)]
        closing = [x for i in batch for x in after(i)]
        if start + _BATCH < words:
            closing += [*_moved(table, words * TABLE_ENTRIES + _BATCH), *_moved(other, _BATCH)]
        label = Label(f"from_{start}")
        code += [*opening, Align(), label, *laid_out, _do("bt", _COUNT, label), *closing]
        slots += TABLE_ENTRIES * body_slots + len(opening + closing) + 2
    return Compiled([*code, _do("retsp", 0)], slots, 0, (0, 0))


def gather(words: int) -> Compiled:
    """r = the digit's entry of the table a."""

    def each(i: int) -> list[Instruction]:
        word = _LOADED[i % 2]
        return [_do("ldw", word, Indexed(_A, i)), _do("maccu", word, _HELD[i], word, _BIT)]

    return _scan(
        words,
        _A,
        lambda i: [_do("ldc", _HELD[i], 0)],
        each,
        lambda i: [_do("stw", _HELD[i], Indexed(_R, i))],
    )


def scatter(words: int) -> Compiled:
    """The digit's entry of the table r = a. Every word gains the bit times what it lacks of a's."""

    def each(i: int) -> list[Instruction]:
        old, place = _LOADED[i % 2], Indexed(_R, i)
        change = [_do("sub", _SPARE, _HELD[i], old), _do("maccu", _SPARE, old, _SPARE, _BIT)]
        return [_do("ldw", old, place), *change, _do("stw", old, place)]

    return _scan(words, _R, lambda i: [_do("ldw", _HELD[i], Indexed(_A, i))], each, lambda _: [])
