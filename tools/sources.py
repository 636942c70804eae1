"""Gets other projects' sources from Debian into the cache. Each is pinned by the files we take."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path

from xecc.base import downloads


def _fetch(title: str, package: str, suite: str, patterns: str, sha256: str) -> Path:
    get = partial(downloads.debian_tarball, package, suite)
    source = downloads.Pinned(get, ".", tuple(patterns.split()), sha256)
    return downloads.fetch(title, source, remedy=f"It must be the version in Debian's {suite}")


@cache
def bearssl() -> Path:
    sha256 = "e824eef50e2c88f2781412e3161173ae86e8cd5eafa71bcea28d6dfd606f038d"
    return _fetch("BearSSL 0.6", "bearssl", "bookworm", "inc/* src/*", sha256)


@cache
def wolfssl() -> Path:
    patterns = "wolfssl/*.h wolfcrypt/src/*.c wolfcrypt/src/*.i"
    sha256 = "32ad8a16592f0dd95ddf9485d436d10515baca1042c18053f1976f7d567be023"
    return _fetch("wolfSSL 5.7.2", "wolfssl", "trixie", patterns, sha256)


@cache
def mbedtls_2() -> Path:
    """With its own tests, which also hold NIST's answers for HMAC_DRBG."""
    suites = "*_test.function", "helpers.function", "test_suite_ecd*", "test_suite_hmac_drbg.*.data"
    patterns = "include/* library/*.[ch] tests/include/* tests/src/*.c "
    patterns += " ".join(
        ["tests/scripts/generate_test_code.py", *(f"tests/suites/{x}" for x in suites)]
    )
    sha256 = "099d9bc71a403b4eb1aaea8ae7e699d59d25209cc885a01d3ce6e5e5401d5d70"
    return _fetch("Mbed TLS 2.28.3", "mbedtls", "bookworm", patterns, sha256)


@cache
def mbedtls_3() -> Path:
    """All of it, for its own build and its tests. p256-m is under 3rdparty."""
    sha256 = "82e02576e3f45dc0b315733cdcaac3e1ace1f632d023341c472f318cef8ceafe"
    return _fetch("Mbed TLS 3.6.6", "mbedtls", "trixie", "*", sha256)
