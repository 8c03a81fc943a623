"""Words, compared without case or accents."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[^\W_]+")
NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot|without|\w+n['\u2019]t)\b", re.I)
MONTH_NAMES = "January February March April May June July August September October November December".split()  # noqa: SIM905
_QUALIFIER = re.compile(r"\s\([^()]*\)$")


def fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c)).casefold()


def unqualified(title: str) -> str:
    """What prose calls the subject of a page: "Gandhi" for "Gandhi (film)"."""
    return _QUALIFIER.sub("", title)


@lru_cache(maxsize=256)  # a claim and a title are asked for again with each of the title's sentences
def name_key(name: str) -> str:
    return " ".join(WORD.findall(fold(name)))


def one_slip_apart(typed: str, meant: str) -> bool:
    """A letter added, dropped or changed, or two swapped; never the first, which people get right."""
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    a, b = typed[same:], meant[same:]
    return same > 0 and a != b and (a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[1::-1] + a[2:] == b)
