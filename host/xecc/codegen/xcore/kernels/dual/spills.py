"""Register allocation that stores two values with one std, and brings them back with one ldd."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from ..allocator import Allocator, Line, Policy
from ..builder import Op, Value
from ..instructions import FrameWord, Instruction, Region, Register
from .rewrites import Wanted

_PAIRS = range(1, 12)  # that an immediate index reaches. The first has the word for a callee's lr
_NEAR = 14  # operations


class _Recorder(Allocator):
    """Notes where each value that has to leave the registers first comes back."""

    def __init__(self, arguments: Sequence[Value], ops: Sequence[Op], policy: Policy) -> None:
        self.returns: dict[Value, int] = {}
        super().__init__(arguments, ops, policy)

    def _spill(self, value: Value) -> None:
        self.returns[value] = self._now + self._distance(value)
        super()._spill(value)


def partners(arguments: Sequence[Value], ops: Sequence[Op], policy: Policy) -> dict[Value, Value]:
    """Pairs off the values that get spilled: first those that are made, and needed, closest."""
    returns = _Recorder(arguments, ops, policy).returns
    made = {value: place for place, op in enumerate(ops) for value in op.results}
    values = sorted(returns, key=lambda value: made.get(value, -1))
    gaps = {
        (x, y): made.get(y, -1) - made.get(x, -1) + min(abs(returns[x] - returns[y]), 2 * _NEAR)
        for index, x in enumerate(values)
        for y in values[index + 1 : index + 5]
        if made.get(y, -1) - made.get(x, -1) <= _NEAR
    }
    found: dict[Value, Value] = {}
    for x, y in sorted(gaps, key=lambda pair: (gaps[pair] // 8, made.get(pair[0], -1))):
        if x not in found and y not in found:
            found |= {x: y, y: x}
    return found


class _PairAllocator(Allocator):
    """The pairs lie at the bottom of the frame, where an immediate index reaches them."""

    def __init__(
        self,
        arguments: Sequence[Value],
        ops: Sequence[Op],
        policy: Policy,
        partner_of: Mapping[Value, Value],
        wanted: Wanted,
        pairs: Sequence[int],
    ) -> None:
        self._partner_of, self._wanted, self._pairs = partner_of, wanted, pairs
        self._numbers = {value: number for number, value in enumerate(partner_of)}
        self._made_at = {value: place for place, op in enumerate(ops) for value in op.results}
        self._words: dict[Value, int] = {}
        self._holders: dict[int, tuple[Value, Value]] = {}
        self._comebacks = dict.fromkeys(partner_of, 0)
        super().__init__(arguments, ops, policy)

    @property
    def pair_words(self) -> int:
        return 2 * max(self._holders, default=-1) + 2

    def _can_be_remade(self, value: Value) -> bool:
        return value in self._words or super()._can_be_remade(value)

    def _eagerness(self, value: Value) -> float:
        """One whose partner is still to be made may be held until then."""
        partner = self._partner_of.get(value)
        if (
            partner
            and self._made_at.get(partner, -1) >= self._now
            and not self._can_be_remade(value)
        ):
            return (
                0 if self._wanted("hold", self._numbers[value], True) else super()._eagerness(value)
            )
        return super()._eagerness(value)

    def _spill(self, value: Value) -> None:
        partner = self._partner_of.get(value)
        unused = (
            n for n in self._pairs if not any(self._uses[x] for x in self._holders.get(n, ()))
        )
        is_there = partner in self._registers and not self._can_be_remade(partner)
        if not partner or (pair := next(unused, None)) is None:
            super()._spill(value)
        elif partner in self._words:
            self._words[value] = word = self._words[partner] ^ 1
            self._store(value, _in_frame(word))
        elif is_there:
            self._holders[pair] = value, partner
            self._words |= {value: 2 * pair, partner: 2 * pair + 1}
            registers = [self._registers[value], self._registers[partner]]
            self._emit(_on_a_pair("std", registers, pair), [], registers, _words_of(pair))
        else:
            self._holders[pair], self._words[value] = (value, partner), 2 * pair
            self._store(value, _in_frame(2 * pair))

    def _remake(self, value: Value, register: Register) -> None:
        if value in self._words:
            self._emit(
                Instruction.of("ldw", register, _in_frame(self._words[value])), [register], []
            )
        else:
            super()._remake(value, register)

    def _bring_back(self, value: Value, pinned: Collection[Value]) -> None:
        partner = self._partner_of.get(value)
        is_stored = value in self._words and partner in self._words
        if partner and is_stored and partner not in self._registers and self._uses[partner]:
            self._comebacks[value] += 1
            number = 8 * self._numbers[value] + self._comebacks[value]
            if self._wanted("reload", number, self._distance(partner) <= _NEAR):
                both = sorted((value, partner), key=self._words.__getitem__)
                registers = [self._take_register(pinned) for _ in both]
                pair = self._words[value] // 2
                self._emit(_on_a_pair("ldd", registers, pair), registers, [], _words_of(pair))
                self._registers.update(zip(both, registers, strict=True))
                return
        super()._bring_back(value, pinned)


def _in_frame(index: int) -> FrameWord:
    return FrameWord(Region.WHOLE, index)


def _words_of(pair: int) -> list[FrameWord]:
    return [_in_frame(2 * pair + word) for word in range(2)]


def _on_a_pair(mnemonic: str, registers: Sequence[Register], pair: int) -> Instruction:
    low, high = registers
    return Instruction.of(mnemonic, high, low, _in_frame(pair))


def allocate(
    arguments: Sequence[Value],
    ops: Sequence[Op],
    policy: Policy,
    partner_of: Mapping[Value, Value],
    wanted: Wanted,
    array_words: int,
    first_word: int,
) -> tuple[list[Line], int]:
    """Returns the instructions and the size of the frame, whose words below `first_word` are taken.

    From there come the pairs, then the arrays, which so start on a pair too, and then the single
    spills, which are counted from 1.
    """
    pairs = [pair for pair in _PAIRS if 2 * pair >= first_word]
    made = _PairAllocator(arguments, ops, policy, partner_of, wanted, pairs)
    arrays = max(made.pair_words, first_word + first_word % 2)
    starts = {Region.ARRAYS: arrays, Region.SPILLS: arrays + array_words - 1}
    if array_words > made.spill_words + 16:  # a spill is better within reach of a short ldw
        spill_room = made.spill_words + made.spill_words % 2
        starts = {Region.SPILLS: arrays - 1, Region.ARRAYS: arrays + spill_room}
    lines = [line.in_frame(starts) for line in made.lines]
    words = max(starts[Region.ARRAYS] + array_words, starts[Region.SPILLS] + made.spill_words + 1)
    needs_frame = any(line.instruction.frame_word or line.callee for line in lines)
    return lines, words + words % 2 if needs_frame else 0
