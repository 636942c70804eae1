"""xscope probes: their declaration in a .xscope file, and their records as XTC 15's VCD."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.parsers import expat

from ...base import cache
from ...base.errors import BuildError

DATA_TYPES = ("NONE", "UINT", "INT", "FLOAT")
"""In the order of xscope_UserDataType."""
_MISSING_DATA = 255
_ROOT, _TRUTH = "xSCOPEconfig", ("TRUE", "FALSE")
_ATTRIBUTES: dict[str, dict[str, tuple[str, ...]]] = {
    _ROOT: {"ioMode": ("NONE", "BASIC", "TIMED"), "enabled": _TRUTH},
    "Probe": {
        "name": (),
        "shortname": (),
        "type": ("CONTINUOUS", "DISCRETE", "STARTSTOP", "STATEMACHINE"),
        "datatype": DATA_TYPES,
        "units": (),
        "enabled": _TRUTH,
    },
}
"""With the values that each may have, where that is not any text. The simulator always passes
output on, whatever ioMode is. A type and units only tell a viewer how to draw."""


@dataclass(frozen=True)
class Probe:
    name: str
    data_type: str = "UINT"
    short_name: str = ""
    is_enabled: bool = True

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


class _Config:
    """Reads a .xscope file, and refuses by its line whatever XMOS's manual does not list."""

    def __init__(self, path: Path) -> None:
        self.probes: list[Probe] = []
        self._path, self._depth, self._is_enabled = path, 0, True
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._open, self._close
        self._parser.Parse(path.read_bytes(), True)

    def _error(self, message: str) -> BuildError:
        return BuildError(f"{self._path}:{self._parser.CurrentLineNumber}: {message}")

    def _open(self, tag: str, given: dict[str, str]) -> None:
        if self._depth == 0 and tag != _ROOT:
            raise self._error(f"the root element must be {_ROOT}, not {tag}")
        if self._depth > 0 and (tag, self._depth) != ("Probe", 1):
            raise self._error(f"the open toolchain does not know the element {tag} here")
        self._depth += 1
        for name, value in given.items():
            if name not in _ATTRIBUTES[tag]:
                raise self._error(f"the open toolchain does not know the attribute '{name}'")
            if (choices := _ATTRIBUTES[tag][name]) and value.upper() not in choices:
                raise self._error(f"{name} must be one of {', '.join(choices)}, not '{value}'")
        is_enabled = self._is_enabled and given.get("enabled", "true").upper() == "TRUE"
        if tag == _ROOT:
            self._is_enabled = is_enabled
        elif not given.get("name"):
            raise self._error("every Probe needs a name")
        else:
            data_type = given.get("datatype", "UINT").upper()
            probe = Probe(given["name"], data_type, given.get("shortname", ""), is_enabled)
            self.probes.append(probe)

    def _close(self, _: str) -> None:
        self._depth -= 1


def read(config: Path) -> list[Probe]:
    """In the order of their numbers."""
    try:
        found = _Config(config).probes
    except (OSError, expat.ExpatError, ValueError, LookupError) as error:
        raise BuildError(f"{config}: {getattr(error, 'strerror', None) or error}") from None
    if len(found) > _MISSING_DATA:
        raise BuildError(f"{config}: there are at most {_MISSING_DATA} probes")
    macros = [probe.macro for probe in found]
    if twice := [name for name in macros if macros.count(name) > 1]:
        raise BuildError(f"{config}: two probes have the macro {twice[0]}; give one a shortname")
    return found


def macros(probes: Sequence[Probe]) -> dict[str, int]:
    """Each probe has one, which its shortname names if it has one. It is -1 if not enabled."""
    named = {x.macro: number if x.is_enabled else -1 for number, x in enumerate(probes)}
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
    values: dict[int, list[int | float | bytes]] = {
        number: [] for number, probe in enumerate(probes) if probe.is_enabled
    }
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
