"""Any file of rows (JSON, a table, a workbook or Parquet) to rows of named values, one at a time."""

import json
import logging
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from veridic.errors import SourceError
from veridic.sources.fields import Row, lower_names
from veridic.sources.streams import Stream, open_stream
from veridic.sources.tables import TABLES, read_tables

JSON_LINES = (".jsonl", ".ndjson")
ROWS = (*TABLES, *JSON_LINES, ".json", ".parquet")

_LOG = logging.getLogger(__name__)
_ARRAY = re.compile(r"\[\s*(?:\{|$)")
_ROWS_TO_FIND_COLUMN = 100


def with_opening(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first line that is not blank, stripped, and all the lines."""
    for blanks, line in enumerate(lines):
        if opening := line.strip():
            return opening, chain(("\n" for _ in range(blanks)), [line], lines)
    return "", lines


def is_json(opening: str) -> bool:
    return opening.startswith("{") or bool(_ARRAY.match(opening))


def whole_json(stream: Stream, text: str, remedy: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise SourceError(f"{stream.name} is not valid JSON ({_cause(error)}{line}). {remedy}") from error


def _cause(error: Exception) -> str:
    return error.msg if isinstance(error, json.JSONDecodeError) else "too long or too deeply nested"


def json_rows(stream: Stream, lines: Iterator[str] | None = None) -> Iterator[Row]:
    """An object on each line, or one array of objects. `lines` are the stream's, if its reading has begun."""
    opening, lines = with_opening(lines or stream.lines())
    if _ARRAY.match(opening):
        items = whole_json(stream, stream.joined(lines), "Correct it, or write one object on each line.")
        yield from (_json_row(number, item, "item") for number, item in enumerate(items, 1))
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _json_row(number, json.loads(line.removeprefix("\ufeff")))  # joined files have one at each seam
            except (ValueError, RecursionError) as error:
                yield Row(number, {}, f"is not valid JSON ({_cause(error)}). Write one whole JSON object on each line.")


def _json_row(number: int, value: object, unit: str = "line") -> Row:
    if isinstance(value, dict):
        return Row(number, value, None, unit)
    return Row(number, {}, 'is not a JSON object. Write each row as {"name": value, ...}.', unit)


def read_rows(stream: Stream, expected: Sequence[str] = ()) -> Iterator[Row]:
    """A file of no known kind is taken for JSON. The `expected` names mark a header, and the sheets to be read."""
    if stream.extension == ".parquet":
        from veridic.sources.parquet import records  # which loads the readers of documents

        return (Row(number, fields, None, "row") for number, fields in enumerate(records(stream), 1))
    if stream.extension not in TABLES:
        return json_rows(stream)
    tables = list(read_tables(stream, expected))
    wanted = [table for table in tables if any(name.lower() in expected for name in table.columns)] or tables
    if others := ", ".join(table.sheet for table in tables if table not in wanted):
        _LOG.warning("%s: left out sheets with no %s column: %s.", stream.name, expected[0], others)
    return chain.from_iterable(wanted)


def with_column(stream: Stream, rows: Iterator[Row], names: Sequence[str]) -> Iterator[Row]:
    """Refuse rows that have none of the names. JSON has no header, so the first rows stand in for one."""
    opening = []
    words: Counter[str] = Counter()
    for row in islice(rows, _ROWS_TO_FIND_COLUMN):
        opening.append(row)
        if not lower_names(row.fields).keys().isdisjoint(names):
            return chain(opening, rows)
        words.update({name: len(value.split()) if isinstance(value, str) else 0 for name, value in row.fields.items()})
    if words:
        raise SourceError(
            f"{stream.name} has no {names[0]} column (found: {', '.join(words)}). "
            f"Name one with --column {shlex.quote(max(reversed(words), key=words.__getitem__))}."
        )
    return chain(opening, rows)


def refusal(stream: Stream, row: Row, problem: str | None = None) -> str:
    return f"{stream.name}, {row.place} {problem or row.problem}"


def sound_records(stream: Stream, rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
    """Yield each row's values, and raise at the first row that cannot be read."""
    for row in rows:
        if row.problem:
            raise SourceError(refusal(stream, row))
        yield row.fields


def require_rows(stream: Stream) -> None:
    if stream.extension not in ROWS:
        raise SourceError(f"{stream.name} is not a file of rows. Give a .jsonl, .csv, .tsv or .xlsx file, unpacked.")


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the rows of a file, with their names in lower case."""
    with open_stream(path) as stream:
        require_rows(stream)
        yield from map(lower_names, sound_records(stream, read_rows(stream)))
