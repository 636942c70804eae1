"""Lowers `par`: a C function for each task, and a call that runs them side by side.

The caller works out every argument into one structure. Its members have the types of the
parameters, so each argument is converted just as a plain call would convert it.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from . import constants, types
from .constants import Value
from .declarations import Declarations
from .ends import Ends, Use
from .expressions import as_function, check_resources
from .tokens import Code, Token, flat
from .types import Array, Floating, Function, Integer, Other, Pointer, Resource, Symbol, Type

_MOST_TASKS = 64
_TILES, _MOST_BETWEEN_TILES = 2, 31
_TILES_IN_MAIN = "to use tile[1], main() must hold only its channels, one par and 'return 0;'"
_REPLICATOR = "a replicator must read: par (int i = FIRST; i < LIMIT; i++)"
_ONE_CALL = "each task of a par must be one function call"


@dataclass(frozen=True)
class _Task:
    name: Token
    function: Function
    arguments: list[tuple[Code | Use, Type]]
    tile: int | None
    """None if no `on` places it."""


@dataclass
class _Par:
    tasks: list[_Task] = field(default_factory=list)
    checks: list[Token] = field(default_factory=list)
    """For the C compiler to confirm the constants."""
    tile: int | None = None
    """Of the `on` that is being read."""


def _passed_as(at: Token, kind: Type) -> str:
    """The type of an argument that has no parameter, as after printf's format."""
    if isinstance(kind, Integer):
        return types.promoted(kind).spelling
    if isinstance(kind, Floating):
        return "double"
    if isinstance(kind, Resource):
        return "__xc_chanend"
    if isinstance(kind, Pointer | Array):
        return "const volatile void *"
    raise at.error(f"{at.text} needs a prototype that gives this argument's type")


class Pars(Declarations):
    def __init__(self, source: Code, has_tiles: bool) -> None:
        """Without `has_tiles` every task runs in the one memory, as it must on pthreads."""
        super().__init__(source)
        self._has_tiles = has_tiles
        self.main_channels: tuple[int, int] | None = None
        """In main(): the part of the output that its opening declarations of channels take."""
        self.before_function, self.after_function = Code(), Code()
        self._count = 0

    def par(self) -> None:
        keyword, start, par = self.next, self.mark(), _Par()
        self._branch(par)
        self.cut(start)
        self._count += 1
        tiles = sorted({task.tile or 0 for task in par.tasks})
        declarations = self._before_tiles(keyword, par) if tiles not in ([], [0]) else None
        uses = [use for task in par.tasks for use, _ in task.arguments if isinstance(use, Use)]
        ends, prefix = Ends(uses), f"__par{self._count}"
        self.emit(keyword, "{", par.checks)
        if declarations is None or not self._has_tiles:
            self._write(keyword, prefix, par.tasks, ends, 0)
        else:
            self._write_tiles(keyword, prefix, par.tasks, ends, declarations)
        self.emit(keyword, "}")

    def _before_tiles(self, keyword: Token, par: _Par) -> Code:
        """Checks that main() does nothing but place tasks, and returns its declarations."""
        rest = [self.peek(ahead) for ahead in range(4)]
        is_last = rest[0] == "}" or rest == ["return", "0", ";", "}"]
        if not (self.main_channels and self.main_channels[1] == self.mark() and is_last):
            raise keyword.error(_TILES_IN_MAIN)
        if unplaced := [task.name for task in par.tasks if task.tile is None]:
            raise unplaced[0].error("with two tiles, every task needs its 'on tile[n]:'")
        return self.output[slice(*self.main_channels)]

    def _write_tiles(
        self, keyword: Token, prefix: str, tasks: list[_Task], ends: Ends, declarations: Code
    ) -> None:
        """Tile 1 gets a main() of its own, from which the linker makes a second image."""
        if ends.between_tiles > _MOST_BETWEEN_TILES:
            raise keyword.error(
                f"{ends.between_tiles} channels join the two tiles, and at most "
                f"{_MOST_BETWEEN_TILES} can: connecting them takes a tile's last channel end"
            )
        for tile in range(_TILES):
            start = self.mark()
            self.emit(keyword, ends.connections(tile), "__xc_connected(); {")
            self._write(
                keyword, f"{prefix}_{tile}", [x for x in tasks if x.tile == tile], ends, tile
            )
            self.emit(keyword, "} __xc_tile_done();")
            if tile:
                header = keyword.saying(f"int __xc_main_on_tile_{tile}(void) {{")
                self.after_function += [
                    header,
                    *declarations,
                    *self.cut(start),
                    keyword.saying("}"),
                ]

    def _constant(self, par: _Par) -> int:
        first = self.next
        value, check = self.constant()
        par.checks.append(first.saying(check))
        return value

    def _branch(self, par: _Par) -> None:
        """One statement, with its replicators unrolled and its nesting removed."""
        if self.accept("par"):
            if self.peek() == "(":
                self._replicate(par)
            else:
                self._body(par)
        elif self.peek() == "on" and self.peek(1) == "tile":
            keyword = self.take()
            self.take()
            self.expect("[")
            outer, par.tile = par.tile, self._constant(par)
            if par.tile not in range(_TILES) or outer not in (None, par.tile):
                raise keyword.error("a task is on one tile, which is tile[0] or tile[1]")
            self.expect("]")
            self.expect(":")
            self._branch(par)
            par.tile = outer
        else:
            par.tasks.append(self._task(par))

    def _body(self, par: _Par) -> None:
        if not self.accept("{"):
            self._branch(par)
            return
        while not self.accept("}"):
            self._branch(par)

    def _replicate(self, par: _Par) -> None:
        """Reads the rest of the statement again for each value of the variable."""
        bracket = self.take()
        name, kind, spelling = self._replicator_variable(bracket)
        self.expect("=")
        value = kind.holding(self._constant(par))
        self.expect(";")
        condition = self.position
        for _ in range(_MOST_TASKS + 1):
            self.position = condition
            with self.scope():
                text = f"(({spelling}){constants.spelled(value)})"
                self.names[name] = Symbol(kind, value=value, stands_for=text)
                goes_on = self._constant(par)
                self.expect(";")
                value = self._stepped(par, bracket, name, Value(kind, value))
                self.expect(")")
                if not goes_on:
                    self._skip_body()
                    return
                self._body(par)
        raise bracket.error(f"a par cannot run more than {_MOST_TASKS} tasks")

    def _replicator_variable(self, bracket: Token) -> tuple[str, Integer, str]:
        start = self.mark()
        if self.starts_type():
            kind = self.specifiers().type
            spelling = flat(self.output[start:])
        else:
            kind = self.names.get(self.peek(), Symbol(Other.UNKNOWN)).type
            spelling = f"__typeof__({self.peek()})"
        if not isinstance(kind, Integer) or self.peek(1) != "=":
            raise bracket.error(_REPLICATOR)
        return self.name().text, kind, spelling

    def _stepped(self, par: _Par, bracket: Token, name: str, now: Value) -> int:
        words = self.take().text, self.take().text
        step = next((word for word in words if word != name), "")
        if name not in words or step not in (
            "++",
            "--",
            *(("+=", "-=") if words[0] == name else ()),
        ):
            raise bracket.error(_REPLICATOR)
        size = self._constant(par) if step[1] == "=" else 1
        assert isinstance(now.type, Integer) and now.constant is not None
        return now.type.holding(now.constant + (size if step[0] == "+" else -size))

    def _skip_body(self) -> None:
        while self.peek() != "{" and not self.accept(";"):
            if self.peek() in ("(", "["):
                self.take_brackets()
            else:
                self.take()
        if self.output[-1].text != ";":
            self.take_brackets()

    def _task(self, par: _Par) -> _Task:
        name, symbol = self.next, self.names.get(self.peek())
        if not self.is_at_name and name.is_name:
            raise self.unexpected("a task")
        if self.peek(1) != "(" or name.text in ("while", "for", "if", "return", "switch"):
            raise name.error(_ONE_CALL)
        function = as_function(symbol.type) if symbol and symbol.is_global else None
        if function is None:
            raise name.error(f"the task '{name.text}' is undeclared, or not declared at file scope")
        self.take()
        self.take()
        arguments: list[tuple[Code | Use, Type]] = []
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            arguments.append(self._argument(par, function, len(arguments)))
        if not self.accept(";"):
            raise name.error(_ONE_CALL)
        check_resources(name, function, [kind for _, kind in arguments])
        return _Task(name, function, arguments, par.tile)

    def _argument(self, par: _Par, function: Function, index: int) -> tuple[Code | Use, Type]:
        first, start, calls = self.next, self.mark(), self.calls_with_channels
        kind = self.names.get(first.text, Symbol(Other.UNKNOWN)).type
        inner = types.innermost(kind)
        if not isinstance(inner, Resource) or inner not in types.END_OF:
            kind = self.argument(function, index)
            if self.calls_with_channels > calls:  # it could wait for a task that has not started
                raise first.error(
                    "a task's argument cannot call a function with a channel or timer"
                )
            return self.output[start:], kind
        self.take()
        indices = []
        while isinstance(kind, Array) and self.accept("["):
            indices.append(self._constant(par))
            if not 0 <= indices[-1] < (kind.length or 0):
                raise first.error(f"{first.text}[{indices[-1]}] is outside the array")
            self.expect("]")
            kind = kind.element
        if self.peek() not in (",", ")"):
            raise first.error("a channel must be a whole argument of a task")
        end: Type = types.END_OF[inner]
        use = Use(first, tuple(indices), kind, len(par.tasks), (par.tile or 0) * self._has_tiles)
        return use, Array(end, None) if isinstance(kind, Array) else end

    def _member(self, task: _Task, index: int, member: str) -> str:
        """Its declaration in the structure. Any typedef that it needs is written too."""
        if index >= len(task.function.parameters):
            return f"{_passed_as(task.name, task.arguments[index][1])} {member};"
        parameter = task.function.parameters[index]
        typedef = f"typedef {parameter.before_name} {member}_t {parameter.after_name};"
        self.before_function.append(task.name.saying(typedef))
        # After a comma an array has become a pointer, as a parameter's does.
        return f"__typeof__(((void)0, *({member}_t *)0)) {member};"

    def _write(
        self, keyword: Token, prefix: str, tasks: list[_Task], ends: Ends, tile: int
    ) -> None:
        if not tasks:
            return
        members, values, calls, names = list[str](), Code(), Code(), list[str]()
        for number, task in enumerate(tasks):
            say, name = task.name.saying, f"{prefix}_{number}_{task.name.text}"
            own = [f"{name}_{index}" for index in range(len(task.arguments))]
            members += [self._member(task, index, member) for index, member in enumerate(own)]
            given = Code()
            for argument, _ in task.arguments:
                given += [say(ends.spelling(argument))] if isinstance(argument, Use) else argument
                given.append(say(","))
            values += given
            # This call never runs. It has the C compiler check the arguments.
            calls += [say(f"if (0) {{ (void){task.name.text}("), *given[:-1], say("); }")]
            header = f"static void {name}(const void *__given)"
            stack = f'extern char {name}_stack[] __asm__("{name}.nstackwords");'
            self.before_function.append(say(f"{header}; {stack}"))
            passed = ", ".join(f"((const struct {prefix} *)__given)->{member}" for member in own)
            body = f"(void)__given; (void){task.name.text}({passed});"
            self.after_function.append(say(f"{header} {{ {body} }}"))
            names.append(name)
        structure = f"struct {prefix} {{ {' '.join(members) or 'int unused;'} }};"
        self.before_function.append(keyword.saying(structure))
        table = ", ".join(f"{{{name}, __XC_STACK({name}_stack)}}" for name in names)
        self.emit(
            keyword,
            f"static const struct __xc_task __tasks[] = {{{table}}};",
            ends.each("__xc_open", tile),
            calls,
            f"const struct {prefix} __arguments = {{",
            values or "0",
            f'}}; __XC_NOTE(".par {ends.count(tile)},{",".join(names)}");',
            f"__xc_par(__tasks, {len(tasks)}, &__arguments); {ends.each('__xc_close', tile)}",
        )
