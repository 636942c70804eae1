"""Fuzzes the point, signature and SPKI parsers with libFuzzer, from seeds of its own making."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys

from ecdsa import der

from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.chips.xcore import hosted
from xecc.curves import CURVES, oracle
from xecc.targets.firmware import Configuration

_FLAGS = ("-O2", "-g", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all")


def _seeds() -> list[bytes]:
    """The first byte is the curve, and the rest goes to every parser."""
    seeds = []
    for curve in CURVES:
        point = oracle.public_key(curve, 2)
        pairs = [(1, curve.n - 1), (curve.n - 1, curve.n - 2), (128, 127)]
        inputs = [
            point,
            b"\2" + point[1 : 1 + curve.field.size],
            curve.scalar_bytes(curve.n - 1) * 2,
        ]
        inputs += [der.encode_sequence(*map(der.encode_integer, pair)) for pair in pairs]
        oids = (1, 2, 840, 10045, 2, 1), map(int, curve.oid.split("."))
        algorithm = der.encode_sequence(*(der.encode_oid(*oid) for oid in oids))
        inputs += [der.encode_sequence(algorithm, der.encode_bitstring(p, 0)) for p in inputs[:2]]
        seeds += [bytes([curve.number]) + data for data in inputs]
    return seeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    os.environ["CC"] = os.environ.get("FUZZ_CC", "clang")
    if not shutil.which(os.environ["CC"]):
        sys.exit("fuzzing needs clang and libFuzzer (Debian: clang, libclang-rt-dev), or FUZZ_CC")
    configuration = Configuration.of(CURVES, max_cores=1)
    sources = [ROOT / "tests/fuzz/fuzz_parsers.c", *configuration.sources]
    try:
        fuzzer = hosted.build(sources, configuration.options(_FLAGS))
    except ToolError as error:
        sys.exit(str(error))
    corpus = ROOT / "build" / "fuzz" / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(_seeds()):
        (corpus / f"seed{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-max_len=200", "-verbosity=0", "-print_final_stats=1"]
    return subprocess.run([fuzzer, *options, corpus], cwd=corpus.parent, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
