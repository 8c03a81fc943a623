"""Parquet, whose rows are read as those of JSON lines are. pyarrow is large, so it comes with the `parquet` extra."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from typing import Any

from veridic.errors import SourceError, needs_extra
from veridic.records import Document
from veridic.sources import collection
from veridic.sources.bookmark import Deferred
from veridic.sources.draft import Draft
from veridic.sources.streams import Stream
from veridic.sources.wikipedia import extracts
from veridic.sources.wikipedia.pages import Wiki, dump_date

_BATCH_ROWS = 256
_BUFFER_BYTES = 1 << 20  # with no buffer, a whole column of a row group is read at once


def read(stream: Stream, openings: bool = False) -> Iterator[Document | Deferred]:
    path = PurePath(stream.source)
    date = dump_date(f"{path.parent.name}/{path.name}")  # such as 20231101.en/train-00000-of-00041.parquet
    table = Draft(stream)
    for base, rows in groupby(records(stream), _wikipedia_base):
        if base:
            wiki = Wiki(stream, openings, base, date)
            yield from (extracts.read_page(wiki, row["title"], row["text"]) for row in rows)
        else:
            yield from collection.documents(stream, rows, table)
    yield table.finish()


def _wikipedia_base(row: dict[str, Any]) -> str | None:
    is_page = all(isinstance(row.get(name), str) for name in ("url", "title", "text"))
    return address[0] if is_page and (address := extracts.ADDRESS.match(row["url"])) else None


def records(stream: Stream) -> Iterator[dict[str, Any]]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise SourceError(needs_extra(f"Reading {stream.name}", "parquet")) from error
    try:
        file = ParquetFile(stream.content, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        total = 0
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            stream.check_expansion(total := total + batch.nbytes)
            yield from batch.to_pylist()
    except pyarrow.ArrowException as error:
        raise SourceError(f"{stream.name} is not whole Parquet ({error}). Copy or download it again.") from error
