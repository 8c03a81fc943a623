"""Compares a claim's numbers and dates with a source's, in code.

A model only decides whether the two speak of the same thing: it is shown the claim with the source's figures
written in. If the sentence supports that, then subject, property and time agree, and arithmetic decides the rest.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.language.quantities import Quantity, comparable, find_quantities, holds, swap
from veridic.library.index import terms
from veridic.text.case import Ask, Case, Finding
from veridic.text.retrieval import Candidate
from veridic.text.subject import absent_subject

Pairing = tuple[tuple[Quantity, Quantity], ...]  # each claimed figure with a stated one

_SAME, _CONFIRMED, _CERTAIN = 0.5, 0.8, 0.93
_MOST_PAIRINGS = 3
_LARGE = re.compile(r"\d{3}|hundred|thousand")


class _Trial(NamedTuple):
    case: Case
    candidate: Candidate
    pairing: Pairing


def compare_figures(chosen: Mapping[Case, Sequence[Candidate]], ask: Ask, insist: Ask) -> None:
    """Record a finding, or none, for each chosen sentence. `ask` is the quick model, and `insist` the better one."""
    trials = []
    for case, candidates in chosen.items():
        if claimed := [quantity for quantity in find_quantities(case.text) if quantity.text.lower() != "one"]:
            for candidate in candidates:
                if candidate not in case.examined and not absent_subject(case.text, [candidate]):
                    case.examined[candidate] = None
                    trials += [_Trial(case, candidate, each) for each in _pairings(case.text, claimed, candidate)]
    options = _accepted(trials, ask, _SAME)
    # The quick model accepts almost any figure that the sentence has, so it cannot refute on that alone.
    doubted = {key for key, findings in options.items() if _is_doubtful(key[1], findings)}
    options = {key: findings for key, findings in options.items() if key not in doubted}
    options |= _accepted([trial for trial in trials if trial[:2] in doubted], insist, _CONFIRMED)
    for (case, candidate), findings in options.items():
        case.examined[candidate] = _kindest(findings)


def adopt_figures(case: Case) -> None:
    findings = [finding for candidate in case.read() if (finding := case.examined.get(candidate))]
    if findings and not case.decided_in_code:
        case.finding = _kindest(findings)


def _accepted(trials: Sequence[_Trial], ask: Ask, least: float) -> dict[tuple[Case, Candidate], list[Finding]]:
    chances = ask([(_rewritten(case.text, pairing), candidate.text) for case, candidate, pairing in trials])
    options: dict[tuple[Case, Candidate], list[Finding]] = {}
    for (case, candidate, pairing), chance in zip(trials, chances, strict=True):
        if chance[SUPPORTS] > least:
            options.setdefault((case, candidate), []).append(
                _finding(case.text, pairing, candidate, float(chance[SUPPORTS]))
            )
    return options


def _is_doubtful(candidate: Candidate, findings: list[Finding]) -> bool:
    labels = {finding.label for finding in findings}
    read_as = None if candidate.reading is None else candidate.reading[1:].argmax()
    # The claim's words may all be in the sentence before, and the figure about something else.
    return len(labels) > 1 or (labels == {REFUTES} and (read_as != REFUTES or candidate.before is not None))


def _kindest(findings: list[Finding]) -> Finding:
    """The claimed value outweighs another: it may be one of several that are true."""
    return min(findings, key=lambda finding: finding.label)


def _pairings(claim: str, claimed: list[Quantity], candidate: Candidate) -> list[Pairing]:
    stated = find_quantities(candidate.asserted)
    words = set(terms(claim)).difference(terms(candidate.document.title), *(terms(mine.text) for mine in claimed))
    choices = []
    for mine in claimed:
        options = [theirs for theirs in stated if comparable(mine, theirs) and _alike(mine, theirs)]
        options.sort(key=lambda theirs: (not holds(mine, theirs), -_nearness(theirs, candidate.asserted, words)))
        choices.append([(mine, theirs) for theirs in options])
    # A figure with no counterpart stays as it is, and the model must find it supported some other way.
    pairings = islice(product(*filter(None, choices)), 64)
    return [each for each in pairings if each and len({q.start for _, q in each}) == len(each)][:_MOST_PAIRINGS]


def _alike(one: Quantity, other: Quantity) -> bool:
    """A bare 1966 may be a count, but only beside another large one."""
    dated = ["date" in quantity.kinds for quantity in (one, other)]
    return dated[0] == dated[1] or bool(_LARGE.search((other if dated[0] else one).text))


def _nearness(quantity: Quantity, sentence: str, words: set[str]) -> float:
    """How close the claim's words stand to a figure."""
    sides = reversed(terms(sentence[: quantity.start])), terms(sentence[quantity.end :])
    return sum(1 / distance for side in sides for distance, term in enumerate(side, 1) if term in words)


def _rewritten(claim: str, pairing: Pairing) -> str:
    for mine, theirs in reversed(pairing):
        claim = swap(claim, mine, theirs)
    return claim


def _finding(claim: str, pairing: Pairing, candidate: Candidate, strength: float) -> Finding:
    wrong = [pair for pair in pairing if holds(*pair) is False]
    open_ = [pair for pair in pairing if holds(*pair) is None]
    dates = [pair for pair in wrong + open_ if "date" in pair[0].kinds & pair[1].kinds]
    if dates and any(mine.kinds.isdisjoint(("date", "ordinal")) for mine, _ in pairing):
        label, deciding = NEUTRAL, dates  # a figure for another time says nothing of this one
    else:
        label, deciding = (REFUTES, wrong) if wrong else (NEUTRAL, open_) if open_ else (SUPPORTS, list(pairing))
    claimed, stated = (tuple(pair[side].text for pair in deciding) for side in (0, 1))
    reason = f"The claim says {' and '.join(claimed)}; the source says {' and '.join(stated)}"
    ending = {SUPPORTS: ", which agrees.", REFUTES: ".", NEUTRAL: ", which does not settle it."}[label]
    # The models cannot be trusted to convert units,
    converted = any(mine.readings[0].unit.name != theirs.readings[0].unit.name for mine, theirs in pairing)
    elsewhen = label == NEUTRAL and len(wrong) > 1  # or to keep two years' figures apart
    final = (elsewhen or (label == SUPPORTS and converted)) and strength > _CERTAIN
    restated = _rewritten(claim, pairing) if label == SUPPORTS and strength > _CONFIRMED else None
    return Finding(label, strength, reason + ending, (candidate,), claimed, stated, final, bool(dates), restated)
