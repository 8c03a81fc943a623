"""Notices documents that take opposite sides, and whether one is a newer version of the other."""

from collections.abc import Sequence

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.words import name_key
from veridic.runtime.arrays import softmax
from veridic.text.case import Ask, Case, Conflict
from veridic.text.retrieval import Candidate
from veridic.text.subject import absent_subject, absent_time

_RIVALS, _RIVAL_OVERLAP = 2, 0.5
_SUSPECTED = 0.5
_CONFIRMED = 0.8


def rivals(case: Case) -> list[Candidate]:
    """If the best sentence takes a side: those of other documents that are most on the same point."""
    read = case.read()
    if not read or _side(case, read[0]) is None:
        return []
    best = read[0]
    others = [c for c in case.pool if c.own_overlap and not _same_document(c, best)]
    others = [c for c in others if _newer_version(c, best) or c.overlap >= _RIVAL_OVERLAP * best.overlap]
    others.sort(key=lambda candidate: -candidate.overlap - candidate.own_overlap)
    return [candidate for candidate in others[:_RIVALS] if not absent_subject(case.text, [candidate])]


def find_conflicts(cases: Sequence[Case], ask: Ask) -> None:
    """The reader proposes a pair of sentences, and each is then heard alone, unless arithmetic has decided it."""
    suspects = [(case, *pair) for case in cases if (pair := _opposed(case))]
    chances = ask([(case.text, candidate.text) for case, *pair in suspects for candidate in pair]).reshape(-1, 2, 3)
    for (case, supporting, refuting), heard in zip(suspects, chances, strict=True):
        strength = min(
            finding.strength
            if (finding := case.examined.get(candidate)) and finding.label == side
            else float(heard[side, side])
            for side, candidate in ((SUPPORTS, supporting), (REFUTES, refuting))
        )
        if strength > _CONFIRMED:
            case.conflict = Conflict(supporting, refuting, strength, _newer_version(supporting, refuting))


def _opposed(case: Case) -> tuple[Candidate, Candidate] | None:
    sides: tuple[list[Candidate], list[Candidate]] = [], []
    for candidate in case.read() + [c for c in case.pool if c.rank is None and c.reading is not None]:
        side = _side(case, candidate)
        if side is not None and not (absent_subject(case.text, [candidate]) or absent_time(case.text, [candidate])):
            sides[side].append(candidate)
    pairs = [(yes, no) for yes in sides[SUPPORTS] for no in sides[REFUTES] if not _same_document(yes, no)]
    # With three versions, the newest must be one of the pair.
    return max(pairs, key=lambda pair: max(candidate.document.date or "" for candidate in pair), default=None)


def _side(case: Case, candidate: Candidate) -> int | None:
    if (finding := case.examined.get(candidate)) and (finding.label != NEUTRAL or finding.by_date):
        return finding.label if finding.label in (SUPPORTS, REFUTES) else None
    assert candidate.reading is not None
    chances = softmax(candidate.reading[1:])
    return next((side for side in (SUPPORTS, REFUTES) if chances[side] > _SUSPECTED), None)


def _same_document(one: Candidate, other: Candidate) -> bool:
    a, b = one.document, other.document
    return (a.source, a.id, a.title, a.date) == (b.source, b.id, b.title, b.date)


def _newer_version(one: Candidate, other: Candidate) -> Candidate | None:
    a, b = one.document, other.document
    if not (a.date and b.date) or a.date.startswith(b.date) or b.date.startswith(a.date):
        return None
    if name_key(a.title) != name_key(b.title) and not (a.url and a.url == b.url):
        return None
    return one if a.date > b.date else other
