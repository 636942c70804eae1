"""Whether what the simulated chip does depends on the key, by comparing traces of several keys."""

from __future__ import annotations

import hashlib
import itertools
import os
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from .. import curves
from ..base.errors import ToolError
from ..chips.session import Buffer, Session
from ..chips.xcore.engine import Registers
from ..chips.xcore.simulator import Simulator
from ..codegen.formulas import groups
from ..curves import Curve, api, oracle
from ..targets import xcore
from ..targets.firmware import Configuration
from .plan import BYRNE_CORES, BYRNE_CURVE

VERDICTS = ("the same", "the same but for its length", "depends on the key")
"""The best first."""
KEYS = 4
_FUNCTIONS = ("ecc_study_recode", "ecc_par_study_follow")
_KERNELS = ("mul", "sqr", "add", "sub", "sub_twice", "three_halves", "select", "copy", "negate_if")
_RECODING_SLOTS = 400_000  # enough for the whole of any recoding that does not search


@dataclass(frozen=True)
class Trace:
    recoding: bytes
    """A digest of the address and time of each instruction."""
    operations: Sequence[str]
    """For each core, a letter for each field operation."""


def compare(first: str, second: str) -> str:
    """One sequence differs from another only in length if a stretch in its middle is left out."""
    if first == second:
        return VERDICTS[0]
    shared = [os.path.commonprefix([first[::way], second[::way]]) for way in (1, -1)]  # noqa: RUF071
    return VERDICTS[1 if sum(map(len, shared)) >= min(len(first), len(second)) else 2]


def trace(curve: Curve, method: str, size: int, cores: int, key: int) -> Trace:
    image = xcore.callable_image(Configuration.of([curve], api.STUDY), *_FUNCTIONS)
    simulator = Simulator(image)
    session, chain = Session(simulator), Buffer(bytes(api.CHAIN_SIZE))
    simulator.start_trace(_RECODING_SLOTS)
    scalar = Buffer(curve.scalar_bytes(key)), curve.scalar_size
    session.call(_FUNCTIONS[0], curve.number, chain, *scalar, api.CHAINS[method], size)
    recoding = hashlib.sha256(simulator.end_trace_as_bytes()).digest()

    letters: dict[int, list[str]] = {id(thread): [] for thread in simulator.threads}

    def note(letter: str, _: Simulator, thread: Registers) -> bool:
        letters[id(thread)].append(letter)
        return False

    for letter, kernel in zip("MSasthxcn", _KERNELS, strict=True):
        simulator.watch(image.address(f"ecc_{curve.field.name}_{kernel}"), partial(note, letter))
    point = oracle.public_key(curve, 1)
    result, base = Buffer(bytes(len(point))), Buffer(point)
    session.call(_FUNCTIONS[1], curve.number, result, len(point), chain, base, len(point), cores)
    if result.data != oracle.public_key(curve, key):
        raise ToolError(f"wrong result from {method} in groups of {size} on {cores} cores")
    return Trace(recoding, ["".join(found) for found in letters.values()])


def judge(method: str) -> tuple[str, list[str]]:
    """The method, with the worst verdicts on its recoding and on its field operations."""
    curve, rng = curves.find(BYRNE_CURVE), random.Random(method)
    keys = [rng.randrange(curve.n // 2, curve.n) >> shift % 2 for shift in range(KEYS)]
    recodings, operations = [VERDICTS[0]], [VERDICTS[0]]
    for size, cores in itertools.product(groups.SUFFIXES, (1, BYRNE_CORES[-1])):
        traces = [trace(curve, method, size, cores, key) for key in keys]
        for a, b in itertools.combinations(traces, 2):
            recodings += VERDICTS[2:] if a.recoding != b.recoding else []
            operations += map(compare, a.operations, b.operations)
    return method, [max(found, key=VERDICTS.index) for found in (recodings, operations)]
