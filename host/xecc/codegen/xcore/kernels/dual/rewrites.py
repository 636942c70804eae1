"""What becomes fewer slots on XS2 and XS3, and can be seen before values have registers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ..builder import Array, Op, Value, live
from ..instructions import Indexed, Instruction
from .slots import Kind, kind_of

Wanted = Callable[[str, int, bool], bool]
"""Decides on one chance to pair: from its sort, its number, and whether it looks good."""

_NEAR = 20  # operations, over which it usually pays to hold a word for its neighbour
_LAST_PAIR = 11  # that an immediate index reaches


def with_xor4(ops: Sequence[Op], zero: Value) -> list[Op]:
    """Two or three xors in a row become one xor4. Each is a long instruction."""
    uses = Counter(source for op in ops for source in op.sources)
    terms: dict[Value, Sequence[Value]] = {}
    made = []
    for op in ops:
        sources = list(op.sources)
        if op.mnemonic == "xor":
            for source in op.sources:
                inner = terms.get(source, ())
                if inner and uses[source] == 1 and len(sources) + len(inner) <= 5:
                    sources.remove(source)
                    sources += inner
            terms[op.results[0]] = sources
        if op.mnemonic == "xor" and len(sources) > 2:
            four = [*sources, zero][:4]
            made.append(Op(Instruction.of("xor4", *op.results, *four), op.results, four))
        else:
            made.append(op)
    return live(made)


def with_pairs(ops: Sequence[Op], aligned: Collection[Array], wanted: Wanted) -> list[Op]:
    """Loads of neighbouring words become an ldd at the first, and stores an std at the last.

    No description reads back through a pointer what it has stored, so neither move changes a value.
    """
    made: list[list[Op]] = [[op] for op in ops]
    waiting: dict[tuple[str, Array, int], int] = {}
    pointers: dict[tuple[Array, int], tuple[int, Value]] = {}

    def pointer(array: Array, segment: int, at: int, before: list[Op]) -> Value:
        """One that is set up by the place `at`."""
        if not segment:
            return array.pointer
        if pointers.get((array, segment), (at + 1,))[0] > at:
            step = Value(recipe=("ldc", 8 * (_LAST_PAIR + 1)))
            below = pointer(array, segment - 1, at, before)
            before.append(Op.making("add", 1, below, step))
            pointers[array, segment] = at, before[-1].results[0]
        return pointers[array, segment][1]

    for place, op in enumerate(ops):
        if op.callee:
            waiting.clear()
        if op.array is None or op.index is None or op.array not in aligned:
            continue
        first = waiting.pop((op.mnemonic, op.array, op.index ^ 1), None)
        if first is None or not wanted("access", place, place - first <= _NEAR):
            waiting[op.mnemonic, op.array, op.index] = place
            continue
        low, high = (op, ops[first]) if op.index % 2 == 0 else (ops[first], op)
        segment, offset = divmod(op.index // 2, _LAST_PAIR + 1)
        at, new = first if op.results else place, list[Op]()
        base = pointer(op.array, segment, at, new)
        words = [(x.results or x.sources)[0] for x in (low, high)]
        pair = Op.on_a_pair(words[0], words[1], Indexed(base, offset), stores=not op.results)
        new.append(replace(pair, index=low.index))
        made[first], made[place] = [], []
        made[at] = new
    return live([op for group in made for op in group])


def with_partners(ops: Sequence[Op], reach: int) -> list[Op]:
    """Brings a short operation forward, by `reach` places at most, to one that is alone.

    Once registers are given out that is seldom possible, since none is then free for its result.
    """
    left, made = list(reversed(ops)), list[Op]()
    while left:
        made.append(op := left.pop())
        if op.callee or kind_of(op.instruction) is Kind.LONG or not reach:
            continue
        unmade, is_past_memory = set(op.results), False
        for back in range(1, min(reach, len(left)) + 1):
            other = left[-back]
            is_memory = other.mnemonic.startswith(("ldw", "ldd", "st"))
            is_free = unmade.isdisjoint(other.sources) and not (is_memory and is_past_memory)
            if other.callee:
                break
            if is_free and kind_of(op.instruction).goes_with(kind_of(other.instruction)):
                made.append(left.pop(-back))
                break
            unmade.update(other.results)
            is_past_memory |= is_memory
    return made
