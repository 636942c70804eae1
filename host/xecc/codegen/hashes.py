"""The constants of SHA-1 and SHA-2, from their definitions in FIPS 180-4."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import xor

from . import text

_MASK = 0xFFFFFFFF
_PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def _root(number: int, degree: int, fraction_bits: int) -> int:
    """The root, in fixed point."""
    root = 0
    for bit in reversed(range(fraction_bits + 8)):
        if (root | 1 << bit) ** degree <= number << degree * fraction_bits:
            root |= 1 << bit
    return root


def _fractions(primes: Iterable[int], degree: int) -> list[int]:
    """The first 64 bits of each root's fraction, as a high and a low word."""
    return [_root(p, degree, 64) >> shift & _MASK for p in primes for shift in (32, 0)]


def _sha256_after(block: bytes) -> list[int]:
    """The state after one block, which hashlib does not show."""

    def rotations(x: int, *counts: int) -> int:
        return reduce(xor, (x >> count | x << 32 - count for count in counts)) & _MASK

    w = [int.from_bytes(block[i : i + 4], "big") for i in range(0, 64, 4)]
    while len(w) < 64:
        sigmas = (rotations(w[-15], 7, 18) ^ w[-15] >> 3) + (rotations(w[-2], 17, 19) ^ w[-2] >> 10)
        w.append(w[-16] + w[-7] + sigmas & _MASK)
    a, b, c, d, e, f, g, h = start = _fractions(_PRIMES[:8], 2)[::2]
    for word, constant in zip(w, _fractions(_PRIMES[:64], 3)[::2], strict=True):
        t1 = h + rotations(e, 6, 11, 25) + (e & f | ~e & g) + constant + word
        t2 = rotations(a, 2, 13, 22) + (a & b | a & c | b & c)
        a, b, c, d, e, f, g, h = t1 + t2 & _MASK, a, b, c, d + t1 & _MASK, e, f, g
    return [x + y & _MASK for x, y in zip(start, (a, b, c, d, e, f, g, h), strict=True)]


def _tables() -> dict[str, list[int]]:
    return {
        # Padded to the 8 words that ecc_sha_begin() copies.
        "sha1_start": [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0, 0, 0, 0],
        "sha224_start": _fractions(_PRIMES[8:16], 2)[1::2],
        "sha256_start": _fractions(_PRIMES[:8], 2)[::2],
        "sha384_start": _fractions(_PRIMES[8:16], 2),
        "sha512_start": _fractions(_PRIMES[:8], 2),
        # HMAC's inner and outer state for a key of zeros.
        "sha256_zero_key": _sha256_after(b"\x36" * 64) + _sha256_after(b"\x5c" * 64),
        "sha1_rounds": [_root(n, 2, 30) for n in (2, 3, 5, 10)],
        "sha256_rounds": _fractions(_PRIMES[:64], 3)[::2],
        "sha512_rounds": _fractions(_PRIMES[:80], 3),
    }


def header() -> str:
    lines = [f"extern const uint32_t ECC_ROM ecc_{k}[{len(v)}];" for k, v in _tables().items()]
    return text.header(__name__, "ecc_sha_constants.h", '#include "ecc_arch.h"', "", lines)


def source() -> str:
    parts = (
        [f"const uint32_t ECC_ALIGNED ECC_ROM ecc_{name}[] = {{", *text.rows(map(hex, words)), "};"]
        for name, words in _tables().items()
    )
    return text.document(__name__, '#include "ecc_sha_constants.h"', "", *parts)
