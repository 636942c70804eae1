"""The key commands on X25519 and Ed25519, with OpenSSL's and OpenSSH's files."""

import base64
import json
import re
import subprocess

import pytest

from support import long, need, openssl, xecc
from xecc import cli
from xecc.base.errors import ToolError
from xecc.curves import curve25519, keyfiles
from xecc.curves.keyfiles import Key, Role

SEED = bytes(range(100, 228, 4))
both = pytest.mark.parametrize("curve", curve25519.CURVES, ids=lambda curve: curve.name)


def pkcs8(curve, seed=SEED):
    last = int(curve.oid.rpartition(".")[2])
    return bytes.fromhex(f"302e020100300506032b65{last:02x}04220420") + seed


def files_of(folder, curve, name="key", seed=SEED):
    private, public = folder / f"{name}.pem", folder / f"{name}.pub"
    private.write_bytes(openssl("pkey", "-inform", "DER", stdin=pkcs8(curve, seed)))
    public.write_bytes(openssl("pkey", "-in", private, "-pubout"))
    return private, public


@pytest.fixture
def read(tmp_path):
    def key_in(data, role=Role.EITHER, curve=None):
        (tmp_path / "given").write_bytes(data if isinstance(data, bytes) else data.encode())
        return keyfiles.read_key(tmp_path / "given", role, curve)

    return key_in


@both
def test_each_form_of_a_key_is_read(tmp_path, read, curve):
    private, public = files_of(tmp_path, curve)
    point = curve.public_key(SEED)
    x, d = (base64.urlsafe_b64encode(part).decode().rstrip("=") for part in (point, SEED))
    jwk = {"kty": "OKP", "crv": curve.name, "x": x}
    second_version = b"\x30\x51\2\1\1" + pkcs8(curve)[5:] + b"\x81\x21\0" + point
    for data in (pkcs8(curve), private.read_bytes(), private.read_text().replace("\n", "\r\n")):
        assert read(data) == Key(curve, SEED, None)
    for data in (
        public.read_bytes(),
        openssl("pkey", "-in", private, "-pubout", "-outform", "DER"),
    ):
        assert read(data) == read(json.dumps(jwk)) == Key(curve, None, point)
    listing = openssl("pkey", "-in", private, "-text", "-noout")
    pair = private.read_bytes() + public.read_bytes()
    for data in (listing, json.dumps(jwk | {"d": d}), second_version, pair):
        assert read(data) == Key(curve, SEED, point)
    for data in (SEED, SEED.hex(), base64.b64encode(SEED)):
        assert read(data, Role.PRIVATE, curve) == Key(curve, SEED, None)
    assert (
        read(point, Role.PEER, curve) == read(point, Role.PUBLIC, curve) == Key(curve, None, point)
    )


@both
def test_what_is_doubtful_or_damaged_is_refused(read, curve):
    point = curve.public_key(SEED)
    for data, message in [
        (point, "Pass --private or --from-public"),
        (point + b"\xff", "a key of 33 bytes"),
        (pkcs8(curve)[:-1], "cut short"),
        (pkcs8(curve) + b"\xff\xff", "trailing bytes"),
        (json.dumps({"kty": "EC", "crv": curve.name}), "a JWK of type EC"),
        (json.dumps({"kty": "OKP", "crv": "Ed448"}), "not supported"),
    ]:
        with pytest.raises(ToolError, match=message):
            read(data, Role.EITHER, curve)
    (other,) = set(curve25519.CURVES) - {curve}
    with pytest.raises(ToolError, match=f"openssl genpkey -algorithm {other.name}"):
        read(pkcs8(curve), Role.PRIVATE, other)


def test_an_openssh_key_and_a_certificate(tmp_path, read):
    command = [need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "id"]
    subprocess.run(command, check=True)
    private, public = (read((tmp_path / name).read_bytes()) for name in ("id", "id.pub"))
    assert curve25519.ED25519.public_key(private.private) == public.public
    key, _ = files_of(tmp_path, curve25519.ED25519)
    certificate = openssl("req", "-x509", "-key", key, "-subj", "/CN=a")
    assert read(certificate).public == curve25519.ED25519.public_key(SEED)


@long
@pytest.mark.parametrize("size", [1000, 100_000])
def test_signatures_go_to_and_from_openssl(tmp_path, size):
    private, public = files_of(tmp_path, curve25519.ED25519)
    message, ours = tmp_path / "message", tmp_path / "ours"
    message.write_bytes(bytes(range(250)) * (size // 250))
    done = xecc("sign", private, message, "--cores", 4, "-o", ours)
    assert ("signed on this computer" in done.stderr) == (size > 1000)
    theirs = openssl("pkeyutl", "-sign", "-rawin", "-inkey", private, "-in", message)
    assert ours.read_bytes() == theirs
    assert xecc("verify", public, message, ours).stdout == "The signature is right.\n"
    assert xecc("verify", private, public, ours).stdout == "The signature is WRONG.\n"
    ours.write_bytes(theirs[:-1] + b"\xff")
    assert "ours: the signature is malformed" in xecc("verify", public, message, ours).stderr


@long
def test_a_secret_is_openssls_and_a_key_is_used_only_for_its_purpose(tmp_path):
    own, _ = files_of(tmp_path, curve25519.X25519)
    _, peer = files_of(tmp_path, curve25519.X25519, "peer", SEED[::-1])
    signer, _ = files_of(tmp_path, curve25519.ED25519, "signer")
    secret = openssl("pkeyutl", "-derive", "-inkey", own, "-peerkey", peer)
    assert xecc("derive", own, peer, "--cores", 4).stdout == secret.hex() + "\n"
    (tmp_path / "zero").write_text("00" * 32)
    for arguments, message in [
        (["derive", own, tmp_path / "zero"], "zero: the point is infinity"),
        (["derive", signer, signer], "not for key agreement"),
        (["sign", own, peer], "not for signatures"),
        (["sign", signer, peer, "--digest"], "hashes the whole message itself"),
        (["verify", signer, peer, tmp_path / "zero"], "it should have 64"),
    ]:
        done = xecc(*arguments)
        assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@long
@both
def test_a_header_builds_and_is_read_back(tmp_path, read, write, curve):
    private, _ = files_of(tmp_path, curve)
    assert xecc("key", private, "--name", "my_key", "-o", tmp_path / "key.h").returncode == 0
    header = (tmp_path / "key.h").read_bytes()
    assert read(header) == Key(curve, SEED, curve.public_key(SEED))
    program = write("a.c", '#include "key.h"\nint main(void) { return my_key_private[0] - 100; }')
    assert f"needs {curve.option}" in xecc("run", program).stderr
    assert xecc("run", f"-D{curve.option}=1", program).returncode == 0


@both
def test_a_bare_key_is_never_guessed_to_be_public(tmp_path, read, capsys, curve):
    point = curve.public_key(SEED)

    def written(data, *options):
        (tmp_path / "bare").write_text(data.hex())
        status = cli.main(["key", str(tmp_path / "bare"), "--curve", curve.name, *options])
        header, error = capsys.readouterr()
        return error if status else read(header)

    assert "--private or --from-public" in written(SEED, "--public")
    assert written(SEED, "--private", "--public") == Key(curve, None, point)
    assert written(point, "--from-public") == Key(curve, None, point)
    assert written(SEED + point, "--public") == Key(curve, None, point)
    assert written(SEED + point) == written(SEED, "--private") == Key(curve, SEED, point)
    assert "second half is not" in written(point + SEED)
    assert "it is a private key" in written(SEED + point, "--from-public")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("key tunnel.key --curve X25519 --public", "--private or --from-public"),
        ("key tunnel.key --curve X25519 --public --private", "0x90, 0x0d, 0x52"),
        ("sign key.pem fw.bin", "^a75d961cdbafe335"),
        ("sign sodium.hex fw.bin --curve Ed25519", "^a75d961cdbafe335"),
        ("sign ed-as-sec1.pem fw.bin", "an Ed25519 key in SEC 1's form"),
        ("verify ssh.pub fw.bin fw.sshsig", "an SSH signature.*ssh-keygen -Y verify"),
        ("verify minisign.pub fw.bin fw.minisig", "a minisign or signify file"),
        ("verify ed.pub fw.bin fw.minisig", "a minisign or signify file"),
        ("verify p256.cose fw.bin p256.sig", "a COSE_Key"),
        ("verify p256.cose fw.bin p256.sig --curve P-256", "a COSE_Key"),
    ],
)
def test_files_that_users_brought(shared, monkeypatch, capsys, arguments, expected):
    monkeypatch.chdir(shared("user-files/keys-25519"))
    cli.main(arguments.split())
    assert re.search(expected, "".join(capsys.readouterr()))
