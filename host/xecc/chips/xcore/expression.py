"""Integer expressions in assembly text, evaluated once the linker knows the symbols."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

from ...base.errors import BuildError

Expression: TypeAlias = "int | str | tuple[str, Expression, Expression]"
"""A number, a symbol, or an operator with its two operands."""

SYMBOL = r"[A-Za-z_.][\w.$]*"
_TOKEN = re.compile(rf"\$M|<<|>>|\d\w*|{SYMBOL}|\S")
_BINARY: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "$M": (0, max),  # XMOS's assembler has it for stack sizes
    "|": (1, operator.or_),
    "^": (2, operator.xor),
    "&": (3, operator.and_),
    "<<": (4, operator.lshift),
    ">>": (4, operator.rshift),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, operator.floordiv),
    "%": (6, operator.mod),
}


@cache
def parse(text: str) -> Expression:
    """Parses with C's precedence, and folds whatever has no symbol in it."""
    tokens = _TOKEN.findall(text)[::-1]
    try:
        result = _binary(tokens, 0)
        if not tokens:
            return result
    except (IndexError, ValueError, ZeroDivisionError):
        pass
    raise BuildError(f"cannot read the expression '{text.strip()}'")


def constant(text: str) -> int:
    """The value of an expression that must not name a symbol."""
    value = parse(text)
    if not isinstance(value, int):
        raise BuildError(f"'{text.strip()}' must be a constant")
    return value


def evaluate(expression: Expression, lookup: Callable[[str], int]) -> int:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        return lookup(expression)
    name, left, right = expression
    return _BINARY[name][1](evaluate(left, lookup), evaluate(right, lookup))


def symbols(expression: Expression) -> Iterator[str]:
    if isinstance(expression, str):
        yield expression
    elif isinstance(expression, tuple):
        yield from symbols(expression[1])
        yield from symbols(expression[2])


def _combine(name: str, left: Expression, right: Expression) -> Expression:
    if isinstance(left, int) and isinstance(right, int):
        return _BINARY[name][1](left, right)
    return (name, left, right)


def _binary(tokens: list[str], precedence: int) -> Expression:
    left = _unary(tokens)
    while tokens and tokens[-1] in _BINARY and _BINARY[tokens[-1]][0] >= precedence:
        name = tokens.pop()
        left = _combine(name, left, _binary(tokens, _BINARY[name][0] + 1))
    return left


def _unary(tokens: list[str]) -> Expression:
    token = tokens.pop()
    if token == "(":
        inner = _binary(tokens, 0)
        if tokens.pop() != ")":
            raise ValueError(token)
        return inner
    if token in ("-", "+"):
        return _combine(token, 0, _unary(tokens))
    if token == "~":
        return _combine("^", -1, _unary(tokens))
    if re.fullmatch(SYMBOL, token):
        return token
    digits = token.rstrip("uUlL")
    return int(digits, 8) if re.fullmatch(r"0\d+", digits) else int(digits, 0)
