"""What the host and app_ecc_bench say to each other: a plan one way, xscope records the other."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..base.errors import ToolError
from ..chips.observations import Sample
from ..chips.xcore.captures import MISSING_DATA
from ..curves import CURVES, api, curve25519, ladders
from ..targets.application import PROBES, Task
from ..targets.board import Board
from .cases import Case
from .table import EXPERIMENTS

LONGEST_LAG = 300
"""The most records that can come before the first CASE in a capture."""

# Stored captures hold places in these lists, so they only ever grow at the end.
_OPS = (
    *("field-mul", "field-sqr", "field-inv", "point-double", "point-add", "coz-add", "coz-addc"),
    *("scalar-mul", "keygen", "ecdh", "sign", "verify", "verify-batch", "boot-check", "sha256"),
    *("poly-mul", "recode", "mul-by-0", "mul-by-1", "mul-by-2", "mul-by-3", "mul-by-163-ones"),
    *("mul-by-all-ones", "field-add", "verify-tiles", "field-reduce", "verify-prepared"),
)
_OP_NUMBERS = {op: n for n, op in (*enumerate(_OPS), *enumerate(EXPERIMENTS, 128))}
_METHODS = (
    *("default", "comba", "ladder", "double-add", "comba-8", "comba-16", "comba-32", "comb"),
    *("double-add/2", "double-add/3", "double-add-always", "double-add-always/2"),
    *("double-add-always/3", "euclid-chain", "euclid-chain/2", "euclid-chain/3", "fibonacci"),
    *("fibonacci/2", "fibonacci/3", "fibonacci-balanced", "fibonacci-balanced/2"),
    *("fibonacci-balanced/3", "x-ladder", "double-add/1", "nist", "bitwise"),
)
_LONGEST_RESULT = 1024


class CutShortError(ToolError):
    """The records stop before END."""


@dataclass(frozen=True)
class Report:
    case: Case
    ticks: int
    result: bytes

    def cycles_on(self, board: Board) -> int:
        return self.ticks * board.clock_hz // board.timer_hz

    @property
    def is_right(self) -> bool:
        return self.case.workload.is_right(self.result)


def number_of(case: Case) -> int:
    """The CASE record, which lets a capture be read without its plan."""
    what = case.curve.number << 24 | _OP_NUMBERS[case.op] << 16
    high, low = divmod(_METHODS.index(case.method), 16)
    return what | low << 12 | api.SPLITS[case.split] << 8 | high << 4 | case.cores


def _case_of(number: int) -> Case:
    curves = {curve.number: curve for curve in (*CURVES, *ladders.DERIVED, *curve25519.CURVES)}
    splits = {value: name for name, value in api.SPLITS.items()}
    ops = {value: name for name, value in _OP_NUMBERS.items()}
    try:
        method = _METHODS[number & 0xF0 | number >> 12 & 15]
        names = ops[number >> 16 & 255], method, splits[number >> 8 & 15]
        return Case(curves[number >> 24], *names, number & 15)
    except LookupError:
        raise ToolError(f"CASE {number:#x} is not a benchmark that this xecc knows") from None


def task_of(case: Case) -> Task:
    return Task(number_of(case), case.curve, case.op, case.method, case.cores, case.workload.input)


def array(name: str, data: bytes) -> str:
    return f"static const uint8_t {name}[] = {{{', '.join(map(str, data))}}};\n"


def members(case: Case) -> str:
    """The function, and the members of bench_case that come before its input."""
    values = f"{number_of(case):#x}", f"(ecc_curve_id){case.curve.number}", api.SPLITS[case.split]
    return ", ".join(map(str, (case.function, *values, case.cores, case.option)))


def plan_header(cases: Sequence[Case]) -> str:
    """The bench_plan.h that runs these cases."""
    names: dict[bytes, str] = {}
    calls = []
    for case in cases:
        name = names.setdefault(case.workload.input, f"input_{len(names)}")
        calls.append(f" CASE({members(case)}, {name})")
    inputs = [array(name, data) for data, name in names.items()]
    return "".join([*inputs, "#define BENCH_PLAN(CASE)", *calls, "\n"])


class _Queues:
    """Each probe's records in order. Between probes the order may be lost: see config.xscope."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Sample]] = {probe: deque() for probe in PROBES}
        self._time = 0

    def add(self, sample: Sample) -> None:
        if sample.probe == MISSING_DATA:
            raise ToolError("xscope lost packets. Run again, or use --records print")
        if not isinstance(sample.value, int):
            raise ToolError(f"the xscope probe {sample.probe} has a value that is not a number")
        self._waiting[sample.probe].append(sample)

    @property
    def is_empty(self) -> bool:
        return not any(self._waiting.values())

    def _take(self, probe: str) -> int:
        sample = self._waiting[probe].popleft()
        if 0 < sample.time_ps < self._time:  # a probe's first record may have no time
            raise ToolError(
                f"xscope records are missing: {probe} is out of step with the others. "
                "Run again, or use --records print"
            )
        self._time = sample.time_ps or self._time
        return _word(sample)

    def report(self) -> Report | None:
        """The next, if all of it has come."""
        if not all(self._waiting[probe] for probe in ("CASE", "TICKS", "SIZE")):
            return None
        size = _word(self._waiting["SIZE"][0])
        if size > _LONGEST_RESULT:
            raise ToolError(f"no result of the benchmark has {size} bytes")
        if 4 * len(self._waiting["DATA"]) < size:
            return None
        case, ticks, _ = _case_of(self._take("CASE")), self._take("TICKS"), self._take("SIZE")
        words = [self._take("DATA").to_bytes(4, "big") for _ in range(0, size, 4)]
        return Report(case, ticks, b"".join(words)[:size])


def _word(sample: Sample) -> int:
    assert isinstance(sample.value, int)
    return sample.value & 0xFFFFFFFF  # some tools extend the sign


def read_reports(samples: Iterable[Sample]) -> Iterator[Report]:
    """Each report as soon as it is whole. Anything lost, added or out of order is an error."""
    queues, count = _Queues(), 0
    for sample in samples:
        if sample.probe == "END" and isinstance(sample.value, int):
            if _word(sample) != count or not queues.is_empty:
                raise ToolError("xscope records are missing: the firmware sent more than arrived")
            return
        queues.add(sample)
        count += 1
        while report := queues.report():
            yield report
    raise CutShortError(f"xscope records are missing: they stop after {count}")
