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
    tile: int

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


def _crosses(users: Sequence[Use]) -> bool:
    return users[0].tile != users[-1].tile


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

    def _on(self, tile: int) -> Iterator[tuple[str, str, list[Use]]]:
        """The near end, the far one and the users of each channel that a task there uses."""
        for (name, at), users in self._users.items():
            if any(user.tile == tile for user in users):
                yield f"{name}{at}", f"{name}__far{at}", users

    def count(self, tile: int) -> int:
        return sum(1 if _crosses(users) else 2 for _, _, users in self._on(tile))

    @property
    def between_tiles(self) -> int:
        return sum(map(_crosses, self._users.values()))

    def spelling(self, use: Use) -> str:
        is_near = self._users[use.name.text, next(use.elements())][0] is use
        return f"{use.name.text}{'' if is_near else '__far'}{use.subscripts}"

    def each(self, function: str, tile: int) -> str:
        """A call of the run time for each channel within the tile."""
        return " ".join(
            f"{function}(&{near}, &{far}, "
            f"{int(types.innermost(users[0].type) is Resource.STREAMING_CHAN)});"
            for near, far, users in self._on(tile)
            if not _crosses(users)
        )

    def connections(self, tile: int) -> str:
        """The same for its end of each channel to the other tile, whose calls are in this order."""
        names = dict.fromkeys(name for name, _ in self._users)
        calls = [
            f"__xc_connect(&{near if users[0].tile == tile else far});"
            for near, far, users in self._on(tile)
            if _crosses(users)
        ]
        return " ".join([*(f"(void)&{x}; (void)&{x}__far;" for x in names), *calls])
