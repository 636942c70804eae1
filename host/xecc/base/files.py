"""Reading and writing users' files, so that none is lost or seen half written."""

from __future__ import annotations

import contextlib
import os
import re
import stat
import sys
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path

from .errors import ToolError

_PRIVATE_MODE = 0o600
_MOST_LINKS = 40
_DESCRIPTOR = re.compile(rf"(?:/dev|/proc/{os.getpid()}(?:/task/\d+)?)/fd/(\d+)")
_INPUT_KINDS = dict.fromkeys((".c", ".xc", ".h", ".s", ".cpp", ".xscope"), "a source file")
_INPUT_KINDS |= dict.fromkeys((".xe", ".elf"), "an image")


def decode(data: bytes) -> str:
    """Source text in any encoding survives `decode` and `encode` byte for byte."""
    return data.decode(errors="surrogateescape").replace("\r\n", "\n")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def real(path: Path) -> Path:
    """Without its links. Unlike Path.resolve(), this raises nothing for a loop of them."""
    return Path(os.path.realpath(path))


def read(path: Path, limit: int, kind: str) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise ToolError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise ToolError(f"{path} is over {limit >> 20} MB, too large for {kind}")
    return data


def replace_with(path: Path, make: Callable[[Path], object]) -> None:
    """Has `make` write a scratch file, which then takes the place of `path` in one step."""
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix[:16]}")
    try:
        make(scratch)
        scratch.replace(path)
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def _descriptor(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout stands for."""
    for _ in range(_MOST_LINKS):
        path = real(path.parent) / path.name
        if named := _DESCRIPTOR.fullmatch(str(path)):
            return int(named[1])
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _mode(path: Path) -> int | None:
    """None if there is no such file. Any other fault, such as a loop of links, is raised."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def keep_private(descriptor: int) -> None:
    """For a file that the shell opened. A pipe or a terminal is left as it is."""
    if hasattr(os, "fchmod") and stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.fchmod(descriptor, _PRIVATE_MODE)


def write(path: Path, data: bytes, *, is_private: bool = False) -> None:
    """A private file has mode 600 from before its first byte. Any other keeps its mode."""

    def make(scratch: Path) -> None:
        scratch.touch(_PRIVATE_MODE if is_private or mode else 0o666, exist_ok=False)
        scratch.write_bytes(data)
        if mode and not is_private:
            scratch.chmod(stat.S_IMODE(mode))

    try:
        descriptor, mode = _descriptor(path), _mode(path)
        if descriptor is not None:  # opening it again would empty a log that it appends to
            sys.stdout.flush()
            if is_private:
                keep_private(descriptor)
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif mode and not stat.S_ISREG(mode):  # a pipe or a device must not be replaced
            path.write_bytes(data)
        else:
            replace_with(real(path), make)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise ToolError(f"cannot make the folder {path}: {error.strerror}") from None


def _fault(path: Path, inputs: Iterable[Path], own_suffixes: Iterable[str]) -> str | None:
    mode, suffixes = _mode(path), {path.suffix.lower(), real(path).suffix.lower()}
    if mode and stat.S_ISDIR(mode):
        return "it is a folder"
    if not mode and not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    if mode and not stat.S_ISREG(mode):
        return None
    if any(real(path) == real(other) for other in inputs):
        return "it is an input too, or another output, and would be overwritten"
    if not mode or _descriptor(path) is not None:
        return None
    # As in `xecc run --stats b.c a.c`, where an option has lost its value and taken an input.
    if foreign := sorted((suffixes & _INPUT_KINDS.keys()) - set(own_suffixes)):
        return f"that would overwrite {_INPUT_KINDS[foreign[0]]}"
    return None if os.access(path, os.W_OK) else "it is read-only"


def check_writable(
    path: Path, inputs: Iterable[Path] = (), own_suffixes: Iterable[str] = ()
) -> None:
    """Refuses a bad output path before the work that would fill it.

    A source or an image is replaced only by a command that makes that kind, as `own_suffixes` says.
    """
    try:
        fault = _fault(path, inputs, own_suffixes)
    except OSError as error:
        fault = error.strerror
    if fault:
        raise ToolError(f"cannot write {path}: {fault}")
