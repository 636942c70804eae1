"""Every whole kernel of a field, compiled for XS2 and XS3."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from .....curves import Field, FieldKind
from .. import catalogue, f25519, loops, moves
from ..builder import Kernel
from ..catalogue import LARGE_WORDS, symbol
from ..compiled import Compiled
from . import borrowed
from .compiled import CHOICES, Setting, compile_best

_compiled: dict[Field, Mapping[str, Compiled]] = {}


def _variants(field: Field) -> dict[str, list[Kernel]]:
    if field.kind is FieldKind.F25519:
        return f25519.variants()
    n, found = field.words, catalogue.variants(field, partial(symbol, field), is_dual=True)
    if not field.is_binary and n < LARGE_WORDS:
        found["scatter"] = [moves.scatter(n, size) for size in (min(n, 2), 4, 6) if size <= n]
    if n >= LARGE_WORDS:
        del found["gather"]
    return found


def setting_for(field: Field, kernel: str) -> Setting:
    """Elements of an even number of words lie at multiples of 8 (ECC_ALIGNS_ELEMENTS)."""
    return Setting("" if field.words % 2 else {"reduce": "", "convolve": "ab"}.get(kernel, "rabc"))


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
