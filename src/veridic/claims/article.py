"""What is to be checked: a text, what is known about it, and its blocks."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from veridic.claims.segments import Role, Run, Segment, looks_like_code, segment
from veridic.errors import ClaimError, SourceError
from veridic.records import Block, Document
from veridic.sources.draft import iso_date, stated_text
from veridic.sources.files import read_documents, read_stream
from veridic.sources.front_matter import split_front_matter
from veridic.sources.streams import Stream, open_standard_input, open_stream
from veridic.sources.web import is_url, open_url

MAX_LENGTH = 2_000_000  # characters: about 700 pages

_VERBATIM = ("", ".txt", ".text", ".md", ".markdown")
_ROLES = {Block.PARAGRAPH: Role.PARAGRAPH, Block.ITEM: Role.ITEM, Block.ROW: Role.ROW, Block.CODE: Role.CODE}


@dataclass(frozen=True, slots=True)
class Manuscript:
    text: str
    title: str | None = None
    source: str | None = None
    url: str | None = None
    date: str | None = None  # ISO 8601
    id: str | None = None  # its name in a file of many documents
    segments: tuple[Segment, ...] = field(kw_only=True, repr=False)


def article_of(text: str, *, title: str | None = None, date: object = None) -> Manuscript:
    """Plain text or Markdown. What is not given is taken from its front matter, if it has any."""
    from veridic.claims.markup import read_markup  # a check of bare claims never needs the Markdown parser

    _check_length("The text", len(text))
    if date and not iso_date(date):
        raise SourceError(f"{date} is not a date with a single reading. Write it as 2024-03-31, 2024-03 or 2024.")
    stated, body = split_front_matter(text)
    start = len(text) - len(body) if stated else int(text.startswith("\ufeff"))
    segments = tuple(found for found in read_markup(text, start) if found.runs)
    heading = segments[0].text if segments and segments[0].role == Role.HEADING else None
    date = date or stated.get("date")
    return Manuscript(
        text,
        title or stated_text(stated.get("title")) or heading,
        url=stated_text(stated.get("url") or stated.get("link")),
        date=iso_date(date) if date else None,
        segments=segments,
    )


def answer_article(text: object) -> Manuscript:
    """An empty answer makes no claim, and so would pass every check."""
    if not isinstance(text, str):
        raise ClaimError(f"The answer is {type(text).__name__}, not text. Give its text.")
    if not text.strip():
        raise ClaimError("The answer is empty, so there is nothing to check. Give its text.")
    return article_of(text)


def read_articles(place: str | Path) -> Iterator[Manuscript]:
    """The articles in a file, at an http or https address, or on standard input ("-")."""
    with _open(place) as stream:
        found = False
        for article in _articles(replace(stream, limit=MAX_LENGTH)):
            found = True
            yield replace(article, url=article.url or str(place)) if is_url(place) else article
        if not found:
            raise SourceError(f"{stream.name} has no text. Check that it is what you meant to give.")


def _open(place: str | Path) -> AbstractContextManager[Stream]:
    if str(place) == "-":
        return open_standard_input()
    return open_url(str(place)) if is_url(place) else open_stream(Path(place))


def _articles(stream: Stream) -> Iterator[Manuscript]:
    if stream.extension in _VERBATIM:
        if any(map(str.isalnum, text := stream.verbatim())):
            yield replace(article_of(text), source=stream.source)
        return
    is_archive = stream.extension == ".zip" and not is_url(stream.source)
    entries = read_documents(Path(stream.source)) if is_archive else read_stream(stream, openings=False)
    for document in (entry for entry in entries if isinstance(entry, Document)):
        if document.review and stream.extension in (".html", ".htm", ".xhtml"):  # the page's metadata
            continue
        _check_length(stream.name, sum(len(sentence.text) for sentence in document.sentences))
        title = None if document.title == stream.file.stem else document.title
        text, segments = _laid_out(_blocks(document, title))
        yield Manuscript(
            text, document.title, document.source, document.url, document.date, document.id, segments=segments
        )


def _check_length(name: str, characters: int) -> None:
    if characters > MAX_LENGTH:
        raise SourceError(f"{name} is over the size limit ({MAX_LENGTH:,} characters). Check it in parts.")


def _blocks(document: Document, title: str | None) -> Iterator[tuple[Role, str]]:
    if title and title != document.sentences[0].text:
        yield Role.HEADING, title
    for section, sentences in groupby(document.sentences, lambda sentence: sentence.section):
        if section:
            yield Role.HEADING, section
        blocks: list[tuple[Role, list[str]]] = []
        for sentence in sentences:
            if sentence.opens or not blocks:
                blocks.append((_ROLES[sentence.opens or Block.PARAGRAPH], []))
            blocks[-1][1].append(sentence.text)
        for role, texts in blocks:
            text = " ".join(texts)
            yield (
                Role.PARAGRAPH if role == Role.CODE and text.endswith(".") and not looks_like_code(text) else role,
                text,
            )


def _laid_out(blocks: Iterable[tuple[Role, str]]) -> tuple[str, tuple[Segment, ...]]:
    pieces: list[str] = []
    segments: list[Segment] = []
    length = 0
    for role, text in blocks:
        is_close = segments and role == segments[-1].role and role in (Role.ITEM, Role.ROW, Role.CODE)
        before = ("\n" if is_close else "\n\n" if segments else "") + ("• " if role == Role.ITEM else "")
        start = length + len(before)
        length = start + len(text)
        pieces += before, text
        segments.append(segment(role, [Run(text, (start, length))], int(role == Role.ITEM)))
    return "".join(pieces), tuple(segments)
