"""One claim on its way to a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import log

import numpy as np

from veridic.language.framing import Framing
from veridic.library.index import Snapshot
from veridic.records import Claim
from veridic.runtime.arrays import Floats
from veridic.text.retrieval import Candidate

Ask = Callable[[Sequence[tuple[str, str]]], Floats]  # (statement, passage) pairs to the chances of the three stances

# The ranker is too small to replace the lexical evidence, so the two are added. Weights are from a fit on dev claims.
_PASSAGE_WEIGHT, _OVERLAP_WEIGHT, _LENGTH_WEIGHT = 5.5, 2.5, 0.6
_RANK_WEIGHT = 0.55


def ranked_merit(candidate: Candidate) -> float:
    lexical = _PASSAGE_WEIGHT * candidate.passage_score + _OVERLAP_WEIGHT * candidate.own_overlap
    return (candidate.rank or 0.0) + lexical + _LENGTH_WEIGHT * log(len(candidate.sentence.text) + 1)


def merit(candidate: Candidate) -> float:
    """How likely a ranked sentence is to be evidence, by all that is known of it."""
    ranked = ranked_merit(candidate)
    return ranked if candidate.reading is None else float(candidate.reading[0]) + _RANK_WEIGHT * ranked


@dataclass(frozen=True, slots=True)
class Finding:
    """What reasoning in code makes of some sentences."""

    label: int
    strength: float  # a model's chance that they speak of what the claim does
    reason: str
    quotes: tuple[Candidate, ...]
    claimed: tuple[str, ...] = ()  # the words that decide it, in the claim
    stated: tuple[str, ...] = ()  # and in the quotes
    final: bool = False  # the models cannot see what decides it, so they are not asked
    by_date: bool = False  # things happen more than once, so another date is weaker proof than another weight
    restated: str | None = None  # if the figures agree: the claim with the source's in place of its own


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two documents that take opposite sides."""

    supporting: Candidate
    refuting: Candidate
    strength: float
    newer: Candidate | None  # if they are versions of one document


@dataclass(eq=False)
class Case:
    claim: Claim
    text: str  # as the models read it: a statement, spelled as the library spells
    library: Snapshot
    pool: list[Candidate]  # from retrieval, the most promising first
    aside: list[Candidate] = field(default_factory=list)  # retrieved, but they assert nothing
    myths: list[tuple[Candidate, Framing]] = field(default_factory=list)  # sentences that are quoted to be denied
    said_of: dict[Candidate, str] = field(default_factory=dict)  # list items, and a label whose item fits better
    hops: list[Candidate] = field(default_factory=list)
    examined: dict[Candidate, Finding | None] = field(default_factory=dict)
    finding: Finding | None = None
    conflict: Conflict | None = None
    judgements: list[Floats] = field(default_factory=list)  # the judge's logits, one row a hearing
    heard: list[Candidate] = field(default_factory=list)  # what the judge last saw
    chances: Floats = field(default_factory=lambda: np.array([0, 0, 1], np.float32))
    absent: str | None = None  # the claim's subject or time, if the best evidence is about another
    settled: bool = False

    @property
    def decided_in_code(self) -> bool:
        return self.finding is not None and self.finding.final

    @property
    def for_judge(self) -> str:
        """Once arithmetic has matched "about 48" with 47.6, a model can only get that wrong."""
        return (self.finding and self.finding.restated) or self.text

    def ranked(self) -> list[Candidate]:
        """The best first: those that the reader has read, and then those that only the ranker has seen."""
        unread = [candidate for candidate in self.pool if candidate.rank is not None and candidate.reading is None]
        return self.read() + sorted(unread, key=merit, reverse=True)

    def read(self) -> list[Candidate]:
        read = [candidate for candidate in self.pool if candidate.reading is not None and candidate.rank is not None]
        return sorted(read, key=merit, reverse=True)

    def best(self, most: int, margin: float) -> list[Candidate]:
        """The best that were read, less any that trail the first by more than the margin: those only distract."""
        best = self.read()[:most]
        return [candidate for candidate in best if merit(candidate) >= merit(best[0]) - margin]
