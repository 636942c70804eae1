"""Proves that steps compute their formula under any timing. It shares no logic with the scheduler.

Cores that only wait on, and signal over, point-to-point queues form a Kahn network: whether it
deadlocks, and which signal answers which wait, do not depend on timing. So one execution decides
both. Vector clocks then show whether the signals order every pair of conflicting accesses, and if
they do, every execution computes what this one did. Values are compared as expressions.
"""

from __future__ import annotations

import itertools
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .formula import FUSED, PRODUCTS, TABLES, UNARY, Formula, Op, Register
from .steps import Script, Share, Step, sequential

QUEUE_TOKENS = 4
"""The room assumed in a channel end. XMOS promises a word and a token, which is 5."""

_Clock = tuple[int, ...]
_Place = int | tuple[int, int]
"""A register, or a buffer and the index of a share in it."""


class ScheduleError(Exception):
    pass


@dataclass
class _Memory:
    """Symbolic registers. A table stands as the one register at its start."""

    expressions: dict[tuple[object, ...], int]
    values: dict[_Place, int] = field(default_factory=dict)
    handed_over: list[Sequence[int]] = field(default_factory=list)

    def read(self, register: _Place) -> int:
        return self.values.get(register, self.name("input", register))

    def name(self, *expression: object) -> int:
        return self.expressions.setdefault(expression, len(self.expressions))

    def result(self, op: Op, run: int, sources: list[int], target: int | None) -> int:
        if op is Op.HAND_OVER:
            self.handed_over.append(sources)
        old = [self.read(target)] if op is Op.SCATTER and target is not None else []
        return self.name(op, run, *sources, *old)  # the run stands for its digit

    def merged(self, shares: list[int]) -> int:
        """The product that they are all the shares of, if there is one."""
        described = {name: expression for expression, name in self.expressions.items()}
        whole = described[shares[0]][-1]
        for index, share in enumerate(shares):
            if described[share] != (Share(index, len(shares)), whole):
                raise ScheduleError("a merge does not have every share of one product")
        assert isinstance(whole, int)
        return whole


def _sources(step: Step) -> Sequence[_Place]:
    if step.share and step.op is Op.REDUCE:
        return [(step.a, index) for index in range(step.share.count)]
    if step.op is Op.HAND_OVER:
        return range(step.a, step.b + 1)
    return [step.a, *[step.b] * (step.op not in UNARY), *[step.c] * (step.op in FUSED)]


def _target(step: Step) -> _Place:
    return (step.r, step.share.index) if step.share and step.op in PRODUCTS else step.r


def _execute(memory: _Memory, step: Step, run: int) -> None:
    sources = [memory.read(place) for place in _sources(step)]
    if step.op in FUSED and step.r == step.c:
        raise ScheduleError(f"a product overwrites register {step.c} before that is taken from it")
    if step.share and step.op is Op.REDUCE:
        value = memory.merged(sources)
    else:
        value = memory.result(step.op, run, sources, step.r)
        value = memory.name(step.share, value) if step.share else value
    memory.values[_target(step)] = value


def _compare(formula: Formula, memory: _Memory, runs: int) -> None:
    expected = _Memory(memory.expressions)
    for run in range(runs):
        results: list[int] = []
        for index, node in enumerate(formula.nodes):
            sources = [
                expected.read(s) if isinstance(s, Register) else results[s] for s in node.sources
            ]
            results.append(expected.result(node.op, run, sources, formula.writes.get(index)))
        expected.values |= {register: results[node] for node, register in formula.writes.items()}
    if memory.handed_over != expected.handed_over:
        raise ScheduleError("the wrong values are handed over")
    for register in [*range(formula.first_temporary), *(TABLES if formula.uses_tables else [])]:
        if memory.read(register) != expected.read(register):
            raise ScheduleError(f"register {register} ends with the wrong value")


def check_stages(formula: Formula, scripts: Sequence[Script]) -> None:
    """Ignores the signals: all the cores meet after each stage, as at the end of a `par`."""
    memory, count = _Memory({}), max(step.stage for x in scripts for step in x.body) + 1
    for run, stage in itertools.product(range(2), range(count)):
        lists = [
            [s for s in x.body if s.stage == stage and s.op is not Op.NOTHING] for x in scripts
        ]
        for own, others in itertools.permutations(lists, 2):
            touched = {place for step in others for place in (*_sources(step), _target(step))}
            if clashes := [_target(step) for step in own if _target(step) in touched]:
                raise ScheduleError(f"hazard on register {clashes[0]} within a stage")
        for step in itertools.chain(*lists):
            _execute(memory, step, run)
    _compare(formula, memory, 2)


def check_clocked(formula: Formula, steps: Sequence[tuple[int, int, Step]]) -> None:
    """For a machine with no signals. Each step comes with the clock on which it reads its operands,
    and the later one on which it writes its result."""
    memory, results = _Memory({}), dict[int, int]()
    reads = [(read, False, index) for index, (read, _, _) in enumerate(steps)]
    writes = {(write, step.r): index for index, (_, write, step) in enumerate(steps)}
    for clock, is_write, index in sorted([*reads, *((c, True, n) for (c, _), n in writes.items())]):
        step = steps[index][2]
        if is_write:
            memory.values[step.r] = results[index]
        elif clashes := [place for place in _sources(step) if (clock, place) in writes]:
            raise ScheduleError(f"register {clashes[0]} is read on the clock that writes it")
        else:
            sources = [memory.read(place) for place in _sources(step)]
            results[index] = memory.result(step.op, 0, sources, step.r)
    _compare(formula, memory, 1)


class _Execution:
    def __init__(self, scripts: Sequence[Script]) -> None:
        cores, work = len(scripts), [s for x in scripts for s in x.body if s.op is not Op.NOTHING]
        self._places = dict.fromkeys(p for step in work for p in (*_sources(step), _target(step)))
        self.memory = _Memory({})
        self.queues: defaultdict[tuple[int, int], deque[_Clock]] = defaultdict(deque)
        self._clocks = [[0] * cores for _ in range(cores)]
        self._accesses: defaultdict[_Place, dict[tuple[int, bool], int]] = defaultdict(dict)
        """When each core last read a place and last wrote it. What follows those follows all."""

    def core(self, core: int, script: Script, runs: int) -> Iterator[bool]:
        """Yields whether it made progress."""
        clock = self._clocks[core]
        parts = [script.opening, *[script.body] * runs, script.closing]
        self._use_everything(core)
        for run, step in ((run, step) for run, part in enumerate(parts, -1) for step in part):
            for peer in step.waits:
                while not self.queues[peer, core]:
                    yield False
                clock[:] = map(max, clock, self.queues[peer, core].popleft())
                yield True
            if step.op is not Op.NOTHING:
                clock[core] += 1
                for register in _sources(step):
                    self._access(core, register, is_write=False)
                self._access(core, _target(step), is_write=True)
                _execute(self.memory, step, run)
            for peer in step.signals:
                while len(self.queues[core, peer]) == QUEUE_TOKENS:
                    yield False
                self.queues[core, peer].append(tuple(clock))
                yield True
        self._use_everything(core)

    def _use_everything(self, core: int) -> None:
        """The lead's caller may, before the script and after it."""
        self._clocks[core][core] += 1
        for place in self._places if core == 0 else ():
            self._access(core, place, is_write=True)

    def _access(self, core: int, register: _Place, is_write: bool) -> None:
        clock = self._clocks[core]
        for (other, was_write), time in self._accesses[register].items():
            if (is_write or was_write) and clock[other] < time:
                raise ScheduleError(f"hazard on register {register}: cores {other} and {core}")
        self._accesses[register][core, is_write] = clock[core]


def _check_runs(formula: Formula, scripts: Sequence[Script], runs: int) -> None:
    execution = _Execution(scripts)
    running = {core: execution.core(core, script, runs) for core, script in enumerate(scripts)}
    while running:
        progress = {core: next(steps, None) for core, steps in running.items()}
        if all(made is False for made in progress.values()):
            raise ScheduleError(f"deadlock of cores {sorted(running)}")
        running = {core: steps for core, steps in running.items() if progress[core] is not None}
    if any(execution.queues.values()):
        raise ScheduleError("a signal is never received")
    _compare(formula, execution.memory, runs)


def check_scripts(formula: Formula, scripts: Sequence[Script], is_loop: bool) -> None:
    """Every count of runs up to the bound below is checked, which covers all counts.

    Each run sends as many signals on a link as it takes, or two of these counts could not both end
    with empty queues; so every run is wired like the one before. A hazard between distant runs
    implies one between neighbours, since each run writes the same registers. And a cycle of waits
    passes through each link's queue at most once, so it spans a bounded number of runs.
    """
    cuts = {(s.r, s.share.count) for x in scripts for s in x.body if s.share and s.op in PRODUCTS}
    if len(cuts) > len({buffer for buffer, _ in cuts}):
        raise ScheduleError("a buffer is cut in two ways, so its shares may overlap")
    for runs in range(1, 2 * QUEUE_TOKENS + len(scripts) + 1 if is_loop else 2):
        _check_runs(formula, scripts, runs)


def checked_steps(formula: Formula) -> list[Step]:
    """The steps for one core, once they have passed."""
    result = sequential(formula)
    check_stages(formula, [Script([], result, [])])
    return result
