"""CirrusSearch's dumps of Wikimedia's search index: a line that names a page, then a line that holds it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from veridic.records import Document, Redirect
from veridic.sources.bookmark import Deferred
from veridic.sources.draft import Draft
from veridic.sources.rows import json_rows, sound_records
from veridic.sources.streams import Stream
from veridic.sources.wikipedia.pages import Wiki, dump_date, wikipedia_base
from veridic.sources.wikipedia.wikitext import read_page


def read(stream: Stream, openings: bool = False) -> Iterator[Document | Redirect | Deferred]:
    date = dump_date(stream.file.name)
    for row in sound_records(stream, json_rows(stream)):
        if not _is_article(row):
            continue
        wiki = Wiki(stream, openings, wikipedia_base(_text(row, "wiki")), date)
        # The rendered text has lost its sections, links and tables, so it is only the second choice.
        if source := _text(row, "source_text"):
            yield partial(read_page, wiki, row["title"], source, _text(row, "timestamp"))
        else:
            draft = Draft(stream, row["title"])
            draft.add_paragraph((openings and _text(row, "opening_text")) or _text(row, "text"))
            yield wiki.finish(draft, edited=_text(row, "timestamp"))
        if isinstance(redirects := row.get("redirect"), list):
            yield from (Redirect(other["title"], row["title"]) for other in redirects if _is_article(other))


def _is_article(row: object) -> bool:
    return isinstance(row, dict) and str(row.get("namespace") or 0) == "0" and bool(_text(row, "title"))


def _text(row: dict[str, Any], name: str) -> str:
    value = row.get(name)
    return value if isinstance(value, str) else ""
