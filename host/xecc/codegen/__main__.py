"""Rewrites the generated files, after searching for better schedules and kernels if asked to."""

from __future__ import annotations

import argparse
import sys

from ..base.errors import ToolError


def _report(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def _generate(arguments: argparse.Namespace) -> None:
    # These read curves.toml, which may be refused.
    from ..curves import CURVES
    from ..firmware import ROOT
    from . import outputs
    from .avr import recipes
    from .constants import fields_of
    from .kernels import catalogue as kernels
    from .schedules import catalogue

    if arguments.search:
        kernels.search(fields_of(CURVES), arguments.only)
        catalogue.search(arguments.search, arguments.seed, arguments.only)
        recipes.search(arguments.search, arguments.seed, arguments.only)
    made = outputs.generate_all(_report)
    _report(f"{len(outputs.write(ROOT, made))} of {len(made)} generated files changed")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m xecc.codegen", description=__doc__)
    parser.add_argument("--search", type=int, metavar="EFFORT", help="moves for each operation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="NAME", help="a program or a kernel")
    try:
        _generate(parser.parse_args())
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
