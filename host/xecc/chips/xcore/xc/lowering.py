"""From a preprocessed XC file to C."""

from __future__ import annotations

import re
from pathlib import Path

from . import tokens
from .statements import Statements

_FAULTS = {
    "unsafe arrays": "must come just before a function or a loop",
    "loop unroll": "must come just before a loop, and takes a number in brackets or nothing",
    "ordered": "must come just before a select",
    "fallthrough": "must come just before a label of a switch",
    **dict.fromkeys(
        ("stackcalls", "select handler", "xta"), "is outside the XC subset of the open toolchain"
    ),
}
"""With `stackfunction`, which the compiler's driver obeys, these are all that XMOS's manual has."""


def preprocessor_flags(include: Path) -> list[str]:
    """The flags that preprocess an XC file for the run time whose header is in `include`."""
    return ["-D__XC__=1", "-include", str(include / "xc_runtime.h")]


def _check_pragmas(source: tokens.Code, parser: Statements) -> None:
    """Each must have been obeyed here, or must reach the C compiler, which obeys or refuses it."""
    passed_on = {pragma for token in parser.output for pragma in token.pragmas}
    for pragma in (x for token in source for x in token.pragmas if x not in parser.obeyed):
        for start, fault in _FAULTS.items():
            if f"{pragma.text} ".startswith((f"{start} ", f"{start}(")):
                raise pragma.error(fault)
        if pragma not in passed_on:
            raise pragma.error("cannot stand here in the XC subset of the open toolchain")


def lower(preprocessed: str, *, native: bool = False) -> str:
    """A native build needs no stack sizes from the linker, and leaves it no notes."""
    source = tokens.read(preprocessed)
    parser = Statements(source, has_tiles=not native)
    try:
        parser.file()
    except RecursionError:
        raise parser.next.error("this is nested too deeply") from None
    _check_pragmas(source, parser)
    text = tokens.write(parser.output, parser.obeyed)
    text = re.sub(r"__XC_STACK\((\w+)\)", "0" if native else r"\1", text)
    return re.sub(r'__XC_NOTE\(("[^"]*")\)', "" if native else r"__asm__ volatile(\1)", text)
