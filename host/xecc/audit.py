"""Shows on the machine code that the libraries neither act on secrets nor leave them behind."""

from __future__ import annotations

import hashlib
import random
from dataclasses import dataclass, replace

from .chips.session import Argument, Buffer, Session
from .chips.xcore.chip import CHIPS
from .chips.xcore.secrets import SecretWatch
from .chips.xcore.simulator import Simulator
from .curves import Curve, NamedCurve, api, curve25519, oracle
from .device import Device
from .targets import boards, firmware, xcore
from .targets.firmware import Configuration

TARGETS = [name for name, board in boards.BOARDS.items() if board.instruction_set in CHIPS]
"""Those whose simulator follows secrets."""
_DEFAULT = boards.DEFAULT.name

INTERRUPT_WORDS = 45
"""How far below sp an interrupt saves registers under XMOS's FreeRTOS. The audit assumes one at
every slot of the caller's core."""

DECLASSIFIED = {
    "ecc_generate_prepare": "whether the entropy is all 00 or all FF",
    "ecc_read_private_key": "whether a private key is in 1 to n - 1",
    "ecc_do_reduce_scalar": "whether a wide secret is all 00 or all FF, or reduces to 0",
    "ecc_do_compare": "whether two strings of bytes are the same",
    "ecc_x_read_scalar": "whether an x-only ladder's scalar is in 1 to n - 1",
    "ecc_nonce_draw": "whether a candidate nonce is in 1 to n - 1",
    "ecc_sign_finish": "whether r or s is 0",
    "ecc_read_secret_point": "whether a point to be added is valid",
    "ecc_do_add_points": "whether a sum of points is infinity",
    "ecc_x25519_finish": "whether an X25519 secret is all zeros",
    "ecc_check_multiple": "whether a fault has put a secret multiple off the curve",
    "ecc_edwards_check_multiple": "the same, on the Edwards curve",
    "ecc_check_seal": "whether an Ed25519 key has been loaded, or a generator started",
    "ecc_hash_long_message": "whether a long Ed25519 message changed while it was signed",
    "ecc_do_drbg_seed": "whether a generator's entropy is all 00 or all FF",
    "ecc_ring_condition": "whether the ring oscillator has failed a health test",
}
"""The functions that may reveal one bit about a secret, and that bit."""


@dataclass(frozen=True)
class Finding:
    function: str
    faults: list[str]
    declassified: list[str]


class AuditedDevice(Device):
    """Marks keys and entropy as secret, and keeps a finding for each call that had any."""

    def __init__(
        self,
        curve: NamedCurve,
        cores: int,
        configuration: Configuration | None = None,
        target: str = _DEFAULT,
    ) -> None:
        super().__init__(curve.name, cores, target)
        self._chip = CHIPS[boards.BOARDS[target].instruction_set]
        self.findings: list[Finding] = []
        self._chosen = configuration

    def _call(self, function: str, *arguments: Argument) -> int:
        image = xcore.callable_image(
            self._chosen or self._configuration(function), function, chip=self._chip
        )
        simulator = Simulator(image, track_secrets=True, interrupt_words=INTERRUPT_WORDS)
        watch, session = SecretWatch(simulator, firmware.DECLASSIFIERS), Session(simulator)
        result = session.call(function, *arguments)
        if simulator.has_secrets:
            faults = watch.leaks() + watch.residue(
                (b.address, len(b.data)) for b in session.buffers
            )
            unlisted = watch.declassified.keys() - DECLASSIFIED.keys()
            faults += [f"{name} declassifies a secret, and is not listed" for name in unlisted]
            self.findings.append(Finding(function, faults, sorted(watch.declassified)))
        return result

    def expect(self, result: object, expected: object) -> None:
        """Of the last call."""
        if result != expected:
            self.findings[-1].faults.append("the result is wrong")

    def split(self, method: str, split: str, scalar: int, point: bytes) -> bytes:
        """A function of ecc_par_split.h, or for a forked split its like in ecc_par_study.h."""
        family = "study_forked" if split.endswith("/forked") else "split"
        result, name = Buffer(bytes(len(point))), f"ecc_par_{family}_{method}"
        arguments = self._with_sizes([self._curve.number, result, self._key(scalar), Buffer(point)])
        self._check(self._call(name, *arguments, api.SPLITS[split], self._cores))
        self.findings[-1] = replace(self.findings[-1], function=f"{name} in {split}")
        return result.data


def audit_splits(
    curve: Curve, cores: int, configuration: Configuration | None = None, target: str = _DEFAULT
) -> list[Finding]:
    """The ladder in every split, and the default method in those that ecc_par.h does not use."""
    device, key = (
        AuditedDevice(curve, cores, configuration, target),
        random.Random(cores).randrange(1, curve.n),
    )
    splits = [name for name in api.SPLITS if name != "none"]
    ways = [("ladder", split) for split in splits[: len(splits) if cores > 1 else 1]]
    for method, split in [*ways, *(("scalar_mul", split) for split in splits[:3] if cores > 1)]:
        result = device.split(method, split, key, oracle.public_key(curve, 1))
        device.expect(result, oracle.public_key(curve, key))
    return device.findings


def audit_all(curve: NamedCurve, cores: int, target: str = _DEFAULT) -> list[Finding]:
    if isinstance(curve, Curve):
        return audit(curve, cores, None, target) + audit_splits(curve, cores, None, target)
    return audit_25519(curve, cores, None, target)


def audit_25519(
    curve: NamedCurve,
    cores: int,
    configuration: Configuration | None = None,
    target: str = _DEFAULT,
) -> list[Finding]:
    device, rng = AuditedDevice(curve, cores, configuration, target), random.Random(curve.name)
    key, other = rng.randbytes(32), rng.randbytes(32)
    if isinstance(curve, curve25519.Montgomery25519):
        device.expect(device.public_key(key), curve.public_key(key))
        device.expect(device.ecdh(key, other), curve.exchange(key, other))
    else:  # it loads the key first
        device.expect(device.sign(key, other * 9), curve25519.ED25519.sign(key, other * 9))
    return device.findings


def audit(
    curve: Curve, cores: int, configuration: Configuration | None = None, target: str = _DEFAULT
) -> list[Finding]:
    """Runs every call of ecc.h or ecc_par.h that takes a secret. A wrong result is a fault too."""
    device, rng = AuditedDevice(curve, cores, configuration, target), random.Random(curve.name)
    expect = device.expect
    entropy, digest = rng.randbytes(curve.scalar_size + 8), rng.randbytes(32)
    key, peer = oracle.key_from_entropy(curve, entropy), oracle.public_key(curve, 3)
    expect(device.generate_key(entropy), (curve.scalar_bytes(key), oracle.public_key(curve, key)))
    expect(device.public_key(key), oracle.public_key(curve, key))
    for factor in sorted({1, curve.h}):
        secret = oracle.ecdh(curve, 3 * key * factor % curve.n, curve.generator)
        expect(device.ecdh(key, peer, cofactor=factor > 1), secret)
    if cores == 1 and not curve.field.is_binary:
        expect(device.add_points(peer, oracle.public_key(curve, 4)), oracle.public_key(curve, 7))
    expect(device.hash(entropy * 9), hashlib.sha256(entropy * 9).digest())
    expect(device.sign(key, digest, extra=entropy), oracle.sign(curve, key, digest, extra=entropy))
    return device.findings
