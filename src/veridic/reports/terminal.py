"""Results for a person at a terminal."""

import re
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from veridic.records import Evidence, Rejected, Result, Span, Stance, Verdict

_STYLES = {
    Verdict.DISPUTED: "bold blue",
    Verdict.SUPPORTED: "bold green",
    Verdict.REFUTED: "bold red",
    Verdict.NOT_ENOUGH_EVIDENCE: "bold yellow",
}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object, style: str = "") -> Text:
    """Text from a user or a file: never read as markup, and unable to steer the terminal."""
    return Text(_CONTROLS.sub("\ufffd", str(text)), style)


def render(result: Result | Rejected, *, numbered: bool = False) -> RenderableType:
    prefix = plain(f"[{result.id}] " if numbered else "", "dim")
    if isinstance(result, Rejected):
        return Text.assemble(prefix, ("NOT CHECKED", "bold magenta"), "  ", plain(result.error), "\n")
    verdict = (result.verdict.replace("_", " ").upper(), _STYLES[result.verdict])
    confidence = (f" ({min(result.confidence, 0.99):.0%})", "dim")
    lines: list[RenderableType] = [
        Text.assemble(prefix, verdict, confidence, "  ", _marked(result.claim, result.marks)),
        Padding(plain(result.reason), (0, 0, 0, 2), expand=False),
    ]
    deciding = [evidence for evidence in result.evidence if evidence.stance != Stance.NEUTRAL]
    opposed = len({evidence.stance for evidence in deciding}) > 1
    for evidence in deciding or result.evidence[:1]:
        lead = "Nearest: " if not deciding else f"{evidence.stance.capitalize()}: " if opposed else ""
        quote = Text.assemble((lead, "dim"), '"', _marked(evidence.text, evidence.marks), '"')
        lines.append(Padding(Text("\n").join([quote, plain(_citation(evidence), "cyan")]), (0, 0, 0, 4), expand=False))
    return Group(*lines, *([""] if numbered else []))


def _marked(text: str, marks: tuple[Span, ...]) -> Text:
    marked = plain(text)
    for start, end in marks:
        marked.stylize("bold underline", start, end)
    return marked


def _citation(evidence: Evidence) -> str:
    place = f"{evidence.title}#{evidence.section}" if evidence.section else evidence.title
    page = f"page {evidence.page}" if evidence.page else None
    return ", ".join(filter(None, (place, page, evidence.date, evidence.url or _nearby(Path(evidence.source)))))


def _nearby(file: Path) -> str:
    """A whole path would drown the quote, and --json has it."""
    return str(file.relative_to(Path.cwd())) if file.is_relative_to(Path.cwd()) else file.name
