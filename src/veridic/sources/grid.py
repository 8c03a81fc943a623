"""Tables inside a page, whose cells may be merged and whose headers may run across or down."""

from dataclasses import dataclass
from itertools import groupby

from veridic.sources.draft import Draft

_TALLEST_HEADER = 6  # rows; some tables mark every cell as a heading


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A merged cell is the same object at every place that it covers."""

    text: str
    is_header: bool = False
    links: tuple[str, ...] = ()


def add_grid(draft: Draft, rows: list[list[Cell]]) -> None:
    rows = [row for row in rows if any(cell.text.strip() for cell in row)]
    width = max(map(len, rows), default=0)
    marked = any(cell.is_header for row in rows for cell in row)
    header: list[list[Cell]] = []
    after_header = has_data = False
    for row in rows:
        cells = [cell for cell in dict.fromkeys(row) if cell.text.strip()]
        links = [name for cell in cells for name in cell.links]
        has_room = not after_header or len(header) < _TALLEST_HEADER
        if width > 1 and len(set(row)) == 1 and (len(row) > 1 or not header):  # a banner across the table
            draft.add_paragraph(cells[0].text, [(0, name) for name in links])
        elif row is not rows[-1] and has_room and _names_columns(cells, marked, first=not (header or has_data)):
            header = [*header, row] if after_header else [row]
            after_header = True
        elif not header and len(cells) == 2 and (width == 2 or cells[0].is_header):
            draft.add_row([(cells[0].text, cells[1].text)], links)
            has_data = True
        else:
            spans = groupby(range(len(row)), row.__getitem__)
            draft.add_row(((_column_name(header, list(columns)), cell.text) for cell, columns in spans), links)
            after_header, has_data = False, True


def _names_columns(cells: list[Cell], marked: bool, first: bool) -> bool:
    if marked:
        return all(cell.is_header for cell in cells) and (first or len(cells) > 1)
    # With nothing marked, a first row of words names the columns, and "Weight | 18 kg" is already data.
    is_pair = len(cells) == 2 and (cells[0].text.rstrip().endswith(":") or any(map(str.isdigit, cells[1].text)))
    return first and not is_pair


def _column_name(header: list[list[Cell]], columns: list[int]) -> str:
    above = dict.fromkeys(row[column] for row in header for column in columns if column < len(row))
    return " ".join(cell.text for cell in above)
