"""The tables that set our calls beside other libraries'."""

from __future__ import annotations

from xecc.base.tables import Figures, Table, millions, ratio
from xecc.targets.board import Board
from xecc.targets.boards import STARTKIT, XCORE_AI

from .. import peers
from ..peers.libraries import PEERS

_SECTIONS_25519 = {STARTKIT.name: "25519", XCORE_AI.name: "xcoreai 25519"}

# In millions of executed instructions, which were counted once, outside this project.
_COUNTED_ECDH = {
    "secp128r1": ("nano-ecc", 8.66),
    "secp160r1": ("micro-ecc", 2.25),
    "P-192": ("micro-ecc", 3.40),
    "P-224": ("micro-ecc", 5.02),
    "P-384": ("BearSSL i31", 37.75),
    "P-521": ("BearSSL i31", 78.26),
    "secp256k1": ("micro-ecc", 7.35),
}
_COUNTED_RELIC = {
    "K-163": (1.56, 0.80, 1.03),
    "B-163": (2.21, 0.80, 1.04),
    "K-233": (2.73, 1.62, 1.98),
    "B-233": (4.55, 1.69, 2.03),
    "K-283": (4.19, 2.65, 3.07),
    "B-283": (7.34, 2.65, 3.08),
    "K-409": (9.20, 6.78, 7.53),
    "K-571": (23.61, 19.35, 20.49),
}
"""For ECDH, key generation and signing."""


def ours(figures: Figures, board: Board, call: str) -> list[int]:
    """The cycles of a call such as "P-256 ecdh", on one core and on a full tile."""
    rows = figures[_SECTIONS_25519[board.name] if "25519" in call else board.figures]
    ways = "none 1", f"scheduled {board.most_speed_up}"
    return [rows[f"{call} default {way}"]["cycles"] for way in ways]


def against_best(figures: Figures, board: Board, call: str) -> str:
    """Empty if no other library has the call."""
    if call not in figures[peers.section(board)]:
        return ""
    name, theirs = peers.best(figures, board, call)
    return " / ".join(ratio(theirs, each) for each in ours(figures, board, call)) + f" {name}"


def on(board: Board, figures: Figures) -> Table:
    names = [peer.name for peer in PEERS]
    rows = (
        [
            call,
            *(millions(found[name][0]) if name in found else "" for name in names),
            " / ".join(map(millions, ours(figures, board, call))),
            against_best(figures, board, call),
        ]
        for call, found in figures[peers.section(board)].items()
    )
    corner = "millions of cycles" + ", modelled" * board.is_modelled
    return Table(
        [corner, *names, f"xecc, 1 / {board.most_speed_up} cores", "against the best"], rows
    )


def startkit_peers(figures: Figures) -> Table:
    return on(STARTKIT, figures)


def dual_peers(figures: Figures) -> Table:
    return on(XCORE_AI, figures)


def counted_peers(figures: Figures) -> Table:
    def cell(curve: str, op: str, instructions: float) -> str:
        alone = ours(figures, STARTKIT, f"{curve} {op}")[0]
        return f"{instructions:.2f} ({ratio(4e6 * instructions, alone)})"

    ops = "ecdh", "keygen", "sign"
    rows = [[x, name, cell(x, "ecdh", count), "", ""] for x, (name, count) in _COUNTED_ECDH.items()]
    for curve, counts in _COUNTED_RELIC.items():
        rows.append(
            [curve, "RELIC", *(cell(curve, *pair) for pair in zip(ops, counts, strict=True))]
        )
    return Table(["curve", "library", *ops], rows, 2)


TABLES = (startkit_peers, dual_peers, counted_peers)
