"""Notices documents that take opposite sides, and whether one is a newer version of the other."""

from collections.abc import Callable, Sequence
from itertools import compress

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.words import name_key
from veridic.runtime.arrays import softmax
from veridic.text.case import Ask, Case, Conflict
from veridic.text.context import neighbour, section_of
from veridic.text.retrieval import Candidate, titled
from veridic.text.subject import absent_subject, absent_time

_RIVALS, _RIVAL_OVERLAP = 2, 0.5
_SUSPECTED, _RELEVANT = 0.5, 0.0  # the reader's chance of a side, and its relevance logit
_CONFIRMED, _RETURNED = 0.7, 0.6
Pair = tuple[Candidate, Candidate]  # supporting, refuting


def rivals(case: Case) -> list[Candidate]:
    """If the best sentence takes a side: those of other documents that are most on the same point."""
    read = case.read()
    if not read or _side(case, read[0]) is None:
        return []
    best = read[0]
    others = [c for c in case.pool if c.own_overlap and not _same_document(c, best)]
    others = [c for c in others if _on_one_point(best, c)]
    others.sort(key=lambda candidate: -candidate.overlap - candidate.own_overlap)
    return [candidate for candidate in others[:_RIVALS] if not absent_subject(case.text, [candidate])]


def find_conflicts(cases: Sequence[Case], ask: Ask, fits: Callable[[str], bool]) -> None:
    """The reader proposes a pair of sentences, and each is then heard alone, unless arithmetic has decided it."""
    suspects = _both_ways({case: pair for case in cases if (pair := _opposed(case))}, ask, fits)
    strengths = dict.fromkeys(suspects, 1.0)
    for side in (REFUTES, SUPPORTS):
        unheard = []
        for case, pair in suspects.items():
            if (finding := case.examined.get(pair[side])) and finding.label == side:
                strengths[case] = min(strengths[case], finding.strength)
            elif strengths[case] > _CONFIRMED:
                unheard.append(case)
        chances = ask([(case.text, _with_previous(suspects[case][side])) for case in unheard])
        strengths |= {case: min(strengths[case], float(row[side])) for case, row in zip(unheard, chances, strict=True)}
    for case, (supporting, refuting) in suspects.items():
        if strengths[case] > _CONFIRMED:
            case.conflict = Conflict(supporting, refuting, strengths[case], _newer_version(supporting, refuting))


def _both_ways(suspects: dict[Case, Pair], ask: Ask, fits: Callable[[str], bool]) -> dict[Case, Pair]:
    """If a sentence contradicts the claim, then the claim contradicts it. One on a namesake or on another occasion
    often seems to do the first, and seldom the second."""
    unrelated = [case for case, pair in suspects.items() if not _newer_version(*pair) and fits(pair[REFUTES].asserted)]
    chances = ask([(suspects[case][REFUTES].asserted, case.text) for case in unrelated])[:, REFUTES]
    one_way = set(compress(unrelated, chances < _RETURNED))
    return {case: pair for case, pair in suspects.items() if case not in one_way}


def _with_previous(candidate: Candidate) -> str:
    """A passing remark seldom names its subject in full."""
    if candidate.before or not (previous := neighbour(candidate, -1)):
        return candidate.text
    return titled(candidate.document.title, section_of(candidate), f"{previous.text} {candidate.asserted}")


def _opposed(case: Case) -> Pair | None:
    sides: tuple[list[Candidate], list[Candidate]] = [], []
    undecided: list[Candidate] = []
    for candidate in case.read() + [c for c in case.pool if c.rank is None and c.reading is not None]:
        assert candidate.reading is not None
        side, found = _side(case, candidate), case.examined.get(candidate)
        if side is None and (candidate.reading[0] < _RELEVANT or (found and found.by_date)):
            continue
        if not (absent_subject(case.text, [candidate]) or absent_time(case.text, [candidate])):
            (undecided if side is None else sides[side]).append(candidate)
    if bool(sides[SUPPORTS]) != bool(sides[REFUTES]):  # one that is on the point may yet take the other side
        sides[REFUTES if sides[SUPPORTS] else SUPPORTS].extend(undecided)
    pairs = [(yes, no) for yes in sides[SUPPORTS] for no in sides[REFUTES] if not _same_document(yes, no)]
    pairs = [pair for pair in pairs if _on_one_point(*pair)]
    # With three versions, the newest must be one of the pair.
    return max(pairs, key=lambda pair: max(candidate.document.date or "" for candidate in pair), default=None)


def _side(case: Case, candidate: Candidate) -> int | None:
    if (finding := case.examined.get(candidate)) and (finding.label != NEUTRAL or finding.by_date):
        return finding.label if finding.label in (SUPPORTS, REFUTES) else None
    assert candidate.reading is not None
    chances = softmax(candidate.reading[1:])
    # The judge knows better, if it heard this sentence alone or with only the hop that completes it.
    if case.judgements and [heard for heard in case.heard if not heard.via] == [candidate]:
        chances = softmax(case.judgements[-1])
    return next((side for side in (SUPPORTS, REFUTES) if chances[side] > _SUSPECTED), None)


def _on_one_point(one: Candidate, rival: Candidate) -> bool:
    return bool(_newer_version(one, rival)) or rival.overlap >= _RIVAL_OVERLAP * one.overlap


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
