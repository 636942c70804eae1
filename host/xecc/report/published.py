"""The report's sections that set our figures beside published ones. They are pages of the docs."""

from __future__ import annotations

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt

from ..base.tables import Figures, Maker, filled
from ..bench import figures
from ..bench.stored import Run
from ..study import plan
from ..study import tables as study_tables
from ..study.pages import PAGES, Page
from . import charts


def pictures(fresh: Figures) -> dict[str, str]:
    """Those of the pages, by their names under docs/."""
    return {"power.svg": charts.power((figures.load() | fresh)["fpga traces"])}


def _section(name: str, makers: Iterable[Maker], fresh: Figures) -> str:
    source = figures.PATH.with_name(name).read_text(encoding="utf-8")
    text = filled(source, makers, figures.load() | fresh)
    origin = "were measured in this run" if fresh else "are the recorded ones, not this run's"
    text = text.replace("\n", f"\n\nThe timings in this section {origin}.\n", 1)
    text = re.sub(r"<!--.*?-->", "", re.sub(r"^#", "##", text, flags=re.MULTILINE))
    text = re.sub(r"(?<!!)\[([^]]*)\]\([^)]*\)", r"\1", text)  # the other pages are not beside it
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    html = re.sub(r'<img src="(.*?)".*?>', lambda found: pictures(fresh)[found[1]], html)
    html = html.replace("<table>", '<div class="wide"><table>')
    return f'<section class="manual">{html.replace("</table>", "</table></div>")}</section>'


def _board_section(page: Page, run: Run, fresh: Figures) -> str:
    """A run that has only some of the cases leaves the recorded figures as they are."""
    own = (row for row in run.results if row.verified and run.target == page.board.name)
    rows, key = {row.name: figures.recorded_form(row) for row in own}, page.board.figures
    is_whole = rows.keys() >= figures.load()[key].keys()
    return _section(page.name, page.tables, ({key: rows} if is_whole else {}) | fresh)


def sections(run: Run, fresh: Figures) -> list[str]:
    if run.target in PAGES:
        return [_board_section(PAGES[run.target], run, fresh)]
    cycles = {row.name: row.cycles for row in run.results if row.verified}
    if all(cycles.get(str(case)) for case in plan.cases()):
        fresh = {"study": cycles} | fresh
    distinct = {page.name: page for page in PAGES.values()}
    others = (_board_section(page, run, {}) for page in distinct.values())
    return [_section("study.md", study_tables.TABLES, fresh), *others]
