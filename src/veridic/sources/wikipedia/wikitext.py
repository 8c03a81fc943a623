"""A page's wikitext to a document."""

import re

from veridic.records import Document
from veridic.sources import html
from veridic.sources.draft import Draft
from veridic.sources.wikipedia import tables
from veridic.sources.wikipedia.infobox import CELL, ROW, VALUE
from veridic.sources.wikipedia.markup import GAP, MARK, Links, prose, without_asides
from veridic.sources.wikipedia.pages import APPENDICES, Wiki
from veridic.sources.wikipedia.templates import expand

_HEADING = re.compile(r"\n(={1,6})([^\n]+?)\1[ \t]*(?:<!--[^\n]*)?(?=\n|\Z)")
_DISAMBIGUATION = re.compile(
    r"\{\{(?! *italic)(?:[\w ]{0,30} )?(?:disambiguation|disambig|dab|hndis|geodis)\s*[|}]", re.I
)
_BLOCK_SIGNS = "*#:;|!{" + ROW
_EDGE_GAPS = re.compile(r"^(?:\[…\] ?)+(?=\W?[A-Z])|(?<=[.!?])(?: ?\[…\])+$")  # a notice beside a sentence, not in it


def read_page(wiki: Wiki, title: str, text: str, edited: str | None = None) -> Document:
    """A page that only lists the meanings of a name has no sentences."""
    page = _Page(wiki, title)
    if not _lists_meanings(text):
        text = f"\n{text}"
        if wiki.openings and (heading := _HEADING.search(text)):
            text = text[: heading.start()]  # before any other work, for it is most of a page
        page.add_sections(without_asides(text))
    return wiki.finish(page.draft, page.links.mentions, edited)


def _lists_meanings(text: str) -> bool:
    return bool(_DISAMBIGUATION.search(text[-1000:]))  # the notice stands at the foot


class _Page:
    def __init__(self, wiki: Wiki, title: str) -> None:
        self.draft = Draft(wiki.stream, title)
        self.links = Links()

    def add_sections(self, text: str) -> None:
        opening, *sections = _HEADING.split(tables.as_wikitext(expand(self.links.mark(text))))
        self._add_body(opening)
        appendix = None  # its level
        for signs, heading, body in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
            if appendix is None or len(signs) <= appendix:
                name = MARK.sub("", prose(heading)).replace(GAP, "").strip("= ")
                appendix = len(signs) if name.lower() in APPENDICES else None
                if appendix is None:
                    self.draft.add_heading(name, level=2)
                    self._add_body(body)

    def _add_body(self, body: str) -> None:
        paragraph: list[str] = []
        open_tables: list[list[str]] = []
        box_rows = []
        for line in [*body.split("\n"), ""]:
            line = line.strip(" \t\r")
            if line.replace(GAP, "").strip(" ") and line[0] not in _BLOCK_SIGNS and not open_tables:
                paragraph.append(line)
                continue
            if paragraph:
                self._add_paragraph(" ".join(paragraph))
                paragraph.clear()
            if line.startswith(ROW):
                box_rows.append(line[1:])
            elif line.lstrip(": ").startswith("{|"):
                open_tables.append([])
            elif open_tables and line.startswith("|}"):
                self._add_table(open_tables.pop())
            elif open_tables:
                open_tables[-1].append(line)
            elif line and line[0] not in "|!":  # those are rows of a table that a template opened
                self._add_paragraph(line.lstrip("*#:; "))
        for table in open_tables:
            self._add_table(table)
        for row in box_rows:  # last, so that a page starts with its first sentence
            self._add_row(row)

    def _add_paragraph(self, wikitext: str) -> None:
        text = prose(wikitext)
        pieces = MARK.split(_EDGE_GAPS.sub("", text) if GAP in text else text)
        links, length = [], 0
        for before, mark in zip(pieces[::2], pieces[1::2], strict=False):
            length += len(before) - before.count(" ")
            if title := self.links.follow(mark):
                links.append((length, title))
        self.draft.add_paragraph("".join(pieces[::2]), links)

    def _add_row(self, row: str) -> None:
        cells, marks = [], []
        for label, _, value in (cell.partition(VALUE) for cell in row.split(CELL)):
            pieces = MARK.split(prose(value))
            if any(map(str.isalnum, text := "".join(pieces[::2]))):
                cells.append((MARK.sub("", prose(label)) if " in " in label else label, text))
                marks += pieces[1::2]
        if any(label for label, _ in cells):
            self.draft.add_row(cells, filter(None, map(self.links.follow, marks)))

    def _add_table(self, lines: list[str]) -> None:
        html.add_page(self.draft, html.parse(self.draft.stream, tables.as_html(lines, self.links)))
