"""Turns an image of our own into one that is shaped as xcc's are.

Each tile has a set-up ELF before its program. The program has two segments and DWARF's lines, and
none of our own symbols or notes. Its _DoSyscall fails if it runs, and on XS2 and XS3 its memcpy and
memset jump into the boot ROM.
"""

import itertools
import struct

from support import link_assembly
from xecc.chips.xcore import xe_file
from xecc.chips.xcore.image import STACK_LIMIT_SYMBOL

FUNCTION, OBJECT, PLAIN = 0x12, 0x11, 0x10
ABSOLUTE = 0xFFF1


def _patched(image):
    bodies = {"_DoSyscall": "mkmsk r0, 32"}
    if image.chip.has_dual_issue:
        bodies |= dict.fromkeys(("memcpy", "memset"), "ENTSP_lu6 0\nmkmsk r11, 32\nbau r11")
    contents = bytearray(image.contents)
    for name in bodies.keys() & image.addresses.keys():
        body = link_assembly(bodies[name], image.chip)
        code = body.contents[: next(x.size for x in body.symbols if x.name == "_start")]
        start = image.address(name) - image.chip.ram.base
        contents[start : start + len(code)] = code
    return bytes(contents)


def _leb128(number):
    """For a number that is not negative. It reads the same signed or unsigned."""
    return bytes([number & 127 | 128, number >> 7 & 127 | 128, number >> 14])


def _dwarf(image, source):
    """One unit of DWARF 2, with a sequence for each run of code that came from `source`."""
    program = b""
    end_of_code = image.chip.ram.base + image.code_bytes, ""
    for (start, place), (end, _) in itertools.pairwise([*image.lines, end_of_code]):
        name, _, line = place.split("\n")[0].rpartition(":")
        if name.endswith(source):
            program += b"\0\5\2" + struct.pack("<I", start) + b"\3" + _leb128(int(line) - 1)
            program += b"\1\2" + _leb128(end - start) + b"\0\1\1"
    operands = [0, 1, 1, 1, 1, 0, 0, 0, 1]
    header = bytes([1, 1, 251, 14, 10, *operands]) + b"\0" + source.encode() + b"\0\0\0\0\0"
    lines = struct.pack("<HI", 2, len(header)) + header + program
    return {
        ".debug_line": struct.pack("<I", len(lines)) + lines,
        ".debug_abbrev": bytes([1, 0x11, 0, 0x10, 6, 0, 0, 0]),  # a unit with only its lines
        ".debug_info": struct.pack("<IHIBBI", 12, 2, 0, 4, 1, 0),
    }


def _elf(base, segments, symbols, sections):
    """A segment is its address, its bytes and its size in memory."""
    names, table = b"\0", bytes(16)
    for name, value, size, kind in symbols:
        table += struct.pack("<3IBxH", len(names), value, size, kind, ABSOLUTE)
        names += name.encode() + b"\0"
    titles = [".strtab", ".symtab", *sections]
    starts = [len(names) + sum(len(x) + 1 for x in titles[:n]) for n in range(len(titles))]
    names += "".join(f"{title}\0" for title in titles).encode()
    start = 52 + 32 * len(segments)
    body, programs, rows = b"", b"", bytes(40)
    for address, data, size in segments:
        programs += struct.pack(
            "<8I", 1, start + len(body), address, address, len(data), size, 7, 4
        )
        body += data
    for title, name, data in zip(titles, starts, [names, table, *sections.values()], strict=True):
        kind, link, entry = {".strtab": (3, 0, 0), ".symtab": (2, 1, 16)}.get(title, (1, 0, 0))
        rows += struct.pack(
            "<10I", name, kind, 0, 0, start + len(body), len(data), link, 0, 1, entry
        )
        body += data
    counts = 52, 32, len(segments), 40, 1 + len(titles), 1
    header = struct.pack("<2H5I6H", 2, 203, 1, base, 52, start + len(body), 0, *counts)
    return b"\x7fELF\1\1\1".ljust(16, b"\0") + header + programs + body + rows


def _program(image, source):
    base, contents, code = image.chip.ram.base, _patched(image), image.code_bytes
    data = contents[code:]
    segments = [(base, contents[:code], code), (base + code, data.rstrip(b"\0"), len(data))]
    symbols = [
        (x.name, x.address, x.size, FUNCTION if x.is_code else OBJECT)
        for x in image.symbols
        if x.name != STACK_LIMIT_SYMBOL
    ]
    symbols += [(f"{name}.nstackwords", words, 0, PLAIN) for name, words in image.stack_words]
    symbols += [("_cp", base + code, 0, PLAIN)]
    return _elf(base, segments, symbols, _dwarf(image, source) if source else {})


def as_from_xcc(image, source=""):
    """The bytes of an .xe file. It has lines for the source file of that name."""
    base = image.chip.ram.base
    set_up = _elf(base, [(base, b"\xff" * 64, 64)], [("_start", base, 64, FUNCTION)], {})
    sectors = [xe_file.sector(xe_file.SYSTEM_SECTOR, xe_file.system(image.chip))]
    for programs in ([set_up] * len(image.tiles), [_program(x, source) for x in image.tiles]):
        for number, program in enumerate(programs):
            address = xe_file.TILE_ADDRESS.pack(0, number)
            sectors += [xe_file.sector(xe_file.ELF_SECTOR, address + program)]
            sectors += [xe_file.sector(xe_file.GOTO_SECTOR, address)]
    return b"".join([xe_file.HEADER, *sectors, xe_file.LAST_SECTOR])
