"""PowerPoint's presentations (PPTX). A slide is a page, and its title a section."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docx.opc.package import OpcPackage

from veridic.records import Document
from veridic.sources.draft import Draft, superscript
from veridic.sources.grid import Cell, add_grid
from veridic.sources.office import open_package, parse_part
from veridic.sources.streams import Stream

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_TITLES = {"ctrTitle": 1, "title": 2}
_MARGINS = ("sldNum", "dt", "ftr", "hdr")


def read(stream: Stream) -> Iterator[Document]:
    draft = Draft(stream)
    with open_package(stream, "a PowerPoint presentation") as package:
        deck = OpcPackage.open(package).main_document_part  # python-docx opens any Office package
        listed = parse_part(deck.blob).iterfind("{*}sldIdLst/{*}sldId")
        for number, part in enumerate(dict.fromkeys(deck.related_parts[each.get(_RELATION)] for each in listed), 1):
            if (slide := parse_part(part.blob)).get("show") not in ("0", "false"):
                first, draft.section = len(draft.sentences), None
                _add_slide(draft, slide)
                draft.sentences[first:] = [replace(sentence, page=number) for sentence in draft.sentences[first:]]
    yield draft.finish()


def _add_slide(draft: Draft, slide: Any) -> None:
    for copy in slide.iter("{*}Fallback"):  # of a shape, for older programs
        copy.clear()
    for shape in sorted(slide.iter("{*}sp", "{*}tbl"), key=lambda shape: _role(shape) not in _TITLES):
        role, paragraphs = _role(shape), [_text(paragraph) for paragraph in shape.iterfind("{*}txBody/{*}p")]
        if role in _TITLES:
            draft.add_heading(" ".join(paragraphs), _TITLES[role])
        elif role not in _MARGINS:
            for paragraph in paragraphs:
                draft.add_paragraph(paragraph)
            add_grid(draft, _grid(shape))


def _role(shape: Any) -> str:
    holder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if holder is None else str(holder.get("type", ""))


def _text(paragraph: Any) -> str:
    pieces = []
    for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br"):
        text, look = run.findtext("{*}t", " "), next((dict(each.attrib) for each in run.iterfind("{*}rPr")), {})
        if look.get("strike", "noStrike") == "noStrike":
            pieces.append(text if look.get("baseline", "0").startswith(("0", "-")) else superscript(text))
    return "".join(pieces)


def _grid(table: Any) -> list[list[Cell]]:
    grid: list[list[Cell]] = []
    for row in table.iterfind("{*}tr"):
        cells: list[Cell] = []
        for element in row.iterfind("{*}tc"):
            if element.get("vMerge") in ("1", "true"):
                cells.append(grid[-1][len(cells)])
            elif element.get("hMerge") in ("1", "true"):
                cells.append(cells[-1])
            else:
                cells.append(Cell(" ".join(map(_text, element.iter("{*}p")))))
        grid.append(cells)
    return grid
