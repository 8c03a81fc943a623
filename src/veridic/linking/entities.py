"""Finds the entities that a claim names. Namesakes are all kept: the other entity and the relation settle them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from veridic.language.names import find_names
from veridic.language.words import WORD, fold, name_key, unqualified
from veridic.library.facts import Facts
from veridic.library.index import terms

_LONGEST_NAME = 16  # words
_NAMESAKES, _SEARCHED = 12, 30
_POSSESSIVE = re.compile(r"(?<=\w['\u2019])s\b")


class Mention(NamedTuple):
    start: int
    end: int
    nodes: tuple[int, ...]  # the best connected first; none for a name that the library lacks
    is_name: bool = True  # or else common words, such as "chemist"
    is_exact: bool = True


def namesakes(key: str, facts: Facts) -> tuple[int, ...]:
    return _best_connected(facts.index.named(key), facts)


def _best_connected(found: list[int], facts: Facts) -> tuple[int, ...]:
    if len(found) < 2:
        return tuple(found)
    nodes = np.array(found, np.int64)
    return tuple(nodes[np.argsort(-facts.adjacency.degrees(nodes), kind="stable")[:_NAMESAKES]].tolist())


def link_entities(claim: str, facts: Facts) -> list[Mention]:
    """In order, and not overlapping. The longest label or alias wins; a name with none is searched for by BM25."""
    found: list[Mention] = []
    for mention in sorted(_exact(claim, facts), key=lambda each: each.start - each.end):
        if all(mention.end <= other.start or other.end <= mention.start for other in found):
            found.append(mention)
    for start, name in find_names(claim):
        end = start + len(name)
        inside = [mention for mention in found if mention.start < end and start < mention.end]
        left = [
            word
            for word in WORD.finditer(claim, start, end)
            if not any(m.start <= word.start() < m.end for m in inside)
        ]
        # "Paris Hilton" is not Paris. But a sentence's first word has its capital anyway.
        if left and all(start <= mention.start and mention.end <= end for mention in inside):
            nodes = _searched(name, facts)
            if nodes or left[-1].start() > 0 or not inside:
                found = [*(m for m in found if m not in inside), Mention(start, end, nodes, is_exact=False)]
    return sorted(found)


def _exact(claim: str, facts: Facts) -> Iterator[Mention]:
    words = list(WORD.finditer(claim))
    folded, is_uncased = [fold(word[0]) for word in words], claim[1:] == claim[1:].lower()
    for first, word in enumerate(words):
        for last in range(first, min(first + _LONGEST_NAME, len(words))):
            key = " ".join(folded[first : last + 1])
            if not (nodes := namesakes(key, facts)) or _POSSESSIVE.match(claim, word.start()):
                continue
            start, end = word.start(), words[last].end()
            written = claim[start:end]
            if written.count("(") > written.count(")") and claim[end : end + 1] == ")":
                end += 1
            if written.islower() and not is_uncased:  # "twin cities" are not the Twin Cities
                nodes = tuple(node for node in nodes if any(map(str.islower, facts.names(node))))
            if nodes and (terms(key) or written[1:].isupper()):
                yield Mention(start, end, nodes, not written.islower())


def _searched(name: str, facts: Facts) -> tuple[int, ...]:
    """Entities with a longer name that ends as this one does and has all its words: "Marie Curie" for "Curie"."""
    words = name_key(name).split()

    def fits(node: int) -> bool:
        names = (name_key(unqualified(each)).split() for each in facts.names(node))
        return any(each[-1:] == words[-1:] and set(words) <= set(each) for each in names)

    return _best_connected([node for node in facts.index.search(words, _SEARCHED) if fits(node)], facts)
