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

CHAIN_STATISTICS = {
    "Euclidean chain, random g": "7,000 by Knuth and Yao; 2,500 in practice",
    "Euclidean chain, g near k / phi": "1,100",
    "values of g tried for a chain of 320": "30",
    "values of g tried for a chain of 270": "over 45,000",
    "Zeckendorf digits": "230",
    "Zeckendorf digits that are set": "64",
}
"""Byrne et al., sections II-C and II-D: means for keys of 160 bits."""

TABLE_V = {
    "PA": ((15, 103), (8, 82), (5, 73), (5, 73)),
    "PD": ((10, 102), (6, 90), (5, 87), (5, 87)),
    "PA2": ((7, 63), (4, 54), (3, 51), (3, 51)),
    "Add": ((13, 93), (7, 75), (6, 72), (5, 69)),
    "PD-PD": ((20, 204), (10, 174), (8, 168), (8, 164)),
    "PD-PA": ((25, 205), (13, 189), (9, 157), (8, 154)),
    "PA2-PA2": ((14, 126), (7, 105), (5, 87), (5, 87)),
    "Add-PA2": ((20, 156), (11, 129), (8, 120), (7, 117)),
    "PD-PD-PD": ((30, 306), (16, 264), (12, 252), (11, 249)),
    "PD-PD-PA": ((35, 307), (18, 256), (12, 238), (11, 235)),
    "PD-PA-PD": ((35, 307), (18, 256), (14, 244), (11, 235)),
    "PA2-PA2-PA2": ((21, 189), (11, 154), (9, 153), (8, 150)),
    "Add-PA2-PA2": ((27, 219), (14, 180), (10, 168), (9, 165)),
    "PA2-Add-PA2": ((27, 219), (15, 183), (10, 168), (8, 162)),
}
"""Byrne et al., for 1 to 4 multipliers: (s, c) is s stages of products, in s b + c clocks for a
field of b bits. Where the table prints two figures for one group, this has the lower."""

FIELD_OPERATIONS = {"field-mul": (318, 5.0), "field-sqr": (353, 5.648), "field-add": (96, 1.536)}
"""The thesis's table 5.2, for GF(2^163): "cycles" and microseconds, alone or beside others."""
