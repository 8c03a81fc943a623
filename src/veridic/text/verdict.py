"""From a weighed case to the result that a user reads."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.records import Evidence, Result, Span, Stance, Verdict
from veridic.runtime.arrays import Floats, softmax
from veridic.text.case import Case, Conflict, Finding
from veridic.text.marks import contrasted, shared, spans_of
from veridic.text.retrieval import Candidate, heading

_QUOTES = 5
_VERDICTS = {SUPPORTS: Verdict.SUPPORTED, REFUTES: Verdict.REFUTED, NEUTRAL: Verdict.NOT_ENOUGH_EVIDENCE}
_STANCES = {SUPPORTS: Stance.SUPPORTS, REFUTES: Stance.REFUTES, NEUTRAL: Stance.NEUTRAL}
_LEAST = {SUPPORTS: 0.5, REFUTES: 0.53}
_ON_POINT = -2.0  # the reader's relevance logit
_SEEN = 0.36  # above an even three-way split
_RULE = 0.89  # too few labelled claims take these paths to calibrate on, so they never count as confident


class Grounds(NamedTuple):
    """What a verdict must answer to, whatever its chances."""

    absent: bool  # the evidence is about another subject or time
    found: int  # by arithmetic
    read: frozenset[int]  # the sides that the reader sees in the best sentence
    silent: bool  # the nearest sentence is off the point, or is a plan, a rumour or a question: that is no denial


def grounds(case: Case) -> Grounds:
    readings = [candidate.reading for candidate in case.read()[:1] if candidate.reading is not None]
    read = frozenset(_seen(readings[0][1:]) if readings else ())
    found = case.finding.label if case.finding else NEUTRAL
    off_point = all(reading[0] < _ON_POINT for reading in readings)
    return Grounds(case.absent is not None, found, read, off_point or _nearest_is_aside(case))


def _seen(logits: Floats) -> list[int]:
    return [side for side, chance in enumerate(softmax(logits)) if chance > _SEEN]


def label(chances: Floats, grounds: Grounds, judgements: Iterable[Floats]) -> int:
    """Benchmarks reward guessing from silence. So besides being likely, a verdict needs a model that has read it in
    the evidence, and may not go against arithmetic."""
    side = SUPPORTS if chances[SUPPORTS] >= chances[REFUTES] else REFUTES
    witnesses = {grounds.found}.union(grounds.read, *map(_seen, judgements))
    allowed = side in witnesses and grounds.found in (side, NEUTRAL) and not grounds.absent
    if side == REFUTES and grounds.silent:
        return NEUTRAL
    return side if allowed and chances[side] > _LEAST[side] else NEUTRAL


def decide(case: Case) -> Result:
    if case.conflict:
        return _from_conflict(case, case.conflict)
    if (finding := case.finding) and finding.final:
        sides = dict.fromkeys(finding.quotes, finding.label)
        return _result(case, _VERDICTS[finding.label], _RULE * finding.strength, finding.reason, sides, finding)
    said = label(case.chances, grounds(case), case.judgements)
    finding = case.finding if case.finding and case.finding.label == said else None
    deciding = list(finding.quotes) if finding else [] if said == NEUTRAL else _deciding(case, said)
    reason = finding.reason if finding else _reason(case, said, deciding)
    return _result(case, _VERDICTS[said], float(case.chances[said]), reason, dict.fromkeys(deciding, said), finding)


def _from_conflict(case: Case, conflict: Conflict) -> Result:
    sides = [(conflict.supporting, SUPPORTS), (conflict.refuting, REFUTES)]
    if conflict.newer is conflict.refuting or (not conflict.newer and case.chances[REFUTES] > case.chances[SUPPORTS]):
        sides.reverse()
    (first, said), (second, _) = sides
    if conflict.newer:
        verdict = _VERDICTS[said]
        reason = (
            f'The newer version of "{first.document.title}" ({first.document.date}) {_STANCES[said]} this; '
            f"the older ({second.document.date}) said otherwise."
        )
    else:
        verdict = Verdict.DISPUTED
        reason = (
            f"Sources disagree: {_named(conflict.supporting)} supports this; {_named(conflict.refuting)} refutes it."
        )
    return _result(case, verdict, _RULE * conflict.strength, reason, dict(sides), None)


def _named(candidate: Candidate) -> str:
    return f'"{candidate.document.title}" ({candidate.document.date or "undated"})'


def _deciding(case: Case, said: int) -> list[Candidate]:
    read = case.read()
    agreeing = [c for c in case.best(3, 3.0) if c.reading is not None and c.reading[1:].argmax() == said]
    if any(candidate.via for candidate in case.heard) and not agreeing:
        return case.heard
    # Support may need two sentences together; a refutation needs only one.
    likeliest = [c for c in case.best(2 if said == SUPPORTS else 1, 2.0) if c in case.heard]
    return [c for c in case.heard if c in agreeing] or likeliest or agreeing or read[:1]


def _reason(case: Case, said: int, deciding: list[Candidate]) -> str:
    if said != NEUTRAL:
        titles = " with ".join(
            f'"{title}"' for title in dict.fromkeys(c.document.title or "The source" for c in deciding)
        )
        return f"{titles} {'bears this out' if said == SUPPORTS else 'says otherwise'}."
    if case.absent:
        return f"Nothing was found on {case.absent}; the nearest passages are about something else."
    if not (case.pool or case.aside):
        return "Nothing was found on the subject: no passage shares a word with the claim."
    if _nearest_is_aside(case):
        return "The library raises this only as a plan, a rumour or a question."
    return "The library has passages on the subject, but nothing that settles this point."


def _nearest_is_aside(case: Case) -> bool:
    return bool(case.aside) and all(case.aside[0].overlap > candidate.overlap for candidate in case.pool)


def _result(
    case: Case,
    verdict: Verdict,
    confidence: float,
    reason: str,
    deciding: dict[Candidate, int],
    finding: Finding | None,
) -> Result:
    ranked = case.ranked()
    nearest = case.aside[:1] if _nearest_is_aside(case) else []
    quotes: dict[tuple[str, str | None, str, str], Evidence] = {}
    marks: tuple[Span, ...] = ()
    for candidate in [*deciding, *nearest, *ranked[:3], *case.hops[:1], *ranked[3:], *case.aside]:
        document = candidate.document
        key = document.source, document.id, document.title, candidate.sentence.text
        if key not in quotes and len(quotes) < _QUOTES:
            side = deciding.get(candidate, NEUTRAL)
            in_claim, in_quote = _marks(case, candidate, side, finding) if candidate in deciding else ((), ())
            marks = marks or in_claim
            quotes[key] = _quote(candidate, _STANCES[side], in_quote)
    claim = case.claim
    return Result(claim.id, claim.text, verdict, round(confidence, 3), reason, tuple(quotes.values()), marks)


def _marks(
    case: Case, candidate: Candidate, side: int, finding: Finding | None
) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    claim, quote = case.claim.text, candidate.sentence.text
    if finding := finding or case.examined.get(candidate):
        return spans_of(finding.claimed, claim) or shared(claim, quote)[0], spans_of(finding.stated, quote)
    if side == SUPPORTS:
        return shared(claim, quote)
    return contrasted(claim, quote, heading(candidate.document.title, candidate.sentence.section))


def _quote(candidate: Candidate, stance: Stance, marks: tuple[Span, ...]) -> Evidence:
    document, sentence = candidate.document, candidate.sentence
    logit = candidate.rank if candidate.reading is None else float(candidate.reading[0])
    return Evidence(
        source=document.source,
        document=document.id,
        title=document.title,
        section=sentence.section,
        line=sentence.line,
        page=sentence.page,
        url=document.url,
        date=document.date,
        text=sentence.text,
        stance=stance,
        score=round(candidate.overlap if logit is None else 1 / (1 + math.exp(-logit)), 3),
        marks=marks,
    )
