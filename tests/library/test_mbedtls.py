"""Mbed TLS with the adapter: on the simulated xcore.ai against OpenSSL's server, and natively."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from support import long, need, plant, run
from tools import tls
from xecc import curves
from xecc.base.errors import BuildError
from xecc.base.project import ROOT
from xecc.bench import figures
from xecc.chips.observations import Oscillators
from xecc.chips.tools import Options
from xecc.chips.xcore import compiler, hosted
from xecc.chips.xcore.chip import XS3
from xecc.curves import api, curve25519
from xecc.targets import boards
from xecc.targets.backend import Choices, Sources
from xecc.targets.firmware import Configuration

pytestmark = [long, pytest.mark.usefixtures("mbedtls")]
SOURCE = tls.ADAPTER / "ecc_mbedtls.c"


def test_a_mutually_authenticated_handshake(tmp_path):
    """The client also has P-384, in Mbed TLS's own code, which is what it would offer first."""
    need("openssl")
    tls.make_credentials(tmp_path)
    client, unaided = tls.build(tmp_path), tls.build(tmp_path, "WITHOUT_ADAPTER")
    for groups, chosen in zip(tls.SERVERS.values(), ("P-256", "X25519"), strict=True):
        made = tls.connect(client, tmp_path, groups)
        assert made.exit_status == 0, made
        assert "answer: erocx na morf olleh" in made.client
        for line in ("TLSv1.2", "Peer certificate: CN = device", "Verification: OK"):
            assert line in made.server
        assert 40 * made.cycles <= tls.connect(unaided, tmp_path, groups).cycles
        assert re.search(f"named_curve: .*{chosen}", made.server, re.IGNORECASE)
    slow = tls.connect(client, tmp_path, ("-groups", "P-384:P-256", "-serverpref"))
    assert (slow.exit_status, "named_curve: secp384r1" in slow.server) == (0, True)

    tls.certify(tmp_path, "rogue", "authority", None)
    tls.certify(tmp_path, "forged", "localhost", "rogue")
    tls.certify(tmp_path, "misnamed", "elsewhere", "authority")
    for server in ("forged", "misnamed"):
        refused = tls.connect(client, tmp_path, server=server)
        assert refused.exit_status == 1
        assert "the handshake failed: -0x2700" in refused.client  # X509_CERT_VERIFY_FAILED
    assert tls.connect(client, tmp_path, trusted="rogue").exit_status != 0

    stuck = Choices(oscillators=Oscillators(is_stuck=True))
    assert "seeding failed" in tls.connect(client, tmp_path, choices=stuck).client

    hooks = run(tls.build(tmp_path, program=[ROOT / "tests/c/mbedtls_hooks.c"]))
    assert (hooks.stdout.getvalue(), hooks.exit_status) == (b"", 0)


def test_a_seeded_handshake_takes_the_recorded_time(tmp_path):
    tls.make_credentials(tmp_path, is_seeded=True)
    client = tls.build(tmp_path, "ECC_MBEDTLS_CONF_CORES=5")
    for name, groups in tls.SERVERS.items():
        made = tls.connect(client, tmp_path, groups, seed=tls.SERVER_SEED)
        assert made.cycles == figures.load()["tls"][name][-1]


# As fwk_rtos's: it has a source of its own, and does not read MBEDTLS_USER_CONFIG_FILE.
PLATFORM_CONFIG = """
#define MBEDTLS_ENTROPY_C
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#define MBEDTLS_NO_PLATFORM_ENTROPY
#define MBEDTLS_SHA512_C
#define MBEDTLS_BIGNUM_C
#define MBEDTLS_ECDH_C
#define MBEDTLS_ECP_C
#define MBEDTLS_ECP_DP_SECP256R1_ENABLED
#define MBEDTLS_ECP_NO_INTERNAL_RNG
#include "mbedtls/check_config.h"
"""
PLATFORM = """
#include <stdio.h>
#include <string.h>
#include "mbedtls/entropy.h"
int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen) {
    memset(output, FILL, *olen = len < 5 ? len : 5);
    return 0;
}
int main(void) {
    static mbedtls_entropy_context entropy;
    unsigned char bytes[16];
    mbedtls_entropy_init(&entropy);
    if (mbedtls_entropy_func(&entropy, bytes, sizeof bytes)) return 1;
    return fwrite(bytes, 1, sizeof bytes, stdout) != sizeof bytes;
}
"""


def test_no_key_comes_from_the_platforms_own_source_alone(mbedtls, write, tmp_path):
    write("xcore_config.h", PLATFORM_CONFIG)
    modules = "entropy", "sha512", "platform_util", "ecdh", "ecp", "ecp_curves", "bignum"
    paths = [write("main.c", PLATFORM), SOURCE, *(mbedtls / f"library/{x}.c" for x in modules)]
    named = 'MBEDTLS_CONFIG_FILE="xcore_config.h"', 'MBEDTLS_USER_CONFIG_FILE="ecc_mbedtls_hooks.h"'

    def built(fill, includes=(tmp_path, tls.ADAPTER, mbedtls / "include")):
        sources = Sources(paths, [*named, f"FILL={fill}"], includes)
        return boards.simulator_of(boards.XCORE_AI).build(sources, lambda _: None)

    runs = [(built(1), 1), (built(1), 2), (built(2), 1)]
    made = {run(image, oscillators=Oscillators(seed)).stdout.getvalue() for image, seed in runs}
    assert [len(x) for x in made] == [16] * 3
    assert run(built(1), oscillators=Oscillators(is_stuck=True)).exit_status == 1
    with pytest.raises(BuildError, match=r"include ecc_mbedtls_hooks\.h at the end"):
        built(1, (tmp_path, mbedtls / "include", tls.ADAPTER))


def test_each_version_gets_what_it_needs(mbedtls, tmp_path):
    """Only the version's header differs here. From 2.28.5 on, Mbed TLS keeps its own can_do."""
    include = shutil.copytree(mbedtls / "include", tmp_path / "include")
    folders = tls.EXAMPLE, tls.ADAPTER, include
    options = Configuration((tls.CONFIGURATION,), folders).options(Options().flags, private=False)

    def defined():
        return compiler.compile_units([SOURCE], options, chip=XS3)[0].labels

    assert "mbedtls_ecdsa_can_do" in defined()
    plant(include / "mbedtls/version.h", "0x021C0300", "0x021C0500")
    assert "mbedtls_ecdsa_can_do" not in defined()
    (include / "mbedtls/version.h").write_text("#define MBEDTLS_VERSION_MAJOR 3")
    (include / "mbedtls/entropy_poll.h").unlink()
    with pytest.raises(BuildError, match=r"(?s)is for Mbed TLS 2\.28.*\n1 error generated"):
        defined()


def failures_of_suite(mbedtls, folder, suite):
    """Builds one of Mbed TLS's own suites natively, with its stock configuration and the hooks."""
    tests = mbedtls / "tests"
    inputs = {"-f": f"test_suite_{suite}.function", "-d": f"test_suite_{suite}.data", "-s": ""}
    inputs |= {"-t": "main_test.function", "-p": "host_test.function"}
    inputs |= {"--helpers-file": "helpers.function"}
    arguments = [x for flag, name in inputs.items() for x in (flag, tests / "suites" / name)]
    generator = [sys.executable, "-B", tests / "scripts/generate_test_code.py"]
    subprocess.run([*generator, *arguments, "-o", folder], check=True)

    names = "P-192", "P-224", "P-256", "P-384", "P-521", "secp256k1"
    ours = Configuration.of([*map(curves.find, names), curve25519.X25519], api.UNKNOWN_CPU)
    includes = tls.ADAPTER, mbedtls / "include", mbedtls / "library", tests / "include"
    hooks = ('MBEDTLS_USER_CONFIG_FILE="ecc_mbedtls_hooks.h"',)
    modules = (
        "aes aesni asn1parse asn1write bignum constant_time ctr_drbg ecdh ecdsa ecp ecp_curves"
    )
    modules += " hmac_drbg md md5 platform platform_util ripemd160 sha1 sha256 sha512"
    sources = [mbedtls / f"library/{name}.c" for name in modules.split()]
    sources += [tests / "src/helpers.c", tests / "src/random.c", folder / f"test_suite_{suite}.c"]
    sources += [SOURCE, *(path for path in ours.sources if "lib_ecc" in path.parts)]
    program = hosted.build(sources, ours.options(("-O1", "-w")).extended(includes, hooks))
    done = subprocess.run([program, f"test_suite_{suite}.datax"], cwd=folder, capture_output=True)
    report = done.stdout.decode()
    failed = re.findall(r"^(.*?) \.* ?FAILED\n +(.*)", report, re.MULTILINE)
    return report.count(" PASS\n"), failed


def test_mbed_tlss_own_ecdh_suite(mbedtls, tmp_path):
    passed, failed = failures_of_suite(mbedtls, tmp_path, "ecdh")
    assert (passed, failed) == (19, [])


# The ways in which the adapter is meant to differ: the names of the cases, the check that they then
# fail, and how many there are. docs/mbedtls.md has the same list.
DIFFERENCES = {
    # Anyone can forge a signature for a digest of zero, so it is neither signed nor accepted. The
    # "correct" signatures here are of no bytes, one zero byte and 32 of them.
    (r"hash zero", r"mbedtls_ecdsa_(sign|write_signature)"): 10,
    (r"correct sig, (0|1|32) bytes? of data", r"expected_ret|ret == 0|result"): 3,
    # These want the nonce that the test's own generator gives. Ours is RFC 6979's with that
    # generator's bytes mixed in, so that a weak generator cannot give the key away.
    (r"rfc 4754", r"cmp_mpi\( ?&r, &r_check"): 3,
    # Mbed TLS hands its RFC 6979 nonce over as if it were such a generator. The signature is
    # deterministic and valid, but is not the RFC's.
    (r"deterministic test vector rfc 6979", r"cmp_mpi\( ?&r, &r_check"): 50,
}


def test_mbed_tlss_own_ecdsa_suite(mbedtls, tmp_path):
    passed, failed = failures_of_suite(mbedtls, tmp_path, "ecdsa")

    def explained(name, check):
        fitting = (x for x in DIFFERENCES if re.search(x[0], name) and re.search(x[1], check))
        return next(fitting, (name, check))

    assert (passed, Counter(explained(*failure) for failure in failed)) == (32, DIFFERENCES)
