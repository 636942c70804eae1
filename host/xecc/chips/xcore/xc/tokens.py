"""Tokens of preprocessed XC, each with its place in the user's file, and a cursor over them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from ....base.errors import BuildError

_TOKEN = re.compile(
    r"""(?:L|u8?|U)?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\.?\d(?:[eEpP][+-]|[\w.])*|[\w$]+"""
    r"|<:|:>|=>|\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S"
)
_LINE_MARKER = re.compile(r'#(?:line)? (\d+) "(.*)"(.*)')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_END = "the end of the file"


@dataclass(frozen=True, eq=False)
class Pragma:
    text: str
    """What follows the word `pragma`, with single spaces."""
    file: str
    line: int

    def error(self, message: str) -> BuildError:
        return BuildError(f"{self.file}:{self.line}: '#pragma {self.text}' {message}")


@dataclass(frozen=True)
class Token:
    text: str
    file: str
    line: int
    in_system_header: bool = False
    pragmas: tuple[Pragma, ...] = ()
    """Those that come just before it."""

    @property
    def is_name(self) -> bool:
        return self.text.replace("$", "_").isidentifier()

    def error(self, message: str) -> BuildError:
        return BuildError(f"{self.file}:{self.line}: {message}")

    def saying(self, text: str) -> Token:
        """C text to stand at this token's place."""
        return Token(text, self.file, self.line, self.in_system_header)


Code = list[Token]


def read(source: str) -> Code:
    found, pragmas = Code(), list[Pragma]()
    file, line, is_system = "", 0, False
    for text in source.split("\n"):
        line += 1
        if marker := _LINE_MARKER.match(text):
            file, line = marker[2], int(marker[1]) - 1
            # gcc also sets the flag around a system header's macro in the user's own file.
            is_system = "3" in marker[3] and not file.endswith(".xc")
        elif text.lstrip().startswith("#"):
            words = text.strip()[1:].split()
            pragmas.append(Pragma(" ".join(words[words[:1] == ["pragma"] :]), file, line))
        else:
            for word in _TOKEN.findall(text):
                found.append(Token(word, file, line, is_system, tuple(pragmas)))
                pragmas = []
    end = found[-1].saying(_END) if found else Token(_END, file, line)
    return [*found, replace(end, pragmas=tuple(pragmas))]


def flat(code: Iterable[Token]) -> str:
    return " ".join(token.text for token in code if token.text)


def write(code: Sequence[Token], obeyed: Container[Pragma]) -> str:
    """C text with line markers, so that the C compiler's errors point into the XC file.

    It leaves out the pragmas that have been `obeyed` already.
    """
    output, place = [], ("", 0)
    for token in code:
        flags = " 3" * token.in_system_header
        for pragma in (pragma for pragma in token.pragmas if pragma not in obeyed):
            # A header's last pragma comes before a token of the file that included it.
            is_system = token.in_system_header or pragma.text == "GCC system_header"
            output.append(f'\n# {pragma.line} "{pragma.file}"{" 3" * is_system}\n')
            output.append(f"#pragma {pragma.text}")
        marker = f'\n# {token.line} "{token.file}"{flags}\n'
        if token.pragmas or (token.file, token.line) != place:
            place = (token.file, token.line)
            output.append(marker)
        output.append(f"{token.text} ")
    return "".join(output) + "\n"


class Cursor:
    """Each token that is taken goes to `output`, where the parser may cut it out and rewrite it."""

    def __init__(self, source: Code) -> None:
        self._source = source
        self.position = 0
        self.output = Code()
        self.obeyed: set[Pragma] = set()

    def obeys(self, pattern: str) -> re.Match[str] | None:
        """Looks for such a pragma before the next token. The caller must then act on it."""
        for pragma in self.next.pragmas:
            if found := re.fullmatch(pattern, pragma.text):
                self.obeyed.add(pragma)
                return found
        return None

    @property
    def next(self) -> Token:
        return self._source[self.position]

    @property
    def is_at_end(self) -> bool:
        return self.position == len(self._source) - 1

    def peek(self, ahead: int = 0) -> str:
        return self._source[min(self.position + ahead, len(self._source) - 1)].text

    def take(self, saying: str | None = None) -> Token:
        """Copies the next token, or writes `saying` in its place."""
        token = self.next
        if self.is_at_end:
            raise token.error("the file ends too soon")
        self.position += 1
        self.output.append(token if saying is None else replace(token, text=saying))
        return token

    def accept(self, *texts: str) -> bool:
        return self.peek() in texts and bool(self.take())

    def expect(self, text: str) -> Token:
        if self.peek() != text:
            raise self.unexpected(f"'{text}'")
        return self.take()

    def unexpected(self, wanted: str) -> BuildError:
        found = _END if self.is_at_end else f"'{self.peek()}'"
        return self.next.error(f"expected {wanted}, not {found}")

    def take_brackets(self) -> None:
        """Copies a bracket and all that it encloses, unread."""
        opener = self.take()
        if opener.text not in _CLOSERS:
            raise opener.error(f"expected a bracket, not '{opener.text}'")
        while not self.accept(_CLOSERS[opener.text]):
            if self.is_at_end or self.peek() in _CLOSERS.values():
                raise opener.error(f"'{opener.text}' is never closed")
            if self.peek() in _CLOSERS:
                self.take_brackets()
            else:
                self.take()

    def mark(self) -> int:
        return len(self.output)

    def cut(self, mark: int) -> Code:
        """Takes back what has been written since `mark`."""
        code = self.output[mark:]
        del self.output[mark:]
        return code

    def emit(self, at: Token, *parts: str | Code) -> None:
        for part in parts:
            self.output += [at.saying(part)] if isinstance(part, str) else part
