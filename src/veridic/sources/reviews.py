"""Earlier fact-checks: schema.org's ClaimReview, the replies of Google's Fact Check Tools, and rows of a table."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from veridic.errors import SourceError
from veridic.language.words import name_key
from veridic.records import Document, Review, Sentence
from veridic.sources.draft import iso_date, stated_text
from veridic.sources.fields import first_value
from veridic.sources.streams import Stream

_COLUMNS = {
    "claim": ("claimreviewed", "claim", "claimtext", "reviewedclaim", "verifiedclaim", "vclaim", "statement"),
    "rating": ("rating", "textualrating", "reviewrating", "verdict", "ruling", "label"),
    "publisher": ("publisher", "factchecker", "checker", "organisation", "organization", "outlet"),
    "title": ("title", "headline"),
    "url": ("url", "link", "reviewurl"),
    "date": ("reviewdate", "datepublished", "date", "published"),
    "id": ("id", ""),  # a saved data frame leaves its first column unnamed
}
_WORD = re.compile(r"[^\W\d_]+")
_CLAIM_NAMES = frozenset(_COLUMNS["claim"])
_SHORTEST_CLAIM = 2  # words; in an insurer's table, "claim" is a number


def in_json(stream: Stream, value: object) -> Iterator[Document]:
    """Reviews stand alone, in lists, in a @graph, or deep in a DataFeed."""
    if isinstance(value, dict) and (found := in_row(stream, value)):
        yield from found
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from in_json(stream, inner)


def in_row(stream: Stream, row: dict[str, Any]) -> list[Document]:
    if isinstance(row.get("claimReview"), list):  # Google's form: one claim, with its reviews
        reviews = (review for review in row["claimReview"] if isinstance(review, dict))
        return [found for review in reviews for found in in_row(stream, review | {"claim": row.get("text")})]
    if _CLAIM_NAMES.isdisjoint(map(_key, row)):
        return []
    named = {_key(name): value for name, value in row.items() if value not in (None, "")}
    fields = {role: first_value(named, names) for role, names in _COLUMNS.items()}
    is_schema = "claimreviewed" in named
    if str(named.get("creativeworkstatus")).lower() == "draft":  # as Veridic's own are, until someone has read them
        raise SourceError(f"{stream.name} has a draft ClaimReview. Review it, and remove its creativeWorkStatus.")
    if is_schema:
        fields["publisher"] = named.get("author") or fields["publisher"]
        fields["title"] = fields["title"] or named.get("name")
    claim, rating, publisher, title, url = (
        _worded(fields[role]) for role in ("claim", "rating", "publisher", "title", "url")
    )
    is_rated = is_schema or rating or publisher or title or url
    if not (claim and is_rated) or (len(_WORD.findall(claim)) < _SHORTEST_CLAIM and not is_schema):
        return []
    sentences, review = (Sentence(claim, 0),), Review(publisher, rating)
    return [
        Document(stream.source, title or "", sentences, _worded(fields["id"]), url, iso_date(fields["date"]), review)
    ]


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return name_key(name).replace(" ", "")


def _worded(value: object) -> str | None:
    """schema.org gives a thing as its name, as an object with one, or as a list of either."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_worded, value))) or None
    if not isinstance(value, dict):
        return stated_text(value)
    name = next((value[key] for key in ("alternateName", "name", "@value", "site", "url") if value.get(key)), None)
    if name is None and value.get("ratingValue") is not None:
        return f"{value['ratingValue']} out of {value.get('bestRating', 5)}"
    return _worded(name)
