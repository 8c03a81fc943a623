"""CSV, TSV and the sheets of a workbook to rows under their header."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice, repeat, takewhile
from statistics import multimode
from typing import NamedTuple

from veridic.errors import SourceError
from veridic.language.sentences import tidy
from veridic.sources.fields import Row
from veridic.sources.streams import MAX_CHARACTERS, Stream

WORKBOOKS = (".xlsx", ".xlsm")
TABLES = (".csv", ".tsv", *WORKBOOKS)
SAMPLE_ROWS = 50
BROKEN_QUOTES = "has a quote that is not closed, or text after one. Quote the whole cell, and double its own quotes."

Cells = tuple[int, list[str] | None]  # a row's number, and None for its cells if its quotes are broken

_MOST_PADDING = 100  # empty cells for a short row, or a very wide header would make every row slow
_EXCEL_HINT = re.compile(r"sep=([,;\t|])\n")

csv.field_size_limit(MAX_CHARACTERS)  # the default is shorter than a long article


def sampled_lines(stream: Stream, delimiters: str) -> tuple[list[str], Iterator[str], str]:
    """The first lines, all the lines, and the delimiters to try: only one, if the file names it as Excel does."""
    lines = stream.lines()
    sample = list(islice(lines, SAMPLE_ROWS))
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        delimiters, sample[0] = hint[1], "\n"
    return sample, chain(sample, lines), delimiters


def split_cells(lines: Iterable[str], delimiter: str, bare: bool = False) -> Iterator[Cells]:
    """Empty rows are left out. With `bare`, quotes that are broken are ordinary characters."""
    source = enumerate(lines, 1)
    taken: list[tuple[int, str]] = []
    returned: deque[tuple[int, str]] = deque()

    def take() -> str | None:
        if taken and len(returned) > 1:  # a quote that is open here has already been followed to its error
            return None
        if numbered := (returned.popleft() if returned else next(source, None)):
            taken.append(numbered)
        return numbered[1] if numbered else None

    while True:
        try:
            for cells in csv.reader(iter(take, None), delimiter=delimiter, skipinitialspace=True, strict=True):
                if any(cells := [cell.strip() for cell in cells]):
                    yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error:
            (number, line), *swallowed = taken
            returned.extendleft(reversed(swallowed))  # an open quote must not take the rows after it
            taken.clear()
            yield number, [cell.strip() for cell in line.split(delimiter)] if bare else None


def _width(cells: list[str]) -> int:
    """Count cells up to the last with a value: spreadsheets pad every row to the widest."""
    return next(place for place in range(len(cells), 0, -1) if cells[place - 1])


class _Layout(NamedTuple):
    fit: tuple[bool, float]  # whether an expected name was found, and how well the rows agree
    header_line: int
    padded_width: int


def _layout(sample: Iterable[Cells], expected: Collection[str]) -> _Layout:
    # The sample may end inside a quoted cell, whose lines are not rows.
    rows = {line: cells for line, cells in takewhile(lambda row: row[1], sample) if cells}
    if not rows:
        return _Layout((False, 0), 0, 0)
    padded = min(multimode(map(len, rows.values())))
    for line, cells in rows.items():
        holds_data = any(cell.isdecimal() or (cell.endswith(".") and cell.count(" ") > 1) for cell in cells)
        if not holds_data and any(cell.lower() in expected for cell in cells):
            return _Layout((True, _width(cells)), line, padded)
    header = _first_wide(rows)
    agreeing = sum(len(cells) == len(rows[header]) > 1 for cells in rows.values())
    return _Layout((False, agreeing / len(rows)), header, padded)


def _first_wide(rows: Mapping[int, list[str]]) -> int:
    """Titles and notes are narrower. A table need not start in the first column."""
    margin = min(next(place for place, cell in enumerate(cells) if cell) for cells in rows.values())
    widths = {line: _width(cells) - margin for line, cells in rows.items()}
    usual = max(multimode(widths.values()))
    return next(line for line, width in widths.items() if width > usual / 2)


class Table:
    """Its header is the first row with an expected name, or else the first wide row."""

    def __init__(self, stream: Stream, cells: Iterator[Cells], layout: _Layout, delimiter: str, sheet: str) -> None:
        self.sheet = sheet
        self.notes: list[str] = []  # what is written above the header
        self._cells, self._delimiter = cells, delimiter
        self._header: list[str] = []
        for line, found in cells:
            if found is None:
                raise SourceError(f"{stream.name}, line {line} {BROKEN_QUOTES}")
            if line >= layout.header_line:
                self._header = found
                break
            self.notes.append(" ".join(found))
        self._padded_width = max(len(self._header), layout.padded_width)
        names: dict[str, str] = {}
        for place, name in enumerate(map(tidy, self._header), 1):
            unique = f"{name} ({place})".lstrip() if name.lower() in names else name
            names[unique.lower()] = unique
        self.columns = list(names.values())[: _width(self._header) if self._header else 0]

    def __iter__(self) -> Iterator[Row]:
        return (self._row(line, cells) for line, cells in self._cells if cells != self._header)  # as joined files have

    def _row(self, line: int, cells: list[str] | None) -> Row:
        if cells is None:
            return Row(line, {}, BROKEN_QUOTES)
        fields = dict(zip(self.columns, chain(cells, repeat("", _MOST_PADDING)), strict=False))
        if self.sheet:  # where a note beside the table cannot have moved a value
            beside = "; ".join(filter(None, [fields.get(""), *cells[len(self.columns) :]]))
            return Row(line, fields | {"": beside} if beside else fields, None, unit(self.sheet))
        # An unquoted delimiter can push an empty cell off the end, so padding counts where it is unusual.
        if _width(cells) > len(self.columns) or len(cells) > self._padded_width:
            remedy = f"Put double quotes around a value that holds {self._delimiter!r}, and name every column."
            return Row(line, fields, f"has {len(cells)} cells, but the header has {len(self.columns)}. {remedy}")
        return Row(line, fields)


def unit(sheet: str) -> str:
    return f"sheet {sheet}, row" if sheet else "line"


def read_tables(stream: Stream, expected: Collection[str] = ()) -> Iterator[Table]:
    """One for CSV or TSV, and one for each sheet of a workbook."""
    if stream.extension in WORKBOOKS:
        from veridic.sources.excel import sheets

        for name, rows in sheets(stream):
            if opening := list(islice(rows, SAMPLE_ROWS)):
                yield Table(stream, chain(opening, rows), _layout(opening, expected), "", name)
        return
    sample, lines, delimiters = sampled_lines(stream, "\t,;|" if stream.extension == ".tsv" else ",;\t|")
    layouts = {delimiter: _layout(split_cells(sample, delimiter), expected) for delimiter in delimiters}
    delimiter = max(layouts, key=lambda delimiter: layouts[delimiter].fit)
    cells = split_cells(lines, delimiter, bare=delimiter == "\t")  # TSV is often written without quoting
    yield Table(stream, cells, layouts[delimiter], delimiter, "")
