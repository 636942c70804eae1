"""The types of operators' results, and the values of integer constants, as C has them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from . import types
from .types import INT, Array, Floating, Integer, Other, Pointer, Type

_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|0[0-7]*|[1-9]\d{0,19})([uUlL]*)")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"==": operator.eq, "!=": operator.ne},
}


def _quotient(a: int, b: int) -> int:
    """Towards zero."""
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _quotient},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor},
    "%": lambda a, b: a - b * _quotient(a, b),
}


@dataclass(frozen=True)
class Value:
    """What is known of an expression."""

    type: Type
    constant: int | None = None
    is_parameter: bool = False
    bound_at: int | None = None
    """For an element whose index is checked: where in the output the array's length stands."""


def of_literal(text: str) -> Value:
    if text.endswith("'"):
        return Value(INT, ord(text[1]) if re.fullmatch(r"'[ -~]'", text) else None)
    if not (number := _INTEGER.fullmatch(text)):
        return Value(Floating(4 if text[-1] in "fF" else 8))
    digits, suffix = number[1].lower(), number[2].lower()
    value = int(digits, 8) if re.fullmatch(r"0\d+", digits) else int(digits, 0)
    for kind in (INT, types.UNSIGNED, types.LONG_LONG, types.UNSIGNED_LONG_LONG):
        has_sign = "u" not in suffix if kind.is_signed else "u" in suffix or digits[0] == "0"
        if has_sign and (kind.size == 8 or "ll" not in suffix) and kind.holding(value) == value:
            return Value(kind, value)
    return Value(Other.UNKNOWN)


def converted(value: Value, kind: Type) -> Value:
    if isinstance(kind, Integer) and value.constant is not None:
        return Value(kind, kind.holding(value.constant))
    return Value(kind)


def unary(name: str, operand: Value) -> Value:
    x, kind = operand.constant, types.common(operand.type, INT)
    if name == "!":
        return Value(INT, None if x is None else int(not x))
    return converted(Value(kind, None if x is None else {"+": x, "-": -x, "~": ~x}[name]), kind)


def binary(name: str, left: Value, right: Value) -> Value:
    if name in ("&&", "||"):
        decides = left.constant is not None and bool(left.constant) == (name == "||")
        last = left.constant if decides or left.constant is None else right.constant
        return Value(INT, None if last is None else int(bool(last)))
    if name in ("<<", ">>"):
        kind, a, count = types.common(left.type, INT), left.constant, right.constant
        if a is None or count is None or not 0 <= count < 8 * (types.size_of(kind) or 0):
            return Value(kind)
        return converted(Value(kind, a << count if name == "<<" else a >> count), kind)
    addresses = [x.type for x in (left, right) if isinstance(x.type, Pointer | Array)]
    if addresses and name not in _COMPARISONS:
        return Value(Pointer(types.pointee(addresses[0])) if len(addresses) == 1 else INT)
    kind = types.common(left.type, right.type)
    a, b = (converted(x, kind).constant for x in (left, right))
    if name in _COMPARISONS:
        return Value(INT, None if a is None or b is None else int(_COMPARISONS[name](a, b)))
    if a is None or b is None or (name in "/%" and b == 0):
        return Value(kind)
    return converted(Value(kind, _ARITHMETIC[name](a, b)), kind)


def choice(condition: Value, first: Value, second: Value) -> Value:
    kind = types.common(first.type, second.type)
    if kind is Other.UNKNOWN:
        kind = second.type if isinstance(first.type, Integer) else first.type
        if isinstance(kind, types.Resource) and first.type != second.type:
            return Value(Other.UNKNOWN)
        return Value(Pointer(kind.element) if isinstance(kind, Array) else kind)
    if condition.constant is None:
        return Value(kind)
    return converted(first if condition.constant else second, kind)


def spelled(value: int) -> str:
    """As a C constant of 64 bits, the least of them included."""
    return f"{value}ULL" if value >= 0 else f"(-{-value - 1}LL - 1)"
