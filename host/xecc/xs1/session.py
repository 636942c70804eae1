"""Calls functions on the simulated tile from Python."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..base.errors import ToolError
from .assembler import Unit, assemble
from .image import RAM_BASE, STACK_LIMIT_SYMBOL
from .simulator import Simulator

_FRAME_WORDS = 12
_SP, _LR = 14, 15
_IDLE = "session_idle"


class TooLargeError(ToolError):
    """The arguments do not fit the tile's free RAM."""


@dataclass(eq=False)
class Buffer:
    """Memory that a function gets a pointer to. After the call, `data` is what it then holds."""

    data: bytes
    is_secret: bool = False
    misalignment: int = 0
    address: int = 0


Argument = int | Buffer | Sequence["Argument"]
"""A sequence is an array of words, such as a structure that holds pointers."""


def main_unit(functions: Iterable[str]) -> Unit:
    """A main() that waits for Python. Its dead calls make the linker keep, and size, the rest."""
    calls = "".join(f"bl {name}\n" for name in functions)
    text = f".text\n.globl main\nmain: entsp {_FRAME_WORDS}\n.align 4\n{_IDLE}: bu {_IDLE}\n{calls}"
    return assemble(text, "session")


class Session:
    def __init__(self, simulator: Simulator) -> None:
        """The image must have been linked with `main_unit`."""
        self.simulator = simulator
        self.cycles = 0
        """Of the last call, from its first instruction to its return."""
        self.buffers: list[Buffer] = []
        """Those of the last call."""
        self._free = 0
        simulator.watch(simulator.image.address(_IDLE), lambda *_: True)
        simulator.run()

    def call(self, function: str, *arguments: Argument) -> int:
        simulator, image = self.simulator, self.simulator.image
        start = RAM_BASE + len(image.contents)
        simulator.write(start, bytes(max(self._free - start, 0)))
        self.buffers, self._free = [], start
        words = [self._word(argument) for argument in arguments]

        thread = simulator.threads[0]
        thread.r[: len(words[:4])] = words[:4]
        thread.secret &= ~((1 << len(words[:4])) - 1)
        simulator.write(thread.r[_SP] + 4, pack_words(words[4:]))
        thread.r[_LR], thread.pc = image.address(_IDLE), image.address(function)
        started = simulator.cycles
        simulator.run()
        if simulator.exit_status is not None:
            raise ToolError(f"{function} exited with status {simulator.exit_status}")
        self.cycles = simulator.cycles - started
        for buffer in self.buffers:
            buffer.data = simulator.read(buffer.address, len(buffer.data))
        return int(thread.r[0])

    def _word(self, argument: Argument) -> int:
        if isinstance(argument, int):
            return argument & 0xFFFFFFFF
        if not isinstance(argument, Buffer):
            argument = Buffer(pack_words(list(map(self._word, argument))))
        if argument not in self.buffers:
            self._place(argument)
        return argument.address

    def _place(self, buffer: Buffer) -> None:
        """Buffers go in the free RAM between the image and its stack."""
        buffer.address = self._free + -self._free % 4 + buffer.misalignment
        room = self.simulator.image.address(STACK_LIMIT_SYMBOL) - buffer.address
        if len(buffer.data) > room:
            raise TooLargeError(f"{len(buffer.data)} bytes do not fit the {room} free on the tile")
        self._free = buffer.address + len(buffer.data)
        self.simulator.write(buffer.address, buffer.data)
        self.simulator.mark(buffer.address, len(buffer.data), is_secret=buffer.is_secret)
        self.buffers.append(buffer)


def pack_words(words: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)
