"""The xecc command."""

from __future__ import annotations

import argparse
import contextlib
import importlib.metadata
import io
import os
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor

from .base.errors import ToolError

_INTERRUPTED = 130


def _run(argv: Sequence[str] | None) -> int:
    # These read curves.toml, which may be refused.
    from .commands import (
        audit,
        bench,
        keys,
        profile,
        program,
        prove,
        results,
        rtl,
        schedule,
        study,
        xmos,
    )

    parser = argparse.ArgumentParser(
        prog="xecc", description="Elliptic-curve cryptography on a simulated XMOS xCORE."
    )
    version = f"xecc {importlib.metadata.version('xecc')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        bench,
        study,
        schedule,
        rtl,
        results,
        profile,
        program,
        keys,
        audit,
        prove,
        xmos,
    ):
        module.register(commands)
    try:
        # Only a parser that has no commands below it can take an option between two sources.
        name, *rest = (sys.argv[1:] if argv is None else argv) or [""]
        own = commands.choices.get(name)
        arguments = own.parse_intermixed_args(rest) if own else parser.parse_args(argv)
        return int(arguments.handler(arguments))
    finally:
        sys.stdout.flush()  # here, where a full device can still be reported


def _fail(message: str) -> int:
    with contextlib.suppress(OSError):
        print(f"xecc: error: {message}", file=sys.stderr, flush=True)
    return 1


def main(argv: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # the shell closed it
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
        elif isinstance(stream, io.TextIOWrapper):  # a user's text may be outside its encoding
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(argv)
    except ToolError as error:
        return _fail(str(error))
    except OSError as error:
        with contextlib.suppress(OSError):  # or the flush at exit would fail again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 1
        return _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    except (BrokenExecutor, MemoryError):
        return _fail("a worker was stopped, or memory ran out")
    except KeyboardInterrupt:
        return _INTERRUPTED
