"""Reads a digest that was made elsewhere."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from .. import api
from . import labelled, notations, texts
from .advice import Advice
from .notations import Bytes
from .source import RefusalError, opened

_BY_SIZE = {hashlib.new(name).digest_size: name for name in api.HASHES}
_SIZES = {name: size for size, name in _BY_SIZE.items()}
_SIZES |= {f"sha3{8 * size}": size for size in _BY_SIZE} | {"sha512/224": 28, "sha512/256": 32}


@dataclass(frozen=True)
class Digest:
    data: bytes

    @property
    def hash(self) -> str:
        """The library's hash of this length."""
        return _BY_SIZE[len(self.data)]


def read_digest(path: Path, hash: str = "sha256") -> Digest:
    """`hash` is only for the advice in a refusal."""
    with opened(path, "a digest", Advice.MAKE_DIGEST, hash=hash) as source:
        texts.refuse_a_key(source.text)
        line = labelled.recognise(source.text) if source.text else None
        if line and line.is_signature:
            raise RefusalError(line.kind, "Check the order of the arguments")
        found = Bytes(line.data(), "hexadecimal") if line else notations.decode(source)
        if line and _SIZES.get(line.algorithm, len(found.data)) != len(found.data):
            raise RefusalError(f"{found}, and {line.algorithm} gives {_SIZES[line.algorithm]}")
        if len(found.data) not in _BY_SIZE:
            sizes = ", ".join(map(str, _BY_SIZE))
            raise RefusalError(f"{found}, and no hash that is taken has that length ({sizes})")
        return Digest(found.data)
