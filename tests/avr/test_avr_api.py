"""The public API on the ATmega128. It has to pass the same tests as on xCORE."""

import hashlib
import hmac
import random

import pytest

from library import test_pitfalls, test_vectors
from support import avr_session, long
from xecc import Device, EccError, curves
from xecc.base.errors import BuildError
from xecc.curves import api
from xecc.targets.firmware import Configuration

pytestmark = pytest.mark.usefixtures("avr_tools")


@pytest.fixture(scope="module", params=["P-192", "P-256", "K-163", "B-163"])
def curve(request):
    return curves.find(request.param)


@pytest.fixture(scope="module")
def device(curve):
    return Device(curve.name, target="atmega128")


cases = test_vectors.cases
test_the_scalars_at_each_end = test_pitfalls.test_the_scalars_at_each_end
test_entropy = test_pitfalls.test_entropy_is_reduced_and_must_be_long_enough
test_der = test_pitfalls.test_der_gains_and_loses_its_zero_byte
test_der_is_strict = test_pitfalls.test_der_is_strict
test_a_digest_is_cut_by_bits = test_pitfalls.test_a_digest_is_cut_by_bits
test_a_short_or_zero_digest = test_pitfalls.test_a_short_or_zero_digest_is_refused
test_verification = test_pitfalls.test_verification_meets_equal_and_opposite_points_and_infinity
test_an_x_above_n = test_pitfalls.test_an_x_above_n_is_reduced_and_r_is_not
test_bad_points = test_pitfalls.test_each_kind_of_bad_point_has_its_status
test_compressed_points = test_pitfalls.test_compressed_points
test_public_key_validation = test_vectors.test_public_key_validation
test_cofactor_diffie_hellman = test_vectors.test_cofactor_diffie_hellman
test_rfc_6979 = test_vectors.test_rfc_6979


@long
def test_every_curve_and_hash_in_one_image_passes_the_self_test():
    names = ("secp160r1", "P-192", "P-256", "K-163", "B-163")
    configuration = Configuration.of(map(curves.find, names), *api.ALL_HASHES)
    session = avr_session(configuration, "ecc_self_test")
    assert session.call("ecc_self_test") == api.Status.OK
    assert session.simulator.image.static_bytes <= 2  # the tables are in flash


@pytest.mark.parametrize("name", api.HASHES)
def test_hashes(name):
    device, data = Device(target="atmega128"), random.Random(1).randbytes(2200)
    assert device.hash(data, name) == hashlib.new(name, data).digest()
    assert device.hmac(data[:150], data[:9], name) == hmac.digest(data[:150], data[:9], name)


def test_what_the_chip_lacks_is_refused():
    with pytest.raises(EccError, match="has only secp160r1, P-192"):
        Device("P-384", target="atmega128")
    with pytest.raises(EccError, match="has one core"):
        Device(cores=4, target="atmega128")
    with pytest.raises(ValueError, match=r"choose from startkit, .*atmega128"):
        Device(target="uno")
    device = Device(target="atmega128")
    with pytest.raises(EccError, match="needs lib_ecc_par"):
        device.verify_batch([])
    for size in (3500, 5000):
        with pytest.raises(EccError, match="do not fit 4 KB"):
            device.hmac(b"key", bytes(size))
    assert device.hmac(b"key", b"") == hmac.digest(b"key", b"", "sha256")
    for macro, message in (("P384", "has only secp160r1"), ("PORTABLE", "is not for AVR")):
        with pytest.raises(BuildError, match=message):
            avr_session(Configuration((f"ECC_CONF_{macro}=1",)), "ecc_ecdh")
