"""xecc key, sign, verify and derive, on the files that OpenSSL and people make."""

import re
import stat

import pytest

from support import long, openssl, quick_and_long, xecc
from xecc import cli
from xecc.base.project import ROOT
from xecc.curves import keyfiles


def new_key(curve="prime256v1"):
    return openssl("ecparam", "-name", curve, "-genkey")


@pytest.fixture(scope="module")
def pem():
    return new_key()


@pytest.fixture(scope="module")
def number(pem):
    return openssl("ec", "-outform", "DER", stdin=pem)[7:39]


def test_a_key_on_the_command_line_is_refused_and_not_echoed(number):
    done = xecc("key", number.hex(), "--curve", "P-256")
    assert "never taken on the command line" in done.stderr
    assert number.hex() not in done.stderr


@long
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
    other = xecc("run", "-DECC_CONF_K163=1", "main.c", cwd=tmp_path)
    assert "this P-256 key needs ECC_CONF_P256" in other.stderr
    again = xecc("key", "device.h", "--name", "device", cwd=tmp_path)
    assert again.stdout == (tmp_path / "device.h").read_text()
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


def test_the_label_of_a_digest_is_not_what_is_signed(tmp_path, write, monkeypatch, pem):
    monkeypatch.chdir(tmp_path)
    write("key", pem.decode())
    for name in "12":
        write("a long name that both firmwares have.bin", name)
        openssl("dgst", "-out", name, "a long name that both firmwares have.bin")
    assert cli.main(["sign", "key", "1", "--digest", "-o", "sig"]) == 0
    assert [cli.main(["verify", "key", name, "sig", "--digest"]) for name in "12"] == [0, 1]
    assert b"OK" in openssl("dgst", "-prverify", "key", "-signature", "sig", stdin=b"1")


def test_x_alone_is_a_peer(tmp_path, write, monkeypatch, pem):
    monkeypatch.chdir(tmp_path)
    write("key", pem.decode())
    (tmp_path / "peer").write_bytes(openssl("ec", "-pubout", "-outform", "DER", stdin=new_key()))
    write("x", (tmp_path / "peer").read_bytes()[-64:-32].hex())
    assert cli.main(["derive", "key", "x", "-o", "secret"]) == 0
    expected = openssl(
        "pkeyutl", "-derive", "-inkey", "key", "-peerkey", "peer", "-peerform", "DER"
    )
    assert (tmp_path / "secret").read_bytes() == expected


@long
@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        *((f"pub.pem {name} sig.der --digest", "right") for name in ("fw.sha256sum", "digest.c")),
        *(
            (f"{name} fw.bin sig.der --curve P-256", "right")
            for name in ("atecc-pub.c", "own.h", "pub.jwk", "ssh.pub", "request.csr")
        ),
        *((f"{name} fw.bin sig.der", "right") for name in ("hybrid-pub.pem", "key-text.txt")),
        *((f"pub.pem fw.bin {name}", "right") for name in ("sig-dgst-hex.txt", "atecc-sig.c")),
        ("pub.pem fw.bin sig.b64url", "right"),
        ("p160-compressed.hex fw.bin p160-sig42.bin --curve secp160r1", "right"),
        ("p160-compressed.hex fw.bin p160-sig40.bin --curve secp160r1", "40 bytes.* 42 bytes"),
        ("pub.pem image.bin sig.der --digest", "1,056 bytes"),
        ("runon-key.txt fw.bin sig.der --curve P-256 --private", "62 hex.*64 digits"),
        ("key.p12 fw.bin sig.der", "encrypted with a password.*openssl pkcs12"),
        ("pub.pem fw.bin sig-padded72.der", "2 trailing bytes"),
        ("pub.pem fw.bin sig-extra-zero.der", "a padded integer"),
        ("pub.pem fw.bin sig-optiga.bin", "SEQUENCE around them missing"),
    ],
)  # fmt: skip
def test_files_that_users_brought(shared, monkeypatch, capsys, arguments, outcome):
    monkeypatch.chdir(shared("user-files/keys"))
    assert cli.main(["verify", *arguments.split()]) == (outcome != "right")
    assert re.search(outcome, "".join(capsys.readouterr()))


def test_no_name_gives_a_header_that_does_not_compile(tmp_path, write, monkeypatch, capsys, pem):
    """The names that could clash are the starts of those in the library's own headers."""
    monkeypatch.chdir(tmp_path)
    headers = sorted(ROOT.glob("lib_*/api/**/*.h"))
    text = "".join(path.read_text() for path in headers)
    names = {x.lower() for x in re.findall(r"\b(\w+)_(?:H|CURVE|public|private)\b", text)}
    assert {"ecc_ed25519", "ecc_error", "ecc"} < names
    key, included = keyfiles.read_key(write("key.pem", pem.decode()), keyfiles.Role.EITHER), ""
    for name in sorted(names - {"ecc_error", "ecc_last"}):
        write(f"own_{name}.h", keyfiles.header(key, name))
        included += f'#include "own_{name}.h"\nconst uint8_t *use_{name} = {name}_public;\n'
    included += '#include "ecc_par_25519.h"\nint main(void) { return ECC_ED25519_CURVE - 5; }'
    done = xecc("run", write("main.c", included))
    assert (done.returncode, done.stderr) == (0, "")
    for options in ("--name ecc_error", "--name ECC_LAST", "-o ecc_ed25519.h"):
        assert cli.main(["key", "key.pem", *options.split()]) == 1
        assert re.search("as ecc.h does|would hide", capsys.readouterr().err)
