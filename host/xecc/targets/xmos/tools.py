"""Finds and runs XMOS's tools."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import ToolError
from ...base.project import ROOT
from ...chips.tools import Options
from .. import modules
from ..board import Board
from ..firmware import Configuration

XASSERT_CLONE = "git clone --branch v4.3.2 https://github.com/xmos/lib_xassert"
_BUILD_SECONDS = 900


def find_tool(name: str) -> str:
    root = os.environ.get("XMOS_TOOL_PATH")
    found = shutil.which(name, path=str(Path(root) / "bin") if root else None)
    if found is None:
        where = f"in {Path(root) / 'bin'}" if root else "on PATH, and XMOS_TOOL_PATH is not set"
        raise ToolError(
            f"{name} is not {where}. Install XMOS's tools and run their SetEnv script, "
            "or use --backend builtin, which needs none"
        )
    return found


def xassert_headers() -> Path:
    folders = [*modules.module_path(), ROOT.parent, Path.cwd(), Path.cwd().parent]
    if found := modules.xassert_headers(folders):
        return found
    raise ToolError(
        f"lib_xassert is missing. Run this here, or on XMOS_MODULE_PATH:\n  {XASSERT_CLONE}"
    )


@dataclass
class Tools:
    backend: str
    """xsim or xrun."""
    board: Board
    folder: Path
    """For scratch files."""
    seconds: int
    defines: tuple[str, ...] = ()
    log: list[str] = field(default_factory=list)

    def call(self, tool: str, *arguments: str | Path, seconds: int = 0) -> tuple[int, str]:
        """Returns the exit status, and the output and errors together."""
        command, limit = self.command(tool, *arguments), seconds or self.seconds
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                cwd=self.folder, timeout=limit, check=False,
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            raise self.timed_out(tool, limit) from None
        except OSError as error:
            raise ToolError(
                f"cannot start {command[0]}: {error.strerror}. Tools 14 may need 32-bit libraries"
            ) from None
        self.log.append(done.stdout.decode(errors="replace"))
        return done.returncode, self.log[-1]

    def command(self, tool: str, *arguments: str | Path) -> list[str]:
        command = [str(Path(find_tool(tool)).absolute()), *map(str, arguments)]
        self.log.append(f"$ {shlex.join(command)}\n")
        return command

    @staticmethod
    def timed_out(tool: str, seconds: int) -> ToolError:
        advice = "time less, as xsim is slow" if tool == "xsim" else "reconnect the board"
        return ToolError(f"{tool} did not finish in {seconds} s. Raise --timeout, or {advice}")

    def check_ready(self) -> None:
        for tool in ("xcc", self.backend):
            find_tool(tool)
        if self.backend == "xrun" and "no available devices" in self.call("xrun", "-l")[1].lower():
            raise ToolError(
                "xrun finds no board. Plug it in and check 'xrun -l'; on Linux, run XMOS's "
                "setup_xmos_devices.sh once. Without a board, use --backend xsim"
            )

    def build(
        self,
        sources: Sequence[Path],
        configuration: Configuration | None,
        extra: Options | None = None,
    ) -> tuple[Path, int]:
        """Links the libraries too, given a configuration. Returns the .xe and its bytes of RAM."""
        options = extra or Options()
        if configuration:
            own = configuration.options(())
            # The user's macros replace ours, so that a way round can be taken.
            named = {define.partition("=")[0]: define for define in (*own.defines, *self.defines)}
            options = options.extended((*own.includes, xassert_headers()), tuple(named.values()))
            sources = [*sources, *configuration.sources]
        flags = [f"-target={self.board.xcc_name}", "-Os", "-report", *options.preprocessor_flags]
        status, output = self.call(
            "xcc", *flags, *sources, "-o", "app.xe", seconds=max(_BUILD_SECONDS, self.seconds)
        )
        if status:
            status, targets = self.call("xcc", "-print-targets")
            if status == 0 and self.board.xcc_name not in targets:
                raise ToolError(
                    f"these XMOS tools do not support {self.board.xcc_name}. "
                    f"Use {self.board.xcc_tools}, or another --target"
                )
            raise ToolError(f"xcc failed. 'xecc doctor' can find a way round.\n{output.strip()}")
        used = re.search(r"Memory available: *\d+, *used: *(\d+)", output)
        return self.folder / "app.xe", int(used[1]) if used else 0

    def run(self, image: Path, *options: str) -> str:
        """Runs a program to its end, and returns what it printed."""
        printing = ["--io"] if self.backend == "xrun" and not options else []
        status, output = self.call(self.backend, *printing, *options, image.name)
        if status:
            raise ToolError(f"{self.backend} ended with status {status}:\n{output.strip()}")
        return output
