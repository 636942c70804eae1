"""What the compiler's driver does about pragmas and attributes, and where it says a fault is."""

from __future__ import annotations

import re

from ...base.errors import BuildError

REFUSING_FLAGS = tuple(
    f"-Werror={kind}-{what}"
    for kind in ("unknown", "ignored")
    for what in ("pragmas", "attributes")
)
"""clang would warn of these and go on, and the program could then mean something else."""

_IGNORED = re.compile(r"error: (.*?) ignored(.*) \[-Werror,-W(?:unknown|ignored)-\w+\]")
_LINE_MARKER = re.compile(r'^# (\d+) "(.*)".*\n', re.MULTILINE)
_STACK_LINE = re.compile(r"^[ \t]*#pragma stackfunction\b.*$", re.MULTILINE)
_STACK_AND_FUNCTION = re.compile(
    r"[ \t]*#pragma stackfunction[ \t]+(\d+)[ \t]*\n(?:__attribute__\s*\(\(.*?\)\)|#.*\n|[^(;{#])*?"
    r"\b(?!__attribute__)(\w+)\s*\("
)


def as_refusals(diagnostics: str) -> str:
    """clang calls a pragma or an attribute "ignored" even where that has become an error."""
    return _IGNORED.sub(r"error: \1\2: the open toolchain does not have it", diagnostics)


def place_of(preprocessed: str, offset: int) -> str:
    """The file and line that the character at that offset came from."""
    markers = list(_LINE_MARKER.finditer(preprocessed, 0, offset))
    if not markers:
        return "the source"
    lines_after = preprocessed.count("\n", markers[-1].end(), offset)
    return f"{markers[-1][2]}:{int(markers[-1][1]) + lines_after}"


def stack_sizes(preprocessed: str) -> dict[str, int]:
    """The words that `#pragma stackfunction` gives to each function."""
    sizes = {}
    for line in _STACK_LINE.finditer(preprocessed):
        if not (found := _STACK_AND_FUNCTION.match(preprocessed, line.start())):
            raise BuildError(
                f"{place_of(preprocessed, line.start())}: "
                "'#pragma stackfunction' takes a number of words, and comes just before a function"
            )
        sizes[found[2]] = int(found[1])
    return sizes


def without_stack_pragmas(preprocessed: str) -> str:
    """A size belongs to its function's symbol, and would be lost if that were inlined."""
    return _STACK_LINE.sub("__attribute__((noinline))", preprocessed)
