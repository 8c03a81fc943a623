"""FEVER's wiki-pages: one page a row, its sentences numbered and tokenised."""

import re
import unicodedata

from veridic.records import Document, Sentence

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "-COLON-": ":"}
_TOKENISER_SPACE = re.compile(r" (?=(?:[,.;:!?%)\]}]|''|'s|'re|'ve|'ll|n't)(?: |$))|(?<=[(\[{$]) |(?<=``) ")


def _unescape(text: str) -> str:
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return unicodedata.normalize("NFC", text)


def page_title(page_id: str) -> str:
    return _unescape(page_id).replace("_", " ")


def detokenise(text: str) -> str:
    """Write a tokenised sentence as prose again, so that it can be quoted."""
    return _TOKENISER_SPACE.sub("", _unescape(text)).replace("``", '"').replace("''", '"').strip()


def _link_targets(columns: str) -> tuple[str, ...]:
    """The columns are pairs of anchor text and target title."""
    targets = (target.partition("#")[0].strip() for target in page_title(columns).split("\t")[1::2])
    return tuple(dict.fromkeys(filter(None, targets)))


def read_page(page_id: str, lines: str, source: str) -> Document:
    # The real dump has link columns after the sentence, and stray rows with no number.
    rows = (row.split("\t", 2) for row in lines.split("\n"))
    sentences = tuple(
        Sentence(detokenise(row[1]), int(row[0]), links=_link_targets(row[2]) if row[2:] else ())
        for row in rows
        if row[0].isdecimal() and row[1:] and row[1].strip()
    )
    return Document(source, page_title(page_id), sentences, id=page_id)
