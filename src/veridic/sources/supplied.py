"""Generated answers, and the passages that come with them."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from veridic.errors import SourceError
from veridic.records import Document, Rejected
from veridic.sources.draft import Draft, stated_text
from veridic.sources.fields import Row, lower_names, row_id
from veridic.sources.rows import read_rows
from veridic.sources.streams import Stream, open_input
from veridic.sources.tables import TABLES
from veridic.sources.text import add_text

Passage = str | Mapping[str, Any]

_ANSWER = ("answer", "response", "output", "actual_output")
_SOURCES = ("sources", "source", "contexts", "context", "retrieved_contexts", "passages", "documents")
_QUESTION = ("question", "query", "prompt", "input", "user_input")
_TEXT = ("text", "content", "page_content", "body")


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    sources: Iterable[Passage] | Passage | None = None  # None: the checker's library
    question: str | None = None
    id: int | str | None = None


def documents_of(sources: Iterable[Passage] | Passage) -> list[Document]:
    if not isinstance(sources, Iterable):
        raise SourceError(f"The sources are {type(sources).__name__}, not passages. Give a list of texts.")
    passages = [sources] if isinstance(sources, str | Mapping) else sources
    return [_document(passage, number) for number, passage in enumerate(passages, 1)]


def _document(passage: object, number: int) -> Document:
    fields = lower_names(dict(passage)) if isinstance(passage, Mapping) else {"text": passage}
    if not isinstance(text := _first(fields, _TEXT), str):
        raise SourceError(f'Source {number} has no text. Give it as text, or as {{"text": ..., "title": ...}}.')
    name = f"source {number}"
    draft = Draft(Stream(name, name, PurePath(), io.BytesIO()), fields.get("title"))
    add_text(draft, text)
    document = draft.finish(id=fields.get("id"), url=fields.get("url"), date=fields.get("date"))
    return replace(document, source=stated_text(fields.get("source")) or name, id=document.id or str(number))


def read_answers(path: Path) -> Iterator[Answer | Rejected]:
    """Yield one answer or rejection for each row of a file, or of standard input when the path is `-`."""
    with open_input(path) as stream:
        number, is_table = 0, stream.extension in TABLES
        for number, row in enumerate(read_rows(stream, _ANSWER), 1):
            yield _answer(row, number, is_table)
        if not number:
            raise SourceError(f"{stream.name} has no answers. Write one on each row, with its sources.")


def _answer(row: Row, number: int, in_table: bool) -> Answer | Rejected:
    fields = lower_names(row.fields)
    answer_id = row_id(fields.get("id"), number)
    text, sources, question = (_first(fields, names) for names in (_ANSWER, _SOURCES, _QUESTION))
    if row.problem:
        return Rejected(answer_id, None, row.fault())
    if not isinstance(text, str):
        return Rejected(answer_id, None, row.fault(f"has no answer (found: {', '.join(fields)}). Add one."))
    if in_table and sources and sources.startswith("["):
        with suppress(ValueError, RecursionError):  # otherwise it is a passage that opens with a bracket
            sources = json.loads(sources)
    return Answer(text, sources, stated_text(question), answer_id)


def _first(fields: Mapping[str, Any], names: Sequence[str]) -> Any:
    """An empty value counts: empty sources are not the library."""
    return next((fields[name] for name in names if fields.get(name) is not None), None)
