"""The numbers of the C API, as its headers define them."""

from __future__ import annotations

from enum import IntEnum

HASHES = {"sha1": 1, "sha224": 2, "sha256": 3, "sha384": 4, "sha512": 5}
ALL_HASHES = tuple(f"ECC_CONF_{name.upper()}=1" for name in HASHES if name != "sha256")
STUDY = "ECC_CONF_STUDY=1"
UNKNOWN_CPU = "ECC_CONF_ACCEPT_UNKNOWN_CPU=1"
SPLITS = {"none": 0, "columns": 1, "stages": 2, "columns+stages": 3, "scheduled": 4}
SPLITS |= {"columns/forked": 5, "stages/forked": 6, "columns+stages/forked": 7}
PRODUCTS = {"comba-8": 8, "comba-16": 16, "comba-32": 32, "comb": 4}
CHAINS = {
    "double-add": 1,
    "double-add-always": 2,
    "euclid-chain": 3,
    "fibonacci": 4,
    "fibonacci-balanced": 5,
}
CHAIN_SIZE = 3208  # at least sizeof(ecc_study_chain)


class Status(IntEnum):
    OK = 0
    CURVE = 1
    HASH = 2
    NULL = 3
    OUTPUT_SIZE = 4
    KEY_SIZE = 5
    KEY_RANGE = 6
    POINT_ENCODING = 7
    POINT_NOT_ON_CURVE = 8
    POINT_ORDER = 9
    ENTROPY = 10
    DIGEST = 11
    SIGNATURE_ENCODING = 12
    SIGNATURE_MISMATCH = 13
    CORES = 14
    SELF_TEST = 15
    METHOD = 16
    STATE = 17
    NOISE = 18
    FAULT = 19
    CHANGED = 20
    BUSY = 21
    OVERLAP = 22
    MISMATCH = 23


class Size(IntEnum):
    PRIVATE_KEY = 1
    PUBLIC_KEY = 2
    COMPRESSED_KEY = 3
    SPKI = 4
    SHARED_SECRET = 5
    SIGNATURE = 6
    DER_SIGNATURE = 7
    ENTROPY = 8
    PREPARED_KEY = 9


CAUSES = {
    Status.CURVE: "the curve is unknown or not enabled",
    Status.HASH: "the hash is unknown or not enabled",
    Status.NULL: "a buffer is missing",
    Status.OUTPUT_SIZE: "the output cannot have that size",
    Status.KEY_SIZE: "the private key has the wrong size for the curve",
    Status.KEY_RANGE: "the private key is not in 1 to n - 1",
    Status.POINT_ENCODING: "the point is not rightly encoded for this curve",
    Status.POINT_NOT_ON_CURVE: "the point is not on the curve",
    Status.POINT_ORDER: "the point is infinity or outside the subgroup of order n",
    Status.ENTROPY: "the entropy is shorter than bits(n) + 64 bits, or all 00 or all FF",
    Status.DIGEST: "the digest is under 20 bytes or all zero",
    Status.SIGNATURE_ENCODING: "the signature is malformed, or a number in it is out of range",
    Status.SIGNATURE_MISMATCH: "the signature is not for this key and digest",
    Status.CORES: "too few cores were asked for or are free, or the split is not valid",
    Status.SELF_TEST: "a known-answer test failed",
    Status.METHOD: "the study method is unknown, or does not suit the curve or the call",
    Status.STATE: "the key, the verifier or the generator has not been set up",
    Status.NOISE: "the source of entropy failed a health test",
    Status.FAULT: "a result failed its own check",
    Status.CHANGED: "the message changed while it was being signed",
    Status.BUSY: "the ring oscillator, or a resource of the tile, is in use",
    Status.OVERLAP: "an output overlaps an input that is still needed",
    Status.MISMATCH: "the bytes differ",
}
