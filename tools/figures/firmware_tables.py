"""The tables of the docs for X25519, Ed25519 and Mbed TLS."""

from __future__ import annotations

from xecc.base.tables import Figures, Table, millions, ratio
from xecc.bench.results import duration

from .. import tls

# Cycles of Monocypher ab2b16d on one core of our simulated startKIT, with a message of 32 bytes.
_MONOCYPHER = {
    "X25519 keygen": 8.54e6,
    "X25519 ecdh": 8.54e6,
    "Ed25519 keygen": 4.12e6,
    "Ed25519 sign": 4.36e6,
    "Ed25519 verify": 11.98e6,
}


def speed_25519(figures: Figures) -> Table:
    def pair(section: str, name: str, cores: int) -> list[int]:
        rows = figures[section]
        return [rows[f"{name} default {way}"]["cycles"] for way in ("none 1", f"scheduled {cores}")]

    def row(name: str, theirs: float) -> list[object]:
        ours = pair("25519", name, 4)
        against = " / ".join(ratio(theirs, each) for each in ours)
        return [name, *ours, millions(theirs), against, *pair("xcoreai 25519", name, 5)]

    headings = ["startKIT, 1 core", "4 cores", "Monocypher, millions", "against it, 1 / 4"]
    headings += ["xcore.ai (modelled), 1 core", "5 cores"]
    return Table(["cycles", *headings], (row(*item) for item in _MONOCYPHER.items()))


def calls_25519(figures: Figures) -> Table:
    calls = figures["25519 calls"]

    def cell(name: str) -> str:
        return "{:,} / {:,}".format(*calls[name])

    names = [name.removeprefix("ecc_") for name in calls if "_par_" not in name]
    rows = ([f"`{name}`", cell(f"ecc_{name}"), cell(f"ecc_par_{name}")] for name in names)
    return Table(["call", "after `ecc_`", "after `ecc_par_`, on 4 cores"], rows)


def _handshake(name: str, cycles: list[int]) -> list[object]:
    cells = (f"{millions(each)} M, {duration(each, tls.BOARD.clock_hz)}" for each in cycles)
    return [name, *cells, " / ".join(ratio(cycles[0], each) for each in cycles[1:])]


def handshakes(figures: Figures) -> Table:
    headings = ["the server", "Mbed TLS alone", "adapter, 1 core", "5 cores", "gain, 1 / 5"]
    return Table(headings, (_handshake(*item) for item in figures["tls"].items()))


def psa_handshakes(figures: Figures) -> Table:
    headings = ["", "Mbed TLS alone", "driver, 1 core", "5 cores", "gain, 1 / 5"]
    rows = [_handshake(name, figures["psa"][name]) for name in tls.PROTOCOLS]
    sizes = (f"{size / 1024:.0f} KB" for size in figures["psa"]["bytes"])
    return Table(headings, [*rows, ["code and data", *sizes, ""]])


TABLES = (speed_25519, calls_25519, handshakes, psa_handshakes)
