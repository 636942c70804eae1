"""Where the firmware and the docs are: in a checkout, or in a wheel's copy (pyproject.toml)."""

from __future__ import annotations

from pathlib import Path

_INSTALLED = Path(__file__).resolve().parents[1] / "_firmware"
ROOT = _INSTALLED if _INSTALLED.is_dir() else _INSTALLED.parents[2]
