"""File writes that are never seen half done, and the build cache that relies on them."""

from __future__ import annotations

import hashlib
import os
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

from .errors import ToolError


def decode(data: bytes) -> str:
    """Source text in any encoding survives `decode` and `encode` byte for byte."""
    return data.decode(errors="surrogateescape").replace("\r\n", "\n")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def replace_with(path: Path, make: Callable[[Path], object]) -> None:
    """Has `make` write a scratch file, which then takes the place of `path` in one step."""
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        make(scratch)
        scratch.replace(path)
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if scratch.exists():
            scratch.unlink()


def read(path: Path, limit: int, kind: str) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise ToolError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise ToolError(f"{path} is over {limit >> 20} MB, too large for {kind}")
    return data


def write(path: Path, data: bytes, *, is_private: bool = False) -> None:
    """A private file has mode 600 from before its first byte."""

    def make(scratch: Path) -> None:
        scratch.touch(0o600 if is_private else 0o666, exist_ok=False)
        scratch.write_bytes(data)

    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # a pipe or a device such as /dev/stdout must not be replaced
    else:
        replace_with(path.resolve(), make)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise ToolError(f"cannot make the folder {path}: {error.strerror}") from None


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses a bad output path before the work that would fill it."""
    if path.is_dir():
        raise ToolError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise ToolError(f"cannot write {path}: there is no folder {path.parent}")
    if any(path.resolve() == other.resolve() for other in inputs):
        raise ToolError(
            f"cannot write {path}: it is an input too, or another output, and would be overwritten"
        )


def cache_path(key: list[str], suffix: str) -> Path:
    folder = Path(os.environ.get("XECC_CACHE") or platformdirs.user_cache_dir("xecc"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ToolError(f"cannot make {folder}: {error.strerror}; set XECC_CACHE") from None
    return folder / (hashlib.sha256(encode("\0".join(key))).hexdigest()[:32] + suffix)


def cached(key: list[str], suffix: str, make: Callable[[Path], object]) -> Path:
    """The cache file that depends on `key` alone; `make` writes it if it is missing."""
    path = cache_path(key, suffix)
    if not path.exists():
        replace_with(path, make)
    return path


def cached_folder(name: str, text: str) -> Path:
    """A cache folder that holds just that file."""
    folder = cache_path([name, text], "")
    folder.mkdir(exist_ok=True)
    if not (folder / name).exists():
        write(folder / name, text.encode())
    return folder
