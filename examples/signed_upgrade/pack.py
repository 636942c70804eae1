"""Signs and packs the file that `xflash --upgrade` made. upgrade.h gives the format."""

from __future__ import annotations

import argparse
import hashlib
import struct
import sys
from pathlib import Path

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from xecc import curves
from xecc.base import files
from xecc.base.errors import ToolError
from xecc.curves import keyfiles

MAGIC = b"xeccUPG1"
HASH_SIZE, PAYLOAD_SIZE, DFU_BLOCK_SIZE = 32, 1024, 64
LARGEST_IMAGE = 16 << 20


def padded(image: bytes) -> bytes:
    """XMOS's DFU tool fills up a short last block, so the packed file must end with a whole one."""
    size = len(image)
    while (size + HASH_SIZE * -(-size // PAYLOAD_SIZE)) % DFU_BLOCK_SIZE:
        size += 1
    return image.ljust(size, b"\xff")


def pack(image: bytes, key: int, product: int, version: int) -> bytes:
    image, chunks, next_hash = padded(image), [], bytes(HASH_SIZE)
    for start in reversed(range(0, len(image), PAYLOAD_SIZE)):
        chunks.append(next_hash + image[start : start + PAYLOAD_SIZE])
        next_hash = hashlib.sha256(chunks[-1]).digest()
    manifest = struct.pack("<8s3I12x32s", MAGIC, product, version, len(image), next_hash)
    der = ec.derive_private_key(key, ec.SECP256R1()).sign(manifest, ec.ECDSA(hashes.SHA256()))
    signature = b"".join(half.to_bytes(32, "big") for half in utils.decode_dss_signature(der))
    return b"".join([manifest, signature, *reversed(chunks)])


def word(text: str) -> int:
    if not 0 <= (number := int(text, 0)) < 1 << 32:
        raise argparse.ArgumentTypeError(f"{text} does not fit 32 bits")
    return number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("--key", type=Path, required=True, help="the vendor's private P-256 key")
    parser.add_argument("--product", type=word, required=True)
    parser.add_argument("--version", type=word, required=True)
    parser.add_argument("-o", "--output", type=Path, required=True)
    given = parser.parse_args()
    files.check_writable(given.output, [given.image, given.key])
    image = files.read(given.image, LARGEST_IMAGE, "a flash image")
    if not image or image.startswith(MAGIC):
        raise ToolError(f"{given.image} is {'already packed' if image else 'empty'}")
    curve = curves.find("P-256")
    private = keyfiles.read_key(given.key, keyfiles.Role.PRIVATE, curve).private
    key = int.from_bytes(private or b"", "big")
    if not 0 < key < curve.n:
        raise ToolError(f"the key in {given.key} is not between 1 and the curve's order")
    files.write(given.output, pack(image, key, given.product, given.version))


if __name__ == "__main__":
    try:
        main()
    except ToolError as error:
        sys.exit(f"pack.py: {error}")
