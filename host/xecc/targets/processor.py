"""The host's side of the VHDL processor, in simulation. docs/fpga.md has its registers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..base.errors import ToolError
from ..chips.fpga.simulator import Simulator
from ..codegen.formulas.formula import Register
from ..codegen.vhdl import emitter, methods, probes
from ..codegen.vhdl.design import Design
from ..codegen.vhdl.microcode import Microcode
from ..curves import Curve, oracle
from ..curves.oracle import Point

CONTROL, X, Y, KEY = 0x00, 0x20, 0x40, 0x80
BUSY, FAILED = 1, 2
_LONGEST_RUN = 1 << 24
"""Twice the clocks of the slowest method, for P-521 on one multiplier."""


@dataclass(frozen=True)
class Outcome:
    point: Point
    """None if the processor says that it failed."""
    clocks: int


class Processor:
    def __init__(self, code: Microcode, sources: Mapping[str, str] | None = None) -> None:
        """`sources` take the place of those that the generator writes."""
        self.code, self.curve = code, code.design.curve
        self.bus = Simulator(sources or emitter.processor(code), emitter.TOP)

    def put(self, address: int, value: int, words: int) -> None:
        for index in range(words):
            self.bus.write(address + index, value >> 32 * index & 0xFFFFFFFF)

    def get(self, address: int) -> int:
        return sum(self.bus.read(address + i) << 32 * i for i in range(self.curve.field.words))

    def start(self, digits: str, point: tuple[int, int]) -> None:
        if len(digits) > 32 * self.code.key_words:
            raise ToolError(f"the processor holds {32 * self.code.key_words} digits of a key")
        for address, value in zip((X, Y), point, strict=True):
            self.put(address, value, self.curve.field.words)
        self.put(KEY, int(digits or "0", 2), -(-len(digits) // 32))
        self.bus.write(CONTROL, len(digits))

    def run(self, digits: str, point: tuple[int, int], trace: list[int] | None = None) -> Outcome:
        """`trace` gains the bits that change on each clock."""
        self.start(digits, point)
        clocks = self.bus.wait(_LONGEST_RUN, trace)
        status = self.bus.read(CONTROL)
        if status & BUSY:
            raise ToolError(f"the processor is still busy after {clocks:,} clocks")
        return Outcome(None if status & FAILED else (self.get(X), self.get(Y)), clocks)


class Multiplier(Processor):
    """A processor with the ROM of one method."""

    def __init__(self, design: Design, method: str) -> None:
        super().__init__(Microcode(design, methods.controller(design.curve, method)))

    def digits_of(self, k: int, bits: int = 0) -> str:
        return methods.digits_of(self.code.controller.name, k, bits or self.curve.n.bit_length())

    def checked(self, k: int, bits: int = 0, trace: list[int] | None = None) -> int:
        """The clocks for k times a point that depends on it. A wrong result is an error."""
        point = seeded_point(self.curve, k)
        outcome = self.run(self.digits_of(k, bits), point, trace)
        if outcome.point != oracle.multiply(self.curve, k, point):
            raise ToolError(f"wrong result from the processor, by {self.code.controller.name}")
        return outcome.clocks


def seeded_point(curve: Curve, seed: int) -> tuple[int, int]:
    point = oracle.multiply(curve, seed**3 % (curve.n - 1) + 1, curve.generator)
    assert point
    return point


class Prober(Processor):
    """A processor with the ROM of codegen/vhdl/probes.py."""

    def __init__(self, design: Design) -> None:
        super().__init__(Microcode(design, probes.controller(design.curve)))

    def _call(self, name: object, values: tuple[int, int] = (0, 0)) -> Outcome:
        return self.run(probes.digits_of(self.curve, name), values)

    def time(self, name: str, before: Mapping[Register, int]) -> tuple[int, list[int]]:
        """The clocks of a formula, beyond those of an empty routine, and then X1 to Z2."""
        for x, y in reversed(probes.PAIRS):
            self._call(("set", (x, y)), (before.get(x, 0), before.get(y, 0)))
        clocks = self._call(name).clocks - self.code.length(self.code.controller.start)
        pairs = (self._call(("read", pair)).point or () for pair in probes.PAIRS[:3])
        return clocks, [value % self.curve.field.modulus for pair in pairs for value in pair]
