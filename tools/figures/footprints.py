"""The memory and the channel ends of single calls, and the RAM of whole images."""

from __future__ import annotations

from xecc import Device, curves
from xecc.chips.session import Argument, Buffer, Session
from xecc.chips.xcore import linker
from xecc.chips.xcore.calls import main_unit
from xecc.chips.xcore.engine import Registers
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import CURVES, Curve, NamedCurve, curve25519, oracle
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

_MAIN = ("generate_key", "ecdh", "sign", "verify")
SMALL = ("ECC_CONF_COMB_BLOCKS=0",)
_SP = 14


class _Meter(Device):
    """Keeps, for each function called: code and constants, stack used, and channel ends held."""

    def __init__(self, curve: NamedCurve, cores: int) -> None:
        super().__init__(curve.name, cores)
        self.rows: dict[str, list[int]] = {}
        self._ends = [0]

    def _count(self, change: int) -> bool:
        self._ends.append(self._ends[-1] + change)
        return False

    def _call(self, function: str, *arguments: Argument) -> int:
        image = xcore.callable_image(Configuration.of([self._curve]), function)
        simulator = Simulator(image)
        tile = Session(simulator)
        self._ends = [0]
        if "ecc_par_link_open" in image.addresses:
            simulator.watch(image.address("ecc_par_link_open"), lambda *_: self._count(2))
            simulator.watch(image.address("ecc_par_link_close"), lambda *_: self._count(-2))
        caller: Registers = simulator.threads[0]
        result = tile.call(function, *arguments)
        empty = linker.link([main_unit([])])
        size = len(image.contents) - len(empty.contents)
        self.rows[function] = [size, caller.r[_SP] - caller.lowest_sp, max(self._ends)]
        return result


def calls(curve: Curve) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    digest, point = bytes(range(32)), oracle.public_key(curve, 5)
    for cores in (1, 4):
        device = _Meter(curve, cores)
        key, public_key = device.generate_key(bytes(range(80)))
        device.public_key(key)
        for cofactor in (False, True):
            device.ecdh(key, point, cofactor)
        device.scalar_mul(key, point)
        signature = device.sign(key, digest)
        device.verify(public_key, digest, signature)
        device.hash(bytes(100))
        if cores > 1:
            device.verify_batch([(public_key, digest, signature)] * cores)
        else:
            device.check_private_key(key)
            short = device.compress_key(point)
            for use in (device.check_public_key, device.decompress_key, device.export_spki):
                use(short)
            device.add_points(device.import_spki(device.export_spki(short)), public_key)
            device.signature_from_der(device.signature_to_der(signature))
            device._keyed("hash", "sha256", Buffer(bytes(32)), Buffer(bytes(100)))
            device.hmac(key, digest)
            device.hkdf(key, 64)
            device.self_test()
        rows |= device.rows
    return rows


def calls_25519() -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    key = message = bytes(range(32))
    for cores in (1, 4):
        agreeing, signing = _Meter(curve25519.X25519, cores), _Meter(curve25519.ED25519, cores)
        agreeing.ecdh(key, agreeing.public_key(key))
        signing.verify(signing.public_key(key), message, signing.sign(key, message))
        rows |= agreeing.rows | signing.rows
    return rows


def _ram(names: list[str], *settings: str, curve: Curve | None = None) -> int:
    configuration = Configuration.of([curve or curves.find("P-256")], *settings)
    return xcore.callable_image(configuration, *(f"ecc_{name}" for name in names)).ram_bytes


def images() -> dict[str, int]:
    hashing = ["hash_start", "hash_update", "hash_finish"]
    parallel = [f"par_{name}" for name in _MAIN]
    rows = {
        "all four, 4 cores": _ram(parallel),
        "all four, only 4 cores": _ram(parallel, "ECC_PAR_CONF_MIN_CORES=4"),
        "all four, 1 core": _ram([*_MAIN]),
        "all four, 1 core, small": _ram([*_MAIN], *SMALL),
        "key generation and ECDH, 1 core, small": _ram(["generate_key", "ecdh"], *SMALL),
        "verify alone, 1 core": _ram(["verify"]),
        "verify alone, 1 core, small": _ram(["verify"], *SMALL),
        "verify and SHA-256, 1 core, small": _ram(["verify", *hashing], *SMALL),
    }
    return rows | {curve.name: _ram(parallel, curve=curve) for curve in CURVES}
