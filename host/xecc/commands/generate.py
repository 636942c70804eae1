"""Rewrites the generated files and proves their kernels. It can first search for better ones."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.errors import ToolError
from ..base.project import ROOT

if TYPE_CHECKING:
    from ..curves import NamedCurve

# The other imports are in the functions, since they read curves.toml, which may be refused.


def _report(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def every_file(report: Callable[[str], None] = lambda _: None) -> dict[Path, str]:
    from ..bench import built_in_plan
    from ..codegen import outputs, stamp
    from ..curves import CURVES

    made = outputs.generate(CURVES, report) | {built_in_plan.PATH: built_in_plan.header()}
    return made | {stamp.PATH: stamp.text(ROOT, made)}


def _with_changed_kernels(
    changed: Sequence[Path], curves: Sequence[NamedCurve]
) -> list[NamedCurve]:
    """A field's kernels are in the assembly files that are named for it. A change to a body that
    several fields include, or to a file of the study's kernels, may touch any field."""
    names = [path.stem.split("_") for path in changed if path.suffix == ".S" or "body" in path.stem]
    if any("body" in words or "forked" in words or "nist" in words for words in names):
        return list(curves)
    return [curve for curve in curves if any(curve.field.name in words for words in names)]


def write_and_prove(root: Path, made: dict[Path, str], curves: Sequence[NamedCurve]) -> None:
    """The stamp comes last, so until every kernel is proved, commands warn and the tests fail."""
    from ..codegen import outputs, stamp
    from . import prove

    outputs.check_size(made)
    changed = outputs.stale(root, made)
    # The files that are there count as proved only if they are what the stamp says was proved.
    unproved = _with_changed_kernels(changed, curves) if stamp.vouches(root) else curves
    outputs.write(root, made | {stamp.PATH: stamp.UNPROVED})
    fields = len({curve.field for curve in unproved})
    _report(f"{len(changed)} of {len(made)} generated files changed; fields to prove: {fields}")
    if unproved:
        prove.prove(unproved, root=root)
    outputs.write(root, made)


def _generate(arguments: argparse.Namespace) -> None:
    from ..codegen import outputs
    from ..curves import CURVES, curve25519

    for machine in outputs.MACHINES if arguments.search else ():
        machine.search(CURVES, arguments.search, arguments.seed, arguments.only)
    write_and_prove(ROOT, every_file(_report), [*CURVES, curve25519.X25519])


def main() -> None:
    parser = argparse.ArgumentParser(prog="make generate", description=__doc__)
    parser.add_argument("--search", type=int, metavar="EFFORT", help="moves for each operation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="NAME", help="a program or a kernel")
    try:
        _generate(parser.parse_args())
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
