"""Markdown, in which a document's own words, Markdown or not, stay text."""

import re
from collections.abc import Iterator, Sequence

from veridic.records import Evidence, Report, Result
from veridic.reports import attention, findings, wording
from veridic.reports.findings import Finding
from veridic.reports.untrusted import one_line, printable, web_link

# CommonMark's inline signs; GitHub's tables, maths, mentions and bare links; and what opens a list or underlines.
_SIGNS = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=[/a-z])|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def as_markdown(reports: Sequence[Report]) -> str:
    several = len(reports) != 1
    blocks = [f"# {wording.page_title(reports)}", _summary(reports)] if several else []
    for report in reports:
        blocks += _report(report, "##" if several else "#")
    return "\n\n".join(filter(None, [*blocks, "---", f"*{wording.SCOPE}*"])) + "\n"


def _summary(reports: Sequence[Report]) -> str:
    counts = findings.tally(reports)
    tallied = " · ".join(wording.tallied(outcome, count) for outcome, count in counts.items())
    return "\n\n".join(filter(None, (f"**{wording.headline(counts)}** {wording.notes(reports)}".strip(), tallied)))


def _report(report: Report, level: str) -> Iterator[str]:
    yield f"{level} {_escaped(wording.title(report))}"
    yield ", ".join(_link(part, part) for part in wording.origin(report))
    yield _summary([report])
    yield _marked_text(report)
    for outcome, group in findings.by_outcome(report).items():
        yield f"{level}# {outcome.sign} {outcome.name.capitalize()}"
        for finding in group:
            yield from _finding(finding, f"{level}##")
    if report.skipped:
        yield f"{level}# Skipped"
        yield "\n".join(
            f"- {wording.SKIPS[each.reason].capitalize()}: {_escaped(each.text)}" for each in report.skipped
        )


def _marked_text(report: Report) -> str:
    text = "".join(
        f"[{label.outcome.sign}{label.number} {one_line(piece)}]" if isinstance(label, Finding) else printable(piece)
        for piece, label in findings.pieces(report)
    )
    return "\n".join(f"> {line}  " if line else ">" for line in map(_escaped, text.strip().splitlines()))


def _finding(finding: Finding, level: str) -> Iterator[str]:
    yield f"{level} {finding.outcome.sign}{finding.number} {_escaped(finding.claim)}"
    if finding.own_id:
        yield f"Id: {_escaped(finding.own_id)}"
    if finding.is_reworded:
        yield f"As written: {_escaped(finding.written)}"
    result = finding.result
    if isinstance(result, Result):
        verdict = f"**{finding.outcome.name.capitalize()}** ({wording.certainty(result)})."
        yield f"{verdict} {_escaped(result.reason)}"
        yield from _grounds(result)
    else:
        yield _escaped(result.error)


def _grounds(result: Result) -> Iterator[str]:
    sides = {wording.STANCES[stance]: list(map(_quote, side)) for stance, side in findings.quotes(result).items()}
    if len(sides) > 1:
        rows = (sides, ["---"] * len(sides), map(" ".join, sides.values()))
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    else:
        yield from (f"> {name}: {quote}" for name, side in sides.items() for quote in side)
    for check in result.fact_checks:
        rated = _escaped(f"{wording.ruling(check)} “{check.claim}”")
        yield f"**{wording.kinship(check)}.** {rated} ({_link(wording.check_citation(check), check.url)})"
    if prediction := wording.prediction(result):
        yield f"**{wording.PREDICTED}.** {prediction}"
    if result.paths:
        yield f"{attention.paths_caption(result.paths)}:"
        yield "\n".join(
            f"- {path.weight:.0%} {_escaped(wording.route(path))}" for path in attention.weightiest(result.paths)
        )


def _quote(evidence: Evidence) -> str:
    return f"“{_escaped(evidence.text)}” ({_link(wording.citation(evidence), evidence.url)})"


def _link(words: str, url: str | None) -> str:
    address = web_link(url)
    return f"[{_escaped(words)}](<{address.replace('&', '&amp;')}>)" if address else _escaped(words)


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _SIGNS.sub(r"\\\g<0>", one_line(text)))
