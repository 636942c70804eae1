"""xecc key, sign, verify and derive: users' own files, on the simulated chip."""

from __future__ import annotations

import argparse
import contextlib
import hashlib
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ..base import files
from ..base.errors import ToolError
from ..base.project import ROOT
from ..bench.results import duration
from ..curves import NamedCurve, api, curve25519, find_any, keyfiles
from ..curves.keyfiles import Key, Role, forms
from ..device import Device, EccError
from ..targets import boards
from . import common

_LARGEST_ON_CHIP = 4 << 20
_LARGEST_MESSAGE = 256 << 20


def register(commands: common.Subparsers) -> None:
    def add(
        name: str, help: str, handler: Callable[[argparse.Namespace], int]
    ) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=help)
        parser.add_argument("key", type=Path, metavar="KEY", help="a file, in any usual form")
        parser.add_argument("--curve", help="needed for a bare number or point")
        if name in ("key", "verify"):
            kinds = parser.add_mutually_exclusive_group()
            explained = "KEY is private: needed for a bare key that could be either"
            kinds.add_argument("--private", action="store_true", help=explained)
            if name == "key":
                explained = "KEY is public: needed likewise"
                kinds.add_argument("--from-public", action="store_true", help=explained)
        if name != "key":
            parser.add_argument("--cores", type=int, choices=range(1, 9), default=1)
        if name in ("sign", "verify"):
            parser.add_argument("file", type=Path, metavar="FILE")
            explained = "for ECDSA (default: sha256)"
            parser.add_argument("--hash", type=str.lower, choices=list(api.HASHES), help=explained)
            parser.add_argument("--digest", action="store_true", help="FILE is already a digest")
        if name != "verify":
            parser.add_argument(
                "-o", "--output", type=Path, metavar="FILE", help="default: print it"
            )
        parser.set_defaults(handler=handler)
        return parser

    parser = add("key", "turn a key file into a C header", _key)
    parser.add_argument("--name", default="key", help="what the header's names start with")
    parser.add_argument("--public", action="store_true", help="write only the public half")
    add("sign", "sign a file", _sign).add_argument(
        "--raw", action="store_true", help="r || s, not DER"
    )
    add("verify", "check a signature", _verify).add_argument(
        "signature", type=Path, metavar="SIGNATURE"
    )
    parser = add("derive", "work out an ECDH secret", _derive)
    parser.add_argument("peer", type=Path, metavar="PEER", help="the other side's public key")
    parser.add_argument("--cofactor", action="store_true")


@contextlib.contextmanager
def _blaming(path: Path, signature: Path | None = None, key: Path | None = None) -> Iterator[None]:
    """The last two are for a call that checks those files too."""
    try:
        yield
    except EccError as error:
        path = (signature if "SIGNATURE" in error.status else key) or path
        raise ToolError(f"{path}: {error}") from None


def _load(path: Path, role: Role, curve: NamedCurve | None) -> tuple[Key, bytes]:
    """The key, checked, and its uncompressed point."""
    key = keyfiles.read_key(path, role, curve)
    device = Device(key.curve.name)
    with _blaming(path):
        points = [device.public_key(key.private)] if key.private else []
        if key.public is not None and forms.of(key.curve).has_compressed_points:
            points.append(device.decompress_key(key.public))
        elif key.public is not None:  # a bad one is refused where it is used
            points.append(key.public)
    if len(set(points)) > 1:
        raise ToolError(f"{path}: its public key does not belong to its private key")
    return key, points[0]


def _start(arguments: argparse.Namespace, role: Role, *inputs: Path) -> tuple[Key, bytes]:
    if getattr(arguments, "output", None):
        own = (".h", ".c") if arguments.handler is _key else ()
        files.check_writable(arguments.output, [arguments.key, *inputs], own)
    role = Role.PRIVATE if getattr(arguments, "private", False) else role
    return _load(arguments.key, role, find_any(arguments.curve) if arguments.curve else None)


def _refuse(arguments: argparse.Namespace, key: Key, other: NamedCurve, purpose: str) -> None:
    if key.curve == other:
        raise ToolError(f"{arguments.key}: it is an {other.name} key, which is not for {purpose}")


def _settle_hash(arguments: argparse.Namespace, key: Key) -> None:
    _refuse(arguments, key, curve25519.X25519, "signatures")
    if key.curve == curve25519.ED25519 and (
        arguments.digest or arguments.hash not in (None, "sha512")
    ):
        raise ToolError(
            "Ed25519 hashes the whole message itself, so it takes no --digest and no other --hash. "
            "If a digest is the message, as for MCUboot, give it as a binary file"
        )
    arguments.hash = arguments.hash or "sha256"


def _message(path: Path) -> bytes:
    return files.read(path, _LARGEST_MESSAGE, "a message that Ed25519 must hold whole")


def _deliver(output: Path | None, data: bytes, printed: str, *, is_private: bool = False) -> None:
    if output:
        files.write(output, data, is_private=is_private)
        return
    if is_private:
        with contextlib.suppress(io.UnsupportedOperation):  # it may not be a file at all
            files.keep_private(sys.stdout.fileno())
    print(printed)


def _report(what: str, device: Device, cores: int) -> None:
    time = duration(device.cycles, boards.DEFAULT.clock_hz)
    where = f"{cores} simulated core{('s' if cores > 1 else '')}"
    print(
        f"{what}: {device.cycles:,} cycles ({time}) on {where}",
        file=sys.stderr,
    )


def _key(arguments: argparse.Namespace) -> int:
    keyfiles.check_header_name(arguments.name)
    if arguments.output and arguments.output.name in (x.name for x in ROOT.glob("lib_*/api/*.h")):
        raise ToolError(f"-o {arguments.output} would hide the library's header of that name")
    key, point = _start(arguments, Role.ONLY_PUBLIC if arguments.from_public else Role.EITHER)
    written = Key(key.curve, None if arguments.public else key.private, point)
    text = keyfiles.header(written, arguments.name)
    _deliver(arguments.output, f"{text}\n".encode(), text, is_private=bool(written.private))
    return 0


def _digest(arguments: argparse.Namespace, device: Device) -> bytes:
    if arguments.digest:
        given = keyfiles.read_digest(arguments.file, arguments.hash)
        if given.hash != arguments.hash:
            size = f"{len(given.data)} bytes, as from {given.hash}"
            common.warn(f"{arguments.file} has {size}, and --hash is {arguments.hash}")
        return given.data
    try:
        with arguments.file.open("rb") as stream:
            data = stream.read(_LARGEST_ON_CHIP + 1)
            if len(data) > _LARGEST_ON_CHIP:
                common.warn("a file over 4 MB is hashed on this computer, not on the chip")
                running = hashlib.new(str(arguments.hash), data)
                while data := stream.read(_LARGEST_ON_CHIP):
                    running.update(data)
                return running.digest()
    except OSError as error:
        raise ToolError(f"cannot read {arguments.file}: {error.strerror}") from None
    digest = device.hash(data, arguments.hash)
    _report(arguments.hash, device, 1)
    return digest


def _sign_message(seed: bytes, arguments: argparse.Namespace, device: Device) -> bytes:
    """Signing reads the message twice, so the chip has to hold it."""
    message = _message(arguments.file)
    try:
        signature = device.sign(seed, message)
    except EccError as error:
        if error.status != "TOO_LARGE":
            raise
        common.warn("a file that does not fit the chip is signed on this computer")
        return curve25519.ED25519.sign(seed, message)
    _report("Ed25519 sign", device, arguments.cores)
    return signature


def _sign(arguments: argparse.Namespace) -> int:
    key, _ = _start(arguments, Role.PRIVATE, arguments.file)
    assert key.private
    _settle_hash(arguments, key)
    device = Device(key.curve.name, arguments.cores)
    if key.curve == curve25519.ED25519:
        signature = _sign_message(key.private, arguments, device)
    else:
        with _blaming(arguments.file):
            signature = device.sign(key.private, _digest(arguments, device), arguments.hash)
        _report(f"{key.curve.name} sign", device, arguments.cores)
        signature = signature if arguments.raw else device.signature_to_der(signature)
    _deliver(arguments.output, signature, signature.hex())
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    key, point = _start(arguments, Role.PUBLIC)
    _settle_hash(arguments, key)
    device = Device(key.curve.name, arguments.cores)
    given = keyfiles.read_signature(arguments.signature, key.curve, arguments.hash)
    if given.hash not in ("", arguments.hash) and not arguments.digest:
        remedy = (
            f"--hash {given.hash}" if given.hash in api.HASHES else "such a digest and --digest"
        )
        raise ToolError(f"{arguments.signature}: it was made with {given.hash}; pass {remedy}")
    is_ed25519 = key.curve == curve25519.ED25519
    also_checked = [arguments.signature, arguments.key] if is_ed25519 else []
    with _blaming(arguments.file, *also_checked):
        signed = _message(arguments.file) if is_ed25519 else _digest(arguments, device)
        is_valid = any(device.verify(point, signed, signature) for signature in given.readings)
    _report(f"{key.curve.name} verify", device, arguments.cores)
    print("The signature is right." if is_valid else "The signature is WRONG.")
    return int(not is_valid)


def _derive(arguments: argparse.Namespace) -> int:
    key, _ = _start(arguments, Role.PRIVATE, arguments.peer)
    assert key.private
    _refuse(arguments, key, curve25519.ED25519, "key agreement")
    _, peer = _load(arguments.peer, Role.PEER, key.curve)
    device = Device(key.curve.name, arguments.cores)
    with _blaming(arguments.peer):
        secret = device.ecdh(key.private, peer, arguments.cofactor)
    _report(f"{key.curve.name} ecdh", device, arguments.cores)
    _deliver(arguments.output, secret, secret.hex(), is_private=True)
    return 0
