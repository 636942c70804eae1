"""Reference arithmetic: python-ecdsa on prime curves, plain affine formulas on binary ones."""

from __future__ import annotations

import hashlib
from functools import cache, lru_cache, partial

from ecdsa import ellipticcurve, rfc6979

from .table import Curve, Field

Point = tuple[int, int] | None
"""Affine coordinates, or None for the point at infinity."""


def carry_less(a: int, b: int) -> int:
    product = 0
    for bit in range(b.bit_length()):
        if b >> bit & 1:
            product ^= a << bit
    return product


def mul(field: Field, a: int, b: int) -> int:
    if not field.is_binary:
        return a * b % field.modulus
    product = carry_less(a, b)
    while high := product >> field.bits:
        product ^= high << field.bits
        for exponent in _low_exponents(field):
            product ^= high << exponent
    return product


@cache
def _low_exponents(field: Field) -> list[int]:
    return field.low_exponents


def invert(field: Field, a: int) -> int:
    if not field.is_binary:
        return pow(a, -1, field.modulus)
    if a == 0:
        raise ValueError("zero has no inverse")
    u, v, s, t = a, field.modulus, 1, 0  # Euclid's algorithm, with u = s * a and v = t * a
    while u != 1:
        if u.bit_length() < v.bit_length():
            u, v, s, t = v, u, t, s
        shift = u.bit_length() - v.bit_length()
        u, s = u ^ v << shift, s ^ t << shift
    return s


def divide(field: Field, a: int, b: int) -> int:
    return mul(field, a, invert(field, b))


def is_on(curve: Curve, point: tuple[int, int]) -> bool:
    field, (x, y) = curve.field, point
    if field.is_binary:
        return mul(field, y, x ^ y) == mul(field, mul(field, x, x), x ^ curve.a) ^ curve.b
    return (x**3 + curve.a * x + curve.b - y * y) % field.modulus == 0


def has_point_at(curve: Curve, x: int) -> bool:
    field = curve.field
    if x >= field.order:
        return False
    if not field.is_binary:  # Euler's criterion: is the right side a square?
        return pow(x**3 + curve.a * x + curve.b, field.modulus // 2, field.modulus) <= 1
    # With y = xz the equation is z^2 + z = x + a + b / x^2, which is solvable if the trace is 0.
    term = x ^ curve.a ^ divide(field, curve.b, mul(field, x, x)) if x else 0
    trace = 0
    for _ in range(field.bits):
        trace, term = trace ^ term, mul(field, term, term)
    return trace == 0


def negate(curve: Curve, p: Point) -> Point:
    if p is None:
        return None
    return p[0], p[0] ^ p[1] if curve.field.is_binary else -p[1] % curve.field.modulus


def add(curve: Curve, p: Point, q: Point) -> Point:
    if p is None or q is None:
        return p or q
    if not curve.field.is_binary:
        return _from_ecdsa(_to_ecdsa(curve, p) + _to_ecdsa(curve, q))
    if q == negate(curve, p):
        return None
    field, (x1, y1), (x2, y2) = curve.field, p, q
    slope = x1 ^ divide(field, y1, x1) if p == q else divide(field, y1 ^ y2, x1 ^ x2)
    x3 = mul(field, slope, slope) ^ slope ^ x1 ^ x2 ^ curve.a
    return x3, mul(field, slope, x1 ^ x3) ^ x3 ^ y1


@lru_cache(maxsize=1 << 14)
def _double(curve: Curve, p: Point) -> Point:
    """Most multiples are of a few points, such as the generator, and share these doublings."""
    return add(curve, p, p)


@cache
def multiply(curve: Curve, k: int, p: Point) -> Point:
    """k * p, for k >= 0."""
    if p is not None and not curve.field.is_binary:
        return _from_ecdsa(_to_ecdsa(curve, p) * k)
    result = None
    for bit in reversed(f"{k:b}"):
        if bit == "1":
            result = add(curve, result, p)
        p = _double(curve, p)
    return result


def encode(curve: Curve, p: Point) -> bytes:
    """SEC 1, uncompressed."""
    if p is None:
        return b"\0"
    return b"\4" + b"".join(coordinate.to_bytes(curve.field.size, "big") for coordinate in p)


def key_from_entropy(curve: Curve, entropy: bytes) -> int:
    return int.from_bytes(entropy, "big") % (curve.n - 1) + 1


def public_key(curve: Curve, key: int) -> bytes:
    return encode(curve, multiply(curve, key, curve.generator))


def ecdh(curve: Curve, key: int, peer: Point) -> bytes:
    return encode(curve, multiply(curve, key, peer))[1 : 1 + curve.field.size]


def digest_value(curve: Curve, digest: bytes) -> int:
    return int.from_bytes(digest, "big") >> max(8 * len(digest) - curve.n.bit_length(), 0)


def sign(curve: Curve, key: int, digest: bytes, hash: str = "sha256", extra: bytes = b"") -> bytes:
    """r || s, with python-ecdsa's RFC 6979 nonces. On secp256k1 it has the lower s."""
    r = s = retries = 0
    while not r or not s:
        k = rfc6979.generate_k(curve.n, key, partial(hashlib.new, hash), digest, retries, extra)
        r = int.from_bytes(ecdh(curve, k, curve.generator), "big") % curve.n
        s = (digest_value(curve, digest) + r * key) * pow(k, -1, curve.n) % curve.n
        retries += 1
    if curve.name == "secp256k1":
        s = min(s, curve.n - s)
    return curve.scalar_bytes(r) + curve.scalar_bytes(s)


def _to_ecdsa(curve: Curve, p: tuple[int, int]) -> ellipticcurve.PointJacobi:
    equation = ellipticcurve.CurveFp(curve.field.modulus, curve.a, curve.b, curve.h)
    return ellipticcurve.PointJacobi(equation, *p, 1)


def _from_ecdsa(p: ellipticcurve.PointJacobi) -> Point:
    if p == ellipticcurve.INFINITY:
        return None
    modulus = p.curve().p()
    return int(p.x() % modulus), int(p.y() % modulus)
