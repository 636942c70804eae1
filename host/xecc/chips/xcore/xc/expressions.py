"""Expressions: their types and constant values, and XC's checks of array bounds."""

from __future__ import annotations

import contextlib
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterator, Sequence

from ....base.errors import BuildError
from . import constants, types
from .constants import Value
from .tokens import Code, Cursor, Token, flat
from .types import Array, Function, Other, Pointer, Record, Resource, Symbol, Type

OUTSIDE_THE_SUBSET = {
    *("alias", "buffered", "client", "clock", "core", "extends", "goto", "in", "interface"),
    *("isnull", "master", "movable", "on", "out", "port", "select", "server", "service"),
    *("slave", "tile", "transaction", "when", "@"),
}
_OUTSIDE = "is outside the XC subset of the open toolchain"
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {name: level for level, names in enumerate(_LEVELS) for name in names.split()}
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
_ALIGNMENTS = ("_Alignof", "__alignof__", "__alignof")
UNKNOWN = Value(Other.UNKNOWN)


class Expressions(Cursor, ABC):
    def __init__(self, source: Code) -> None:
        super().__init__(source)
        self.names: ChainMap[str, Symbol] = ChainMap()
        """The tag of a structure is there as "struct NAME"."""
        self.is_c = False
        """In a system header or extern "C", where XC's keywords and rules do not hold."""
        self.checks_bounds = False
        self.calls_with_channels = 0
        self._wants_constant = False

    @abstractmethod
    def starts_type(self, ahead: int = 0) -> bool: ...

    @abstractmethod
    def type_name(self) -> Type: ...

    @abstractmethod
    def initialiser(self) -> tuple[Value, int | None]: ...

    @abstractmethod
    def block(self) -> None: ...

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        outer, self.names = self.names, self.names.new_child()
        yield
        self.names = outer

    @contextlib.contextmanager
    def _without_bounds(self) -> Iterator[None]:
        before, self.checks_bounds = self.checks_bounds, False
        yield
        self.checks_bounds = before

    def unexpected(self, wanted: str) -> BuildError:
        token = self.next
        if token.text in OUTSIDE_THE_SUBSET and not self.is_c:
            return token.error(f"'{token.text}' {_OUTSIDE}")
        if token.text == "[" and self.peek(1) == "[":
            return token.error("[[attributes]] are outside the XC subset of the open toolchain")
        error = super().unexpected(wanted)
        return error if self.is_c else BuildError(f"{error}. If this is valid XC, it {_OUTSIDE}")

    @property
    def is_at_name(self) -> bool:
        return self.next.is_name and (self.is_c or self.peek() not in OUTSIDE_THE_SUBSET)

    def name(self) -> Token:
        if not self.is_at_name:
            raise self.unexpected("a name")
        return self.take()

    def constant(self) -> tuple[int, str]:
        """Reads one, and writes nothing. Returns its value, and C that fails if that is wrong."""
        first, start, before = self.next, self.mark(), self._wants_constant
        self._wants_constant = True
        value = self.conditional().constant
        self._wants_constant, text = before, flat(self.cut(start))
        if value is None:
            raise first.error(f"'{text}' must be an integer constant here")
        test = f"(unsigned long long)({text}) == {constants.spelled(value % 2**64)}"
        return value, static_assert(test, "the open toolchain cannot work this constant out")

    def expression(self) -> Value:
        value = self.assignment()
        while self.accept(","):
            if self.starts_type() and not self.is_c:
                raise self.next.error(f"reinterpreting, as in (value, type), {_OUTSIDE}")
            value = Value(self.assignment().type)
        return value

    def bracketed(self) -> None:
        self.expect("(")
        self.expression()
        self.expect(")")

    def assignment(self) -> Value:
        value = self.conditional()
        if self.accept(*_ASSIGNMENTS):
            self.assignment()
            return Value(value.type)
        return value

    def conditional(self) -> Value:
        value = self._binary(0)
        if not self.accept("?"):
            return value
        first = value if self.peek() == ":" else self.expression()
        self.expect(":")
        return constants.choice(value, first, self.conditional())

    def _binary(self, level: int) -> Value:
        value = self._unary()
        while _PRECEDENCE.get(self.peek(), -1) >= level:
            name = self.take().text
            value = constants.binary(name, value, self._binary(_PRECEDENCE[name] + 1))
        return value

    def _bracketed_type(self) -> Type | None:
        if self.peek() != "(" or not self.starts_type(1):
            return None
        self.take()
        kind = self.type_name()
        self.expect(")")
        return kind

    def _unary(self) -> Value:
        start, name = self.mark(), self.peek()
        if self.accept("+", "-", "~", "!"):
            return constants.unary(name, self._unary())
        if self.accept("++", "--", "__extension__"):
            return Value(self._unary().type)
        if self.accept("*"):
            return Value(types.pointee(self._unary().type))
        if self.accept("&"):
            operand = self._unary()
            if operand.bound_at is not None:  # the address just past the end is a valid one
                length = self.output[operand.bound_at]
                self.output[operand.bound_at] = length.saying(f"{length.text} + 1")
            return Value(Pointer(operand.type))
        if name in ("sizeof", *_ALIGNMENTS):
            size = types.size_of(self._measured(self.take()))
            return Value(types.UNSIGNED, size if name == "sizeof" else None)
        if (kind := self._bracketed_type()) is None:
            return self._postfix(start, self._primary())
        if self.peek() != "{":
            return constants.converted(self._unary(), kind)
        self.initialiser()
        return self._postfix(start, Value(kind))

    def _measured(self, keyword: Token) -> Type:
        before, self._wants_constant = self._wants_constant, False
        with self._without_bounds():
            value = Value(kind) if (kind := self._bracketed_type()) else self._unary()
        self._wants_constant = before
        if value.is_parameter and isinstance(value.type, Array) and not self.is_c:
            raise keyword.error("sizeof an array parameter is outside the XC subset")
        return value.type

    def _primary(self) -> Value:
        token, text = self.next, self.peek()
        if self.accept("("):
            value = UNKNOWN
            if self.peek() == "{":
                self.block()
            else:
                value = self.expression()
            self.expect(")")
            return value
        if text.endswith('"'):
            while self.peek().endswith('"'):
                self.take()
            return Value(Pointer(types.CHAR))
        if (
            text[0].isdigit()
            or (len(text) > 1 and text[-1] == "'")
            or text[:2].strip(".").isdigit()
        ):
            return constants.of_literal(self.take().text)
        if text == "null" and not self.is_c:
            self.take("0")
            return Value(Pointer(Other.VOID))
        if text in ("__builtin_offsetof", "_Generic"):
            return self._unread()
        if not self.is_at_name or self.starts_type():
            raise self.unexpected("an expression")
        return self._variable(token)

    def _unread(self) -> Value:
        keyword, start = self.take(), self.mark()
        self.take_brackets()
        if any(
            self.names.get(t.text, Symbol(Other.UNKNOWN)).stands_for for t in self.output[start:]
        ):
            raise keyword.error(
                f"a reference or a replicator's variable cannot be used in {keyword.text}"
            )
        return UNKNOWN if keyword.text == "_Generic" else Value(types.UNSIGNED)

    def _variable(self, token: Token) -> Value:
        symbol = self.names.get(token.text, Symbol(Other.UNKNOWN))
        if types.innermost(symbol.type) in types.END_OF:
            raise token.error(f"the channel '{token.text}' can only be passed to a task of a par")
        text = symbol.stands_for or None
        if not text and symbol.value is not None and self._wants_constant:
            # C does not take a const variable for a constant, and XC does.
            text = f"((__typeof__({token.text})){constants.spelled(symbol.value)})"
        self.take(text)
        return Value(symbol.type, symbol.value, symbol.is_parameter)

    def _postfix(self, start: int, value: Value) -> Value:
        while True:
            if self.peek() == "[":
                value = self._subscript(start, value)
            elif self.peek() == "(":
                value = self._call(value)
            elif self.peek() in (".", "->"):
                whole = value.type if self.take().text == "." else types.pointee(value.type)
                members = whole.members if isinstance(whole, Record) else {}
                value = Value(members.get(self.name().text, Other.UNKNOWN))
            elif self.accept("++", "--"):
                value = Value(value.type)
            else:
                return value

    def _subscript(self, start: int, base: Value) -> Value:
        array, kind = flat(self.output[start:]), base.type
        bracket, inside = self.take(), self.mark()
        index, bound_at = self.expression(), None
        if self.checks_bounds and isinstance(kind, Array):
            length = f"sizeof({array}) / sizeof({array})[0]" if kind.is_complete else kind.length
            if length and not 0 <= (-1 if index.constant is None else index.constant) < (
                kind.length or 0
            ):
                self.emit(
                    bracket,
                    "__xc_index((unsigned long long)(0 | (",
                    self.cut(inside),
                    f")), {length}",
                    ")",
                )
                bound_at = self.mark() - 2
        self.expect("]")
        element = types.pointee(kind if isinstance(kind, Array | Pointer) else index.type)
        return Value(element, bound_at=bound_at)

    def argument(self, function: Function | None, index: int) -> Type:
        """For a reference it writes the argument's address."""
        first, start = self.next, self.mark()
        kind = self.assignment().type
        if (
            function
            and index < len(function.parameters)
            and function.parameters[index].is_reference
        ):
            if not types.are_alike(kind, function.parameters[index].type):
                raise first.error(f"argument {index + 1} is not of the type that its reference has")
            self.emit(first, "&(", self.cut(start), ")")
        return kind

    def _call(self, callee: Value) -> Value:
        function = as_function(callee.type)
        bracket, arguments = self.take(), list[Type]()
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            # Some of the compiler's built-in functions take types.
            is_type = self.starts_type()
            arguments.append(
                self.type_name() if is_type else self.argument(function, len(arguments))
            )
        self.calls_with_channels += any(isinstance(types.innermost(a), Resource) for a in arguments)
        if function is None:
            return UNKNOWN
        check_resources(bracket, function, arguments)
        return Value(function.result)


def as_function(kind: Type) -> Function | None:
    kind = kind.target if isinstance(kind, Pointer) else kind
    return kind if isinstance(kind, Function) else None


def check_resources(at: Token, function: Function, arguments: Sequence[Type]) -> None:
    """In C they are all words. But the two kinds of channel differ in what they send."""
    for number, (parameter, argument) in enumerate(
        zip(function.parameters, arguments, strict=False)
    ):
        wanted, given = types.innermost(parameter.type), types.innermost(argument)
        if isinstance(wanted, Resource) and isinstance(given, Resource) and wanted != given:
            raise at.error(f"argument {number + 1} must be a {wanted.value}, not a {given.value}")


def static_assert(condition: str, message: str) -> str:
    return f'__extension__ _Static_assert({condition}, "{message}");'
