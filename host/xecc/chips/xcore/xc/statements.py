"""Files, functions and statements, with input and output on channels and timers."""

from __future__ import annotations

import re
from dataclasses import replace

from . import types
from .expressions import static_assert
from .par import Pars
from .tokens import Code, Token, flat
from .types import Floating, Function, Integer, Other, Pointer, Resource, Symbol, Type

_UNSAFE_ARRAYS = re.compile(r"#\s*pragma\s+unsafe\s+arrays")
_PREFIXES = {Resource.CHANEND: "__xc_chan", Resource.STREAMING_CHANEND: "__xc_stream"}
_TIMER_FORMS = "a timer is read as 't :> x' or 't when timerafter(time) :> x'"
_ONE_WORD = "channels and timers carry one 32-bit word in the XC subset"


def _same_bits(source: str, target: str, value: str) -> str:
    """A word as another type, with no conversion. A float travels as its bits."""
    check = static_assert(f"sizeof({source}) == sizeof({target})", _ONE_WORD)
    cell = f"union {{ {source} from; {target} to; }} __cell = {{{value}}};"
    return f"__extension__({{ {check} {cell} __cell.to; }})"


def _type_of(value: str) -> str:
    """Without its qualifiers, which the comma drops."""
    return f"__typeof__(((void)0, {value}))"


class Statements(Pars):
    def file(self) -> None:
        while not self.is_at_end:
            self._external()

    def _external(self) -> None:
        was_c, start, first = self.is_c, self.mark(), self.next
        self.is_c |= first.in_system_header
        if self.peek() == "extern" and self.peek(1) == '"C"':
            self.take("")
            self.take("")
            self.is_c = True
            if self.peek() == "{":
                self.take("")
                while self.peek() != "}":
                    self._external()
                self.take("")
            else:
                self._external()
        elif self.peek() == "{":
            raise first.error("several return values are outside the XC subset")
        elif self.peek() in ("asm", "__asm__"):
            self._assembly()
        elif self.peek() == ";":
            self.take("")
        elif not self.static_assertion():
            pragmas = tuple(x for x in first.pragmas if not _UNSAFE_ARRAYS.fullmatch(x))
            self._declaration(checks_bounds=pragmas == first.pragmas)
            self.output[start] = replace(self.output[start], pragmas=pragmas)
            self.output[start:start] = self.before_function
            self.output += self.after_function
            self.before_function, self.after_function = [], []
        self.is_c = was_c

    def _declaration(self, *, checks_bounds: bool = False) -> None:
        """Up to its semicolon, or through the body of a function that it defines."""
        specifiers, is_global = self.specifiers(), len(self.names.maps) == 1
        kind = specifiers.type
        is_channel = isinstance(kind, Resource) and kind in types.END_OF
        if isinstance(kind, Resource) and is_channel and not (is_global or specifiers.words):
            self.channels(kind)
            return
        while self.peek() != ";":
            declarator, kind = self.declared(specifiers.type)
            if declarator.name is None:
                raise self.unexpected("a name")
            self.define(declarator.name, kind, specifiers)
            if isinstance(kind, Function) and is_global and self.peek() == "{":
                self._function_body(declarator.parameters or {}, checks_bounds)
                return
            if not self.accept(","):
                break
        self.expect(";")

    def _function_body(self, parameters: dict[str, Symbol], checks_bounds: bool) -> None:
        if self.is_c:
            self.take_brackets()
            return
        self.checks_bounds = checks_bounds
        with self.scope():
            self.names.update(parameters)
            self.block()
        self.checks_bounds = False

    def block(self) -> None:
        self.expect("{")
        with self.scope():
            while not self.accept("}"):
                self._statement()

    def _inner_statement(self) -> None:
        """In braces, since an input may become a declaration."""
        with self.scope():
            self.emit(self.next, "{")
            self._statement()
            self.emit(self.output[-1], "}")

    def _condition(self) -> None:
        self.expect("(")
        self.expression()
        self.expect(")")

    def _statement(self) -> None:
        word = self.peek()
        if word == "unsafe" and self.peek(1) in ("{", "par"):
            self.take("")
            self._statement()
        elif word == "{":
            self.block()
        elif word == "par":
            self.par()
        elif word in ("if", "switch", "while", "do", "for"):
            self._control(self.take().text)
        elif word == "case" or (self.is_at_name and self.peek(1) == ":"):
            if self.take().text == "case":
                self.conditional()
                if self.accept("..."):
                    self.conditional()
            self.emit(self.expect(":"), ";" if self.peek() not in ("case", "default") else "")
            if self.peek() != "}":
                self._statement()
        elif word in ("asm", "__asm__", "__asm"):
            self._assembly()
        elif self.starts_type() or (word == "__extension__" and self.starts_type(1)):
            self._local_declaration()
        elif not self.static_assertion():
            is_jump = self.accept("return", "break", "continue")
            if self.peek() != ";":
                self.expression() if is_jump else self._simple()
            self.expect(";")

    def _local_declaration(self) -> None:
        start = self.position, self.mark()
        self.annotations()
        if not self.accept(";"):  # or else it was an attribute such as fallthrough
            self.position = start[0]
            self.cut(start[1])
            self._declaration()

    def _control(self, keyword: str) -> None:
        if keyword == "for":
            with self.scope():
                self._for_header()
                self._inner_statement()
        elif keyword == "do":
            self._inner_statement()
            self.expect("while")
            self._condition()
            self.expect(";")
        else:
            self._condition()
            self._inner_statement()
            if keyword == "if" and self.accept("else"):
                self._statement() if self.peek() == "if" else self._inner_statement()

    def _for_header(self) -> None:
        self.expect("(")
        if self.starts_type():
            self._declaration()
        else:
            self._clause(";")
        if self.peek() != ";":
            self.expression()
        self.expect(";")
        self._clause(")")

    def _clause(self, end: str) -> None:
        if self.peek() != end:
            self._simple()
        self.expect(end)

    def _assembly(self) -> None:
        self.take()
        while self.accept("volatile", "__volatile__", "inline"):
            pass
        self.expect("(")
        while not self.accept(")"):
            if self.peek() == "(":
                self._condition()  # an operand
            else:
                self.take()
        self.expect(";")

    def _simple(self) -> None:
        """Expressions, inputs and outputs, with commas between them."""
        while True:
            first, start = self.next, self.mark()
            kind = self.assignment().type
            if self.peek() in ("<:", ":>", "when"):
                self._transfer(first, start, kind)
            if not self.accept(","):
                return

    def _transfer(self, first: Token, start: int, kind: Type) -> None:
        resource, arrow = flat(self.cut(start)), self.peek()
        if kind is Resource.TIMER:
            self._input(first, start, self._timer_reading(first), is_time=True)
        elif not isinstance(kind, Resource):
            raise first.error(f"'{arrow}' must follow the name of a chanend or a timer")
        elif arrow == "when":
            raise first.error("only a timer takes 'when'")
        elif self.take().text == ":>":
            self._input(first, start, f"{_PREFIXES[kind]}_in({resource})", is_time=False)
        else:
            self._check_carried(first, self.assignment().type, is_time=False)
            value = f"({flat(self.cut(start)[1:])})"
            word = _same_bits(_type_of(value), "unsigned", value)
            self.emit(first, f"{_PREFIXES[kind]}_out({resource}, {word})")

    def _timer_reading(self, first: Token) -> str:
        reading = "__xc_time()"
        if self.accept("when"):
            if not self.accept("timerafter"):
                raise first.error(_TIMER_FORMS)
            start = self.mark()
            self._condition()
            reading = f"__xc_time_after({flat(self.output[start:])})"
        if not self.accept(":>"):
            raise first.error(_TIMER_FORMS)
        return reading

    @staticmethod
    def _check_carried(first: Token, kind: Type, *, is_time: bool) -> None:
        """The C compiler checks the size."""
        is_carried = isinstance(kind, Floating | Pointer | Resource) and not is_time
        if not (is_carried or isinstance(kind, Integer) or kind is Other.UNKNOWN):
            raise first.error("a timer gives an integer" if is_time else _ONE_WORD)

    def _input(self, first: Token, start: int, source: str, *, is_time: bool) -> None:
        """What follows `:>`, which is `void`, a declaration or a variable."""
        self.cut(start)
        if self.peek() == "void" and self.peek(1) != "*":
            self.take(f"(void){source}")
            return
        target: Code | None
        if self.starts_type():
            declarator, kind = self.declared(self.specifiers().type)
            if declarator.name is None:
                raise self.unexpected("a name")
            target = self.cut(start)
            spelling = flat(token for token in target if token is not declarator.name)
            if declarator.name.text == "_":
                target = None
            else:
                self.names[declarator.name.text] = Symbol(kind)
        else:
            kind = self.conditional().type
            target = self.cut(start)
            spelling = _type_of(flat(target))
        self._check_carried(first, kind, is_time=is_time)
        value = _same_bits("unsigned", spelling, source)
        self.emit(first, *([target, "="] if target else ["(void)"]), value)
