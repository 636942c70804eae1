"""Writes the commonest runs of AVR instructions as the macros of ecc_avr_idioms.h, one a line.

That takes a fifth off the text, and shows a multiply-accumulate as the one step that it is.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from .. import text

_IDIOMS = {
    r"mul (\S+)\nmovw (r\d+),r0": r"mulw \2,\1",
    r"mul (\S+)\nadd (r\d+),r0\nadc (r\d+),r1": r"mac \2,\3,\1",
    r"ldd (r\d+),(\S+)\n(adc|sbc|eor) (r\d+),\1": r"\3m \4,\1,\2",
    r"(adc|sbc|eor) (r\d+),(r\d+)\nstd (\S+),\2": r"\1s \2,\3,\4",
}
_CARRY_CHAIN = re.compile(r"^adc \S+(?:\nadc \S+){1,7}$", re.MULTILINE)


def shortened(lines: Iterable[str]) -> list[str]:
    joined = "\n".join(text.with_idioms(lines, _IDIOMS))
    chains = _CARRY_CHAIN.sub(lambda run: "chain" + run[0][3:].replace("\nadc ", ","), joined)
    return chains.splitlines()
