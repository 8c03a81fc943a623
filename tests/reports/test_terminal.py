from rich.console import Console

from veridic.records import Evidence, Result, Stance, Verdict
from veridic.reports.terminal import render


def test_a_documents_text_stays_text():
    text = "[red]Sold[/red] \x1b]0;title\x07 out."
    quote = Evidence("a.pdf", None, "Mill", "Wheel", 0, 12, None, "2020", text, Stance.SUPPORTS, 0.9, ())
    console = Console(width=200, color_system=None)
    with console.capture() as captured:
        console.print(render(Result(1, "[bold]x", Verdict.SUPPORTED, 0.9, "Why.", (quote,), ())))
    shown = captured.get()
    assert "\x1b" not in shown
    for part in ("SUPPORTED (90%)  [bold]x", "[red]Sold[/red]", "Mill#Wheel, page 12, 2020, a.pdf"):
        assert part in shown
