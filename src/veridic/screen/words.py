"""An article as the words that the model reads, the same however its publisher or a scraper set it."""

import re
from typing import NamedTuple

from veridic.records import Span
from veridic.screen.furniture import without_markup, without_notices
from veridic.screen.outlets import Outlets, site_of
from veridic.sources.articles import Article

# Quotation marks, brackets and dashes are left out: whether they survive says more of the scraper than of the writer.
_PIECE = re.compile(
    r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad]){0,39}(?:['\u2019 ](?:s|t|re|ve|ll|d|m)\b(?![.-]\w))?|[.,!?:$%\u2026]",
    re.IGNORECASE,
)
_JOINED = str.maketrans({"'": None, "\u2019": None, " ": None, "\xad": None})
_MARKS = ".,!?:$%\u2026"
_SHOUT = "^ "  # the encoder's vocabulary has no capitals


class Words(NamedTuple):
    texts: list[str]  # words and marks of punctuation
    spans: list[Span]


class Reading(NamedTuple):
    title: Words
    body: Words
    headline: str  # the title's words, with their capitals

    @property
    def length(self) -> int:
        return sum(map(is_word, self.body.texts))


def is_word(text: str) -> bool:
    return text not in _MARKS


def site(article: Article) -> str | None:
    return site_of(address) if (address := article.site or article.url) else None


def read_words(article: Article, outlets: Outlets) -> Reading:
    own = site(article)
    shown = outlets.hide_in_title(without_markup(article.title or ""), own)
    text = without_notices(outlets.hide_in_text(without_markup(article.text), own))
    title, body = split_words(shown), split_words(text)
    if body.texts[: len(title.texts)] == title.texts:  # many files repeat the title as their first line
        body = Words(body.texts[len(title.texts) :], body.spans[len(title.texts) :])
    return Reading(title, body, " ".join(shown[start:end].translate(_JOINED) for start, end in title.spans))


def split_words(text: str) -> Words:
    words = Words([], [])
    follows_word = False
    for piece in _PIECE.finditer(text):
        word = piece[0]
        if word in _MARKS:
            if not (follows_word or word in "!?$"):  # a hidden name leaves its punctuation behind
                continue
            word, follows_word = word.replace("\u2026", "."), False
        else:
            word, follows_word = word if word.isalnum() else word.translate(_JOINED), True
        words.texts.append(_SHOUT + word.lower() if len(word) > 3 and word.isupper() else word.lower())
        words.spans.append(piece.span())
    return words
