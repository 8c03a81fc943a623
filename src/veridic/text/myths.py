"""A claim that repeats what a source quotes in order to deny is refuted by it, and its negation is supported."""

from collections.abc import Sequence

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.framing import is_about_speech, may_be_disowned
from veridic.language.words import NEGATION
from veridic.library.index import terms
from veridic.records import Sentence
from veridic.text.case import Ask, Case, Finding
from veridic.text.context import following, neighbour
from veridic.text.retrieval import Candidate, titled
from veridic.text.subject import absent_subject

_MOST = 2
_REPEATED = 0.5
_SAME = 0.7
_DOUBTED, _DENIED = 0.6, 0.9


def find_myths(cases: Sequence[Case], ask: Ask) -> None:
    myths = [
        (case, *myth) for case in cases for myth in case.myths[:_MOST] if _repeats(case.text, myth[1].denied or "")
    ]
    # Both are made affirmative and must then agree: any other departure from a myth may be as false as it is.
    pairs = [(case.text, titled(myth.document.title, None, frame.denied or "")) for case, myth, frame in myths]
    chances = ask([(_affirmative(claim), _affirmative(myth)) for claim, myth in pairs])
    for (case, myth, frame), chance in zip(myths, chances, strict=True):
        negates = bool(NEGATION.search(case.text)) != bool(NEGATION.search(frame.denied or ""))
        strength = float(chance[SUPPORTS])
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
        if case.chances.argmax() == SUPPORTS and not case.decided_in_code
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


def _repeats(claim: str, myth: str) -> bool:
    """A myth's being false says nothing of its parts: batteries that do not explode are still batteries."""
    words = set(terms(myth))
    return len(words.intersection(terms(claim))) > _REPEATED * len(words)


def _affirmative(text: str) -> str:
    return " ".join(NEGATION.sub(lambda word: "can" if word[0].lower().startswith("can") else "", text).split())


def _beside(candidate: Candidate, sentence: Sentence) -> Candidate:
    return Candidate(candidate.document, sentence, sentence.text, candidate.passage_score, 0.0, sentence.text)
