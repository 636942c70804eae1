"""The .xe container: XMOS's sectors around an ELF executable for each tile."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from ...base.errors import ToolError
from .chip import TIMER_HZ, Chip

ELF_SECTOR, SYSTEM_SECTOR, GOTO_SECTOR = 2, 3, 5
HEADER, LAST_SECTOR = b"XMOS\2\0\0\0", struct.pack("<HHQ", 0x5555, 0, 0)
TILE_ADDRESS = struct.Struct("<HH8x")
"""The index of a node, and of a tile in it."""
_CRC_PREFIX = bytes(4)  # XMOS's CRC of a sector is zlib's with these bytes in front


@dataclass(frozen=True)
class Contents:
    programs: list[bytes]
    """The ELF that each tile runs. xcc also writes a set-up ELF before each, which is left out."""
    node_id: int
    clock_hz: int


def _crc(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))


def sector(kind: int, data: bytes) -> bytes:
    padding = -len(data) % 4
    body = struct.pack("<HHQB3x", kind, 0, len(data) + padding + 8, padding) + data + bytes(padding)
    return body + _crc(_CRC_PREFIX + body)


def system(chip: Chip) -> bytes:
    """The XML that describes the chip to a simulator."""
    node = f'jtagId="{chip.jtag_id:#x}" processorMhz="{chip.clock_hz // 10**6}"'
    ram = f'<Ram base="{chip.ram.base:#x}" size="{chip.ram.size:#x}"/>'
    tiles = "".join(
        f'<Processor number="{number}"><MemoryController>{ram}</MemoryController></Processor>'
        for number in range(len(chip.tile_ids))
    )
    return (
        f'<XSystem><System><Nodes><Node number="0" {node} referenceMhz="{TIMER_HZ // 10**6}">'
        f'{tiles}<Switch sLinks="8"/>'
        '</Node></Nodes><Connections/><JtagChain><Node id="0"/></JtagChain></System></XSystem>'
    ).encode()


def write(chip: Chip, programs: Sequence[bytes]) -> bytes:
    sectors = [sector(SYSTEM_SECTOR, system(chip))]
    for number, program in enumerate(programs):
        address = TILE_ADDRESS.pack(0, number)
        sectors += sector(ELF_SECTOR, address + program), sector(GOTO_SECTOR, address)
    return b"".join([HEADER, *sectors, LAST_SECTOR])


def _sectors(xe: bytes) -> Iterator[tuple[int, bytes]]:
    if not xe.startswith(HEADER):
        raise ToolError("not an .xe file")
    offset = len(HEADER)
    while offset + 16 <= len(xe):
        kind, _, size, padding = struct.unpack_from("<HHQB", xe, offset)
        end = offset + 8 + size
        # Images from release 62ad04f have the CRC of the sector alone.
        if xe[end : end + 4] not in (_crc(_CRC_PREFIX + xe[offset:end]), _crc(xe[offset:end])):
            break
        yield kind, xe[offset + 16 : end - padding]
        offset = end + 4
    if not xe.startswith(LAST_SECTOR, offset):
        raise ToolError("the .xe file is cut short or damaged")


def _node(description: bytes) -> tuple[int, int]:
    """The id and the clock of the first node. The timers must count at 100 MHz."""
    try:
        node = next(ElementTree.fromstring(description).iter("Node"))
        number, clock_mhz = int(node.attrib["number"], 0), int(node.attrib["processorMhz"])
        timer_mhz = int(node.get("referenceMhz", "100"))
    except (ElementTree.ParseError, StopIteration, LookupError, ValueError):
        raise ToolError("the .xe file does not describe its chip") from None
    if timer_mhz * 10**6 != TIMER_HZ or clock_mhz <= 0 or clock_mhz % timer_mhz:
        raise ToolError(
            f"the image has a clock of {clock_mhz} MHz and timers at {timer_mhz} MHz. "
            "The simulator needs timers at 100 MHz, and a clock that is a multiple of that"
        )
    return number, clock_mhz * 10**6


def read(xe: bytes) -> Contents:
    programs, description = dict[tuple[int, ...], bytes](), b""
    for kind, data in _sectors(xe):
        if kind == ELF_SECTOR and len(data) > TILE_ADDRESS.size:
            programs[TILE_ADDRESS.unpack_from(data)] = data[TILE_ADDRESS.size :]
        elif kind == SYSTEM_SECTOR:
            description = data
    if not programs:
        raise ToolError("the .xe file holds no program")
    if sorted(programs) not in ([(0, 0)], [(0, 0), (0, 1)]):
        raise ToolError("the image is for several nodes, and the simulator has one of two tiles")
    return Contents([programs[tile] for tile in sorted(programs)], *_node(description))
