"""The known answers of ecc_self_test(). ecc_self_test.h says what each is a digest of."""

from __future__ import annotations

import hashlib
import hmac
from collections.abc import Sequence

from ..curves import Curve, NamedCurve, curve25519, oracle
from ..curves.api import HASHES
from . import text
from .constants import lookup

_INPUT = bytes(range(80))


def _answer(name: str, result: bytes) -> list[str]:
    return text.array(name, map(hex, hashlib.sha256(result).digest()[:16]), "uint8_t")


def _curve_results(curve: Curve) -> bytes:
    key = oracle.key_from_entropy(curve, _INPUT[: curve.scalar_size + 8])
    secret = oracle.ecdh(curve, key, oracle.multiply(curve, key, curve.generator))
    signature = oracle.sign(curve, key, _INPUT[:32])
    return curve.scalar_bytes(key) + oracle.public_key(curve, key) + secret + signature


def _results_25519() -> dict[NamedCurve, bytes]:
    key, agreeing, signing = _INPUT[:32], curve25519.X25519, curve25519.ED25519
    return {
        agreeing: agreeing.public_key(key) + agreeing.exchange(key, agreeing.public_key(key)),
        signing: signing.public_key(key) + signing.sign(key, _INPUT),
    }


def _generator_output() -> bytes:
    """HMAC_DRBG (SP 800-90A, 10.1.2), which no library that we depend on offers."""
    key, value = bytes(32), b"\1" * 32
    for entropy in (_INPUT[:48], _INPUT[48:]):
        for tag in (b"\0", b"\1"):
            key = hmac.digest(key, value + tag + entropy, "sha256")
            value = hmac.digest(key, value, "sha256")
    first = hmac.digest(key, value, "sha256")
    return first + hmac.digest(key, first, "sha256")


def source(curves: Sequence[Curve]) -> str:
    lines, cases = [], []
    for name, number in HASHES.items():
        is_enabled = "1" if name == "sha256" else f"ECC_CONF_{name.upper()}"
        lines += text.guarded(is_enabled, _answer(name, hmac.digest(_INPUT, _INPUT, name)))
        cases += text.guarded(is_enabled, [f"    case {number}: return {name};"])
    lines += _answer("generator", _generator_output())
    lines += ["const uint8_t *const ecc_generator_answer = generator;"]
    for curve in curves:
        lines += text.guarded(curve.option, _answer(curve.identifier, _curve_results(curve)))
    for form, results in _results_25519().items():
        exported = f"const uint8_t *const ecc_{form.identifier}_answer = {form.identifier};"
        lines += text.guarded(form.option, [*_answer(form.identifier, results), exported])
    lines += text.switch("const uint8_t *ecc_hash_answer(int hash)", "hash", cases)
    lines += lookup(
        "const uint8_t *ecc_curve_answer(int curve)", "curve", {c: c.identifier for c in curves}
    )
    return text.document(__name__, '#include "ecc_self_test.h"', "", lines)
