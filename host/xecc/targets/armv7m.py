"""The back end for the Cortex-M3: zig's clang, and our timing model around Unicorn."""

from __future__ import annotations

from collections.abc import Callable

from ..base.errors import ToolError
from ..chips.armv7m import calls, simulator, toolchain
from ..chips.armv7m.simulator import Simulator
from ..chips.elf import FlashImage
from .firmware import WARNINGS
from .one_core import OneCore, Tools

PORT = "armv7m"
_FLAGS = ("-Os", "-std=c99", "-pedantic", *WARNINGS)


class Unicorn(OneCore[Simulator]):
    name = "builtin"
    options = frozenset({"-D", "--timing"})
    timing_names = ("wait_states",)
    tools = Tools(
        PORT, toolchain.compiler, _FLAGS, toolchain.link, toolchain.read_image, calls.main_objects
    )

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is for xCORE. The Cortex-M3 has one core, and runs in Unicorn")

    def prepare(self) -> None:
        toolchain.compiler()
        simulator.library()

    def load(self, image: FlashImage) -> Simulator:
        return Simulator(image, **dict(self.choices.timing))

    def serve_benchmark(self, chip: Simulator, record: Callable[[int, int], None]) -> None:
        chip.watch("xscope_int", lambda _: record(chip.register(0), chip.register(1)))
