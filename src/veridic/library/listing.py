"""A few documents that are only listed. To start a tantivy writer costs more than to scan them many times over."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import fsum

import tantivy

from veridic.library.entries import passage_entries, stored_passage
from veridic.library.index import Hit, Index
from veridic.library.schema import terms
from veridic.library.searcher import Searcher, Watch
from veridic.records import Document


class Listing(Searcher):
    """It indexes them only if it is asked for more than counts and `weighed`."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents, self._watch = documents, Watch(None)
        self._entries = [entry for document in documents for entry in passage_entries(document, "")]
        self._terms = list(map(_terms, self._entries))
        self._frequencies = Counter(term for held in self._terms for term in held)
        self.size = len(self._entries)

    @cached_property
    def _searcher(self) -> tantivy.Searcher:  # type: ignore[override]
        return Index.of(self._documents).searcher._searcher

    def frequency(self, field: str, term: str) -> int:
        return self._frequencies[field, term]

    def weighed(self, weights: Sequence[tuple[str, str, float]], limit: int) -> list[Hit]:
        """The passages with the greatest sum of weights, each for a field and a term. Of equals, the first."""
        matches = ([weight for field, term, weight in weights if (field, term) in held] for held in self._terms)
        scored = [(fsum(found), entry) for found, entry in zip(matches, self._entries, strict=True) if found]
        best = sorted(scored, key=lambda pair: -pair[0])[:limit]
        return [Hit(stored_passage(json.loads(entry["record"][0])), score) for score, entry in best]


def _terms(entry: tantivy.Document) -> set[tuple[str, str]]:
    words = {("words", term) for text in entry["words"] for term in terms(text)}
    return words | {(field, term) for field in ("name", "kind") for term in entry[field]}
