"""What the facts say of a whole sentence, which may assert several triples."""

import re
from collections.abc import Sequence
from dataclasses import replace

from veridic.graph.assertions import Assertion
from veridic.graph.findings import Finding, unsettled
from veridic.graph.ledger import Ledger
from veridic.graph.matching import Matcher
from veridic.graph.meaning import Meaning
from veridic.graph.wording import period
from veridic.language.quantities import Quantity
from veridic.library.facts import Stated
from veridic.records import Verdict
from veridic.sources.statements import worded_day

_OPPOSITE = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}
_STATE = re.compile(r"\b(?:(?:was|were|is|are)\b(?! (?:\w+ed|born|made)\b)|served|held|lived|worked|had|married to)")
_NEW_CLAUSE = re.compile(r"[,;]|\b(?:and|but)\b")
_YEARS = re.compile(
    r"(?:(in|during|as of|from|since|until|between) )?(\d{3,4})(?:(?: to | until | and |[-\u2013])(\d{4}))?", re.I
)


def weigh_sentence(ledger: Ledger, meaning: Meaning, claim: str, assertions: Sequence[Assertion]) -> Finding | None:
    """Refuted if any part is, and supported only if all are. None if the facts have no relation for any part."""
    match, findings = Matcher(ledger, meaning), list[Finding | None]()
    for place, assertion in enumerate(assertions):
        last = findings[-1] if place and assertions[place - 1].subject == assertion.subject else None
        finding = match(claim, assertion)
        if last and assertion.is_date and isinstance(assertion.target, Quantity):
            if last.verdict == Verdict.REFUTED and not ledger.is_fixed(last.facts[0].relation):
                findings[-1] = unsettled("The library has another value, but not for that time.", last.facts)
            elif last.verdict == Verdict.SUPPORTED and any(fact.start or fact.end for fact in last.facts):
                finding = _in_period(last, assertion.target.text, assertion.statement)
        findings.append(finding)
    if any(each.is_negated and each.is_date for each in assertions[1:]):
        return None  # "not born in Oslo in 1950" denies one part or the other
    findings = [_negated(f) if f and each.is_negated else f for f, each in zip(findings, assertions, strict=True)]
    found = [finding for finding in findings if finding]
    if refuted := [finding for finding in found if finding.verdict == Verdict.REFUTED]:
        part, others = assertions[findings.index(refuted[0])], zip(assertions, findings, strict=True)
        if any(_narrows(ledger, claim, part, *other) for other in others):
            return unsettled("The library has another value, but this may be about only a part.", refuted[0].facts)
        is_own = refuted[0] is findings[0] or meaning.follows(part.statement, claim)
        return refuted[0] if is_own or any(each.is_negated for each in assertions) else None
    quotes = [fact for finding in found for fact in finding.facts]
    if open_parts := [finding for finding in found if finding.verdict != Verdict.SUPPORTED]:
        return open_parts[0]
    if not found:
        return None
    if len(found) < len(findings) or not _covers(meaning, claim, assertions):
        return unsettled("The library's facts bear out only part of this.", quotes)
    reason = found[0].reason if len(found) == 1 else "Facts in the library bear out each part of this."
    return Finding(Verdict.SUPPORTED, reason, quotes, min(finding.confidence for finding in found))


def _narrows(ledger: Ledger, claim: str, part: Assertion, other: Assertion, finding: Finding | None) -> bool:
    """A name in the same clause does, as in "40 employees in Berlin", unless the event happens only once."""
    first, second = sorted((part.target, other.target), key=lambda target: target.start)
    if first == second or other.is_date or _NEW_CLAUSE.search(claim, first.end, second.start):
        return False
    return not (finding and finding.facts and ledger.is_fixed(finding.facts[0].relation))


def _negated(finding: Finding) -> Finding:
    reason = "A fact in the library states the opposite." if finding.verdict == Verdict.SUPPORTED else finding.reason
    return replace(finding, verdict=_OPPOSITE.get(finding.verdict, finding.verdict), reason=reason, triple=None)


def _covers(meaning: Meaning, claim: str, parts: Sequence[Assertion]) -> bool:
    """Whether the sentence was split as it is meant."""
    if len(parts) == 1 or any(part.is_negated for part in parts):
        return True
    return bool(meaning.follows(claim, " ".join(part.statement for part in parts)))


def _in_period(finding: Finding, when: str, statement: str) -> Finding:
    if fitting := [fact for fact in finding.facts if _fits(fact, when, bool(_STATE.search(statement)))]:
        return replace(finding, facts=fitting)
    return unsettled(f"The library dates this {period(finding.facts[0]) or 'otherwise'}.", finding.facts)


def _fits(fact: Stated, when: str, is_state: bool) -> bool:
    """A state holds throughout its period; an event, such as becoming mayor, is at its start."""
    if not (years := _YEARS.fullmatch(when)):
        return bool(fact.start) and worded_day(fact.start).endswith(when.partition(" ")[2] or when)
    word, year, first, last = (years[1] or "in").lower(), int(years[2]), fact.start // 10_000, fact.end // 10_000
    if years[3]:
        return (year, int(years[3])) == (first, last)
    if word == "until":
        return year == last
    if word in ("from", "since") or not is_state:
        return year == first and (word != "since" or not fact.end)
    return bool(first) and first <= year and (not fact.end or year <= last)
