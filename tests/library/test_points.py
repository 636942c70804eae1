"""Reading SubjectPublicKeyInfo, and adding points."""

import pytest
from ecdsa import der

from support import every_curve
from xecc import Device, EccError, curves
from xecc.curves import oracle

P256 = curves.find("P-256")
EC_PUBLIC_KEY = der.encode_oid(1, 2, 840, 10045, 2, 1)


def spki(curve, point, algorithm=EC_PUBLIC_KEY, after_curve=b"", unused=b"\0", after_point=b""):
    named = der.encode_oid(*map(int, curve.oid.split(".")))
    bits = b"\3" + der.encode_length(len(unused + point)) + unused + point
    return der.encode_sequence(
        der.encode_sequence(algorithm, named, after_curve), bits, after_point
    )


def refusal(call, *arguments):
    with pytest.raises(EccError) as caught:
        call(*arguments)
    return caught.value.status.removeprefix("ECC_ERROR_")


@every_curve
def test_a_public_key_is_imported(curve):
    device, point = Device(curve.name), oracle.public_key(curve, 5)
    assert device.export_spki(point) == spki(curve, point)
    assert device.import_spki(spki(curve, point)) == point
    assert device.import_spki(spki(curve, device.compress_key(point))) == point


def test_anything_else_is_refused_for_its_cause():
    device, point = Device("P-256"), oracle.public_key(P256, 5)
    right = spki(P256, point)
    for data, cause in [
        *((right[:size], "POINT_ENCODING") for size in range(len(right))),
        (right + b"\0", "POINT_ENCODING"),
        (b"\x30\x81" + right[1:], "POINT_ENCODING"),
        (spki(P256, point, unused=b"\1"), "POINT_ENCODING"),
        (spki(P256, point, after_point=b"\5\0"), "POINT_ENCODING"),
        (spki(P256, point[:-1]), "POINT_ENCODING"),
        (spki(P256, b"\0"), "POINT_ORDER"),
        (spki(P256, point[:-1] + b"\0"), "POINT_NOT_ON_CURVE"),
        (spki(curves.find("secp256k1"), point), "CURVE"),
        (spki(P256, point, algorithm=der.encode_oid(1, 3, 101, 112)), "CURVE"),
        (spki(P256, point, after_curve=b"\5\0"), "CURVE"),
    ]:
        assert refusal(device.import_spki, data) == cause
    for at in range(len(right)):
        assert refusal(device.import_spki, right[:at] + bytes([right[at] ^ 8]) + right[at + 1 :])


@every_curve
def test_any_two_points_are_added(curve):
    device = Device(curve.name)
    five, nine, opposite = (oracle.public_key(curve, k) for k in (5, 9, curve.n - 5))
    assert device.add_points(five, nine) == oracle.public_key(curve, 14)
    assert device.add_points(five, device.compress_key(five)) == oracle.public_key(curve, 10)
    assert refusal(device.add_points, five, opposite) == "POINT_ORDER"
    assert refusal(device.add_points, five, b"\0") == "POINT_ORDER"
    assert (
        refusal(device.add_points, five[:-1] + bytes([five[-1] ^ 1]), nine) == "POINT_NOT_ON_CURVE"
    )
    for wrong in (b"\5" + nine[1:], b"\4" + b"\xff" * (len(nine) - 1), nine + b"\0"):
        assert refusal(device.add_points, five, wrong) == "POINT_ENCODING"


def test_both_sides_of_spake2_plus_find_one_point():
    """Each hides its share behind w0 times a known point, which the other takes off again."""
    device, x, y, w0 = Device("P-256"), 1111, 2222, 3333
    m, n = (device.compress_key(oracle.public_key(P256, k)) for k in (77, 88))

    def share(own, mask):
        return device.add_points(device.public_key(own), device.scalar_mul(w0, mask))

    def agreed(own, theirs, mask):
        negated = bytes([mask[0] ^ 1]) + mask[1:]
        return device.scalar_mul(own, device.add_points(theirs, device.scalar_mul(w0, negated)))

    assert agreed(x, share(y, n), n) == agreed(y, share(x, m), m) == oracle.public_key(P256, x * y)
