"""Gets other projects' sources into the cache, where they are used and never committed."""

from __future__ import annotations

import io
import os
import platform
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from pathlib import Path, PurePosixPath

from .xs1 import files
from .xs1.errors import ToolError

_UNITY_UPSTREAM = "https://github.com/ThrowTheSwitch/Unity/archive/refs/tags/v2.5.1.tar.gz"


def _apt(*arguments: str, cwd: Path | None = None) -> str:
    done = subprocess.run(
        ["apt-get", *arguments], capture_output=True, text=True, cwd=cwd, timeout=600, check=False
    )
    if done.returncode:
        raise ToolError(f"apt-get failed: {done.stderr.strip()}")
    return done.stdout


def debian_tarball(package: str) -> bytes:
    """The upstream tarball of a source package. Needs no root, and leaves apt's own state alone."""
    if not shutil.which("apt-get"):
        raise ToolError("there is no apt-get on this computer")
    release = platform.freedesktop_os_release().get("VERSION_CODENAME")
    targets = _apt(
        "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"
    )
    lines = {f"deb-src {line}\n" for line in targets.splitlines() if line.split()[1:2] == [release]}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "lists" / "partial").mkdir(parents=True)
        (scratch / "sources").write_text("".join(sorted(lines)))
        settings = {
            "Etc::SourceList": "sources",
            "Etc::SourceParts": "lists/partial",
            "State::Lists": "lists",
            "Cache": "",
        }
        options = [f"-oDir::{key}={scratch / value}" for key, value in settings.items()]
        _apt(*options, "update")
        _apt(*options, "source", "--download-only", package, cwd=scratch)
        return min(scratch.glob(f"{package}_*.orig.tar.*")).read_bytes()


def unpack(tarball: bytes, inner: str, folder: Path) -> None:
    """Copies the plain files under TOP/`inner` of the archive, all or none."""
    folder.parent.mkdir(exist_ok=True)
    scratch = Path(tempfile.mkdtemp(dir=folder.parent))
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        for member in archive:
            path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
            data = archive.extractfile(member) if member.isfile() else None
            if data and path.is_relative_to(inner) and ".." not in path.parts:
                target = scratch / path.relative_to(inner)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data.read())
    try:
        scratch.rename(folder)
    except OSError:  # another process was first
        shutil.rmtree(scratch)


def unity() -> Path:
    """The folder of unity.c: from $UNITY_DIR, else Debian's ntpsec, else the upstream tag."""
    if given := os.environ.get("UNITY_DIR"):
        for folder in (Path(given), Path(given) / "src"):
            if (folder / "unity.c").is_file():
                return folder
        raise ToolError(f"UNITY_DIR is {given}, but there is no unity.c there or in its src")
    folder = files.cache_path(["unity"], "")
    if not folder.exists():
        try:
            unpack(debian_tarball("ntpsec"), "tests/unity", folder)
        except (ToolError, OSError, subprocess.TimeoutExpired) as debian_error:
            try:
                with urllib.request.urlopen(_UNITY_UPSTREAM, timeout=60) as response:
                    unpack(response.read(), "src", folder)
            except OSError as error:
                raise ToolError(
                    f"cannot get Unity from Debian ({debian_error}) or upstream ({error}); "
                    "set UNITY_DIR to a copy of it"
                ) from None
    return folder
