"""xecc key, sign, verify and derive, on the files that OpenSSL and people make."""

import re
import stat

import pytest

from support import long, openssl, quick_and_long, xecc
from xecc import curves, keyfiles
from xecc.xs1.errors import ToolError

P256 = curves.find("P-256")


def new_key(curve="prime256v1"):
    return openssl("ecparam", "-name", curve, "-genkey")


@pytest.fixture(scope="module")
def pem():
    return new_key()


@pytest.fixture(scope="module")
def number(pem):
    return openssl("ec", "-outform", "DER", stdin=pem)[7:39]


@pytest.fixture
def parse(tmp_path):
    def read(data, curve=None):
        (tmp_path / "key").write_bytes(data)
        return keyfiles.read_key(tmp_path / "key", curve)

    return read


@pytest.mark.parametrize(
    "command",
    [
        "ec",
        "ec -outform DER",
        "ec -no_public",
        "ec -text",
        "ec -conv_form compressed",
        "ec -param_enc explicit",
        "pkcs8 -topk8 -nocrypt",
        "pkcs8 -topk8 -nocrypt -outform DER",
    ],
)
def test_private_keys(parse, pem, number, command):
    key = parse(openssl(*command.split(), stdin=pem))
    assert (key.curve, key.private) == (P256, number)


@pytest.mark.parametrize("form", ["compressed", "uncompressed"])
@pytest.mark.parametrize("encoding", ["PEM", "DER"])
def test_public_keys(parse, pem, form, encoding):
    options = ("ec", "-pubout", "-conv_form", form, "-outform")
    point = openssl(*options, "DER", stdin=pem)[26:]
    assert parse(openssl(*options, encoding, stdin=pem)) == keyfiles.Key(P256, None, point)
    assert parse(point.hex(":").encode(), P256).public == parse(point, P256).public == point
    if form == "uncompressed":
        assert parse(point[1:].hex().encode(), P256).public == point


def test_the_ways_that_people_save_a_key(parse, pem, number):
    text = pem.decode()
    assert text.startswith("-----BEGIN EC PARAMETERS")
    for data in (pem, pem.replace(b"\n", b"\r\n"), text.encode("utf-8-sig"), text.encode("utf-16")):
        assert parse(data).private == number
    for text in (
        number.hex(),
        f"0x{number.hex().upper()}\r\n",
        number.hex(":"),
        number.hex(" ", 4),
        ", ".join(map(hex, number)),
    ):
        assert parse(text.encode(), P256).private == number


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("ec -aes128 -passout pass:abcd", "is encrypted"),
        ("pkcs8 -topk8 -passout pass:abcd", "is encrypted"),
        ("pkcs8 -topk8 -passout pass:abcd -outform DER", "is encrypted"),
        ("genrsa 1024", "an RSA key"),
        ("genrsa -traditional 1024", "an RSA key"),
        ("genpkey -algorithm ed25519", "an Ed25519 key"),
        ("ecparam -name brainpoolP256r1 -genkey", "brainpoolP256r1"),
        ("ecparam -name prime256v1", "no key"),
    ],
)
def test_other_keys_are_refused_by_name(parse, pem, command, message):
    with pytest.raises(ToolError, match=message):
        parse(openssl(*command.split(), stdin=pem))


def test_damaged_or_doubtful_files_are_refused(parse, pem, number):
    der = openssl("ec", "-outform", "DER", stdin=pem)
    for size in range(len(der)):
        with pytest.raises(ToolError):
            parse(der[:size])
    for data, curve, message in (
        (pem + b" " * 2**20, None, "over 1 MB"),
        (pem, curves.find("P-384"), "a P-256 key, not P-384"),
        (number.hex().encode(), None, "needs --curve"),
        (number.hex().encode()[:40], P256, "full-length number"),
        (b"password\n", P256, "full-length number"),
    ):
        with pytest.raises(ToolError, match=message):
            parse(data, curve)


def test_a_key_on_the_command_line_is_refused_and_not_echoed(number):
    done = xecc("key", number.hex(), "--curve", "P-256")
    assert "never taken on the command line" in done.stderr
    assert number.hex() not in done.stderr


def test_a_header_builds_and_a_private_one_has_mode_600(tmp_path, write, pem):
    write("key.pem", pem.decode())
    write("device.h", "").chmod(0o644)
    assert (
        xecc("key", "key.pem", "--name", "device", "-o", "device.h", cwd=tmp_path).returncode == 0
    )
    assert stat.S_IMODE((tmp_path / "device.h").stat().st_mode) == 0o600
    write(
        "main.c",
        '#include "device.h"\n#include <string.h>\nint main(void) { uint8_t point[65];\n'
        "return ecc_public_key(DEVICE_CURVE, point, 65, device_private, 32) != ECC_OK ||\n"
        "memcmp(point, device_public, 65) != 0; }",
    )
    done = xecc("run", "main.c", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "private" not in xecc("key", "key.pem", "--public", cwd=tmp_path).stdout
    assert "would be overwritten" in xecc("key", "key.pem", "-o", "key.pem", cwd=tmp_path).stderr


@pytest.mark.parametrize("curve", quick_and_long(["prime256v1"], ["sect163k1"]))
@long
def test_sign_verify_and_derive_agree_with_openssl(tmp_path, write, monkeypatch, curve):
    monkeypatch.chdir(tmp_path)
    for name in ("ours", "peer"):
        write(name, new_key(curve).decode())
        openssl("ec", "-in", name, "-pubout", "-conv_form", "compressed", "-out", f"{name}.pub")
    write("my file", "firmware")
    done = xecc("sign", "ours", "my file", "--cores", "4", "-o", "ours.sig")
    assert re.search(r"sign: [\d,]+ cycles .* 4 simulated cores", done.stderr)
    assert b"OK" in openssl("dgst", "-verify", "ours.pub", "-signature", "ours.sig", "my file")
    openssl("dgst", "-sha384", "-sign", "peer", "-out", "peer.sig", "my file")
    assert xecc("verify", "peer.pub", "my file", "peer.sig", "--hash", "SHA384").returncode == 0
    write("raw", xecc("sign", "ours", "my file", "--raw").stdout)
    assert xecc("verify", "ours.pub", "my file", "raw").returncode == 0
    wrong = xecc("verify", "peer.pub", "my file", "raw")
    assert (wrong.returncode, wrong.stdout) == (1, "The signature is WRONG.\n")
    assert "needs a private one" in xecc("sign", "ours.pub", "my file").stderr
    assert xecc("derive", "ours", "peer.pub", "-o", "secret").returncode == 0
    expected = openssl("pkeyutl", "-derive", "-inkey", "peer", "-peerkey", "ours.pub")
    assert (tmp_path / "secret").read_bytes() == expected
    assert stat.S_IMODE((tmp_path / "secret").stat().st_mode) == 0o600
