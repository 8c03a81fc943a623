"""Text as numerals, words and marks, so that "$2.3" and "$ 2.3" read alike."""

import re
from collections.abc import Mapping
from typing import TypeVar

_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?(?!\d)|\d\d?-\d\d?-\d{4}\b|\d{1,3}(?:[\xa0\u2009\u202f]\d{3}| 000){1,4}\b"
    r"|(?:\d+|(?<![\w.])(?=\.\d))(?:[.,:/]\d+)*(?:[eE][-+]?\d\d?\b)?(?<=\d)|[^\W\d_][^\W_]*|\S"
)
_MARKS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u2019\u00ba\u03bc", "------'\u00b0\u00b5")
_PADDING = 8  # empty tokens at the end, which let a reader look ahead, and behind the first, unchecked
_LONGEST_PHRASE = 4

Meaning = TypeVar("Meaning")

FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also although among an and another approximately are around as at be because been before
        being between both but by can could despite did do does during each every exactly for from had has have he her
        his however if in including into is it its just may might must now of on only or our out over she should since
        some than that the their then there these they this those though thus to today under until was we were when
        where whereas which while who whose will with within without would""",
    )
)


def phrase_key(phrase: str) -> str:
    return " ".join(_TOKEN.findall(phrase))


class Tokens:
    def __init__(self, text: str) -> None:
        matches = list(_TOKEN.finditer(text if text.isascii() else text.translate(_MARKS)))
        self.count = len(matches)
        self.spans = [match.span() for match in matches] + [(-1, -2)] * _PADDING
        self.written = [match[0] for match in matches] + [""] * _PADDING
        self.lower = [word.lower() for word in self.written]

    def touches(self, at: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return self.spans[at - 1][1] == self.spans[at][0]

    def opens_sentence(self, at: int) -> bool:
        return self.written[at - 1] in ("", ".", "!", "?", ":", ";", "*", '"', "\u201c")

    def is_plural(self, at: int) -> bool:
        word = self.written[at]
        plural = word.endswith("s") or word in ("people", "men", "women", "children", "staff")
        return plural and word.islower() and word not in FUNCTION_WORDS

    def phrase(self, at: int, meanings: Mapping[str, Meaning]) -> tuple[Meaning | None, int]:
        """The meaning of the longest listed phrase here, and where it ends. Capitals count where they are listed."""
        for end in range(min(at + _LONGEST_PHRASE, self.count), at, -1):
            key = " ".join(self.written[at:end])
            if key in meanings or (len(key) > 2 and (key := key.lower()) in meanings):
                return meanings[key], end
        return None, at
