"""examples/secure_boot, on images from MCUboot's own imgtool."""

import io
import os
import random
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from imgtool.main import imgtool

from support import long, need
from xecc.base.project import ROOT
from xecc.chips.xcore.simulator import Simulator
from xecc.targets import boards
from xecc.targets.backend import Sources

EXAMPLE = ROOT / "examples/secure_boot"
OURS = "--security-counter 2 --vid example.com --cid secure_boot"
pytestmark = long


def sign_sh(folder, *arguments, **environment):
    need("openssl")
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["sh", EXAMPLE / "sign.sh", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


class Vendor:
    """It has two keys in its table, and a third that is not."""

    def __init__(self, folder, kind):
        self.folder = folder
        (folder / "code").write_bytes(b"small")
        for name in ("vendor1.pem", "other.pem"):
            self.imgtool("keygen", "-k", folder / name, "-t", kind)
        assert sign_sh(folder, "code", "2", "image", KEY_TYPE=kind).returncode == 0

    @staticmethod
    def imgtool(*arguments):
        imgtool.main(list(map(str, arguments)), standalone_mode=False)

    def image(self, options=OURS, version="2", key="vendor.pem", code=b"small"):
        source, made = self.folder / "code", self.folder / "made"
        source.write_bytes(code)
        layout = "--header-size", 32, "--pad-header", "--align", 4, "--slot-size", 0x110000
        signer = ["--key", self.folder / key] if key else []
        self.imgtool("sign", *signer, "-v", version, *layout, *options.split(), source, made)
        return made.read_bytes()

    def loader(self, *defines):
        warnings, sources = [], Sources([EXAMPLE / "main.c"], defines, [self.folder])
        built = boards.simulator_of(boards.STARTKIT).build(sources, warnings.append)
        assert warnings == []

        def verdict(flash):
            simulator = Simulator(built)
            simulator.stdin = io.BytesIO(flash)
            simulator.run()
            said = simulator.stdout.getvalue().decode().removeprefix("refused: ").strip()
            assert simulator.exit_status == (said != "accepted")
            return said

        return verdict


@pytest.fixture(scope="module", params=["ecdsa-p256", "ed25519"])
def vendor(request, tmp_path_factory):
    return Vendor(tmp_path_factory.mktemp("vendor"), request.param)


def flipped(whole, at):
    return whole[:at] + bytes([whole[at] ^ 1]) + whole[at:][1:]


def with_records(image, choose):
    """`choose` gets the unprotected records, which are the digest, the key and the signature."""
    header, protected, code = struct.unpack_from("<HHI", image, 8)
    start, records = header + code + protected, []
    at = start + 4
    while at < len(image):
        records.append(image[at : (at := at + 4 + struct.unpack_from("<H", image, at + 2)[0])])
    chosen = b"".join(choose(*records))
    return image[:start] + struct.pack("<HH", 0x6907, 4 + len(chosen)) + chosen


def test_only_a_whole_image_of_the_vendors_runs(vendor):
    verdict, small = vendor.loader(), vendor.image()
    large = vendor.image(code=random.Random(1).randbytes(100_001))
    for flash, expected in [
        ((vendor.folder / "image").read_bytes(), "accepted"),  # as sign.sh made it
        (large + b"\xff" * 99, "accepted"),
        (vendor.image(f"{OURS} --public-key-format full --pad-sig --pad"), "accepted"),
        (vendor.image(key="vendor1.pem"), "accepted"),
        (vendor.image(key="other.pem"), "another key"),
        (vendor.image(key=None), "no key"),
        (flipped(large, 50_000), "damaged"),
        (flipped(large, -1), "bad signature"),
        (flipped(large, 15), "too long"),
        (large[:50_000], "cut short"),
        (b"", "no image"),
        (with_records(small, lambda *records: records), "accepted"),
        (with_records(small, lambda d, k, s: (k, s)), "no digest"),
        (with_records(small, lambda d, k, s: (d, s)), "no key"),
        (with_records(small, lambda d, k, s: (d, k)), "no signature"),
        (with_records(small, lambda d, k, s: (d, s, k)), "a signature before its key"),
        (with_records(small, lambda d, k, s: (d, k, s, s)), "a record that comes twice"),
    ]:
        assert verdict(flash) == expected
    for at in range(len(small)):
        assert "accepted" not in (verdict(flipped(small, at)), verdict(small[:at])), at


def test_what_is_not_enforced_is_refused_by_name(vendor):
    verdict, counter = vendor.loader(), struct.pack("<HHI", 0x50, 4, 9)
    for options, expected in [
        ("--dependencies (1,2.0.0)", "a dependency on another image"),
        ("--boot-record SPE", "a boot record"),
        ("--custom-tlv 0xa1 text", "a vendor's own record"),
        ("--non-bootable", "an image that is not bootable"),
        ("--rom-fixed 0x1000", "an image for a given address"),
    ]:
        assert verdict(vendor.image(f"{OURS} {options}")) == expected
    for kind, name in ((0x11, "SHA-384"), (0x12, "SHA-512"), (0x20, "RSA"), (0x25, "pure")):
        record = struct.pack("<HH", kind, 0)
        assert name in verdict(with_records(vendor.image(), lambda *rest, x=record: (x, *rest)))
    bare = vendor.image(OURS.removeprefix("--security-counter 2"))
    assert "unprotected" in verdict(with_records(bare, lambda *records: (*records, counter)))


def test_the_policy(vendor):
    verdict = vendor.loader("OLDEST_VERSION=2,3,300,70000", "RETIRED_KEYS=1")
    for options, version, expected in [
        (OURS, "2.3.300+70000", "accepted"),
        (OURS, "2.4.0", "accepted"),
        (f"{OURS} --security-counter 0x1000000", "3", "accepted"),
        *(
            (OURS, old, "too old")
            for old in ("2.3.300+69999", "2.3.299+80000", "2.2.999", "1.9.999")
        ),
        (f"{OURS} --security-counter 1", "3", "a security counter that is too low"),
        (OURS.removeprefix("--security-counter 2"), "3", "no security counter"),
        (f"{OURS} --vid example.org", "3", "another vendor"),
        (f"{OURS} --cid toaster", "3", "another product"),
        ("", "3", "no vendor id or no class id"),
    ]:
        assert verdict(vendor.image(options, version, "vendor1.pem")) == expected
    assert verdict(vendor.image(OURS, "3")) == "a retired key"


def test_sign_sh_changes_only_what_it_makes(tmp_path):
    for name in ("code", "vendor_key.der", "image.hex.part"):
        (tmp_path / name).write_text("mine")
    assert sign_sh(tmp_path, "code", "2", "image.hex", "--hex-addr", "0x100").returncode == 0
    assert (tmp_path / "image.hex").read_text().endswith(":00000001FF\n")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before) == 6
    for arguments, message in [
        ("code 2 code", "would overwrite code"),
        ("code 2 ./vendor.pem", "would overwrite vendor.pem"),
        ("code 2 image.hex", "needs an address"),
        ("code two image.bin", "Invalid"),
    ]:
        done = sign_sh(tmp_path, *arguments.split())
        assert (done.returncode != 0, message in done.stderr) == (True, True), done.stderr
        assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert list(before.values()).count(b"mine") == 3
