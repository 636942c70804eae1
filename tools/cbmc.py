"""Proves the parsers with CBMC, on the harnesses in tests/proofs/cbmc."""

from __future__ import annotations

import itertools
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from xecc.base import downloads
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.chips.tools import run_tool, zig
from xecc.chips.xcore import compiler
from xecc.curves import CURVES, Curve, api
from xecc.targets.firmware import Configuration

FOLDER = ROOT / "tests/proofs/cbmc"
HARNESSES = {
    "conversions_are_big_endian": "conversions.c",
    **dict.fromkeys(("signatures_are_safe", "points_are_safe", "spki_is_safe"), "safety.c"),
    **dict.fromkeys(("decoding_undoes_encoding", "encoding_undoes_decoding"), "inverses.c"),
}

# Debian 12 has no cbmc. Debian 13's runs there on that release's own libraries.
_PACKAGES = ("cbmc=6.6.0-4", "minisat", "libc6", "libgcc-s1", "libstdc++6", "zlib1g")
_OPTIONS = (
    # Bounds, pointers, signed overflow, shifts and divides are checked by default.
    *("--ILP32", "--pointer-overflow-check", "--unsigned-overflow-check"),
    # One loop's length depends on the input. That these bounds are enough is proved too.
    *("--unwindset", "ecc_words_length_var.1:33", "--unwind", "300", "--unwinding-assertions"),
    *(
        "--no-library",
        "--drop-unused-functions",
        "--slice-formula",
        "--object-bits",
        "10",
        "--json-ui",
    ),
)
_REACHED = "reached"


@cache
def command() -> list[str]:
    root = downloads.debian_packages("trixie", *_PACKAGES)
    loader = min(root.glob("usr/lib/*/ld-linux*.so.*"))
    libraries = f"{loader.parent}:{root / 'usr/lib'}"
    return [str(loader), "--library-path", libraries, str(root / "usr/bin/cbmc")]


def flags(curve: Curve, root: Path = ROOT) -> list[str]:
    """The portable C, as for a 32-bit processor."""
    macros = f"CURVE={curve.number}", f"ORDER_SIZE={curve.scalar_size}"
    assertion = "xassert(condition)=__CPROVER_assert(condition, #condition)"
    settings = Configuration.of([curve], api.UNKNOWN_CPU, *macros, assertion).defines
    headers = compiler.INCLUDE, zig().with_name("lib") / "include"
    return [
        *("--target=armv7-none-eabi", "-std=c99", "-nostdinc", *(f"-isystem{x}" for x in headers)),
        f"-I{root / 'lib_ecc/src'}",
        *Configuration(settings, root=root).options(()).preprocessor_flags,
    ]


def faults(curve: Curve, harness: str, root: Path = ROOT) -> list[str]:
    """What could not be proved. With none, the harness holds for every input."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "harness.i")
        run_tool(
            [zig(), "clang", "-E", *flags(curve, root), FOLDER / HARNESSES[harness], "-o", source]
        )
        arguments = [*command(), str(source), "--function", harness, *_OPTIONS]
        done = subprocess.run(arguments, capture_output=True, check=False)
    messages = json.loads(done.stdout or "[]")
    results = [result for message in messages for result in message.get("result", ())]
    if not results:
        raise ToolError(f"CBMC gave no verdict: {done.stderr.decode()}{messages[-3:]}")
    found = []
    for result in results:
        what, place = result["description"], result["sourceLocation"]
        if result["status"] != ("FAILURE" if what == _REACHED else "SUCCESS"):
            found.append(f"{place.get('function')}: {('not ' if what == _REACHED else '')}{what}")
    return found


def main() -> int:
    jobs = list(itertools.product(CURVES, HARNESSES))
    command()
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (curve, harness), found in zip(
            jobs, pool.map(lambda job: faults(*job), jobs), strict=True
        ):
            print(f"{curve.name} {harness}: {'; '.join(found) or 'proved'}", flush=True)
            failures += bool(found)
    return int(failures > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ToolError as error:
        sys.exit(f"error: {error}")
