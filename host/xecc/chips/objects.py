"""Compiles C and assembly into cached object files, with any compiler that takes gcc's options."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..base import cache
from ..base.errors import BuildError
from .tools import Options, run_tool


@dataclass(frozen=True)
class Compiler:
    chip: str
    """For messages."""
    command: tuple[str, ...]
    version: str

    def run(self, *arguments: str | Path) -> tuple[str, str]:
        return run_tool([*self.command, *arguments])

    def preprocess(self, source: Path, flags: Sequence[str]) -> str:
        return self.run("-E", *flags, source)[0]

    def _compile(self, source: Path, options: Options) -> tuple[Path, str]:
        if source.suffix not in (".c", ".S"):
            raise BuildError(f"{source}: a source file for {self.chip} must end in .c or .S")
        if not source.is_file():
            raise BuildError(f"{source}: no such file")
        flags = [*(options.flags if source.suffix == ".c" else ()), *options.preprocessor_flags]

        def compile_to(output: Path) -> str:
            return self.run("-c", *flags, source.absolute(), "-o", output)[1]

        def notes() -> str:
            """They come with the object, unless that outlived them in the cache."""
            return said[0] if said else compile_to(Path(os.devnull))

        text = self.preprocess(source.absolute(), flags)
        key = [self.version, *self.command, *options.flags, options.from_root(text)]
        said: list[str] = []
        made = cache.file(key, ".o", lambda output: said.append(compile_to(output)))
        return made, cache.text(key, ".txt", notes)

    def compile_all(
        self,
        sources: Sequence[Path],
        options: Options,
        warn: Callable[[str], None] = lambda _: None,
    ) -> list[Path]:
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(lambda source: self._compile(source, options), sources))
        for warnings in filter(None, (notes for _, notes in results)):
            warn(warnings)
        return [path for path, _ in results]
