"""The kernels of GF(p).

P-192 and P-256 are in Park et al.'s range-shifted representation: n bytes stand for a number with
its point in the middle. That is Montgomery's form with a radix of 2^(4n). A product then overflows
by half its length at each end, and its Karatsuba terms fold into the range without ever being
put together.
"""

from __future__ import annotations

from ...curves import Field
from . import modular
from .builder import ZERO, Byte, Flipped, Kernel, Number, padded
from .products import halves, middle, product


def _shifted_product(k: Kernel, total: modular.Sum, a: Number, b: Number) -> None:
    """With L = (L0, L1) and H = (H0, H1) in halves, the product over W is

        L0 / W + (L0 + L1 + H0) + (L1 + H0 + H1) W + H1 W^2 + M.

    Folding the two ends adds L0 W and H1, among others, so both brackets become one sum, T.
    """
    (a0, a1), half = halves(a), len(a) // 2
    b0, b1 = (a0, a1) if a is b else halves(b)
    t = padded([], half + 1)
    order = k.choose("order", ("LHM", "HLM", "MLH", "MHL", "LMH", "HML"))
    for name in order:
        if name == "M":
            total.add_negated_if(*middle(k, a, b, ""))
            continue
        low, high = halves(product(k, a0, b0, name) if name == "L" else product(k, a1, b1, name))
        end, outside, in_t = (low, -half, half) if name == "L" else (high, 2 * half, 0)
        total.add(end, outside)
        total.add(end, in_t, sign=-1)
        how = k.choose(f"{name} into T", ("low first", "high first", "together"))
        if how == "together":
            t = k.add(t, k.add([*low, ZERO], high))
        else:
            t = k.add(k.add(t, low), high) if how == "low first" else k.add(k.add(t, high), low)
        if name == order.replace("M", "")[-1]:
            for offset in (0, half):
                total.add(t[:-1], offset)
                total.add_small(t[-1], offset + half)
            if name != order[-1] and k.prefers("compress"):
                total.compress()


def mul(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    total = modular.Sum(k, field)
    if field.radix_bits:
        _shifted_product(k, total, a, b)
    else:
        total.add(product(k, a, b, ""))
    return total.by_estimate() if field.radix_bits else total.at_once()


def sqr(k: Kernel, field: Field, a: Number) -> list[Byte]:
    return mul(k, field, a, a)


def add(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    return modular.settled(k, field, k.add([*a, ZERO], b))


def sub(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    return modular.add_modulus_if(k, field, k.sub(a, b), k.carry_mask())


def sub_twice(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    return sub(k, field, sub(k, field, a, b), b)


def _mask_if_odd(k: Kernel, x: Byte) -> Byte:
    k.do("lsr", x)
    return k.carry_mask()


def three_halves(k: Kernel, field: Field, a: Number, _: Number) -> list[Byte]:
    p = k.masked(modular.constant(k, field.modulus, field.size), _mask_if_odd(k, a[0]))
    even = k.add(a, p)
    return add(k, field, [k.do("ror", byte) for byte in reversed(even)][::-1], a)


def negate_if(k: Kernel, field: Field, a: Number, b: Number) -> list[Byte]:
    """b is the digit. Complementing a and taking away -1 borrows unless a is 0."""
    mask = _mask_if_odd(k, b[0])
    return sub(k, field, [Flipped(sources=(byte, mask)) for byte in a], [mask] * len(a))
