"""avr-gcc's calling convention, for a Session."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...base import cache
from ..session import Buffer, StackOverrunError, TooLargeError
from ..tools import Options
from . import toolchain
from .toolchain import RAM

if TYPE_CHECKING:
    from .simulator import Simulator

_MAIN = ".global main\nmain: rjmp main\n"
_ARGUMENT_REGISTERS = range(24, 7, -2)


def main_objects() -> list[Path]:
    """A main() that waits for Python."""
    return toolchain.compiler().compile_all(
        [cache.folder_with("main.S", _MAIN) / "main.S"], Options()
    )


class Caller:
    """Buffers lie above the stack, from the end of SRAM down."""

    word_bytes = 2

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
        buffer.address = self._top = self._top - len(buffer.data) - buffer.misalignment
        if self._top <= self._simulator.chip.stack_limit:
            raise self._too_large()
        self._simulator.write(buffer.address, buffer.data)

    def call(self, function: str, words: Sequence[int]) -> int:
        """Nine arguments go in pairs of registers, and the rest above the return address."""
        simulator, chip, image = self._simulator, self._simulator.chip, self._simulator.image
        top = self._top - 2 * len(words[len(_ARGUMENT_REGISTERS) :]) - 2
        if top <= chip.stack_limit:
            raise self._too_large()
        places = [*_ARGUMENT_REGISTERS, *range(top + 2, RAM.end, 2)]
        for place, word in zip(places, words, strict=False):
            simulator.set_number(place, 2, word)
        simulator.write(top, (image.address("main") // 2).to_bytes(2, "big"))
        simulator.sp = chip.lowest_sp = top - 1
        chip.pc, chip.trace = image.address(function), 0
        try:
            simulator.run()
        except StackOverrunError:
            raise self._too_large() from None
        return simulator.number(24, 2)
