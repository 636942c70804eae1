"""The programs under examples/, run as their comments say."""

import hashlib
import io
import itertools
import random
import re
import shutil

import pytest
from cryptography import x509

from support import long, openssl, plant, xecc
from xecc import curves
from xecc.base.project import ROOT
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import oracle
from xecc.targets import boards
from xecc.targets.backend import Sources

EXAMPLES = ROOT / "examples"
ENTROPY = random.Random(14).randbytes(40)


@long
def test_the_device_makes_a_key_asks_for_a_certificate_and_signs(tmp_path):
    rng, keys = random.Random(1), set()
    xecc("build", EXAMPLES / "device_auth/main.xc", cwd=tmp_path)
    for seed in (1, 2):
        challenges = [rng.randbytes(32) for _ in range(3)]
        options = "--oscillators", f"seed={seed}"
        done = xecc("run", *options, "a.xe", stdin=b"".join(challenges), cwd=tmp_path)
        *_, deadlines = lines = done.stdout.splitlines()
        assert (done.returncode, "not random" in done.stderr) == (0, True)
        assert re.fullmatch(r"0 of \d{3,} deadlines missed", deadlines)
        request = x509.load_pem_x509_csr(done.stdout.encode())
        assert request.is_signature_valid
        read = openssl(
            "req", "-verify", "-noout", "-subject", "-pubkey", stdin=done.stdout.encode()
        )
        assert re.search(rb"subject=CN ?= ?xecc-[0-9a-f]{16}\n", read)
        keys.add(read)
        (tmp_path / "key").write_bytes(read)
        for challenge, answer in zip(challenges, lines[-4:-1], strict=True):
            (tmp_path / "answer").write_bytes(bytes.fromhex(answer))
            files = "-verify", tmp_path / "key", "-signature", tmp_path / "answer"
            said = openssl("dgst", "-sha256", *files, stdin=b"device-auth:" + challenge)
            assert said == b"Verified OK\n"
    assert len(keys) == 2
    done = xecc("run", "--oscillators", "stuck", "a.xe", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "the ring oscillator has failed\n")


@long
def test_device_authentication_notices_a_missed_deadline(tmp_path):
    source = shutil.copytree(EXAMPLES / "device_auth", tmp_path / "copy") / "main.xc"
    plant(source, "(PERIOD / 2)", "(PERIOD / 20)")
    assert re.search(
        r"^[1-9]\d* of \d+ deadlines missed", xecc("run", source, stdin=bytes(64)).stdout, re.M
    )


@long
@pytest.mark.parametrize("curves", [["P256"], ["SECP160R1", "K163"]], ids="+".join)
def test_ticks_are_the_same_for_every_secret(curves):
    done = xecc(
        "run", *(f"-DECC_CONF_{name}=1" for name in curves), EXAMPLES / "timing_check/main.xc"
    )
    assert (done.stdout.splitlines()[-1], done.returncode) == ("constant", 0)
    assert done.stdout.count("ticks") == 6 * len(curves)


@long
def test_the_tick_comparison_notices_a_branch(tmp_path):
    source = shutil.copy(EXAMPLES / "timing_check/main.xc", tmp_path / "main.xc")
    call = "failed |= ecc_par_ecdh("
    plant(source, call, f"if (key[scalar - 1] & 1) memset(digest, 0, 4); {call}")
    done = xecc("run", "-DECC_CONF_SECP128R1=1", source)
    assert (done.stdout.count("VARIES"), done.returncode) == (2, 1)


def key_server(folder, board):
    sources = Sources(sorted(p for p in folder.iterdir() if p.suffix in (".c", ".xc")))
    warnings = []
    image = boards.simulator_of(board).build(sources, warnings.append)
    assert warnings == []
    simulator = Simulator(image)
    simulator.stdin = io.BytesIO(ENTROPY)
    return simulator


@long
@pytest.mark.parametrize("target", ["xcoreai", "xcore200"])
def test_the_key_server_signs_for_a_tile_that_never_holds_the_key(target):
    curve = curves.find("P-256")
    key = oracle.key_from_entropy(curve, ENTROPY)
    simulator, seen = key_server(EXAMPLES / "key_server", boards.BOARDS[target]), set()

    def look(*_):
        for tile in simulator.tiles:
            ram = tile.read(tile.ram.base, tile.ram.size)
            if any(key.to_bytes(32, order)[8:16] in ram for order in ("big", "little")):
                seen.add(tile.number)

    pauses = itertools.count()
    simulator.pause_cycles, simulator.on_pause = 200_000, lambda: next(pauses) % 20 or look()
    simulator.run()
    assert seen == {1}
    *lines, last = simulator.stdout.getvalue().decode().splitlines()
    assert (last, simulator.exit_status) == ("0 deadlines missed", 0)
    public_key, *signed = (bytes.fromhex(line.split()[1]) for line in lines)
    assert (public_key, len(signed)) == (oracle.public_key(curve, key), 8)
    for block, signature in zip(signed[::2], signed[1::2], strict=True):
        assert signature == oracle.sign(curve, key, hashlib.sha256(block).digest())
    assert 40e-3 < simulator.cycles / simulator.image.chip.clock_hz < 45e-3
    assert not any(name.startswith("ecc_p256") for name in simulator.image.addresses)


@long
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (
            "    tick:\n",
            "    tick:\n        for (volatile int i = 0; i < 600 * (count == 99); i++) {}\n",
        ),
        ("BLOCK_SAMPLES = 480", "BLOCK_SAMPLES = 24"),
    ],
    ids=["sample", "block"],
)
def test_the_key_server_example_notices_a_missed_deadline(tmp_path, right, wrong):
    copy = shutil.copytree(EXAMPLES / "key_server", tmp_path / "key_server")
    plant(copy / "application.c", right, wrong)
    (simulator := key_server(copy, boards.XCORE_AI)).run()
    assert simulator.exit_status == 1
    assert re.search(rb"\n[1-9]\d* deadlines missed", simulator.stdout.getvalue())
