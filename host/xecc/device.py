"""The C API, called on the simulated chip."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Callable, Iterable
from functools import partial
from types import TracebackType
from typing import Any

from .base.errors import ToolError
from .chips.session import Argument, Buffer, Session, TooLargeError
from .curves import NamedCurve, api, curve25519, find_any
from .curves.api import Size, Status
from .targets import boards, firmware
from .targets.firmware import Configuration

_Bytes = bytes | bytearray | memoryview
_PARALLEL = frozenset(
    [
        "generate_key",
        "public_key",
        "ecdh",
        "ecdh_cofactor",
        "scalar_mul",
        "sign",
        "verify",
        "verify_prepared",
        "hash_update",
        *("x25519", "x25519_public_key", "ed25519_load_key", "ed25519_sign"),
        *("ed25519_verify", "ed25519_verify_finish"),
    ]
)
# At least the sizes of ecc_hash_context, ecc_ed25519_key and ecc_ed25519_verifier.
_HASH_CONTEXT_SIZE, _ED25519_KEY_SIZE, _VERIFIER_SIZE = 256, 128, 320
_LARGEST_HASH_PIECE = 16384


class EccError(ValueError):
    """Input was refused. `status` is the name of the C status, such as "ECC_ERROR_KEY_RANGE"."""

    def __init__(self, message: str, status: str) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.status})"


def _refusal(status: Status, message: str = "") -> EccError:
    return EccError(message or api.CAUSES[status], f"ECC_ERROR_{status.name}")


def _input(data: object, *, is_secret: bool = False) -> Buffer:
    if not isinstance(data, _Bytes):
        raise TypeError(f"expected bytes, not {type(data).__name__}")
    return Buffer(bytes(data), is_secret)


def _hash_name(name: str) -> str:
    plain = name.lower().replace("-", "").replace("_", "")
    if plain not in api.HASHES:
        raise _refusal(Status.HASH, f"unknown hash '{name}'; choose from {', '.join(api.HASHES)}")
    return plain


def _find(name: str) -> NamedCurve:
    try:
        return find_any(name)
    except ToolError as error:
        raise _refusal(Status.CURVE, str(error)) from None


class Device:
    """One curve of the library, as machine code on a simulated chip, which `target` names.

    With one core it calls lib_ecc, and with more lib_ecc_par. Keys, points and signatures are bytes
    as in ecc.h; a private key or a scalar may also be an int.

    "X25519" has `public_key` and `ecdh`, and "Ed25519" has `public_key`, `sign` and `verify`. Their
    bytes are those of their RFCs, and Ed25519 takes a message in place of a digest.
    """

    def __new__(cls, *arguments: Any, **named: Any) -> Device:
        """The two forms of Curve25519 each have a class of their own."""
        curve = arguments[0] if arguments else named.get("curve", "P-256")
        own = _CLASSES.get(_find(curve) if isinstance(curve, str) else curve)
        return super().__new__(_joined(cls, own) if own else cls)

    def __init__(self, curve: str = "P-256", cores: int = 1, target: str = "startkit") -> None:
        self._curve = _find(curve)
        if cores not in range(1, firmware.MAX_CORES + 1):
            raise _refusal(Status.CORES, f"cores must be 1 to {firmware.MAX_CORES}, not {cores!r}")
        if target not in boards.WITH_SIMULATOR:
            names = ", ".join(boards.WITH_SIMULATOR)
            raise ValueError(f"unknown target {target!r}; choose from {names}")
        self._cores, self._board = int(cores), boards.BOARDS[target]
        if cores > self._board.cores:
            raise _refusal(Status.CORES, f"{self._board.title} has one core")
        if self._curve not in self._board.all_curves:
            names = ", ".join(curve.name for curve in self._board.all_curves)
            raise _refusal(Status.CURVE, f"{self._board.title} has only {names}")
        self._sessions: dict[str, Session[Any]] = {}
        self._sizes: dict[Size, int] = {}
        self.cycles = 0
        """The core-clock cycles that the last call took."""

    def __enter__(self) -> Device:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        """Frees the simulator. A later call starts a new one."""
        self._sessions.clear()

    def generate_key(self, entropy: _Bytes) -> tuple[bytes, bytes]:
        """A private and a public key, from at least bits(n) + 64 random bits."""
        keys = self._output(Size.PRIVATE_KEY), self._output(Size.PUBLIC_KEY)
        self._on_curve("generate_key", *keys, _input(entropy, is_secret=True))
        return keys[0].data, keys[1].data

    def public_key(self, private_key: _Bytes | int) -> bytes:
        """SEC 1, uncompressed, on a curve that has such points."""
        return self._make(Size.PUBLIC_KEY, "public_key", self._key(private_key))

    def check_private_key(self, private_key: _Bytes | int) -> None:
        self._on_curve("check_private_key", self._key(private_key))

    def check_public_key(self, public_key: _Bytes) -> None:
        self._on_curve("check_public_key", _input(public_key))

    def compress_key(self, public_key: _Bytes) -> bytes:
        return self._make(Size.COMPRESSED_KEY, "compress_key", _input(public_key))

    def decompress_key(self, public_key: _Bytes) -> bytes:
        return self._make(Size.PUBLIC_KEY, "decompress_key", _input(public_key))

    def export_spki(self, public_key: _Bytes) -> bytes:
        """DER SubjectPublicKeyInfo."""
        return self._make(Size.SPKI, "export_spki", _input(public_key))

    def import_spki(self, spki: _Bytes) -> bytes:
        return self._make(Size.PUBLIC_KEY, "import_spki", _input(spki))

    def ecdh(self, private_key: _Bytes | int, peer: _Bytes, cofactor: bool = False) -> bytes:
        """The shared x, at the field's byte length."""
        name = "ecdh_cofactor" if cofactor else "ecdh"
        return self._make(Size.SHARED_SECRET, name, self._key(private_key), _input(peer))

    def scalar_mul(self, scalar: _Bytes | int, point: _Bytes) -> bytes:
        return self._make(Size.PUBLIC_KEY, "scalar_mul", self._key(scalar), _input(point))

    def add_points(self, first: _Bytes, second: _Bytes) -> bytes:
        may_be_secret = not self._curve.field.is_binary
        inputs = (_input(point, is_secret=may_be_secret) for point in (first, second))
        return self._make(Size.PUBLIC_KEY, "add_points", *inputs)

    def sign(
        self, private_key: _Bytes | int, digest: _Bytes, hash: str = "sha256", extra: _Bytes = b""
    ) -> bytes:
        """r || s, by RFC 6979. `extra` is additional entropy for the nonce."""
        inputs = self._key(private_key), _input(digest), api.HASHES[_hash_name(hash)]
        return self._make(Size.SIGNATURE, "sign", *inputs, _input(extra, is_secret=True))

    def verify(self, public_key: _Bytes, digest: _Bytes, signature: _Bytes) -> bool:
        """False for a wrong signature. A malformed key, digest or signature raises EccError."""
        return self._verdict(self._verify, public_key, digest, signature)

    def prepare_key(self, public_key: _Bytes) -> bytes:
        """The key's table, for `verify_prepared` on a device of the same curve and target."""
        return self._make(Size.PREPARED_KEY, "prepare_key", _input(public_key))

    def verify_prepared(self, prepared: _Bytes, digest: _Bytes, signature: _Bytes) -> bool:
        verify = partial(self._on_curve, "verify_prepared")
        return self._verdict(verify, prepared, digest, signature)

    def verify_batch(self, items: Iterable[tuple[_Bytes, _Bytes, _Bytes]]) -> list[bool]:
        """For each (public key, digest, signature), whether it is well formed and right."""
        number = self._number
        if self._board.cores == 1:
            message = f"a batch needs lib_ecc_par, which is not for {self._board.title}"
            raise _refusal(Status.CORES, message)
        rows = [[_input(part) for part in (key, digest, sig)] for key, digest, sig in items]
        statuses = Buffer(bytes(4 * len(rows)))
        table = self._with_sizes(buffer for row in rows for buffer in row)
        self._call("ecc_par_verify_batch", number, statuses, table, len(rows), self._cores)
        return [status == Status.OK for (status,) in struct.iter_unpack("<I", statuses.data)]

    def signature_to_der(self, signature: _Bytes) -> bytes:
        der, size = self._output(Size.DER_SIGNATURE), Buffer(bytes(8))
        arguments = [*self._with_sizes([der]), size, *self._with_sizes([_input(signature)])]
        self._check(self._call("ecc_signature_to_der", self._number, *arguments))
        return der.data[: int.from_bytes(size.data, "little")]

    def signature_from_der(self, der: _Bytes) -> bytes:
        return self._make(Size.SIGNATURE, "signature_from_der", _input(der))

    def hash(self, data: _Bytes, hash: str = "sha256") -> bytes:
        """Data of any size goes to the chip in pieces."""
        whole, context = _input(data).data, Buffer(bytes(_HASH_CONTEXT_SIZE))
        digest = self._digest(hash)
        self._check(self._call("ecc_hash_start", context, api.HASHES[_hash_name(hash)]))
        cycles = self._feed("hash_update", context, whole, is_secret=True)
        self._check(self._call("ecc_hash_finish", context, *self._with_sizes([digest])))
        self.cycles += cycles
        return digest.data

    def hmac(self, key: _Bytes, data: _Bytes, hash: str = "sha256") -> bytes:
        return self._keyed(
            "hmac", hash, self._digest(hash), _input(key, is_secret=True), _input(data)
        )

    def hkdf(
        self,
        secret: _Bytes,
        size: int,
        salt: _Bytes = b"",
        info: _Bytes = b"",
        hash: str = "sha256",
    ) -> bytes:
        if size not in range(255 * len(self._digest(hash).data) + 1):
            raise _refusal(Status.OUTPUT_SIZE, f"HKDF gives 0 to 255 digests, not {size} bytes")
        inputs = _input(secret, is_secret=True), _input(salt), _input(info)
        return self._keyed("hkdf", hash, Buffer(bytes(size)), *inputs)

    def study_elgamal_encrypt(
        self, public_key: _Bytes, message: _Bytes, nonce: _Bytes | int
    ) -> bytes:
        """Textbook and unauthenticated, on one core. The message is a point."""
        ciphertext = Buffer(2 * self._output(Size.PUBLIC_KEY).data)
        inputs = _input(public_key), _input(message), self._key(nonce)
        self._on_curve("study_elgamal_encrypt_var", ciphertext, *inputs)
        return ciphertext.data

    def study_elgamal_decrypt(self, private_key: _Bytes | int, ciphertext: _Bytes) -> bytes:
        inputs = self._key(private_key), _input(ciphertext)
        return self._make(Size.PUBLIC_KEY, "study_elgamal_decrypt_var", *inputs)

    def self_test(self) -> None:
        self._check(self._call("ecc_self_test"))

    @property
    def _piece_size(self) -> int:
        return min(self._board.ram.size // 2, _LARGEST_HASH_PIECE)

    def _feed(self, name: str, context: Buffer, data: bytes, *, is_secret: bool) -> int:
        """In pieces that fit the chip. Returns their cycles, with those of the call before."""
        cycles = self.cycles
        for start in range(0, len(data), self._piece_size):
            piece = Buffer(data[start : start + self._piece_size], is_secret)
            self._shared(name, context, *self._with_sizes([piece]))
            cycles += self.cycles
        return cycles

    @staticmethod
    def _verdict(verify: Callable[..., None], *inputs: _Bytes) -> bool:
        try:
            verify(*map(_input, inputs))
        except EccError as error:
            if error.status != f"ECC_ERROR_{Status.SIGNATURE_MISMATCH.name}":
                raise
            return False
        return True

    def _verify(self, public_key: Buffer, digest: Buffer, signature: Buffer) -> None:
        self._on_curve("verify", public_key, digest, signature)

    @property
    def _number(self) -> int:
        """What the calls of ecc.h know the curve by."""
        return self._curve.number

    def _key(self, key: _Bytes | int) -> Buffer:
        if isinstance(key, int):
            if not 0 <= key < 256**self._curve.scalar_size:
                raise _refusal(Status.KEY_RANGE)
            key = key.to_bytes(self._curve.scalar_size, "big")
        return _input(key, is_secret=True)

    def _output(self, size: Size) -> Buffer:
        if size not in self._sizes:
            self._sizes[size] = self._call("ecc_size", self._number, size)
        return Buffer(bytes(self._sizes[size]))

    @staticmethod
    def _digest(hash: str) -> Buffer:
        return Buffer(bytes(hashlib.new(_hash_name(hash)).digest_size))

    @staticmethod
    def _with_sizes(arguments: Iterable[Buffer | int]) -> list[Argument]:
        words: list[Argument] = []
        for argument in arguments:
            words += [argument, len(argument.data)] if isinstance(argument, Buffer) else [argument]
        return words

    def _make(self, size: Size, name: str, *inputs: Buffer | int) -> bytes:
        output = self._output(size)
        self._on_curve(name, output, *inputs)
        return output.data

    def _keyed(self, name: str, hash: str, output: Buffer, *inputs: Buffer) -> bytes:
        arguments = self._with_sizes([api.HASHES[_hash_name(hash)], output, *inputs])
        self._check(self._call(f"ecc_{name}", *arguments))
        return output.data

    def _on_curve(self, name: str, *arguments: Buffer | int) -> None:
        self._shared(name, *self._with_sizes([self._number, *arguments]))

    def _shared(self, name: str, *words: Argument) -> None:
        """Calls lib_ecc_par's function if there are cores for one, and else lib_ecc's."""
        if self._cores > 1 and name in _PARALLEL:
            self._check(self._call(f"ecc_par_{name}", *words, self._cores))
        else:
            self._check(self._call(f"ecc_{name}", *words))

    @staticmethod
    def _check(status: int) -> None:
        if status != Status.OK:
            raise _refusal(Status(status))

    def _configuration(self, function: str) -> Configuration:
        options = [*api.ALL_HASHES, *([api.STUDY] if "_study_" in function else [])]
        max_cores = max(self._cores, firmware.DEFAULT_MAX_CORES)
        return Configuration.of([self._curve], *options, max_cores=max_cores)

    def _start(self, function: str) -> Session[Any]:
        return boards.simulator_of(self._board).session(self._configuration(function), function)

    def _call(self, function: str, *arguments: Argument) -> int:
        """Each function has an image of its own, which leaves the most RAM for its arguments."""
        # Taken out meanwhile, so that an interrupted call does not leave the tile half way.
        session = self._sessions.pop(function, None) or self._start(function)
        try:
            result = session.call(function, *arguments)
        except TooLargeError as error:
            raise EccError(str(error), "TOO_LARGE") from None
        self._sessions[function], self.cycles = session, session.cycles
        return result


class _Device25519(Device):
    """Its keys are 32 bytes and never numbers, and it has none of the calls of ecc.h."""

    _own_calls: str

    @property
    def _number(self) -> int:
        message = f"{self._curve.name} has only {self._own_calls}, the hashes and self_test"
        raise _refusal(Status.CURVE, f"{message}. Its private key is any 32 random bytes")

    def _key(self, key: _Bytes | int) -> Buffer:
        return _input(key, is_secret=True)


class X25519Device(_Device25519):
    _own_calls = "public_key, ecdh"

    def public_key(self, private_key: _Bytes | int) -> bytes:
        return self._make_32_bytes("x25519_public_key", self._key(private_key))

    def ecdh(self, private_key: _Bytes | int, peer: _Bytes, cofactor: bool = False) -> bytes:
        """`cofactor` changes nothing, since every private key is a multiple of it already."""
        return self._make_32_bytes("x25519", self._key(private_key), _input(peer))

    def _make_32_bytes(self, name: str, *inputs: Buffer) -> bytes:
        output = Buffer(bytes(curve25519.SIZE))
        self._shared(name, *self._with_sizes([output, *inputs]))
        return output.data


class Ed25519Device(_Device25519):
    _own_calls = "public_key, sign, verify"

    def public_key(self, private_key: _Bytes | int) -> bytes:
        return self._load_key(private_key)[1]

    def sign(
        self, private_key: _Bytes | int, digest: _Bytes, hash: str = "sha256", extra: _Bytes = b""
    ) -> bytes:
        """`digest` is the whole message. It first loads the key, and `cycles` leaves that out."""
        if hash != "sha256" or extra:
            raise _refusal(Status.HASH, "Ed25519 has its own hash, and takes no extra entropy")
        signature, message = Buffer(bytes(2 * curve25519.SIZE)), _input(digest)
        key, _ = self._load_key(private_key)
        words = *self._with_sizes([signature]), key, *self._with_sizes([message])
        self._shared("ed25519_sign", *words)
        return signature.data

    def _load_key(self, seed: _Bytes | int) -> tuple[Buffer, bytes]:
        key, public_key = Buffer(bytes(_ED25519_KEY_SIZE), True), Buffer(bytes(curve25519.SIZE))
        self._shared("ed25519_load_key", key, *self._with_sizes([public_key, self._key(seed)]))
        return key, public_key.data

    def _verify(self, public_key: Buffer, digest: Buffer, signature: Buffer) -> None:
        """`digest` is the whole message. A long one goes to the chip in pieces."""
        if len(digest.data) <= self._piece_size // 8:
            self._shared("ed25519_verify", *self._with_sizes([public_key, digest, signature]))
            return
        verifier = Buffer(bytes(_VERIFIER_SIZE))
        self._shared("ed25519_verify_start", verifier, *self._with_sizes([public_key, signature]))
        cycles = self._feed("ed25519_verify_update", verifier, digest.data, is_secret=False)
        try:
            self._shared("ed25519_verify_finish", verifier)
        finally:
            self.cycles += cycles


_CLASSES: dict[NamedCurve, type[Device]] = {
    curve25519.X25519: X25519Device,
    curve25519.ED25519: Ed25519Device,
}
_JOINED: dict[tuple[type[Device], type[Device]], type[Device]] = {
    (Device, own): own for own in _CLASSES.values()
}


def _joined(asked: type[Device], own: type[Device]) -> type[Device]:
    """A subclass of Device that changes how calls are made still gets the curve's own methods."""
    if issubclass(asked, own):
        return asked
    if (asked, own) not in _JOINED:
        _JOINED[asked, own] = type(asked.__name__, (asked, own), {})
    return _JOINED[asked, own]
