"""The libraries' settings, taken from a user's macros and ecc_conf.h.

The libraries are built with these alone, so that no other macro or header of the user's can
collide with a private name of theirs.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..base import cache
from ..base.errors import ToolError
from ..chips.tools import Options
from .backend import Sources
from .firmware import Configuration

_CONF = "ecc_conf.h"
_OPTIONAL_HEADERS = ("xassert_conf.h", "debug_conf.h")
"""XMOS's build systems define a macro for each of these that they find."""
_SETTING = re.compile(r"^#define ((?:ECC|XASSERT)_\w+|NDEBUG)(?: |$)", re.MULTILINE)
_EXPANDED = re.compile(r'^"(\w+)" =(.*)', re.MULTILINE)

Preprocess = Callable[[Path, Sequence[str]], str]
"""Runs a target's preprocessor on a C file, with more flags."""


def _found(headers: Sequence[str], folders: Sequence[Path]) -> list[str]:
    return [name for name in headers if any((folder / name).is_file() for folder in folders)]


def resolve(defines: Sequence[str], folders: Sequence[Path], run: Preprocess) -> tuple[str, ...]:
    """As NAME=VALUE, with any of the user's own macros in a value expanded."""
    headers = _found([_CONF, *_OPTIONAL_HEADERS], folders)
    if not headers and all(re.fullmatch(r"ECC_\w+=\d+", define) for define in defines):
        return tuple(defines)
    flags = [*(f"-I{folder}" for folder in folders), *(f"-D{define}" for define in defines)]
    start = "".join(f"#include <{name}>\n" for name in headers)

    def preprocessed(text: str, option: str) -> str:
        return run(cache.folder_with("settings.c", text) / "settings.c", [option, *flags])

    names = sorted(_SETTING.findall(preprocessed(start, "-dM")))
    expanded = preprocessed(start + "".join(f'"{name}" = {name}\n' for name in names), "-P")
    return tuple(f"{name}={value.strip()}" for name, value in _EXPANDED.findall(expanded))


def for_benchmark(own: Configuration, defines: Sequence[str], run: Preprocess) -> tuple[str, ...]:
    """The settings of a case, and then those that the user gave."""
    given, taken = resolve(defines, (), run), {define.partition("=")[0] for define in own.defines}
    if clashes := [define for define in given if define.partition("=")[0] in taken]:
        raise ToolError(f"-D{clashes[0]}: the benchmark sets that macro from the case")
    return *own.defines, *given


def split(sources: Sources, port: str, run: Preprocess) -> tuple[Configuration, Options]:
    """For the libraries, and for the user's sources, whose folders are searched for ecc_conf.h."""
    folders = tuple(dict.fromkeys([*sources.includes, *(path.parent for path in sources.paths)]))
    macros = (
        f"__{name.replace('.', '_')}_exists__=1" for name in _found(_OPTIONAL_HEADERS, folders)
    )
    own = Configuration((*sources.defines, *macros), folders, port=port).options(
        Options().flags, private=False
    )
    return Configuration(resolve(sources.defines, own.includes, run), port=port), own
