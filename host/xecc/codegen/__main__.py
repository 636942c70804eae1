"""Rewrites the generated files, after searching for better schedules and kernels if asked to."""

from __future__ import annotations

import argparse
import sys

from ..curves import CURVES
from ..firmware import ROOT
from ..xs1.errors import ToolError
from . import outputs
from .avr import recipes
from .constants import fields_of
from .kernels import catalogue as kernels
from .schedules import catalogue


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m xecc.codegen", description=__doc__)
    parser.add_argument("--search", type=int, metavar="EFFORT", help="moves for each operation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="NAME", help="a program or a kernel")
    arguments = parser.parse_args()
    try:
        if arguments.search:
            kernels.search(fields_of(CURVES), arguments.only)
            catalogue.search(arguments.search, arguments.seed, arguments.only)
            recipes.search(arguments.search, arguments.seed, arguments.only)
        outputs.write(ROOT, outputs.generate_all())
    except ToolError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
