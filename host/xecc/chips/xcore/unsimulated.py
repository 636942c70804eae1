"""Names the instructions and resources that the chips have and the simulator lacks."""

from __future__ import annotations

import struct

from . import disassembler
from .chip import Chip

# XS3's encodings, as they occur in code that XMOS's tools built. Each is the last halfword.
_VECTOR_WITH_REGISTER = {
    0x97E0: "vldc", 0x97F0: "vldd", 0x9FE0: "vstd", 0x9FF0: "vstr", 0xA7E0: "vladsb",
    0xA7F0: "vlmaccr", 0xAFE0: "vladd", 0xAFF0: "vlsub", 0xB7E0: "vlmul", 0xBFE0: "vlmacc",
    0xBFF0: "vlsat", 0xC7E0: "vlmaccr1",
}  # fmt: skip
_VECTOR_ALONE = {
    0x1FEC: "vsetc", 0x1FED: "vgetc", 0x1FFE: "vldr", 0x1FFF: "vstc", 0x27EC: "vdepth1",
    0x27ED: "vdepth8", 0x27EE: "vsign", 0x27EF: "vclrdr", 0x27FE: "vpos",
}  # fmt: skip
_LONG_VECTOR, _FMACC = 0x3FEC, 0x1FE0
_FLOATING = {
    0xB7ED: "fmul", 0xB7EE: "fadd", 0xBFED: "fsexp", 0xBFEE: "fgt", 0xBFEF: "flt", 0x1FEE: "fmant",
}  # fmt: skip
_FOR_PORTS = {
    *("getts", "setpt", "endin", "outshr", "inshr", "peek", "setpsc", "clrpt", "syncr"),
    *("outpw", "inpw", "setclk", "settw", "setrdy"),
}
_RESOURCES = {0: "a port", 2: "a channel to another node or to xscope", 6: "a clock block"}
_RESOURCES |= {11: "a processor-state register", 12: "a register of the switch"}


def _with_register(half: int) -> int:
    """The base of an instruction that has one register in its low four bits, or else 0."""
    return half & 0xFFF0 if half & 15 < 12 else 0


def _of_xs3(first: int, second: int, is_dual: bool) -> str:
    if first >> 11 == 0x1F:
        has_three_operands = first >> 6 & 31 < 27
        if second == _LONG_VECTOR and not has_three_operands:
            return f"the vector unit ({'vlashr' if first & 0x10 else 'vstrpv'})"
        name = "fmacc" if _with_register(second) == _FMACC else _FLOATING.get(second)
        return f"floating point ({name})" if name else ""
    half = second if is_dual else first
    name = _VECTOR_ALONE.get(half) or _VECTOR_WITH_REGISTER.get(_with_register(half))
    return f"the vector unit ({name})" if name else ""


def instruction(word: bytes, pc: int, is_dual: bool, chip: Chip) -> str:
    """What the slot in those four bytes needs."""
    first, second = struct.unpack("<HH", word)
    if chip.name == "XS3" and (unit := _of_xs3(first, second, is_dual)):
        return unit
    text = disassembler.slot(word, pc, is_dual, chip)
    words = set(text.split())
    if words & _FOR_PORTS:
        return f"a port ({text})"
    if "setsr" in words:
        return f"interrupts, or fast or priority mode ({text})"
    return f"an unknown instruction ({text})" if ".byte" in words else f"the instruction '{text}'"


def resource(identifier: int) -> str:
    """The low byte of an identifier is its type."""
    return f"{_RESOURCES.get(identifier & 0xFF, 'a resource')} ({identifier:#x})"
