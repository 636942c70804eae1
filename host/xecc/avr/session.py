"""Calls functions on the simulated ATmega128 from Python."""

from __future__ import annotations

from functools import cache

from ..base import cache as build_cache
from ..firmware import Configuration
from ..xs1.compiler import Options
from ..xs1.session import Argument, Buffer, TooLargeError
from . import toolchain
from .simulator import Simulator, StackOverrunError
from .toolchain import RAM, Image

_MAIN = ".global main\nmain: rjmp main\n"
_ARGUMENT_REGISTERS = range(24, 7, -2)


@cache
def callable_image(configuration: Configuration, *functions: str) -> Image:
    main = toolchain.compile_all([build_cache.folder_with("main.S", _MAIN) / "main.S"], Options())
    return toolchain.link(main, configuration, functions)


class Session:
    """As xs1.session.Session, with words of 16 bits. Buffers lie above the stack."""

    def __init__(self, image: Image) -> None:
        self.simulator = Simulator(image)
        self.cycles = self.trace = 0
        """Of the last call, from its first instruction to its return."""
        self.simulator.watch("main", lambda _: True)
        self.simulator.run()

    def call(self, function: str, *arguments: Argument) -> int:
        simulator, top = self.simulator, RAM.stop
        buffers = list(dict.fromkeys(x for x in arguments if isinstance(x, Buffer)))
        for buffer in buffers:
            buffer.address = top = top - len(buffer.data) - buffer.misalignment
        too_large = TooLargeError(f"{RAM.stop - top} bytes and the stack do not fit 4 KB of SRAM")
        words = [x.address if isinstance(x, Buffer) else x for x in arguments]
        stacked = words[len(_ARGUMENT_REGISTERS) :]
        top -= 2 * len(stacked) + 2
        if top <= simulator.chip.stack_limit:
            raise too_large
        for buffer in buffers:
            simulator.write(buffer.address, buffer.data)
        places = [*_ARGUMENT_REGISTERS, *range(top + 2, RAM.stop, 2)]
        for place, word in zip(places, words, strict=False):
            assert isinstance(word, int)
            simulator.set_number(place, 2, word)
        simulator.write(top, (simulator.image.symbols["main"] // 2).to_bytes(2, "big"))

        chip, started = simulator.chip, simulator.cycles
        simulator.sp = chip.lowest_sp = top - 1
        chip.pc, chip.trace = simulator.image.symbols[function], 0
        try:
            simulator.run()
        except StackOverrunError:
            raise too_large from None
        self.cycles, self.trace = simulator.cycles - started, chip.trace
        for buffer in buffers:
            buffer.data = simulator.read(buffer.address, len(buffer.data))
        return simulator.number(24, 2)
