"""JSON lines, CSV and TSV to rows of named values, one at a time."""

import csv
import json
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import multimode
from typing import Any

from veridic.errors import SourceError
from veridic.language.sentences import tidy
from veridic.sources.streams import MAX_CHARACTERS, Stream, open_stream

JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv")

_SAMPLE_LINES = 50

csv.field_size_limit(MAX_CHARACTERS)  # the default is shorter than a long article


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts in the file, from 1
    fields: dict[str, Any]
    problem: str | None = None  # why it cannot be read, worded to follow "line 3"


def json_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line.removeprefix("\ufeff"))  # joined files have a mark at each seam
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too long or too deeply nested"
            yield Row(number, {}, f"is not valid JSON ({cause}). Write one whole JSON object on each line.")
            continue
        if isinstance(value, dict):
            yield Row(number, value)
        else:
            yield Row(number, {}, 'is not a JSON object. Write each row as {"name": value, ...}.')


def _split_cells(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row's line number and cells, or None where its quotes are broken. Empty rows are left out."""
    source = enumerate(lines, 1)
    taken: list[tuple[int, str]] = []
    returned: deque[tuple[int, str]] = deque()

    def take() -> str | None:
        if numbered := (returned.popleft() if returned else next(source, None)):
            taken.append(numbered)
        return numbered[1] if numbered else None

    while True:
        taken.clear()
        cells: list[str] | None
        try:
            cells = next(csv.reader(iter(take, None), delimiter=delimiter, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))  # an open quote must not swallow the rows after it
            cells = taken[0][1].split("\t") if delimiter == "\t" else None  # TSV is often written without quoting
        if cells is not None:
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
        if cells != []:
            yield taken[0][0], cells


def _find_header(sample: list[str], delimiter: str, expected: Collection[str]) -> tuple[tuple[bool, int], int]:
    """Return how well a delimiter fits the first lines, and the line of the header that it finds."""
    rows = [(line, cells) for line, cells in _split_cells(sample, delimiter) if cells]
    if not rows:
        return (False, 0), 0
    for line, cells in rows:
        if any(cell.lower() in expected for cell in cells):
            return (True, len(cells)), line
    width = max(multimode(len(cells) for _, cells in rows))
    header = next(line for line, cells in rows if len(cells) > width / 2)  # titles and notes are narrower
    return (False, sum(len(cells) == width > 1 for _, cells in rows)), header


class Table:
    """A CSV or TSV file. Its header is the first row with an `expected` name, or else the first wide row."""

    def __init__(self, stream: Stream, expected: Collection[str] = ()) -> None:
        lines = stream.lines()
        sample = list(islice(lines, _SAMPLE_LINES))
        delimiters = "\t,;|" if stream.extension == ".tsv" else ",;\t|"
        if sample and sample[0].lower().startswith("sep=") and len(sample[0]) == len("sep=;\n"):  # Excel's hint
            delimiters, sample[0] = "".join(set(delimiters) & {sample[0][4]}) or delimiters, "\n"
        headers = {delimiter: _find_header(sample, delimiter, expected) for delimiter in delimiters}
        self._delimiter = max(headers, key=lambda delimiter: headers[delimiter][0])
        self._cells = _split_cells(chain(sample, lines), self._delimiter)
        self.notes: list[str] = []  # what is written above the header
        self.columns: list[str] = []
        for line, cells in self._cells:
            if cells is None:
                raise SourceError(f"{stream.name}, line {line} {_BROKEN_QUOTES}")
            if line < headers[self._delimiter][1]:
                self.notes.append(" ".join(cells))
                continue
            for cell in map(tidy, cells):
                repeated = cell.lower() in map(str.lower, self.columns)
                self.columns.append(f"{cell} ({len(self.columns) + 1})".lstrip() if repeated else cell)
            break

    def __iter__(self) -> Iterator[Row]:
        width = len(self.columns)
        for line, cells in self._cells:
            if cells is None:
                yield Row(line, {}, _BROKEN_QUOTES)
            elif len(cells) > width:
                remedy = f"Put double quotes around a value that holds {self._delimiter!r}, and name every column."
                yield Row(line, self._name(cells), f"has {len(cells)} cells, but the header has {width}. {remedy}")
            elif cells != self.columns:  # joined files repeat their header
                yield Row(line, self._name(cells))

    def _name(self, cells: list[str]) -> dict[str, str]:
        return dict(zip(self.columns, cells + [""] * len(self.columns), strict=False))


_BROKEN_QUOTES = "has a quote that is not closed, or text after one. Quote the whole cell, and double its own quotes."


def lower_names(fields: dict[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in fields.items()}


def sound_records(stream: Stream, rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
    """Yield each row's values, and raise at the first row that cannot be read."""
    for row in rows:
        if row.problem:
            raise SourceError(f"{stream.name}, line {row.line} {row.problem}")
        yield row.fields


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the rows of a JSON lines, CSV or TSV file. A table's column names are in lower case."""
    with open_stream(path) as stream:
        if stream.extension in TABLES:
            yield from map(lower_names, sound_records(stream, Table(stream)))
        elif stream.extension in JSON_LINES:
            yield from sound_records(stream, json_rows(stream.lines()))
        else:
            raise SourceError(f"{path} is not a file of rows. Give a .jsonl, .csv or .tsv file.")
