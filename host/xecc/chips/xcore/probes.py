"""xscope probes: their declaration in a .xscope file, and their records as XTC 15's VCD."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from ...base import cache
from ...base.errors import BuildError

DATA_TYPES = ("NONE", "UINT", "INT", "FLOAT")
"""In the order of xscope_UserDataType."""
_MISSING_DATA = 255


@dataclass(frozen=True)
class Probe:
    name: str
    data_type: str = "UINT"
    short_name: str = ""

    @property
    def macro(self) -> str:
        return _identifier(self.short_name) or self.identifier

    @property
    def identifier(self) -> str:
        return _identifier(self.name)


@dataclass(frozen=True)
class Record:
    probe: int
    tick: int
    value: int | float | bytes


def _identifier(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "_", name.upper())


def read(config: Path) -> list[Probe]:
    """In the order of their numbers."""
    try:
        root = ElementTree.parse(config).getroot()
    except (OSError, ElementTree.ParseError, ValueError, LookupError) as error:
        raise BuildError(f"{config}: {getattr(error, 'strerror', None) or error}") from None
    if root.tag != "xSCOPEconfig":
        raise BuildError(f"{config}: the root element must be xSCOPEconfig, not {root.tag}")
    found = [
        Probe(p.get("name", ""), p.get("datatype", "UINT").upper(), p.get("shortname", ""))
        for p in root.iter("Probe")
    ]
    if not all(probe.name and probe.data_type in DATA_TYPES for probe in found):
        raise BuildError(f"{config}: every Probe needs a name, and a datatype of {DATA_TYPES}")
    if len(found) > _MISSING_DATA:
        raise BuildError(f"{config}: there are at most {_MISSING_DATA} probes")
    macros = [probe.macro for probe in found]
    if twice := [name for name in macros if macros.count(name) > 1]:
        raise BuildError(f"{config}: two probes have the macro {twice[0]}; give one a shortname")
    return found


def macros(probes: Sequence[Probe]) -> dict[str, int]:
    """Each probe has one, which its shortname names if it has one."""
    named = {probe.macro: number for number, probe in enumerate(probes)}
    return {name: number for name, number in named.items() if name.isidentifier()}


def header_folder(probes: Sequence[Probe]) -> Path:
    """With the header that <xscope.h> includes, as xcc writes one."""
    lines = (f"#define {name} {number}\n" for name, number in macros(probes).items())
    return cache.folder_with("xscope_probes.h", "".join(lines))


def _variable(probe: Probe, values: Sequence[int | float | bytes]) -> str:
    """A VCD's `integer` is its signed type."""
    if any(isinstance(value, float) for value in values):
        return "real 0"
    width = 64 if any(isinstance(value, int) and value >> 32 for value in values) else 32
    return f"{'integer' if probe.data_type == 'INT' else 'wire'} {width}"


def _change(value: int | float | bytes) -> str:
    if isinstance(value, bytes):
        return f"l{len(value)} {value.hex()}"
    return f"b{value:b}" if isinstance(value, int) else f"r{value:.9g}"


def to_vcd(probes: Sequence[Probe], records: Sequence[Record]) -> str:
    values: dict[int, list[int | float | bytes]] = {number: [] for number in range(len(probes))}
    for record in records:
        values.setdefault(record.probe, []).append(record.value)
    lines = ["$timescale", "  10.000000 ns", "$end"]
    for number in sorted(values.keys() - {_MISSING_DATA}):
        probe = probes[number] if number < len(probes) else Probe(f"PROBE_{number}")
        lines.append(f"$var {_variable(probe, values[number])} {number} {probe.identifier} $end")
    lines += [f"$var wire 1 {_MISSING_DATA} Missing_Data $end", "$enddefinitions $end"]
    for record in records:
        lines += [f"#{record.tick}", f"{_change(record.value)} {record.probe}"]
    return "\n".join(lines) + "\n"
