"""Declarations, which give each name its type."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from . import constants, types
from .constants import Value
from .expressions import UNKNOWN, Expressions
from .tokens import Token, flat
from .types import Array, Function, Other, Parameter, Pointer, Record, Resource, Symbol, Type

_BASIC = {
    *("void", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "_Bool"),
    *("__signed__", "__signed", "__int128", "_Complex"),
}
_QUALIFIERS = {
    *("const", "volatile", "restrict", "__const", "__const__", "__volatile__", "__restrict"),
    *("__restrict__", "_Nullable", "_Nonnull"),
}
_STORAGE = {
    *("typedef", "extern", "static", "auto", "register", "inline", "__inline", "__inline__"),
    *("_Noreturn", "__thread", "_Thread_local"),
}
_ANNOTATIONS = ("__attribute__", "__attribute", "_Alignas", "__asm__", "__asm", "asm")
_TYPEOF = ("typeof", "__typeof__", "__typeof")
_RESOURCES = {"timer": "__xc_timer", "chanend": "__xc_chanend", "chan": "__xc_chanend"}
_STARTS = {*_BASIC, *_QUALIFIERS, *_STORAGE, *_TYPEOF, *_ANNOTATIONS[:3], "__builtin_va_list"}
_STARTS |= {"struct", "union", "enum"}
_MOST_CHANNELS = 4096


@dataclass(frozen=True)
class Specifiers:
    type: Type
    words: frozenset[str]
    """The storage classes and qualifiers."""


@dataclass
class Declarator:
    name: Token | None = None
    name_at: int = 0
    """Where in the output the name is, or would be."""
    layers: list[Callable[[Type], Type]] = field(default_factory=list)
    """From the name outwards: `*a[2]` is an array, of pointers."""
    parameters: dict[str, Symbol] | None = None
    checked_pointer: Token | None = None
    reference: Token | None = None

    def applied_to(self, kind: Type) -> Type:
        for layer in reversed(self.layers):
            kind = layer(kind)
        return kind


class Declarations(Expressions):
    def starts_type(self, ahead: int = 0) -> bool:
        text = self.peek(ahead)
        if text in self.names:
            return self.names[text].is_typedef
        return text in _STARTS or text in (*_RESOURCES, "streaming", "unsafe")

    def annotations(self) -> None:
        while self.accept(*_ANNOTATIONS):
            self.take_brackets()

    def specifiers(self) -> Specifiers:
        basic, words, named = list[str](), set[str](), None
        while True:
            self.annotations()
            text, has_type = self.peek(), bool(basic or named)
            if text in _BASIC:
                basic.append(self.take().text)
            elif text in _QUALIFIERS | _STORAGE | {"__extension__"}:
                words.add(self.take().text)
            elif text == "unsafe" and not (self.is_c and has_type):
                self.take("")
            elif has_type:
                return Specifiers(named or types.of_words(basic), frozenset(words))
            else:
                named = self._named_type()

    def _named_type(self) -> Type:
        text = self.peek()
        if text in self.names and self.names[text].is_typedef:
            return self.names[self.take().text].type
        if text in ("struct", "union", "enum"):
            return self._enumeration() if self.take().text == "enum" else self._record(text)
        if self.accept(*_TYPEOF):
            self.expect("(")
            kind = self.type_name() if self.starts_type() else self.expression().type
            self.expect(")")
            return kind
        if text == "streaming":
            self.take("")
            if self.peek() not in ("chan", "chanend"):
                raise self.unexpected("'chan' or 'chanend'")
            return Resource(f"streaming {self.take('__xc_chanend').text}")
        if text in _RESOURCES:
            return Resource(self.take(_RESOURCES[text]).text)
        if self.next.is_name and (self.is_c or text == "__builtin_va_list"):
            self.take()  # one of the C compiler's own, or an error that it will report
            return Other.UNKNOWN
        raise self.unexpected("a type")

    def _tag(self) -> str:
        self.annotations()
        return self.name().text if self.peek() != "{" else ""

    def _record(self, keyword: str) -> Type:
        tag = self._tag()
        key, is_definition = f"{keyword} {tag}", self.peek() in ("{", ";")
        known = (self.names.maps[0] if is_definition else self.names).get(key)
        record = known.type if known and tag else Record(keyword == "union")
        assert isinstance(record, Record)
        self.names[key] = Symbol(record)
        if self.accept("{"):
            members: dict[str, Type] = {}
            while not self.accept("}"):
                if not (self.accept(";") or self.static_assertion()):
                    self._members(members)
            record.members = members
        return record

    def _members(self, members: dict[str, Type]) -> None:
        base = self.specifiers().type
        if self.peek() == ";" and isinstance(base, Record):
            members |= base.members  # an anonymous structure or union
        while self.peek() != ";":
            declarator, kind = self.declared(base)
            if self.accept(":"):
                self.conditional()
                self.annotations()
            if declarator.name:
                members[declarator.name.text] = kind
            if not self.accept(","):
                break
        self.expect(";")

    def _enumeration(self) -> Type:
        self._tag()
        if self.accept("{"):
            value: int | None = 0
            while not self.accept("}"):
                name = self.name()
                self.annotations()
                value = self.conditional().constant if self.accept("=") else value
                self.names[name.text] = Symbol(types.INT, value=value)
                value = None if value is None else value + 1
                if self.peek() != "}":
                    self.expect(",")
        return types.INT

    def static_assertion(self) -> bool:
        if self.peek() != "_Static_assert":
            return False
        self.take()
        self.take_brackets()
        return bool(self.expect(";"))

    def declared(self, base: Type, *, is_parameter: bool = False) -> tuple[Declarator, Type]:
        """A declarator, with or without a name, and the type that it gives."""
        first, declarator = self.next, Declarator()
        if types.innermost(base) in types.END_OF:
            raise first.error("a channel is declared in a function, as 'chan c' or 'chan c[N]'")
        self._declarator(declarator, is_parameter)
        self.annotations()
        if declarator.checked_pointer and declarator.name and not self.is_c:
            raise declarator.checked_pointer.error(
                "checked pointers are outside the XC subset; use '* unsafe'"
            )
        return declarator, declarator.applied_to(base)

    def _pointers(self, declarator: Declarator) -> int:
        count = 0
        while self.peek() == "*":
            star, is_unsafe = self.take(), False
            while self.peek() in (*_QUALIFIERS, "unsafe", *_ANNOTATIONS):
                is_unsafe |= self.peek() == "unsafe" and bool(self.take(""))
                self.accept(*_QUALIFIERS)
                self.annotations()
            declarator.checked_pointer = declarator.checked_pointer or (None if is_unsafe else star)
            count += 1
        return count

    def _declarator(self, declarator: Declarator, is_parameter: bool) -> None:
        self.annotations()
        pointers = self._pointers(declarator)
        if self.peek() == "&" and is_parameter and not declarator.reference:
            declarator.reference = self.take("*")
        if self.peek() == "?":
            raise self.next.error("nullable types are outside the XC subset")
        if self.peek() == "&":
            raise self.next.error("only a parameter can be a reference")
        declarator.name_at = self.mark()
        if self.peek() == "(" and self.peek(1) != ")" and not self.starts_type(1):
            self.take()
            self._declarator(declarator, is_parameter)
            self.expect(")")
        elif self.is_at_name and self.peek() not in _ANNOTATIONS:
            declarator.name = self.take()
        while self.peek() in ("[", "("):
            if self.peek() == "(":
                declarator.layers.append(self._parameters(declarator))
            else:
                declarator.layers.append(self._bound(decays=is_parameter and not declarator.layers))
        declarator.layers += [Pointer] * pointers

    def _bound(self, *, decays: bool) -> Callable[[Type], Type]:
        self.take()
        start = self.mark()
        while self.accept("static", *_QUALIFIERS):
            pass
        has_bound = self.peek() != "]"
        length = self.assignment().constant if has_bound else None
        if decays and not self.is_c:
            self.cut(start)  # it may name a later parameter, which C does not allow
        self.expect("]")
        return lambda element: Array(element, length, is_complete=has_bound and not decays)

    def _parameters(self, declarator: Declarator) -> Callable[[Type], Type]:
        self.take()
        parameters: list[Parameter] = []
        with self.scope():
            while not self.accept(")") and not (self.accept("...") and self.expect(")")):
                start = self.mark()
                inner, kind = self.declared(self.specifiers().type, is_parameter=True)
                kind = replace(kind, is_complete=False) if isinstance(kind, Array) else kind
                before = [t for t in self.output[start : inner.name_at] if t.text != "register"]
                after = self.output[inner.name_at + bool(inner.name) :]
                if inner.reference and isinstance(kind, Array | Resource | Function):
                    raise inner.reference.error("an array or a resource is passed without '&'")
                if kind is not Other.VOID:
                    parameters.append(
                        Parameter(kind, flat(before), flat(after), bool(inner.reference))
                    )
                if inner.name:
                    use = f"(*{inner.name.text})" if inner.reference else ""
                    self.names[inner.name.text] = Symbol(kind, is_parameter=True, stands_for=use)
                if self.peek() != ")":
                    self.expect(",")
            if not declarator.layers:
                declarator.parameters = dict(self.names.maps[0])
        return lambda result: Function(result, tuple(parameters))

    def type_name(self) -> Type:
        declarator, kind = self.declared(self.specifiers().type)
        if declarator.name:
            raise declarator.name.error(
                f"expected a type, with no name like '{declarator.name.text}'"
            )
        return kind

    def initialiser(self) -> tuple[Value, int | None]:
        """Its value or, if it is a list, how many items it has."""
        if not self.accept("{"):
            return self.assignment(), None
        count = 0
        while not self.accept("}"):
            is_designated = False
            while self.peek() in (".", "["):
                is_designated = True
                if self.take().text == ".":
                    self.name()
                else:
                    count = self.conditional().constant or 0
                    count = self.conditional().constant or 0 if self.accept("...") else count
                    self.expect("]")
            if is_designated:
                self.expect("=")
            self.initialiser()
            count += 1
            if self.peek() != "}":
                self.expect(",")
        return UNKNOWN, count

    def define(self, name: Token, kind: Type, specifiers: Specifiers) -> None:
        """Gives a name its meaning, and reads its initialiser if it has one."""
        is_global, older = len(self.names.maps) == 1, self.names.maps[0].get(name.text)
        if older and isinstance(older.type, Function) and isinstance(kind, Function):
            kind = kind if kind.parameters else older.type  # `f()` adds nothing to a prototype
        symbol = self.names[name.text] = Symbol(kind, "typedef" in specifiers.words, is_global)
        if not self.accept("="):
            return
        value, count = self.initialiser()
        if isinstance(kind, Array) and not kind.is_complete:
            # If inner braces are left out, this counts too many, so only constants rely on it.
            self.names[name.text] = replace(symbol, type=Array(kind.element, count, True))
        elif specifiers.words & {"const", "volatile"} == {"const"}:
            self.names[name.text] = replace(symbol, value=constants.converted(value, kind).constant)

    def channels(self, kind: Resource) -> None:
        """The rest of `chan a, b[2];`. The two ends are C variables, `a` and `a__far`."""
        checks = ""
        while True:
            name, lengths = self.name(), []
            while self.peek() == "[":
                self.take("")
                length, check = self.constant()
                lengths.append(length)
                checks += check
                self.expect("]")
                self.output.pop()
            whole: Type = kind
            for length in reversed(lengths):
                whole = Array(whole, length)
            if not all(lengths) or not 0 < (types.size_of(whole) or 0) <= 4 * _MOST_CHANNELS:
                raise name.error(f"an array holds 1 to {_MOST_CHANNELS} channels")
            bounds = "".join(f"[{length}]" for length in lengths)
            self.emit(name, f"{bounds}, {name.text}__far{bounds}")
            self.names[name.text] = Symbol(whole)
            if not self.accept(","):
                self.emit(self.expect(";"), checks)
                return
