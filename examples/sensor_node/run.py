"""Joins a simulated node to a simulated xCORE gateway, with new keys for both."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import xecc

HERE = Path(__file__).resolve().parent


def start(*arguments: str | Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "xecc", "run", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)


def relay(
    source: subprocess.Popen[bytes], sink: subprocess.Popen[bytes], first: bytes, damaged: int
) -> None:
    """Gives `sink` its provisions, and then all that `source` sends."""
    assert source.stdout and sink.stdin
    with sink.stdin, contextlib.suppress(BrokenPipeError):  # the sink may have given up
        sink.stdin.write(first)
        for count in itertools.count():
            if not (byte := source.stdout.read(1)):
                return
            sink.stdin.write(bytes([byte[0] ^ (count == damaged)]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--node", type=Path, default=HERE / "main.c", help="or a built node.elf")
    parser.add_argument("--target", choices=("atmega128", "cortex-m3"), default="atmega128")
    for name in ("node", "gateway"):
        help = f"flip a bit of that byte from the {name}"
        parser.add_argument(f"--damage-{name}", type=int, default=-1, metavar="N", help=help)
    arguments = parser.parse_args()

    with xecc.Device("P-256") as factory:
        node_key, node_identity = factory.generate_key(os.urandom(40))
        gateway_key, gateway_identity = factory.generate_key(os.urandom(40))
    node = start("--target", arguments.target, arguments.node)
    gateway = start(HERE.with_name("sensor_gateway") / "main.c")
    with node, gateway, ThreadPoolExecutor() as pool:
        for_node = node_key + gateway_identity + os.urandom(40)
        for_gateway = gateway_key + node_identity + os.urandom(40)
        pool.submit(relay, gateway, node, for_node, arguments.damage_gateway)
        relay(node, gateway, for_gateway, arguments.damage_node)
    print(
        f"The node ended with status {node.returncode}, and the gateway with {gateway.returncode}."
    )
    return int(bool(node.returncode or gateway.returncode))


if __name__ == "__main__":
    sys.exit(main())
