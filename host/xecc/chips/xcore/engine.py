"""Builds and loads the simulator's C core. The build checks these declarations against C's."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_char_p, c_uint8, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from ..native import Mirror, build_library
from .chip import Chip

SOURCES = Path(__file__).with_name("sim")
CALLS_KEPT = 64
OTHER_TILE = 16


class Reason(IntEnum):
    WATCH = 1
    CYCLE_LIMIT = 2
    SECRET_USE = 3
    TRAP = 4
    DEADLOCK = 5
    STACK_OVERRUN = 6


class SecretUse(IntEnum):
    BRANCH = 0
    ADDRESS = 1
    DIVIDE = 2


def _words(names: str) -> list[tuple[str, Any]]:
    return [(name, c_uint32) for name in names.split()]


class Settings(ctypes.Structure):
    _fields_ = _words(
        "barrier_wake resource_wake token_flight divide channel_tokens link_flight noop_lines "
        "tile_id cycles_per_tick stall_seed stall_cycles profile track_secrets "
        "interrupt_words checks_sp "
        "ring_seed ring_bias ring_is_stuck"
    )


class Stop(ctypes.Structure):
    _fields_ = _words("reason thread detail datum tile_id")


class Registers(ctypes.Structure):
    _fields_ = (
        ("r", c_uint32 * 18),
        *_words("pc state is_dual stack_limit lowest_sp secret"),
        ("depth", c_uint64),
        ("slots", c_uint64),
        *_words("lacking started_at call_count"),
        ("calls", c_uint32 * CALLS_KEPT),
    )


COUNTS = ("instructions", "fetch_noops", "waiting_cycles", "queued_cycles")


class Count(ctypes.Structure):
    _fields_ = tuple((name, c_uint64) for name in COUNTS)


class Slot(ctypes.Structure):
    _fields_ = (
        ("cycle", c_uint64),
        ("pc", c_uint32),
        *((name, c_uint8) for name in ("thread", "woken_by", "is_fetch_noop", "is_dual")),
    )


class Writes(ctypes.Structure):
    _fields_ = (
        ("registers", c_uint32),
        ("values", c_uint32 * 4),
        *_words("address bytes"),
        ("stored", c_uint32 * 2),
    )


_FUNCTIONS: dict[str, list[Any]] = {  # the result, then the arguments
    "xs1_new": [c_void_p, POINTER(Settings)],
    "xs1_delete": [None, c_void_p],
    "xs1_join": [None, c_void_p, c_void_p],
    "xs1_connect_first_end": [None, c_void_p],
    "xs1_assume_interrupts": [None, c_void_p, c_uint32],
    "xs1_retire": [None, c_void_p, c_uint32],
    "xs1_run": [POINTER(Stop), c_void_p, c_uint64],
    "xs1_write": [None, c_void_p, c_uint32, c_char_p, c_uint32],
    "xs1_watch": [None, c_void_p, c_uint32],
    "xs1_trace": [c_uint32, c_void_p, POINTER(Slot), POINTER(Writes), c_uint32],
    "xs1_count_waits": [None, c_void_p, c_uint64],
    "xs1_cycle": [c_uint64, c_void_p],
    "xs1_secret_tokens": [c_uint32, c_void_p],
    "xs1_ring_was_read": [c_uint32, c_void_p],
    "xs1_ram": [c_void_p, c_void_p],
    "xs1_secret_bytes": [c_void_p, c_void_p],
    "xs1_thread": [POINTER(Registers), c_void_p, c_uint32],
    "xs1_profile": [c_void_p, c_void_p, c_uint32],
}


MIRROR = Mirror(
    SOURCES / "xs1sim.h",
    {
        "xs1_settings": Settings,
        "xs1_stop": Stop,
        "xs1_registers": Registers,
        "xs1_count": Count,
        "xs1_slot": Slot,
        "xs1_writes": Writes,
    },
    {f"XS1_{reason.name}": reason.value for reason in Reason}
    | {f"XS1_SECRET_{use.name}": use.value for use in SecretUse}
    | {"XS1_CALLS_KEPT": CALLS_KEPT, "XS1_OTHER_TILE": OTHER_TILE},
    _FUNCTIONS,
)


def macros(chip: Chip) -> list[str]:
    facts = {
        "RAM_BASE": chip.ram.base,
        "RAM_BYTES": chip.ram.size,
        "PIPELINE_DEPTH": chip.pipeline_depth,
        "THREADS": chip.cores,
        "CHANNEL_ENDS": chip.channel_ends,
        "LINE_BYTES": chip.line_bytes,
        "HAS_DUAL_ISSUE": int(chip.has_dual_issue),
        "HAS_CLS": int(chip.name == "XS3"),
    }
    return [f"-D{name}={value}" for name, value in facts.items()]


@cache
def library(chip: Chip) -> ctypes.CDLL:
    """One for each chip, since the inner loop is faster with its facts as constants."""
    return build_library(MIRROR, macros(chip))
