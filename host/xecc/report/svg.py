"""The parts of a chart, as SVG that stands alone or inside the page.

A plotting library would replace little more than this file, and every user would
have to install it.
"""

from __future__ import annotations

import html
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence

INK = "#222"
NARROW = 360
"""A chart of this width fits a telephone's screen, and one column of a paper."""
_FONT_SIZE = 12
CHARACTER_WIDTH = 7.2
"""Enough for the widest common sans-serif fonts, on average, in ordinary text."""
LINE_HEIGHT = 17

Key = Callable[[float, float], str]
"""Draws an entry's sample of up to 24 units, from its left end and its middle height."""


def escape(text: str) -> str:
    """For HTML or XML, which has no way to write a control character or half a surrogate pair."""
    return html.escape(re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text))


def document(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width:.0f}" role="img" font-family="sans-serif" font-size="{_FONT_SIZE}" '
        f'fill="{INK}"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    style += f' text-anchor="{anchor}"' * (anchor != "start")
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{colour}"/>'


def line(points: Iterable[tuple[float, float]], colour: str, style: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" {style}/>'


def wrapped(words: str, width: float) -> list[str]:
    return textwrap.wrap(words, int(width / CHARACTER_WIDTH), break_on_hyphens=False) or [""]


def heading(title: str, width: float) -> tuple[list[str], float]:
    """A chart's title, and the height at which it ends."""
    rows = wrapped(title, 0.88 * (width - 8))
    bold = 'font-weight="bold"'
    parts = [text(4, LINE_HEIGHT * n, row, style=bold) for n, row in enumerate(rows, 1)]
    return parts, LINE_HEIGHT * len(rows)


def legend(entries: Iterable[tuple[str, Key]], top: float, width: float) -> tuple[list[str], float]:
    """It flows in as many lines as it needs. Returns it with the height at which it ends."""
    parts, x, y = [], 4.0, top + LINE_HEIGHT
    for name, key in entries:
        rows = wrapped(name, width - 38)
        size = 40 + CHARACTER_WIDTH * max(map(len, rows))
        if x > 4 and x + size > width:
            x, y = 4, y + LINE_HEIGHT
        parts.append(key(x, y - 4))
        parts += [text(x + 29, y + LINE_HEIGHT * n, row) for n, row in enumerate(rows)]
        x, y = width if rows[1:] else x + size, y + LINE_HEIGHT * (len(rows) - 1)
    return parts, y + 8


def ticks(start: float, end: float, most: int) -> Sequence[float]:
    """Up to about `most` round numbers from `start` to `end`."""
    rough = (end - start) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    return [step * n for n in range(math.ceil(start / step), math.floor(end / step + 1e-9) + 1)]
