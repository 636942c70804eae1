"""Reports what a simulated program does with its secrets, and where it leaves them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from .engine import Registers
from .simulator import Simulator

_USES = ("a branch", "an address", "a divide")
_LR = 15


class SecretWatch:
    """Attaches to a simulator that was made with `track_secrets`."""

    def __init__(self, simulator: Simulator, declassifiers: Iterable[str] = ()) -> None:
        """A declassifier is a function whose first argument becomes public when it is called."""
        self._simulator = simulator
        self._uses: Counter[tuple[int, int]] = Counter()
        self.declassified: Counter[str] = Counter()
        """How often each function has declassified a value that really was secret."""
        self.wipe_checks: list[tuple[str, list[str]]] = []
        """The label of each check that the program has asked for, and what that found."""
        simulator.on_secret_use, simulator.on_wipe_check = self._note_use, self._check_wiped
        for name in declassifiers:
            if name in simulator.image.addresses:
                simulator.watch(simulator.image.address(name), self._declassify)

    def _note_use(self, core: int, kind: int) -> None:
        self._uses[self._simulator.threads[core].pc, kind] += 1

    def _check_wiped(self, label: str) -> None:
        """What it finds is then forgotten, so that the next check is not blamed for it too."""
        simulator = self._simulator
        self.wipe_checks.append((label, self.residue()))
        simulator.mark(simulator.ram.base, simulator.ram.size, is_secret=False)
        for thread in simulator.threads:
            thread.secret = 0

    def _declassify(self, simulator: Simulator, thread: Registers) -> bool:
        if thread.secret & 1:
            self.declassified[simulator.image.name_at(thread.r[_LR] - 2)] += 1
        thread.secret &= ~1
        return False

    def leaks(self) -> list[str]:
        """Each instruction whose timing or address has depended on a secret."""
        name_at = self._simulator.image.name_at
        return [
            f"{_USES[kind]} depends on a secret in {name_at(pc)} (pc {pc:#x}, {count} times)"
            for (pc, kind), count in self._uses.items()
        ]

    def residue(self, owned: Iterable[tuple[int, int]] = ()) -> list[str]:
        """What still depends on a secret, outside the `owned` (address, size) buffers."""
        simulator, name_at = self._simulator, self._simulator.image.name_at
        flags = bytearray(simulator.secret_flags)
        for address, size in owned:
            flags[simulator.span(address, size)] = bytes(size)
        found = [
            f"{len(run[0])} secret bytes are left at {name_at(simulator.ram.base + run.start())}"
            for run in re.finditer(b"\1+", flags)
        ]
        found += [
            f"a secret is left in r{number} of core {core}"
            for core, thread in enumerate(simulator.threads)
            for number in range(_LR + 1)
            if thread.secret >> number & 1
        ]
        if simulator.secret_tokens:
            found.append(f"{simulator.secret_tokens} secret bytes are left in a channel")
        return found
