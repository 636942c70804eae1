"""Each bit of a term as a polynomial over GF(2), in the bits of the inputs.

That form is unique, so two functions are the same exactly if their polynomials are. A product in
a binary field has only monomials a_i b_j. That says that it is bilinear, and their coefficients are
its values on a basis.

A polynomial is a set of monomials. Each input bit has a prime, and a monomial is the product of its
bits' primes. As x^2 = x, two monomials multiply to their least common multiple.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set

from . import terms
from .terms import Kind, Term, UnprovedError, Word

Bit = Set[int]
Bits = Sequence[Bit]
"""From the lowest. Those that are missing are zero."""

_ZERO: Bit = frozenset()
_ONE: Bit = frozenset([1])
_MOST_MONOMIALS = 256  # in one product of bits; no kernel comes near
_primes = (n for n in itertools.count(2) if all(n % d for d in range(2, math.isqrt(n) + 1)))


@functools.cache
def _input_bit(name: str, place: int) -> Bit:
    return frozenset([next(_primes)])


def _add_product(to: set[int], x: Bit, y: Bit) -> None:
    if len(x) * len(y) > _MOST_MONOMIALS and _ONE not in (x, y):
        raise UnprovedError("its bits are far from bilinear")
    for first in x:
        for second in y:
            if (monomial := math.lcm(first, second)) in to:
                to.remove(monomial)
            else:
                to.add(monomial)


def _times(x: Bit, y: Bit) -> Bit:
    _add_product(made := set[int](), x, y)
    return made


def _plus(x: Bit, y: Bit) -> Bit:
    return x ^ y if x and y else x or y


def _bitwise(operation: Callable[[Bit, Bit], Bit], x: Bits, y: Bits) -> Bits:
    return list(itertools.starmap(operation, itertools.zip_longest(x, y, fillvalue=_ZERO)))


def _sum(term: Term, operands: Sequence[Bits]) -> Bits:
    """Only one in which nothing can carry."""
    made: dict[int, Bit] = {}
    for x, factor in zip(operands, term.numbers, strict=True):
        if factor < 0:
            raise UnprovedError("it subtracts, in a binary field")
        for shift in terms.ones_in(factor):
            for place, bit in ((i, bit) for i, bit in enumerate(x, shift) if bit):
                if place in made:
                    raise UnprovedError("a sum may carry, in a binary field")
                made[place] = bit
    return [made.get(place, _ZERO) for place in range(max(made, default=-1) + 1)]


def _crc32(state: Bits, data: Bits, polynomial: Bits) -> Bits:
    """The data moves down into the state. Each bit that leaves adds the polynomial above it."""
    padded = ([*x, *[_ZERO] * 32][:32] for x in (state, data))
    line = [set(bit) for x in padded for bit in x]
    taps = [(place, bit) for place, bit in enumerate(polynomial, 1) if bit]
    for step in range(32):
        for place, tap in taps if line[step] else ():
            _add_product(line[step + place], line[step], tap)
    return line[32:]


def _lookup(index: Term, index_bits: Bits, rows: Sequence[Bits]) -> Bits:
    """Each bit of the index, from the lowest, halves the rows."""
    for place in terms.ones_in(index.possible):
        choice = index_bits[place] if place < len(index_bits) else _ZERO

        def choose(x: Bit, y: Bit, choice: Bit = choice) -> Bit:
            return _plus(x, _times(choice, _plus(x, y)))

        rows = [_bitwise(choose, x, y) for x, y in zip(rows[::2], rows[1::2], strict=True)]
    return rows[0]


def _of_term(term: Term, operands: Sequence[Bits]) -> Bits:
    match term.kind:
        case Kind.INPUT:
            return [_input_bit(term.name, place) for place in range(term.most.bit_length())]
        case Kind.SUM:
            return _sum(term, operands)
        case Kind.BITS:
            return operands[0][slice(*(*term.numbers, None)[:2])]
        case Kind.AND:
            return _bitwise(_times, *operands)
        case Kind.OR:
            return _bitwise(lambda x, y: _plus(_plus(x, y), _times(x, y)), *operands)
        case Kind.XOR:
            return _bitwise(_plus, *operands)
        case Kind.CRC32:
            return _crc32(*operands)
        case Kind.SPREAD:
            return [x for bit in operands[0] for x in (bit, _ZERO)]
        case Kind.LOOKUP if isinstance(index := term.operands[0], Term):
            return _lookup(index, operands[0], operands[1:])
    raise UnprovedError("it multiplies two unknown words as integers, in a binary field")


def of(words: Sequence[Word]) -> list[Bit]:
    """32 bits for each word."""
    cone, made = terms.cone(words), dict[Term, Bits]()
    uses = Counter([*words, *(x for term in cone for x in term.operands)])

    def take(x: Word) -> Bits:
        """The last use frees it, as a large product would otherwise fill the memory."""
        if isinstance(x, int):
            return [_ONE if x >> place & 1 else _ZERO for place in range(x.bit_length())]
        uses[x] -= 1
        return made[x] if uses[x] else made.pop(x)

    for term in cone:
        made[term] = _of_term(term, list(map(take, term.operands)))
    return [bit for x in words for bit in [*take(x), *[_ZERO] * 32][:32]]


def product(x: Bits, y: Bits) -> Iterator[Bit]:
    """Of two polynomials in z, whose coefficients those are."""
    for power in range(len(x) + len(y) - 1):
        made: set[int] = set()
        for i in range(max(power - len(y) + 1, 0), min(power + 1, len(x))):
            _add_product(made, x[i], y[power - i])
        yield made


def remainder(x: Bits, modulus: int) -> list[Bit]:
    """Of a polynomial in z, by long division."""
    *lower, degree = terms.ones_in(modulus)
    rest = list(x)
    while len(rest) > degree:
        top = rest.pop()
        for place in (len(rest) - degree + power for power in lower):
            rest[place] = _plus(rest[place], top)
    return rest
