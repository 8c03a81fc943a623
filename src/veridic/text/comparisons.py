"""Claims that one thing exceeds another: looks up each one's figure, wherever it is, and compares the two in code."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, product

from veridic.labels import REFUTES, SUPPORTS
from veridic.language.comparatives import Comparison, find_comparison
from veridic.language.quantities import Quantity, comparable, exceeds, find_quantities
from veridic.records import Claim
from veridic.text.case import Ask, Case, Finding
from veridic.text.context import set_in_context
from veridic.text.retrieval import Candidate, retrieve
from veridic.text.subject import absent_subject

_CONCEIVABLE, _SAME, _AS_LIKELY = 0.05, 0.65, 0.05
_MOST_FIGURES = 6


@dataclass(frozen=True, slots=True)
class _Figure:
    candidate: Candidate
    quantity: Quantity
    chance: float


def compare_subjects(cases: Sequence[Case], skim: Ask, insist: Ask) -> None:
    for case in cases:
        if (comparison := find_comparison(case.text)) and not find_quantities(comparison.second):
            first = _look_up(comparison.first, comparison, case, skim, insist)
            second = _look_up(comparison.second, comparison, case, skim, insist) if first else []
            findings = [_finding(comparison, *pair) for pair in product(first, second)]
            # A ward's beds can pass for its hospital's, so every figure that fits must give the same answer.
            if len({finding.label for finding in findings if finding}) == 1:
                case.finding = next(filter(None, findings))


def _look_up(name: str, comparison: Comparison, case: Case, skim: Ask, insist: Ask) -> list[_Figure]:
    """The figures that fit, the likeliest first."""
    query = " ".join([name, *(statement.format("", "") for statement in comparison.statements)])
    search = Case(Claim(query), query, case.library, retrieve(query, case.library, 4)[:24])
    set_in_context(search)
    trials = [
        (candidate, quantity, statement.format(name, quantity.text) + ".")
        for candidate in search.pool
        if not absent_subject(f"{name} is", [candidate])
        for quantity in find_quantities(candidate.asserted)
        if comparison.accepts(quantity)
        for statement in comparison.statements
    ][: _MOST_FIGURES * len(comparison.statements)]
    skimmed = skim([(statement, candidate.text) for candidate, _, statement in trials])[:, SUPPORTS]
    trials = list(compress(trials, skimmed > _CONCEIVABLE))
    chances = insist([(statement, candidate.text) for candidate, _, statement in trials])
    figures = [_Figure(c, q, float(chance[SUPPORTS])) for (c, q, _), chance in zip(trials, chances, strict=True)]
    figures.sort(key=lambda figure: -figure.chance)
    return [figure for figure in figures if figure.chance > max(_SAME, figures[0].chance - _AS_LIKELY)]


def _finding(comparison: Comparison, first: _Figure, second: _Figure) -> Finding | None:
    larger, smaller = (first.quantity, second.quantity) if comparison.greater else (second.quantity, first.quantity)
    if larger == smaller or not comparable(larger, smaller) or (true := exceeds(larger, smaller)) is None:
        return None
    stated = first.quantity.text, second.quantity.text
    reason = f"The sources give {stated[0]} for {comparison.first}, and {stated[1]} for {comparison.second}."
    quotes = tuple(dict.fromkeys((first.candidate, second.candidate)))
    strength = min(first.chance, second.chance)
    return Finding(SUPPORTS if true else REFUTES, strength, reason, quotes, (comparison.words,), stated, final=True)
