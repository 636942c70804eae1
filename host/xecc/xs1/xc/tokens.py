"""Tokens of preprocessed XC, nested by their brackets, each with its place in the user's file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..errors import BuildError

_TOKEN = re.compile(
    r"""L?"(?:[^"\\]|\\.)*"|L?'(?:[^'\\]|\\.)*'|\.?\d(?:[eEpP][+-]|[\w.])*|\w+"""
    r"|<:|:>|\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S"
)
_LINE_MARKER = re.compile(r'#(?:line)? (\d+) "(.*)"(.*)')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Node:
    """A token or, if `text` is an opening bracket, all that the bracket encloses."""

    text: str
    file: str = ""
    line: int = 0
    in_system_header: bool = False
    children: list[Node] = field(default_factory=list)

    def error(self, message: str) -> BuildError:
        return BuildError(f"{self.file}:{self.line}: {message}")

    def saying(self, text: str) -> Node:
        """C text to stand in this token's place."""
        return replace(self, text=text, children=[])

    def holding(self, children: list[Node]) -> Node:
        return replace(self, children=children)


def read(source: str) -> list[Node]:
    open_groups = [Node("")]
    file, line, system = "", 0, False
    for text in source.split("\n"):
        line += 1
        if marker := _LINE_MARKER.match(text):
            file, line, system = marker[2], int(marker[1]) - 1, "3" in marker[3]
            continue
        for token in [text] if text.startswith("#") else _TOKEN.findall(text):
            node = Node(token, file, line, system)
            if token in _CLOSERS.values():
                if _CLOSERS.get(open_groups.pop().text) != token:
                    raise node.error(f"unmatched '{token}'")
                continue
            open_groups[-1].children.append(node)
            if token in _CLOSERS:
                open_groups.append(node)
    if len(open_groups) > 1:
        raise open_groups[-1].error(f"'{open_groups[-1].text}' is never closed")
    return open_groups[0].children


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Every token in order, closing brackets included."""
    for node in nodes:
        yield node
        if node.text in _CLOSERS:
            yield from walk(node.children)
            yield Node(_CLOSERS[node.text])


def flat(nodes: Sequence[Node]) -> str:
    return " ".join(node.text for node in walk(nodes))


def split(nodes: Sequence[Node], separator: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.text == separator:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts if nodes else []


def write(nodes: Sequence[Node]) -> str:
    """C text with line markers, so that the C compiler's errors point into the XC file."""
    output, place = [], ("", 0)
    for node in walk(nodes):
        if node.text.startswith("#"):
            output.append(f"\n{node.text}\n")
            place = ("", 0)
            continue
        if node.file and (node.file, node.line) != place:
            place = (node.file, node.line)
            output.append(f'\n# {node.line} "{node.file}"{" 3" if node.in_system_header else ""}\n')
        output.append(f"{node.text} ")
    return "".join(output) + "\n"
