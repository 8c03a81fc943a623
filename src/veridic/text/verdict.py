"""From a weighed case to the result that a user reads."""

import math

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.records import Evidence, Result, Span, Stance, Verdict
from veridic.text import grounds
from veridic.text.case import Case, Conflict, Finding
from veridic.text.context import neighbour
from veridic.text.literals import unmatched_literal
from veridic.text.marks import contrasted, shared, spans_of
from veridic.text.retrieval import Candidate, heading

_QUOTES = 5
VERDICTS = {SUPPORTS: Verdict.SUPPORTED, REFUTES: Verdict.REFUTED, NEUTRAL: Verdict.NOT_ENOUGH_EVIDENCE}
STANCES = {SUPPORTS: Stance.SUPPORTS, REFUTES: Stance.REFUTES, NEUTRAL: Stance.NEUTRAL}
RULE = 0.89  # too few labelled claims take these paths to calibrate on, so they never count as confident


def decide(case: Case) -> Result:
    if case.conflict:
        return _from_conflict(case, case.conflict)
    if case.finding and case.finding.final:
        said, confidence = case.finding.label, RULE * case.finding.strength
    else:
        said = grounds.said(case)
        confidence = float(case.chances[said])
    finding = case.finding if case.finding and case.finding.label == said else None
    deciding = list(finding.quotes) if finding else [] if said == NEUTRAL else _deciding(case, said)
    if said == SUPPORTS and (other := _other_subject(case, deciding)):
        reason = f"The nearest passages say much the same, but {other}."
        return _result(case, Verdict.NOT_ENOUGH_EVIDENCE, 1 - confidence, reason, {}, None)
    reason = finding.reason if finding else reason_for(case, said, deciding)
    return _result(case, VERDICTS[said], confidence, reason, dict.fromkeys(deciding, said), finding)


def _other_subject(case: Case, deciding: list[Candidate]) -> str | None:
    if literal := unmatched_literal(case.text, [*deciding, *case.heard], case.claim.topic):
        return f"not of {literal}"
    return next((f"of {case.said_of[item]}" for item in deciding[:1] if item in case.said_of), None)


def _from_conflict(case: Case, conflict: Conflict) -> Result:
    sides = [(conflict.supporting, SUPPORTS), (conflict.refuting, REFUTES)]
    if conflict.newer is conflict.refuting or (not conflict.newer and case.chances[REFUTES] > case.chances[SUPPORTS]):
        sides.reverse()
    (first, said), (second, _) = sides
    if conflict.newer:
        verdict = VERDICTS[said]
        reason = (
            f'The newer version of "{first.document.title}" ({first.document.date}) {STANCES[said]} this; '
            f"the older ({second.document.date}) said otherwise."
        )
    else:
        verdict = Verdict.DISPUTED
        reason = (
            f"Sources disagree: {_named(conflict.supporting)} supports this; {_named(conflict.refuting)} refutes it."
        )
    return _result(case, verdict, RULE * conflict.strength, reason, dict(sides), None)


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


def reason_for(case: Case, said: int, deciding: list[Candidate]) -> str:
    if said != NEUTRAL:
        titles = " with ".join(
            f'"{title}"' for title in dict.fromkeys(c.document.title or "The source" for c in deciding)
        )
        return f"{titles} {'bears this out' if said == SUPPORTS else 'says otherwise'}."
    if case.absent:
        return f"Nothing was found on {case.absent}; the nearest passages are about something else."
    if not (case.pool or case.aside):
        return "Nothing was found on the subject: no passage shares a word with the claim."
    if grounds.nearest_is_aside(case):
        return "The sources raise this only as a plan, a rumour or a question."
    return "The sources have passages on the subject, but nothing that settles this point."


def _result(
    case: Case,
    verdict: Verdict,
    confidence: float,
    reason: str,
    deciding: dict[Candidate, int],
    finding: Finding | None,
) -> Result:
    ranked = case.ranked()
    nearest = case.aside[:1] if grounds.nearest_is_aside(case) else []
    quotes: dict[tuple[str, str | None, str, str], Evidence] = {}
    marks: tuple[Span, ...] = ()
    for candidate in [*deciding, *nearest, *ranked[:3], *case.hops[:1], *ranked[3:], *case.aside]:
        document = candidate.document
        key = document.source, document.id, document.title, candidate.sentence.text
        if key not in quotes and len(quotes) < _QUOTES:
            side = deciding.get(candidate, NEUTRAL)
            in_claim, in_quote = marks_of(case, candidate, side, finding) if candidate in deciding else ((), ())
            marks = marks or in_claim
            quotes[key] = quoted(candidate, STANCES[side], in_quote)
    claim = case.claim
    return Result(claim.id, claim.text, verdict, round(confidence, 3), reason, tuple(quotes.values()), marks)


def marks_of(
    case: Case, candidate: Candidate, side: int, finding: Finding | None
) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    claim, quote = case.claim.text, candidate.sentence.text
    if finding := finding or case.examined.get(candidate):
        return spans_of(finding.claimed, claim) or shared(claim, quote)[0], spans_of(finding.stated, quote)
    if side == SUPPORTS:
        return shared(claim, quote)
    return contrasted(claim, quote, heading(candidate.document.title, candidate.sentence.section))


def quoted(candidate: Candidate, stance: Stance, marks: tuple[Span, ...]) -> Evidence:
    document, sentence = candidate.document, candidate.sentence
    before, after = neighbour(candidate, -1), neighbour(candidate, 1)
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
        before=before.text if before else None,
        after=after.text if after else None,
    )
