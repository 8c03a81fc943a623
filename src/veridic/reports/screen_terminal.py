"""Screenings, and the type head's confusion matrix, at a terminal."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from veridic.records import Rejected, Report, Span
from veridic.reports import screen_wording as wording
from veridic.reports.terminal import plain, render, render_report, styled_line
from veridic.reports.terminal_layout import Indented
from veridic.reports.untrusted import one_line
from veridic.reports.wording import percent
from veridic.screen.screening import Screening

_BANDS = {"low": "bold dark_orange", "middling": "bold", "high": "bold cyan"}  # red and green belong to verdicts
_STRONG = 0.6
_NAMED_WORDS = 8


def render_screening(screening: Screening, checked: Report | Rejected | None = None) -> RenderableType:
    title = _marked(wording.name(screening), wording.weighted(screening, "title"))
    origin = Text(one_line(", ".join(wording.origin(screening))), "dim")
    if screening.reliability is None:
        head = Text.assemble((f"NOT SCREENED, {wording.STATUSES[screening.status]}", "bold magenta"), "  ", title)
        lines = [Text(one_line(screening.note)), origin]
    else:
        score = f"Reliability by style {percent(screening.reliability)}", _BANDS[wording.band(screening.reliability)]
        head = Text.assemble(score, "  ", title)
        words = list(dict.fromkeys(highlight.word for highlight in screening.highlights))[:_NAMED_WORDS]
        lines = [
            Text(one_line(wording.likely_types(screening))),
            _marked(*wording.excerpt(screening)),
            Text(one_line(f"Drew attention: {', '.join(words) or 'no word'}. {wording.coverage(screening)}"), "dim"),
            origin,
        ]
    parts: list[RenderableType] = [Indented(head), Indented(Text("\n").join(filter(None, lines)), 2), ""]
    if checked:
        report = render_report(checked) if isinstance(checked, Report) else render(checked)
        parts += [
            Indented(Text("Checked against your documents. Style plays no part in these verdicts.", "italic"), 2),
            "",
            report,
        ]
    return Group(*parts)


def _marked(text: str, marks: list[tuple[Span, float]]) -> Text:
    styled = ((span, "bold reverse" if weight >= _STRONG else "bold underline") for span, weight in marks)
    return styled_line(text, styled)


def render_confusion(confusion: Mapping[str, Mapping[str, int]]) -> RenderableType:
    named = list(next(iter(confusion.values())))
    columns = (Column(plain(name), justify="right", overflow="fold") for name in named)
    table = Table("label \\ named", *columns, box=None, title="\nTypes, by style", title_justify="left")
    for label, counts in confusion.items():
        total = sum(counts.values())
        table.add_row(plain(label), *(_cell(counts[name], total, name == label) for name in named))
    return Indented(table)


def _cell(count: int, total: int, is_right: bool) -> Text:
    shade = "░▒▓█"[min(3, 4 * count // total)]
    return Text(f"{count:,} {shade}", "bold" if is_right else "") if count else Text("·  ", "dim")
