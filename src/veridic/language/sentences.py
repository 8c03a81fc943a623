"""Paragraphs to sentences."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, pairwise

import sentencex

# Colour and control codes, soft hyphens, zero-width spaces, byte-order marks, and the lone surrogates of JSON.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# sentencex never splits between quotation marks, and takes those of 26" wheels and the '90s for such.
_FALSE_QUOTE = re.compile(r""""[^"\d][^"]{0,500}"|(\d"|'\d0s)""")
# It also takes a unit ("5 m. The"), a short word ("in May. Farmers") and an opening "No." for abbreviations, and misses
# a full stop with no space after it. These patterns open with the point and look behind it, which is much faster.
_MISSED_END = re.compile(
    r"\.(?:(?:(?<=\d[a-z]\.)|(?<=\d [a-z]\.)) |(?<=[a-z\d)]{2}\.))"
    r"(?=(?:The|This|These|That|There|They|It|Its|He|She|We|In|On|At|An?|But) )|\.(?<=^No\.) (?!\d+\b)"
    r"|\.(?:(?<=\b(?:[Mm]ay|art|ill|arc|fed|ore|min)\.)|(?<=[ \d](?:me|mm|no|pH|DC)\.)) (?=[A-Z][a-z ])"
)
# It cuts at a point before any capital, which is right in "in jazz.Armstrong was born" and wrong in "httpx.Client".
_CLOSE_POINT = re.compile(r"\.(?<=[^\W\d_]{2}\.)(?=[A-Z])")
_MEMBER = re.compile(
    r"(?<=[A-Z]\.)[A-Z]{2}|\w{2,40}[A-Z][a-z]{2}|\w{2,40}(?:[_(.:;)]|$| (?:which|instead|instance|object|class)s?\b)"
)
_PROGRAMMING = re.compile(r"[_`]|\(\)|=(?<=\w=)\S|\.[A-Z]\w{1,40}\.[A-Z][a-z]")
_AFTERTHOUGHT = re.compile(r"\([^()]{0,80}[^().!?]\)")  # "(Default 100)" says nothing away from its sentence
_WINDOW = 8000  # characters: sentencex takes quadratic time over quotation marks that never close


def tidy(text: str) -> str:
    """Write text on one line, with single spaces, composed accents and nothing invisible."""
    is_printable = text.isprintable()  # as nearly all text is: then nothing in it is invisible, and no space is odd
    text = text if is_printable else _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        text = unicodedata.normalize("NFC", text)
    return text.strip() if is_printable and "  " not in text else " ".join(text.split())


def split_sentences(paragraph: str) -> list[str]:
    """Split one paragraph. Each sentence is a piece of `tidy(paragraph)`, however long it is."""
    text = tidy(paragraph)
    ends = _ends(_FALSE_QUOTE.sub(_hide_mark, _hide_points(text)))
    cuts = sorted({*ends, *(missed.end() for missed in _MISSED_END.finditer(text)), len(text)})
    cuts = [0, *(cut for cut, end in pairwise(cuts) if not _AFTERTHOUGHT.fullmatch(text[cut:end].strip())), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def _ends(text: str) -> Iterator[int]:
    start = 0
    while start < len(text):
        *ends, edge = accumulate(map(len, sentencex.segment("en", text[start : start + _WINDOW])), initial=start)
        yield from ends[1:]
        # The window's last sentence may go on past it, so it is read again, unless that gains too little.
        is_last = start + _WINDOW >= len(text)
        start = ends[-1] if not is_last and edge - ends[-1] < _WINDOW // 2 else start + _WINDOW


def _hide_points(text: str) -> str:
    is_technical = _CLOSE_POINT.search(text) and _PROGRAMMING.search(text)
    return _CLOSE_POINT.sub(lambda point: "x" if is_technical or _MEMBER.match(text, point.end()) else ".", text)


def _hide_mark(match: re.Match[str]) -> str:
    return "x" * len(match[0]) if match[1] else match[0]  # a real quotation is matched only to step over it
