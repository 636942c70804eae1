"""Stand-ins for the two functions that xcc's C library leaves to the boot ROM of XS2 and XS3.

The ROM's code is not public, so they take no time but that of a return.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .engine import Registers, SecretUse
from .image import XeImage

if TYPE_CHECKING:
    from .simulator import Simulator

NOTICE = b"xecc: the boot ROM's time is not modelled, so memcpy() and memset() take none\n"
_STUB_BYTES, _JUMP_THROUGH_R11 = 8, bytes([0xFB, 0x27])
_SCRATCH = 1 << 1 | 1 << 2 | 1 << 3 | 1 << 11

StandIn = Callable[["Simulator", Registers], bool]


def _check(tile: Simulator, thread: Registers, pointers: int) -> None:
    """`pointers` has a bit for each register that holds one. The size in r2 steers a loop."""
    for registers, use in ((pointers, SecretUse.ADDRESS), (1 << 2, SecretUse.BRANCH)):
        if thread.secret & registers:
            tile.on_secret_use(tile.core_of(thread), use)


def _store(tile: Simulator, thread: Registers, data: bytes, flags: bytes) -> bool:
    """The ROM could leave what it moved in any scratch register. r0 keeps the result."""
    if data:
        tile.write(thread.r[0], data)
        tile.secret_flags[tile.span(thread.r[0], len(data))] = flags
    thread.secret |= _SCRATCH if any(flags) else 0
    return False


def _memcpy(tile: Simulator, thread: Registers) -> bool:
    _check(tile, thread, pointers=0b11)
    source, size = thread.r[1:3]
    flags = bytes(tile.secret_flags[tile.span(source, size)])
    return _store(tile, thread, tile.read(source, size), flags)


def _memset(tile: Simulator, thread: Registers) -> bool:
    _check(tile, thread, pointers=0b01)
    start, value, size = thread.r[:3]
    tile.span(start, size)  # refuses a wild size before it takes that much memory
    is_secret = thread.secret >> 1 & 1
    return _store(tile, thread, bytes([value & 0xFF]) * size, bytes([is_secret]) * size)


def stand_ins(image: XeImage) -> dict[int, StandIn]:
    """By the address of each stub in the image that jumps into the ROM."""
    found: dict[int, StandIn] = {}
    for name, stand_in in (("memcpy", _memcpy), ("memset", _memset)):
        if image.is_from_xcc and name in image.addresses:
            start = image.address(name) - image.chip.ram.base
            if image.contents[start : start + _STUB_BYTES].endswith(_JUMP_THROUGH_R11):
                found[image.address(name)] = stand_in
    return found
