"""Lists every slot of a run, as it goes."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from ...base import files
from . import disassembler
from .engine import Writes
from .simulator import Simulator

_CYCLES = 20_000
"""Between two listings. A tile issues one slot a cycle at most, so a buffer of as many will do."""


_REGISTERS = (*(f"r{number}" for number in range(12)), "cp", "dp", "sp", "lr")


def _written(writes: Writes) -> str:
    names = (name for bit, name in enumerate(_REGISTERS) if writes.registers >> bit & 1)
    found = [f"{name}={value:#010x}" for name, value in zip(names, writes.values, strict=False)]
    digits = 2 * min(writes.bytes, 4)
    for offset, value in zip(range(0, writes.bytes, 4), writes.stored, strict=False):
        found.append(f"[{writes.address + offset:#x}]=0x{value:0{digits}x}")
    return " ".join(found)


def follow(simulator: Simulator, output: IO[bytes]) -> None:
    """A line has the cycle, the core, the address, its function, the instruction, what that wrote,
    and its source."""

    @lru_cache(maxsize=1 << 16)
    def described(tile: Simulator, pc: int, word: bytes, is_dual: bool) -> tuple[str, str]:
        image = tile.image

        def name(address: int) -> str:
            symbol = image.symbol_at(address)
            offset = address - symbol.address if symbol else 0
            return image.name_at(address) + (f"+{offset}" if offset else "")

        text = disassembler.slot(word, pc, is_dual, image.chip, name) if word else "(fetch no-op)"
        return f"{pc:#07x}  {name(pc):<32} {text:<44}", image.line_at(pc)

    def lines(tile: Simulator) -> Iterator[tuple[int, str]]:
        prefix = f"{tile.number}." if simulator.other_tiles else ""
        for slot, writes in tile.drain_trace():
            size = min(4, tile.ram.end - slot.pc)
            word = b"" if slot.is_fetch_noop else tile.read(slot.pc, size).ljust(4, b"\0")
            instruction, source = described(tile, slot.pc, word, bool(slot.is_dual))
            text = f"{instruction} {_written(writes):<28} {source}".rstrip()
            yield slot.cycle, f"{slot.cycle:>10}  {prefix}{slot.thread}  {text}\n"

    def flush() -> None:
        merged = heapq.merge(*map(lines, simulator.tiles))
        output.write(files.encode("".join(line for _, line in merged)))
        output.flush()

    for tile in simulator.tiles:
        tile.start_trace(_CYCLES, with_writes=True)
    simulator.pause_cycles, simulator.on_pause = _CYCLES, flush
