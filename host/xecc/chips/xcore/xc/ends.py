"""Gives the two tasks that use a channel one end each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import types
from .tokens import Token
from .types import Array, Resource, Type


@dataclass(frozen=True, eq=False)
class Use:
    """An argument that is a channel, an array of them, or a part of one."""

    name: Token
    indices: tuple[int, ...]
    type: Type
    task: int

    def elements(self) -> Iterator[str]:
        """The subscripts of each channel that it takes."""

        def under(kind: Type, subscripts: str) -> Iterator[str]:
            if isinstance(kind, Array):
                for index in range(kind.length or 0):
                    yield from under(kind.element, f"{subscripts}[{index}]")
            else:
                yield subscripts

        return under(self.type, self.subscripts)

    @property
    def subscripts(self) -> str:
        return "".join(f"[{index}]" for index in self.indices)


class Ends:
    def __init__(self, uses: Sequence[Use]) -> None:
        self._users: dict[tuple[str, str], list[Use]] = {}
        # An array must be all near ends or all far ends, so the larger parts choose first.
        for use in sorted(uses, key=lambda use: len(use.indices)):
            for subscripts in use.elements():
                users = self._users.setdefault((use.name.text, subscripts), [])
                users.append(use)
                if len(users) > 2 or len({user.task for user in users}) < len(users):
                    raise use.name.error(f"the channel '{use.name.text}' must join two tasks")

    @property
    def count(self) -> int:
        return 2 * len(self._users)

    def spelling(self, use: Use) -> str:
        is_near = self._users[use.name.text, next(use.elements())][0] is use
        return f"{use.name.text}{'' if is_near else '__far'}{use.subscripts}"

    def each(self, function: str) -> str:
        """A call of the run time for each channel."""
        return " ".join(
            f"{function}(&{name}{at}, &{name}__far{at}, "
            f"{int(types.innermost(users[0].type) is Resource.STREAMING_CHAN)});"
            for (name, at), users in self._users.items()
        )
