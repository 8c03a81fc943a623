"""A document's claims, once checked, as one report."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from veridic.claims.article import Manuscript, article_of
from veridic.claims.found import Assertion, Outline
from veridic.records import Rejected, Report, Result, Skip, Skipped, Verdict

_WORST_FIRST = (Verdict.REFUTED, Verdict.DISPUTED, Verdict.NOT_ENOUGH_EVIDENCE, Verdict.SUPPORTED)


def shortened(outline: Outline, top: int | None) -> Outline:
    """Only the claims that matter most. The rest are listed as skipped."""
    if top is None:
        return outline
    if top < 1:
        raise ValueError(f"top is {top}, which would check nothing. Give 1 or more, or None for every claim.")
    ranked = sorted(outline.assertions, key=lambda assertion: -assertion.importance)
    left_out = [Skipped(assertion.text, assertion.span, Skip.BELOW_TOP) for assertion in ranked[top:]]
    kept = sorted(ranked[:top], key=lambda assertion: assertion.span)
    return Outline(tuple(kept), tuple(sorted([*outline.skipped, *left_out], key=lambda skipped: skipped.span)))


def placed(assertion: Assertion, result: Result | Rejected) -> Result | Rejected:
    if isinstance(result, Rejected):
        return replace(result, span=assertion.span)
    return replace(result, span=assertion.span, importance=round(assertion.importance, 3))


def summarise(
    article: Manuscript, outline: Outline, results: Iterable[Result | Rejected], report_id: int | str | None = None
) -> Report:
    claims = tuple(placed(*pair) for pair in zip(outline.assertions, results, strict=True))
    skipped = tuple(outline.skipped)
    verdict = overall(claims, skipped)
    return Report(
        report_id, article.title, article.source, article.url, article.date, article.text, verdict, claims, skipped
    )


def overall(claims: Sequence[Result | Rejected], skipped: Sequence[Skipped] = ()) -> Verdict | None:
    """The worst verdict. A claim that was not checked is not supported."""
    verdicts = {claim.verdict if isinstance(claim, Result) else Verdict.NOT_ENOUGH_EVIDENCE for claim in claims}
    if any(each.reason == Skip.BELOW_TOP for each in skipped):
        verdicts.add(Verdict.NOT_ENOUGH_EVIDENCE)
    return next((verdict for verdict in _WORST_FIRST if verdict in verdicts), None)


def of_claims(results: Sequence[Result | Rejected]) -> Report:
    """Claims that came bare, as a report whose text has one on each line."""
    lines = [result.claim or "(no claim)" for result in results]
    ends = accumulate(len(line) + 1 for line in lines)
    claims = tuple(
        replace(result, span=(end - len(line) - 1, end - 1))
        for result, line, end in zip(results, lines, ends, strict=True)
    )
    return Report(None, None, None, None, None, "\n".join(lines), overall(claims), claims, ())


def described(article: Manuscript, title: str | None, date: object) -> Manuscript:
    """With the title and the date that the user gives, in place of its own."""
    given = article_of("", title=title, date=date)
    return replace(article, title=given.title or article.title, date=given.date or article.date)
