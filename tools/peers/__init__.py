"""Times other libraries on a simulated xCORE, and checks every result.

Each call has an image of its own, as ours have. Its figure is that of the fastest build that fits.
"""

from __future__ import annotations

import hashlib
import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import ecdsa

from xecc import curves
from xecc.base.errors import ToolError
from xecc.base.tables import Figures
from xecc.chips.session import Session
from xecc.chips.xcore import linker
from xecc.chips.xcore.archive import Archive
from xecc.chips.xcore.calls import main_unit
from xecc.chips.xcore.chip import CHIPS, Chip
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import curve25519, oracle
from xecc.targets.board import Board
from xecc.targets.boards import STARTKIT, XCORE_AI

from .libraries import PEERS, Peer

BOARDS = (STARTKIT, XCORE_AI)
_ARGUMENT_BYTES = 72
"""Three lie in the debugger's bytes above the stack, as the free RAM is some libraries' heap."""


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[bytes]
    is_right: Callable[[bytes], bool]
    """Of what the first argument then holds."""


def calls() -> dict[str, Call]:
    """By the names that our own figures have."""
    curve, rng, x25519 = curves.find("P-256"), random.Random(1), curve25519.X25519
    secret, other = (rng.randrange(1, curve.n) for _ in range(2))
    key, digest = curve.scalar_bytes(secret), hashlib.sha256(b"").digest()
    own, point = (oracle.public_key(curve, x) for x in (secret, other))
    shared = oracle.ecdh(curve, secret * other, curve.generator)
    clamped = bytes([0x48, *rng.randbytes(30), 0x55])
    u = x25519.public_key(rng.randbytes(32))

    def gives(expected: bytes) -> Callable[[bytes], bool]:
        return lambda result: result.startswith(expected)

    def is_signature(result: bytes) -> bool:
        signature = ecdsa.ecdsa.Signature(
            *(int.from_bytes(result[x : x + 32], "big") for x in (0, 32))
        )
        public_key = ecdsa.VerifyingKey.from_string(own, ecdsa.NIST256p).pubkey
        return bool(public_key.verifies(int.from_bytes(digest, "big"), signature))

    return {
        "P-256 keygen": Call("peer_keygen", [b"", key], gives(own)),
        "P-256 ecdh": Call("peer_ecdh", [b"", key, point], gives(shared)),
        "P-256 sign": Call("peer_sign", [b"", key, digest], is_signature),
        "P-256 verify": Call(
            "peer_verify", [own, digest, oracle.sign(curve, secret, digest)], gives(own)
        ),
        "X25519 keygen": Call(
            "peer_x25519_keygen", [b"", clamped], gives(x25519.public_key(clamped))
        ),
        "X25519 ecdh": Call(
            "peer_x25519_ecdh", [b"", clamped, u], gives(x25519.exchange(clamped, u))
        ),
    }


def time(peer: Peer, library: Archive, call: Call, chip: Chip) -> int | None:
    """In cycles, or None if it does not fit."""
    main = main_unit([call.function])
    if peer.stack_words:
        main.equates["main.nstackwords"] = peer.stack_words
    try:
        image = linker.link([main, library], chip=chip)
    except linker.TooLargeError:
        return None
    session = Session(Simulator(image))
    addresses = [chip.stack_top + 8 + _ARGUMENT_BYTES * n for n in range(len(call.arguments))]
    for address, data in zip(addresses, call.arguments, strict=True):
        session.simulator.write(address, data)
    status = session.call(call.function, *addresses)
    if status or not call.is_right(session.simulator.read(addresses[0], _ARGUMENT_BYTES)):
        raise ToolError(f"wrong result from {peer.name}'s {call.function}")
    return session.cycles


def _fastest(board: Board, peer: Peer) -> dict[str, tuple[int, str]]:
    """By call, its cycles and the build that gave them."""
    chip, found = CHIPS[board.instruction_set], dict[str, list[tuple[int, str]]]()
    wanted = {name: x for name, x in calls().items() if peer.has_x25519 or "X25519" not in name}
    for (words, library), (name, call) in itertools.product(peer.builds(chip), wanted.items()):
        if cycles := time(peer, library, call, chip):
            found.setdefault(name, []).append((cycles, words))
    return {name: min(tried) for name, tried in found.items()}


def section(board: Board) -> str:
    return f"{board.name} peers"


def measure() -> Figures:
    """By `section` and then by call: for each library that has it, its cycles and its build."""
    figures: Figures = {section(board): {name: {} for name in calls()} for board in BOARDS}
    pairs = list(itertools.product(BOARDS, PEERS))
    for peer in PEERS:  # before the processes start, so that each is downloaded once
        peer.root()
    with ProcessPoolExecutor() as pool:
        for (board, peer), found in zip(
            pairs, pool.map(_fastest, *zip(*pairs, strict=True)), strict=True
        ):
            for name, best in found.items():
                figures[section(board)][name][peer.name] = list(best)
    return figures


def best(
    figures: Mapping[str, Mapping[str, Mapping[str, Sequence[int]]]], board: Board, call: str
) -> tuple[str, int]:
    """The fastest other library for that call, and its cycles."""
    cycles = {name: found[0] for name, found in figures[section(board)][call].items()}
    return min(cycles.items(), key=lambda item: item[1])
