"""Lays out the chunks that a program needs and encodes them into an image."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import PurePath

from ...base.errors import BuildError
from ..image import Symbol
from . import expression, hooks, isa
from .archive import SECOND_MAIN, Archive, c_library, runtime
from .callgraph import CallGraph, unbounded_warning
from .chip import XS1, Chip
from .image import MEETING, STACK_LIMIT_SYMBOL, XeImage
from .symbols import SymbolTable
from .units import STACK_SUFFIX, Align, Chunk, Datum, Instruction, Item, Label, Unit

_ENTRY = "_start"
_REGIONS = (".text", ".cp", ".dp")
_PROVIDED = ("_cp", "_dp", "_stack_top", "_heap_start", "_heap_end")
_DATA_REACH = 256 << 10
"""An instruction names an object by its distance from cp or dp, in 16 bits of words."""
_LARGE_DATA = 16 << 10
"""An object of more bytes than this is placed after the smaller ones."""
_HEAP = ("malloc", "calloc", "realloc", "aligned_alloc", "free")


class TooLargeError(BuildError):
    """The program does not fit the tile's RAM."""


@dataclass(frozen=True)
class Advice:
    """A remedy for a tile that is short of a resource, at link time or when the image runs."""

    prefix: str
    """The remedy is given only if the tile has a function whose name starts with this."""
    text: str


def link(
    parts: Sequence[Unit | Archive],
    warn: Callable[[str], None] = lambda _: None,
    advice: Advice | None = None,
    chip: Chip = XS1,
) -> XeImage:
    """Links what `_start` reaches of `parts` and of the run-time library.

    Each tile's image holds only what that tile's tasks reach.
    """
    symbols = SymbolTable(parts)
    units = [part for part in parts if isinstance(part, Unit)]

    def image(main: str, *openers: str) -> XeImage:
        made = _Linker([*parts, hooks.unit_for(units, symbols, chip, main, openers)], chip)
        if made.has_heap:
            entry = hooks.unit_for(units, symbols, chip, main, [*openers, "__heap_open"])
            made = _Linker([*parts, entry], chip)
        applies = advice and any(chunk.name.startswith(advice.prefix) for chunk in made.chunks)
        return made.link(warn, advice.text if advice and applies else "")

    home = symbols.owner("main")
    if not home or SECOND_MAIN not in home.labels:
        return image("main")
    if len(chip.tile_ids) == 1:
        raise BuildError(f"the program places a task on tile[1], and this {chip.name} has one tile")
    return replace(image("main", MEETING), other_tiles=(image(SECOND_MAIN, MEETING),))


def _region(chunk: Chunk) -> int:
    for index, prefix in enumerate(_REGIONS):
        if chunk.section.startswith(prefix):
            return index
    raise BuildError(f"{chunk.unit.name}: the section {chunk.section} is not supported")


class _Linker:
    def __init__(self, parts: Sequence[Unit | Archive], chip: Chip) -> None:
        self.chip, self.base = chip, chip.ram.base
        self.symbols = SymbolTable(parts, (runtime(chip), c_library(chip)))
        self.calls = CallGraph(self.symbols)
        entry = self.symbols.chunk(_ENTRY)
        if entry is None:
            raise BuildError(f"the program has no {_ENTRY}")
        self.entry = entry
        kept = self.symbols.reachable(entry, _PROVIDED)
        in_order = [c for unit in self.symbols.units for c in unit.chunks if c in kept]
        self.sizes = {chunk: _first_sizes(chunk) for chunk in in_order}
        self.chunks = sorted(in_order, key=self._rank)
        self.places: dict[Chunk, list[int]] = {}
        self.labels: dict[tuple[Unit, str], int] = {}
        self.provided = dict.fromkeys(_PROVIDED, self.chip.stack_top)
        self.has_heap = any(c.name in _HEAP and c.unit in runtime(chip).loaded for c in kept)
        self.end = self.base

    def _rank(self, chunk: Chunk) -> tuple[int, bool, int]:
        """Large data goes last, from the least up, so that as much as can starts within reach."""
        region, size = _region(chunk), sum(self.sizes[chunk])
        return region, chunk is not self.entry, size if region and size > _LARGE_DATA else 0

    def link(self, warn: Callable[[str], None], advice: str) -> XeImage:
        self._check_resources(warn, advice)
        self._place()
        while self._lengthen():
            self._place()
        stack_bytes = self._stack_bytes(warn)
        self.provided |= {"_heap_start": self.end, "_heap_end": self.chip.stack_top - stack_bytes}
        contents = bytearray(self.end - self.base)
        symbols = [Symbol(self.chip.stack_top - stack_bytes, 0, STACK_LIMIT_SYMBOL)]
        for chunk in self.chunks:
            start, end = self.places[chunk][0] - self.base, self.places[chunk][-1] - self.base
            self._check_alignment(chunk)
            pieces = enumerate(chunk.encoded)
            contents[start:end] = b"".join(x or self._encode(chunk, i) for i, x in pieces)
            symbols += self._symbols_of(chunk)
        for warning in self.calls.warnings:
            warn(warning)
        code_bytes = self.provided["_cp"] - self.base
        parts = tuple(sorted(symbols)), bytes(contents), code_bytes, self._lines()
        declared = tuple(x for chunk in self.chunks for x in self.calls.declarations(chunk))
        return XeImage(*parts, advice=advice, stack_words=declared, chip=self.chip)

    def _lines(self) -> tuple[tuple[int, str], ...]:
        lines: list[tuple[int, str]] = []
        for chunk in self.chunks:
            for item, address in zip(chunk.items, self.places[chunk], strict=False):
                if isinstance(item, Instruction):
                    where = item.where if chunk.unit.has_lines else chunk.unit.name
                    lines += [(address, where)] if not lines or lines[-1][1] != where else []
        return tuple(lines)

    def _check_resources(self, warn: Callable[[str], None], advice: str) -> None:
        needs, chip = self.calls.needs(self.entry), self.chip
        ends = f"channel ends; a tile has {chip.channel_ends}"
        if needs.cores > chip.cores:
            shortage = f"runs {needs.cores} tasks at once; a tile has {chip.cores} cores"
            raise BuildError(f"the program {shortage}. {advice}".strip())
        if needs.channel_ends > chip.channel_ends:
            raise BuildError(f"the program's channels take {needs.channel_ends} {ends}")
        if needs.most_channel_ends > chip.channel_ends:
            shortage = f"may take {needs.most_channel_ends} {ends}, and xcc would refuse it"
            warn(f"the program {shortage}. {advice}".strip())

    def _place(self) -> None:
        address = self.base
        for region, base in enumerate(("", "_cp", "_dp")):
            address += -address % 4
            self.provided[base] = address
            for chunk in (chunk for chunk in self.chunks if _region(chunk) == region):
                # cp[..] and dp[..] count in words, so every object starts on one.
                address += -address % (4 if region else 2)
                address = self._place_chunk(chunk, address)
        self.end = address + -address % 4

    def _place_chunk(self, chunk: Chunk, start: int) -> int:
        """Gives each item its address, and returns the address after the last."""
        sizes, address, counted = self.sizes[chunk], start, 0
        for index in chunk.unsettled:
            item, address, counted = chunk.items[index], address + sum(sizes[counted:index]), index
            if isinstance(item, Align):
                sizes[index] = -address % item.size
            elif isinstance(item, Label):
                self.labels[chunk.unit, item.name] = address
        self.places[chunk] = list(accumulate(sizes, initial=start))
        return self.places[chunk][-1]

    def _check_alignment(self, chunk: Chunk) -> None:
        for item, address in zip(chunk.items, self.places[chunk], strict=False):
            if isinstance(item, Instruction) and item.word_offset not in (None, address % 4):
                raise BuildError(f"{item.where}: dual-issue code needs '.align 4' before it")

    def _lengthen(self) -> bool:
        """Gives a prefix to each instruction that now needs one. Sizes only grow, so this ends."""
        grown = False
        for chunk in self.chunks:
            sizes = self.sizes[chunk]
            for index in chunk.unsettled:
                item = chunk.items[index]
                if (
                    isinstance(item, Instruction)
                    and sizes[index] == 2
                    and item.operands
                    and not isinstance(item.operands[-1], int)
                    and item.form.size(self._operands(chunk, index, item)[-1]) == 4
                ):
                    if item.fixed_size:
                        holder = ".jmptable" if item.word_offset is None else "a bundle"
                        raise BuildError(f"{item.where}: out of reach of {holder}")
                    sizes[index], grown = 4, True
        return grown

    def _value(self, value: expression.Expression, unit: Unit) -> int:
        def lookup(name: str) -> int:
            if name in _PROVIDED:
                return self.provided[name]
            if name.endswith(STACK_SUFFIX):
                task = self.symbols.chunk(name.removesuffix(STACK_SUFFIX), unit)
                if task is None:
                    raise BuildError(f"{unit.name}: '{name}' is not the stack of a function")
                return self.calls.task_words(task)
            owner = self.symbols.owner(name, unit) or unit
            if name in owner.equates:
                return self._value(owner.equates[name], owner)
            return self.labels[owner, name]

        return expression.evaluate(value, lookup)

    def _operands(self, chunk: Chunk, index: int, item: Instruction) -> list[int]:
        values = [self._value(operand, chunk.unit) for operand in item.operands]
        if any(self.symbols.chunk(name, chunk.unit) or name in _PROVIDED for name in _names(item)):
            origin, scale = 0, 1
            if item.form.is_relative and item.word_offset is None:
                origin, scale = self.places[chunk][index + 1], 2
            elif item.form.is_relative:
                origin, scale = self.places[chunk][index] // 4 * 4 + 4, 4
            elif item.form.syntax.endswith(("cp[K]", "dp[K]")):
                origin, scale = self.provided["_" + item.form.syntax[-5:-3]], 4
                self._check_reach(item, values[-1] - origin)
            values[-1], misaligned = divmod(values[-1] - origin, scale)
            if misaligned:
                raise BuildError(f"{item.where}: the address is not a multiple of {scale}")
        return values

    def _check_reach(self, item: Instruction, distance: int) -> None:
        if distance >= _DATA_REACH and self.end <= self.chip.stack_top:
            raise BuildError(
                f"{item.where}: '{_names(item)[0]}' is {distance} bytes into its kind of data, "
                f"and an instruction reaches only {_DATA_REACH}. Join the large objects into one, "
                "or take them from the heap"
            )

    def _encode(self, chunk: Chunk, index: int) -> bytes:
        item, size = chunk.items[index], self.sizes[chunk][index]
        if isinstance(item, Instruction):
            operands = self._operands(chunk, index, item)
            try:
                return item.form.encode(operands, size)
            except BuildError as error:
                raise BuildError(f"{item.where}: {error}") from None
        if isinstance(item, Datum):
            return (self._value(item.value, chunk.unit) % (1 << 8 * size)).to_bytes(size, "little")
        if isinstance(item, Align) and _region(chunk) == 0:
            nop, operands_of_nop = isa.parse("nop", self.chip)
            return bytes(size % 2) + nop.encode([0] * len(operands_of_nop)) * (size // 2)
        return bytes(size)

    def _symbols_of(self, chunk: Chunk) -> list[Symbol]:
        names = [label for label in chunk.labels if not label.startswith(".L")]
        bounds = [*(self.labels[chunk.unit, name] for name in names), self.places[chunk][-1]]
        return [
            Symbol(bounds[i], bounds[i + 1] - bounds[i], name, _region(chunk) == 0)
            for i, name in enumerate(names)
        ]

    def _stack_bytes(self, warn: Callable[[str], None]) -> int:
        needs = self.calls.needs(self.entry)
        free = self.chip.stack_top - self.end
        if 4 * needs.words > free:
            raise TooLargeError(self._too_large(4 * needs.words))
        if needs.unbounded and self.has_heap:
            half = max(free // 16 * 8, 4 * needs.words)
            warn(unbounded_warning("main", needs, f"{half} bytes, and the heap the rest"))
            return half
        if needs.unbounded:
            warn(unbounded_warning("main", needs, f"all {free} free bytes"))
            return free
        return 4 * needs.words

    def _too_large(self, stack_bytes: int) -> str:
        size, reserved = self.chip.ram.size, self.chip.debugger_bytes
        users: Counter[str] = Counter({"stacks": stack_bytes, "kept for debugging": reserved})
        for chunk, places in self.places.items():
            users[f"{chunk.name} ({PurePath(chunk.unit.name).name})"] += places[-1] - places[0]
        total = self.end - self.base + stack_bytes + reserved
        rows = "".join(f"\n{used:>10}  {name}" for name, used in users.most_common(8))
        return f"the image needs {total} bytes, but the tile has {size}. The largest:{rows}"


def _names(item: Instruction) -> list[str]:
    return list(expression.symbols(item.operands[-1])) if item.operands else []


def _first_sizes(chunk: Chunk) -> list[int]:
    """The least size of each item, before the layout is known."""
    pairs = zip(chunk.items, chunk.encoded, strict=True)
    return [len(code) if code else _first_size(item) for item, code in pairs]


def _first_size(item: Item) -> int:
    if isinstance(item, Instruction):
        last = item.operands[-1] if item.operands else 0
        return item.fixed_size or item.form.size(last if isinstance(last, int) else 0)
    if isinstance(item, Datum):
        return item.size
    return 0
