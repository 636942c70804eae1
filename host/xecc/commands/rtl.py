"""xecc rtl."""

from __future__ import annotations

import argparse
import re
import shlex
from pathlib import Path

from .. import curves
from ..base import files
from ..base.errors import ToolError
from ..codegen.vhdl import emitter, methods
from ..codegen.vhdl.design import MAX_MULTIPLIERS
from ..codegen.vhdl.microcode import Microcode
from ..targets import boards
from . import common

_SHORT_KEY = 0x2B5
"""GHDL takes minutes over a whole one."""


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("rtl", help="write Byrne et al.'s processor as VHDL")
    add = parser.add_argument
    add("--curve", default="P-256", help="a prime one (default: %(default)s)")
    explained = f"{', '.join(methods.NAMES)} (default: %(default)s)"
    add("--method", type=str.lower, default=methods.LADDER, help=explained)
    counts = range(1, MAX_MULTIPLIERS + 1)
    add("-m", "--multipliers", type=int, choices=counts, default=counts[-1], help="default: 4")
    explained = "multipliers that take a bit a clock, or a word (default: %(default)s)"
    add("--target", choices=boards.FPGAS, default=boards.FPGA.name, help=explained)
    add("--key", metavar="HEX", help="the test bench's, which is written there in the clear")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER")
    parser.set_defaults(handler=_rtl)


def _key(text: str, curve: curves.Curve) -> int:
    if not re.fullmatch(r"(0[xX])?[0-9a-fA-F]+", text) or not 0 < int(text, 16) < curve.n:
        raise ToolError(f"--key must be a hexadecimal number from 1 to n - 1, {curve.n - 1:x}")
    return int(text, 16)


def _rtl(arguments: argparse.Namespace) -> int:
    curve, folder = curves.find(arguments.curve), arguments.output
    design = boards.FPGAS[arguments.target].design(curve, arguments.multipliers)
    method = methods.LADDER if arguments.method == "default" else arguments.method
    code = Microcode(design, methods.controller(curve, method))
    key = _SHORT_KEY if arguments.key is None else _key(arguments.key, curve)
    bits = (key if arguments.key is None else curve.n).bit_length()
    digits = methods.digits_of(method, key, bits)
    texts = emitter.processor(code) | emitter.test_bench(code, key, digits)
    files.make_folder(folder)
    common.check_outputs(*(folder / name for name in texts))
    for name, text in texts.items():
        files.write(folder / name, text.encode())
    common.show(
        f"{len(texts)} files in {files.real(folder)}. The top entity is {emitter.TOP}.",
        f"ROM: {code.rom_words} words. RAM: {code.ram_words} words of {curve.field.bits + 1} bits.",
        f"The test bench's key has {len(digits)} digits, and takes {code.clocks(digits):,} clocks:",
        f"  cd {shlex.quote(str(files.real(folder)))}",
        f"  ghdl -a --std=08 *.vhd && ghdl --elab-run --std=08 {emitter.BENCH}",
    )
    if not methods.is_constant_time(method):
        common.warn(f"{method} takes a time that depends on the key; it is for study")
    return 0
