"""What steps and kernels cost on xCORE, in issue slots."""

from __future__ import annotations

from dataclasses import replace

from ...chips.xcore.chip import XS1, XS2, Chip
from ...curves import Field
from ..formulas.formula import FUSED, SELECTS, Op
from ..formulas.machine import Prices
from ..formulas.steps import Share
from .kernels import catalogue
from .kernels.dual import catalogue as dual

SCRIPT_PRICES = Prices(step=7, signal=3, wait=3, wake=-4, meeting=2, meeting_for_each=5)
"""Of the macros in ecc_script.h and ecc_par_script.h."""
LIST_PRICES = replace(SCRIPT_PRICES, step=24, signal=12, wait=10, wake=-20)
"""Of the study's interpreter, ecc_interpret_xcore.S."""
_HAND_OVER = 16
"""On average, since five points in six are not taken."""


def kernel_name(field: Field, op: Op) -> str:
    """One kernel serves every selection, and in a binary field a difference is a sum."""
    if op in SELECTS:
        return "select"
    return "add" if op is Op.SUB and field.is_binary else op.name.lower()


def chip_for(cores: int) -> Chip:
    """More cores than fill an XS1 tile gain only on the later chips."""
    return XS2 if cores > XS1.pipeline_depth else XS1


def kernel_slots(field: Field, op: Op, cores: int) -> int:
    if op is Op.HAND_OVER:
        return _HAND_OVER
    if op in FUSED and not (field.is_fused and chip_for(cores).has_dual_issue):
        return SCRIPT_PRICES.step + sum(kernel_slots(field, x, cores) for x in (FUSED[op], Op.SUB))
    whole = dual.of(field) if chip_for(cores).has_dual_issue else catalogue.of(field).whole
    return whole[catalogue.symbol(field, kernel_name(field, op))].slots


def share_slots(field: Field, op: Op, share: Share) -> int:
    kernel = "merge" if op is Op.REDUCE else f"{op.name.lower()}_{share.index}"
    return catalogue.of(field).share_slots(f"{kernel}_of_{share.count}")
