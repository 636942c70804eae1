"""Every command that a refusal advises is run. It must work, and change no file that exists."""

import os
import subprocess
from pathlib import Path

import pytest

from support import need
from xecc import curves
from xecc.base.errors import ToolError
from xecc.curves import curve25519, keyfiles
from xecc.curves.keyfiles import Role
from xecc.curves.keyfiles.advice import Advice

P256 = curves.find("P-256")
GIVEN = Path("-a file")
ECDSA = "openssl ecparam -name prime256v1 -genkey -noout -out PRIVATE_KEY"
SSH = "ssh-keygen -q -t ed25519 -a 1 -f id"
CERTIFY = "openssl req -x509 -key PRIVATE_KEY -subj"
# Users' own files, under each name that a command might want for its output.
TAKEN = "key key.pem key-2.pem key.pub plain plain.pem digest.txt file.sig cut.sig one.txt"


def key(role=Role.PRIVATE, curve=None):
    return lambda path: keyfiles.read_key(path, role, curve)


def signature(curve):
    return lambda path: keyfiles.read_signature(path, curve)


# A command that prints the refused file, how that file is read, and the advice.
CASES = [
    *(("openssl genrsa 1024", key(curve=c), Advice.MAKE_KEY) for c in (None, *curves.CURVES)),
    *(("cat PRIVATE_KEY", key(curve=c), Advice.MAKE_25519_KEY) for c in curve25519.CURVES),
    ("echo 0102", key(curve=curve25519.ED25519), Advice.MAKE_25519_KEY),
    ("openssl genpkey -algorithm ed25519 | openssl pkey -pubout", key(), Advice.MAKE_25519_KEY),
    ("echo some words", key(Role.PUBLIC), Advice.MAKE_PUBLIC),
    ("echo some words", lambda path: keyfiles.read_digest(path, "sha384"), Advice.MAKE_DIGEST),
    ("echo some words", signature(P256), Advice.MAKE_SIGNATURE),
    (
        "openssl genpkey -algorithm ed25519 -out PRIVATE_KEY; echo some words",
        signature(curve25519.ED25519),
        Advice.MAKE_ED25519_SIGNATURE,
    ),
    ("openssl ec -in PRIVATE_KEY -aes128 -passout pass:abcde", key(), Advice.DECRYPT),
    ("openssl pkcs8 -in PRIVATE_KEY -topk8 -passout pass:abcde", key(), Advice.DECRYPT),
    (
        "openssl pkcs8 -in PRIVATE_KEY -topk8 -passout pass:abcde -outform DER",
        key(),
        Advice.DECRYPT,
    ),
    (f"{SSH} -N abcde; cat id", key(), Advice.DECRYPT_SSH),
    (
        "openssl pkcs12 -in PRIVATE_KEY -export -nocerts -passout pass:abcde",
        key(),
        Advice.TAKE_FROM_PKCS12,
    ),
    (f"{CERTIFY} /CN=a; {CERTIFY} /CN=b", key(Role.PUBLIC), Advice.TAKE_FIRST_CERTIFICATE),
    ("cp FILE NAME; sha256sum FILE NAME", keyfiles.read_digest, Advice.TAKE_ONE_CHECKSUM),
    (f"{SSH} -N ''; ssh-keygen -e -f id", key(Role.PUBLIC), Advice.CONVERT_RFC_4716),
    (f"{SSH} -N ''; puttygen id -o id.ppk; cat id.ppk", key(), Advice.CONVERT_PUTTY),
    ("openssl dgst -sign PRIVATE_KEY FILE; echo", signature(P256), Advice.CUT_SIGNATURE),
    (
        f"{SSH} -N ''; echo NAME $(cat id.pub) > ALLOWED_SIGNERS; "
        "ssh-keygen -Y sign -f id -n file < FILE",
        signature(curve25519.ED25519),
        Advice.CHECK_WITH_SSH,
    ),
]


def shell(command):
    """With no terminal, so that a password is read from the input."""
    environment = os.environ | {"SSH_ASKPASS_REQUIRE": "never"}
    options = {"capture_output": True, "check": True, "start_new_session": True}
    return subprocess.run(
        ["sh", "-ec", command], input=b"abcde\n", env=environment, **options
    ).stdout


def test_there_is_a_case_for_every_piece_of_advice():
    assert {advice for *_, advice in CASES} == set(Advice)


@pytest.mark.parametrize(("make", "read", "advice"), CASES, ids=[x.name for *_, x in CASES])
def test_the_advice_works_and_overwrites_nothing(tmp_path, monkeypatch, make, read, advice):
    for program in ("openssl", "ssh-keygen", "puttygen"):
        if program in f"{ECDSA} {make}":
            need(program)
    monkeypatch.chdir(tmp_path)
    for name in ("FILE", *TAKEN.split()):
        Path(name).write_text("mine")
    GIVEN.write_bytes(shell(f"{ECDSA}; {make}"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(ToolError) as refusal:
        read(GIVEN)
    shell(str(refusal.value).partition(f"{advice.value[0]}: ")[2])
    assert {path: path.read_bytes() for path in before} == before
    made = set(tmp_path.iterdir()) - before.keys()
    assert len(made) == (advice is not Advice.CHECK_WITH_SSH)
    for path in made:
        assert read(path)
