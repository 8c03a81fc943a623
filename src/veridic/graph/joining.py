"""One result from what the text says and what the facts say."""

from dataclasses import replace

from veridic.records import Result, Stance, Verdict
from veridic.text.verdict import RULE

_OPEN = Verdict.NOT_ENOUGH_EVIDENCE


def without_facts(text: Result, has_passages: bool) -> Result:
    """A library of facts alone should not speak of passages."""
    return text if has_passages else replace(text, confidence=RULE, reason="No fact in the library bears on this.")


def join(text: Result, graph: Result) -> Result:
    """Facts that settle nothing never change what the text has settled."""
    has_text = bool(text.evidence)
    if graph.verdict == _OPEN:
        if text.verdict != _OPEN:
            return text
        reason = f"{text.reason} {graph.reason}" if has_text else graph.reason
        quotes = text.evidence + graph.evidence
        unsure = replace(text, confidence=min(text.confidence, graph.confidence), reason=reason, evidence=quotes)
        return replace(unsure, probability=graph.probability, paths=graph.paths)
    if text.verdict == _OPEN:
        quotes = graph.evidence + text.evidence
        return replace(
            text,
            verdict=graph.verdict,
            confidence=graph.confidence,
            reason=graph.reason,
            evidence=quotes,
            marks=graph.marks,
        )
    # The deciding quotes of both come before the rest.
    quotes = tuple(sorted(text.evidence + graph.evidence, key=lambda quote: quote.stance == Stance.NEUTRAL))
    if text.verdict in (graph.verdict, Verdict.DISPUTED):
        confidence = max(text.confidence, graph.confidence) if text.verdict == graph.verdict else text.confidence
        return replace(text, confidence=confidence, reason=f"{text.reason} {graph.reason}", evidence=quotes)
    reason = f"Sources disagree. Text: {text.reason} Facts: {graph.reason}"
    confidence = round(text.confidence * graph.confidence, 3)
    return replace(text, verdict=Verdict.DISPUTED, confidence=confidence, reason=reason, evidence=quotes)
