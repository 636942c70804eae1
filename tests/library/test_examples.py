"""The programs under examples/, run as their comments say."""

import random
import re
import shutil
import subprocess

import pytest

from support import long, need, openssl, plant, quick_and_long, xecc
from xecc.base.project import ROOT

EXAMPLES = ROOT / "examples"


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
