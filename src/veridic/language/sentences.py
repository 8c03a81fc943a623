"""Paragraphs to sentences."""

import re
import unicodedata

import sentencex

# Control codes, soft hyphens, zero-width spaces, byte-order marks, and halves of surrogate pairs (JSON allows them).
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def tidy(text: str) -> str:
    """Write text on one line, with single spaces, composed accents and nothing invisible."""
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def split_sentences(paragraph: str) -> list[str]:
    """Split one paragraph. Each sentence is a piece of `tidy(paragraph)`, however long it is."""
    return [sentence for piece in sentencex.segment("en", tidy(paragraph)) if (sentence := piece.strip())]
