"""Tables on a PDF's page. A PDF does not mark them, so only what is plainly a header above its columns is taken."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from veridic.sources.pdf_page import Box, PageText
from veridic.sources.wrapping import BULLET, ready_to_join

Pairs = tuple[tuple[str, str], ...]  # a row's column names and values

_HEADER_WORDS = 24
_LONGEST = 300  # lines, which no printed page exceeds
_FEWEST_ROWS = 2
_FURTHEST = 4  # times the type's size, from one row to the next


class _Row(NamedTuple):
    end: int  # the line after it
    cells: dict[int, Box]  # by column


def lines_and_rows(page: PageText) -> Iterator[str | Pairs]:
    line = 0
    boxes = cache(page.boxes)
    while line < len(page.lines):
        header = boxes(line) if _may_name_columns(page.lines[line]) else []
        following = ((number, boxes(number)) for number in range(line + 1, len(page.lines)))
        rows = _rows(header, islice(following, _LONGEST)) if len(header) > 1 else []
        if len(rows) >= _FEWEST_ROWS and _is_header(header, rows) and not (line and _is_above(boxes(line - 1), header)):
            yield from (tuple((header[column].text, box.text) for column, box in row.cells.items()) for row in rows)
            line = rows[-1].end
        else:
            yield page.lines[line]
            line += 1


def _may_name_columns(line: str) -> bool:
    line = line.strip()
    return line.count(" ") < _HEADER_WORDS and line[0].isupper() and line[-1] not in ".,;-" and not BULLET.match(line)


def _is_header(header: list[Box], rows: list[_Row]) -> bool:
    """It is set in a font of its own, or is words above a column of figures."""
    columns = [[row.cells[column] for row in rows if column in row.cells] for column in range(len(header))]
    has_figures = any(_has_digit(name) for name in header)
    if not all(columns) or (len(header) == 2 and has_figures) or header[0].text.endswith(":"):
        return False
    if all(box.font != name.font for name, column in zip(header[1:], columns[1:], strict=True) for box in column):
        return True
    return len(header) > 2 and not has_figures and any(all(map(_has_digit, column)) for column in columns[1:])


def _is_above(boxes: list[Box], header: list[Box]) -> bool:
    """The header then has two lines, and the second holds only the ends of its names."""
    return len(boxes) > 1 and 0 < boxes[0].baseline - header[0].baseline < 2 * header[0].size


def _has_digit(box: Box) -> bool:
    return any(map(str.isdigit, box.text))


def _rows(header: list[Box], lines: Iterable[tuple[int, list[Box]]]) -> list[_Row]:
    """Cells come in reading order, each with all its lines, so a step back to the left starts a row."""
    extents = [(name.left, name.right) for name in header]
    rows: list[_Row] = []
    last, floor = len(header), header[0].baseline
    for number, boxes in lines:
        columns = _columns(extents, boxes)
        if not columns or not floor - _FURTHEST * boxes[0].size < boxes[0].baseline < header[0].baseline:
            break
        if len(boxes) > 1 and rows and _fonts(boxes) == _fonts(header) != _fonts(list(rows[0].cells.values())):
            break  # another table's header
        cells = {} if columns[0] < last else rows.pop().cells
        for column, box in zip(columns, boxes, strict=True):
            above = cells.get(column)
            cells[column] = above._replace(text=ready_to_join(above.text, box.text, set()) + box.text) if above else box
            extents[column] = min(extents[column][0], box.left), max(extents[column][1], box.right)
        rows.append(_Row(number + 1, cells))
        last, floor = columns[-1], min(floor, *(box.baseline for box in boxes))
    # A line by itself, such as one below the table, is no row.
    return rows[: next((place for place, row in enumerate(rows) if len(row.cells) < 2), len(rows))]


def _fonts(boxes: list[Box]) -> set[bytes]:
    return {box.font for box in boxes}


def _columns(extents: list[tuple[float, float]], boxes: list[Box]) -> list[int]:
    """The column of each box. None at all, if one lies across two columns or two lie in one."""
    columns: list[int] = []
    for place, box in enumerate(boxes):
        under = [column for column, (left, right) in enumerate(extents) if box.left < right and left < box.right]
        if not under and len(boxes) == len(extents):  # as when a heading is centred and its figures are not
            under = [place]
        if len(under) != 1 or (columns and under[0] <= columns[-1]):
            return []
        columns += under
    return columns
