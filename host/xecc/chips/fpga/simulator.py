"""Runs synthesised VHDL in Verilator. bus.cpp says what ports a design needs."""

from __future__ import annotations

import ctypes
import platform
import re
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from ctypes import POINTER, c_uint32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from ...base import cache as store
from ..tools import run_tool
from .netlist import PACKAGES, need, verilog_of, version_of

BUS = Path(__file__).with_name("bus.cpp")
_FUNCTIONS: dict[str, list[Any]] = {
    "bus_open": [c_void_p],
    "bus_close": [None, c_void_p],
    "bus_clock": [c_uint32, c_void_p, *[c_uint32] * 4],
    "bus_wait": [c_uint32, c_void_p, c_uint32, POINTER(c_uint32)],
}


@cache
def headers() -> Path:
    return Path(run_tool([need("verilator"), "--getenv", "VERILATOR_ROOT"])[0].strip(), "include")


def _compile(sources: Sequence[Path], *options: str | Path) -> None:
    """As one unit, since most of the time goes to reading Verilator's headers."""
    folders = (f"-I{folder}" for folder in (headers(), headers() / "vltstd"))
    text = "".join(f'#include "{path}"\n' for path in sources)
    run_tool([need("g++"), "-fPIC", "-w", *folders, "-xc++", "-", "-xnone", *options], text)


def _tools() -> list[str]:
    return [platform.machine(), *map(version_of, PACKAGES)]


@cache
def runtime() -> Path:
    """Verilator's own, which every design shares."""
    key = _tools()
    sources = [headers() / f"verilated{name}.cpp" for name in ("", "_threads")]
    return store.file(key, ".o", lambda to: _compile(sources, "-c", "-o", to))


def _with_public_state(verilog: str) -> str:
    """Marks what a clock's edge writes: the flip-flops and the memories."""
    clocked = set(re.findall(r"@\(posedge \w+\)\s+(?:if \(.*\)\s+)?(\w+)", verilog))
    return re.sub(
        r"(  reg (?:\[\S+\] )?(\w+)(?:\[\S+\] )?);",
        lambda found: (
            f"{found[1]} /*verilator public_flat_rd*/;" if found[2] in clocked else found[0]
        ),
        verilog,
    )


def verilate(verilog: str, top: str, folder: Path) -> list[Path]:
    """Writes the design as C++."""
    (folder / "top.v").write_text(_with_public_state(verilog), encoding="utf-8")
    quiet = "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-INITIALDLY"
    names = "--top-module", top, "--prefix", "Vtop", "--Mdir", folder
    run_tool([need("verilator"), "--cc", "-O3", *quiet, *names, folder / "top.v"])
    return sorted(folder.glob("*.cpp"))


def build(sources: Mapping[str, str], top: str) -> ctypes.CDLL:
    def make(library: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            model = verilate(verilog_of(sources, top), top, Path(scratch))
            _compile([*model, BUS], runtime(), "-O1", "-shared", f"-I{scratch}", "-o", library)

    own = (BUS.with_name(n).read_text("utf-8") for n in (BUS.name, "netlist.py", "simulator.py"))
    loaded = ctypes.CDLL(str(store.file([*_tools(), *own, top, *sources.values()], ".so", make)))
    for name, (result, *arguments) in _FUNCTIONS.items():
        getattr(loaded, name).restype, getattr(loaded, name).argtypes = result, arguments
    return loaded


class Simulator:
    """Each call but `wait` takes one clock."""

    def __init__(self, sources: Mapping[str, str], top: str) -> None:
        self._library = build(sources, top)
        self._bench = self._library.bus_open()
        weakref.finalize(self, self._library.bus_close, self._bench)
        self.reset()

    def reset(self) -> None:
        self._library.bus_clock(self._bench, 1, 0, 0, 0)

    def write(self, address: int, word: int) -> None:
        self._library.bus_clock(self._bench, 0, 1, address, word)

    def read(self, address: int) -> int:
        return int(self._library.bus_clock(self._bench, 0, 0, address, 0))

    def wait(self, limit: int, trace: list[int] | None = None) -> int:
        """The clocks until it is not busy, or `limit`. `trace` gains the toggles of each."""
        toggles = None if trace is None else (c_uint32 * limit)()
        clocks = int(self._library.bus_wait(self._bench, limit, toggles))
        if trace is not None and toggles is not None:
            trace += toggles[:clocks]
        return clocks
