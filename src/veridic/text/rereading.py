"""Reads a sentence again among its neighbours, which may take it back, leave it open, or bear it out."""

from collections.abc import Sequence
from typing import NamedTuple

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.framing import is_about_speech
from veridic.language.words import NEGATION
from veridic.library.index import terms
from veridic.records import Sentence
from veridic.runtime.arrays import Floats, softmax
from veridic.text.case import Ask, Case, Finding
from veridic.text.context import beside, following, neighbour, section_of
from veridic.text.grounds import said
from veridic.text.retrieval import Candidate, titled
from veridic.text.subject import absent_subject

_PLAIN = 0.8  # the reader's chance, with the neighbours, above which they are taken to change nothing
_BLIND = 0.6
_PARALLEL, _FEWEST_SHARED = 0.35, 3  # of two sentences' terms
_ALONE, _TAKEN_BACK, _SURE = 0.5, 0.3, 0.75
_ON_POINT = 0.5  # the share of the claim's words


class _Passage(NamedTuple):
    case: Case
    centre: Candidate
    around: list[Sentence]

    @property
    def pair(self) -> tuple[str, str]:
        text = " ".join(s.text for s in sorted([self.centre.sentence, *self.around], key=lambda s: s.line))
        return self.case.for_judge, titled(self.centre.document.title, section_of(self.centre), text)

    @property
    def alone(self) -> Floats:
        """The reader's chances for the centre."""
        assert self.centre.reading is not None
        return softmax(self.centre.reading[1:])

    def rule(self, side: int, strength: float, what: str) -> None:
        quotes = (self.centre, *(beside(self.centre, sentence) for sentence in self.around))
        reason = f'"{self.centre.document.title or "The source"}" {what}.'
        self.case.finding = Finding(side, float(strength), reason, quotes, final=True)


def _around(case: Case, centre: Candidate) -> _Passage:
    return _Passage(case, centre, [*filter(None, [neighbour(centre, -1)]), *following(centre)])


def _without_parallels(passage: _Passage) -> _Passage:
    """A neighbour that says the like of something else takes nothing back, though its figures differ."""
    centre = passage.centre.sentence.text
    own = set(terms(centre))

    def is_parallel(sentence: Sentence) -> bool:
        other = set(terms(sentence.text))
        denies = NEGATION.search(sentence.text) and not NEGATION.search(centre)
        return not denies and len(own & other) >= max(_FEWEST_SHARED, _PARALLEL * max(len(own), len(other)))

    return passage._replace(around=[sentence for sentence in passage.around if not is_parallel(sentence)])


def reread_deciding(cases: Sequence[Case], skim: Ask, insist: Ask) -> None:
    """The quick model picks the suspects. The better one must then read the sentence one way alone, and another way
    among its neighbours."""
    doubts = [
        (passage, side)
        for case in cases
        if not (case.decided_in_code or is_about_speech(case.text)) and (side := said(case)) != NEUTRAL
        for best in case.read()[:1]
        if (passage := _without_parallels(_around(case, best))).around
    ]
    skimmed = skim([passage.pair for passage, _ in doubts])
    denials = {p.case for (p, _), chances in zip(doubts, skimmed, strict=True) if chances[REFUTES] > p.alone[REFUTES]}
    doubts = [(p, side) for (p, side), chances in zip(doubts, skimmed, strict=True) if _is_suspect(p, side, chances)]
    heard = zip(doubts, insist([passage.pair for passage, _ in doubts]), strict=True)
    changed = [(passage, side, chances) for (passage, side), chances in heard if chances[side] < _TAKEN_BACK]
    alone = insist([(passage.case.for_judge, passage.centre.text) for passage, *_ in changed])
    for (passage, side, chances), before in zip(changed, alone, strict=True):
        if before[side] > _SURE and side == SUPPORTS and chances[REFUTES] > _SURE and passage.case in denials:
            passage.rule(REFUTES, chances[REFUTES], "mentions this only to deny it")
        elif before[side] > (_SURE if passage.case.finding else _ALONE):
            passage.rule(NEUTRAL, 1 - chances[side], "touches on this, but the sentences around it leave it open")


def _is_suspect(passage: _Passage, side: int, among_neighbours: Floats) -> bool:
    """A reader that sees nothing in the sentence, with its neighbours or without, has no doubt to raise."""
    is_blind = passage.alone[side] < _TAKEN_BACK and among_neighbours[NEUTRAL] > _BLIND
    return bool(among_neighbours[side] < _PLAIN and not is_blind)


def reread_set_aside(cases: Sequence[Case], insist: Ask) -> None:
    """Patterns set aside what looks like a plan or hearsay. Where nothing else decides a claim, the judge hears the
    nearest such sentence whole: the plan may have been carried out, or the tale exposed."""
    passages = []
    for case in cases:
        framed = [c for c in (*case.aside, *case.pool) if c.overlap > _ON_POINT and c.was_trimmed]
        if framed and not case.decided_in_code and said(case) == NEUTRAL:
            nearest = max(framed, key=lambda candidate: candidate.overlap + candidate.own_overlap)
            if not absent_subject(case.text, [nearest]):
                passages.append(_around(case, nearest))
    for passage, chances in zip(passages, insist([passage.pair for passage in passages]), strict=True):
        if chances[SUPPORTS] > _SURE:
            passage.rule(SUPPORTS, chances[SUPPORTS], "bears this out")
        elif chances[REFUTES] > _SURE:
            passage.rule(REFUTES, chances[REFUTES], "says otherwise")
