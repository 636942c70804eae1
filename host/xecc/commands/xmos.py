"""xecc test and xecc doctor, and the options of every command that can use XMOS's tools."""

from __future__ import annotations

import argparse
import io
import platform
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from .. import curves
from ..base import downloads, files
from ..base.errors import ToolError
from ..bench import runner
from ..bench.cases import Case
from ..chips.tools import Options
from ..chips.xcore import compiler
from ..chips.xcore.simulator import Simulator
from ..targets import boards, settings, xcore
from ..targets.backend import Backend, Choices
from ..targets.board import SIMULATED
from ..targets.firmware import Configuration
from ..targets.xmos import backend as xmos_backend
from ..targets.xmos.backend import XmosBackend
from ..targets.xmos.tools import Tools
from . import common

UNITY_MACROS = ("UNITY_EXCLUDE_SETJMP_H", "UNITY_EXCLUDE_FLOAT", "UNITY_EXCLUDE_MATH_H")
_PROGRAMS = Path(xmos_backend.__file__).with_name("programs")
_WAYS_ROUND = {
    "C": "Check that 'xcc --version' runs, and that --target is your board",
    "assembly": "Add -DECC_CONF_PORTABLE=1, or put that in ecc_conf.h: the arithmetic is then in C",
    "par": "Use lib_ecc alone: add -DECC_PAR_CONF_MAX_CORES=1, and --cores 1 for the benchmark",
    "xscope": "Add --records print to the benchmark: the firmware then prints its records",
}


def add_options(
    parser: argparse.ArgumentParser, backends: Sequence[str], targets: Sequence[str]
) -> None:
    add = parser.add_argument
    add("--backend", choices=backends, default=backends[0], help="default: %(default)s")
    common.add_target(parser, targets)
    add("--timeout", type=common.positive, default=1800, metavar="SECONDS", help="for xsim or xrun")
    add_macros(parser)


def add_macros(parser: argparse.ArgumentParser) -> None:
    explained = "a macro, such as a setting of ecc_conf.h"
    parser.add_argument("-D", action="append", default=[], metavar="NAME[=VALUE]", help=explained)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("test", help="run a short Unity suite on the chip")
    add_options(parser, (SIMULATED, "xsim", "xrun"), boards.WITH_XMOS_TOOLS)
    parser.set_defaults(handler=_test)

    parser = commands.add_parser("doctor", help="find which step XMOS's tools fail at")
    add_options(parser, ("xsim", "xrun"), boards.WITH_XMOS_TOOLS)
    parser.add_argument("--log", type=Path, default=Path("xecc-doctor.log"), metavar="FILE")
    parser.set_defaults(handler=_doctor)


def _backend(arguments: argparse.Namespace) -> Backend:
    choices = Choices(tuple(arguments.D), timeout=arguments.timeout)
    return boards.BOARDS[arguments.target].backend(arguments.backend, choices)


def _test(arguments: argparse.Namespace) -> int:
    configuration = Configuration.of(map(curves.find, ("secp128r1", "K-163")))
    unity = downloads.unity().resolve()
    paths = [_PROGRAMS / "unit_tests.c", unity / "unity.c"]
    backend = _backend(arguments)
    if isinstance(backend, xcore.Builtin):
        given = settings.resolve(arguments.D, (), partial(compiler.preprocess, chip=backend.chip))
        configuration = replace(configuration, defines=(*configuration.defines, *given))
        options = configuration.options(["-Os"]).extended((unity,), UNITY_MACROS)
        simulator = Simulator(xcore.build(paths, configuration, options, chip=backend.chip))
        simulator.stdout = printed = io.BytesIO()
        simulator.run()
        output = printed.getvalue().decode()
    else:
        assert isinstance(backend, XmosBackend)
        with backend.tools() as tools:
            tools.check_ready()
            output = tools.run(
                tools.build(paths, configuration, Options((unity,), UNITY_MACROS))[0]
            )
    common.show(output.strip())
    if not re.search(r"^[1-9]\d* Tests 0 Failures 0 Ignored", output, re.MULTILINE):
        raise ToolError("the suite did not pass")
    return 0


def _try_step(backend: XmosBackend, tools: Tools, step: str) -> None:
    small, number = curves.find("secp128r1"), list(_WAYS_ROUND).index(step) + 1
    if step == "xscope":
        by_xscope = replace(backend, ways=("live", "file"))
        (result,) = runner.run_all([Case(small, "field-mul")], by_xscope, common.warn)
        is_right = result.verified
    else:
        configuration = Configuration.of([small], max_cores=4 if step == "par" else 1)
        options = Options(defines=(f"STEP={number}",))
        image, _ = tools.build(
            [_PROGRAMS / "doctor.c"], None if step == "C" else configuration, options
        )
        is_right = "step passed" in tools.run(image)
    if not is_right:
        raise ToolError("the program ran, but gave a wrong answer")


def _doctor(arguments: argparse.Namespace) -> int:
    files.check_writable(arguments.log)
    backend = _backend(arguments)
    assert isinstance(backend, XmosBackend)
    with backend.tools() as tools:
        tools.log.append(f"{platform.platform()}, Python {platform.python_version()}\n")
        step = ""
        try:
            tools.check_ready()
            tools.call("xcc", "--version")
            for step in _WAYS_ROUND:
                _try_step(backend, tools, step)
                common.show(f"{step}: works")
        except ToolError as error:
            tools.log.append(f"{error}\n")
            advice = f"\nThe step '{step}' failed. {_WAYS_ROUND[step]}." if step else ""
            raise ToolError(f"{error}{advice}") from None
        finally:
            files.write(arguments.log, "".join(tools.log).encode())
            common.show(f"The log, for a bug report, is in {arguments.log}")
    return 0
