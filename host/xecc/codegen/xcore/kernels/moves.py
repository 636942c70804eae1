"""Kernels that only move words. Those that depend on the secret digit use arithmetic, not branches.

Bit 0 of a digit selects or negates, and bits 1 to 3 are an index into a table.
"""

from __future__ import annotations

from ...formulas.formula import TABLE_ENTRIES
from .builder import Kernel, Value


def low_bit_mask(k: Kernel, word: Value) -> Value:
    return k.alu("neg", k.alu("and", word, 1))


def _blend(k: Kernel, old: Value, new: Value, mask: Value) -> Value:
    return k.alu("or", k.in_place("andnot", old, mask), k.alu("and", new, mask))


def copy(words: int) -> Kernel:
    k = Kernel()
    for i in range(words):
        k.r.store(i, k.a.load(i))
    return k


def select(words: int) -> Kernel:
    """r = b if the digit is odd, else a."""
    k = Kernel()
    mask = low_bit_mask(k, k.digit)
    for i in range(words):
        k.r.store(i, _blend(k, k.a.load(i), k.b.load(i), mask))
    return k


def batches(words: int) -> list[int]:
    """How many words of a table's entries it is worth trying to hold in registers."""
    return sorted({min(words, size) for size in (3, 4, 5, 6, 7, 8)})


def gather(words: int, batch: int) -> Kernel:
    """r = the digit's entry of the table a, `batch` words at a time. Every entry is read."""
    k = Kernel()
    index = k.alu("shr", k.digit, 1)
    for start in range(0, words, batch):
        found: dict[int, Value] = {}
        zero: Value | int = 0  # a word times a bit has no high word, which saves a register
        for entry in range(TABLE_ENTRIES):
            is_wanted = k.alu("eq", index, entry)
            for i in range(start, min(start + batch, words)):
                word = k.a.load(entry * words + i)
                zero, found[i] = k.wide("lmul", word, is_wanted, found.get(i, zero), zero)
        for i, value in found.items():
            k.r.store(i, value)
    return k


def scatter(words: int, batch: int) -> Kernel:
    """The digit's entry of the table r = a. Every word gains the bit times what it lacks of a's."""
    k = Kernel()
    index = k.alu("shr", k.digit, 1)
    for start in range(0, words, batch):
        new = {i: k.a.load(i) for i in range(start, min(start + batch, words))}
        for entry in range(TABLE_ENTRIES):
            is_wanted = k.alu("eq", index, entry)
            for i, word in new.items():
                old = k.r.load(entry * words + i)
                total = k.wide("lmul", k.alu("sub", word, old), is_wanted, old, 0)[1]
                k.r.store(entry * words + i, total)
    return k
