"""One self-contained page, in sections: no script, and nothing that it has to fetch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from ..base.project import ROOT
from ..base.tables import Table
from .svg import escape

_STYLE = Path(__file__).with_name("page.css")


def _slug(title: str) -> str:
    return re.sub("[^a-z0-9]+", "-", title.lower().replace("+", " and ")).strip("-")[:60]


def table(shown: Table, *, stacks: bool = False) -> str:
    """One that `stacks` turns each row into a block on a narrow screen. Any other scrolls."""

    def row(tag: str, cells: Sequence[str]) -> str:
        made = []
        for index, (heading, cell) in enumerate(zip(shown.headings, cells, strict=True)):
            marks = ' class="text"' * (index < shown.text_columns)
            marks += f' data-label="{escape(heading)}"' * stacks
            made.append(f"<{tag}{marks}>{escape(cell)}</{tag}>")
        return f"<tr>{''.join(made)}</tr>"

    rows = "".join([row("th", shown.headings), *(row("td", cells) for cells in shown.cells)])
    kind = "stacks" if stacks else "scrolls"
    return f'<div class="{kind}"><table>{rows}</table></div>' if shown.cells else ""


def cards(bodies: Iterable[str]) -> str:
    made = "".join(f'<div class="card">{body}</div>' for body in bodies)
    return f'<div class="cards">{made}</div>' if made else ""


class Page:
    def __init__(self, title: str, introduction: str) -> None:
        """`introduction` is HTML, as is every text that a method takes, but for a title."""
        self._title, self._introduction = title, introduction
        self._sections: dict[str, str] = {}
        self.charts: dict[str, str] = {}
        """Each by the name of a file for it."""
        self.manual: dict[str, str] = {}
        """What each page of the docs that it links to has, by that page's name."""

    def add(self, title: str, note: str, body: str) -> None:
        """A section with no body is left out."""
        if body:
            self._sections[title] = f"<p>{note}</p>" * bool(note) + body

    def figure(self, title: str, svg: str) -> str:
        name = _slug(title) or "chart"
        name += f"-{len(self.charts)}" if f"{name}.svg" in self.charts else ""
        self.charts[f"{name}.svg"] = svg
        address = f"data:image/svg+xml,{quote(svg, ' =/:')}"
        return f'<figure>{svg}<a download="{name}.svg" href="{address}">Save as SVG</a></figure>'

    def html(self, folder: Path) -> str:
        """For a file in that folder, from which its links lead to the docs."""
        docs = ROOT / "docs"
        is_relative = docs.anchor == folder.anchor  # on Windows, no path leads to another drive
        base = (
            quote(Path(os.path.relpath(docs, folder)).as_posix()) if is_relative else docs.as_uri()
        )
        links = (
            f'<li><a href="{base}/{x}">{x}</a>: {what}</li>' for x, what in self.manual.items()
        )
        sections = self._sections | (
            {"In the manual": f"<ul>{''.join(links)}</ul>"} if self.manual else {}
        )
        contents = "".join(f'<li><a href="#{_slug(x)}">{escape(x)}</a></li>' for x in sections)
        return "\n".join(
            [
                '<!doctype html><html lang="en"><meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width,initial-scale=1">',
                f"<title>{escape(self._title)}</title><style>{_STYLE.read_text('utf-8')}</style>",
                f"<h1>{escape(self._title)}</h1>{self._introduction}",
                f'<nav aria-label="Contents"><ol>{contents}</ol></nav>',
                *(f'<h2 id="{_slug(x)}">{escape(x)}</h2>{body}' for x, body in sections.items()),
            ]
        )
