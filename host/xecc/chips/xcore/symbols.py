"""Symbol resolution across units, and the search for the chunks that a program needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...base.errors import BuildError
from . import expression
from .archive import Archive
from .units import STACK_SUFFIX, Chunk, Unit


class SymbolTable:
    def __init__(self, parts: Sequence[Unit | Archive], fallbacks: Sequence[Archive] = ()) -> None:
        """A definition in the run-time `fallbacks` yields to one in `parts` or an earlier one."""
        self._parts, self._fallbacks = parts, fallbacks
        self._owners: dict[str, Unit | None] = {}
        self._definitions: dict[str, list[Unit]] = {}
        self._archives = [part for part in parts if isinstance(part, Archive)]
        for unit in (part for part in parts if isinstance(part, Unit)):
            for name in filter(unit.defines_for_others, unit.exported):
                self._definitions.setdefault(name, []).append(unit)
        for name in sorted(self._definitions):  # a clash is an error even if nothing uses the name
            self.owner(name)

    def _search(self, name: str) -> Unit | None:
        members = (unit for archive in self._archives for unit in archive.that_may_define(name))
        found = self._definitions.get(name, []) + [x for x in members if x.defines_for_others(name)]
        strong = [unit for unit in found if name not in unit.weak]
        if len(strong) > 1:
            raise BuildError(f"'{name}' is defined in both {strong[0].name} and {strong[1].name}")
        for archive in self._fallbacks:
            found = found or [
                x for x in archive.that_may_define(name) if x.defines_for_others(name)
            ]
        return next(reversed(strong or found), None)

    def owner(self, name: str, user: Unit | None = None) -> Unit | None:
        """The unit whose definition of `name` the unit `user` sees."""
        if user and name not in user.exported and (name in user.labels or name in user.equates):
            return user
        if name not in self._owners:
            self._owners[name] = self._search(name)
        return self._owners[name]

    @property
    def units(self) -> list[Unit]:
        """All that have been looked at, in the order in which they are laid out."""
        parts = [*self._fallbacks, *self._parts]
        each = (part.loaded if isinstance(part, Archive) else [part] for part in parts)
        return [unit for units in each for unit in units]

    def chunk(self, name: str, user: Unit | None = None) -> Chunk | None:
        """The chunk that holds the label `name`, or the label for which it is an alias."""
        owner = self.owner(name, user)
        if owner is None:
            return None
        alias = owner.equates.get(name)
        return self.chunk(alias, owner) if isinstance(alias, str) else owner.labels.get(name)

    def reachable(self, root: Chunk, provided: Iterable[str]) -> set[Chunk]:
        """The chunks that `root` needs. `provided` are the symbols that the linker defines."""
        known = set(provided)
        kept, pending = {root}, [root]
        while pending:
            user = pending.pop()
            for name in user.references.keys() - known:
                for chunk in self._needed_for(name, user.unit, user):
                    if chunk not in kept:
                        kept.add(chunk)
                        pending.append(chunk)
        return kept

    def _needed_for(self, name: str, unit: Unit, user: Chunk, depth: int = 0) -> list[Chunk]:
        name = name.removesuffix(STACK_SUFFIX)
        owner = self.owner(name, unit)
        if owner is None:
            raise BuildError(_undefined(name, user))
        if name in owner.labels:
            return [owner.labels[name]]
        if depth > len(owner.equates):
            raise BuildError(f"{owner.name}: '{name}' is defined in terms of itself")
        names = expression.symbols(owner.equates[name])
        return [chunk for used in names for chunk in self._needed_for(used, owner, user, depth + 1)]


def _undefined(name: str, user: Chunk) -> str:
    if name == "main":
        return "the program has no main()"
    where = user.references.get(name) if user.unit.has_lines else None
    message = f"{where or user.unit.name}: {user.name} uses '{name}', which is not defined"
    if name.startswith("__") and ("sf" in name or "df" in name):
        message += " (the open toolchain has no floating point)"
    return message
