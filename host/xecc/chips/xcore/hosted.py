"""Builds firmware sources for this computer, with each XC task on a pthread."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...base import cache
from ..native import host_compiler
from ..tools import Options, run_tool
from . import xc
from .compiler import INCLUDE

NATIVE = Path(__file__).with_name("native")


def build(sources: Sequence[Path], options: Options, link_flags: Sequence[str] = ()) -> Path:
    """Returns the executable, in the cache. Assembly files are left out."""
    compiler = [*host_compiler(), "-pthread", *options.flags]
    # After the system's headers, so that only the XMOS stand-ins are found there.
    search = ["-idirafter", str(INCLUDE), *options.preprocessor_flags]

    def compile_one(source: Path) -> str:
        is_xc = source.suffix == ".xc"
        reading = [
            "-x",
            "c",
            *search,
            *(xc.preprocessor_flags(NATIVE) if is_xc else []),
            str(source),
        ]
        text, _ = run_tool([*compiler, "-E", *reading])
        if is_xc:
            text, reading = xc.lower(text, native=True), ["-x", "cpp-output", "-Wno-pedantic", "-"]
        command = [*compiler, "-c", *reading, "-o"]
        key = [*compiler, options.from_root(text)]
        return str(cache.file(key, ".o", lambda o: run_tool([*command, o], text)))

    wanted = [source for source in [*sources, NATIVE / "xc_runtime.c"] if source.suffix != ".S"]
    with ThreadPoolExecutor() as pool:
        command = [*compiler, *pool.map(compile_one, wanted), *link_flags, "-o"]
    return cache.file(command, ".exe", lambda path: run_tool([*command, path]))
