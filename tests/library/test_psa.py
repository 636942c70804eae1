"""Mbed TLS 3.6 with the PSA driver: on the simulated xcore.ai against OpenSSL, and natively."""

import re
import subprocess
from collections import Counter

import pytest

from support import from_conda_forge, long, need
from tools import tls
from xecc.base.errors import BuildError
from xecc.base.project import ROOT
from xecc.bench import figures
from xecc.chips.native import host_compiler
from xecc.chips.observations import Oscillators
from xecc.targets.backend import Choices
from xecc.targets.firmware import Configuration

pytestmark = [long, pytest.mark.usefixtures("mbedtls_3")]
ENTRIES = [
    "import_key",
    "export_public_key",
    "generate_key",
    "sign_hash",
    "verify_hash",
    "key_agreement",
]


def test_mutually_authenticated_handshakes(tmp_path):
    need("openssl")
    tls.make_credentials(tmp_path, is_seeded=True)
    tls.certify(tmp_path, "rogue", "authority", None)
    tls.certify(tmp_path, "forged", "localhost", "rogue")
    client = tls.build_on_psa(tmp_path, "ECC_MBEDTLS_CONF_CORES=5")
    assert [name for name in client.addresses if re.search("mbedtls_(mpi|ecp)_", name)] == []
    assert tls.static_bytes(client) <= 180 * 1024
    for name, options in tls.PROTOCOLS.items():
        made = tls.connect(client, tmp_path, options, seed=tls.SERVER_SEED)
        assert (made.exit_status, "answer: erocx na morf olleh" in made.client) == (0, True), made
        for line in (name.replace(" ", "v"), "Peer certificate: CN = device", "Verification: OK"):
            assert line in made.server
        assert made.cycles == figures.load()["psa"][name][-1]
        on_p256 = *options, "-groups", "P-256"
        assert tls.connect(client, tmp_path, on_p256, seed=tls.SERVER_SEED).exit_status == 0
        refused = tls.connect(client, tmp_path, options, server="forged")
        assert "the handshake failed: -0x2700" in refused.client  # X509_CERT_VERIFY_FAILED
    stuck = Choices(oscillators=Oscillators(is_stuck=True))
    assert "seeding failed" in tls.connect(client, tmp_path, choices=stuck).client


@pytest.mark.parametrize("build", [tls.build, tls.build_on_psa], ids=["2.28", "3.6"])
@pytest.mark.usefixtures("mbedtls")
def test_either_adapter_calls_through_a_server(tmp_path, build):
    need("openssl")
    tls.make_credentials(tmp_path)
    names = "PUBLIC_KEY", "ECDH", "SIGN", "VERIFY", "X25519", "X25519_PUBLIC_KEY"
    served = f"ECC_PAR_CONF_SERVED_CALLS=({'|'.join(f'ECC_SERVE_{name}' for name in names)})"
    client = build(tmp_path, "ECC_MBEDTLS_CONF_SERVER=crypto", served)
    assert "ecc_served_verify" in client.addresses
    for groups in (("-groups", "P-256"), tls.SERVERS["X25519 first"]):
        made = tls.connect(client, tmp_path, groups)
        # One core takes over 17 M. A TLS 1.3 server that wants P-256 asks for a second hello.
        assert (made.exit_status, made.cycles < 14_000_000) == (0, True), made.cycles


def test_interruptible_calls_are_refused(tmp_path):
    need("openssl")
    tls.make_credentials(tmp_path)
    with pytest.raises(BuildError, match="turn MBEDTLS_ECP_RESTARTABLE off"):
        tls.build_on_psa(tmp_path, "MBEDTLS_ECP_RESTARTABLE")


def test_it_compiles_against_version_4():
    folders = tls.DRIVER, from_conda_forge("mbedtls=4.1.0") / "include"
    settings = "ECC_CONF_X25519=1", "ECC_CONF_RING_OSCILLATOR=1", "ECC_MBEDTLS_CONF_CORES=4"
    settings += ('TF_PSA_CRYPTO_USER_CONFIG_FILE="ecc_psa_config.h"',)
    flags = Configuration(settings, folders).options((), private=False).preprocessor_flags
    command = [*host_compiler(), "-std=c99", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *flags]
    subprocess.run([*command, *tls.DRIVER.glob("*.c")], check=True)


PRODUCT = """
#include "psa/crypto.h"
int main(void) {
    psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
    psa_key_id_t key;
    psa_set_key_type(&attributes, PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1));
    psa_set_key_bits(&attributes, 384);
    if (psa_crypto_init() || psa_generate_key(&attributes, &key)) return 1;
    psa_set_key_bits(&attributes, 224);
    return psa_generate_key(&attributes, &key) != PSA_ERROR_NOT_SUPPORTED;
}
"""
SETTINGS = "P256", "P384", "P521", "X25519", "SHA1", "SHA384", "SHA512", "ACCEPT_UNKNOWN_CPU"

# Each of the driver's entries writes its name to standard error, and then runs.
COUNTER = "#include <stdio.h>\n#include <stdint.h>\n" + "".join(
    f"""int __real_ecc_psa_{name}({", ".join(["uintptr_t"] * 9)});
    int __wrap_ecc_psa_{name}({", ".join(f"uintptr_t a{n}" for n in range(9))}) {{
        fputs("driver: {name}\\n", stderr);
        return __real_ecc_psa_{name}({", ".join(f"a{n}" for n in range(9))});
    }}\n"""
    for name in ENTRIES
)
SUITES = {
    "psa_crypto": ENTRIES,
    "psa_crypto_generate_key.generated": ["generate_key"],
    "psa_crypto_op_fail.generated": ["import_key", "sign_hash", "verify_hash"],
    "psa_crypto_not_supported.generated": ["import_key", "generate_key"],
    "psa_crypto_storage_format.v0": ["export_public_key", "sign_hash", "verify_hash"],
    "pk": ["sign_hash", "verify_hash"],
    "pkparse": ["import_key"],
    "x509parse": ["verify_hash"],
    "x509write": ["sign_hash"],
    "ssl": ENTRIES,
}
"""With the entries that each must reach."""

EXPECTED = {
    # These sign a digest of 16 bytes. One under 20 is refused, as it is too easy to collide.
    r"ECP SECP256R1 keypair, ECDSA$|secp256r1, exercise ECDSA$|key: ECC, SECP256R1, good$": 3,
    r"^read type: .*(ECDSA\(MD5\)|ECDSA_ANY)$": 9,
    # RFC 6979 makes its nonce with the digest's own hash, and the library does not have these.
    r"^read type: .*DET_ECDSA\((RIPEMD160|SHA3_\d+)\)$": 15,
}
"""The names of the cases that fail on purpose, and how many there are of each."""


def test_the_manuals_cmake_lines_and_mbed_tlss_own_suites(mbedtls_3, tmp_path, write):
    (lines,) = re.findall(r"```cmake\n(.*?)```", (ROOT / "docs/mbedtls.md").read_text(), re.DOTALL)
    (tmp_path / "xecc").symlink_to(ROOT)
    (tmp_path / "mbedtls").symlink_to(mbedtls_3)
    write("main.c", PRODUCT)
    write("ecc_conf.h", "".join(f"#define ECC_CONF_{name} 1\n" for name in SETTINGS))
    build = tmp_path / "build"

    def make(text, *targets):
        write("CMakeLists.txt", text)
        configure = ["-S", tmp_path, "-B", build, "-DCMAKE_C_FLAGS=-O1"]
        for arguments in (configure, ["--build", build, "-j2", *targets]):
            done = subprocess.run([need("cmake"), *arguments], capture_output=True, text=True)
            assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]

    make(lines)
    assert subprocess.run([build / "product"]).returncode == 0

    write("counter.c", COUNTER)
    wraps = " ".join(f"-Wl,--wrap=ecc_psa_{name}" for name in ENTRIES)
    lines += "".join(
        f"target_sources(test_suite_{suite} PRIVATE counter.c)\n"  # beside ecc_conf.h
        f"target_compile_options(test_suite_{suite} PRIVATE -w -O0)\n"
        f"target_link_options(test_suite_{suite} PRIVATE {wraps})\n"
        for suite in SUITES
    )
    make(lines, "-t", *(f"test_suite_{suite}" for suite in SUITES))
    failures, passes = Counter(), 0
    for suite, entries in SUITES.items():
        program = build / "mbedtls/tests" / f"test_suite_{suite}"
        assert b"mbedtls_ecp_mul" not in program.read_bytes()
        done = subprocess.run([program], cwd=program.parent, capture_output=True, text=True)
        calls = Counter(re.findall(r"driver: (\w+)", done.stderr))
        assert all(calls[entry] >= 4 for entry in entries), (suite, calls)
        assert re.search(r"^(PASSED|FAILED) \(\d+ / \d+ tests", done.stdout, re.MULTILINE), suite
        passes += done.stdout.count(" PASS\n")
        for name in re.findall(r"^(.*?) \.* ?FAILED$", done.stdout, re.MULTILINE):
            failures[next((x for x in EXPECTED if re.search(x, name)), name)] += 1
    assert (failures, passes > 5000) == (EXPECTED, True)
