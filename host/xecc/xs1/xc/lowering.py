"""Rewrites the XC constructs of a preprocessed file as C, and refuses those outside the subset."""

from __future__ import annotations

import re
from collections import ChainMap
from pathlib import Path

from . import tokens
from .par import Channel, constant, lower_par, statement_end
from .tokens import Node, flat, split

_UNSUPPORTED = {
    *("alias", "buffered", "client", "clock", "core", "extends", "goto", "in", "interface"),
    *("isnull", "master", "movable", "on", "out", "port", "select", "server", "service"),
    *("slave", "tile", "transaction", "when", "@"),
}
_TYPE_WORDS = {
    *("char", "short", "int", "long", "signed", "unsigned", "void", "const", "volatile"),
    *("chanend", "timer"),
}
_TIMER, _CHANEND, _STREAMING = "timer", "chanend", "streaming chanend"

Scope = ChainMap[str, str | Channel]


def preprocessor_flags(include: Path) -> list[str]:
    """The flags that preprocess an XC file for the run time whose header is in `include`."""
    return ["-D__XC__=1", "-include", str(include / "xc_runtime.h")]


def lower(preprocessed: str, *, native: bool = False) -> str:
    """C for a preprocessed XC file. A native build needs no stack sizes from the linker."""
    text = tokens.write(_Lowering().file(tokens.read(preprocessed)))
    text = re.sub(r"__XC_STACK\((\w+)\)", "0" if native else r"\1", text)
    return re.sub(r'__XC_NOTE\(("[^"]*")\)', "" if native else r"__asm__ volatile(\1)", text)


class _Lowering:
    def __init__(self) -> None:
        self._definitions: list[Node] = []
        self._pars = 0
        self._types = set(_TYPE_WORDS)

    def file(self, nodes: list[Node]) -> list[Node]:
        output: list[Node] = []
        start = 0
        while start < len(nodes):
            first = nodes[start]
            end = start + 1 if first.text.startswith("#") else statement_end(nodes, start)
            declaration, start = nodes[start:end], end
            texts = [node.text for node in declaration]
            if texts == ["extern", '"C"', "{"]:
                output += self._c_declarations(declaration[2].children)
            elif first.in_system_header or first.text.startswith("#"):
                output += self._c_declarations(declaration)
            else:
                self._note_types(declaration)
                lowered = self._sequence(declaration, ChainMap())
                output += [*self._definitions, *lowered]
                self._definitions = []
        return output

    def _c_declarations(self, nodes: list[Node]) -> list[Node]:
        self._note_types(nodes)
        return nodes

    def _note_types(self, nodes: list[Node]) -> None:
        for declaration in split(nodes, ";"):
            if declaration and declaration[0].text in ("typedef", "struct"):
                self._types.update(n.text for n in declaration if n.text.isidentifier())

    def _sequence(self, nodes: list[Node], scope: Scope) -> list[Node]:
        output: list[Node] = []
        index = 0
        while index < len(nodes):
            node = nodes[index]
            if node.text == "par":
                end = statement_end(nodes, index)
                output.append(self._par(nodes[index:end], scope))
            elif node.text == "chan" or flat(nodes[index : index + 2]) == "streaming chan":
                end = statement_end(nodes, index)
                output.append(self._declare_channels(nodes[index : end - 1], scope))
            elif scope.get(node.text) in (_TIMER, _CHANEND, _STREAMING) and _is_io(nodes, index):
                end = statement_end(nodes, index)
                output.append(self._io(nodes[index : end - 1], scope))
            else:
                end = index + 1
                output += self._token(nodes, index, scope)
            index = end
        return output

    def _token(self, nodes: list[Node], index: int, scope: Scope) -> list[Node]:
        node = nodes[index]
        before = nodes[index - 1].text if index else ""
        after = nodes[index + 1].text if index + 1 < len(nodes) else ""
        if node.text in _UNSUPPORTED:
            raise node.error(f"'{node.text}' is outside the XC subset of the open toolchain")
        if node.text == "[" and [child.text for child in node.children] == ["["]:
            raise node.error("[[attributes]] are outside the XC subset of the open toolchain")
        if node.text in ("&", "?") and before in self._types:
            raise node.error("reference and nullable types are outside the XC subset")
        if node.text in ("<:", ":>"):
            raise node.error(f"'{node.text}' must follow the name of a chanend or a timer")
        if isinstance(scope.get(node.text), Channel):
            raise node.error(f"the channel '{node.text}' can only be passed to a task of a par")
        if node.text == "*" and before in self._types and after.isidentifier():
            self._check_pointer(nodes, index)
        if node.text in ("unsafe", "streaming"):
            return []
        if node.text == "null":
            return [node.saying("0")]
        if node.text in (_TIMER, _CHANEND):
            kind = _STREAMING if before == "streaming" else node.text
            scope.update(dict.fromkeys(_declared_names(nodes[index + 1 :]), kind))
            unused = " __attribute__((unused))" if kind == _TIMER else ""
            return [node.saying(f"__xc_{node.text}{unused}")]
        # Parameters stay in scope for the body that follows them.
        inner = scope.new_child() if node.text == "{" else scope
        return [node.holding(self._sequence(node.children, inner))]

    def _check_pointer(self, nodes: list[Node], index: int) -> None:
        qualifiers = {node.text for node in nodes[index + 1 : index + 3]}
        if "unsafe" not in qualifiers and not qualifiers & _UNSUPPORTED:
            raise nodes[index].error("checked pointers are outside the XC subset; use '* unsafe'")

    def _declare_channels(self, nodes: list[Node], scope: Scope) -> Node:
        streaming = nodes[0].text == "streaming"
        ends = []
        for declarator in split(nodes[1 + streaming :], ","):
            if not declarator or [node.text for node in declarator[1:]] not in ([], ["["]):
                raise nodes[0].error("a channel is declared as 'chan c' or 'chan c[N]'")
            name, bound = declarator[0], declarator[1:]
            scope[name.text] = Channel(
                streaming, constant(bound[0].children, name) if bound else None
            )
            ends += [f"{name.text} {flat(bound)}", f"{name.text}__far {flat(bound)}"]
        return nodes[0].saying(f"__xc_chanend {', '.join(ends)};")

    def _par(self, nodes: list[Node], scope: Scope) -> Node:
        self._pars += 1
        channels = {name: kind for name, kind in scope.items() if isinstance(kind, Channel)}
        definitions, statement = lower_par(nodes, f"__par{self._pars}", channels)
        # Arguments travel as words; the statement checks their types against the prototype.
        self._definitions += [
            nodes[0].saying(text)
            for text in (
                "#pragma GCC diagnostic push",
                '#pragma GCC diagnostic ignored "-Wint-conversion"',
                '#pragma GCC diagnostic ignored "-Wconversion"',
                '#pragma GCC diagnostic ignored "-Wsign-conversion"',
                definitions,
                "#pragma GCC diagnostic pop",
            )
        ]
        return nodes[0].saying(statement)

    def _io(self, nodes: list[Node], scope: Scope) -> Node:
        at = next(i for i, node in enumerate(nodes) if node.text in ("<:", ":>"))
        left, right = nodes[:at], self._sequence(nodes[at + 1 :], scope)
        kind, sends = scope[nodes[0].text], nodes[at].text == "<:"
        if kind == _TIMER:
            return nodes[0].saying(self._assignment(right, _timer_input(left, sends)))
        if any(node.text == "when" for node in left):
            raise nodes[0].error("only a timer takes 'when'")
        prefix = "__xc_stream" if kind == _STREAMING else "__xc_chan"
        if sends:
            value = f"({flat(right)})"
            return nodes[0].saying(f"{prefix}_out({flat(left)}, ({_one_word(value)}, {value}));")
        return nodes[0].saying(self._assignment(right, f"{prefix}_in({flat(left)})"))

    def _assignment(self, target: list[Node], source: str) -> str:
        texts = [node.text for node in target]
        if texts == ["void"] or (texts[-1:] == ["_"] and len(texts) > 1):
            return f"(void){source};"
        variable = texts[-1] if texts and texts[0] in self._types else flat(target)
        return f"{flat(target)} = ({_one_word(variable)}, {source});"


def _one_word(value: str) -> str:
    message = '"channels and timers carry one 32-bit word in the XC subset"'
    return f"__extension__({{ _Static_assert(sizeof({value}) == 4, {message}); (void)0; }})"


def _timer_input(left: list[Node], sends: bool) -> str:
    texts = [node.text for node in left[1:]]
    if not sends and not texts:
        return "__xc_time()"
    if not sends and texts == ["when", "timerafter", "("]:
        return f"__xc_time_after{flat(left[3:])}"
    raise left[0].error("a timer is read as 't :> x' or 't when timerafter(time) :> x'")


def _is_io(nodes: list[Node], index: int) -> bool:
    following = [node.text for node in nodes[index + 1 : index + 3] if node.text != "["]
    return following[:1] in (["<:"], [":>"], ["when"])


def _declared_names(nodes: list[Node]) -> list[str]:
    """The names in 'a, b[2];' or, in a parameter list, just the first."""
    texts = [node.text for node in nodes]
    if ";" not in texts:
        return [text for text in texts[:1] if text.isidentifier()]
    return [part[0].text for part in split(nodes[: texts.index(";")], ",") if part]
