"""Files, functions and statements."""

from __future__ import annotations

from dataclasses import replace

from . import types
from .tokens import Code, Pragma
from .transfers import Transfers
from .types import Function, Resource, Symbol

_UNSAFE_ARRAYS = "unsafe arrays"


class Statements(Transfers):
    def file(self) -> None:
        while not self.is_at_end:
            self._external()
        self.output.append(replace(self.next, text=""))  # it holds any last pragmas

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
            self._declaration(checks_bounds=not self.obeys(_UNSAFE_ARRAYS))
            self.output[start:start] = self.before_function
            self.output += self.after_function
            self.before_function, self.after_function = [], []
        self.is_c = was_c

    def _declaration(self, *, checks_bounds: bool = False) -> None:
        """Up to its semicolon, or through the body of a function that it defines."""
        start = self.mark()
        specifiers, is_global = self.specifiers(), len(self.names.maps) == 1
        kind = specifiers.type
        is_channel = isinstance(kind, Resource) and kind in types.END_OF
        if isinstance(kind, Resource) and is_channel and not (is_global or specifiers.words):
            self.channels(kind)
            if self.main_channels and self.main_channels[1] == start:
                self.main_channels = self.main_channels[0], self.mark()
            return
        while self.peek() != ";":
            declarator, kind = self.declared(specifiers.type)
            if declarator.name is None:
                raise self.unexpected("a name")
            self.define(declarator.name, kind, specifiers)
            if isinstance(kind, Function) and is_global and self.peek() == "{":
                inside = self.mark() + 1
                self.main_channels = (inside, inside) if declarator.name.text == "main" else None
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
                self.statement()

    def _inner_statement(self) -> None:
        """In braces, since an input may become a declaration."""
        with self.scope():
            self.emit(self.next, "{")
            self.statement()
            self.emit(self.output[-1], "}")

    def statement(self) -> None:
        word = self.peek()
        if word == "unsafe" and self.peek(1) in ("{", "par"):
            self.take("")
            self.statement()
        elif word == "{":
            self.block()
        elif word == "par":
            self.par()
        elif word == "select":
            self.select()
        elif word in ("while", "do", "for"):
            self._loop()
        elif word in ("if", "switch"):
            self._control(self.take().text)
        elif word == "case" or (self.is_at_name and self.peek(1) == ":"):
            if word in ("case", "default"):
                self.obeys("fallthrough")  # as C does anyway
            if self.take().text == "case":
                self.conditional()
                if self.accept("..."):
                    self.conditional()
            self.emit(self.expect(":"), ";" if self.peek() not in ("case", "default") else "")
            if self.peek() != "}":
                self.statement()
        elif word in ("asm", "__asm__", "__asm"):
            self._assembly()
        elif self.starts_type() or (word == "__extension__" and self.starts_type(1)):
            self._local_declaration()
        elif not self.static_assertion():
            is_jump = self.accept("return", "break", "continue")
            if self.peek() != ";":
                (self.expression if is_jump else self.simple)()
            self.expect(";")

    def _local_declaration(self) -> None:
        start = self.position, self.mark()
        self.annotations()
        if not self.accept(";"):  # or else it was an attribute such as fallthrough
            self.position = start[0]
            self.cut(start[1])
            self._declaration()

    def _loop(self) -> None:
        before, keyword = self.checks_bounds, self.next
        if unrolling := self.obeys(r"loop unroll ?(\( ?\d+ ?\))?"):
            in_c = Pragma(f"unroll {unrolling[1] or ''}", keyword.file, keyword.line)
            self.output.append(replace(keyword.saying(""), pragmas=(in_c,)))
        if self.obeys(_UNSAFE_ARRAYS):
            self.checks_bounds = False
        self._control(self.take().text)
        self.checks_bounds = before

    def _control(self, keyword: str) -> None:
        if keyword == "for":
            with self.scope():
                self.for_header()
                self._inner_statement()
        elif keyword == "do":
            self._inner_statement()
            self.expect("while")
            self.bracketed()
            self.expect(";")
        else:
            self.bracketed()
            self._inner_statement()
            if keyword == "if" and self.accept("else"):
                (self.statement if self.peek() == "if" else self._inner_statement)()

    def for_header(self) -> Code:
        """Returns its first clause, with the semicolon."""
        self.expect("(")
        start = self.mark()
        if self.starts_type():
            self._declaration()
        else:
            self._clause(";")
        first = self.output[start:]
        if self.peek() != ";":
            self.expression()
        self.expect(";")
        self._clause(")")
        return first

    def _clause(self, end: str) -> None:
        if self.peek() != end:
            self.simple()
        self.expect(end)

    def _assembly(self) -> None:
        self.take()
        while self.accept("volatile", "__volatile__", "inline"):
            pass
        self.expect("(")
        while not self.accept(")"):
            if self.peek() == "(":
                self.bracketed()  # an operand
            else:
                self.take()
        self.expect(";")
