"""Gets other projects' sources into the cache, where they are used and never committed."""

from __future__ import annotations

import contextlib
import fnmatch
import hashlib
import io
import os
import platform
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from http.client import HTTPException
from pathlib import Path, PurePosixPath

from . import cache
from .errors import ToolError

_UNITY_UPSTREAM = "https://github.com/ThrowTheSwitch/Unity/archive/refs/tags/v2.5.1.tar.gz"
_UNITY_AS_TAGGED = "c92dbd31eb1434079133f9bd2d25fea4d91fb8e40e4e386ab7e79e2def3b4318"
_UNITY_IN_NTPSEC = "d17c1de5c12ea9d58044765e83f77923fb9d9757e87096cd4cbfefd2587983a3"
_FAILURES = (
    ToolError,
    OSError,
    EOFError,
    ValueError,
    HTTPException,
    tarfile.TarError,
    subprocess.TimeoutExpired,
)


def _apt(*arguments: str, cwd: Path | None = None) -> str:
    done = subprocess.run(
        ["apt-get", *arguments], capture_output=True, text=True, cwd=cwd, timeout=600, check=False
    )
    if done.returncode:
        raise ToolError(f"apt-get failed: {done.stderr.strip()}")
    return done.stdout


@contextlib.contextmanager
def _private_apt(kind: str, suite: str = "") -> Iterator[tuple[Path, Callable[..., str]]]:
    """An empty folder, and an apt-get that downloads into it from this computer's own mirrors.

    It needs no root, and leaves apt's own state alone. The suite is this computer's by default.
    """
    if not shutil.which("apt-get"):
        raise ToolError("there is no apt-get on this computer")
    release = platform.freedesktop_os_release().get("VERSION_CODENAME")
    targets = _apt(
        "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"
    )
    rows = (row for row in map(str.split, targets.splitlines()) if row[1:2] == [release])
    lines = {f"{kind} {row[0]} {suite or release} {' '.join(row[2:])}\n" for row in rows}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "lists" / "partial").mkdir(parents=True)
        (scratch / "sources").write_text("".join(sorted(lines)))
        (scratch / "status").touch()
        settings = {
            "Etc::SourceList": "sources",
            "Etc::SourceParts": "lists/partial",
            "State::Lists": "lists",
            "State::Status": "status",
            "Cache": "",
        }
        options = [f"-oDir::{key}={scratch / value}" for key, value in settings.items()]
        _apt(*options, "update")
        yield scratch, partial(_apt, *options, cwd=scratch)


def debian_tarball(package: str, suite: str = "") -> bytes:
    """The upstream tarball of a source package. The suite is this computer's by default."""
    with _private_apt("deb-src", suite) as (scratch, apt):
        apt("source", "--download-only", package)
        return min(scratch.glob(f"{package}_*.orig.tar.*")).read_bytes()


def debian_packages(suite: str, *packages: str) -> Path:
    """The folder into which those packages of another release are unpacked. apt checks their
    signatures, and nothing is installed."""
    folder = cache.path_for([suite, *packages], "")
    if not folder.is_dir():
        with (
            _private_apt("deb", suite) as (scratch, apt),
            tempfile.TemporaryDirectory(dir=folder.parent) as new,
        ):
            apt("download", *packages)
            for archive in scratch.glob("*.deb"):
                subprocess.run(["dpkg-deb", "--extract", archive, Path(new, "root")], check=True)
            with contextlib.suppress(OSError):  # another process may be first, with the same files
                Path(new, "root").rename(folder)
    return folder


def upstream_tarball(address: str) -> bytes:
    with urllib.request.urlopen(address, timeout=60) as response:
        return bytes(response.read())


@dataclass(frozen=True)
class Pinned:
    """Some files of an archive. They are pinned and not the archive, which a server may repack."""

    get: Callable[[], bytes]
    inner: str
    """The folder to take, below the archive's top one."""
    patterns: tuple[str, ...]
    sha256: str
    """The `tree_hash` of the files there that match a pattern."""


def tree_hash(tree: Mapping[str, bytes]) -> str:
    lines = (f"{hashlib.sha256(tree[name]).hexdigest()}  {name}\n" for name in sorted(tree))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _unpacked(source: Pinned) -> dict[str, bytes]:
    tree = {}
    with tarfile.open(fileobj=io.BytesIO(source.get())) as archive:
        for member in archive:
            path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
            data = archive.extractfile(member) if member.isfile() else None
            if data and path.is_relative_to(source.inner):
                name = str(path.relative_to(source.inner))
                if any(fnmatch.fnmatchcase(name, pattern) for pattern in source.patterns):
                    tree[name] = data.read()
    # This also vouches for the names, so none leads out of the folder that they are written to.
    if (found := tree_hash(tree)) != source.sha256:
        raise ToolError(f"the download has the hash {found}, not the pinned {source.sha256}")
    return tree


def _is_intact(folder: Path, source: Pinned) -> bool:
    paths = [path for path in folder.rglob("*") if path.is_file()] if folder.is_dir() else []
    tree = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return tree_hash(tree) == source.sha256


def _store(source: Pinned, folder: Path) -> None:
    tree = _unpacked(source)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        new, old = Path(scratch) / "new", Path(scratch) / "old"
        for name, data in tree.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        with contextlib.suppress(OSError):  # another process may be first, with the same files
            if folder.exists() and not _is_intact(folder, source):
                folder.rename(old)
            new.rename(folder)


def fetch(name: str, *sources: Pinned, remedy: str = "") -> Path:
    """The folder of the first source that is whole in the cache, or else that can be had."""
    folders = [cache.path_for([source.sha256], "") for source in sources]
    for source, folder in zip(sources, folders, strict=True):
        if _is_intact(folder, source):
            return folder
    faults = []
    for source, folder in zip(sources, folders, strict=True):
        try:
            _store(source, folder)
            return folder
        except _FAILURES as error:
            faults.append(str(error))
    raise ToolError(f"cannot get {name}: {'; '.join(faults)}. {remedy}".strip())


def unity() -> Path:
    """The folder of unity.c: from $UNITY_DIR, else Debian's ntpsec, else the upstream tag."""
    if given := os.environ.get("UNITY_DIR"):
        for folder in (Path(given), Path(given) / "src"):
            if (folder / "unity.c").is_file():
                return folder
        raise ToolError(f"UNITY_DIR is {given}, but there is no unity.c there or in its src")
    names = ("unity.c", "unity.h", "unity_internals.h")
    return fetch(
        "Unity",
        Pinned(partial(debian_tarball, "ntpsec"), "tests/unity", names, _UNITY_IN_NTPSEC),
        Pinned(partial(upstream_tarball, _UNITY_UPSTREAM), "src", names, _UNITY_AS_TAGGED),
        remedy="Set UNITY_DIR to a copy of it",
    )
