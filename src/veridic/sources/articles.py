"""Articles to screen, one at a time, from files, folders, tables and feeds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePath

from veridic.errors import SourceError
from veridic.language.sentences import tidy
from veridic.records import Block, Document
from veridic.sources.draft import iso_date, stated_text
from veridic.sources.fields import CITATION, Row, first_value, joined_paragraphs, lower_names, row_id
from veridic.sources.files import find_files, read_documents
from veridic.sources.rows import ROWS, is_json, json_rows, read_rows, refusal, with_column, with_opening
from veridic.sources.streams import Stream, open_input
from veridic.sources.web import is_url, open_url

FEEDS = (".rss", ".atom", ".xml", ".rdf")
TEXT_COLUMNS = ("text", "content", "body", "contents", "article", "statement")
_COLUMNS = CITATION | {"site": ("domain", "site", "outlet", "publisher")}


@dataclass(frozen=True, slots=True)
class Article:
    text: str
    title: str | None = None
    id: int | str | None = None
    site: str | None = None  # its name is hidden from the model
    url: str | None = None
    date: str | None = None
    source: str | None = None  # the file or feed that it was read from
    problem: str | None = None  # why it could not be read; it still keeps its place in the output


def articles_to_screen(sources: Iterable[str | PathLike[str]], column: str | None = None) -> Iterator[Article]:
    """Each source is a file, a folder, a feed's address, or `-`. What cannot be read is an article with a `problem`."""
    for source in map(str, sources):
        files = [source] if is_url(source) or source == "-" else find_files([Path(source)])
        found = False
        for file in files:
            try:
                for article in _read(file, column):
                    found = True
                    yield article
            except SourceError as error:
                found = True
                yield Article("", id=str(file), source=str(file), problem=str(error))
        if not found:
            problem = (
                f"{'Standard input' if source == '-' else source} has no articles. Check that it is the right one."
            )
            yield Article("", id=source, source=source, problem=problem)


def _read(file: str | Path, column: str | None) -> Iterator[Article]:
    with open_url(str(file)) if is_url(file) else open_input(file) as stream:
        if is_url(file) or stream.extension in FEEDS:
            from veridic.sources import feeds

            yield from map(from_document, feeds.read(stream))
        elif stream.extension in ROWS:
            yield from _from_rows(stream, article_rows(stream, column), column)
        elif file == "-":
            yield from _from_pipe(stream, column)
        else:
            yield from (from_document(each) for each in read_documents(Path(file)) if not each.review)


def _from_pipe(stream: Stream, column: str | None) -> Iterator[Article]:
    opening, lines = with_opening(stream.lines())
    if is_json(opening):
        yield from _from_rows(stream, with_column(stream, json_rows(stream, lines), _text_names(column)), column)
    elif opening:
        yield Article(stream.joined(lines), source=stream.source)


def _from_rows(stream: Stream, rows: Iterable[Row], column: str | None) -> Iterator[Article]:
    return (from_row(stream, row, number, column) for number, row in enumerate(rows, 1))


def _text_names(column: str | None) -> tuple[str, ...]:
    return (column.strip().lower(),) if column else TEXT_COLUMNS


def article_rows(stream: Stream, column: str | None) -> Iterator[Row]:
    return with_column(stream, read_rows(stream, _text_names(column)), _text_names(column))


def from_row(stream: Stream, row: Row, number: int, column: str | None) -> Article:
    fields = lower_names(row.fields)
    given = {role: first_value(fields, names) for role, names in _COLUMNS.items()}
    text = joined_paragraphs(first_value(fields, _text_names(column)))
    problem = row.problem or (None if isinstance(text, str | None) else "has a text that is not a string. Quote it.")
    return Article(
        "" if problem else text or "",
        stated_text(given["title"]),
        row_id(given["id"], number),
        stated_text(given["site"]),
        stated_text(given["url"]),
        iso_date(given["date"]),
        stream.source,
        problem and refusal(stream, row, problem),
    )


def from_document(document: Document) -> Article:
    sentences = [sentence for sentence in document.sentences if sentence.opens != Block.CODE]
    text = "".join(("\n\n" if sentence.opens else " ") + sentence.text for sentence in sentences).strip()
    name = document.id or document.source
    # A document with no title is given its file's name, which must not sway the score.
    names = (PurePath(name).stem, PurePath(PurePath(name).stem).stem)
    title = None if document.title in map(tidy, names) else document.title or None
    return Article(text, title, name, None, document.url, document.date, document.source)
