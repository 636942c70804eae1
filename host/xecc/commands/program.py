"""xecc build and xecc run, for a user's own program."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from .. import firmware, settings
from ..avr import simulator as avr_simulator
from ..avr import toolchain
from ..base import files
from ..base.errors import ToolError
from ..firmware import Configuration
from ..settings import Preprocess
from ..xs1 import compiler, probes
from ..xs1.compiler import Options
from ..xs1.image import Image
from ..xs1.secrets import SecretWatch
from ..xs1.simulator import CLOCK_HZ, DEFAULT_CYCLE_LIMIT, Simulator, Stalls
from . import common
from .avr import refuse_options


def _add_sources(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("sources", type=Path, nargs="+", metavar="SOURCE", help=help)
    parser.add_argument("-D", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")
    parser.add_argument("-I", action="append", default=[], type=Path, metavar="DIR", help="headers")
    parser.add_argument("--target", choices=["startkit", toolchain.TARGET], default="startkit")


def register(commands: common.Subparsers) -> None:
    kinds = ".xc, .c and .S files, and at most one .xscope file"
    parser = commands.add_parser("build", help="build a program, with the libraries, into an .xe")
    _add_sources(parser, kinds)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: a.xe or a.elf")
    parser.set_defaults(handler=_build)

    parser = commands.add_parser("run", help="build a program and run it on the simulator")
    _add_sources(parser, f"{kinds}; or an .xe or .elf from xecc build")
    add = parser.add_argument
    add("--stats", type=Path, metavar="FILE", help="write cycles, slots and RAM there, as JSON")
    add("--xscope", type=Path, metavar="FILE", help="write xscope records there, as VCD")
    add("--max-cycles", type=common.positive, default=DEFAULT_CYCLE_LIMIT, metavar="N")
    add("--stalls", type=common.positive, metavar="SEED", help="hold cores up at random")
    add("--check-secrets", action="store_true", help="fail if timing depends on a marked secret")
    common.add_timing(parser)
    parser.set_defaults(handler=_run)


def _distinct_sources(arguments: argparse.Namespace) -> list[Path]:
    return list({files.real(path): path for path in arguments.sources}.values())


def _configured(
    arguments: argparse.Namespace, sources: list[Path], flags: Sequence[str], run: Preprocess
) -> tuple[Configuration, Options]:
    """For the libraries, and for the user's sources, whose folders are searched for ecc_conf.h."""
    folders = tuple(dict.fromkeys([*arguments.I, *(source.parent for source in sources)]))
    own = Configuration(tuple(arguments.D), folders).options(flags, private=False)
    return Configuration(settings.resolve(arguments.D, own.includes, run)), own


def _read_image(path: Path, parse: Callable[[bytes], common.T]) -> common.T:
    try:
        return parse(path.read_bytes())
    except (OSError, ToolError) as error:
        raise ToolError(f"{path}: {getattr(error, 'strerror', error)}") from None


def _load_for_avr(arguments: argparse.Namespace) -> toolchain.Image:
    sources = _distinct_sources(arguments)
    if [source.suffix for source in sources] == [".elf"]:
        return _read_image(sources[0], toolchain.Image.from_elf)
    configuration, options = _configured(arguments, sources, ("-Os", "-Wall"), toolchain.preprocess)
    return toolchain.link(toolchain.compile_all(sources, options, common.warn), configuration)


def _load(arguments: argparse.Namespace) -> Image:
    paths = _distinct_sources(arguments)
    configs = [path for path in paths if path.suffix == ".xscope"]
    sources = [path for path in paths if path not in configs]
    if len(configs) > 1:
        raise ToolError("a program has at most one .xscope file")
    declared = tuple(probes.read(configs[0])) if configs else ()
    if [source.suffix for source in sources] == [".xe"]:
        image = _read_image(sources[0], Image.from_xe)
    else:
        configuration, options = _configured(
            arguments, sources, Options().flags, compiler.preprocess
        )
        options = options.extended(includes=(probes.header_folder(declared),) * bool(declared))
        image = firmware.build(sources, configuration, options, common.warn)
    return replace(image, probes=declared or image.probes)


def _build(arguments: argparse.Namespace) -> int:
    suffix = ".elf" if arguments.target == toolchain.TARGET else ".xe"
    arguments.output = arguments.output or Path(f"a{suffix}")
    common.check_outputs(arguments.output, inputs=arguments.sources, own_suffixes=(".xe", ".elf"))
    if arguments.output.suffix in (".c", ".xc", ".S", ".h"):
        raise ToolError(f"-o {arguments.output} would overwrite a source file; name an {suffix}")
    if arguments.target == toolchain.TARGET:
        built = _load_for_avr(arguments)
        files.write(arguments.output, built.elf)
        sizes = f"{len(built.flash):,} bytes of flash, {built.static_bytes:,} of static data"
        common.show(f"{arguments.output}: {sizes}")
        return 0
    image = _load(arguments)
    files.write(arguments.output, image.to_xe())
    data_bytes = len(image.contents) - image.code_bytes
    common.show(
        f"{arguments.output}: {image.ram_bytes:,} bytes of RAM ({image.code_bytes:,} code, "
        f"{data_bytes:,} data, {image.stack_bytes:,} stack)"
    )
    return 0


def _write_outputs(arguments: argparse.Namespace, simulator: Simulator) -> None:
    if arguments.xscope:
        files.write(arguments.xscope, probes.to_vcd(simulator.probes, simulator.records).encode())
    stats = {"cycles": simulator.cycles, "slots": simulator.slots, "clock_hz": CLOCK_HZ}
    _write_stats(arguments, simulator.exit_status, **stats, ram_bytes=simulator.image.ram_bytes)


def _write_stats(arguments: argparse.Namespace, exit_status: int | None, **stats: int) -> None:
    if arguments.stats:
        text = json.dumps({**stats, "exit_status": exit_status})
        files.write(arguments.stats, f"{text}\n".encode())


def _shell_status(exit_status: int | None) -> int:
    """A shell sees 8 bits, and 256 must not pass for 0."""
    return (exit_status or 0) % 256 or int(bool(exit_status))


def _run_on_avr(arguments: argparse.Namespace) -> int:
    names = ("xscope", "stalls", "check-secrets", "timing")
    refuse_options({f"--{name}": getattr(arguments, name.replace("-", "_")) for name in names})
    chip = avr_simulator.Simulator(_load_for_avr(arguments))
    chip.stdout, chip.stdin = sys.stdout.buffer, sys.stdin.buffer if sys.stdin else chip.stdin
    try:
        chip.run(arguments.max_cycles)
    finally:
        stats = {"cycles": chip.cycles, "clock_hz": toolchain.CLOCK_HZ, "ram_bytes": chip.ram_bytes}
        _write_stats(arguments, chip.exit_status, **stats, flash_bytes=len(chip.image.flash))
    return _shell_status(chip.exit_status)


def _judge_secrets(simulator: Simulator, watch: SecretWatch) -> None:
    if not simulator.has_secrets:
        raise ToolError("nothing was checked: call xs1_mark_secret() from <xs1_secrets.h>")
    for function, count in watch.declassified.items():
        print(f"xecc: declassified in {function}, {count} times", file=sys.stderr)
    if leaks := watch.leaks():
        raise ToolError("the program is not constant-time:" + "".join(f"\n  {x}" for x in leaks))
    print("xecc: no branch, address or divide depended on a secret", file=sys.stderr)


def _run(arguments: argparse.Namespace) -> int:
    common.check_outputs(arguments.stats, arguments.xscope, inputs=arguments.sources)
    if arguments.target == toolchain.TARGET:
        return _run_on_avr(arguments)
    timing, stalls = common.timing_of(arguments), arguments.stalls and Stalls(arguments.stalls)
    image = _load(arguments)
    simulator = Simulator(image, timing, stalls, track_secrets=arguments.check_secrets)
    simulator.stdout, simulator.stderr = sys.stdout.buffer, sys.stderr.buffer
    simulator.stdin = sys.stdin.buffer if sys.stdin else simulator.stdin
    watch = SecretWatch(simulator, firmware.DECLASSIFIERS) if arguments.check_secrets else None
    try:
        simulator.run(arguments.max_cycles)
    finally:
        _write_outputs(arguments, simulator)
    if watch:
        _judge_secrets(simulator, watch)
    return _shell_status(simulator.exit_status)
