"""Tables of figures, and the places in a page of the docs where they go."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

Figures = dict[str, dict[str, Any]]
"""By section, and then by row."""


class Table:
    def __init__(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1
    ) -> None:
        self.headings, self.text_columns = headings, text_columns
        self.cells = [[f"{x:,}" if isinstance(x, int) else str(x) for x in row] for row in rows]

    def markdown(self) -> str:
        rule = ["---" if i < self.text_columns else "--:" for i in range(len(self.headings))]
        return "\n".join(f"| {' | '.join(row)} |" for row in (self.headings, rule, *self.cells))


Maker = Callable[[Figures], Table]


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:.2f}x"


def millions(cycles: float) -> str:
    return f"{cycles / 1e6:.2f}"


def filled(page: str, makers: Iterable[Maker], figures: Figures) -> str:
    """`<!-- table: NAME -->` in a page is followed by the table of the function NAME."""
    named = {maker.__name__: maker for maker in makers}
    return re.sub(
        r"(<!-- table: (\w+) -->\n)(?:\|.*\n)*",
        lambda found: f"{found[1]}{named[found[2]](figures).markdown()}\n",
        page,
    )
