"""PDF files that have a text layer."""

import logging
import re
import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from veridic.errors import SourceError
from veridic.language.sentences import split_sentences, tidy
from veridic.records import Block, Document
from veridic.sources.draft import Draft
from veridic.sources.pdf_page import PageText
from veridic.sources.pdf_tables import Pairs, lines_and_rows
from veridic.sources.streams import Stream
from veridic.sources.wrapping import BULLET, ready_to_join, runs_on, usual_width, vocabulary

_PDFIUM = threading.Lock()  # it is not thread-safe, even across files
_PLACEHOLDER_TITLE = re.compile(r"(?i)untitled.*|\(anonymous\)|microsoft \w+ - .*|.*\.(?:docx?|pdf|dvi|tex|indd|odt)")
_PAGE_NUMBER = re.compile(r"(?i)(?:page |- )?(\d{1,5})(?: ?(?:of|/) ?\d+| -)?")
_NUMBERED_HEAD = re.compile(r"(?i)(\d{1,5}) .{0,60}[^.]|.{0,60}? (\d{1,5})(?: ?(?:of|/) ?\d+)?")
_STAMP_LENGTH = 80  # a scan may carry a page number or a scanner's name as real text
_SCANNED_LINES = 8


class _Line(NamedTuple):
    text: str
    page: int
    row: Pairs = ()  # in place of a text


def read(stream: Stream) -> Iterator[Document]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(stream.data())) as file:
            title = file.get_metadata_value("Title")
            pages = _read_pages(stream, file)
            bookmarks = set(_bookmarks(file))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise SourceError(f"{stream.name} is encrypted. Save a copy with no password.") from error
        raise SourceError(f"{stream.name} is corrupt, cut short or not a PDF. Copy or export it again.") from error
    draft = Draft(stream, None if _PLACEHOLDER_TITLE.fullmatch(title) else title)
    margins = _take_margins(pages)
    _add_pages(draft, pages, bookmarks)
    draft.section = None
    for line in margins:
        _add_paragraph(draft, [line])
    yield draft.finish()


def _read_pages(stream: Stream, file: pdfium.PdfDocument) -> list[list[_Line]]:
    pages, pictures, scans = [], [], []
    characters = 0
    for number, page in enumerate(file, 1):
        with closing(page):
            written = PageText(page)
            text = written.text
            stream.check_length(characters := characters + len(text))
            pages.append([line for each in lines_and_rows(written) if (line := _line(each, number)).text or line.row])
            if len(text) < _STAMP_LENGTH and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                if _printed_lines(page) >= _SCANNED_LINES:
                    scans.append(number)
                elif not any(map(str.isalpha, text)):
                    pictures.append(number)
    if scans := scans or (pictures if not any(pages) else []):
        raise SourceError(
            f"{stream.name} is scanned: {_name_pages(scans)} a picture with no text layer. "
            "Run OCR on it, for example with ocrmypdf --redo-ocr."
        )
    if pictures:
        logging.getLogger(__name__).warning("%s: %s only a picture, and not read.", stream.name, _name_pages(pictures))
    return pages


def _line(content: str | Pairs, page: int) -> _Line:
    return _Line(tidy(content), page) if isinstance(content, str) else _Line("", page, content)


def _name_pages(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"page {numbers[0]} is"
    more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
    return f"each of pages {', '.join(map(str, numbers[:10]))}{more} is"


def _printed_lines(page: pdfium.PdfPage) -> int:
    """Count what looks like lines of print on paper. A photograph or a chart has few or none."""
    grey = page.render(scale=1000 / max(*page.get_size(), 1), grayscale=True).to_numpy().astype(np.int16)
    grey = grey.reshape(grey.shape[:2])
    ink = grey < np.median(grey) - 40
    counts = [0]
    for strip in np.array_split(ink, 5, axis=1):  # narrow strips keep a skewed scan's lines apart
        strokes = (strip[:, 1:] & ~strip[:, :-1]).sum(axis=1)
        edges = np.flatnonzero(np.diff(strokes >= 6, prepend=False, append=False))
        heights = edges[1::2] - edges[::2]
        counts.append(int(((heights >= 3) & (heights <= 25)).sum()))
    return max(counts) if np.median(grey) > 150 and ink.mean() < 0.3 else 0


def _bookmarks(file: pdfium.PdfDocument) -> Iterator[tuple[str, int]]:
    for bookmark in file.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            yield _heading_key(bookmark.get_title()), index + 1


def _heading_key(text: str) -> str:
    return tidy(text).lstrip("0123456789. ").lower()


def _take_margins(pages: list[list[_Line]]) -> list[_Line]:
    """Take running heads and feet out of the text that they interrupt. Return each once, without page numbers."""
    edges = [line for lines in pages for line in {*lines[:2], *lines[-2:]}]
    repeats = Counter(line.text for line in edges)
    # A printed page number keeps the same distance from the page's place in the file.
    offsets = Counter(offset for _, offset in {(line.page, _number_offset(line)) for line in edges})
    del offsets[None]
    often = max(2, len(pages) / 3)
    margins: dict[str, _Line] = {}
    for lines in pages:
        for edge in (0, 0, -1, -1):
            if not lines or lines[edge].row:
                continue
            line, offset = lines[edge], _number_offset(lines[edge])
            if _PAGE_NUMBER.fullmatch(line.text) and (offset == 0 or offsets[offset] >= often):
                del lines[edge]
            elif max(repeats[line.text], offsets[offset]) >= often:
                margins.setdefault(line.text, lines.pop(edge))
    return list(margins.values())


def _number_offset(line: _Line) -> int | None:
    number = _PAGE_NUMBER.fullmatch(line.text) or _NUMBERED_HEAD.fullmatch(line.text)
    return int(number[1] or number[2]) - line.page if number else None


def _add_pages(draft: Draft, pages: list[list[_Line]], bookmarks: set[tuple[str, int]]) -> None:
    lines = [line for page in pages for line in page]
    widths = [usual_width([line.text for line in page if line.text]) for page in pages]
    known = vocabulary(line.text for line in lines)
    headings = {line for line in lines if (_heading_key(line.text), line.page) in bookmarks and not line.text.islower()}
    paragraph: list[_Line] = []
    for line, following in pairwise([*lines, _Line("", 0)]):
        if line.row:
            draft.add_row(line.row, page=line.page)
        elif line in headings:
            draft.add_heading(line.text, level=2)
        elif following.text and following not in headings and runs_on(line.text, following.text, widths[line.page - 1]):
            paragraph.append(_Line(ready_to_join(line.text, following.text, known), line.page))
        else:
            _add_paragraph(draft, [*paragraph, line])
            paragraph.clear()


def _add_paragraph(draft: Draft, lines: list[_Line]) -> None:
    """Give each sentence the page on which it starts."""
    text = "".join(line.text for line in lines)
    ends = list(accumulate(len(line.text) for line in lines[:-1]))
    position = 0
    draft.open(Block.ITEM if BULLET.match(text) else Block.PARAGRAPH)
    for sentence in split_sentences(BULLET.sub("", text)):
        position = max(position, text.find(sentence, position))
        draft.add_sentence(sentence, lines[bisect_right(ends, position)].page)
        position += len(sentence)
