"""Runs the example TLS client on the simulated xcore.ai, against `openssl s_server` on loopback."""

from __future__ import annotations

import contextlib
import io
import os
import re
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from xecc.base import cache
from xecc.base.errors import ToolError
from xecc.base.project import ROOT
from xecc.bench.protocol import array
from xecc.chips.image import Image
from xecc.chips.tools import Options
from xecc.chips.xcore import hosted
from xecc.chips.xcore.image import XeImage
from xecc.chips.xcore.simulator import DEFAULT_CYCLE_LIMIT
from xecc.targets import boards
from xecc.targets.backend import Choices, Execution, Sources

from . import sources

ADAPTER = ROOT / "adapters/mbedtls"
EXAMPLE = ADAPTER / "example"
DRIVER = ROOT / "adapters/psa"
BOARD = boards.XCORE_AI
SERVERS = {"no options": (), "X25519 first": ("-groups", "X25519:P-256", "-serverpref")}
"""The server's options for groups. OpenSSL needs P-256 among them for the client's certificate."""
PROTOCOLS = {"TLS 1.3": (), "TLS 1.2": ("-tls1_2",)}
"""The server's options for the client on Mbed TLS 3.6, which offers both."""
DRIVER_SETTINGS = ('MBEDTLS_PSA_CRYPTO_USER_CONFIG_FILE="ecc_psa_config.h"',)
CONFIGURATION = 'MBEDTLS_CONFIG_FILE="tls_config.h"'
CREDENTIALS = {
    "authority": ("x509", "-in", "authority.pem"),
    "certificate": ("x509", "-in", "client.pem"),
    "private_key": ("pkey", "-in", "client.key"),
}
"""The arrays of the client's header, and how OpenSSL gives each."""

SERVER_SEED = 1
_BUILDS = ("WITHOUT_ADAPTER", "ECC_MBEDTLS_CONF_CORES=1", "ECC_MBEDTLS_CONF_CORES=5")
_MODULES = """aes asn1parse asn1write bignum cipher cipher_wrap constant_time ctr_drbg ecdh ecdsa
ecp ecp_curves entropy gcm md oid pk pk_wrap pkparse platform_util sha256 ssl_ciphersuites ssl_cli
ssl_msg ssl_tls x509 x509_crt"""
_MODULES_OF_3 = """aes asn1parse asn1write bignum bignum_core block_cipher constant_time ctr_drbg
ecdh ecdsa ecp ecp_curves entropy gcm md oid pk pk_ecc pk_wrap pkparse platform_util psa_crypto_aead
psa_crypto_cipher psa_crypto_client psa_crypto_driver_wrappers_no_static psa_crypto_ecp
psa_crypto_hash psa_crypto_mac psa_crypto_random psa_crypto_slot_management psa_util sha256
ssl_ciphersuites ssl_client ssl_msg ssl_tls ssl_tls12_client ssl_tls13_client ssl_tls13_generic
ssl_tls13_keys x509 x509_crt"""


def _environment(seed: int | None) -> dict[str, str] | None:
    """With a seed, OpenSSL's random bytes and its date are the same in every run."""
    if seed is None:
        return None
    source = Path(__file__).with_name("seeded_openssl.c")
    preloaded = hosted.build([source], Options(flags=("-O1", "-fPIC")), ["-shared"])
    return os.environ | {"LD_PRELOAD": str(preloaded), "XECC_OPENSSL_SEED": str(seed)}


def openssl(folder: Path, *arguments: str, seed: int | None = None) -> bytes:
    if not shutil.which("openssl"):
        raise ToolError("openssl was not found")
    command = ["openssl", *arguments]
    env = _environment(seed)
    return subprocess.run(command, cwd=folder, capture_output=True, env=env, check=True).stdout


def certify(
    folder: Path, name: str, subject: str, authority: str | None, seed: int | None = None
) -> None:
    """Writes NAME.key and NAME.pem. With no authority, it is one."""
    signer = ["-CA", f"{authority}.pem", "-CAkey", f"{authority}.key"] if authority else []
    signer += ["-addext", "basicConstraints=CA:FALSE"] if authority else []
    key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"
    openssl(
        folder,
        "req",
        "-x509",
        *key,
        "-subj",
        f"/CN={subject}",
        *signer,
        "-out",
        f"{name}.pem",
        seed=seed,
    )


def make_credentials(folder: Path, *, is_seeded: bool = False) -> None:
    parties = ("authority", "authority"), ("server", "localhost"), ("client", "device")
    for seed, (name, subject) in enumerate(parties, SERVER_SEED + 1):
        authority = None if name == "authority" else "authority"
        certify(folder, name, subject, authority, seed if is_seeded else None)


def _credentials(folder: Path) -> Path:
    arrays = (
        array(name, openssl(folder, *how, "-outform", "DER")) for name, how in CREDENTIALS.items()
    )
    return cache.folder_with("credentials.h", "".join(["#include <stdint.h>\n", *arrays]))


def build(folder: Path, *defines: str, program: Sequence[Path] = (EXAMPLE / "client.c",)) -> Image:
    """On Mbed TLS 2.28, with the credentials in that folder."""
    library = sources.mbedtls_2()
    paths = [*program, *(library / f"library/{name}.c" for name in _MODULES.split())]
    paths += [ADAPTER / "ecc_mbedtls.c"] if "WITHOUT_ADAPTER" not in defines else []
    includes = [EXAMPLE, ADAPTER, _credentials(folder), library / "include"]
    program_files = Sources(paths, [CONFIGURATION, *defines], includes)
    return boards.simulator_of(BOARD).build(program_files, lambda _: None)


def build_on_psa(folder: Path, *defines: str) -> Image:
    """The same on Mbed TLS 3.6. It adds the driver as adapters/psa/driver.cmake does."""
    library = sources.mbedtls_3() / "library"
    core = library / "psa_crypto.c"
    paths = [EXAMPLE / "client.c", *(library / f"{name}.c" for name in _MODULES_OF_3.split())]
    if "WITHOUT_ADAPTER" not in defines:
        shim = shutil.copytree(DRIVER / "shim", folder / "shim", dirs_exist_ok=True)
        core, defines = Path(shutil.copy(core, shim)), (*defines, *DRIVER_SETTINGS)
        paths += sorted(DRIVER.glob("*.c"))
    includes = [
        DRIVER / "example",
        DRIVER,
        _credentials(folder),
        library.with_name("include"),
        library,
    ]
    program_files = Sources([*paths, core], [CONFIGURATION, *defines], includes)
    return boards.simulator_of(BOARD).build(program_files, lambda _: None)


@dataclass
class Exchange:
    client: str = ""
    server: str = ""
    """What each of them reported."""
    exit_status: int | None = None

    @property
    def cycles(self) -> int:
        """Of the client's handshake. No time passes in the simulator while it waits for bytes."""
        if not (found := re.search(r"in (\d+) ticks", self.client)):
            raise ToolError(f"there was no handshake: {self.client}{self.server}")
        return int(found[1]) * BOARD.clock_hz // BOARD.timer_hz


@contextlib.contextmanager
def _server(
    folder: Path, options: Sequence[str], exchange: Exchange, seed: int | None
) -> Iterator[int]:
    """On a free port of loopback, for one connection. It answers a line with its reverse."""
    command = ["openssl", "s_server", "-accept", "127.0.0.1:0", "-naccept", "1", "-rev"]
    command += ["-Verify", "1", "-verify_return_error", *options]
    with subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=_environment(seed),
    ) as server:
        assert server.stdout
        try:
            port = next((x.rpartition(":")[2] for x in server.stdout if "ACCEPT" in x), None)
            if port is None:
                raise ToolError("openssl s_server did not start")
            yield int(port)
            exchange.server = server.stdout.read()
        finally:
            server.kill()


def connect(
    image: Image,
    folder: Path,
    groups: Sequence[str] = (),
    server: str = "server",
    trusted: str = "authority",
    choices: Choices | None = None,
    seed: int | None = None,
) -> Exchange:
    """The server has the certificate `server`, and wants a client's from `trusted`."""
    options = ["-cert", f"{server}.pem", "-key", f"{server}.key", "-CAfile", f"{trusted}.pem"]
    exchange, report = Exchange(), io.BytesIO()
    with (
        _server(folder, [*options, *groups, "-trace"], exchange, seed) as port,
        socket.create_connection(("127.0.0.1", port)) as link,
        link.makefile("rb") as received,
        link.makefile("wb") as sent,
    ):
        execution = Execution(received, sent, report, DEFAULT_CYCLE_LIMIT)
        with contextlib.suppress(ConnectionError):  # a server that refuses may hang up at once
            boards.simulator_of(BOARD, choices).run(image, execution)
    exchange.client, exchange.exit_status = report.getvalue().decode(), execution.exit_status
    return exchange


def _measure(
    builder: Callable[[Path, str], Image], servers: Mapping[str, Sequence[str]]
) -> tuple[dict[str, list[int]], list[Image]]:
    """By server: a handshake's cycles without the adapter, and with it on one core and on five.
    Then the three images."""
    with tempfile.TemporaryDirectory() as scratch:
        make_credentials(folder := Path(scratch), is_seeded=True)
        images = [builder(folder, define) for define in _BUILDS]
        cycles = {
            name: [connect(image, folder, options, seed=SERVER_SEED).cycles for image in images]
            for name, options in servers.items()
        }
        return cycles, images


def measure() -> dict[str, list[int]]:
    """The cycles of each handshake with Mbed TLS 2.28."""
    return _measure(build, SERVERS)[0]


def measure_on_psa() -> dict[str, list[int]]:
    """The cycles of each handshake with Mbed TLS 3.6, and each image's bytes of code and data."""
    cycles, images = _measure(build_on_psa, PROTOCOLS)
    return cycles | {"bytes": [static_bytes(image) for image in images]}


def static_bytes(image: Image) -> int:
    """Of code, constants and variables, with no stack and no heap."""
    assert isinstance(image, XeImage)
    return len(image.contents)
