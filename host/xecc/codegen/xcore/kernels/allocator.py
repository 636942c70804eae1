"""Register allocation: when registers run out, the value needed last gives up its own."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .builder import Kernel, Op, Value, live
from .instructions import FrameWord, Instruction, Region, Register

_REGISTERS = 12
_NEVER = 1 << 30


Place = Register | FrameWord | int
"""What two instructions can conflict over. A number is the index of a word in r, a or b."""


@dataclass(frozen=True)
class Line:
    """An instruction, with the registers and the memory that tie it to its neighbours."""

    instruction: Instruction
    reads: frozenset[Place]
    writes: frozenset[Place]

    @property
    def callee(self) -> str:
        return self.instruction.callee

    def in_frame(self, starts: dict[Region, int]) -> Line:
        return Line(self.instruction.in_frame(starts), self.reads, self.writes)


@dataclass(frozen=True)
class Policy:
    cheap_bias: float
    """How much sooner a value that needs no store is evicted."""
    keep_within: int
    """A value that an instruction overwrites is copied first if it is needed again this soon."""


def allocate(kernel: Kernel, policy: Policy) -> tuple[list[Line], int]:
    """Returns the instructions and the size of the frame in words."""
    allocator = Allocator(kernel.arguments, live(kernel.ops), policy)
    arrays_start = 1 + allocator.spill_words  # a callee's entsp saves lr in word 0
    lines = [line.in_frame({Region.ARRAYS: arrays_start}) for line in allocator.lines]
    needs_frame = allocator.spill_words or kernel.array_words or any(x.callee for x in lines)
    words = arrays_start + kernel.array_words if needs_frame else 0
    return lines, words + words % 2


class Allocator:
    def __init__(self, arguments: Sequence[Value], ops: Sequence[Op], policy: Policy) -> None:
        self.lines: list[Line] = []
        self.spill_words = 0
        self._policy = policy
        self._now = 0
        self._uses: defaultdict[Value, deque[int]] = defaultdict(deque)
        self._registers = {value: Register(number) for number, value in enumerate(arguments)}
        # Taken oldest first, which leaves the layout pass most room to reorder.
        self._free = deque(map(Register, range(len(arguments), _REGISTERS)))
        self._spills: dict[Value, int] = {}
        self._free_spills: list[int] = []

        for position, op in enumerate(ops):
            for source in set(op.sources):
                self._uses[source].append(position)
        self._release_dead(arguments)
        for self._now, op in enumerate(ops):
            if op.callee:
                self._call(op)
            else:
                self._compute(op)

    def _distance(self, value: Value) -> int:
        return self._uses[value][0] - self._now if self._uses[value] else _NEVER

    def _can_be_remade(self, value: Value) -> bool:
        return bool(value.recipe) or value.home is not None or value in self._spills

    def _emit(
        self,
        instruction: Instruction,
        results: Sequence[Register],
        sources: Sequence[Register],
        memory: Sequence[Place] = (),
    ) -> None:
        if instruction.mnemonic in ("ldw", "stw") and instruction.frame_word:
            memory = [instruction.frame_word]
        stored, loaded = (memory, ()) if instruction.mnemonic.startswith("st") else ((), memory)
        reads, writes = frozenset([*sources, *loaded]), frozenset([*results, *stored])
        self.lines.append(Line(instruction, reads, writes))

    def _store(self, value: Value, word: FrameWord) -> None:
        register = self._registers[value]
        self._emit(Instruction.of("stw", register, word), [], [register])

    def _spill(self, value: Value) -> None:
        if not self._free_spills:
            self.spill_words += 1
            self._free_spills.append(self.spill_words)
        self._spills[value] = self._free_spills.pop(0)
        self._store(value, FrameWord(Region.SPILLS, self._spills[value]))

    def _evict(self, value: Value) -> None:
        if not self._can_be_remade(value):
            self._spill(value)
        self._free.append(self._registers.pop(value))

    def _eagerness(self, value: Value) -> float:
        bias = self._policy.cheap_bias
        weight = bias * bias if value.recipe else bias if self._can_be_remade(value) else 1
        return self._distance(value) * weight

    def _take_register(self, pinned: Collection[Value]) -> Register:
        if not self._free:
            self._evict(max((v for v in self._registers if v not in pinned), key=self._eagerness))
        return self._free.popleft()

    def _bring_back(self, value: Value, pinned: Collection[Value]) -> None:
        register = self._take_register(pinned)
        self._remake(value, register)
        self._registers[value] = register

    def _remake(self, value: Value, register: Register) -> None:
        mnemonic, operand = value.recipe or (
            "ldw",
            value.home or FrameWord(Region.SPILLS, self._spills[value]),
        )
        self._emit(Instruction.of(mnemonic, register, operand), [register], [])

    def _release_dead(self, values: Collection[Value]) -> None:
        for value in values:
            if not self._uses[value]:
                if value in self._registers:
                    self._free.append(self._registers.pop(value))
                if value in self._spills:
                    self._free_spills.append(self._spills.pop(value))

    def _compute(self, op: Op) -> None:
        for source in op.sources:
            if source not in self._registers:
                self._bring_back(source, op.sources)
        sources = [self._registers[source] for source in op.sources]
        for source in set(op.sources):
            self._uses[source].popleft()
        if op.overwritten:
            results = [self._register_to_overwrite(op, x) for x in op.sources[: op.overwritten]]
            self._release_dead(op.sources)
        else:
            self._release_dead(op.sources)
            results = [self._take_register(()) for _ in op.results]
        given = dict(zip([*op.sources, *op.results], [*sources, *results], strict=True))
        sources[: op.overwritten] = results[: op.overwritten]
        words = range(1 + (op.mnemonic in ("ldd", "std")))
        memory = [op.index + word for word in words if op.index is not None]
        self._emit(op.instruction.allocated(given.__getitem__), results, sources, memory)
        self._registers.update(zip(op.results, results, strict=True))
        self._release_dead(op.results)

    def _register_to_overwrite(self, op: Op, first: Value) -> Register:
        distance = self._distance(first)
        if distance == _NEVER or (
            self._can_be_remade(first) and distance > self._policy.keep_within
        ):
            return self._registers.pop(first)
        copy = self._take_register(op.sources)
        original = self._registers[first]
        self._emit(Instruction.of("mov", copy, original), [copy], [original])
        return copy

    def _call(self, op: Op) -> None:
        for value in list(self._registers):
            self._evict(value)
        for number, argument in enumerate(op.sources):
            self._remake(argument, Register(number))
        for argument in set(op.sources):
            self._uses[argument].popleft()
        self._release_dead(op.sources)
        self.lines.append(Line(op.instruction, frozenset(), frozenset()))
