"""The constants of SHA-1 and SHA-2, from their definitions in FIPS 180-4."""

from __future__ import annotations

from collections.abc import Iterable

from . import text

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
    return [_root(p, degree, 64) >> shift & 0xFFFFFFFF for p in primes for shift in (32, 0)]


def _tables() -> dict[str, list[int]]:
    return {
        # Padded to the 8 words that ecc_sha_begin() copies.
        "sha1_start": [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0, 0, 0, 0],
        "sha224_start": _fractions(_PRIMES[8:16], 2)[1::2],
        "sha256_start": _fractions(_PRIMES[:8], 2)[::2],
        "sha384_start": _fractions(_PRIMES[8:16], 2),
        "sha512_start": _fractions(_PRIMES[:8], 2),
        "sha1_rounds": [_root(n, 2, 30) for n in (2, 3, 5, 10)],
        "sha256_rounds": _fractions(_PRIMES[:64], 3)[::2],
        "sha512_rounds": _fractions(_PRIMES[:80], 3),
    }


def header() -> str:
    lines = [f"extern const uint32_t ECC_ROM ecc_{k}[{len(v)}];" for k, v in _tables().items()]
    return text.header(__name__, "ecc_sha_constants.h", '#include "ecc_arch.h"', "", lines)


def source() -> str:
    parts = (
        [f"const uint32_t ECC_ROM ecc_{name}[] = {{", *text.rows(map(hex, words)), "};"]
        for name, words in _tables().items()
    )
    return text.document(__name__, '#include "ecc_sha_constants.h"', "", *parts)
