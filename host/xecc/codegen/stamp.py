"""Tells at once whether the generated files are stale. Generating them takes far longer."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

PATH = Path("host/xecc/codegen/generated/stamp.txt")
UNPROVED = "unproved\n"
"""What it holds while the kernels that were last written are not proved."""
_PACKAGE = Path("host/xecc")
_INPUTS = (
    "codegen/**/*.py",
    "codegen/**/*.json",
    "curves/*.toml",
    "curves/*.py",
    "bench/built_in_plan.py",
)
_OUTPUTS = ("lib_ecc*/**/generated/*", "app_ecc_bench/**/generated/*")
_FAULTS = {
    "inputs": "the generator, a formula or the curve table has changed since",
    "outputs": "they have been edited since",
}


def _read(root: Path, patterns: Iterable[str]) -> dict[Path, str]:
    paths = (path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    return {path.relative_to(root): path.read_text("utf-8", "replace") for path in paths}


def _digest(texts: Mapping[Path, str]) -> str:
    entries = sorted(f"{path.as_posix()}\0{contents}\0" for path, contents in texts.items())
    return hashlib.sha256("".join(entries).encode()).hexdigest()


def text(root: Path, outputs: Mapping[Path, str]) -> str:
    return f"inputs {_digest(_read(root / _PACKAGE, _INPUTS))}\noutputs {_digest(outputs)}\n"


def vouches(root: Path) -> bool:
    """Whether the generated files are just those that `make generate` last wrote and proved."""
    recorded = _read(root, [PATH.as_posix()]).get(PATH, "").splitlines()
    return f"outputs {_digest(_read(root, _OUTPUTS))}" in recorded


def staleness(root: Path) -> str | None:
    """None if they are fresh, and in an installed copy, which has no generator beside them."""
    if not (root / _PACKAGE / "codegen").is_dir():
        return None
    recorded = _read(root, [PATH.as_posix()]).get(PATH, "").splitlines()
    if recorded == UNPROVED.splitlines():
        return "'make generate' did not prove the kernels that it last wrote. They may be wrong"
    for line in text(root, _read(root, _OUTPUTS)).splitlines():
        if line not in recorded:
            return (
                f"the generated files are stale: {_FAULTS[line.split()[0]]} 'make generate' "
                "last ran. This uses them as they are"
            )
    return None
