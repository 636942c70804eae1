"""The cases that `xecc study` times."""

from __future__ import annotations

from .. import api, curves
from ..bench.cases import GROUPED, SPLITS, Case, select
from ..bench.workloads import FIXED_SCALARS
from . import published

COMBA_CORES = (1, 2, 4)
LD_CORES = 4
BYRNE_CURVE = "P-192"
BYRNE_CORES = (1, 2, 3, 4)
LADDER_PARTS = ("point-double", "coz-add", "coz-addc")
THESIS_CORES = 6


def cases() -> list[Case]:
    binary = list(map(curves.find, published.BINARY_FIELD_CYCLES))
    prime, byrne = list(map(curves.find, published.LADDER_CYCLES)), [curves.find(BYRNE_CURVE)]
    products = [*api.PRODUCTS, "default", "comba"]
    chosen = [
        *select(binary[:1], ["field-mul", "poly-mul"], products, cores=COMBA_CORES),
        *select(binary, ["point-double", "point-add"], [], ["stages", "scheduled"], [1, LD_CORES]),
        *select(binary, FIXED_SCALARS, ["double-add"], ["stages"], [1, LD_CORES]),
        *select(binary, FIXED_SCALARS[-1:], ["double-add"], ["scheduled"], [LD_CORES]),
        *select(prime, ["scalar-mul"], ["ladder"], SPLITS, range(1, 9)),
        *select(prime, ["field-mul"], ["default", "comba"], cores=[1, THESIS_CORES]),
        *select(prime, LADDER_PARTS, [], ["stages", "columns+stages"], [1, THESIS_CORES]),
        *select(byrne, ["scalar-mul"], ["default", *GROUPED], cores=BYRNE_CORES),
        *select(byrne, ["recode"], list(api.CHAINS), cores=[1]),
    ]
    return list(dict.fromkeys(chosen))
