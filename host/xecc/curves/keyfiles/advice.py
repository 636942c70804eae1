"""The commands that refusals advise. tests/commands/test_advice.py runs every one."""

from __future__ import annotations

import itertools
import os
import re
import shlex
from enum import Enum
from pathlib import Path


class Advice(Enum):
    """What to do, and a command that does it.

    In a command, {file} is the refused file, {curve} and {hash} are OpenSSL's names for those in
    use, and {new:NAME} is a name like NAME that no file has. A word in capitals is for the user to
    fill in.
    """

    MAKE_KEY = "To make one", "openssl ecparam -name {curve} -genkey -noout -out {new:key.pem}"
    MAKE_25519_KEY = "To make one", "openssl genpkey -algorithm {curve} -out {new:key.pem}"
    MAKE_PUBLIC = "To get one", "openssl pkey -in PRIVATE_KEY -pubout -out {new:key.pub}"
    MAKE_DIGEST = (
        "If this file is the message, drop --digest. To make one",
        "openssl dgst -{hash} -out {new:digest.txt} FILE",
    )
    MAKE_SIGNATURE = (
        "To make one",
        "openssl dgst -{hash} -sign PRIVATE_KEY -out {new:file.sig} FILE",
    )
    MAKE_ED25519_SIGNATURE = (
        "To make one",
        "openssl pkeyutl -sign -rawin -inkey PRIVATE_KEY -in FILE -out {new:file.sig}",
    )
    DECRYPT = "Decrypt it first", "openssl pkey -in {file} -out {new:plain.pem}"
    DECRYPT_SSH = (
        "Decrypt a copy",
        "cp {file} {new:plain} && chmod 600 {new:plain} && ssh-keygen -p -N '' -f {new:plain}",
    )
    TAKE_FROM_PKCS12 = (
        "Take the key out",
        "openssl pkcs12 -in {file} -nocerts -nodes -out {new:plain.pem}",
    )
    TAKE_FIRST_CERTIFICATE = (
        "To use the first",
        "openssl x509 -in {file} -pubkey -noout -out {new:key.pub}",
    )
    TAKE_ONE_CHECKSUM = "Take one out", "grep -F NAME {file} > {new:one.txt}"
    CONVERT_RFC_4716 = "Convert it", "ssh-keygen -i -f {file} > {new:key.pub}"
    CONVERT_PUTTY = "Convert it", "puttygen {file} -O private-openssh -o {new:key}"
    CUT_SIGNATURE = "Cut them off", "head -c {size} {file} > {new:cut.sig}"
    CHECK_WITH_SSH = (
        "Check it with OpenSSH",
        "ssh-keygen -Y verify -f ALLOWED_SIGNERS -I NAME -n file -s {file} < FILE",
    )

    def worded(self, file: Path, **fields: object) -> str:
        lead, command = self.value
        # A name that starts with a hyphen would be taken for an option.
        fields["file"] = shlex.quote(f"./{file}" if str(file).startswith("-") else str(file))

        def filled(found: re.Match[str]) -> str:
            return _unused_name(Path(found[2])) if found[1] == "new" else str(fields[found[1]])

        return f"{lead}: {re.sub(_FIELD, filled, command)}"


_FIELD = r"\{(\w+):?([\w.]*)\}"


def _unused_name(wanted: Path) -> str:
    others = (f"{wanted.stem}-{number}{wanted.suffix}" for number in itertools.count(2))
    return next(x for x in itertools.chain([str(wanted)], others) if not os.path.lexists(x))
