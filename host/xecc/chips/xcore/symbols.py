"""Symbol resolution across units, and the search for the chunks that a program needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...base.errors import BuildError
from . import expression
from .units import Chunk, Unit

STACK_SUFFIX = ".nstackwords"


class SymbolTable:
    def __init__(self, units: Sequence[Unit], fallbacks: Sequence[Unit]) -> None:
        """A definition in `fallbacks` (the run-time library) yields to one in `units`."""
        self._owners: dict[str, Unit] = {}
        strong: set[str] = set()
        for unit in [*fallbacks, *units]:
            for name in unit.exported:
                if name not in unit.labels and name not in unit.equates:
                    continue
                is_strong = name not in unit.weak and unit not in fallbacks
                if is_strong and name in strong:
                    other = self._owners[name].name
                    raise BuildError(f"'{name}' is defined in both {other} and {unit.name}")
                if name not in strong:
                    self._owners[name] = unit
                if is_strong:
                    strong.add(name)

    def owner(self, name: str, user: Unit | None = None) -> Unit | None:
        """The unit whose definition of `name` the unit `user` sees."""
        if user and name not in user.exported and (name in user.labels or name in user.equates):
            return user
        return self._owners.get(name)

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
