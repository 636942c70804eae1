"""Finds XMOS's own modules on this computer."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path


def module_path() -> list[Path]:
    listed = os.environ.get("XMOS_MODULE_PATH", "").split(os.pathsep)
    return [Path(folder) for folder in listed if folder]


def xassert_headers(folders: Iterable[Path]) -> Path | None:
    """Each folder may be lib_xassert itself, its repository, or a folder that holds that."""
    for folder in folders:
        for inner in ("lib_xassert/lib_xassert", "lib_xassert", "."):
            if (folder / inner / "api" / "xassert.h").is_file():
                return (folder / inner / "api").resolve()
    return None
