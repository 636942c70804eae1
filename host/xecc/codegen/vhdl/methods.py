"""The methods of scalar multiplication, each as the table by which the controller picks routines.

Digits are text, most significant first. Every method takes leading zeros.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from ...base.errors import ToolError
from ...curves import Curve, api, chains
from ..formulas import groups
from .routines import Routine, common, grouped

LADDER = "ladder"
NAMES = (*(name + size for name in api.CHAINS for size in groups.SUFFIXES.values()), LADDER)

# The states. All start in the first, and stay there until the key's leading one.
_WAITING, _AFTER_ONE, _RUNNING = range(3)
_AFTER_ZERO = _RUNNING


@dataclass(frozen=True)
class Dispatch:
    routine: Routine
    state: int = _RUNNING
    taken: int = 1
    """Of the digits."""
    choices: str = ""
    is_final: bool = False


Pick = Callable[[int, str], Dispatch]
"""From a state and the next digits: `lookahead` of them, or all that are left."""


@dataclass(frozen=True, eq=False)
class Controller:
    name: str
    start: Routine
    pick: Pick
    lookahead: int
    most_digits: int
    states: int = 3

    def run(self, digits: str) -> list[Dispatch]:
        """What the sequencer does with a key."""
        done, at = [Dispatch(self.start, _WAITING, 0)], 0
        while not done[-1].is_final:
            done.append(self.pick(done[-1].state, digits[at : at + self.lookahead]))
            at += done[-1].taken
        return done


def _finish(curve: Curve, is_valid: bool) -> Dispatch:
    return Dispatch(common(curve).finish, _WAITING, 0, str(int(is_valid)), is_final=True)


# The paper's tables III and IV: the digits that share a routine. Any other digit has its own.
_TOGETHER = {1: (), 2: ("00",), 3: ("000", "01", "10")}


def _by_the_tables(curve: Curve, size: int, digits: str, zero: str, one: str) -> Dispatch:
    taken = next((run for run in _TOGETHER[size] if digits.startswith(run)), digits[0])
    letters = "".join(one if digit == "1" else zero for digit in taken)
    return Dispatch(grouped(curve, letters, size), taken=len(taken))


def _double_add(curve: Curve, size: int, state: int, digits: str) -> Dispatch:
    if state == _WAITING:
        return Dispatch((), _RUNNING if digits[0] == "1" else _WAITING)
    return _by_the_tables(curve, size, digits, "D", "DA")


def _always(curve: Curve, size: int, state: int, digits: str) -> Dispatch:
    """Every digit has a doubling and an addition. Up to the leading one, both are dropped."""
    taken, choices = digits if size == 3 else digits[0], ""
    for digit in taken:
        choices += "00" if state == _WAITING else "1" + digit
        state = _RUNNING if digit == "1" else state
    return Dispatch(grouped(curve, "da" * len(taken), size), state, len(taken), choices)


def _euclid(curve: Curve, size: int, digits: str) -> Dispatch:
    return Dispatch(grouped(curve, "E" * len(digits), size), _RUNNING, len(digits), digits)


def _fibonacci(curve: Curve, size: int, digits: str) -> Dispatch:
    return _by_the_tables(curve, size, digits, "F", "GF")


def _balanced(curve: Curve, size: int, digits: str) -> Dispatch:
    """Alone, each step is of either kind. A group has one routine: a step of either kind or a
    dummy, a Fibonacci step, and in threes another or a dummy."""
    is_add = digits[0] == "1"
    if size == 1:
        return Dispatch(
            grouped(curve, ("BB" if is_add else "B"), 1), choices="10" if is_add else "0"
        )
    steps = 1 + is_add
    while steps < size and digits[steps - is_add :].startswith("0"):
        steps += 1
    choices = "".join(str(int(bit)) for bit in (steps > 1, is_add, steps > 2)[:size])
    return Dispatch(grouped(curve, "bFf"[:size], size), _RUNNING, steps - is_add, choices)


def _chain(
    steps: Callable[[Curve, int, str], Dispatch], curve: Curve, size: int, state: int, digits: str
) -> Dispatch:
    """The digits 1 are the base, and 10 are the pair (2P, P) from which the steps go on."""
    if state == _WAITING:
        return Dispatch((), _AFTER_ONE if digits[0] == "1" else _WAITING)
    if state == _AFTER_ONE:
        return Dispatch(common(curve).doubled) if digits[0] == "0" else _finish(curve, False)
    return steps(curve, size, digits)


def _ladder(curve: Curve, _size: int, state: int, digits: str) -> Dispatch:
    """Point 2 is the lower of the pair after a 0, and the upper after a 1. The pair starts as
    (2P, P), and every step up to the leading one is dropped, so that one counts as a 0."""
    digit, has_begun = digits[0], str(int(state != _WAITING))
    previous = str(int(state == _AFTER_ONE))
    if state == _WAITING:
        following = _AFTER_ZERO if digit == "1" else _WAITING
    else:
        following = _AFTER_ONE if digit == "1" else _AFTER_ZERO
    if len(digits) == 1:
        choices = previous + digit + has_begun
        return Dispatch(common(curve).last_ladder_step, following, choices=choices)
    choices = str(int(digit == previous)) + has_begun
    return Dispatch(common(curve).ladder_step, following, choices=choices)


_PICKS: dict[str, Callable[[Curve, int, int, str], Dispatch]] = {
    "double-add": _double_add,
    "double-add-always": _always,
    "euclid-chain": partial(_chain, _euclid),
    "fibonacci": partial(_chain, _fibonacci),
    "fibonacci-balanced": partial(_chain, _balanced),
    LADDER: _ladder,
}


def is_constant_time(name: str) -> bool:
    """Whether the clocks depend only on the number of digits, which is then the same for all."""
    return name.partition("/")[0] in ("double-add-always", LADDER)


@cache
def controller(curve: Curve, name: str) -> Controller:
    if name not in NAMES:
        raise ToolError(f"the processor has no method '{name}'; choose from {', '.join(NAMES)}")
    method, _, suffix = name.partition("/")
    size, shared, bits = int(suffix or 1), common(curve), curve.n.bit_length()

    def pick(state: int, digits: str) -> Dispatch:
        if not digits:
            return _finish(curve, state != _WAITING)
        return _PICKS[method](curve, size, state, digits)

    if method == LADDER:  # it looks one digit further, to know the last
        return Controller(name, shared.start + shared.doubled, pick, 2, bits)
    # Zeckendorf's digits number 1.44 for each bit, and a chain that the search finds about 2.
    for_each_bit = {"euclid": 4, "fibonacci": 1.5, "double": 1}[method.partition("-")[0]]
    return Controller(name, shared.start, pick, size, int(for_each_bit * bits) + 1)


def digits_of(name: str, k: int, bits: int) -> str:
    """What the host writes for a key k >= 1 of at most `bits` bits."""
    if name.startswith("euclid"):
        return "10" + chains.euclid_steps(k) if k > 1 else "1"
    if name.startswith("fibonacci"):
        return chains.zeckendorf(k)
    return f"{k:0{bits if is_constant_time(name) else 1}b}"
