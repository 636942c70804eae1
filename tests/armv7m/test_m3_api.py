"""The public API on the Cortex-M3. test_vectors.py has the conformance sample."""

import hashlib
import hmac
import random

import pytest

from library import test_pitfalls
from support import armv7m, long
from xecc import Device, EccError, curves
from xecc.chips.session import Buffer
from xecc.curves import api
from xecc.targets.firmware import Configuration


@pytest.fixture(scope="module", params=["P-192", "P-256", "K-163", "B-163", "K-233", "secp256k1"])
def curve(request):
    return curves.find(request.param)


@pytest.fixture(scope="module")
def device(curve):
    return Device(curve.name, target="cortex-m3")


test_the_scalars_at_each_end = test_pitfalls.test_the_scalars_at_each_end
test_entropy = test_pitfalls.test_entropy_is_reduced_and_must_be_long_enough
test_der = test_pitfalls.test_der_gains_and_loses_its_zero_byte
test_a_digest_is_cut_by_bits = test_pitfalls.test_a_digest_is_cut_by_bits
test_verification = test_pitfalls.test_verification_meets_equal_and_opposite_points_and_infinity
test_an_x_above_n = test_pitfalls.test_an_x_above_n_is_reduced_and_r_is_not
test_bad_points = test_pitfalls.test_each_kind_of_bad_point_has_its_status
test_compressed_points = test_pitfalls.test_compressed_points


@long
def test_fields_with_and_without_kernels_share_an_image():
    names = ("secp160r1", "P-192", "P-256", "K-163", "B-233", "K-283")
    configuration = Configuration.of(map(curves.find, names), *api.ALL_HASHES)
    session = armv7m.session(configuration, "ecc_self_test", compiler="gcc -Os")
    assert session.call("ecc_self_test") == api.Status.OK
    assert {"ecc_p256_apply", "ecc_portable_apply"} <= session.simulator.image.addresses.keys()
    assert session.simulator.image.static_bytes == 0


def test_hashes():
    device, data = Device(target="cortex-m3"), random.Random(1).randbytes(2200)
    for name in api.HASHES:
        assert device.hash(data, name) == hashlib.new(name, data).digest()
        assert device.hmac(data[:150], data[:9], name) == hmac.digest(data[:150], data[:9], name)


def test_what_the_chip_lacks_is_refused():
    with pytest.raises(EccError, match="has one core"):
        Device(cores=4, target="cortex-m3")
    with pytest.raises(EccError, match="do not fit 96 KB"):
        Device(target="cortex-m3").hmac(b"key", bytes(96 << 10))


def test_the_c_librarys_moves_at_every_alignment():
    names = ("memcpy", "memmove", "memset", "memcmp", "strlen")
    session, data = armv7m.session(Configuration.of([curves.find("P-256")]), *names), b"abcdefghijk"
    for shift in range(4):
        for size in (0, 1, 4, 7, 10):
            to = Buffer(bytes(11), misalignment=shift)
            assert session.call("memcpy", to, Buffer(data), size) == to.address
            assert to.data == data[:size].ljust(11, b"\0")
            assert session.call("strlen", to) == size
            assert session.call("memcmp", to, Buffer(data), size) == 0
            assert session.call("memcmp", to, Buffer(data), size + 1) >> 31
            session.call("memset", to, 0x1A5, size)
            assert to.data == (b"\xa5" * size).ljust(11, b"\0")
    for up, moved in ((0, b"bcdefgghijk"), (1, b"aabcdefhijk")):
        session.call("strlen", whole := Buffer(data + b"\0"))
        session.call("memmove", whole.address + up, whole.address + 1 - up, 6, whole)
        assert whole.data[:11] == moved
