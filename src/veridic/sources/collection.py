"""JSON lines and tables as documents: one for each article or fact-check, and one for all the other rows."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from veridic.records import Document
from veridic.sources import fever, reviews
from veridic.sources.bookmark import Deferred
from veridic.sources.draft import Draft, stated_text
from veridic.sources.fields import CITATION, TEXT, first_value, joined_paragraphs, lower_names
from veridic.sources.rows import json_rows, sound_records
from veridic.sources.streams import Stream
from veridic.sources.tables import TABLES, read_tables
from veridic.sources.text import add_text

_ARTICLE_NAMES = {*TEXT, *(name for names in CITATION.values() for name in names)}
_UNNAMED_SHEET = re.compile(r"Sheet ?\d*")
_NUMBERED_LINE = re.compile(r"^\d+\t", re.MULTILINE)
_PROSE_WORDS = 8


def read(stream: Stream) -> Iterator[Document | Deferred]:
    table = Draft(stream)
    if stream.extension in TABLES:
        for rows in read_tables(stream):
            table.section = None if _UNNAMED_SHEET.fullmatch(rows.sheet) else stated_text(rows.sheet)
            for note in rows.notes:
                table.add_paragraph(note)
            yield from documents(stream, sound_records(stream, rows), table)
    else:
        yield from documents(stream, sound_records(stream, json_rows(stream)), table)
    yield table.finish()


def documents(stream: Stream, records: Iterable[dict[str, Any]], table: Draft) -> Iterator[Document | Deferred]:
    """`table` takes the rows that are no document by themselves."""
    for record in records:
        if _is_fever_page(record):
            yield partial(fever.read_page, _encodable(record["id"]), _encodable(record["lines"]), stream.source)
        elif checks := reviews.in_row(stream, record):
            yield from checks
        elif article := _article(stream, lower_names(record)):
            yield article
        else:
            table.add_row(_cells("", record))


def _encodable(text: str) -> str:
    """Drops lone surrogates, as `tidy` would, at a fraction of the cost."""
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _is_fever_page(record: dict[str, Any]) -> bool:
    lines = record.get("lines")
    if not (isinstance(record.get("id"), str) and isinstance(lines, str)):
        return False
    return bool(_NUMBERED_LINE.search(lines)) if lines else record.get("text") == ""


def _article(stream: Stream, record: dict[str, Any]) -> Document | None:
    text = joined_paragraphs(first_value(record, TEXT))
    # In a table of cars, "Body: saloon" is one value among others.
    if not isinstance(text, str) or not (record.keys() <= _ARTICLE_NAMES or _is_prose(text)):
        return None
    fields = {role: first_value(record, names) for role, names in CITATION.items()}
    draft = Draft(stream, fields["title"])
    add_text(draft, text)
    return draft.finish(id=fields["id"], url=fields["url"], date=fields["date"])


def _is_prose(text: str) -> bool:
    words = text.split(maxsplit=_PROSE_WORDS)
    return len(words) > _PROSE_WORDS or (len(words) > 1 and words[-1].endswith((".", "!", "?")))


def _cells(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(f"{name} {key}", inner)
    elif isinstance(value, list):
        if any(isinstance(inner, dict | list) for inner in value):
            for inner in value:
                yield from _cells(name, inner)
        else:
            yield name, ", ".join(str(inner) for inner in value if inner is not None)
    elif value is not None:
        yield name, str(value)
