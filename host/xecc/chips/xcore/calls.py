"""xCORE's calling convention, for a Session."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...base.errors import ToolError
from ..session import Buffer, TooLargeError, pack_words
from .assembler import assemble
from .image import STACK_LIMIT_SYMBOL
from .units import Unit

if TYPE_CHECKING:
    from .simulator import Simulator

_FRAME_WORDS = 12
_SP, _LR = 14, 15
_IDLE = "session_idle"


def main_unit(functions: Iterable[str]) -> Unit:
    """A main() that waits for Python. Its dead calls make the linker keep, and size, the rest.

    Its instructions have the same bytes on every chip.
    """
    calls = "".join(f"bl {name}\n" for name in functions)
    text = f".text\n.globl main\nmain: entsp {_FRAME_WORDS}\n.align 4\n{_IDLE}: bu {_IDLE}\n{calls}"
    return assemble(text, "session")


class Caller:
    """Buffers go in the free RAM between the image and its stack."""

    word_bytes = 4

    def __init__(self, simulator: Simulator) -> None:
        """The image must have been linked with `main_unit`."""
        self._simulator, self._image = simulator, simulator.image
        self._start = self._free = self._image.chip.ram.base + len(self._image.contents)
        simulator.watch(self._image.address(_IDLE), lambda *_: True)
        simulator.run()

    def clear(self) -> None:
        self._simulator.write(self._start, bytes(self._free - self._start))
        self._free = self._start

    def place(self, buffer: Buffer) -> None:
        buffer.address = self._free + -self._free % 8 + buffer.misalignment
        room = self._image.address(STACK_LIMIT_SYMBOL) - buffer.address
        if len(buffer.data) > room:
            raise TooLargeError(f"{len(buffer.data)} bytes do not fit the {room} free on the tile")
        self._free = buffer.address + len(buffer.data)
        self._simulator.write(buffer.address, buffer.data)
        self._simulator.mark(buffer.address, len(buffer.data), is_secret=buffer.is_secret)

    def call(self, function: str, words: Sequence[int]) -> int:
        """Four arguments go in r0 to r3, and the rest from sp[1] up."""
        simulator, thread = self._simulator, self._simulator.threads[0]
        thread.r[: len(words[:4])] = words[:4]
        thread.secret &= ~((1 << len(words[:4])) - 1)
        simulator.write(thread.r[_SP] + 4, pack_words(words[4:]))
        thread.r[_LR], thread.pc = self._image.address(_IDLE), self._image.address(function)
        simulator.run()
        if simulator.exit_status is not None:
            raise ToolError(f"{function} exited with status {simulator.exit_status}")
        return int(thread.r[0])
