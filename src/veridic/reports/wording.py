"""The words that every format uses for the same thing."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from veridic.library.folder import UPLOADS
from veridic.records import Evidence, FactCheck, GraphPath, Report, Result, Skip, Stance
from veridic.reports.findings import DISPUTED, NOT_CHECKED, REFUTED, SUPPORTED, UNSETTLED, Outcome
from veridic.reports.ruling import Ruled

SCOPE = "A verdict is about the sources that were searched, not about the world. Read the quotes before you rely on it."
RULED = "a person's verdict"
PREDICTED = "A prediction, not a record"
STANCES = {Stance.SUPPORTS: "Supports", Stance.REFUTES: "Refutes", Stance.NEUTRAL: "Nearest"}
SKIPS = {
    Skip.OPINION: "an opinion",
    Skip.QUESTION: "a question",
    Skip.GREETING: "a greeting",
    Skip.REFUSAL: "a refusal",
    Skip.HEADING: "a heading",
    Skip.CODE: "code",
    Skip.BELOW_TOP: "a lesser claim, left out on request",
}
_PACKAGE = Path(__file__).resolve().parents[1]  # which holds the example documents
_CONFIDENCE_FLOORS = ((0.9, "high"), (0.7, "moderate"), (0.0, "low"))
_REPEATS_FROM = 0.5  # a fact-check's score
_HEADLINES = {
    REFUTED: "The sources contradict {}.",
    DISPUTED: "The sources disagree on {}.",
    UNSETTLED: "The sources do not settle {}.",
    NOT_CHECKED: "Veridic could not check {}.",
    SUPPORTED: "The sources support {}.",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """No model is certain, so no chance is shown as 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def confidence_level(confidence: float) -> str:
    return next((level for floor, level in _CONFIDENCE_FLOORS if round(confidence, 2) >= floor), "low")


def confidence(chance: float) -> str:
    return f"{confidence_level(chance)} confidence, {percent(chance)}"


def certainty(result: Result) -> str:
    return RULED if isinstance(result, Ruled) else confidence(result.confidence)


def headline(counts: Mapping[Outcome, int]) -> str:
    """The worst that was found, in a sentence."""
    if not counts:
        return "No claim was checked."
    (worst, count), total = next(iter(counts.items())), sum(counts.values())
    whole = {1: "the one claim", 2: "both claims"}.get(total, f"all {total:,} claims")
    return _HEADLINES[worst].format(whole if count == total else f"{count:,} of {total:,} claims")


def tallied(outcome: Outcome, count: int) -> str:
    return f"{outcome.sign} {outcome.name.capitalize()}: {count:,}"


def notes(reports: Sequence[Report]) -> str:
    """What a tally of verdicts does not show."""
    reasons = [skipped.reason for report in reports for skipped in report.skipped]
    lesser = reasons.count(Skip.BELOW_TOP)
    results = [claim for report in reports for claim in report.claims if isinstance(claim, Result)]
    parts = (
        (sum(isinstance(result, Ruled) for result in results), "verdict", "given by a person"),
        (sum(any(map(is_repeat, result.fact_checks)) for result in results), "claim", "fact-checked before"),
        (lesser, "lesser claim", "left out on request"),
        (len(reasons) - lesser, "passage", "skipped"),
    )
    return " ".join(f"{counted(count, noun)} {fate}." for count, noun, fate in parts if count)


def title(report: Report) -> str:
    named = report.title or report.url or nearby(report.source or "")
    return named or ("Checked text" if report.id is None else f"Text {report.id}")


def page_title(reports: Sequence[Report]) -> str:
    return title(reports[0]) if len(reports) == 1 else f"{counted(len(reports), 'text')} checked"


def origin(report: Report) -> list[str]:
    """What identifies a report, beyond its title."""
    own_id = None if report.id is None or title(report) == f"Text {report.id}" else f"id {report.id}"
    parts = (own_id, report.date, report.url or nearby(report.source or ""))
    return [part for part in parts if part and part != title(report)]


def place(evidence: Evidence) -> str:
    return f"{evidence.title}#{evidence.section}" if evidence.section else evidence.title


def citation(evidence: Evidence) -> str:
    return ", ".join(filter(None, (place(evidence), *whereabouts(evidence), evidence.url or nearby(evidence.source))))


def whereabouts(evidence: Evidence) -> list[str]:
    return [part for part in (evidence.page and f"page {evidence.page}", evidence.date) if part]


def nearby(source: str) -> str:
    """A whole path would drown the quote, and tell a reader about the machine. The JSON has it."""
    file = Path(source)
    if not file.is_absolute():
        return source
    is_near = file.is_relative_to(Path.cwd()) and not (UPLOADS in file.parts or file.is_relative_to(_PACKAGE))
    return str(file.relative_to(Path.cwd())) if is_near else file.name


def is_repeat(check: FactCheck) -> bool:
    return check.score >= _REPEATS_FROM


def kinship(check: FactCheck) -> str:
    return "Fact-checked before" if is_repeat(check) else "A related fact-check"


def ruling(check: FactCheck) -> str:
    """It leads in to the claim that was rated, which may differ from ours in a way that matters."""
    who = check.publisher or "An unnamed publisher"
    return f"{who} gave the rating “{check.rating}” to" if check.rating else f"{who} looked into"


def check_citation(check: FactCheck) -> str:
    return ", ".join(filter(None, (check.title, check.date, check.url or nearby(check.source))))


def prediction(result: Result) -> str | None:
    """Unless the reason gives it, as it does where no fact settles the claim."""
    if result.probability is None or PREDICTED.lower() in result.reason.lower():
        return None
    return f"From patterns in the graph, the chance of this link is {percent(result.probability)}."


def route(path: GraphPath) -> str:
    """Each arrow points the way that its fact reads."""
    return path.start + "".join(
        f" ─{edge.relation}→ {edge.entity}" if edge.forward else f" ←{edge.relation}─ {edge.entity}"
        for edge in path.edges
    )
