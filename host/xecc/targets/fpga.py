"""The back ends for the VHDL processor: GHDL synthesises it, and Verilator runs it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import ClassVar

from ..base.errors import ToolError
from ..chips.fpga import simulator
from ..codegen.formulas.formula import Register
from ..codegen.vhdl import methods
from ..codegen.vhdl.design import DSP_WORD_BITS, Design
from ..curves import Curve, oracle
from . import application
from .application import Job, Task
from .backend import Backend, Measurement, Warn
from .processor import Multiplier, Prober, Processor


def _numbers(data: bytes, size: int, count: int) -> list[int]:
    return [int.from_bytes(data[size * i : size * (i + 1)], "big") for i in range(count)]


def _multiply(design: Design, task: Task) -> tuple[Processor, int, bytes]:
    """The input starts with a key and an uncompressed point."""
    curve, method = design.curve, methods.LADDER if task.method == "default" else task.method
    (key,) = _numbers(task.input, curve.scalar_size, 1)
    x, y = _numbers(task.input[curve.scalar_size + 1 :], curve.field.size, 2)
    processor = Multiplier(design, method)
    outcome = processor.run(processor.digits_of(key), (x, y))
    result = oracle.encode(curve, outcome.point)
    return (
        processor,
        outcome.clocks,
        result[1:][: curve.field.size] if task.op == "ecdh" else result,
    )


def _operate(design: Design, task: Task) -> tuple[Processor, int, bytes]:
    """The input and the result are the registers X1 to Z2."""
    processor, size = Prober(design), task.curve.field.size
    before = dict(zip(Register, _numbers(task.input, size, 6), strict=False))
    clocks, after = processor.time(task.op, before)
    return processor, clocks, b"".join(value.to_bytes(size, "big") for value in after)


class BitSerial(Backend):
    name = "Verilator"
    options = frozenset[str]()
    is_simulator = True
    word_bits: ClassVar[int] = 1

    @classmethod
    def design(cls, curve: Curve, multipliers: int) -> Design:
        return Design(curve, multipliers, cls.word_bits)

    @classmethod
    def refusal(cls, option: str) -> ToolError:
        return ToolError(f"{option} is not for the FPGA, which runs no firmware")

    def prepare(self) -> None:
        simulator.runtime()

    @contextlib.contextmanager
    def measure(self, job: Job, warn: Warn) -> Iterator[Measurement]:
        (task,) = job.tasks
        assert isinstance(task.curve, Curve)
        run = _multiply if task.op in ("scalar-mul", "ecdh") else _operate
        processor, clocks, result = run(self.design(task.curve, task.cores), task)
        ram_bits = processor.code.ram_words * (task.curve.field.bits + 1)
        yield Measurement(application.records(task, clocks, result), ram_bits // 8)


class WordSerial(BitSerial):
    word_bits = DSP_WORD_BITS
