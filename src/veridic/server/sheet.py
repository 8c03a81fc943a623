"""A checker's work on one text. The browser keeps it, and sends it here to be shown or exported."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import BaseModel, FailFast, model_validator

from veridic.claims.article import Manuscript
from veridic.claims.finder import Outline
from veridic.claims.summary import of_claims, overall, summarise
from veridic.records import Rejected, Report, Result
from veridic.reports.json_lines import json_line
from veridic.reports.ruling import Ruling, ruled

_WAITING = "This claim has not been checked yet."


class Entry(BaseModel):
    result: Result | Rejected
    ruling: Ruling | None = None
    waiting: bool = False
    importance: float | None = None
    topic: str | None = None  # to be sent with the claim, as in the check of a whole document

    @model_validator(mode="after")
    def _rules_on_what_is_there(self) -> Self:
        if self.ruling is None:
            return self
        if isinstance(self.result, Rejected) or self.ruling.quote not in (None, *range(len(self.result.evidence))):
            raise ValueError("a ruling needs a result, and can name only one of its quotes")
        return self

    @property
    def outcome(self) -> Result | Rejected:
        return ruled(self.result, self.ruling) if self.ruling and isinstance(self.result, Result) else self.result


Entries = Annotated[list[Entry], FailFast()]


class Sheet(BaseModel):
    format: Literal[1] = 1
    report: Report  # without its claims, which are the entries
    entries: Entries

    def as_report(self) -> Report:
        claims = tuple(entry.outcome for entry in self.entries)
        return replace(self.report, claims=claims, verdict=overall(claims, self.report.skipped))


def sheet_for_claim(claim: str) -> Sheet:
    return _unchecked(of_claims([Rejected(1, claim, _WAITING)]), [(None, None)])


def sheet_for_article(article: Manuscript, outline: Outline) -> Sheet:
    waiting = (Rejected(number, each.text, _WAITING) for number, each in enumerate(outline.assertions, 1))
    settings = ((round(each.importance, 3), each.topic) for each in outline.assertions)
    return _unchecked(summarise(article, outline, waiting), settings)


def _unchecked(report: Report, settings: Iterable[tuple[float | None, str | None]]) -> Sheet:
    entries = [
        Entry(result=claim, waiting=True, importance=importance, topic=topic)
        for claim, (importance, topic) in zip(report.claims, settings, strict=True)
    ]
    return Sheet(report=replace(report, claims=(), verdict=None), entries=entries)


def corrections(entries: Iterable[Entry]) -> Iterator[str]:
    """Rows for `veridic train reader`. It learns from a claim beside a sentence, so support or refutation that rests
    on no quote has no row."""
    for entry in entries:
        result, ruling = entry.result, entry.ruling
        if not ruling or not isinstance(result, Result):
            continue
        quote = None if ruling.quote is None else result.evidence[ruling.quote]
        if quote or ruling.verdict == "not_enough_evidence":
            grounds = {"evidence": quote.text, "title": quote.title} if quote else {}
            row = {"format": 1, "claim": result.claim, "label": ruling.verdict, **grounds}
            yield json_line(row | {"note": ruling.note, "automatic_verdict": result.verdict}) + "\n"
