"""A .json file: earlier fact-checks, or an array of rows."""

from collections.abc import Iterator

from veridic.errors import SourceError
from veridic.records import Document
from veridic.sources import collection, reviews
from veridic.sources.bookmark import Deferred
from veridic.sources.draft import Draft
from veridic.sources.rows import whole_json
from veridic.sources.streams import Stream


def read(stream: Stream) -> Iterator[Document | Deferred]:
    value = whole_json(stream, stream.text(), "If it has one object a line, name it .jsonl.")
    if checks := list(reviews.in_json(stream, value)):
        yield from checks
    elif isinstance(value, list) and all(isinstance(row, dict) for row in value):
        table = Draft(stream)
        yield from collection.documents(stream, value, table)
        yield table.finish()
    else:
        raise SourceError(f"{stream.name} has no ClaimReview in it. Save other data as an array of objects, one a row.")
