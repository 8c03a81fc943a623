"""Results and reports for a person at a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from veridic.records import Evidence, Rejected, Report, Result, Skipped, Span, Stance
from veridic.reports import findings, wording
from veridic.reports.findings import Finding
from veridic.reports.spans import cut
from veridic.reports.terminal_drawings import draw_heat, draw_paths
from veridic.reports.terminal_layout import Indented
from veridic.reports.untrusted import one_line, printable

_COLOURS = {
    findings.REFUTED: "red",
    findings.DISPUTED: "blue",
    findings.UNSETTLED: "yellow",
    findings.NOT_CHECKED: "magenta",
    findings.SUPPORTED: "green",
}
_NARROWEST_PAIR = 64  # columns, for two quotes side by side


def plain(text: object, style: str = "") -> Text:
    """Text from a user or a file: never read as markup, and unable to steer the terminal."""
    return Text(printable(text), style)


def render(result: Result | Rejected, *, numbered: bool = False) -> RenderableType:
    prefix = plain(f"[{result.id}] " if numbered else "", "dim")
    verdict = _verdict(findings.outcome_of(result))
    if isinstance(result, Rejected):
        return Group(Indented(Text.assemble(prefix, verdict, "  ", plain(result.error))), "")
    confidence = (f" ({wording.percent(result.confidence)})", "dim")
    head = Text.assemble(prefix, verdict, confidence, "  ", _marked(result.claim, result.marks))
    return Group(Indented(head), *_grounds(result, side_by_side=False), *([""] if numbered else []))


def render_report(report: Report) -> RenderableType:
    """The summary comes last, where the terminal stops scrolling."""
    groups = findings.by_outcome(report)
    supported = groups.pop(findings.SUPPORTED, [])
    repeats = [each for each in supported if each.checked and any(map(wording.is_repeat, each.checked.fact_checks))]
    sections: dict[str, list[RenderableType]] = {
        "Problems, worst first": [_finding(finding) for group in groups.values() for finding in group],
        "Supported, and fact-checked before": [_finding(finding) for finding in repeats],
        "Skipped": [_skipped(skipped) for skipped in report.skipped],
    }
    parts: list[RenderableType] = [Indented(_heading(report)), "", Indented(_marked_text(report), 2)]
    for name, entries in sections.items():
        if entries:
            parts += ["", Text(name, "bold underline"), *entries]
    return Group(*parts, "", *map(Indented, _summary(report)), "")


def _heading(report: Report) -> Text:
    origin = ", ".join(wording.origin(report))
    return Text.assemble((one_line(wording.title(report)), "bold"), (f"  {one_line(origin)}" if origin else "", "dim"))


def _marked_text(report: Report) -> Group:
    text = Text()
    for piece, label in findings.pieces(report):
        if isinstance(label, Finding):
            colour = _COLOURS[label.outcome]
            text.append(f"[{label.outcome.sign}{label.number} ", f"bold {colour}")
            text.append(one_line(piece), "" if label.outcome is findings.SUPPORTED else colour)
            text.append("]", f"bold {colour}")
        else:
            text.append(printable(piece), "dim" if label else "")
    text.rstrip()
    return Group(*text.split())  # rich takes far longer over one text with thousands of styles


def _finding(finding: Finding) -> Group:
    head = Text.assemble("\n", (f"{finding.outcome.sign}{finding.number} ", "bold"), _verdict(finding.outcome))
    result = finding.result
    if isinstance(result, Result):
        head.append(f" ({wording.certainty(result)})", "dim")
    if finding.own_id:
        head.append(f"  id {one_line(finding.own_id)}", "dim")
    if isinstance(result, Rejected):
        return Group(Indented(head), Indented(_marked(finding.claim), 2), Indented(_marked(result.error), 2))
    claim = Indented(_marked(result.claim, result.marks), 2)
    written = [Indented(Text(f"As written: {one_line(finding.written)}", "dim"), 2)] if finding.is_reworded else []
    return Group(Indented(head), claim, *written, *_grounds(result, side_by_side=True))


def _grounds(result: Result, *, side_by_side: bool) -> Iterator[RenderableType]:
    yield Indented(_marked(result.reason), 2)
    quotes = findings.quotes(result)
    opposed = len(quotes) > 1
    sides = [Text("\n").join(_quote(evidence, opposed) for evidence in side) for side in quotes.values()]
    if opposed and side_by_side:
        yield Indented(_SideBySide(sides), 4)
    else:
        yield from (Indented(side, 4) for side in sides)
    for check in result.fact_checks:
        yield Indented(Text.assemble((f"{wording.kinship(check)}: ", "bold"), one_line(wording.ruling(check))), 2)
        yield Indented(_cited(Text(f'"{one_line(check.claim)}"'), wording.check_citation(check)), 4)
    if prediction := wording.prediction(result):
        yield Indented(Text.assemble((f"{wording.PREDICTED}. ", "bold"), prediction), 2)
    if result.paths:
        yield Indented(draw_paths(result.paths), 4)
    if result.attention and result.attention.evidence:
        yield Indented(draw_heat(result.attention), 2)


@dataclass(frozen=True)
class _SideBySide:
    sides: list[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table = Table.grid(*(Column(ratio=1, overflow="fold") for _ in self.sides), padding=(0, 3), expand=True)
        table.add_row(*self.sides)
        yield table if options.max_width >= _NARROWEST_PAIR else Group(*self.sides)


def _quote(evidence: Evidence, opposed: bool) -> Text:
    lead = f"{wording.STANCES[evidence.stance]}: " if opposed or evidence.stance == Stance.NEUTRAL else ""
    quote = Text.assemble((lead, "dim"), '"', _marked(evidence.text, evidence.marks), '"')
    return _cited(quote, wording.citation(evidence))


def _cited(quote: Text, citation: str) -> Text:
    return Text.assemble(quote, "\n", (one_line(citation), "cyan"))


def _skipped(skipped: Skipped) -> Indented:
    why = f"{wording.SKIPS[skipped.reason].capitalize()}: "
    return Indented(Text.assemble((why, "dim"), one_line(skipped.text)), 2)


def _summary(report: Report) -> Iterator[Text]:
    counts = findings.tally([report])
    yield Text.assemble((wording.headline(counts), "bold"), f" {wording.notes([report])}".rstrip())
    if counts:
        yield Text("   ").join(Text(wording.tallied(each, count), _COLOURS[each]) for each, count in counts.items())
    yield Text(wording.SCOPE, "dim")


def _verdict(outcome: findings.Outcome) -> Text:
    return Text(outcome.name.upper(), f"bold {_COLOURS[outcome]}")


def _marked(text: str, marks: tuple[Span, ...] = ()) -> Text:
    return styled_line(text, ((span, "bold underline") for span in marks))


def styled_line(text: str, styled: Iterable[tuple[Span, str]]) -> Text:
    """On one line, so that a document cannot pass its words off as a verdict."""
    return Text.assemble(*((printable(piece).replace("\n", " "), style or "") for piece, style in cut(text, styled)))
