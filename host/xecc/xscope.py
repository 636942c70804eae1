"""Reads xscope captures: the VCD files of XTC 15, and of our simulator."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .xs1.errors import ToolError

MISSING_DATA = "Missing_Data"
"""The probe on which XMOS's tools report lost packets."""

_NANOSECONDS = {"s": 1e9, "ms": 1e6, "us": 1e3, "ns": 1.0, "ps": 1e-3, "fs": 1e-6}


@dataclass(frozen=True)
class Sample:
    probe: str
    time_ns: float
    value: int | float | bytes


def read_vcd(lines: Iterable[str]) -> Iterator[Sample]:
    probes: dict[str, str] = {}
    unit, time = 1.0, 0
    declaration: list[str] = []
    for number, line in enumerate(lines, 1):
        words = line.split()
        try:
            if declaration or line.startswith("$"):
                declaration += words
                if declaration[-1] != "$end":
                    continue
                if declaration[0] == "$timescale":
                    unit = float(declaration[1]) * _NANOSECONDS[declaration[2]]
                elif declaration[0] == "$var":
                    probes[declaration[3]] = " ".join(declaration[4:-1])
                declaration = []
            elif line.startswith("#"):
                time = int(line[1:])
            elif words:
                yield _sample(words, probes, time * unit)
        except (IndexError, KeyError, ValueError):
            raise ToolError(f"line {number} of the capture is not VCD: {line.strip()!r}") from None


def _sample(words: list[str], probes: dict[str, str], time_ns: float) -> Sample:
    kind, text = words[0][0], words[0][1:]
    if kind == "b":
        return Sample(probes[words[1]], time_ns, int(text, 2))
    if kind == "r":
        return Sample(probes[words[1]], time_ns, float(text))
    if kind == "l":
        return Sample(probes[words[-1]], time_ns, bytes.fromhex("".join(words[1:-1])))
    return Sample(probes[text], time_ns, int(kind, 2))
