"""The one place where the bytes of a user's file become text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import webencodings


def decode_stream(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, or the UTF-16 that a byte-order mark names. A byte that fits neither gives U+FFFD."""
    pieces: Iterator[str] = webencodings.iter_decode(chunks, "utf-8")[0]
    return pieces


def decode(data: bytes) -> str:
    return "".join(decode_stream([data]))
