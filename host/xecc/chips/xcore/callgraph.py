"""Stack and core requirements of each function, from the call graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...base.errors import BuildError
from . import expression
from .symbols import SymbolTable
from .units import STACK_SUFFIX, Chunk, Instruction, Par

UNBOUNDED_TASK_WORDS = 1024
"""The stack of a `par` task whose need cannot be worked out."""

_BRANCHES = ("bl", "bu", "bt", "bf")
_PAR_RUNTIME = "__xc_par"
_TASK_LINK_WORDS = 2  # the word in which a task's first entsp saves lr, rounded up to 8 bytes


@dataclass(frozen=True)
class Needs:
    words: int
    cores: int = 1
    unbounded: str = ""
    """Why `words` is only a lower bound, if it is."""
    channel_ends: int = 0
    """Those of XC's channels, which are all taken when their `par` starts."""
    most_channel_ends: int = 0
    """With those that assembly declares, which is the most that it may ask for."""


class CallGraph:
    def __init__(self, symbols: SymbolTable) -> None:
        self._symbols = symbols
        self._known: dict[Chunk, Needs] = {}
        self._path: dict[Chunk, Iterator[Chunk]] = {}
        """The functions that are being measured, each with its callees that are yet to be."""
        self.warnings: list[str] = []

    def needs(self, function: Chunk) -> Needs:
        if function in self._path:
            path = list(self._path)
            cycle = [*path[path.index(function) :], function]
            return Needs(0, 1, "recursion (" + " -> ".join(f.name for f in cycle) + ")")
        if function not in self._known:
            self._measure_from(function)
        return self._known[function]

    def _measure_from(self, root: Chunk) -> None:
        """Measures callees before their callers, with no recursion: a chain may be any length."""
        outer = len(self._path)
        self._path[root] = self._callees(root)
        while len(self._path) > outer:
            function, callees = next(reversed(self._path.items()))
            new = next((x for x in callees if x not in self._known and x not in self._path), None)
            if new:
                self._path[new] = self._callees(new)
            else:
                self._known[function] = self._with_declaration(function, self._measure(function))
                del self._path[function]

    def _callees(self, function: Chunk) -> Iterator[Chunk]:
        for index in function.unsettled:
            item = function.items[index]
            if isinstance(item, Instruction) and item.form.mnemonic in _BRANCHES:
                last = item.operands[-1]
                callee = self._symbols.chunk(last, function.unit) if isinstance(last, str) else None
                is_call = item.form.mnemonic == "bl" and last == function.name
                if callee and (callee is not function or is_call):
                    yield callee

    def declarations(self, chunk: Chunk) -> Iterator[tuple[str, int]]:
        """Each of its labels that declares a stack, with the size in words."""
        for label in chunk.labels:
            if (declared := chunk.unit.equates.get(label + STACK_SUFFIX)) is not None:
                yield label, self._value(declared, chunk)

    def task_words(self, task: Chunk) -> int:
        """The value of `task.nstackwords`: even, so that stacks stay 8-byte aligned."""
        needs = self.needs(task)
        words = needs.words + needs.words % 2
        if not needs.unbounded:
            return words
        words = max(words, UNBOUNDED_TASK_WORDS)
        warning = unbounded_warning("a par task", needs, f"{4 * words} bytes")
        if warning not in self.warnings:
            self.warnings.append(warning)
        return words

    def _measure(self, function: Chunk) -> Needs:
        frame, unbounded = 0, ""
        callees = [self._par(function, par) for par in function.pars]
        callees += map(self.needs, self._callees(function))
        extension = 0
        for item in function.items:
            if not isinstance(item, Instruction):
                continue
            mnemonic, last = item.form.mnemonic, item.operands[-1] if item.operands else 0
            if mnemonic in ("entsp", "dualentsp"):
                frame = max(frame, self._value(last, function))
            elif mnemonic == "extsp":
                extension += self._value(last, function)
            elif mnemonic in ("bla", "blat", "bau"):
                unbounded = f"a call through a function pointer in {function.name}"
            elif mnemonic == "set" and item.form.syntax.startswith("sp") and _is_alloca(function):
                unbounded = f"a variable-length array in {function.name}"
        return Needs(
            frame + extension + max((callee.words for callee in callees), default=0),
            max((callee.cores for callee in callees), default=1),
            unbounded or next((c.unbounded for c in callees if c.unbounded), ""),
            max((callee.channel_ends for callee in callees), default=0),
            max([self._declared_ends(function), *(c.most_channel_ends for c in callees)]),
        )

    def _declared_ends(self, function: Chunk) -> int:
        declared = function.unit.equates.get(f"{function.name}.maxchanends")
        return declared if isinstance(declared, int) else 0

    def _par(self, function: Chunk, par: Par) -> Needs:
        """Tasks run at once, so what they need adds up."""
        chunks = [self._symbols.chunk(name, function.unit) for name in [_PAR_RUNTIME, *par.tasks]]
        runtime, *tasks = (chunk for chunk in chunks if chunk)
        words = sum(self.task_words(task) + _TASK_LINK_WORDS for task in tasks)
        needs = [self.needs(task) for task in tasks]
        return Needs(
            self.needs(runtime).words + words,
            sum(need.cores for need in needs),
            channel_ends=par.channel_ends + sum(need.channel_ends for need in needs),
            most_channel_ends=par.channel_ends + sum(need.most_channel_ends for need in needs),
        )

    def _with_declaration(self, function: Chunk, measured: Needs) -> Needs:
        """A declared size settles an unbounded stack, and must cover a bounded one."""
        declaration = function.unit.equates.get(function.name + STACK_SUFFIX)
        if declaration is None:
            return measured
        declared = self._value(declaration, function)
        if declared < measured.words and not measured.unbounded:
            raise BuildError(
                f"{function.unit.name}: {function.name} declares a stack of {declared} words "
                f"but needs {measured.words}"
            )
        return replace(measured, words=declared, unbounded="")

    def _value(self, value: expression.Expression, user: Chunk) -> int:
        def lookup(name: str) -> int:
            function = self._symbols.chunk(name.removesuffix(STACK_SUFFIX), user.unit)
            if function and name.endswith(STACK_SUFFIX):
                return self.needs(function).words
            if name not in user.unit.equates:
                raise BuildError(f"{user.unit.name}: the stack of {user.name} depends on '{name}'")
            return self._value(user.unit.equates[name], user)

        return expression.evaluate(value, lookup)


def _is_alloca(function: Chunk) -> bool:
    """clang sets up r10 as a frame pointer only in a function whose frame can grow."""
    return any(
        isinstance(item, Instruction)
        and (item.form.mnemonic, item.form.syntax, item.operands) == ("set", "sp,S", (10,))
        for item in function.items
    )


def unbounded_warning(who: str, needs: Needs, given: str) -> str:
    return (
        f"cannot size the stack of {who} because of {needs.unbounded}; it gets {given}. "
        "Put '#pragma stackfunction WORDS' before that function to set the size"
    )
