"""A claim that repeats what a source quotes in order to deny is refuted by it, and its negation is supported."""

from collections.abc import Sequence

from veridic.labels import REFUTES, SUPPORTS
from veridic.language.words import NEGATION
from veridic.text.case import Ask, Case, Finding
from veridic.text.context import neighbour
from veridic.text.retrieval import Candidate, titled
from veridic.text.subject import absent_subject

_MOST = 2
_LEAST_OVERLAP = 0.3
_SAME = 0.7


def find_myths(cases: Sequence[Case], ask: Ask) -> None:
    myths = [(case, *myth) for case in cases for myth in case.myths[:_MOST] if myth[0].overlap > _LEAST_OVERLAP]
    chances = ask([(case.text, titled(myth.document.title, None, frame.denied or "")) for case, myth, frame in myths])
    for (case, myth, frame), chance in zip(myths, chances, strict=True):
        # Any other departure from a myth may be just as false as it is.
        negates = bool(NEGATION.search(case.text)) != bool(NEGATION.search(frame.denied or ""))
        strength = float(chance[REFUTES if negates else SUPPORTS])
        if strength > _SAME and not case.finding and not absent_subject(case.text, [myth]):
            quotes = [myth]
            if frame.denial and (denial := neighbour(myth, frame.denial)):
                quotes.append(Candidate(myth.document, denial, denial.text, myth.passage_score, 0.0, denial.text))
            label, what = (SUPPORTS, "the opposite") if negates else (REFUTES, "this")
            reason = f'"{myth.document.title}" quotes {what} only to deny it.'
            case.finding = Finding(label, strength, reason, tuple(quotes), stated=(frame.denied or "",), final=True)
