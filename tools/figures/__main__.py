"""Measures everything again, and rewrites docs/figures.json with its tables and charts."""

from __future__ import annotations

import argparse
import sys

from xecc.base import files
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.base.tables import filled
from xecc.bench import figures

from . import measuring, pictures, tables


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.figures", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    parser.add_argument("--tables", action="store_true", help="keep the recorded figures")
    parser.add_argument("--only", choices=measuring.PARTS, help="keep those of the other parts")
    arguments = parser.parse_args()
    measured = figures.load()
    for name, measure in measuring.PARTS.items():
        if not arguments.tables and arguments.only in (None, name):
            measured |= measure()
    texts = {figures.PATH: figures.dump(measured), **pictures.of(measured)}
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        texts[page] = filled(page.read_text(encoding="utf-8"), tables.TABLES, measured)
    stale = [
        p for p, text in texts.items() if not p.exists() or p.read_text(encoding="utf-8") != text
    ]
    if stale and arguments.check:
        raise ToolError(f"stale figures in {', '.join(p.name for p in stale)}; run 'make figures'")
    for path in stale:
        files.write(path, texts[path].encode())


if __name__ == "__main__":
    try:
        main()
    except ToolError as error:
        sys.exit(f"error: {error}")
