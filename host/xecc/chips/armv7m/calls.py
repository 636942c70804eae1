"""Arm's calling convention, for a Session."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...base import cache
from ..session import Buffer, StackOverrunError, TooLargeError, pack_words
from ..tools import Options
from . import toolchain
from .toolchain import RAM

if TYPE_CHECKING:
    from .simulator import Simulator

_MAIN = ".global main\n.thumb_func\nmain: b main\n"
_SP, _LR = 13, 14


def main_objects() -> list[Path]:
    """A main() that waits for Python."""
    source = cache.folder_with("main.S", _MAIN) / "main.S"
    return toolchain.compiler().compile_all([source], Options())


class Caller:
    """Buffers lie above the stack, from the end of SRAM down."""

    word_bytes = 4

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._top = simulator, RAM.end
        simulator.watch("main", lambda _: True)
        simulator.run()

    def _too_large(self) -> TooLargeError:
        held = f"{RAM.end - self._top} bytes"
        return TooLargeError(f"{held} and the stack do not fit {RAM.size >> 10} KB of SRAM")

    def clear(self) -> None:
        self._top = RAM.end

    def place(self, buffer: Buffer) -> None:
        self._top = (self._top - len(buffer.data) - buffer.misalignment) & -8
        if self._top <= self._simulator.chip.stack_limit:
            raise self._too_large()
        buffer.address = self._top + buffer.misalignment
        self._simulator.write(buffer.address, buffer.data)

    def call(self, function: str, words: Sequence[int]) -> int:
        """Four arguments go in registers, and the rest on the stack."""
        simulator, chip, image = self._simulator, self._simulator.chip, self._simulator.image
        sp = (self._top - 4 * len(words[4:])) & -8
        if sp <= chip.stack_limit:
            raise self._too_large()
        simulator.write(sp, pack_words(words[4:]))
        for number, word in (*enumerate(words[:4]), (_SP, sp), (_LR, image.address("main") | 1)):
            simulator.set_register(number, word)
        chip.pc, chip.lowest_sp = image.address(function), sp
        chip.path = chip.flash_reads = chip.operands = chip.early_products = 0
        try:
            simulator.run()
        except StackOverrunError:
            raise self._too_large() from None
        return simulator.register(0)
