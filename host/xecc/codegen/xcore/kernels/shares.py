"""The kernels with which 2 to 8 cores share a product.

OP_I_of_N(buffer, a, b) sums the columns of core I, and merge_of_N(r, buffer) finishes. Those serve
a caller that makes the cores meet by itself. lead_OP_of_N(r, a, b, member) is all that the first
core does: it starts the others, sums its own columns, and reduces as theirs arrive.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from ...schedules import COLUMN_CORES
from . import cuts
from .builder import Array, Kernel, Word
from .columns import Style
from .cuts import FINE, Cut

# The words of an ecc_par_member (ecc_par_team.h).
_BUFFER = 0
_LINKS = 4

Define = Callable[[str, Sequence[Kernel]], tuple[str, int]]
"""Compiles the best variant under that name. Returns its symbol and its slots."""


def _each_of(symbols: Sequence[str]) -> Kernel:
    k = Kernel()
    for symbol in symbols:
        k.call(symbol, *k.arguments[:3])
    return k


def _start_helpers(k: Kernel, cores: int) -> Array:
    member = Array(k, k.arguments[3])
    for peer in range(1, cores):
        k.signal(member.load(_LINKS + peer))
    return member


def _lead_by_calls(cores: int, own: Sequence[str], merge: str) -> Kernel:
    k = Kernel()
    member = _start_helpers(k, cores)
    buffer = member.load(_BUFFER)
    for symbol in own:
        k.call(symbol, buffer, *k.arguments[1:3])
    for peer in range(1, cores):
        k.wait(member.load(_LINKS + peer))
    k.call(merge, k.arguments[0], buffer)
    return k


def _lead_in_line(cut: Cut, op: str, style: Style) -> Kernel:
    """Its own words never leave the registers, and it waits for a core when it needs its words.

    The reduction asks for every place before it stores any, so r may be an operand.
    """
    k, method, (first, *others) = Kernel(), cut.method, cut.ranges
    member = _start_helpers(k, len(cut.ranges))
    own = dict(zip(method.outputs(first), method.words(k, op, first, style), strict=True))
    arrived: dict[int, Array] = {}

    def words_at(place: int) -> Iterator[tuple[Word, int]]:
        yield from ((word, bits) for (at, bits), word in own.items() if at == place)
        for peer, columns in enumerate(others, 1):
            for index, (at, bits) in enumerate(method.outputs(columns), cut.offset(peer)):
                if at == place and peer not in arrived:
                    k.wait(member.load(_LINKS + peer))
                    arrived[peer] = arrived.get(peer - 1) or Array(k, member.load(_BUFFER))
                if at == place:
                    yield arrived[peer].load(index), bits

    method.finish(k, words_at)
    assert len(arrived) == len(others)
    return k


def define_all(chosen: Mapping[int, Cut], define: Define) -> dict[str, str]:
    """Defines each kernel once. Returns the symbol that serves for each of the names above."""
    symbols: dict[str, str] = {}
    wrappers: dict[tuple[str, ...], str] = {}  # by the kernels that each one calls
    for name, cut in chosen.items():
        field, method, label = (
            cut.method.field,
            cut.method,
            "fine" if name == FINE else f"cut{name}",
        )
        counts = [cores for cores in COLUMN_CORES if cuts.name_for(field, cores) == name]
        merge, _ = define(f"merge_{label}", [cuts.merge_kernel(cut)])
        symbols |= {f"merge_of_{cores}": merge for cores in counts}
        for op in method.ops:
            ranges = [
                define(
                    f"{op}_{label}_from_{columns.start}",
                    [
                        cuts.range_kernel(method, op, columns, cut.offset(i), s)
                        for s in method.styles
                    ],
                )
                for i, columns in enumerate(cut.ranges)
            ]
            for cores in counts:
                dealt = cuts.deal([slots for _, slots in ranges], cores)
                hands = dealt if name == FINE else [[i] for i in range(cores)]
                owned = [[ranges[i][0] for i in hand] for hand in hands]
                for index, own in enumerate(owned):
                    share = f"{op}_{index}_of_{cores}"
                    if len(own) != 1 and tuple(own) not in wrappers:
                        wrappers[tuple(own)], _ = define(share, [_each_of(own)])
                    symbols[share] = own[0] if len(own) == 1 else wrappers[tuple(own)]
                leads = (
                    [_lead_by_calls(cores, owned[0], merge)]
                    if name == FINE
                    else [_lead_in_line(cut, op, style) for style in method.styles]
                )
                symbols[f"lead_{op}_of_{cores}"], _ = define(f"lead_{op}_of_{cores}", leads)
    return symbols
