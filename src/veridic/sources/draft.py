"""A document in the making. Every format writes its headings, paragraphs and table rows here."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from veridic.language.sentences import split_sentences, tidy
from veridic.records import Block, Document, Sentence
from veridic.sources.streams import Stream

_LONG = 100_000  # characters: a paragraph that is worth measuring before it is split
_SUPERSCRIPTS = str.maketrans("0123456789+-\u2212", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?![\d/])")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b")
_DATE_FORMATS = {
    "%Y-%m-%d": ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y"),
    "%Y-%m": ("%Y-%m", "%B %Y", "%b %Y"),
    "%Y": ("%Y",),
}


def iso_date(stated: object) -> str | None:
    """Write a date in ISO 8601, as precisely as it was stated. None if it has no single reading."""
    return _iso_date(str(stated)[:100]) if stated else None


@lru_cache(maxsize=4096)  # strptime is slow, and a file's rows share their dates
def _iso_date(stated: str) -> str | None:
    text = tidy(stated.replace(",", " "))
    if day := _YEAR_FIRST.match(text):
        text = "-".join(day.groups())
    elif day := _YEAR_LAST.match(text):
        low, high = sorted(map(int, day.groups()[:2]))
        if low != high <= 12:  # 01/02/2024 is two different days
            return None
        text = f"{day[3]}-{low}-{high}"
    for iso, spellings in _DATE_FORMATS.items():
        for spelling in spellings:
            with suppress(ValueError):
                return datetime.strptime(text, spelling).strftime(iso)
    return None


def stated_text(value: object) -> str | None:
    return None if value is None else tidy(str(value)) or None


def superscript(text: str) -> str:
    """Raise its digits and signs, or 10<sup>6</sup> would read as 106."""
    return text.translate(_SUPERSCRIPTS)


def printed_length(text: str) -> int:
    """A measure of text that tidying and splitting it do not change."""
    return len(tidy(text).replace(" ", ""))


class Draft:
    def __init__(self, stream: Stream, title: object = None) -> None:
        self.title = stated_text(title)
        self.section: str | None = None
        self.sentences: list[Sentence] = []
        self.stream = stream
        self._characters = 0
        self._opens: Block | None = None

    def open(self, block: Block) -> None:
        """Have the next sentence start a block. A paragraph that starts a list item leaves it an item."""
        if block != Block.PARAGRAPH or not self._opens:
            self._opens = block

    def add_heading(self, text: str, level: int) -> None:
        """Start a section. A top-level heading above all the text is the title, unless another was stated."""
        if not (text := tidy(text)):
            return
        self._opens = None
        if level <= 1 and not self.sentences and not self.section and self.title in (None, text):
            self.title = text
        else:
            self.section = text

    def add_sentence(self, text: str, page: int | None = None, links: Iterable[str] = ()) -> None:
        self._characters += len(text)
        self.stream.check_length(self._characters)
        if any(map(str.isalnum, text)):  # rules and ornaments state nothing
            names = tuple(dict.fromkeys(links))
            self.sentences.append(Sentence(text, len(self.sentences), self.section, page, names, self._opens))
            self._opens = None

    def add_paragraph(self, text: str, links: Sequence[tuple[int, str]] = ()) -> None:
        """Write a paragraph's sentences. Its links are in order, each with the printed length of the text before it."""
        self.stream.check_length(self._characters + printed_length(text) if len(text) > _LONG else 0)
        self.open(Block.PARAGRAPH)
        first = length = 0
        for sentence in split_sentences(text):
            length += printed_length(sentence) if links else 0
            last = bisect_left(links, (length, ""))
            self.add_sentence(sentence, links=(name for _, name in links[first:last]))
            first = last

    def add_row(self, cells: Iterable[tuple[str, str]], links: Iterable[str] = (), page: int | None = None) -> None:
        """Write pairs of column name and value as one sentence."""
        pairs = ((tidy(name).rstrip(": "), tidy(value)) for name, value in cells if value)
        text = "; ".join(f"{name}: {value}" if name else value for name, value in pairs if value)
        if text:
            self.open(Block.ROW)
        self.add_sentence(text if text.endswith((".", "!", "?")) else f"{text}.", page, links)

    def finish(self, *, id: object = None, url: object = None, date: object = None) -> Document:
        return Document(
            self.stream.source,
            self.title or tidy(self.stream.file.stem),
            tuple(self.sentences),
            id=stated_text(id),
            url=stated_text(url),
            date=iso_date(date),
        )
