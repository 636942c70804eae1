"""Input and output on channels and timers, alone or as the cases of a `select`."""

from __future__ import annotations

import itertools
from abc import abstractmethod

from .expressions import static_assert
from .par import Pars
from .tokens import Code, Token, flat
from .types import Floating, Integer, Other, Pointer, Resource, Symbol, Type

_PREFIXES = {Resource.CHANEND: "__xc_chan", Resource.STREAMING_CHANEND: "__xc_stream"}
_CHANNEL_ENDS = 32  # of a tile, and so the most that one select can offer
_CASE_FORMS = "a case of a select is an input from a chanend or a timer, as in 'case c :> x:'"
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


class Transfers(Pars):
    @abstractmethod
    def statement(self) -> None: ...

    @abstractmethod
    def for_header(self) -> Code: ...

    def simple(self) -> None:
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
            time = self._timer_condition(first)
            reading = f"__xc_time_after({time})" if time else "__xc_time()"
            self._input(first, start, f"((void)({resource}), {reading})", is_time=True)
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

    def _timer_condition(self, first: Token) -> str:
        """Reads on past the `:>`. Returns the time to wait for, if there is one."""
        time = ""
        if self.accept("when"):
            if not self.accept("timerafter"):
                raise first.error(_TIMER_FORMS)
            start = self.mark()
            self.bracketed()
            time = flat(self.output[start:])
        if not self.accept(":>"):
            raise first.error(_TIMER_FORMS)
        return time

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

    def select(self) -> None:
        """Each case is written twice: to offer it, and in a switch on the one that is taken."""
        keyword, start, is_ordered = self.next, self.mark(), bool(self.obeys("ordered"))
        self.take()
        self.expect("{")
        self.cut(start)
        offers, count, room, has_default = Code(), 0, 1, False
        while self.peek() != "}":
            with self.scope():
                label = self.next
                if self.peek() == "default" and not has_default:
                    self.take("default: {")
                    has_default = True
                elif self.peek() == "case":
                    count += 1
                    self.take(f"case {count}: {{")
                    room = _CHANNEL_ENDS if self._is_at_replicator else max(room, count)
                    offers += self._case(count)
                else:
                    raise self.unexpected("a 'case', or the one 'default'")
                self.expect(":")
                self.output[-1] = label.saying(";")
                while self.peek() not in ("case", "default", "}"):
                    self.statement()
                self.emit(label, "} __xc_fell_through();")
        self.emit(
            keyword,
            f"{{ struct __xc_case __offers[{room}];",
            f"struct __xc_select __select = {{__offers, {room}, {int(is_ordered)},",
            "0, 0, {0, 0, 0}, 0};",
            "__select_clear();",
            offers,
            f"const struct __xc_case __taken = __xc_take(&__select, {int(has_default)});",
            "switch (__taken.number) {",
            self.cut(start),
            "}",
        )
        self.take()

    @property
    def _is_at_replicator(self) -> bool:
        return self.peek() == "(" and self.starts_type(1)

    def _replicator(self, first: Token) -> tuple[Code, str, str]:
        """Returns the head of a loop, its variable, and that variable's type."""
        start, declaration = self.mark(), self.for_header()
        declared = list(self.names.maps[0].items())
        if len(declared) != 1 or not isinstance(declared[0][1].type, Integer):
            raise first.error("the replicator of a case declares one integer in the XC subset")
        name = declared[0][0]
        spelling = flat(itertools.takewhile(lambda token: token.text != name, declaration))
        return [first.saying("for"), *self.cut(start)], name, spelling

    def _case(self, number: int) -> Code:
        """Writes its input, and returns the code that offers it."""
        first, start = self.next, self.mark()
        loop, variable, resume = Code(), "0", ""
        if self._is_at_replicator:
            loop, variable, spelling = self._replicator(first)
            resume = f"{spelling} {variable} = ({spelling})__taken.variable; (void){variable};"
        kind, guard = self.conditional().type, "1"
        if self.peek() == "=>":
            guard = flat(self.cut(start))
            self.take()
            self.cut(start)
            kind = self.conditional().type
        resource = flat(self.cut(start))
        if kind is Resource.TIMER:
            time = self._timer_condition(first) or "__xc_time() - 1"
            offer, source = f"(void)({resource}), __xc_offer_time(&__select, {time}", "__xc_time()"
        elif kind in _PREFIXES and isinstance(kind, Resource) and self.accept(":>"):
            offer = f"__xc_offer_channel(&__select, {resource}"
            source = f"{_PREFIXES[kind]}_in(__taken.end)"
        else:
            raise first.error(_CASE_FORMS)
        self.cut(start)
        self.emit(first, resume)
        self._input(first, self.mark(), source, is_time=kind is Resource.TIMER)
        body = f"{{ if (!__select.event && ({guard})) {offer}, {number}, (long long){variable}); }}"
        return [*loop, first.saying(body)]
