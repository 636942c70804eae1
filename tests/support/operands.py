"""Operands built to stress carries, and what each field operation makes of them."""

import itertools
import random

from xecc.codegen.formulas.formula import Op
from xecc.curves import oracle

WORDS = [0, 0, 1, 2, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFF, 0xFFFF0000]


def patterned(limit, rng):
    """Words that are mostly all zeros, all ones or one step away, or the limit less those."""
    words = (rng.choice([*WORDS, rng.getrandbits(32)]) for _ in range(limit.bit_length() // 32 + 1))
    value = sum(word << 32 * i for i, word in enumerate(words)) % (1 << (limit - 1).bit_length())
    return rng.choice([value, value, -value]) % limit


def operand_pairs(field, count):
    limit, rng = field.order, random.Random(field.name)
    edges = [0, 1, 2, limit - 1, limit - 2, limit // 2, limit // 2 + 1, field.internal(1) % limit]
    yield from itertools.product(edges, edges)
    for _ in range(count):
        a, b = patterned(limit, rng), patterned(limit, rng)
        yield a, b
        if a:  # a product that comes out as a pattern stresses the last correction
            yield a, oracle.divide(field, field.internal(rng.choice([b, b, *edges])), a)


def expected(field, op, a, b):
    p = field.modulus
    if op in (Op.MUL, Op.SQR):
        product = oracle.mul(field, a, a if op is Op.SQR else b)
        return product if field.is_binary else product * pow(field.internal(1), -1, p) % p
    if field.is_binary:
        return {Op.ADD: a ^ b, Op.SUB: a ^ b, Op.COPY: a}.get(op)
    results = {Op.ADD: a + b, Op.SUB: a - b, Op.COPY: a, Op.SUB_TWICE: a - 2 * b}
    results[Op.THREE_HALVES] = 3 * a * (p + 1) // 2
    results[Op.NEGATE_IF] = -a if b % 2 else a  # the digit is the low byte of b
    return results[op] % p if op in results else None
