"""Every whole kernel of a field, compiled for XS2 and XS3."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor

from .....curves import Field, FieldKind
from .. import binary, catalogue, f25519, fused, loops, moves, prime
from ..builder import Kernel
from ..catalogue import LARGE_WORDS, symbol
from ..compiled import Compiled
from . import borrowed
from .compiled import CHOICES, Setting, compile_best

_compiled: dict[Field, Mapping[str, Compiled]] = {}


def _variants(field: Field) -> dict[str, list[Kernel]]:
    """C may call `reduce` on any words, so the kernels that call it get one of their own."""
    if field.kind is FieldKind.F25519:
        return f25519.variants()
    n, inner = field.words, "reduce_aligned" if field.words % 2 == 0 else "reduce"

    def callee(name: str) -> str:
        return symbol(field, inner if name == "reduce" else name)

    found = (binary.variants if field.is_binary else prime.variants)(field, callee, is_dual=True)
    if "strip" in found:
        found = {inner: found["reduce"]} | found
    elif not field.is_binary:
        found["scatter"] = [moves.scatter(n, size) for size in (min(n, 2), 4, 6) if size <= n]
        for name, more in fused.variants(field).items() if fused.suits(field) else ():
            found[name] += more
    if n >= LARGE_WORDS:
        del found["gather"]
    return found


def setting_for(field: Field, kernel: str) -> Setting:
    """Elements of an even number of words lie at multiples of 8 (ECC_ALIGNS_ELEMENTS)."""
    return Setting("" if field.words % 2 else {"reduce": "", "convolve": "ab"}.get(kernel, "rab"))


def _compile(field: Field, effort: int = 0, only: str = "") -> dict[str, Compiled]:
    choices, done = CHOICES.get(field.name) or {}, dict[str, Compiled]()
    for name, variants in _variants(field).items():
        setting, is_wanted = setting_for(field, name), f"{field.name}_{name}".startswith(only)
        done[symbol(field, name)] = compile_best(
            variants, done, setting, choices.get(name, ()), effort * is_wanted
        )
    for name, loop in (("gather", loops.gather), ("scatter", loops.scatter)):
        if symbol(field, name) in catalogue.of(field).whole.keys() - done.keys():
            done[symbol(field, name)] = borrowed.for_either_mode(loop(field.words))
    return done


def of(field: Field) -> Mapping[str, Compiled]:
    """By symbol."""
    if field not in _compiled:
        _compiled[field] = _compile(field)
    return _compiled[field]


def search(fields: Sequence[Field], effort: int, only: str) -> None:
    """For the kernels whose names start with `only`, such as p256_sqr."""
    with ProcessPoolExecutor() as pool:
        made = pool.map(_compile, fields, [effort] * len(fields), [only] * len(fields))
        _compiled.update(zip(fields, made, strict=True))
    CHOICES.update(
        {
            field.name: {s.removeprefix(symbol(field, "")): k.choice for s, k in of(field).items()}
            for field in fields
        }
    )
