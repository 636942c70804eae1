"""From a preprocessed XC file to C."""

from __future__ import annotations

import re
from pathlib import Path

from . import tokens
from .statements import Statements


def preprocessor_flags(include: Path) -> list[str]:
    """The flags that preprocess an XC file for the run time whose header is in `include`."""
    return ["-D__XC__=1", "-include", str(include / "xc_runtime.h")]


def lower(preprocessed: str, *, native: bool = False) -> str:
    """A native build needs no stack sizes from the linker, and leaves it no notes."""
    parser = Statements(tokens.read(preprocessed), has_tiles=not native)
    try:
        parser.file()
    except RecursionError:
        raise parser.next.error("this is nested too deeply") from None
    text = re.sub(r"__XC_STACK\((\w+)\)", "0" if native else r"\1", tokens.write(parser.output))
    return re.sub(r'__XC_NOTE\(("[^"]*")\)', "" if native else r"__asm__ volatile(\1)", text)
