"""The programs under examples/, run as their comments say."""

import hashlib
import io
import itertools
import random
import re
import shutil
import subprocess

import pytest

from support import long, need, openssl, plant, quick_and_long, xecc
from xecc import curves
from xecc.base.project import ROOT
from xecc.chips.xcore.simulator import Simulator
from xecc.curves import oracle
from xecc.targets import boards
from xecc.targets.backend import Sources

EXAMPLES = ROOT / "examples"
ENTROPY = random.Random(14).randbytes(40)


@long
def test_secure_boot(tmp_path):
    def signed(version):
        command = ["sh", EXAMPLES / "secure_boot/sign.sh", "code", str(version), "image"]
        subprocess.run(command, cwd=tmp_path, check=True)
        return (tmp_path / "image").read_bytes()

    def flipped(at):
        return image[:at] + bytes([image[at] ^ 1]) + image[at:][1:]

    need("openssl")
    (tmp_path / "code").write_bytes(random.Random(1).randbytes(100_001))
    old, image = signed(1), signed(2)
    assert xecc("build", "-I.", EXAMPLES / "secure_boot/main.c", cwd=tmp_path).stderr == ""
    for flash, verdict in [
        (image, "accepted"),
        (image + b"\xff" * 99, "accepted"),
        (old, "refused: too old"),
        (old[:7] + b"\2" + old[8:], "refused: bad signature"),
        (flipped(11), "refused: bad signature"),
        (flipped(50_000), "refused: bad signature"),
        (flipped(-1), "refused: bad signature"),
        (flipped(8), "refused: too long"),
        (image[:50_000], "refused: cut short"),
        (b"", "refused: no image"),
    ]:
        done = xecc("run", "a.xe", stdin=flash, cwd=tmp_path)
        assert (done.stdout, done.returncode) == (verdict + "\n", verdict != "accepted")


def test_device_authentication(tmp_path):
    rng, keys = random.Random(1), set()
    for _ in range(2):
        seed, *challenges = (rng.randbytes(32) for _ in range(4))
        done = xecc("run", EXAMPLES / "device_auth/main.xc", stdin=seed + b"".join(challenges))
        key, *answers, deadlines = done.stdout.splitlines()
        assert (done.returncode, done.stderr) == (0, "")
        assert re.fullmatch(r"0 of \d{3,} deadlines missed", deadlines)
        keys.add(key)
        (tmp_path / "key").write_bytes(bytes.fromhex(key))
        for challenge, answer in zip(challenges, answers, strict=True):
            (tmp_path / "answer").write_bytes(bytes.fromhex(answer))
            files = (
                "-verify",
                tmp_path / "key",
                "-keyform",
                "DER",
                "-signature",
                tmp_path / "answer",
            )
            assert (
                openssl("dgst", "-sha256", *files, stdin=b"device-auth:" + challenge)
                == b"Verified OK\n"
            )
    assert len(keys) == 2


@long
def test_device_authentication_notices_a_missed_deadline(tmp_path):
    source = shutil.copy(EXAMPLES / "device_auth/main.xc", tmp_path / "main.xc")
    plant(source, "(PERIOD / 2)", "(PERIOD / 20)")
    assert re.search(
        r"^[1-9]\d* of \d+ deadlines missed", xecc("run", source, stdin=bytes(64)).stdout, re.M
    )


@pytest.mark.parametrize(
    "curves", quick_and_long([["P256"]], [["SECP160R1", "K163"]]), ids="+".join
)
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


@pytest.mark.parametrize("target", quick_and_long(["xcoreai"], ["xcore200"]))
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
