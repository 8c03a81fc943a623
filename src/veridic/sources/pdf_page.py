"""A PDF page's lines, with what only their place on the page tells: raised digits, and the gaps between cells."""

import ctypes
import re
from collections.abc import Iterator
from itertools import pairwise
from math import hypot
from typing import NamedTuple

import pypdfium2 as pdfium

from veridic.sources.draft import superscript

_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen and the line's end after it
_LINE = re.compile(f"[^\r\n{_HYPHEN}]+{_HYPHEN}?")
_WORD = re.compile(r"\S+")
_POWER = re.compile(r"(?<=\d)[-\u2212.]?\d")  # a digit that would change a number, if it were read as part of it
_DIGITS = re.compile(r"[-\u2212]?\d+")
_FALSE_BREAK = re.compile(r"\r\n[.,;:)]")  # PDFium may take the drop after a raised digit for a new line
_GAP = 0.8  # of the type's size: wider than a space, and narrower than the padding of two cells
_RAISED = 0.2  # of the type's size


class Box(NamedTuple):
    """Words that stand together on a line."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: bytes


class PageText:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page.get_textpage()
        self.text: str = self._page.get_text_range()
        self._is_aligned = len(self.text) == self._page.count_chars()
        self.text = "".join(self._with_powers())
        self._spans = [line.span() for line in _LINE.finditer(self.text) if line[0].strip()]
        self.lines = [self._between(*span) for span in self._spans]

    def boxes(self, line: int) -> list[Box]:
        words = [word.span() for word in _WORD.finditer(self.text, *self._spans[line])]
        sides = [(self._sides(start)[0], self._sides(end - 1)[1]) for start, end in words]
        size = self._size(words[0][0])
        gaps = (left - right for (_, right), (left, _) in pairwise(sides))
        cuts = [place for place, gap in enumerate(gaps, 1) if abs(gap) > _GAP * size]
        boxes = []
        for first, last in pairwise([0, *cuts, len(words)]):
            start = words[first][0]
            text = self._between(start, words[last - 1][1])
            boxes.append(Box(text, sides[first][0], sides[last - 1][1], self._baseline(start), size, self._font(start)))
        return boxes

    def _between(self, start: int, end: int) -> str:
        return self.text[start:end].replace(_HYPHEN, "-")

    def _with_powers(self) -> Iterator[str]:
        done = 0
        for digit in _POWER.finditer(self.text):
            if digit.start() >= done and self._is_raised(digit.start() - 1, digit.end() - 1):
                power = _DIGITS.search(self.text, digit.start()) or digit
                yield self.text[done : power.start()] + superscript(power[0])
                done = power.end()
                if _FALSE_BREAK.match(self.text, done):
                    yield "\u200b\u200b"  # which keeps each character's place, until it is tidied away
                    done += 2
        yield self.text[done:]

    def _is_raised(self, base: int, place: int) -> bool:
        rise = self._baseline(place) - self._baseline(base)
        return rise > 0 and rise > _RAISED * (size := self._size(base)) and self._size(place) < 0.9 * size

    def _index(self, place: int) -> int:
        """PDFium numbers some characters that it leaves out of the text."""
        if self._is_aligned:
            return place
        return int(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(self._page.raw, place))

    def _sides(self, place: int) -> tuple[float, float]:
        pdfium.raw.FPDFText_GetLooseCharBox(self._page.raw, self._index(place), box := pdfium.raw.FS_RECTF())
        return box.left, box.right

    def _baseline(self, place: int) -> float:
        pdfium.raw.FPDFText_GetCharOrigin(self._page.raw, self._index(place), ctypes.c_double(), y := ctypes.c_double())
        return y.value

    def _size(self, place: int) -> float:
        """As printed: many programs set type at one point, and scale it."""
        pdfium.raw.FPDFText_GetMatrix(self._page.raw, self._index(place), scale := pdfium.raw.FS_MATRIX())
        return float(pdfium.raw.FPDFText_GetFontSize(self._page.raw, self._index(place)) * hypot(scale.c, scale.d))

    def _font(self, place: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        pdfium.raw.FPDFText_GetFontInfo(self._page.raw, self._index(place), name, len(name), None)
        return name.value
