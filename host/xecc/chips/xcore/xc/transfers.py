"""Input and output on channels and timers, alone or as the cases of a `select`."""

from __future__ import annotations

from abc import abstractmethod

from .expressions import static_assert
from .par import Pars
from .tokens import Code, Token, flat
from .types import Floating, Integer, Other, Pointer, Resource, Symbol, Type

_PREFIXES = {Resource.CHANEND: "__xc_chan", Resource.STREAMING_CHANEND: "__xc_stream"}
_MOST_CASES = 255  # an event's number has the case in its low byte, and a replicator's turn above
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
    def for_header(self) -> tuple[Code, Code]: ...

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
            self._input(first, start, reading, is_time=True)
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
        """Each case is written twice: to enable its event, and in a switch on the one taken."""
        keyword, start = self.next, self.mark()
        self.take()
        self.expect("{")
        self.cut(start)
        enabling, count, has_default = Code(), 0, False
        while self.peek() != "}":
            with self.scope():
                label = self.next
                if self.peek() == "default" and not has_default:
                    self.take("default: {")
                    has_default = True
                elif self.peek() == "case" and count < _MOST_CASES:
                    count += 1
                    self.take(f"case {count}: {{")
                    enabling += self._case(count)
                else:
                    raise self.unexpected("a 'case', or the one 'default'")
                self.expect(":")
                self.output[-1] = label.saying(";")
                while self.peek() not in ("case", "default", "}"):
                    self.statement()
                self.emit(label, "} __xc_fell_through();")
        self.emit(
            keyword,
            "{ struct __xc_alarm __alarm = {0, 0}; __select_clear();",
            enabling,
            f"const unsigned __event = __xc_select(&__alarm, {int(has_default)});",
            f"switch (__event & {_MOST_CASES}) {{",
            self.cut(start),
            "}",
        )
        self.take()

    def _case(self, number: int) -> Code:
        """Writes its input, and returns the code that enables it."""
        first, start, event = self.next, self.mark(), str(number)
        loop, resume = Code(), Code()
        if self.peek() == "(" and self.starts_type(1):
            declaration, step = self.for_header()
            loop = [first.saying("unsigned __turn = 0 - 1U; for"), *self.cut(start)]
            loop.append(first.saying("if (++__turn, 1)"))
            turns = f"for (unsigned __turn = __event / {_MOST_CASES + 1}; __turn--;)"
            resume = [*declaration, first.saying(turns), *step, first.saying(";")]
            event += f" + {_MOST_CASES + 1} * __turn"
        kind, guard = self.conditional().type, "1"
        if self.peek() == "=>":
            guard = flat(self.cut(start))
            self.take()
            self.cut(start)
            kind = self.conditional().type
        resource = flat(self.cut(start))
        if kind is Resource.TIMER:
            time = self._timer_condition(first) or "__xc_time() - 1"
            enable, source = f"__xc_select_time(&__alarm, {time}, {event});", "__xc_time()"
        elif kind in _PREFIXES and isinstance(kind, Resource) and self.accept(":>"):
            enable = f"__select_enable({resource}, {event});"
            source = f"{_PREFIXES[kind]}_in({resource})"
        else:
            raise first.error(_CASE_FORMS)
        self.cut(start)
        self.output += resume
        self._input(first, self.mark(), source, is_time=kind is Resource.TIMER)
        return [first.saying("{"), *loop, first.saying(f"{{ if ({guard}) {enable} }} }}")]
