"""A claim that repeats what a source quotes in order to deny is refuted by it, and its negation is supported."""

from collections.abc import Sequence

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.framing import is_about_speech, may_be_disowned
from veridic.language.words import NEGATION
from veridic.records import Sentence
from veridic.text.case import Ask, Case, Finding
from veridic.text.context import following, neighbour
from veridic.text.retrieval import Candidate, titled
from veridic.text.subject import absent_subject

_MOST = 2
_LEAST_OVERLAP = 0.3
_SAME = 0.7
_DOUBTED, _DENIED = 0.6, 0.9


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
                quotes.append(_beside(myth, denial))
            label, what = (SUPPORTS, "the opposite") if negates else (REFUTES, "this")
            reason = f'"{myth.document.title}" quotes {what} only to deny it.'
            case.finding = Finding(label, strength, reason, tuple(quotes), stated=(frame.denied or "",), final=True)


def reread_support(cases: Sequence[Case], ask: Ask) -> None:
    """Hear a supporting sentence again with those after it, in case they take it back."""
    suspects = [
        (case, best, after)
        for case in cases
        if case.chances.argmax() == SUPPORTS and not (case.finding and case.finding.final)
        for best in case.read()[:1]
        if best.reading is not None and best.reading[1:].argmax() == SUPPORTS and not is_about_speech(case.text)
        if (after := following(best)) and may_be_disowned(best.asserted, [sentence.text for sentence in after])
    ]
    passages = (" ".join([best.text, *(sentence.text for sentence in after)]) for _, best, after in suspects)
    chances = ask([(case.text, passage) for (case, _, _), passage in zip(suspects, passages, strict=True)])
    for (case, best, after), chance in zip(suspects, chances[:, REFUTES].tolist(), strict=True):
        if chance > _DOUBTED:
            label, how = (REFUTES, "denies") if chance > _DENIED else (NEUTRAL, "casts doubt on")
            quotes = (best, *(_beside(best, sentence) for sentence in after))
            reason = f'"{best.document.title}" mentions this, and then {how} it.'
            case.finding = Finding(label, chance, reason, quotes, final=True)


def _beside(candidate: Candidate, sentence: Sentence) -> Candidate:
    return Candidate(candidate.document, sentence, sentence.text, candidate.passage_score, 0.0, sentence.text)
