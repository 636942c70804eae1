"""Gives registers to a kernel's bytes. When they run out, the byte needed last goes to the frame.

r0 to r27 hold data, though every `mul` takes r0 and r1. Y is the frame, and Z points into whatever
else is being read or written. Over a long stretch that has no use for it, Z can hold data too.
"""

from __future__ import annotations

import bisect
import copy
import itertools
import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from .builder import ZERO, Byte, Kernel, Operation

_PRODUCT, _GENERAL, _HIGH, Z = range(2), range(2, 28), range(16, 28), (30, 31)
_LONG_STRETCH = 60
_COMMUTATIVE = ("add", "adc", "and", "eor")
_WITH_IMMEDIATE = ("andi", "subi")
_NEVER = 1 << 30
_WHIM = 0.15  # the chance that a seeded choice ignores the rule of thumb

_SEED_SPAN = 16
"""The operations whose registers one seed picks."""


@dataclass(frozen=True)
class Access:
    """A load or store whose address is settled by frame.py."""

    is_store: bool
    register: int
    place: Byte | tuple[str, int]
    """A byte's own slot in the frame, or a place in an operand or after `aim`."""


Line = str | Access


def _idle_times(kernel: Kernel) -> set[int]:
    def needs_z(op: Operation) -> bool:
        has_input = any(source.home for source in op.sources)
        return has_input or op.name in ("look_up", "aim", "read", "write", "output")

    runs = itertools.groupby(range(len(kernel.operations)), lambda t: needs_z(kernel.operations[t]))
    stretches = (list(times) for is_needed, times in runs if not is_needed)
    return {time for times in stretches if len(times) >= _LONG_STRETCH for time in times}


class Allocator:
    def __init__(self, kernel: Kernel, leaving: Collection[tuple[int, Byte]] = ()) -> None:
        self.lines: list[Line] = []
        self.evictions: set[tuple[int, Byte]] = set()
        """Each evicted byte, with the time at which it was last wanted."""
        self.held: list[Byte | None] = [None] * 32
        self._general = list(_GENERAL)
        self._z_is_idle = _idle_times(kernel) if kernel.prefers("borrow Z") else set()
        self._kernel, self._leaving = kernel, leaving
        self._rng, self._whim = random.Random(0), 0.0
        self._preference_for_clean = kernel.choose("clean", (2, 1, 1.5, 3, 5))
        self._spilled: set[Byte] = set()
        self._touched: dict[Byte, int] = {}
        self._uses: dict[Byte, list[int]] = {}
        self._now = 0
        self._index_in_z: Byte | None = None
        for time, op in enumerate(kernel.operations):
            for source in op.sources:
                self._uses.setdefault(source, []).append(time)
        self._products = [t for t, op in enumerate(kernel.operations) if op.name == "mul"]

    @staticmethod
    def rehearsed(kernel: Kernel) -> Allocator:
        """It evicts the bytes that a first run did, as early as it can, which leaves pairs free."""
        first = Allocator(kernel)
        first.run(range(len(kernel.operations)), 0)
        return Allocator(kernel, first.evictions)

    def branch(self) -> Allocator:
        """One that goes on from here on its own, and has no lines yet."""
        other = copy.copy(self)
        other.lines, other.evictions, other._touched = [], set(), {}
        other.held, other._spilled = list(self.held), set(self._spilled)
        return other

    def run(self, times: range, seed: int) -> None:
        self._rng, self._whim = random.Random(seed), _WHIM * bool(seed)
        for time, op in enumerate(self._kernel.operations[times.start : times.stop], times.start):
            self._now = time
            self._lend_or_reclaim_z()
            self._emit(op)
            for byte in (*op.sources, *op.results):
                self._touched[byte] = self._now
                if byte in self.held and self._next_use(byte) == _NEVER:
                    self.held[self.held.index(byte)] = None
                elif byte in self.held and (self._now, byte) in self._leaving:
                    self._evict(self.held.index(byte))

    def _lend_or_reclaim_z(self) -> None:
        if self._now in self._z_is_idle:
            self._general = [*_GENERAL, *Z]
        elif Z[0] in self._general:
            self._general = list(_GENERAL)
            wanted = self._kernel.operations[self._now].sources
            self._vacate(Z, [r for r, byte in enumerate(self.held) if byte in wanted])

    def _has_whim(self) -> bool:
        return self._rng.random() < self._whim

    def _after_now(self, times: list[int]) -> int:
        index = bisect.bisect_right(times, self._now)
        return times[index] if index < len(times) else _NEVER

    def _next_use(self, byte: Byte) -> int:
        return self._after_now(self._uses.get(byte, []))

    def _is_clean(self, byte: Byte) -> bool:
        return byte.constant is not None or byte.home is not None or byte in self._spilled

    def _free(self, registers: Iterable[int]) -> list[int]:
        return [r for r in registers if self.held[r] is None]

    def _victim(self, registers: Iterable[int]) -> int:
        def gain(register: int) -> float:
            byte = self.held[register]
            assert byte
            weight = self._preference_for_clean if self._is_clean(byte) else 1
            return (self._next_use(byte) - self._now) * weight

        return max(registers, key=gain)

    def _evict(self, register: int) -> None:
        byte, self.held[register] = self.held[register], None
        assert byte
        self.evictions.add((self._touched.get(byte, self._now), byte))
        if not self._is_clean(byte):
            self._spilled.add(byte)
            self.lines.append(Access(True, register, byte))

    def _move(self, to: int, source: int) -> None:
        self.lines.append(f"mov r{to},r{source}")
        self.held[to], self.held[source] = self.held[source], None

    def _pick(self, free: list[int]) -> int:
        """One whose partner is taken, if possible, which keeps pairs whole for movw."""
        odd_ones = [r for r in free if self.held[r ^ 1] and not self._has_whim()]
        return self._rng.choice(odd_ones or free)

    def _is_brief(self, byte: Byte) -> bool:
        """Whether it, and whatever must take its place, is gone before the next `mul`."""
        time = self._uses.get(byte, [self._now])[-1]
        op = self._kernel.operations[time]
        if op.name not in (*_COMMUTATIVE, "mul") and op.results and op.sources[:1] == (byte,):
            return self._is_brief(op.results[0])
        return time <= self._after_now(self._products)

    def _take(self, byte: Byte, kept: Collection[int], is_high: bool = False) -> int:
        """An empty register for `byte`, made if need be from one that is not in `kept`."""
        usable = [r for r in (*_PRODUCT, *self._general) if r not in kept]
        if not self._free(usable):
            self._evict(self._victim(usable))
        free = self._free(usable)
        if not is_high:
            is_brief = self._is_brief(byte) != self._has_whim()
            return self._pick([r for r in free if (r in _PRODUCT) == is_brief] or free)
        if not self._free(r for r in usable if r in _HIGH):
            self._move(free[-1], self._victim(r for r in usable if r in _HIGH))
        return self._pick(self._free(r for r in usable if r in _HIGH))

    def _load(self, byte: Byte, register: int) -> None:
        if byte.constant is None:
            self.lines.append(Access(False, register, byte.home or byte))
            self._index_in_z = None if byte.home else self._index_in_z
        else:
            text = f"clr r{register}" if byte is ZERO else f"ldi r{register},{byte.constant}"
            self.lines.append(text)

    def _in_registers(self, sources: Iterable[Byte]) -> list[int]:
        wanted = list(sources)
        for byte in wanted:
            if byte not in self.held:
                kept = [r for r, held in enumerate(self.held) if held in wanted]
                register = self._take(byte, kept, bool(byte.constant))
                self._load(byte, register)
                self.held[register] = byte
        return [self.held.index(byte) for byte in wanted]

    def _fresh(self, byte: Byte) -> int:
        register = self._take(byte, ())
        self.held[register] = byte
        return register

    def _vacate(self, two: Sequence[int], kept: Collection[int]) -> None:
        """Moves what is still needed out of a pair of registers."""

        def living() -> list[int]:
            ending = two is _PRODUCT  # `mul` may read the registers that it writes
            held = ((r, self.held[r]) for r in two)
            return [r for r, b in held if b and not (ending and self._next_use(b) == _NEVER)]

        while len(self._free(self._general)) < len(living()):
            taken = (r for r in (*living(), *self._general) if self.held[r] and r not in kept)
            self._evict(self._victim(taken))
        pairs = [r for r in self._free(self._general[::2]) if self.held[r + 1] is None]
        if len(living()) == 2 and pairs:
            pair = self._rng.choice(pairs)
            self._move(pair, two[0])
            self._move(pair + 1, two[1])
        for register in living():
            self._move(self._pick(self._free(self._general)), register)

    def _cost_of_overwriting(self, byte: Byte, other: Byte) -> tuple[bool, bool, bool, float]:
        register = self.held.index(byte)
        frees_pair = self.held[self.held.index(other) ^ 1] is None and not self._has_whim()
        is_needed = self._next_use(byte) != _NEVER and (self._now, byte) not in self._leaving
        must_move = register in _PRODUCT and self._after_now(self._products) != _NEVER
        return is_needed, must_move, not frees_pair, self._rng.random()

    def _in_place(self, op: Operation) -> None:
        registers = self._in_registers(op.sources)
        if op.name in _COMMUTATIVE:
            x, y = op.sources
            if self._cost_of_overwriting(y, x) < self._cost_of_overwriting(x, y):
                registers.reverse()
        to, is_high = registers[0], op.name in _WITH_IMMEDIATE
        first = self.held[to]
        assert first
        is_needed = self._next_use(first) != _NEVER
        rivals = (r for r in self._general if r not in registers[1:])
        if is_needed and (
            (self._now, first) in self._leaving
            or (not self._free(self._general) and self._victim(rivals) == to)
        ):
            self._touched[first] = self._now
            self._evict(to)
            is_needed = False
        if is_needed or (is_high and to not in _HIGH):
            to = self._take(op.results[0], registers, is_high)
            self.lines.append(f"mov r{to},r{registers[0]}")
        self.held[to] = op.results[0]
        operands = [f"r{r}" for r in (to, *registers[1:])] + (
            [str(op.immediate)] if is_high else []
        )
        self.lines.append(f"{op.name} {','.join(operands)}")

    def _look_up(self, op: Operation) -> None:
        if self._index_in_z is not op.sources[0]:
            self.lines.append(f"mov r30,r{self._in_registers(op.sources)[0]}")
            self._index_in_z = op.sources[0]
        self.lines.append(f"ldi r31,hi8(.Ltable{op.immediate})")
        self.lines.append(f"lpm r{self._fresh(op.results[0])},Z")

    def _aim(self, op: Operation) -> None:
        if op.sources:
            low, high = self._in_registers(op.sources)
            self.lines += ["movw r30,r28", f"add r30,r{low}", f"adc r31,r{high}"]
        else:
            high, low = divmod(-op.immediate % 0x10000, 0x100)
            self.lines += ["movw r30,r28", f"subi r30,{low}", f"sbci r31,{high}"]
        self._index_in_z = None

    def _emit(self, op: Operation) -> None:
        if op.name == "mul":
            x, y = self._in_registers(op.sources)
            self._vacate(_PRODUCT, (x, y))
            self.lines.append(f"mul r{x},r{y}")
            self.held[:2] = [b if self._next_use(b) != _NEVER else None for b in op.results]
        elif op.name == "carry_mask":
            self.lines.append("sbc r{0},r{0}".format(self._fresh(op.results[0])))
        elif op.name == "cp":
            self.lines.append("cp r{},r{}".format(*self._in_registers(op.sources)))
        elif op.name == "fetch":
            self._in_registers(op.sources)
        elif op.name in ("hold", "park"):
            register = self._fresh(op.results[0])
            self._load(op.sources[0], register)
            if op.name == "park":
                self._evict(register)
        elif op.name == "look_up":
            self._look_up(op)
        elif op.name == "aim":
            self._aim(op)
        elif op.name == "read":
            self.lines.append(Access(False, self._fresh(op.results[0]), ("aim", op.immediate)))
        elif op.name in ("write", "output"):
            place = "aim" if op.name == "write" else "r", op.immediate
            self.lines.append(Access(True, self._in_registers(op.sources)[0], place))
        else:
            self._in_place(op)


def spans(kernel: Kernel) -> list[range]:
    return [range(n, n + _SEED_SPAN) for n in range(0, len(kernel.operations), _SEED_SPAN)]


def allocate(kernel: Kernel, seeds: Sequence[int]) -> list[Line]:
    allocator = Allocator.rehearsed(kernel)
    for index, span in enumerate(spans(kernel)):
        allocator.run(span, seeds[index] if index < len(seeds) else 0)
    return allocator.lines
