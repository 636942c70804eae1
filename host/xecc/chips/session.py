"""Calls functions on a simulated chip from Python."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from ..base.errors import ToolError


class TooLargeError(ToolError):
    """The arguments do not fit the chip's free RAM."""


class StackOverrunError(ToolError):
    pass


@dataclass(eq=False)
class Buffer:
    """Memory that a function gets a pointer to. After the call, `data` is what it then holds."""

    data: bytes
    is_secret: bool = False
    misalignment: int = 0
    address: int = 0


Argument = int | Buffer | Sequence["Argument"]
"""A sequence is an array of words, such as a structure that holds pointers."""


class Caller(Protocol):
    """A chip's calling convention."""

    word_bytes: int

    def clear(self) -> None:
        """Frees the buffers of the last call."""

    def place(self, buffer: Buffer) -> None:
        """Gives it an address, and writes it there."""

    def call(self, function: str, words: Sequence[int]) -> int: ...


class Machine(Protocol):
    """What a session needs of a simulator."""

    @property
    def cycles(self) -> int: ...

    def read(self, address: int, size: int) -> bytes: ...

    def caller(self) -> Caller:
        """Runs the program up to a main() that waits."""


M = TypeVar("M", bound=Machine, covariant=True)


def pack_words(words: Sequence[int], size: int = 4) -> bytes:
    return b"".join(word.to_bytes(size, "little") for word in words)


class Session(Generic[M]):
    def __init__(self, simulator: M) -> None:
        self.simulator = simulator
        self.cycles = 0
        """Of the last call, from its first instruction to its return."""
        self.buffers: list[Buffer] = []
        """Those of the last call."""
        self._caller = simulator.caller()

    def call(self, function: str, *arguments: Argument) -> int:
        self.buffers = []
        self._caller.clear()
        words, started = [self._word(argument) for argument in arguments], self.simulator.cycles
        result = self._caller.call(function, words)
        self.cycles = self.simulator.cycles - started
        for buffer in self.buffers:
            buffer.data = self.simulator.read(buffer.address, len(buffer.data))
        return result

    def _word(self, argument: Argument) -> int:
        size = self._caller.word_bytes
        if isinstance(argument, int):
            return argument & (1 << 8 * size) - 1
        if not isinstance(argument, Buffer):
            argument = Buffer(pack_words(list(map(self._word, argument)), size))
        if argument not in self.buffers:
            self._caller.place(argument)
            self.buffers.append(argument)
        return argument.address
