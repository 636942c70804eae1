"""The other libraries, and the ways to build each that `make peers` tries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from xecc.chips.tools import Options
from xecc.chips.xcore.archive import Archive
from xecc.chips.xcore.chip import Chip

from .. import sources

_HERE = Path(__file__).parent
_LEVELS = {
    "-O2": ("-O2",),
    "-O3, unrolled": ("-O3", "-mllvm", "-unroll-threshold=2000"),
    "-Os": ("-Os",),
}
_MBEDTLS = 'MBEDTLS_CONFIG_FILE="mbedtls_settings.h"'
_EVEREST = "3rdparty/everest/include"


@dataclass(frozen=True)
class Peer:
    name: str
    root: Callable[[], Path]
    patterns: Mapping[str, str]
    """By folder, the names of its C files."""
    includes: str
    calls: str
    """Our file that puts it behind peer.h."""
    defines: tuple[str, ...]
    stack_words: int = 0
    """For one whose function pointers defeat the linker. The simulator checks it."""
    has_x25519: bool = True

    @property
    def folders(self) -> list[Path]:
        return [self.root() / folder for folder in self.includes.split()]

    def builds(self, chip: Chip) -> Iterator[tuple[str, Archive]]:
        """Each with the words for its settings."""
        named = (f"{x}/{name}.c" for x, names in self.patterns.items() for name in names.split())
        paths = [path for pattern in named for path in sorted(self.root().glob(pattern))]
        includes = (_HERE, *self.folders)
        for level, flags in _LEVELS.items():
            options = Options(includes, self.defines, (*flags, "-w"))
            yield level, Archive([*paths, _HERE / self.calls], options, chip)


PEERS = (
    Peer(
        "p256-m",
        sources.mbedtls_3,
        {"3rdparty/p256-m/p256-m": "p256-m"},
        "include 3rdparty/p256-m/p256-m",
        "p256m_calls.c",
        (_MBEDTLS, "MBEDTLS_PSA_P256M_DRIVER_ENABLED", "MUL64_IS_CONSTANT_TIME"),
        has_x25519=False,
    ),
    Peer(
        "wolfSSL",
        sources.wolfssl,
        {"wolfcrypt/src": "curve25519 ecc fe_operations memory random sp_c32 sp_int wolfmath"},
        ".",
        "wolfssl_calls.c",
        ("WOLFSSL_USER_SETTINGS",),
    ),
    Peer(
        "BearSSL",
        sources.bearssl,
        {
            "src/ec": "ec_*_m31 ec_secp*r1 ecdsa_i31_*",
            "src/int": "i31_* i32_div32",
            "src": "codec/ccopy codec/*32be hash/sha2small mac/hmac rand/hmac_drbg",
        },
        "inc src",
        "bearssl_calls.c",
        ("BR_64=0", "BR_INT128=0"),
        stack_words=1200,
    ),
    Peer(
        "Mbed TLS",
        sources.mbedtls_3,
        {
            "library": "bignum bignum_core constant_time ecdh ecdsa ecp ecp_curves platform_util",
            "3rdparty/everest/library": "*_joined",
        },
        f"include library {_EVEREST} {_EVEREST}/everest {_EVEREST}/everest/kremlib",
        "mbedtls_calls.c",
        (_MBEDTLS,),
        stack_words=1200,
    ),
)
