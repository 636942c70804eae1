"""Every xCORE kernel of a field, compiled."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ....curves import Field, FieldKind
from ...stored import Stored
from . import binary, columns, cuts, f25519, interleaved, loops, prime, shares
from .builder import Kernel
from .compiled import CHOICES, Compiled, compile_best
from .cuts import Cut

_CUTS = Stored(Path(__file__).with_name("cuts.json"))
"""For each field, by the cut's name: the index of its method, and then its bounds."""

LARGE_WORDS = 13
"""From here up, the table scan is a loop, which leaves more of a startKIT to spare."""


@dataclass(frozen=True)
class Kernels:
    """By symbol."""

    whole: Mapping[str, Compiled]
    shared: Mapping[str, Compiled]
    shares: Mapping[str, str]
    """The symbol of each name that shares.py describes."""
    cuts: Mapping[int, Cut]

    def share_slots(self, name: str) -> int:
        return self.shared[self.shares[name]].slots


_compiled: dict[Field, Kernels] = {}


def symbol(field: Field, kernel: str) -> str:
    return f"ecc_{field.name}_{kernel}"


def variants(
    field: Field, callee: Callable[[str], str], is_dual: bool = False
) -> dict[str, list[Kernel]]:
    """The ways to write each whole kernel of a prime or a binary field."""
    found = (binary.variants if field.is_binary else prime.variants)(field, callee, is_dual)
    if not field.is_binary and "strip" not in found and interleaved.suits(field):
        for name, more in interleaved.variants(field, is_dual).items():
            found[name] += more
    return found


def _compile(field: Field, afresh: str | None = None) -> Kernels:
    """The searches are run again for the symbols that start with ecc_`afresh`."""

    def is_kept(name: str) -> bool:
        return afresh is None or not f"{field.name}_{name}".startswith(afresh)

    choices, known_cuts = CHOICES.get(field.name) or {}, _CUTS.get(field.name) or {}
    done: dict[str, Compiled] = {}

    def define(name: str, variants: Sequence[Kernel], is_hasty: bool = False) -> tuple[str, int]:
        known = choices.get(name, ()) if is_kept(name) else ()
        done[symbol(field, name)] = best = compile_best(variants, done, known, is_hasty=is_hasty)
        return symbol(field, name), best.slots

    def cut(name: int) -> Cut:
        if str(name) not in known_cuts or not is_kept("cuts"):
            return cuts.search(field, name)
        method, *bounds = known_cuts[str(name)]
        return Cut(columns.methods_for(field)[method], tuple(bounds))

    if field.kind is FieldKind.F25519:
        for name, ways in f25519.variants().items():
            define(name, ways)
        return Kernels(done, {}, {}, {})
    for name, ways in variants(field, lambda name: symbol(field, name)).items():
        define(name, ways)
    if not field.is_binary:
        done[symbol(field, "scatter")] = loops.scatter(field.words)
    if field.words >= LARGE_WORDS:
        done[symbol(field, "gather")] = loops.gather(field.words)
    whole, chosen = dict(done), {name: cut(name) for name in cuts.names(field)}
    names = shares.define_all(chosen, lambda name, v: define(name, v, is_hasty="fine" in name))
    return Kernels(
        whole, {s: kernel for s, kernel in done.items() if s not in whole}, names, chosen
    )


def of(field: Field) -> Kernels:
    if field not in _compiled:
        _compiled[field] = _compile(field)
    return _compiled[field]


def prepare(
    fields: Sequence[Field],
    afresh: str | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> None:
    """Compiles them on all of this computer's cores."""
    todo = sorted((f for f in fields if f not in _compiled), key=lambda field: -field.words)
    with ProcessPoolExecutor() as pool:
        results = zip(todo, pool.map(_compile, todo, [afresh] * len(todo)), strict=True)
        for count, (field, kernels) in enumerate(results, 1):
            _compiled[field] = kernels
            report(f"[{count}/{len(todo)}] xCORE kernels of {field.name}")


def search(fields: Sequence[Field], only: str) -> None:
    """Tries every way again for the kernels whose names start with `only`, such as p256_sqr."""
    _compiled.clear()
    prepare(fields, only)
    choices, bounds = {}, {}
    for field in fields:
        made, prefix, methods = of(field), symbol(field, ""), columns.methods_for(field)
        every = {**made.whole, **made.shared}
        choices[field.name] = {s.removeprefix(prefix): k.choice for s, k in every.items()}
        bounds[field.name] = {n: [methods.index(c.method), *c.bounds] for n, c in made.cuts.items()}
    CHOICES.replace(choices)
    _CUTS.replace(bounds)
