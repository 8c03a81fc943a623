"""Word documents (DOCX)."""

import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import nsmap, qn
from lxml import etree

from veridic.records import Block, Document
from veridic.sources.draft import Draft, superscript
from veridic.sources.grid import Cell, add_grid
from veridic.sources.office import open_package, parse_part
from veridic.sources.streams import Stream
from veridic.sources.text import add_text

_HEADING_STYLE = re.compile(r"title|heading (\d)", re.IGNORECASE)
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_PARAGRAPH, _TABLE, _ROW, _CELL = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc"))
# Tracked deletions, and the second copy that Word keeps of each text box.
_UNSHOWN = (qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
_LOOKS = tuple(map(qn, ("w:strike", "w:dstrike", "w:vanish", "w:vertAlign")))  # struck out, hidden, or raised
_ON = ("", "1", "true", "on")
_MAX_COLUMNS = 63  # Word's own limit


def read(stream: Stream) -> Iterator[Document]:
    with open_package(stream, "a Word document") as package:
        file = docx.Document(package)
        styles = {style.style_id: style.name or "" for style in file.styles}
        # python-docx invents a title for a file that has no properties.
        draft = Draft(stream, None if (title := file.core_properties.title) == "Word Document" else title)
        _add_blocks(draft, _as_shown(file.element.body), styles)
        for relation in file.part.rels.values():
            if (kind := relation.reltype.rpartition("/")[2]) in ("footnotes", "endnotes"):
                draft.section = kind.capitalize()
                _add_blocks(draft, _as_shown(parse_part(relation.target_part.blob)), styles)
    yield draft.finish()


def _as_shown(part: Any) -> Any:
    etree.strip_elements(part, *_UNSHOWN)
    for look in part.iter(*_LOOKS):
        setting = look.get(qn("w:val"), "")
        for text in look.getparent().itersiblings(qn("w:t")):
            if setting in (*_ON, "superscript"):
                text.text = "" if setting in _ON else superscript(text.text or "")
    return part


def _outermost(element: Any, *tags: str) -> Iterator[Any]:
    """Find elements through wrappers, such as content controls, that python-docx does not look into."""
    for child in element:
        if child.tag in tags:
            yield child
        else:
            yield from _outermost(child, *tags)


def _setting(element: Any, path: str) -> str | None:
    """The value of a property: None if it is absent, and empty if it is present with no value."""
    found = element.find(path, nsmap)
    return None if found is None else str(found.get(qn("w:val"), ""))


def _text(paragraph: Any) -> str:
    runs = _outermost(paragraph, qn("w:t"), qn("m:t"), _PARAGRAPH, *_CHARACTERS)
    return "".join(_CHARACTERS.get(run.tag) or run.text or "" for run in runs if run.tag != _PARAGRAPH)


def _style(paragraph: Any, styles: dict[str, str]) -> str:
    return styles.get(_setting(paragraph, "w:pPr/w:pStyle") or "", "")


def _kind(paragraph: Any, styles: dict[str, str]) -> Block:
    numbered = _setting(paragraph, "w:pPr/w:numPr/w:numId") not in (None, "0")
    return Block.ITEM if numbered or _style(paragraph, styles).lower().startswith("list") else Block.PARAGRAPH


def _add_blocks(draft: Draft, container: Any, styles: dict[str, str]) -> None:
    for block in _outermost(container, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            rows = list(_outermost(block, _ROW))
            if any(len(list(_outermost(row, _CELL))) > 1 for row in rows) and block.find(f".//{_TABLE}") is None:
                add_grid(draft, _grid(rows))
                continue
        elif heading := _HEADING_STYLE.fullmatch(_style(block, styles)):
            draft.add_heading(_text(block), int(heading[1] or 0))
        else:
            add_text(draft, _text(block), _kind(block, styles))
        _add_blocks(draft, block, styles)  # text boxes, and the content of a table that is only a frame


def _grid(rows: list[Any]) -> list[list[Cell]]:
    grid: list[list[Cell]] = []
    for row in rows:
        cells = [Cell("")] * min(int(_setting(row, "w:trPr/w:gridBefore") or 0), _MAX_COLUMNS)
        is_header = _setting(row, "w:trPr/w:tblHeader") in _ON
        for element in _outermost(row, _CELL):
            if _setting(element, "w:tcPr/w:vMerge") in ("", "continue") and grid and len(cells) < len(grid[-1]):
                cell = grid[-1][len(cells)]
            else:
                cell = Cell(" ".join(map(_text, element.iter(_PARAGRAPH))), is_header)
            cells += [cell] * min(int(_setting(element, "w:tcPr/w:gridSpan") or 1), _MAX_COLUMNS)
        grid.append(cells)
    return grid
