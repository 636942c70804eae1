"""Builds a simulator's C core for this computer, and checks Python's copy of its declarations."""

from __future__ import annotations

import ctypes
import os
import platform
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..base import cache
from ..base.errors import ToolError
from .tools import run_tool, zig


@dataclass(frozen=True)
class Mirror:
    """What Python declares again of a C header. The C compiler holds the two together."""

    header: Path
    structures: Mapping[str, type[ctypes.Structure]]
    """By their names in C."""
    constants: Mapping[str, int]
    functions: Mapping[str, Sequence[Any]]
    """The type of the result, and then those of the arguments."""

    def _claims(self) -> Iterator[str]:
        for name, structure in self.structures.items():
            yield f"sizeof({name}) == {ctypes.sizeof(structure)}"
            for member, *_ in structure._fields_:
                place = getattr(structure, member)
                yield f"offsetof({name}, {member}) == {place.offset}"
                yield f"sizeof((({name} *)0)->{member}) == {place.size}"
        yield from (f"{name} == {value}" for name, value in self.constants.items())
        for name, (result, *arguments) in self.functions.items():
            call = f"{name}({', '.join('0' * len(arguments))})"
            yield f"sizeof({call}) == {ctypes.sizeof(result)}" if result else f"sizeof(({call}, 1))"

    def check(self) -> str:
        """C that does not compile if they differ."""
        claims = (f'_Static_assert({x}, "Python expects {x}");\n' for x in self._claims())
        return f'#include <stddef.h>\n#include "{self.header.name}"\n{"".join(claims)}'


def host_compiler() -> list[str]:
    """The command of the C compiler for this computer: $CC, or else cc, or else zig's."""
    if not os.environ.get("CC") and (os.name == "nt" or not shutil.which("cc")):
        return [str(zig()), "cc"]
    command = shlex.split(os.environ.get("CC") or "cc", posix=os.name != "nt")
    if not shutil.which(command[0]):
        raise ToolError(f"no C compiler '{command[0]}' was found; install one or set CC")
    return command


def build_library(mirror: Mirror, flags: Sequence[str] = ()) -> ctypes.CDLL:
    """Compiles the C files beside the header, once, and gives the functions their types."""
    folder = mirror.header.parent
    paths = sorted(folder.glob("*.[ch]"))
    check = cache.folder_with("mirror.c", mirror.check()) / "mirror.c"
    command = [*host_compiler(), "-std=c11", "-O2", "-fPIC", "-shared", f"-I{folder}", str(check)]
    command += [*(str(path) for path in paths if path.suffix == ".c"), *flags]
    key = [platform.machine(), *command, *(path.read_text("utf-8") for path in paths)]
    suffix = ".dll" if os.name == "nt" else ".so"
    loaded = ctypes.CDLL(str(cache.file(key, suffix, lambda to: run_tool([*command, "-o", to]))))
    for name, (result, *arguments) in mirror.functions.items():
        getattr(loaded, name).restype = result
        getattr(loaded, name).argtypes = arguments
    return loaded
