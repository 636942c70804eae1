"""Reads xscope captures as a stream: the VCD of XTC 15 and our simulator, and tools 14's XMT."""

from __future__ import annotations

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from xml.parsers import expat

from .xs1.errors import ToolError

MISSING_DATA = "Missing_Data"
"""The probe on which XMOS's tools report lost packets."""

Warn = Callable[[str], None]
_CUT_OFF = "the capture is cut off; its whole records were read"
_PICOSECONDS = {"s": 10**12, "ms": 10**9, "us": 10**6, "ns": 1000, "ps": 1}
_TIMER_PERIOD_PS = 10_000 << 32  # 32 bits at 100 MHz
_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 20


@dataclass(frozen=True)
class Sample:
    probe: str
    time_ps: int
    value: int | float | bytes


class _Clock:
    """Makes times that come in order, from a 32-bit timer, go on rising when it wraps."""

    def __init__(self) -> None:
        self._last = self._offset = 0

    def unwrapped(self, time_ps: int) -> int:
        if self._last < _TIMER_PERIOD_PS and self._last - time_ps > _TIMER_PERIOD_PS // 2:
            self._offset += _TIMER_PERIOD_PS
        self._last = time_ps
        return time_ps + self._offset


def read(path: Path, warn: Warn) -> Iterator[Sample]:
    """Tells the format from the contents, whatever the file is called."""
    try:
        with path.open("rb") as stream:
            is_wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            start = stream.peek(512).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1]
            text = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", "replace")
            if start == b"<":
                yield from _read_xmt(iter(lambda: text.read(_CHUNK), ""), warn)
            elif start == b"$":
                yield from read_vcd(iter(lambda: text.readline(_LONGEST_LINE), ""), warn)
            else:
                raise ToolError(
                    "it is neither a VCD nor an XMT capture" if start else "it is empty"
                )
    except (OSError, ToolError) as error:
        raise ToolError(f"{path}: {getattr(error, 'strerror', error)}") from None


def read_vcd(lines: Iterable[str], warn: Warn = lambda _: None) -> Iterator[Sample]:
    """`lines` keep their ends, since one without may have lost digits."""
    probes: dict[str, str] = {}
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
                    scale = "".join(declaration[1:-1])
                    size = scale.rstrip("munps")
                    unit = Fraction(size) * _PICOSECONDS[scale[len(size) :]]
                elif declaration[0] == "$var":
                    probes[declaration[3]] = " ".join(declaration[4:-1])
                is_whole, declaration = is_whole or declaration[0] == "$enddefinitions", []
            elif words[0].startswith("#"):
                time = clock.unwrapped(int(words[0][1:]) * unit.numerator // unit.denominator)
            else:
                yield _change(words, probes, time)
        except (IndexError, KeyError, ValueError):
            raise ToolError(f"line {number} is not VCD: {line.strip()[:60]!r}") from None
    if not is_whole:
        warn(_CUT_OFF)


def _is_whole_change(words: list[str], probes: dict[str, str]) -> bool:
    """A change ends with its probe, so it is whole unless that could be the start of another."""
    endings = [probe for probe in probes if probe.startswith(words[-1])]
    return len(words) == (3 if words[0][0] == "l" else 2) and endings == words[-1:]


def _change(words: list[str], probes: dict[str, str], time: int) -> Sample:
    kind, text = words[0][0].lower(), words[0][1:]
    if kind == "b":
        return Sample(probes[words[1]], time, int(text, 2))
    if kind == "r":
        return Sample(probes[words[1]], time, float(text))
    if kind == "l":
        return Sample(probes[words[-1]], time, bytes.fromhex("".join(words[1:-1])))
    return Sample(probes[text], time, int(kind, 2))


def _read_xmt(chunks: Iterable[str], warn: Warn) -> Iterator[Sample]:
    """A record's value holds from its Start to its End, and records come in order of End."""
    probes: dict[str, str] = {}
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
        elif tag == "Record":
            begin, text = int(fields["Start"]), fields.get("User", "0")
            end = int(fields.get("End", begin))
            held = end - begin if end >= begin else (end - begin) % _TIMER_PERIOD_PS
            value = int(text) if text.lstrip("-").isdecimal() else float(text)
            name = probes.get(fields["Type"], f"type_{fields['Type']}")
            ready.append(Sample(name, clock.unwrapped(end) - held, value))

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
