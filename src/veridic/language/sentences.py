"""Paragraphs to sentences."""

import re
import unicodedata
from itertools import accumulate, pairwise

import sentencex

# Colour and control codes, soft hyphens, zero-width spaces, byte-order marks, and the lone surrogates of JSON.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# sentencex never splits between quotation marks, and takes those of 26" wheels and the '90s for such.
_FALSE_QUOTE = re.compile(r""""[^"\d][^"]{0,500}"|(\d"|'\d0s)""")
# It also reads a unit as an initial ("5 m. The") and an opening "No." as a number's, and misses a full stop with no
# space after it. These patterns open with the point and look behind it, which is several times as fast.
_MISSED_END = re.compile(
    r"\.(?:(?:(?<=\d[a-z]\.)|(?<=\d [a-z]\.)) |(?<=[a-z\d)]{2}\.))"
    r"(?=(?:The|This|These|That|There|They|It|Its|He|She|We|In|On|At|An?|But) )|\.(?<=^No\.) (?!\d+\b)"
)
# It cuts at a point before any capital, which is right in "in jazz.Armstrong was born" and wrong in "httpx.Client".
_CLOSE_POINT = re.compile(r"\.(?<=[^\W\d_]{2}\.)(?=[A-Z])")
_MEMBER = re.compile(
    r"(?<=[A-Z]\.)[A-Z]{2}|\w{2,40}[A-Z][a-z]{2}|\w{2,40}(?:[_(.:;)]|$| (?:which|instead|instance|object|class)s?\b)"
)
_PROGRAMMING = re.compile(r"[_`]|\(\)|=(?<=\w=)\S")
_AFTERTHOUGHT = re.compile(r"\([^()]{0,80}[^().!?]\)")  # "(Default 100)" says nothing away from its sentence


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
    ends = accumulate(map(len, sentencex.segment("en", _FALSE_QUOTE.sub(_hide_mark, _hide_points(text)))))
    cuts = sorted({*ends, *(missed.end() for missed in _MISSED_END.finditer(text)), len(text)})
    cuts = [0, *(cut for cut, end in pairwise(cuts) if not _AFTERTHOUGHT.fullmatch(text[cut:end].strip())), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def _hide_points(text: str) -> str:
    is_technical = _CLOSE_POINT.search(text) and _PROGRAMMING.search(text)
    return _CLOSE_POINT.sub(lambda point: "x" if is_technical or _MEMBER.match(text, point.end()) else ".", text)


def _hide_mark(match: re.Match[str]) -> str:
    return "x" * len(match[0]) if match[1] else match[0]  # a real quotation is matched only to step over it
