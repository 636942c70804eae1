"""A linked program, for any processor. Each chip adds its own file format."""

from __future__ import annotations

import bisect
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Memory:
    base: int
    size: int

    @property
    def end(self) -> int:
        return self.base + self.size


@dataclass(frozen=True, order=True)
class Symbol:
    address: int
    size: int
    name: str
    is_code: bool = False


@dataclass(frozen=True)
class Image(ABC):
    symbols: tuple[Symbol, ...]
    """In order of address."""

    @cached_property
    def addresses(self) -> dict[str, int]:
        return {symbol.name: symbol.address for symbol in self.symbols}

    def address(self, name: str) -> int:
        return self.addresses[name]

    def symbol_at(self, address: int) -> Symbol | None:
        index = bisect.bisect_right(self.symbols, address, key=lambda symbol: symbol.address)
        symbol = self.symbols[index - 1]
        return symbol if index and address < symbol.address + symbol.size else None

    def name_at(self, address: int) -> str:
        symbol = self.symbol_at(address)
        return symbol.name if symbol else hex(address)

    @abstractmethod
    def to_file(self) -> bytes: ...

    @property
    @abstractmethod
    def sizes(self) -> str:
        """The memory that it takes, in words for people."""
