"""Words, compared without case or accents."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+")
NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot|without|\w+n['\u2019]t)\b", re.I)
_QUALIFIER = re.compile(r"\s\([^()]*\)$")


def fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c)).casefold()


def unqualified(title: str) -> str:
    """What prose calls the subject of a page: "Gandhi" for "Gandhi (film)"."""
    return _QUALIFIER.sub("", title)


def name_key(name: str) -> str:
    return " ".join(WORD.findall(fold(name)))
