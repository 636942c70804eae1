"""GHDL's synthesis, which makes of VHDL the Verilog that the other tools read."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...base.errors import ToolError
from ..tools import run_tool

PACKAGES = ("ghdl", "verilator", "g++")


class MissingPackagesError(ToolError):
    pass


def need(program: str, packages: tuple[str, ...] = PACKAGES) -> str:
    if not shutil.which(program):
        raise MissingPackagesError(
            f"{program} was not found. For the FPGA, run: apt-get install {' '.join(packages)}"
        )
    return program


@cache
def version_of(program: str) -> str:
    return run_tool([need(program), "--version"])[0]


def _mended(verilog: str) -> str:
    """GHDL 2.0 writes a constant of over 32 bits as VHDL would, which in Verilog is a string of
    characters. It also gives a signal a start value beside that of the register which drives it."""
    verilog = re.sub(r'"([01XZ]+)"', lambda found: f"{len(found[1])}'b{found[1]}", verilog)
    return re.sub(r"(// \(isignal\)\n)  initial\n.*\n", r"\1", verilog)


def verilog_of(sources: Mapping[str, str], top: str) -> str:
    """The sources are VHDL-2008 by their names, in an order in which to analyse them."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in sources]
        for path in paths:
            path.write_text(sources[path.name], encoding="utf-8")
        command = [need("ghdl"), "--synth", "--std=08", "--out=verilog", f"--workdir={scratch}"]
        return _mended(run_tool([*command, *paths, "-e", top])[0])
