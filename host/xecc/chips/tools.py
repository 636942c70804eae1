"""Running compilers, for any processor."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..base import files
from ..base.errors import BuildError, ToolError
from ..base.project import ROOT

ZIG_VERSION = "0.11.0"


@dataclass(frozen=True)
class Options:
    includes: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    flags: tuple[str, ...] = ("-O2", "-Wall")
    root: Path | None = None
    """Files below this folder are named from it, so that a copy of it shares the cache."""

    def extended(self, includes: tuple[Path, ...] = (), defines: tuple[str, ...] = ()) -> Options:
        return replace(self, includes=includes + self.includes, defines=defines + self.defines)

    def from_root(self, text: str) -> str:
        """The text, with each path below the root made relative to it.

        The project's own root goes too. The toolchain's headers may lie below it, and must read
        the same whether `root` is that folder or a copy.
        """
        for root in (self.root, ROOT) if self.root else ():
            text = text.replace(f"{root}{os.sep}", "")
        return text

    @property
    def preprocessor_flags(self) -> list[str]:
        return [*(f"-I{path}" for path in self.includes), *(f"-D{d}" for d in self.defines)]


@cache
def zig() -> Path:
    """The zig executable, which has clang inside."""
    spec = importlib.util.find_spec("ziglang")
    found = importlib.metadata.version("ziglang") if spec else "none"
    if spec is None or spec.origin is None or found != ZIG_VERSION:
        raise ToolError(
            f"the open toolchain needs ziglang {ZIG_VERSION} (found: {found}); later ones "
            f"miscompile XS1 code. Run: pip install ziglang=={ZIG_VERSION}"
        )
    return Path(spec.origin).with_name("zig.exe" if os.name == "nt" else "zig")


def run_tool(command: Sequence[str | Path], source: str = "") -> tuple[str, str]:
    """Returns the output and the diagnostics of a compiler, or raises the diagnostics."""
    done = subprocess.run(command, input=files.encode(source), capture_output=True, check=False)
    diagnostics = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        raise BuildError(diagnostics or f"{command[0]} failed")
    return files.decode(done.stdout), diagnostics
