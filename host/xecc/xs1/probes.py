"""xscope probes: their declaration in a .xscope file, and their records as XTC 15's VCD."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from .errors import BuildError
from .simulator import Record


def read_names(config: Path) -> list[str]:
    """The probes' macro names, in the order of their numbers."""
    try:
        root = ElementTree.parse(config).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise BuildError(f"{config}: {getattr(error, 'strerror', None) or error}") from None
    if root.tag != "xSCOPEconfig":
        raise BuildError(f"{config}: the root element must be xSCOPEconfig, not {root.tag}")
    names = [probe.get("name", "") for probe in root.iter("Probe")]
    if not all(names):
        raise BuildError(f"{config}: every Probe needs a name")
    return [re.sub(r"[^A-Z0-9]", "_", name.upper()) for name in names]


def macros(names: Sequence[str]) -> tuple[str, ...]:
    """What xcc defines for a program with those probes."""
    return tuple(f"{name}={number}" for number, name in enumerate(names))


def to_vcd(names: Sequence[str], records: Sequence[Record]) -> str:
    declared = {record.probe: f"PROBE_{record.probe}" for record in records} | dict(
        enumerate(names)
    )
    wide = {r.probe for r in records if isinstance(r.value, int) and r.value >> 32}
    lines = ["$timescale", "  10.000000 ns", "$end"]
    for probe, name in sorted(declared.items()):
        lines.append(f"$var wire {64 if probe in wide else 32} {probe} {name} $end")
    lines += ["$var wire 1 255 Missing_Data $end", "$enddefinitions $end"]
    for record in records:
        value = record.value
        change = f"b{value:b}" if isinstance(value, int) else f"l{len(value)} {value.hex()}"
        lines += [f"#{record.tick}", f"{change} {record.probe}"]
    return "\n".join(lines) + "\n"
