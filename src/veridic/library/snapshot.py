"""Searches the index as it was at one commit."""

import copy
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tantivy import FieldType, Occur, Query

from veridic.library.entries import IS_REVIEW, REVIEWED, day_number, stored_passage
from veridic.library.names import Names
from veridic.library.register import Register, StoredFile
from veridic.library.schema import SCHEMA, exactly
from veridic.library.searcher import Searcher
from veridic.records import Document

if TYPE_CHECKING:
    from veridic.library.facts import Facts

_CHEAP_POSTINGS = 5_000  # a term in fewer passages than this costs too little to cut
_KEPT_PASSAGES = 1_024  # a claim's later searches, and an article's other claims, find many of the same
_RAREST_KEPT = 3
_RAREST_FINDING = 2


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Document  # with only this passage's sentences
    score: float


class Snapshot:
    min_idf = 2.0  # the thesis's alpha: commoner terms cost most of a search and barely change its result
    postings_a_hit = 1_250.0  # the rarest terms find passages until they have so many; the others only add to scores

    def __init__(self, searcher: Searcher) -> None:
        self.searcher = searcher
        self.size = searcher.size
        self.register = Register(searcher)
        self.names = Names(searcher)
        self.facts: Facts | None = None
        self.models: Mapping[str, Path] = {}  # the folders of those that were fitted to the facts
        self._frequency = lru_cache(maxsize=50_000)(partial(searcher.frequency, "words"))
        self._passage = lru_cache(_KEPT_PASSAGES)(lambda address: stored_passage(searcher.record(address)))
        unfinished = [each.file for each in self.register.unfinished.values()]
        self._filters = [(Occur.MustNot, _from(unfinished))] if unfinished else []
        self._hiding = tuple(self._filters)

    def narrowed(self, files: Iterable[StoredFile] | None, as_of: date | None) -> Self:
        """Only these files, and only documents that are undated or dated no later than `as_of`."""
        tests = [] if files is None else [_from(files)]
        if as_of:
            tests.append(Query.range_query(SCHEMA, "day", FieldType.Integer, 0, day_number(as_of.isoformat())))
        narrow = copy.copy(self)
        if tests:  # the rarest terms may lie outside
            narrow.postings_a_hit = math.inf
        narrow._filters = [*self._hiding, *((Occur.Must, Query.const_score_query(test, 0.0)) for test in tests)]
        return narrow

    def has_reading(self, reading: str) -> bool:
        query = Query.boolean_query([(Occur.Must, exactly("reading", reading)), *self._hiding])
        return bool(self.searcher.best(query, 1))

    def has_term(self, term: str) -> bool:
        return self._frequency(term) > 0

    def idf(self, term: str) -> float:
        frequency = min(self._frequency(term), self.size)  # it counts deleted passages until they are merged away
        return math.log(1 + (self.size - frequency + 0.5) / (frequency + 0.5))

    def rarity(self, words: Iterable[str]) -> float:
        """The summed IDF of some terms."""
        return sum(map(self.idf, words))

    def has_title(self, key: str) -> bool:
        """Whether a document has this name, as its title or by a redirect."""
        return self.searcher.frequency("name", key) > 0 or bool(self.names.redirected(key))

    def search(self, query: Iterable[str], titles: Mapping[str, float], limit: int) -> list[Hit]:
        """The best passages by BM25, plus the given bonus for those of a document with one of the titles."""
        rarest_first = sorted(set(query), key=lambda term: (self._frequency(term), term))
        present = [term for term in rarest_first if self._frequency(term)]
        kept = present[:_RAREST_KEPT] + [
            term
            for term in present[_RAREST_KEPT:]
            if self.idf(term) >= self.min_idf or self._frequency(term) < _CHEAP_POSTINGS
        ]
        words = [Query.term_query(SCHEMA, "words", term, "freq") for term in kept]
        named = [Query.const_score_query(self._named(key), bonus) for key, bonus in titles.items()]
        budget = max(_CHEAP_POSTINGS, self.postings_a_hit * limit)
        finding = max(_RAREST_FINDING, sum(total <= budget for total in accumulate(map(self._frequency, kept))))
        if scoring := [(Occur.Should, word) for word in words[finding:]]:
            hits = self._top(Query.boolean_query([(Occur.Must, _any(words[:finding] + named)), *scoring]), limit)
            if len(hits) == limit:
                return hits
        return self._top(_any(words + named), limit)

    def _named(self, key: str) -> Query:
        if pages := self.names.redirected(key):
            return _any(exactly("name", name) for name in (key, *pages))
        return exactly("name", key)

    def search_near(self, term: str) -> list[Hit]:
        """A few passages with a term one edit away."""
        return self._top(Query.fuzzy_term_query(SCHEMA, "words", term), 5)

    @property
    def has_reviews(self) -> bool:
        return self.searcher.frequency(*IS_REVIEW) > 0

    def search_reviews(self, query: Iterable[str], limit: int) -> list[Hit]:
        """The best earlier fact-checks by BM25."""
        return self._top(_any(exactly("name", REVIEWED + term) for term in sorted(set(query))), limit)

    def _top(self, query: Query, limit: int) -> list[Hit]:
        if self._filters:
            query = Query.boolean_query([(Occur.Must, query), *self._filters])
        return [Hit(self._passage(address), score) for score, address in self.searcher.best(query, limit)]


def _any(clauses: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, clause) for clause in clauses])


def _from(files: Iterable[StoredFile]) -> Query:
    return Query.term_set_query(SCHEMA, "reading", [file.reading for file in files])
