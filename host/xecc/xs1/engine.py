"""Builds and loads the simulator's C core. The declarations mirror sim/xs1sim.h."""

from __future__ import annotations

import ctypes
import os
import platform
import shlex
import shutil
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from ..base import cache as build_cache
from ..base.errors import ToolError
from .compiler import run_tool, zig

SOURCES = Path(__file__).with_name("sim")
CALLS_KEPT = 64


class Reason(IntEnum):
    WATCH = 1
    CYCLE_LIMIT = 2
    SECRET_USE = 3
    TRAP = 4
    DEADLOCK = 5
    STACK_OVERRUN = 6


def _words(names: str) -> list[tuple[str, Any]]:
    return [(name, c_uint32) for name in names.split()]


class Settings(ctypes.Structure):
    _fields_ = _words(
        "barrier_wake resource_wake token_flight divide channel_tokens cycles_per_tick "
        "stall_seed stall_cycles profile track_secrets"
    )


class Stop(ctypes.Structure):
    _fields_ = _words("reason thread detail datum")


class Registers(ctypes.Structure):
    _fields_ = (
        ("r", c_uint32 * 18),
        *_words("pc state stack_limit lowest_sp secret"),
        ("depth", c_uint64),
        *_words("lacking started_at call_count"),
        ("calls", c_uint32 * CALLS_KEPT),
    )


class Slot(ctypes.Structure):
    _fields_ = (
        ("cycle", c_uint64),
        ("pc", c_uint32),
        ("thread", c_uint16),
        ("is_fetch_noop", c_uint16),
    )


_FUNCTIONS: dict[str, list[Any]] = {  # the result, then the arguments
    "xs1_new": [c_void_p, POINTER(Settings)],
    "xs1_delete": [None, c_void_p],
    "xs1_run": [POINTER(Stop), c_void_p, c_uint64],
    "xs1_write": [None, c_void_p, c_uint32, c_char_p, c_uint32],
    "xs1_watch": [None, c_void_p, c_uint32],
    "xs1_trace": [c_uint32, c_void_p, POINTER(Slot), c_uint32],
    "xs1_cycle": [c_uint64, c_void_p],
    "xs1_slots": [c_uint64, c_void_p],
    "xs1_secret_tokens": [c_uint32, c_void_p],
    "xs1_ram": [POINTER(c_uint8 * 0x10000), c_void_p],
    "xs1_secret_bytes": [POINTER(c_uint8 * 0x10000), c_void_p],
    "xs1_thread": [POINTER(Registers), c_void_p, c_uint32],
    "xs1_profile": [POINTER(c_uint64 * (3 * 0x8000)), c_void_p, c_uint32],
}


def host_compiler() -> list[str]:
    """The command of the C compiler for this computer: $CC, or else cc, or else zig's."""
    if not os.environ.get("CC") and (os.name == "nt" or not shutil.which("cc")):
        return [str(zig()), "cc"]
    command = shlex.split(os.environ.get("CC") or "cc", posix=os.name != "nt")
    if not shutil.which(command[0]):
        raise ToolError(f"no C compiler '{command[0]}' was found; install one or set CC")
    return command


def build_library(paths: Sequence[Path], flags: Sequence[str] = ()) -> ctypes.CDLL:
    """Compiles C for this computer, once. `paths` has the headers too."""
    command = [*host_compiler(), "-std=c99", "-O2", "-fPIC", "-shared"]
    command += [*(str(path) for path in paths if path.suffix == ".c"), *flags]
    key = [platform.machine(), *command, *(path.read_text("utf-8") for path in paths)]
    suffix = ".dll" if os.name == "nt" else ".so"
    built = build_cache.file(key, suffix, lambda path: run_tool([*command, "-o", path]))
    return ctypes.CDLL(str(built))


@cache
def library() -> ctypes.CDLL:
    loaded = build_library(sorted(SOURCES.iterdir()))
    for name, (result, *arguments) in _FUNCTIONS.items():
        getattr(loaded, name).restype = result
        getattr(loaded, name).argtypes = arguments
    return loaded
