"""The cache of built files. An entry is named by its inputs, and checked each time it is used."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

from . import files
from .errors import ToolError


def path_for(key: list[str], suffix: str) -> Path:
    folder = Path(os.environ.get("XECC_CACHE") or platformdirs.user_cache_dir("xecc"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ToolError(f"cannot make {folder}: {error.strerror}; set XECC_CACHE") from None
    return folder / (hashlib.sha256(files.encode("\0".join(key))).hexdigest()[:32] + suffix)


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _replace(path: Path, make: Callable[[Path], object]) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    files.replace_with(path, make)


def file(key: list[str], suffix: str, make: Callable[[Path], object]) -> Path:
    """The file that depends on `key` alone. `make` writes it if it is missing or damaged."""
    path = path_for(key, suffix)
    record, held = path.with_name(f"{path.name}.sha256"), _contents(path)

    def make_and_record(scratch: Path) -> None:
        make(scratch)
        _replace(record, lambda to: to.write_bytes(_checksum(scratch.read_bytes())))

    # Two runs may build at once. At worst one's checksum meets the other's file, which is rebuilt.
    if held is None or _contents(record) != _checksum(held):
        _replace(path, make_and_record)
    return path


def text(key: list[str], suffix: str, make: Callable[[], str]) -> str:
    made = file(key, suffix, lambda path: path.write_bytes(files.encode(make())))
    return files.decode(made.read_bytes())


def folder_with(name: str, contents: str) -> Path:
    """A folder that holds just that file."""
    folder, data = path_for([name, contents], ""), files.encode(contents)
    if _contents(folder / name) != data:
        with contextlib.suppress(OSError):  # only a file in the folder's place can be unlinked
            folder.unlink()
        folder.mkdir(exist_ok=True)
        _replace(folder / name, lambda path: path.write_bytes(data))
    return folder
