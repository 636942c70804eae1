"""The gate of examples/signed_upgrade: natively for its many cases, and once on the simulator."""

import ctypes
import os
import random
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import long, need, openssl, plant
from xecc import curves
from xecc.base.project import ROOT
from xecc.chips.xcore import hosted
from xecc.curves import api, oracle
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

EXAMPLE = ROOT / "examples/signed_upgrade"
pack = runpy.run_path(str(EXAMPLE / "pack.py"))["pack"]
STATUSES = re.findall(r"^    UPGRADE_(\w+)", (EXAMPLE / "upgrade.h").read_text(), re.MULTILINE)
KEY, PRODUCT, RUNNING = 0x1234567, 0x20B1, 5
PAGE, SECTOR, ROOM, MANIFEST, CHUNK = 256, 4096, 16384, 128, 1056
ERASED = b"\xff" * ROOM
IMAGE, EARLIER = (b"\xde" + random.Random(size).randbytes(size) for size in (8999, 4999))
GOOD = pack(IMAGE, KEY, PRODUCT, RUNNING + 1)


class Policy(ctypes.Structure):
    _fields_ = (
        ("key", ctypes.c_char_p),
        ("key_size", ctypes.c_size_t),
        *((name, ctypes.c_uint32) for name in ("product", "version", "room")),
    )


class Gate:
    def __init__(self, folder=EXAMPLE):
        ours = Configuration((api.UNKNOWN_CPU, "UPGRADE_ON_STAND_IN"))
        sources = [folder / "upgrade.c", folder / "stand_in_flash.c"]
        sources += [path for path in ours.sources if "lib_ecc" in path.parts]
        self.c = ctypes.CDLL(hosted.build(sources, ours.options(("-O1", "-fPIC")), ["-shared"]))
        self.flash = (ctypes.c_char * ROOM).in_dll(self.c, "stand_in_flash")
        self.policy = Policy(
            oracle.public_key(curves.find("P-256"), KEY), 65, PRODUCT, RUNNING, ROOM
        )

    def reset(self, flash=ERASED, power=None):
        self.c.stand_in_reset()
        self.flash.raw, self.state = flash.ljust(ROOM, b"\xff"), (ctypes.c_uint64 * 200)()
        if power is not None:
            ctypes.c_uint.in_dll(self.c, "stand_in_power").value = power

    def offer(self, packed, block=64):
        """As a careless caller would: it goes on after a refusal."""
        self.c.upgrade_begin(self.state, ctypes.byref(self.policy))
        for start in range(0, len(packed), block):
            piece = packed[start : start + block]
            self.c.upgrade_take(self.state, piece, ctypes.c_size_t(len(piece)))

    def end(self):
        return STATUSES[self.c.upgrade_end(self.state)], self.flash.raw.rstrip(b"\xff")

    def download(self, packed, flash=EARLIER, power=None, block=64):
        self.reset(flash, power)
        self.offer(packed, block)
        return self.end()


@pytest.fixture(scope="module")
def gate():
    return Gate()


@pytest.mark.parametrize("size", [1, 255, 256, 993, 1024, 1025, 2048, ROOM - 64])
def test_a_signed_image_is_written_whole(gate, size):
    image = random.Random(size).randbytes(size - 1) + b"\0"
    packed = pack(image, KEY, PRODUCT, RUNNING + 1)
    assert len(packed) % 64 == 0
    for block in (1, 64, 1000, len(packed)):
        assert gate.download(packed, ERASED, block=block) == ("OK", image)


@pytest.mark.parametrize("before", [b"", EARLIER], ids=["empty", "upgraded"])
def test_a_power_cut_at_any_erase_or_page(gate, before):
    sectors, pages = -(-len(IMAGE) // SECTOR), -(-len(IMAGE) // PAGE)
    for power in range(sectors + pages):
        status, flash = gate.download(GOOD, before, power)
        assert status == "FLASH_FAILED"
        if power < sectors:
            erased = power * SECTOR + SECTOR // 2
            assert flash == (ERASED[:erased] + before[erased:]).rstrip(b"\xff")
        else:
            assert flash == IMAGE[: (power - sectors) * PAGE + PAGE // 2].rstrip(b"\xff")
        assert gate.download(GOOD, flash) == ("OK", IMAGE)
    assert gate.download(GOOD, before, sectors + pages) == ("OK", IMAGE)


def flipped(at):
    return GOOD[:at] + bytes([GOOD[at] ^ 1]) + GOOD[at + 1 :]


def chunks(*numbers):
    return GOOD[:MANIFEST] + b"".join(GOOD[MANIFEST + CHUNK * n :][:CHUNK] for n in numbers)


def prefix(count):
    return IMAGE[: 1024 * count].rstrip(b"\xff")


def bad_downloads():
    """Each with its outcome, and what the flash must then hold."""
    yield IMAGE, "NOT_PACKED", EARLIER
    yield pack(IMAGE, KEY + 1, PRODUCT, RUNNING + 1), "NOT_SIGNED", EARLIER
    yield pack(IMAGE, KEY, PRODUCT + 1, RUNNING + 1), "OTHER_PRODUCT", EARLIER
    yield from ((pack(IMAGE, KEY, PRODUCT, old), "NOT_NEWER", EARLIER) for old in (0, RUNNING))
    yield pack(bytes(ROOM + 1), KEY, PRODUCT, RUNNING + 1), "NO_ROOM", EARLIER
    yield pack(b"", KEY, PRODUCT, RUNNING + 1), "TOO_SHORT", EARLIER
    for at in range(MANIFEST):
        yield flipped(at), "NOT_PACKED" if at < 8 or 20 <= at < 32 else "NOT_SIGNED", EARLIER
    for at in [*range(MANIFEST, len(GOOD), 149), len(GOOD) - 1]:
        yield flipped(at), "DAMAGED", prefix((at - MANIFEST) // CHUNK)
    for order, right in (((1, 0), 0), ((0, 2, 1), 1), ((0, 1, 1), 2)):
        yield chunks(*order), "DAMAGED", prefix(right)
    for size in range(0, len(GOOD), 64):
        kept = prefix((size - MANIFEST) // CHUNK) if size >= MANIFEST else EARLIER
        yield GOOD[:size], "TOO_SHORT", kept
    yield GOOD + bytes(64), "TOO_LONG", IMAGE

    # After four true chunks comes a whole image at a sector's start, in a sound chain of its own.
    hidden = pack(EARLIER, KEY + 1, PRODUCT, RUNNING + 1)
    yield chunks(0, 1, 2, 3) + hidden[MANIFEST:], "DAMAGED", prefix(4)
    yield chunks(0, 1, 2, 3) + GOOD, "DAMAGED", prefix(4)
    yield pack(bytes(SECTOR) + GOOD, KEY + 1, PRODUCT, RUNNING + 1), "NOT_SIGNED", EARLIER


def mishandled(gate):
    return [want for packed, *want in bad_downloads() if list(gate.download(packed)) != want]


def test_flash_holds_only_a_prefix_of_a_signed_image(gate):
    assert mishandled(gate) == []


@long
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("return UPGRADE_NOT_SIGNED;", ";"),
        ("return UPGRADE_DAMAGED;", ";"),
        ("<= policy->version", "< policy->version"),
        ("!= policy->product", "< policy->product"),
        (" && u->status == UPGRADE_OK", " && u->wanted > 0 && u->held < u->wanted"),
    ],
)
def test_a_planted_fault_is_seen(tmp_path, right, wrong):
    folder = shutil.copytree(EXAMPLE, tmp_path / "example")
    plant(folder / "upgrade.c", right, wrong)
    assert mishandled(Gate(folder))


def test_a_download_can_be_given_up_and_begun_again(gate):
    gate.reset()
    assert STATUSES[gate.c.upgrade_take(gate.state, GOOD, ctypes.c_size_t(200))] == "NOT_BEGUN"
    assert gate.end() == ("NOT_BEGUN", b"")
    gate.offer(pack(EARLIER, KEY, PRODUCT, RUNNING + 2)[:3000])
    gate.offer(GOOD)
    assert gate.end() == ("OK", IMAGE)


def test_it_takes_little_ram_beside_the_library(write):
    program = """#include "ecc.h"
        #include "upgrade.h"
        uint8_t b[65];
        int main(void) {
        #ifdef GATE
            static upgrade u;
            static const upgrade_policy policy = {b, 65, 1, 1, 1};
            upgrade_begin(&u, &policy);
            return upgrade_take(&u, b, 64) + upgrade_end(&u);
        #else
            return ecc_hash(ECC_SHA256, b, 32, b, 64) || ecc_verify(ECC_P256, b, 65, b, 32, b, 64);
        #endif
        }"""
    sources = [write("main.c", program), EXAMPLE / "upgrade.c", EXAMPLE / "stand_in_flash.c"]
    alone, gated = (
        xcore.build(sources, Configuration(("UPGRADE_ON_STAND_IN", name), (EXAMPLE,))).ram_bytes
        for name in ("ALONE", "GATE")
    )
    assert 1024 < gated - ROOM - alone < 3 * 1024


def test_the_packer_refuses_what_it_should(tmp_path):
    key, image, output = tmp_path / "key.pem", tmp_path / "image", tmp_path / "packed"
    openssl("genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256", "-out", key)
    for content, more, said in (
        (b"", (), "is empty"),
        (GOOD, (), "already packed"),
        (IMAGE, ("--version", "0x100000000"), "does not fit 32 bits"),
        (IMAGE, ("-o", key), "cannot write"),
    ):
        image.write_bytes(content)
        command = [sys.executable, EXAMPLE / "pack.py", image, "--key", key, "-o", output]
        done = subprocess.run([*command, "--product=1", "--version=1", *more], capture_output=True)
        assert (done.returncode != 0, said in done.stderr.decode()) == (True, True), done.stderr
        assert not output.exists()


@long
def test_the_manuals_commands(tmp_path):
    need("openssl")
    (script,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/upgrade.md").read_text(), re.DOTALL)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"XECC": str(ROOT), "PATH": path}
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, b"upgraded")
    image = (tmp_path / "upgrade.bin").read_bytes()
    assert (tmp_path / "flash.bin").read_bytes() == image.ljust(ROOM, b"\xff")
