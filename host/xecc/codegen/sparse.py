"""Sparse forms of a modulus, for reduction by few multiplications."""

from __future__ import annotations

_WORD = 0xFFFFFFFF


def sparse_terms(number: int, words: int) -> dict[int, int]:
    """Writes `number` as a sum of digit * 2^(32 * place) that is cheap to multiply by."""

    def cost(terms: dict[int, int]) -> int:
        return sum(2 if digit < -1 else 1 for digit in terms.values())

    best: dict[int, dict[int, int]] = {0: {}}  # by the carry into the next word
    for place in range(words + 1):
        options: dict[int, list[dict[int, int]]] = {0: [], 1: []}
        for carry, terms in best.items():
            for borrow in (0, 1):
                digit = (number >> 32 * place & _WORD) + carry - (borrow << 32)
                if abs(digit) <= _WORD:
                    options[borrow].append(terms | {place: digit} if digit else terms)
        best = {carry: min(found, key=cost) for carry, found in options.items() if found}
    return best[0]
