"""CBMC proves the parsers, and finds planted faults. `make prove` takes every curve."""

import pytest

from support import copy_libraries, long, plant
from tools import cbmc
from xecc import curves
from xecc.base.errors import ToolError

SAFETY = [name for name, file in cbmc.HARNESSES.items() if file == "safety.c"]
OTHERS = [name for name in cbmc.HARNESSES if name not in SAFETY]
DER, ENCODING = "protocol/ecc_der.c", "protocol/ecc_encoding.c"
pytestmark = long


@pytest.fixture(scope="module", autouse=True)
def program():
    try:
        cbmc.command()
    except ToolError as error:
        pytest.skip(str(error))


@pytest.mark.parametrize("name", ["secp160r1", "P-256", "P-521", "K-233"])
def test_no_input_goes_out_of_bounds_or_overflows(name):
    """n is longer than p, as long, too long for DER's short lengths, and shorter than the field."""
    curve = curves.find(name)
    assert [fault for harness in SAFETY for fault in cbmc.faults(curve, harness)] == []


@pytest.mark.parametrize("harness", OTHERS)
def test_der_encoding_and_decoding_are_inverses(harness):
    assert cbmc.faults(curves.find("P-256"), harness) == []


@pytest.mark.parametrize(
    ("harness", "file", "right", "wrong", "cause"),
    [
        ("signatures_are_safe", DER, "input->size < 3", "input->size < 1", "outside object"),
        ("signatures_are_safe", DER, "> curve->order_size + 1U", "> 99", "ecc_words_from_bytes"),
        (
            "signatures_are_safe",
            DER,
            "capacity < wrapped_size(content)",
            "capacity < content",
            "w_ok",
        ),
        ("signatures_are_safe", DER, "|| pair.size) {", "|| pair.size || 1) {", "not reached"),
        ("spki_is_safe", DER, " || header + size > input->size", "", "overflow on unsigned"),
        ("spki_is_safe", DER, "bits.at + 1, bits.size - 1", "bits.at + 1, bits.size", "r_ok"),
        ("points_are_safe", ENCODING, "size == 1U + field->size", "size >= field->size", "r_ok"),
        ("conversions_are_big_endian", "field/ecc_words.c", "word >>= 8", "word >>= 7", "byte_of"),
        (
            "encoding_undoes_decoding",
            DER,
            " && digits.size == integer_size_var(curve, value)",
            "",
            "size",
        ),
        (
            "decoding_undoes_encoding",
            DER,
            "signature + curve.order_size, curve.order_size, s",
            "signature + curve.order_size, curve.order_size, r",
            "raw_again",
        ),
    ],
)
def test_a_planted_fault_is_found(tmp_path, harness, file, right, wrong, cause):
    plant(copy_libraries(tmp_path) / "lib_ecc/src" / file, right, wrong)
    assert cause in " ".join(cbmc.faults(curves.find("secp128r1"), harness, tmp_path))
