"""Lowers one `par`: a C function for each task, and a call that runs them side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .. import expression
from ..errors import BuildError
from .tokens import Node, flat, split, walk

_MAX_TASKS = 64


@dataclass(frozen=True)
class Channel:
    """A `chan`. Its ends are the C variables `name` and `name__far`, arrays if it is one."""

    streaming: bool
    length: int | None


@dataclass(frozen=True)
class _Task:
    function: Node
    arguments: list[list[Node]]


def constant(nodes: list[Node], where: Node) -> int:
    try:
        return expression.constant(flat(nodes))
    except BuildError:
        raise where.error(f"'{flat(nodes)}' must be an integer constant here") from None


def statement_end(nodes: list[Node], start: int) -> int:
    """The index after the block or the simple statement that begins at or after `start`."""
    for index in range(start, len(nodes)):
        if nodes[index].text in ("{", ";"):
            return index + 1
    raise nodes[start].error("this statement has no end")


def lower_par(nodes: list[Node], name: str, channels: Mapping[str, Channel]) -> tuple[str, str]:
    """Returns the definitions that must precede the function, and the statement itself."""
    tasks = list(_tasks(nodes))
    if not tasks:
        return "", "{}"
    ends = _ChannelEnds(tasks, channels)
    values: list[str] = []
    definitions, checks, names = [], [], []
    for number, task in enumerate(tasks):
        names.append(f"{name}_{number}_{task.function.text}")
        arguments = [ends.substitute(argument, number) for argument in task.arguments]
        words = ", ".join(f"words[{len(values) + i}]" for i in range(len(arguments)))
        definitions.append(
            f"static void {names[-1]}(const __xc_word *words) "
            f"{{ (void)words; {task.function.text}({words}); }} "
            f'extern char {names[-1]}_stack[] __asm__("{names[-1]}.nstackwords");'
        )
        checks.append(f"if (0) {{ {task.function.text}({', '.join(arguments)}); }}")
        checks += [_check_word(argument) for argument in arguments]
        values += [f"(__xc_word)({argument})" for argument in arguments]
    table = ", ".join(f"{{{task}, __XC_STACK({task}_stack)}}" for task in names)
    statement = (
        f"{{ static const struct __xc_task __tasks[] = {{{table}}}; "
        f"{ends.each('__xc_open')} {' '.join(checks)} "
        f"const __xc_word __words[] = {{{', '.join(values) or 0}}}; "
        f'__XC_NOTE(".par_tasks {",".join(names)}"); '
        f"__xc_par(__tasks, {len(tasks)}, __words); {ends.each('__xc_close')} }}"
    )
    return " ".join(definitions), statement


def _check_word(argument: str) -> str:
    value = f"(1 ? ({argument}) : ({argument}))"  # an array decays to its address
    return (
        f"__extension__ _Static_assert(sizeof{value} <= sizeof(__xc_word) && "
        f"__builtin_classify_type{value} <= 5, "  # integers and pointers
        '"an argument of a par task must be a pointer, an array or an integer of one word");'
    )


def _tasks(nodes: list[Node]) -> Iterator[_Task]:
    """The calls in one statement of a `par`, with replicators unrolled and nesting removed."""
    texts = [node.text for node in nodes]
    if texts[:2] == ["par", "("]:
        variable, values = _replicator(nodes[1])
        for value in values:
            yield from _tasks([nodes[0], *_substituted(nodes[2:], variable, value)])
    elif texts == ["par", "{"]:
        body, start = nodes[1].children, 0
        while start < len(body):
            end = statement_end(body, start)
            yield from _tasks(body[start:end])
            start = end
    elif texts[0] == "par" and len(nodes) > 1:
        yield from _tasks(nodes[1:])
    elif texts[:4] == ["on", "tile", "[", ":"]:
        if constant(nodes[2].children, nodes[0]) != 0:
            raise nodes[0].error("only tile[0] is supported")
        yield from _tasks(nodes[4:])
    elif texts[1:] == ["(", ";"] and texts[0] not in ("while", "for", "if", "return", "switch"):
        yield _Task(nodes[0], split(nodes[1].children, ","))
    else:
        raise nodes[0].error("each task of a par must be one function call")


def _replicator(header: Node) -> tuple[str, range]:
    parts = split(header.children, ";")
    texts = [[node.text for node in part] for part in parts]
    if len(parts) == 3 and "=" in texts[0][1:]:
        equals = texts[0].index("=")
        variable = texts[0][equals - 1]
        counts_up = texts[2] in ([variable, "++"], ["++", variable])
        if counts_up and texts[1][:2] in ([variable, "<"], [variable, "<="]):
            first = constant(parts[0][equals + 1 :], header)
            values = range(first, constant(parts[1][2:], header) + (texts[1][1] == "<="))
            if len(values) > _MAX_TASKS:
                raise header.error(f"a par cannot run {len(values)} tasks")
            return variable, values
    raise header.error("a replicator must read: par (int i = FIRST; i < LIMIT; i++)")


def _substituted(nodes: list[Node], variable: str, value: int) -> list[Node]:
    return [
        node.saying(str(value))
        if node.text == variable and (i == 0 or nodes[i - 1].text not in (".", "->"))
        else node.holding(_substituted(node.children, variable, value))
        for i, node in enumerate(nodes)
    ]


class _ChannelEnds:
    """Gives the two tasks that use a channel one end each."""

    def __init__(self, tasks: list[_Task], channels: Mapping[str, Channel]) -> None:
        self._channels = channels
        self._users: dict[tuple[str, int | None], list[int]] = {}
        uses = [(a, n) for n, task in enumerate(tasks) for a in task.arguments if self._names(a)]
        # A whole array must be all near ends or all far ends, so it chooses first.
        for argument, number in sorted(uses, key=lambda use: len(use[0])):
            for element in self._elements(argument):
                users = self._users.setdefault(element, [])
                users.append(number)
                if len(users) > 2 or max(Counter(users).values()) > 1:
                    raise argument[0].error(f"the channel '{element[0]}' must join two tasks")

    def _names(self, argument: list[Node]) -> bool:
        return any(node.text in self._channels for node in walk(argument))

    def _elements(self, argument: list[Node]) -> list[tuple[str, int | None]]:
        name, rest = argument[0].text, [node.text for node in argument[1:]]
        if name in self._channels:
            length = self._channels[name].length
            if not rest:
                return [(name, None)] if length is None else [(name, i) for i in range(length)]
            if rest == ["["] and length is not None:
                index = constant(argument[1].children, argument[0])
                if not 0 <= index < length:
                    raise argument[0].error(f"{name}[{index}] is outside the array")
                return [(name, index)]
        raise argument[0].error("a channel must be a whole argument of a task")

    def substitute(self, argument: list[Node], task: int) -> str:
        if self._names(argument) and self._users[self._elements(argument)[0]].index(task):
            return f"{argument[0].text}__far {flat(argument[1:])}"
        return flat(argument)

    def each(self, function: str) -> str:
        calls = []
        for name, index in self._users:
            at = "" if index is None else f"[{index}]"
            streaming = int(self._channels[name].streaming)
            calls.append(f"{function}(&{name}{at}, &{name}__far{at}, {streaming});")
        return " ".join(calls)
