"""Labelled articles: Kaggle's Fake News, FakeNewsCorpus, LIAR, and a user's own table."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from veridic.errors import SourceError
from veridic.sources.articles import Article, article_rows, from_row
from veridic.sources.draft import stated_text
from veridic.sources.fields import Row, lower_names, whole_number
from veridic.sources.rows import refusal, require_rows
from veridic.sources.streams import Stream, open_stream

RELIABLE = "reliable"
# FakeNewsCorpus's types and LIAR's ratings, with what each implies. A political site may be either.
_IMPLIED = {
    **dict.fromkeys((RELIABLE, "true", "mostly-true"), True),
    **dict.fromkeys(("fake", "satire", "bias", "conspiracy", "junksci", "hate", "clickbait", "unreliable"), False),
    **dict.fromkeys(("rumor", "barely-true", "false", "pants-fire"), False),
}
_YES, _NO = ("1", "true", "yes", RELIABLE, "real"), ("0", "false", "no", "unreliable", "fake")
_KAGGLE = {"title", "author", "text", "label"}
_LIAR_ROW = re.compile(r"\d+\.json\t")


@dataclass(frozen=True, slots=True)
class LabelledArticle:
    article: Article  # with a `problem` if the row cannot be used
    reliable: bool | None = None
    type: str | None = None


def read_news(path: Path, column: str | None = None) -> Iterator[LabelledArticle]:
    with open_stream(path) as stream:
        require_rows(stream)
        rows = _liar_rows(stream) if _is_liar(path) else article_rows(stream, column)
        for number, row in enumerate(rows, 1):
            article = from_row(stream, row, number, column)
            yield LabelledArticle(article) if article.problem else _labelled(stream, row, article)


def usable_news(path: Path, column: str | None, warn: Callable[[str], None]) -> Iterator[LabelledArticle]:
    """The rows with a text and a label. The others are counted in a warning: large corpora all have some."""
    usable, unusable, example = 0, 0, ""
    for row in read_news(path, column):
        if not row.article.problem and row.article.text.strip() and (row.type or row.reliable is not None):
            usable += 1
            yield row
        else:
            unusable += 1
            example = example or row.article.problem or f"Article {row.article.id} lacks a text or a label."
    if not usable:
        raise SourceError(f"{path} has no labelled articles. Give it a text column, and a reliable or a type column.")
    if unusable:
        warn(f"Left out {unusable:,} of the rows of {path}. The first: {example}")


def _is_liar(path: Path) -> bool:
    with open_stream(path) as stream:
        return stream.extension == ".tsv" and bool(_LIAR_ROW.match(next(stream.lines(), "")))


def _liar_rows(stream: Stream) -> Iterable[Row]:
    """It has no header and no quoting. The columns after the statement leak the label, and are left out."""
    for number, line in enumerate(stream.lines(), 1):
        if line.strip():
            fields = dict(zip(("id", "type", "text"), chain(line.split("\t"), ("", "")), strict=False))
            yield Row(number, fields, None if fields["text"] else "has no statement. Download the file again.")


def _labelled(stream: Stream, row: Row, article: Article) -> LabelledArticle:
    fields = lower_names(row.fields)
    kind = _word(fields, "type")
    kind = None if kind == "unknown" else kind
    stated, is_kaggle = _word(fields, RELIABLE), fields.keys() >= _KAGGLE
    if stated is None and (label := _word(fields, "label")) and (is_kaggle or not kind):
        if label[0].isdigit() and not is_kaggle:
            raise SourceError(
                f"{stream.name} has a label of {label}, which could mean reliable or unreliable. "
                "Name the column reliable, with 1 or true for a reliable article."
            )
        stated = {"0": "true", "1": "false"}.get(label, label)  # Kaggle's 1 is unreliable
    if stated is None:
        return LabelledArticle(article, _IMPLIED.get(kind or ""), kind)
    if stated in (*_YES, *_NO):
        return LabelledArticle(article, stated in _YES, kind)
    problem = refusal(stream, row, f"gives reliability as {stated!r}. Write true or false.")
    return LabelledArticle(replace(article, problem=problem))


def _word(fields: dict[str, Any], name: str) -> str | None:
    text = stated_text(fields.get(name))
    return text and whole_number(text).lower()
