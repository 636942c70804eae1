"""The cases that `xecc study` times."""

from __future__ import annotations

from .. import curves
from ..bench.cases import Case, select
from ..bench.table import FORKED, LASTING, LISTED
from ..bench.workloads import FIXED_SCALARS
from ..curves import api
from . import published

COMBA_CORES = (1, 2, 4)
LD_CORES = 4
BYRNE_CURVE = "P-192"
BYRNE_CORES = (1, 2, 3, 4)
LADDER_PARTS = ("point-double", "coz-add", "coz-addc")
THESIS_CORES = 6
STAGES = ("stages", "stages/forked")
LD_SPLITS = (*LASTING, "stages/forked")
LADDER_CORES = (1, 2, 3, 4, THESIS_CORES, 8)
FORKED_LADDER_CORES = (1, 2, 4, THESIS_CORES)


def is_timed(split: str, cores: int) -> bool:
    """Only columns use more cores than fill the tile. The thesis's count is tried all the same."""
    return cores <= THESIS_CORES or split == "columns"


def cases() -> list[Case]:
    binary = list(map(curves.find, published.BINARY_FIELD_CYCLES))
    prime, byrne = list(map(curves.find, published.LADDER_CYCLES)), [curves.find(BYRNE_CURVE)]
    products = [*api.PRODUCTS, "default", "comba"]
    chosen = [
        *select(binary[:1], ["field-mul", "poly-mul"], products, ["none", "columns"], COMBA_CORES),
        *select(binary[:1], ["field-mul", "poly-mul"], products, ["columns/forked"], [LD_CORES]),
        *select(binary, ["point-double", "point-add"], [], LD_SPLITS, [1, LD_CORES]),
        *select(binary, FIXED_SCALARS, ["double-add"], ["stages"], [1, LD_CORES]),
        *select(binary, FIXED_SCALARS[-1:], ["double-add"], LD_SPLITS, [1, LD_CORES]),
        *select(prime, ["scalar-mul"], ["ladder"], LASTING, LADDER_CORES),
        *select(prime, ["scalar-mul"], ["ladder"], FORKED, FORKED_LADDER_CORES),
        *select(prime, ["field-mul"], [], ["columns", "columns/forked"], [1, LD_CORES]),
        *select(prime, LADDER_PARTS, [], STAGES, [1, LD_CORES]),
        *select(prime, ["field-reduce", "field-mul"], ["default", "nist"], cores=[1]),
        *select(binary[:1], ["field-sqr", "field-add"], ["default", "bitwise"], cores=[1]),
        *select(byrne, ["scalar-mul"], ["default", *LISTED], cores=BYRNE_CORES),
        *select(byrne, ["recode"], list(api.CHAINS), cores=[1]),
    ]
    return [case for case in dict.fromkeys(chosen) if is_timed(case.split, case.cores)]
