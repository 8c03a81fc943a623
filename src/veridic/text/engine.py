"""The text engine's models, and the steps in which they are spent on claims."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from veridic.labels import SUPPORTS
from veridic.library.index import Snapshot
from veridic.records import Claim, Rejected
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.encoder import CrossEncoder, Output
from veridic.runtime.hub import locate
from veridic.text.case import Case
from veridic.text.comparisons import compare_subjects
from veridic.text.context import set_in_context
from veridic.text.figures import adopt_figures, compare_figures
from veridic.text.hops import bridge, follow
from veridic.text.judge import Judge
from veridic.text.model import RANKER, READER
from veridic.text.myths import find_myths
from veridic.text.reading import joined, rank, read, read_all
from veridic.text.retrieval import Candidate, retrieve
from veridic.text.siblings import set_siblings_aside
from veridic.text.subject import absent_subject, absent_time, on_topic
from veridic.text.wording import respelled

_PASSAGES = 16
_POOL = 64
_UNSURE = (0.2, 0.85)


class Budget(NamedTuple):
    most: int  # sentences
    margin: float  # how far one may trail the best, on the scale of the stage before


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    ranked: Budget
    read: Budget
    heard: Budget | None = None  # by the judge


STEPS = (
    Step("glance", Budget(24, 0.8), Budget(3, 3.0)),
    Step("search", Budget(64, 0.9), Budget(14, 5.0)),
    Step("judge", Budget(64, 0.9), Budget(14, 5.0), Budget(2, 4.0)),
    Step("rehear", Budget(64, 1.2), Budget(16, 6.0), Budget(5, 8.0)),
)


class Engine:
    def __init__(self, folder: Path, judge: Judge | None) -> None:
        self.ranker, self.reader = CrossEncoder(locate(folder / RANKER)), CrossEncoder(locate(folder / READER))
        self.judge = judge
        self.encoders = {"ranker": self.ranker, "reader": self.reader} | ({"judge": judge.encoder} if judge else {})

    def for_batch(self) -> Self:
        """The same models, with a judge that hears no pair twice."""
        engine = copy(self)
        engine.judge = self.judge and self.judge.remembering()
        return engine

    def fits(self, statement: str) -> bool:
        return all(encoder.fits(statement) for encoder in self.encoders.values())

    def open(self, claim: Claim, library: Snapshot) -> Case | Rejected:
        if not self.fits(claim.text):
            return Rejected(claim.id, claim.text, "The claim has too many symbols for the models to read. Shorten it.")
        text = respelled(claim.text, library, self.reader.knows)
        pool = on_topic(text, claim.topic, retrieve(text, library, _PASSAGES, claim.topic))
        case = Case(claim, text, library, pool[:_POOL])
        set_siblings_aside(case)
        set_in_context(case)
        return case

    def reason(self, cases: Sequence[Case]) -> None:
        """Decide in code the kinds of claim that need no ranking."""
        find_myths(cases, self.insist)
        compare_subjects(cases, self.skim, self.insist)

    def take(self, step: Step, cases: Sequence[Case]) -> Output | None:
        """Do a step's work on the cases, each model once for all of them. Returns the judge's output, if it heard."""
        before = [case.read() for case in cases]
        rank(cases, self.ranker, *step.ranked)
        read(cases, self.reader, *step.read)
        changed = [(case, old) for case, old in zip(cases, before, strict=True) if case.read()[:3] != old[:3]]
        compare_figures({case: case.best(3, 4.0) for case, _ in changed}, self.ask, self.insist)
        for case, old in changed:
            adopt_figures(case)
            if case.read()[:1] != old[:1]:
                follow(case)
            best = [*case.best(3, 3.0), *filter(None, [bridge(case)]), *(case.finding.quotes if case.finding else ())]
            case.absent = absent_subject(case.text, best) or absent_time(case.text, best)
        if not (step.heard and self.judge and cases):
            return None
        for case in cases:
            case.heard = case.best(*step.heard)
            if (hop := bridge(case)) and all(hop.sentence != candidate.sentence for candidate in case.heard):
                case.heard.insert(1, hop)
        return self.judge([(case.for_judge, joined(case.heard)) for case in cases])

    def examine(self, chosen: Mapping[Case, Sequence[Candidate]]) -> None:
        """Read these sentences too, whatever their rank."""
        read_all([(case, candidate) for case, each in chosen.items() for candidate in each], self.reader)
        compare_figures(chosen, self.ask, self.insist)

    def skim(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """The chances of each stance, from the reader."""
        return softmax(self.reader(pairs).logits[:, 1:])

    def ask(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """The same, but from the judge where the reader is unsure of support."""
        chances = self.skim(pairs)
        if self.judge:
            unsure = [row for row, chance in enumerate(chances[:, SUPPORTS]) if _UNSURE[0] < chance < _UNSURE[1]]
            chances[unsure] = self.insist([pairs[row] for row in unsure])
        return chances

    def insist(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """The same, from the best model at hand."""
        return softmax(self.judge(pairs).logits) if self.judge else self.skim(pairs)
