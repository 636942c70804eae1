"""The xecc command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from .commands import audit, bench, keys, program, results, schedule, study, xmos
from .xs1.errors import ToolError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="xecc", description="Elliptic-curve cryptography on a simulated XMOS xCORE."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (bench, study, schedule, results, program, keys, audit, xmos):
        module.register(commands)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.handler(arguments))
    except ToolError as error:
        print(f"xecc: error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
