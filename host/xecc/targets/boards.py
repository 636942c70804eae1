"""The table of boards. A new target is a row here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import curves
from ..chips.armv7m import toolchain as arm_chip
from ..chips.avr import toolchain as avr_chip
from ..chips.image import Memory
from ..chips.xcore.chip import TIMER_HZ, XS1, XS2, XS3
from ..chips.xcore.image import XeImage
from ..codegen.vhdl import design, methods
from ..curves import api
from . import armv7m, avr, fpga, xcore
from .backend import Choices, SimulatedBackend, read_image
from .board import Benchmarks, Board
from .xmos.backend import Xrun, Xsim

STARTKIT = Board(
    name="startkit",
    title="the startKIT",
    instruction_set=XS1.name,
    port="xcore",
    clock_hz=XS1.clock_hz,
    timer_hz=TIMER_HZ,
    ram=XS1.ram,
    tiles=1,
    cores=XS1.cores,
    backends=(xcore.Builtin, Xsim, Xrun),
    figures="bench",
    has_proofs=True,
    xcc_name="STARTKIT",
    xcc_tools="xTIMEcomposer 14.4.1",
    most_speed_up=XS1.pipeline_depth,
)
XCORE_200 = replace(
    STARTKIT,
    name="xcore200",
    title="an xcore-200",
    instruction_set=XS2.name,
    clock_hz=XS2.clock_hz,
    ram=XS2.ram,
    tiles=len(XS2.tile_ids),
    figures="xcore200",
    is_modelled=True,
    xcc_name="XCORE-200-EXPLORER",
    xcc_tools="XTC 15",
    most_speed_up=XS2.pipeline_depth,
)
XCORE_AI = replace(
    XCORE_200,
    name="xcoreai",
    title="an xcore.ai",
    instruction_set=XS3.name,
    clock_hz=XS3.clock_hz,
    ram=XS3.ram,
    figures="xcoreai",
    xcc_name="XK-EVK-XU316",
)
ATMEGA128 = Board(
    name="atmega128",
    title="the ATmega128",
    instruction_set="AVR",
    port=avr.PORT,
    clock_hz=avr_chip.CLOCK_HZ,
    timer_hz=avr_chip.CLOCK_HZ,
    ram=avr_chip.RAM,
    tiles=1,
    cores=1,
    backends=(avr.Simavr,),
    curves=tuple(curve for curve in curves.CURVES if avr.PORT in curve.field.kernels),
    has_x_ladders=True,
    benchmarks=Benchmarks(
        usual_curves=(),
        usual_methods=("default", "ladder", "x-ladder"),
        only_methods=("default", "ladder", "x-ladder", "double-add", *api.PRODUCTS),
        lacks_ops=("verify-", "recode", "mul-by-", "field-reduce"),
        note="It has field and point operations, scalar-mul (default, ladder, double-add or "
        "x-ladder), keygen, ecdh, sign, verify, boot-check and sha256. p168, oef176 and gf167 "
        "have only field-mul, -sqr, -add and the x-ladder",
    ),
    figures="avr",
)
CORTEX_M3 = Board(
    name="cortex-m3",
    title="the Cortex-M3",
    instruction_set="ARMv7-M",
    port=armv7m.PORT,
    clock_hz=arm_chip.CLOCK_HZ,
    timer_hz=arm_chip.CLOCK_HZ,
    ram=arm_chip.RAM,
    tiles=1,
    cores=1,
    backends=(armv7m.Unicorn,),
    benchmarks=Benchmarks(
        usual_curves=("P-192", "P-256", "K-163", "B-163", "K-233"),
        only_methods=("default", "ladder", "double-add", *api.PRODUCTS),
        lacks_ops=("verify-batch", "recode", "field-reduce"),
        note="It has field and point operations, scalar-mul (default, ladder or double-add), "
        "keygen, ecdh, sign, verify, verify-prepared, boot-check and sha256, "
        "and the products of GF(2^163)",
    ),
    figures="cortex-m3",
    is_modelled=True,
    has_proofs=True,
)
FPGA = Board(
    name="fpga",
    title="the FPGA",
    instruction_set="microcode",
    port="",
    clock_hz=60_000_000,  # under what it routes at, in docs/fpga.md
    timer_hz=60_000_000,
    ram=Memory(0, 0),
    tiles=1,
    cores=design.MAX_MULTIPLIERS,
    backends=(fpga.BitSerial,),
    curves=tuple(curve for curve in curves.CURVES if not curve.field.is_binary),
    benchmarks=Benchmarks(
        usual_curves=("P-192",),
        usual_methods=("default", *(f"{name}/3" for name in api.CHAINS)),
        only_methods=("default", *methods.NAMES),
        only_splits=("none", "scheduled"),
        lacks_ops=(
            *("keygen", "sign", "verify", "boot", "sha"),
            *("recode", "mul-by-", "poly", "field-reduce"),
        ),
        note="It has point operations, scalar-mul and ecdh for 1 to 4 multipliers, in the split "
        "'scheduled', and field operations for one",
    ),
    figures="fpga",
    most_speed_up=design.MAX_MULTIPLIERS,
    runs_firmware=False,
)
FPGA_DSP = replace(
    FPGA,
    name="fpga-dsp",
    clock_hz=25_000_000,
    timer_hz=25_000_000,
    backends=(fpga.WordSerial,),
    benchmarks=replace(FPGA.benchmarks, usual_curves=("P-256",)),
    figures="fpga-dsp",
)

BOARDS = {
    board.name: board
    for board in (STARTKIT, XCORE_200, XCORE_AI, ATMEGA128, CORTEX_M3, FPGA, FPGA_DSP)
}
DEFAULT = STARTKIT
WITH_SIMULATOR = [name for name, board in BOARDS.items() if board.runs_firmware]
FPGAS = {FPGA.name: fpga.BitSerial, FPGA_DSP.name: fpga.WordSerial}
WITH_XMOS_TOOLS = [name for name, board in BOARDS.items() if board.xcc_name]


def simulator_of(board: Board, choices: Choices | None = None) -> SimulatedBackend:
    backend = board.backend(choices=choices)
    assert isinstance(backend, SimulatedBackend)
    return backend


def default_for(paths: Sequence[Path]) -> Board:
    """The board that an .xe among a program's files was built for, or else the default one."""
    images = [read_image(path, XeImage.from_file) for path in paths if path.suffix == ".xe"]
    chips = [image.chip.name for image in images]
    return next((board for board in BOARDS.values() if [board.instruction_set] == chips), DEFAULT)
