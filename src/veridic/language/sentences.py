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
# It also reads a unit as an initial ("5 m. The"), and misses a full stop with no space after it.
_MISSED_END = re.compile(
    r"(?:\d ?[a-z]\. |[a-z\d)]{2}\.)(?=(?:The|This|These|That|There|They|It|Its|He|She|We|In|On|At|An?|But) )"
)


def tidy(text: str) -> str:
    """Write text on one line, with single spaces, composed accents and nothing invisible."""
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def split_sentences(paragraph: str) -> list[str]:
    """Split one paragraph. Each sentence is a piece of `tidy(paragraph)`, however long it is."""
    text = tidy(paragraph)
    ends = accumulate(map(len, sentencex.segment("en", _FALSE_QUOTE.sub(_hide_mark, text))))
    cuts = sorted({0, *ends, *(missed.end() for missed in _MISSED_END.finditer(text)), len(text)})
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def _hide_mark(match: re.Match[str]) -> str:
    return "x" * len(match[0]) if match[1] else match[0]  # a real quotation is matched only to step over it
