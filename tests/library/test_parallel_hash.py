"""ecc_par_hash_update(), whose cores exist only in xCORE assembly."""

import hashlib
import random

import pytest

from support import quick_and_long, run
from support.native import NativeDevice
from xecc import Device
from xecc.chips.xcore.chip import XS1, XS3
from xecc.chips.xcore.simulator import Stalls, Timing
from xecc.curves import api
from xecc.targets import xcore
from xecc.targets.firmware import Configuration

SIZES = (1, 63, 64, 65, 3, 127, 0, 128, 61, 200, 1024)
PROGRAM = """
#include <string.h>
#include "ecc_par.h"
static const uint16_t sizes[] = {%(sizes)s};
static const uint8_t data[] = {%(data)s}, expected[] = {%(expected)s};
int main(void) {
    ecc_hash_context context;
    uint8_t digest[sizeof expected];
    const uint8_t *next = data;
    if (ecc_hash_start(&context, %(hash)d)) return 1;
    for (unsigned i = 0; i < sizeof sizes / sizeof *sizes; next += sizes[i++]) {
        if (ecc_par_hash_update(&context, next, sizes[i], %(cores)d)) return 2;
    }
    if (ecc_hash_finish(&context, digest, sizeof digest)) return 3;
    if (memcmp(digest, expected, sizeof digest)) return 3;
    if (ecc_par_hash_update(&context, data, 64, 2) != ECC_ERROR_HASH) return 4;
    if (ecc_hash_start(&context, ECC_SHA256)) return 5;
    if (ecc_par_hash_update(&context, data, 64, 0) != ECC_ERROR_CORES) return 6;
    return ecc_hash_finish(&context, digest, 32) != ECC_ERROR_HASH; /* the failure sticks */
}
"""


@pytest.mark.parametrize(
    "case",
    quick_and_long(
        [("sha256", 2, XS1), ("sha256", 3, XS1), ("sha256", 9, XS1), ("sha256", 4, XS3)],
        [
            *(("sha256", 1, XS1), ("sha256", 2, XS3), ("sha256", 3, XS3)),
            *(("sha512", 3, XS1), ("sha512", 4, XS3), ("sha512", 2, XS3)),
        ],
    ),
    ids=lambda case: f"{case[0]}-{case[1]}-{case[2].name}",
)
def test_pieces_of_any_size_and_alignment_under_any_timing(write, case):
    name, cores, chip = case
    data = random.Random(cores).randbytes(sum(SIZES))
    arrays = {"sizes": SIZES, "data": data, "expected": hashlib.new(name, data).digest()}
    texts = {name: ",".join(map(str, values)) for name, values in arrays.items()}
    source = write("a.c", PROGRAM % {**texts, "cores": cores, "hash": api.HASHES[name]})
    options = ("ECC_CONF_SHA512=1",) if name == "sha512" else ()
    image = xcore.build([source], Configuration(options), chip=chip)
    for settings in ({}, {"stalls": Stalls(3, 2_000)}, {"timing": Timing(40, 50, 30, 64, 4)}):
        assert run(image, **settings).exit_status == 0


@pytest.mark.parametrize("name", api.HASHES)
def test_every_hash(name):
    data = random.Random(name).randbytes(700)
    for device in (Device(cores=2), Device(cores=4), NativeDevice(cores=4)):
        assert device.hash(data, name) == hashlib.new(name, data).digest()


@pytest.mark.parametrize("target", quick_and_long(["xcoreai"], ["startkit"]))
@pytest.mark.parametrize("name", api.HASHES)
def test_helpers_hash_for_the_nonce(name, target):
    """With enough extra data for whole blocks that lie in place."""
    digest, extra = bytes(range(1, 33)), bytes(range(256)) + b"odd"
    alone, helped = NativeDevice(), Device(cores=4, target=target)
    for more in (b"", extra):
        assert helped.sign(7, digest, name, more) == alone.sign(7, digest, name, more)
