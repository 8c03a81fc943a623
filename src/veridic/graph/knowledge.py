"""Checks sentences and triples against one state of a library's facts."""

from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np

from veridic.graph.assertions import Assertion, Target, find_targets
from veridic.graph.figures import from_figures, stated_figures
from veridic.graph.findings import (
    Finding,
    Prediction,
    a_few,
    as_result,
    from_rivals,
    from_stated,
    is_doubtful,
    unsettled,
)
from veridic.graph.ledger import Ledger
from veridic.graph.meaning import Meaning
from veridic.graph.scorer import Scorer
from veridic.graph.sentences import weigh_sentence
from veridic.graph.store import open_scorer
from veridic.graph.triples import Resolver, Triple
from veridic.graph.wording import as_triple, relation_label
from veridic.language.quantities import find_quantities
from veridic.language.questions import as_statement, with_question_mark
from veridic.library.facts import Facts
from veridic.library.index import Snapshot
from veridic.records import Claim, Result, Span, Verdict
from veridic.sources.statements import date_value

Reader = Callable[[str, Sequence[Target]], list[Assertion]]
_MOST_TARGETS = 12  # names and figures in a sentence; a longer list is left to the text


class Knowledge:
    def __init__(self, snapshot: Snapshot, facts: Facts) -> None:
        self._snapshot, self._facts = snapshot, facts
        self._ledger, self._resolve = Ledger(facts), Resolver(facts)
        self._scorer: Scorer | None = None
        self._opening = Lock()

    def serves(self, snapshot: Snapshot) -> bool:
        return snapshot.facts is self._facts and snapshot.models == self._snapshot.models

    def _predict(self, triples: Sequence[tuple[int, int, int] | None]) -> list[Prediction | None]:
        """Only between two entities: no path leads to a date."""
        chosen = [each and min(each) >= 0 and not self._facts.is_value(each[2]) for each in triples]
        if not any(chosen):
            return [None] * len(triples)
        with self._opening:
            self._scorer = self._scorer or open_scorer(self._snapshot, self._facts)
        found = self._scorer.predict(np.array([each for each, wanted in zip(triples, chosen, strict=True) if wanted]))
        return [next(found) if wanted else None for wanted in chosen]

    def _result(
        self, claim: Claim, finding: Finding, prediction: Prediction | None, marks: Sequence[Span] = ()
    ) -> Result:
        if is_doubtful(self._ledger, finding, prediction):
            finding = unsettled(
                "The library has another value, but this may be a second one.", finding.facts, finding.triple
            )
        return as_result(self._facts, claim.id, claim.text, finding, prediction, marks)

    def check_sentence(self, claim: Claim, meaning: Meaning, readers: Sequence[Reader]) -> Result | None:
        """By the first reader that settles it. None if the facts have nothing on the claim."""
        text = as_statement(with_question_mark(claim.text))
        targets, best = find_targets(text, self._facts), None
        for read in readers if 1 < len(targets) <= _MOST_TARGETS else ():
            finding = weigh_sentence(self._ledger, meaning, text, read(text, targets))
            if finding and (best is None or best.verdict == Verdict.NOT_ENOUGH_EVIDENCE != finding.verdict):
                best = finding
        if best is None:
            return None
        is_marked = text == claim.text and best.verdict != Verdict.NOT_ENOUGH_EVIDENCE
        marks = [(target.start, target.end) for target in targets[1:] if is_marked]
        return self._result(claim, best, self._predict([best.triple])[0], marks)

    def check_triples(self, triples: Sequence[Triple]) -> list[Result]:
        rows = [(head, relation, tail) for head, relation, tail in self._resolve(triples).tolist()]
        results = []
        for given, row, prediction in zip(triples, rows, self._predict(rows), strict=True):
            (head, relation, tail), label = row, self._facts.label
            claim = as_triple(
                label(head) if head >= 0 else given.head,
                relation_label(self._facts, relation) if relation >= 0 else given.relation,
                label(tail) if tail >= 0 else given.tail,
            )
            results.append(self._result(Claim(claim, given.id), self._weigh_namesakes(given, row), prediction))
        return results

    def _weigh_namesakes(self, given: Triple, row: tuple[int, int, int]) -> Finding:
        finding = self._weigh(given, row)
        if finding.verdict == Verdict.REFUTED:
            others = self._ledger.also_meant(row[0], self._resolve.meanings(given.head))
            if any(self._weigh(given, (other, *row[1:])).verdict != Verdict.REFUTED for other in others):
                return unsettled(f"{finding.reason} But it has another of that name.", finding.facts)
        return finding

    def _weigh(self, given: Triple, row: tuple[int, int, int]) -> Finding:
        head, relation, tail = row
        ledger = self._ledger
        if same := ledger.statements(head, relation, tail):
            return from_stated(ledger, same, is_past=False)
        written = ((not given.tail.isdecimal() and date_value(given.tail)) or f" {given.tail}")[1:]
        figures = find_quantities(written) if relation in ledger.valued(head) else []
        if len(figures) == 1 and (stated := stated_figures(self._facts, ledger.values(head, relation), figures[0])):
            return from_figures(ledger, figures[0], stated, is_past=False)
        if missing := [text for text, number in zip(given, row, strict=False) if number < 0]:
            return unsettled(f'The library has no facts with "{missing[0]}".', a_few(ledger, head, relation))
        return from_rivals(ledger, row, is_past=False)
