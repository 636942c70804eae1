"""Reads xscope captures as a stream: the VCD of XTC 15 and our simulator, and tools 14's XMT."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from xml.parsers import expat

from ...base import text
from ...base.errors import ToolError
from ..observations import Sample

MISSING_DATA = "Missing_Data"
"""The probe on which XMOS's tools report lost packets."""

Warn = Callable[[str], None]
_CUT_OFF = "the capture is cut off; its whole records were read"
_PICOSECONDS = {"s": 10**12, "ms": 10**9, "us": 10**6, "ns": 1000, "ps": 1}
_TIMER_PERIOD_PS = 10_000 << 32  # 32 bits at 100 MHz
_SCALE = re.compile(r"^(\d{1,9}(?:\.\d{1,12})?)([munp]?s)$")
_WIDEST_NUMBER = 512  # bits; a wider value is given as bytes
_XMT_INT = "2"  # a UserType
_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 20


@dataclass(frozen=True)
class _Variable:
    name: str
    signed_width: int
    """0 if it is unsigned."""


class _Clock:
    """Makes times that come in order, from a 32-bit timer, go on rising when it wraps."""

    def __init__(self) -> None:
        self._last = self._offset = 0

    def unwrapped(self, time_ps: int) -> int:
        if self._last < _TIMER_PERIOD_PS and self._last - time_ps > _TIMER_PERIOD_PS // 2:
            self._offset += _TIMER_PERIOD_PS
        self._last = time_ps
        return time_ps + self._offset


def _with_sign(value: int, width: int) -> int:
    return value - (1 << width) if value >> width - 1 == 1 else value


def _checked_time(time_ps: int) -> int:
    if not 0 <= time_ps < 1 << 96:
        raise ValueError("the time is out of range")
    return time_ps


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    """With their ends. A line that is too long comes in parts, so that memory stays small."""
    rest = ""
    for piece in pieces:
        *whole, rest = (rest + piece).split("\n")
        yield from (f"{line}\n" for line in whole)
        if len(rest) > _LONGEST_LINE:
            yield rest
            rest = ""
    yield rest


def read(path: Path, warn: Warn, signed: Collection[int] = ()) -> Iterator[Sample]:
    """Tells the format from the contents. `signed` numbers probes that a VCD does not say are."""
    try:
        with path.open("rb") as stream:
            pieces = text.decode_stream(iter(lambda: stream.read(_CHUNK), b""))
            first = next((piece for piece in pieces if piece.strip()), "")
            start, pieces = first.lstrip()[:1], itertools.chain([first], pieces)
            if start == "<":
                yield from _read_xmt(pieces, warn)
            elif start == "$":
                yield from read_vcd(_lines(pieces), warn, signed)
            else:
                raise ToolError(
                    "it is neither a VCD nor an XMT capture" if start else "it is empty"
                )
    except (OSError, ToolError) as error:
        raise ToolError(f"{path}: {getattr(error, 'strerror', error)}") from None


def read_vcd(
    lines: Iterable[str], warn: Warn = lambda _: None, signed: Collection[int] = ()
) -> Iterator[Sample]:
    """`lines` keep their ends, since one without may have lost digits."""
    probes: dict[str, _Variable] = {}
    clock, unit, time = _Clock(), Fraction(1000), 0
    declaration: list[str] = []
    is_whole = False
    for number, line in enumerate(lines, 1):
        words = line.split()
        if not words:
            continue
        if not line.endswith("\n") and words[-1] != "$end" and not _is_whole_change(words, probes):
            is_whole = False
            break
        try:
            if words[0] in ("$dumpvars", "$end") and not declaration:
                continue
            if declaration or words[0].startswith("$"):
                declaration += words if len(declaration) < 64 else words[-1:]
                if declaration[-1] != "$end":
                    continue
                if declaration[0] == "$timescale":
                    ((size, name),) = _SCALE.findall("".join(declaration[1:-1]))
                    unit = Fraction(size) * _PICOSECONDS[name]
                elif declaration[0] == "$var":
                    _, kind, width, key, *names, _ = declaration
                    is_signed = kind == "integer" or key in map(str, signed)
                    probes[key] = _Variable(" ".join(names), int(width) if is_signed else 0)
                is_whole, declaration = is_whole or declaration[0] == "$enddefinitions", []
            elif words[0].startswith("#"):
                time = clock.unwrapped(
                    _checked_time(int(words[0][1:]) * unit.numerator // unit.denominator)
                )
            else:
                yield _change(words, probes, time)
        except (IndexError, KeyError, ValueError):
            raise ToolError(f"line {number} is not VCD: {line.strip()[:60]!r}") from None
    if not is_whole:
        warn(_CUT_OFF)


def _is_whole_change(words: list[str], probes: Collection[str]) -> bool:
    """A change ends with its probe, so it is whole unless that could be the start of another."""
    endings = [probe for probe in probes if probe.startswith(words[-1])]
    return len(words) == (3 if words[0][0] == "l" else 2) and endings == words[-1:]


def _change(words: list[str], probes: dict[str, _Variable], time: int) -> Sample:
    kind, rest = words[0][0].lower(), words[0][1:]
    if kind == "r":
        return Sample(probes[words[1]].name, time, float(rest))
    if kind == "l":
        return Sample(probes[words[-1]].name, time, bytes.fromhex("".join(words[1:-1])))
    probe, digits = (probes[words[1]], rest) if kind == "b" else (probes[rest], kind)
    if digits.strip("01"):
        raise ValueError(digits)
    value = int(digits, 2)
    if value >> _WIDEST_NUMBER:
        return Sample(probe.name, time, value.to_bytes((len(digits) + 7) // 8, "big"))
    is_signed = 0 < probe.signed_width <= _WIDEST_NUMBER
    return Sample(probe.name, time, _with_sign(value, probe.signed_width) if is_signed else value)


def _read_xmt(chunks: Iterable[str], warn: Warn) -> Iterator[Sample]:
    """A record's value holds from its Start to its End, and records come in order of End."""
    probes: dict[str, str] = {}
    signed: set[str] = set()
    ready: list[Sample] = []
    clock, parser = _Clock(), expat.ParserCreate()
    has_root = False

    def start(tag: str, fields: dict[str, str]) -> None:
        nonlocal has_root
        if not has_root and tag != "XtEvents":
            raise ToolError(f"it is XML, but starts with <{tag}> and not XMT's <XtEvents>")
        has_root = True
        if tag == "XtEventType":
            probes[fields["Id"]] = MISSING_DATA if fields["Id"] == "255" else fields["Name"]
            signed.update([fields["Id"]] if fields.get("UserType") == _XMT_INT else [])
        elif tag == "Record":
            begin, user = _checked_time(int(fields["Start"])), fields.get("User", "0")
            end = _checked_time(int(fields.get("End", begin)))
            held = end - begin if end >= begin else (end - begin) % _TIMER_PERIOD_PS
            value = int(user) if user.lstrip("-").isdecimal() else float(user)
            if isinstance(value, int) and fields["Type"] in signed:
                value = _with_sign(value, 64 if value >> 32 else 32)
            name = probes.get(fields["Type"], f"type_{fields['Type']}")
            ready.append(Sample(name, clock.unwrapped(end) - held if begin else 0, value))

    parser.StartElementHandler = start
    try:
        for chunk in chunks:
            parser.Parse(chunk, False)
            yield from ready
            ready.clear()
    except (expat.ExpatError, KeyError, ValueError) as error:
        yield from ready
        raise ToolError(f"line {parser.CurrentLineNumber} is not XMT: {error}") from None
    try:
        parser.Parse("", True)
    except expat.ExpatError:
        warn(_CUT_OFF)
    yield from ready
