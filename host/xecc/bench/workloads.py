"""Each operation's input, and an independent check of its result.

Inputs are seeded by the curve alone, so every method and core count does the same sum.
"""

from __future__ import annotations

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce

from ..codegen.constants import formula_constants
from ..codegen.formulas.experiment import EXCHANGED, Experiment
from ..codegen.formulas.experiments import experiment
from ..codegen.formulas.formula import Op, Register
from ..codegen.formulas.formulas import Family
from ..curves import Curve, Field, NamedCurve, curve25519, ladders, oracle
from ..curves.api import Status
from ..curves.oracle import Point

PAGE_BYTES = 1024
IMAGE_BYTES = 256 * PAGE_BYTES
BATCH_SIZE = 24
TILES_BATCH_SIZE = 40
FIXED_SCALARS = (*(f"mul-by-{k}" for k in range(4)), "mul-by-163-ones", "mul-by-all-ones")
"""Those of table 5.1 in Albahri's thesis, and its worst case for the field in hand."""
_VERDICTS = bytes([Status.OK, Status.SIGNATURE_MISMATCH])


@dataclass(frozen=True)
class Workload:
    input: bytes
    is_right: Callable[[bytes], bool]
    answer: bytes = b""
    """What a right result starts with, where every method gives the same."""


def _exactly(data: bytes, expected: bytes) -> Workload:
    return Workload(data, lambda result: result == expected, expected)


def _field_result(field: Field, op: str, a: int, b: int) -> int:
    if op == "field-add":
        return ladders.combine(field, (1, a), (1, b))
    return ladders.mul(field, a, a if op == "field-sqr" else b)


def _evaluated(own: Experiment, curve: Curve, before: Sequence[int]) -> list[int]:
    """The six registers after the formula, by the host's own arithmetic."""
    field, formula = curve.field, own.program.formula(Family.of(curve))
    registers, values = [*before, *formula_constants(curve)], list[int]()
    factors = {Op.COPY: [1], Op.ADD: [1, 1], Op.SUB: [1, -1], Op.SUB_TWICE: [1, -2]}
    factors[Op.THREE_HALVES] = [3 * (field.modulus + 1) // 2]
    for node in formula.nodes:
        operands = [registers[x] if isinstance(x, Register) else values[x] for x in node.sources]
        if node.op in factors:
            values.append(ladders.combine(field, *zip(factors[node.op], operands, strict=True)))
        else:
            values.append(ladders.mul(field, operands[0], operands[-1]))
    written = {register: values[node] for node, register in formula.writes.items()}
    return [written.get(register, before[register]) for register in EXCHANGED]


class _Arithmetic:
    """Works on six registers, X1 to Z2, as bench_arithmetic.c does."""

    def __init__(self, curve: Curve, rng: random.Random) -> None:
        self.curve, self.field = curve, curve.field
        self.z = rng.randrange(1, 1 << self.field.bits - 1)
        self.p, self.q = (
            oracle.multiply(curve, rng.randrange(1, curve.n), curve.generator) for _ in range(2)
        )

    def _weights(self, z: int) -> list[int]:
        """Lopez-Dahab or Jacobian."""
        degrees = (1, 2) if self.field.is_binary else (2, 3)
        return [reduce(lambda a, b: oracle.mul(self.field, a, b), [z] * d) for d in degrees]

    def _scaled(self, point: Point, z: int) -> list[int]:
        assert point
        return [oracle.mul(self.field, c, w) for c, w in zip(point, self._weights(z), strict=True)]

    def _is(self, coordinates: Sequence[int], z: int, point: Point) -> bool:
        return z != 0 and list(coordinates) == self._scaled(point, z)

    def _is_right(self, op: str, before: list[int], after: list[int]) -> bool:
        curve, field, p, q = self.curve, self.field, self.p, self.q
        if op == "field-inv":
            return after[0] == oracle.invert(field, before[0])
        if op.startswith("field"):
            return after[0] == _field_result(field, op, *before[:2])
        if op.startswith("point"):
            return self._is(
                after[:2], after[2], oracle.add(curve, p, q if op == "point-add" else p)
            )
        z = oracle.mul(field, self.z, after[2])
        first = p if op == "coz-add" else oracle.add(curve, p, oracle.negate(curve, q))
        return self._is(after[:2], z, first) and self._is(after[3:5], z, oracle.add(curve, p, q))

    def workload(self, op: str) -> Workload:
        """An experiment must compute its formula, and give the points of any that it is like."""
        own = next((each for each in experiment if each.op == op), None)
        op = own.like if own else op
        size, z2 = self.field.size, self.z if op.startswith("coz") else 1
        before = [*self._scaled(self.p, self.z), self.z, *self._scaled(self.q, z2), z2]

        data = b"".join(value.to_bytes(size, "big") for value in before)
        if op == "poly-mul":
            return _exactly(data, oracle.carry_less(*before[:2]).to_bytes(2 * size - 1, "big"))

        def is_right(result: bytes) -> bool:
            after = [
                int.from_bytes(result[i : i + size], "big") for i in range(0, len(result), size)
            ]
            if len(result) != 6 * size or (own and after != _evaluated(own, self.curve, before)):
                return False
            return not op or self._is_right(op, before, after)

        answer = [oracle.mul(self.field, before[0], before[1])] if op == "field-mul" else []
        if op == "coz-add":  # Z gains the difference of the two x
            factor = (before[3] - before[0]) % self.field.modulus
            z, total = (
                oracle.mul(self.field, self.z, factor),
                oracle.add(self.curve, self.p, self.q),
            )
            answer = [*self._scaled(self.p, z), factor, *self._scaled(total, z)]
        return Workload(data, is_right, b"".join(value.to_bytes(size, "big") for value in answer))


@cache
def of_arithmetic(curve: NamedCurve, op: str) -> Workload:
    assert isinstance(curve, Curve)
    return _Arithmetic(curve, random.Random(curve.name)).workload(op)


@cache
def of_api(curve: NamedCurve, op: str) -> Workload:
    """The input is a private key, a public key, a digest and a signature, as in bench_api.c."""
    assert isinstance(curve, Curve)
    rng = random.Random(curve.name)
    key, other = rng.randrange(1, curve.n), rng.randrange(1, curve.n)
    digest = hashlib.sha256(bytes(IMAGE_BYTES)).digest()
    peer = oracle.multiply(curve, other, curve.generator)
    data = curve.scalar_bytes(key) + oracle.encode(curve, peer) + digest
    data += oracle.sign(curve, other, digest)
    if op == "keygen":
        made = oracle.key_from_entropy(curve, data[: curve.scalar_size + 8])
        expected = curve.scalar_bytes(made) + oracle.public_key(curve, made)
    elif op in ("scalar-mul", "recode"):  # a chain is checked by following it
        expected = oracle.encode(curve, oracle.multiply(curve, key, peer))
    elif op == "ecdh":
        expected = oracle.ecdh(curve, key, peer)
    elif op == "sign":
        expected = oracle.sign(curve, key, digest)
    elif op == "sha256":
        expected = hashlib.sha256(data[:32].ljust(PAGE_BYTES, b"\0")).digest()
    elif op == "verify-batch":
        expected = _VERDICTS * (BATCH_SIZE // 2) + _VERDICTS[1:]
    elif op == "verify-tiles":
        expected = bytes(_VERDICTS[index % 3 == 2] for index in range(TILES_BATCH_SIZE))
    else:
        expected = _VERDICTS
    return _exactly(data, expected)


@cache
def of_fixed_scalar(curve: NamedCurve, op: str) -> Workload:
    assert isinstance(curve, Curve)
    named = {"163-ones": 2**163 - 1, "all-ones": 2**curve.field.bits - 1}
    k = named.get(name := op.removeprefix("mul-by-")) or int(name)
    point = oracle.encode(curve, curve.generator)
    expected = oracle.encode(curve, oracle.multiply(curve, k, curve.generator))
    return _exactly(point + k.to_bytes(curve.field.size, "big"), expected.ljust(len(point), b"\0"))


@cache
def of_25519(curve: NamedCurve, op: str) -> Workload:
    """The input is that of bench_25519.c."""
    assert isinstance(curve, curve25519.Curve25519)
    rng, signing = random.Random(curve.name), curve25519.ED25519
    key, other, message = (rng.randbytes(curve25519.SIZE) for _ in range(3))
    peer = curve.public_key(other)
    data = key + peer + message + signing.sign(other, message)
    if op == "keygen":
        return _exactly(data, curve.public_key(key))
    if op == "ecdh":
        return _exactly(data, curve25519.X25519.exchange(key, peer))
    return _exactly(data, signing.sign(key, message) if op == "sign" else _VERDICTS)


@cache
def of_x_only(curve: NamedCurve, op: str) -> Workload:
    """The input is two elements and a scalar, as in bench_x_ladders.c."""
    assert isinstance(curve, Curve)
    rng, field = random.Random(curve.name), curve.field
    j, k = rng.randrange(1, curve.n), rng.randrange(1, curve.n)
    x, other = ladders.multiply(curve, j, curve.gx), rng.randrange(field.order)
    assert x is not None
    other = ladders.numbered(field, other)
    is_ladder = op == "scalar-mul"
    expected = ladders.multiply(curve, k, x) if is_ladder else _field_result(field, op, x, other)
    *elements, answer = ((v or 0).to_bytes(field.size, "big") for v in (x, other, expected))
    return _exactly(b"".join(elements) + curve.scalar_bytes(k), answer)
