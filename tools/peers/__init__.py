"""Times BearSSL and xecc on P-256 on a simulated xCORE, with the same inputs."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path

from xecc import curves
from xecc.base.errors import ToolError
from xecc.chips.session import Buffer, Session
from xecc.chips.tools import Options
from xecc.chips.xcore import compiler, linker
from xecc.chips.xcore.archive import Archive
from xecc.chips.xcore.calls import main_unit
from xecc.chips.xcore.chip import CHIPS, Chip
from xecc.chips.xcore.simulator import Simulator
from xecc.chips.xcore.units import Unit
from xecc.curves import oracle
from xecc.targets import xcore
from xecc.targets.board import Board
from xecc.targets.firmware import Configuration

from .source import bearssl

_OURS = {"keygen": "generate_key", "ecdh": "ecdh", "sign": "sign", "verify": "verify"}
_PATTERNS = (
    "ec/ec_p256_m31.c ec/ec_secp*r1.c ec/ecdsa_i31_*raw.c ec/ecdsa_i31_bits.c int/i31_*.c "
    "int/i32_div32.c codec/ccopy.c codec/*32be.c hash/sha2small.c mac/hmac.c rand/hmac_drbg.c"
)
_STACK_WORDS = 1200  # its function pointers defeat the linker; the simulator checks this
# The flags under which it takes the fewest instructions.
_FLAGS = ("-O3", "-mllvm", "-unroll-threshold=2000", "-w")


def _bearssl_units(chip: Chip) -> list[Unit]:
    root = bearssl()
    paths = [path for pattern in _PATTERNS.split() for path in sorted((root / "src").glob(pattern))]
    options = Options((root / "inc", root / "src"), ("BR_64=0", "BR_INT128=0"), _FLAGS)
    calls = Path(__file__).with_name("bearssl_calls.c")
    return compiler.compile_units([*paths, calls], options, chip=chip)


def measure(board: Board) -> dict[str, list[int]]:
    """For each operation, the cycles of BearSSL, of lib_ecc, and of lib_ecc_par on a full tile."""
    chip, cores = CHIPS[board.instruction_set], board.most_speed_up
    curve, rng = curves.find("P-256"), random.Random(1)
    names = {op: (f"bearssl_{op}", f"ecc_{name}", f"ecc_par_{name}") for op, name in _OURS.items()}
    units: list[Unit | Archive] = [
        *_bearssl_units(chip),
        xcore.library(Configuration.of([curve], max_cores=cores), chip),
    ]

    entropy, digest = Buffer(rng.randbytes(40)), Buffer(rng.randbytes(32))
    secret = oracle.key_from_entropy(curve, entropy.data)
    key, point = Buffer(curve.scalar_bytes(secret)), Buffer(oracle.public_key(curve, secret))
    signature = Buffer(oracle.sign(curve, secret, digest.data))
    shared = oracle.ecdh(curve, secret * secret, curve.generator)
    result = Buffer(b"")
    calls: dict[str, tuple[bytes, list[Buffer], list[Buffer | int]]] = {
        "keygen": (point.data, [result, key], [Buffer(bytes(32)), 32, result, 65, entropy, 40]),
        "ecdh": (shared, [result, key, point], [result, 32, key, 32, point, 65]),
        "sign": (signature.data, [result, key, digest], [result, 64, key, 32, digest, 32, 3, 0, 0]),
        "verify": (b"", [point, digest, signature], [point, 65, digest, 32, signature, 64]),
    }
    cycles: dict[str, list[int]] = {op: [] for op in calls}
    for op, (expected, theirs, ours) in calls.items():
        arguments: list[Sequence[Buffer | int]] = [
            theirs,
            [curve.number, *ours],
            [curve.number, *ours, cores],
        ]
        for name, given in zip(names[op], arguments, strict=True):
            main = main_unit([name])
            if name.startswith("bearssl"):
                main.equates["main.nstackwords"] = _STACK_WORDS
            tile = Session(Simulator(linker.link([main, *units], chip=chip)))
            result.data = bytes(len(expected))
            if tile.call(name, *given) != 0 or result.data != expected:
                raise ToolError(f"wrong result from {name}")
            cycles[op].append(tile.cycles)
    return cycles
