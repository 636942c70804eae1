"""Runs ruff, mypy, import-linter, clang-format and clang-tidy. --fix rewrites what it can."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from xecc.base import cache, downloads
from xecc.base.project import ROOT
from xecc.bench import runner
from xecc.bench.cases import Case
from xecc.chips.armv7m import simulator as arm_simulator
from xecc.chips.armv7m import toolchain as arm_toolchain
from xecc.chips.avr import simulator
from xecc.chips.fpga import simulator as verilator
from xecc.chips.xcore import compiler, engine, musl
from xecc.chips.xcore.chip import XS1
from xecc.curves import CURVES, api, curve25519
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

from . import cbmc, sources, tls
from .peers.libraries import PEERS

_FOLDERS = (
    "adapters",
    "app_ecc_bench",
    "examples",
    "host",
    "lib_ecc",
    "lib_ecc_par",
    "tests",
    "tools",
)

_AS_32_BITS = ["--target=armv7-none-eabi", "-nostdlibinc", "-isystem", str(compiler.INCLUDE)]
_AS_32_BITS += ["-isystem", str(musl.libraries())]
_CBMC_BUILT_INS = ("-include", str(cbmc.FOLDER / "built_ins.h"))


def _c_files(pattern: str) -> list[Path]:
    paths = (path for folder in _FOLDERS for path in (ROOT / folder).rglob(pattern))
    return sorted(path for path in paths if not {"generated", "format_1"} & set(path.parts))


def _run(tool: str, *arguments: str | Path) -> bool:
    command = [Path(sys.executable).with_name(tool), *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        print(done.stdout + done.stderr)
    return done.returncode == 0


def _tidy_flags() -> list[str]:
    configuration = Configuration.of(
        [*CURVES, *curve25519.CURVES], api.STUDY, api.UNKNOWN_CPU, *api.ALL_HASHES
    )
    plan = runner.job_for([Case(CURVES[0], "ecdh")]).plan_folder
    options = xcore.bench_options(configuration).extended(
        includes=(plan, cache.folder_with("vendor_key.inc", "4," * 91))
    )
    return ["-std=c99", "-DSTEP=3", *options.preprocessor_flags, "-isystem", str(downloads.unity())]


def _tidy(path: Path, flags: Sequence[str]) -> bool:
    """Code that only builds for XS1 is read as for a 32-bit processor with our own headers."""
    headers = ["-idirafter", str(compiler.INCLUDE)]
    if path.parent == musl.PORT:
        flags, headers = musl.options().flags, _AS_32_BITS
    elif path.is_relative_to(compiler.RUNTIME):
        headers = _AS_32_BITS
    elif path.parent == simulator.SOURCES:
        headers += simulator.HEADERS
    elif path.parent == arm_simulator.SOURCES:
        headers += [*arm_simulator.MACROS, f"-isystem{arm_simulator.unicorn() / 'include'}"]
    elif path.parent == arm_toolchain.RUNTIME:
        headers = [
            "--target=thumbv7m-none-eabi",
            "-nostdlibinc",
            f"-isystem{arm_toolchain.INCLUDE}",
        ]
    elif path.parent == engine.SOURCES:
        headers += engine.macros(XS1)
    elif path.parent.name in ("avr", "sensor_node"):
        headers = ["--target=avr", "-mmcu=atmega128", "-isystem", "/usr/lib/avr/include"]
        headers += ["-D__progmem__=__unused__"]  # only avr-gcc has that attribute
        flags = [flag for flag in flags if not flag.startswith("-DECC_CONF")]
    elif path.parent.name == "peers":
        (peer,) = (peer for peer in PEERS if peer.calls == path.name)
        flags = [f"-I{path.parent}", *(f"-D{macro}" for macro in peer.defines)]
        headers = [*_AS_32_BITS, *(f"-isystem{folder}" for folder in peer.folders)]
    elif path.is_relative_to(tls.ADAPTER) or path.name == "mbedtls_hooks.c":
        arrays = "".join(f"static const unsigned char {name}[1];\n" for name in tls.CREDENTIALS)
        folders = tls.EXAMPLE, tls.ADAPTER, cache.folder_with("credentials.h", arrays)
        headers = [
            *_AS_32_BITS,
            f"-isystem{sources.mbedtls_2() / 'include'}",
            *(f"-I{x}" for x in folders),
        ]
        flags = [*(f for f in flags if not f.startswith("-DECC_")), f"-D{tls.CONFIGURATION}"]
    elif path.is_relative_to(tls.DRIVER):
        own = f"-I{tls.DRIVER / 'example'}", f"-I{tls.DRIVER}"
        headers = [*_AS_32_BITS, f"-isystem{sources.mbedtls_3() / 'include'}"]
        headers += [f"-D{x}" for x in (tls.CONFIGURATION, *tls.DRIVER_SETTINGS)]
        flags = [*(f for f in flags if not f.startswith("-DECC_")), *own]
    elif path.parent.name == "signed_upgrade":
        key = cache.folder_with("vendor_key.h", "static const unsigned char vendor_public[65];\n")
        headers += ["-DUPGRADE_ON_STAND_IN", f"-I{key}"]
    elif "serve" in path.name and "key_server" not in path.parts:
        headers += ["-DECC_PAR_CONF_SERVED_CALLS=0xffff"]
    elif path.name in ("ecc_ring.c", "ring_users.c") or path.parent.name == "ring_samples":
        headers += ["-DECC_CONF_RING_OSCILLATOR=1", "-DECC_HAS_RING_OSCILLATOR=1"]
    elif path.parent == cbmc.FOLDER:
        return _run("clang-tidy", "--quiet", path, "--", *cbmc.flags(CURVES[4]), *_CBMC_BUILT_INS)
    elif path.name == "bench_table.c":
        headers += ["-UBENCH_HOST_PLAN"]
    elif path.name == "stand_in_endpoint.c":
        headers += ["-D_POSIX_C_SOURCE=200809L"]
    return _run("clang-tidy", "--quiet", path, "--", *flags, *headers)


def _tidy_bus() -> bool:
    """Against Verilator's model of a design that has nothing but the ports."""
    ports = "input clk, reset, write, input [7:0] address, input [31:0] data_in, output busy"
    with tempfile.TemporaryDirectory() as scratch:
        design = f"module top({ports}, output [31:0] data_out); endmodule\n"
        verilator.verilate(design, "top", Path(scratch))
        folders = f"-isystem{scratch}", f"-isystem{verilator.headers()}"
        return _run("clang-tidy", "--quiet", verilator.BUS, "--", *folders)


def main() -> int:
    fix = "--fix" in sys.argv
    c_format = ["-i"] if fix else ["--dry-run", "--Werror"]
    passed = [
        _run("ruff", "format", *([] if fix else ["--check"])),
        _run("ruff", "check", *(["--fix"] if fix else [])),
        _run("mypy"),
        _run("lint-imports", "--no-cache"),
        _run("clang-format", *c_format, *_c_files("*.[ch]"), verilator.BUS),
        _tidy_bus(),
    ]
    flags = _tidy_flags()
    with ThreadPoolExecutor() as pool:
        passed += pool.map(lambda path: _tidy(path, flags), _c_files("*.c"))
    print(f"lint: {passed.count(False)} of {len(passed)} checks found faults")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
