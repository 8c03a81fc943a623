"""Tables of triples, and tables that name their ids. Either may have a header."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice

from veridic.errors import SourceError
from veridic.language.quantities import find_quantities
from veridic.language.sentences import tidy
from veridic.language.words import name_key
from veridic.sources.draft import iso_date
from veridic.sources.fields import Row
from veridic.sources.rows import ROWS, read_rows, refusal
from veridic.sources.statements import VALUE, Fact, Name, date_value, day_number
from veridic.sources.streams import Stream
from veridic.sources.tables import (
    BROKEN_QUOTES,
    SAMPLE_ROWS,
    TABLES,
    WORKBOOKS,
    Cells,
    sampled_lines,
    split_cells,
    unit,
)
from veridic.sources.wikidata import LANGUAGES

Columns = Mapping[str, Sequence[str]]
Sample = list[tuple[int, list[str]]]  # the first few rows, which could be a header
TRIPLE: Columns = {
    "head": ("head", "subject", "source", "node1", "entity", "from", "h", "s"),
    "relation": ("relation", "predicate", "property", "relationship", "label", "r", "p"),
    "tail": ("tail", "object", "target", "node2", "value", "to", "t", "o"),
}
_PERIOD: Columns = {
    "start": ("start", "start date", "start time", "since"),
    "end": ("end", "end date", "end time", "until"),
}
_NAMED: Columns = {
    "id": ("id", "node1", "entity", "relation", "item", "property", "qid", "uri"),
    "name": ("node2", "name", "label", "alias", "title", "text"),
}
_HEADER_ROWS = 5
_TOO_LATE = 100_000_000  # a year of five digits is a spreadsheet's number for a day
_TAGGED = re.compile(r"""(['"])(.*)\1@([A-Za-z-]+)""")  # as KGTK and RDF write a text
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")
_ISO_DAY = re.compile(r"\d{4}-\d\d(?:-\d\d.*)?")
_FIGURE_OPENERS = frozenset("0123456789+-$£€")


def read_table(stream: Stream, required: Columns, optional: Columns) -> Iterator[Row]:
    """Rows with the columns' own names for fields. A table with no header has the required ones, in order."""
    columns = {**required, **optional}
    if stream.extension in WORKBOOKS:
        from veridic.sources.excel import sheets

        for sheet, rows in sheets(stream):
            sample = list(islice(rows, _HEADER_ROWS))
            yield from _placed(chain(sample, rows), sample, required, columns, unit(sheet))
    elif stream.extension in ROWS and stream.extension not in TABLES:
        for row in read_rows(stream):
            cells = ["" if cell is None else str(cell).strip() for cell in row.fields.values()]
            fields = {name: cells[place] for name, place in _places(list(row.fields), columns).items()}
            yield row if row.problem else _checked(row.line, fields, required, row.unit)
    else:
        yield from _placed(*_cells(stream, len(required)), required, columns, "line")


def _placed(rows: Iterable[Cells], sample: Sample, required: Columns, columns: Columns, unit: str) -> Iterator[Row]:
    header = next((row for row in sample if required.keys() <= _places(row[1], columns).keys()), None)
    places = _places(header[1], columns) if header else {name: place for place, name in enumerate(required)}
    width = len(header[1]) if header else len(required)
    for line, found in rows:
        if header and (line <= header[0] or found == header[1]):
            continue
        if found is None:
            yield Row(line, {}, BROKEN_QUOTES)
        elif len(found) > width and any(found[width:]):
            remedy = f"Quote a value that holds the separator, or add a header that names {', '.join(required)}."
            yield Row(line, {}, f"has {len(found)} cells, not {width}. {remedy}", unit)
        else:
            found += [""] * (width - len(found))
            yield _checked(line, {name: found[place] for name, place in places.items()}, required, unit)


def _cells(stream: Stream, width: int) -> tuple[Iterator[Cells], Sample]:
    sample, lines, delimiters = sampled_lines(stream, "\t,;| ")
    wide = {
        delimiter: [(line, cells) for line, cells in split_cells(sample, delimiter) if cells and len(cells) >= width]
        for delimiter in delimiters
    }
    most = max(map(len, wide.values()))
    delimiter = next(delimiter for delimiter, rows in wide.items() if len(rows) > most / 2 or not most)
    return split_cells(lines, delimiter, bare=delimiter == "\t"), wide[delimiter][:_HEADER_ROWS]


def _places(header: list[str], columns: Columns) -> dict[str, int]:
    keys = [name_key(cell) for cell in header]
    found = {name: next((keys.index(key) for key in known if key in keys), None) for name, known in columns.items()}
    return {name: place for name, place in found.items() if place is not None}


def _checked(line: int, fields: dict[str, str], required: Columns, unit: str) -> Row:
    if not all(map(str.isascii, fields.values())):  # one id, however its accents and spaces were typed
        fields = {name: tidy(cell) for name, cell in fields.items()}
    for name in required:
        if not fields.get(name):
            return Row(line, fields, f"has no {name}. Give each row its {', '.join(required)}.", unit)
    return Row(line, fields, None, unit)


def read_facts(stream: Stream) -> Iterator[Fact]:
    rows = read_table(stream, TRIPLE, _PERIOD)
    sample = list(islice(rows, SAMPLE_ROWS))
    has_numeric_ids = all(row.fields.get("head", "").isdecimal() for row in sample)
    for row in chain(sample, rows):
        if row.problem:
            raise SourceError(refusal(stream, row))
        fields, tail = row.fields, row.fields["tail"]
        if tail[0] in _FIGURE_OPENERS and not (has_numeric_ids and tail.isdecimal()):
            tail = _as_value(tail)
        days = (_day(stream, row, name) for name in _PERIOD) if len(fields) > len(TRIPLE) else ()
        yield Fact(fields["head"], fields["relation"], tail, *days)


@lru_cache(maxsize=10_000)
def _as_value(tail: str) -> str:
    """Unchanged if it is a name, such as "20th Century Fox"."""
    if _ISO_DAY.fullmatch(tail):
        return date_value(tail) or tail
    is_figure = _NUMBER.fullmatch(tail) or [quantity.text for quantity in find_quantities(tail)] == [tail]
    return VALUE + tail if is_figure else tail


def _day(stream: Stream, row: Row, name: str) -> int:
    written = row.fields.get(name, "")
    day = day_number(written) or day_number(iso_date(written) or "")  # a spreadsheet saves dates in its own way
    if not 0 < abs(day) < _TOO_LATE and written.lower() not in ("", "present", "now"):
        problem = f"has {written!r} for its {name}. Write a date as 2024-12-31, 2024-12 or 2024."
        raise SourceError(refusal(stream, row, problem))
    return day


def read_names(stream: Stream) -> Iterator[Name]:
    """An id's first name is its label, and any others are aliases."""
    if stream.extension == ".json":
        yield from _json_names(stream)
        return
    for row in read_table(stream, _NAMED, {"kind": ("label",), "aliases": ("aliases",)}):
        if row.problem and row.fields.get("id"):  # an id with no name
            continue
        if row.problem:
            raise SourceError(refusal(stream, row))
        text, is_alias = row.fields["name"], row.fields.get("kind") == "alias"
        if tagged := _TAGGED.fullmatch(text):
            if tagged[3].lower() not in LANGUAGES:
                continue
            text = re.sub(r"\\(.)", r"\1", tagged[2])
        yield Name(row.fields["id"], text, is_alias)
        aliases = row.fields.get("aliases", "").split("|")
        yield from (Name(row.fields["id"], alias.strip(), True) for alias in aliases if alias.strip())


def _json_names(stream: Stream) -> Iterator[Name]:
    try:
        for key, value in json.loads(stream.text()).items():
            if isinstance(value, dict):
                value = [value.get("label") or value.get("name"), *value.get("aliases", ())]
            for place, name in enumerate(value if isinstance(value, list) else [value]):
                if name:
                    yield Name(key, name.strip(), place > 0)
    except (json.JSONDecodeError, AttributeError, TypeError) as error:
        remedy = 'Write it as {"Q42": "Douglas Adams", ...}.'
        raise SourceError(f"{stream.name} is not a JSON object of ids and names ({error}). {remedy}") from error
