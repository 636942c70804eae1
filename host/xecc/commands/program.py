"""xecc build and xecc run, for a user's own program."""

from __future__ import annotations

import argparse
import io
import json
import re
import sys
from pathlib import Path
from typing import Any

from ..base import files
from ..base.errors import ToolError
from ..chips.observations import Oscillators
from ..chips.xcore.simulator import DEFAULT_CYCLE_LIMIT
from ..targets import boards
from ..targets.backend import Choices, Execution, Sources
from ..targets.board import Board
from . import common

_MOST = {"seed": 2**32 - 1, "bias": 100}


def add_target(parser: argparse.ArgumentParser) -> None:
    explained = f"default: that of an .xe, and otherwise {boards.DEFAULT.name}"
    parser.add_argument("--target", choices=boards.WITH_SIMULATOR, help=explained)


def board(arguments: argparse.Namespace) -> Board:
    target = arguments.target
    return boards.BOARDS[target] if target else boards.default_for(arguments.sources)


def _add_sources(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("sources", type=Path, nargs="+", metavar="SOURCE", help=help)
    parser.add_argument("-D", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")
    parser.add_argument("-I", action="append", default=[], type=Path, metavar="DIR", help="headers")
    add_target(parser)


def _read_oscillators(text: str) -> list[tuple[str, Any]]:
    name, _, value = text.partition("=")
    if text == "stuck":
        return [("is_stuck", True)]
    if re.fullmatch(r"\d{1,10}", value, re.ASCII) and int(value) <= _MOST.get(name, -1):
        return [(name, int(value))]
    raise ToolError(f"'{text}' is not seed=0..{_MOST['seed']}, bias=0..{_MOST['bias']} or stuck")


def register(commands: common.Subparsers) -> None:
    kinds = ".xc, .c and .S files, and at most one .xscope file"
    parser = commands.add_parser("build", help="build a program, with the libraries, into an .xe")
    _add_sources(parser, kinds)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: a.xe or a.elf")
    parser.set_defaults(handler=_build)

    parser = commands.add_parser("run", help="build a program and run it on the simulator")
    _add_sources(parser, f"{kinds}; or an image: an .xe from xecc build or xcc, or an .elf")
    add = parser.add_argument
    add("--stats", type=Path, metavar="FILE", help="write cycles, slots and RAM there, as JSON")
    add("--xscope", type=Path, metavar="FILE", help="write xscope records there, as VCD")
    add("--max-cycles", type=common.positive, default=DEFAULT_CYCLE_LIMIT, metavar="N")
    add("--stalls", type=common.positive, metavar="SEED", help="hold cores up at random")
    add("--check-secrets", action="store_true", help="fail if timing depends on a marked secret")
    add("--trace", action="store_true", help="list every instruction on standard error")
    explained = "how the ring oscillators behave: seed=N, bias=PERCENT or stuck"
    common.add_list(parser, "--oscillators", _read_oscillators, explained)
    common.add_timing(parser)
    parser.set_defaults(handler=_run)


def sources(arguments: argparse.Namespace) -> Sources:
    distinct = list({files.real(path): path for path in arguments.sources}.values())
    return Sources(distinct, arguments.D, arguments.I)


def _build(arguments: argparse.Namespace) -> int:
    backend = boards.simulator_of(board(arguments))
    suffix = backend.image_suffix
    output = arguments.output or Path(f"a{suffix}")
    common.check_outputs(output, inputs=arguments.sources, own_suffixes=(".xe", ".elf"))
    if output.suffix in (".c", ".xc", ".S", ".h"):
        raise ToolError(f"-o {output} would overwrite a source file; name an {suffix}")
    image = backend.build(sources(arguments), common.warn)
    files.write(output, image.to_file())
    common.show(f"{output}: {image.sizes}")
    return 0


def _write_outputs(arguments: argparse.Namespace, execution: Execution) -> None:
    if arguments.xscope:
        files.write(arguments.xscope, execution.capture().encode())
    if arguments.stats:
        text = json.dumps({**execution.stats, "exit_status": execution.exit_status})
        files.write(arguments.stats, f"{text}\n".encode())


def shell_status(exit_status: int | None) -> int:
    """A shell sees 8 bits, and 256 must not pass for 0."""
    return (exit_status or 0) % 256 or int(bool(exit_status))


def on_this_terminal(cycle_limit: int) -> Execution:
    stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return Execution(stdin, sys.stdout.buffer, sys.stderr.buffer, cycle_limit)


def _run(arguments: argparse.Namespace) -> int:
    common.check_outputs(arguments.stats, arguments.xscope, inputs=arguments.sources)
    choices = Choices(
        timing=tuple(arguments.timing),
        stalls=arguments.stalls,
        check_secrets=arguments.check_secrets,
        trace=arguments.trace,
        oscillators=Oscillators(**dict(arguments.oscillators)),
    )
    backend = boards.simulator_of(board(arguments), choices)
    options = "--xscope", "--stalls", "--check-secrets", "--timing", "--trace", "--oscillators"
    backend.refuse_others(common.given(arguments, *options))
    image = backend.build(sources(arguments), common.warn)
    execution = on_this_terminal(arguments.max_cycles)
    try:
        backend.run(image, execution)
    finally:
        if execution.stats:
            _write_outputs(arguments, execution)
    return shell_status(execution.exit_status)
