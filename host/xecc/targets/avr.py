"""The back end for the ATmega128: avr-gcc and simavr."""

from __future__ import annotations

from collections.abc import Callable

from ..base.errors import ToolError
from ..chips.avr import calls, simulator, toolchain
from ..chips.avr.simulator import Simulator
from ..chips.elf import FlashImage
from .firmware import WARNINGS
from .one_core import OneCore, Tools

PORT = "avr"
_FLAGS = ("-Os", "-std=c99", "-pedantic", *WARNINGS, "-Wno-conversion")
"""avr-gcc 5 warns of a conversion at every compound assignment to a byte."""


class Simavr(OneCore[Simulator]):
    name = "simavr"
    options = frozenset({"-D"})
    tools = Tools(
        PORT, toolchain.compiler, _FLAGS, toolchain.link, toolchain.read_image, calls.main_objects
    )

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is for xCORE. The ATmega128 has one core, and runs in simavr")

    def prepare(self) -> None:
        toolchain.compiler()
        simulator.library()

    def load(self, image: FlashImage) -> Simulator:
        return Simulator(image)

    def serve_benchmark(self, chip: Simulator, record: Callable[[int, int], None]) -> None:
        """avr-gcc passes a byte in r24, the next 32 bits from r20, and a result from r22."""
        chip.watch("bench_now", lambda _: chip.set_number(22, 4, chip.cycles))
        chip.watch("xscope_int", lambda _: record(chip.number(24, 1), chip.number(20, 4)))
