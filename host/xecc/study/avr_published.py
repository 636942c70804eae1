"""The published figures for 8-bit AVRs, by our names for the curve and the operation."""

from __future__ import annotations

CYCLES = {
    ("P-192", "field-mul"): 2_958,
    ("P-192", "scalar-mul"): 8_620_000,
    ("P-256", "field-mul"): 5_355,
    ("P-256", "field-sqr"): 3_691,
    ("P-256", "field-add"): 390,
    ("P-256", "field-inv"): 1_031_682,
    ("P-256", "scalar-mul"): 20_980_000,
    ("secp160r1", "field-mul"): 3_177,
    ("secp160r1", "scalar-mul"): 10_086_676,
    ("p168", "field-mul"): 3_338,
    ("p168", "scalar-mul"): 10_534_273,
    ("oef176", "field-mul"): 4_188,
    ("oef176", "scalar-mul"): 13_830_892,
    ("gf167", "field-mul"): 5_490,
    ("gf167", "field-sqr"): 663,
    ("gf167", "scalar-mul"): 6_100_462,
    ("K-163", "keygen"): 4_208_000,
}

CODE_BYTES = {
    ("P-192", "scalar-mul"): 26_000,
    ("P-256", "scalar-mul"): 17_776,
    ("secp160r1", "scalar-mul"): 7_700,
    ("p168", "scalar-mul"): 9_600,
    ("oef176", "scalar-mul"): 9_800,
    ("gf167", "scalar-mul"): 11_000,
}

LADDER_NOTE = (
    "In odd characteristic our x-ladder takes 12M + 5S a bit, and Kargl et al.'s 14M + 5S."
)
LADDER_EXTRA_PRODUCTS = 2
