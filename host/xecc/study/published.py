"""Figures from M. Albahri's thesis (2019) and from Byrne et al. (2007)."""

from __future__ import annotations

COMBA_CYCLES = {
    (8, False): (95, 149),
    (8, True): (1140, 129),
    (16, False): (214, 114),
    (16, True): (102, 129),
    (32, False): (139, 155),
    (32, True): (1402, 155),
}
"""Table 4.1: by word size and reduction, on one core and on two."""

FIXED_SCALAR_MICROSECONDS = {"0": 64, "1": 65, "2": 369, "3": 1518, "163-ones": 247_501}
"""Table 5.1, for GF(2^163)."""

BINARY_FIELD_CYCLES = {
    "K-163": 1_523_000,
    "K-233": 8_887_000,
    "K-283": 1_059_000,
    "K-409": 2_111_000,
    "K-571": 3_956_000,
}
"""Table 5.3. The first is table 5.1's row for k = 3."""

LADDER_CYCLES = {"secp128r1": 10_286, "P-192": 10_781, "P-256": 18_714, "P-384": 15_235}
"""Table 6.1, on six cores."""

STAGES = {
    "PA": (15, 8, 5, 5),
    "PD": (10, 6, 5, 5),
    "PA2": (7, 4, 3, 3),
    "Add": (13, 7, 6, 5),
    "PD-PD": (20, 10, 8, 8),
    "PD-PA": (25, 13, 9, 8),
    "PA2-PA2": (14, 7, 5, 5),
    "Add-PA2": (20, 11, 8, 7),
    "PD-PD-PD": (30, 16, 12, 11),
    "PD-PD-PA": (35, 18, 12, 11),
    "PD-PA-PD": (35, 18, 14, 11),
    "PA2-PA2-PA2": (21, 11, 9, 8),
    "Add-PA2-PA2": (27, 14, 10, 9),
    "PA2-Add-PA2": (27, 15, 10, 8),
}
"""Byrne et al., tables II (the first four) and V: multiplication stages for 1 to 4 multipliers."""
