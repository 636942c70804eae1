"""Mbed TLS with the adapter on the simulated xcore.ai, against OpenSSL's server on loopback."""

import re

import pytest

from support import long, need, run
from tools import tls
from xecc.base.project import ROOT
from xecc.chips.xcore.simulator import Oscillators
from xecc.targets.backend import Choices

pytestmark = [long, pytest.mark.usefixtures("mbedtls")]


def test_a_mutually_authenticated_handshake(tmp_path):
    need("openssl")
    tls.make_credentials(tmp_path)
    client, unaided = tls.build(tmp_path), tls.build(tmp_path, "WITHOUT_ADAPTER")
    for group in tls.GROUPS:
        made = tls.connect(client, tmp_path, group)
        assert made.exit_status == 0, made
        assert "answer: erocx na morf olleh" in made.client
        for line in ("TLSv1.2", "Peer certificate: CN = device", "Verification: OK"):
            assert line in made.server
        assert 10 * made.cycles <= tls.connect(unaided, tmp_path, group).cycles
        assert re.search(f"named_curve: .*{group}", made.server, re.IGNORECASE)

    tls.certify(tmp_path, "rogue", "authority", None)
    tls.certify(tmp_path, "forged", "localhost", "rogue")
    tls.certify(tmp_path, "misnamed", "elsewhere", "authority")
    for server in ("forged", "misnamed"):
        refused = tls.connect(client, tmp_path, "P-256", server)
        assert refused.exit_status == 1
        assert "the handshake failed: -0x2700" in refused.client  # X509_CERT_VERIFY_FAILED
    assert tls.connect(client, tmp_path, "X25519", trusted="rogue").exit_status != 0

    stuck = Choices(oscillators=Oscillators(is_stuck=True))
    assert "seeding failed" in tls.connect(client, tmp_path, "P-256", choices=stuck).client

    hooks = run(tls.build(tmp_path, program=ROOT / "tests/c/mbedtls_hooks.c"))
    assert (hooks.stdout.getvalue(), hooks.exit_status) == (b"", 0)
