"""Finds the runs of words in a claim that are titles in the library."""

from veridic.language.words import WORD, fold
from veridic.library.index import Snapshot, terms

_LONGEST_TITLE = 12  # words; a longer title is rare enough for BM25 to find
_LOWER_CASE = 0.25  # "film" is a title too, but seldom the subject
_NESTED = 0.4  # so is "York", within "New York"


def link_titles(claim: str, library: Snapshot) -> dict[str, float]:
    """Each title that the claim names, with how telling it is: the rarer its words, the more."""
    written = WORD.findall(claim)
    words = [fold(word) for word in written]
    uncased = claim[1:].islower() and not claim[0].isupper()
    titles: dict[str, float] = {}
    covered = 0
    for start in range(len(words)):
        for end in range(min(start + _LONGEST_TITLE, len(words)), start, -1):
            key = " ".join(words[start:end])
            if not library.has_title(key):
                continue
            weight = library.rarity(terms(key))
            if written[start].islower() and not uncased:
                weight *= _LOWER_CASE
            elif end <= covered:
                weight *= _NESTED
            else:
                covered = end
            if weight > titles.get(key, 0):
                titles[key] = weight
    return titles
