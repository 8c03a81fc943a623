import re
import subprocess
import sys
from dataclasses import replace

import pytest
from rich.console import Console

from veridic.cli.check import EXAMPLE
from veridic.records import Evidence, Result, Stance, Verdict
from veridic.reports.terminal import render, render_report
from veridic.reports.wording import nearby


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


def drawn(renderable, width=200):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(renderable)
    return captured.get()


def test_the_text_is_marked_without_colour(report):
    shown = drawn(render_report(report))
    assert "since 1987], and [✗2 it carries cars.] [✗3 The crossing takes 35 minutes.] It is the loveliest" in shown
    assert "[!7 Le phare est fermé le lundi.]" in shown
    assert "\r" not in shown
    assert "\ufffd" not in shown


def test_problems_go_by_severity_and_then_importance(report):
    shown = drawn(render_report(report))
    assert re.findall(r"^(.\d) [A-Z]{3}", shown, re.MULTILINE) == ["✗3", "✗2", "≠4", "?6", "?5", "!7"]
    for part in (
        "REFUTED (high confidence, 92%)",
        "As written: it carries cars.",
        "An opinion: It is the loveliest trip that I know.",
        "The sources contradict 2 of 7 claims. 1 claim fact-checked before. 4 passages skipped.",
        "not about the world",
    ):
        assert part in shown


@pytest.mark.parametrize(("width", "together"), [(100, True), (50, False)])
def test_disagreeing_sources_stand_side_by_side_where_they_fit(report, width, together):
    shown = drawn(render_report(report), width)
    assert bool(re.search("Supports: .*Refutes: ", shown)) == together
    assert "1872" in shown


def test_a_supported_claim_still_shows_an_earlier_fact_check(report):
    claim = replace(report.claims[0], fact_checks=report.claims[5].fact_checks)
    shown = drawn(render_report(replace(report, claims=(claim,))))
    for part in ("Coast Check gave the rating “False”", "Puffins have abandoned", "https://example.org/puffins"):
        assert part in shown


def test_a_prediction_is_called_one_and_its_paths_are_drawn(report):
    shown = drawn(render(report.claims[4]))
    assert re.search(r"A prediction, not a record\..* 83%", shown)
    assert "██████···· 62% Ada Voss ─educated at→ Sallis Academy ─located in→ Port Sallis" in shown
    assert "███······· 30% Ada Voss ←child─ Piet Voss" in shown


def test_attention_names_each_words_hottest_cells(report):
    assert re.search(r"35 +▓▓ 50 +▒▒ minutes +░░ takes", drawn(render(report.claims[2])))


def test_no_field_of_a_report_steers_the_terminal(saying):
    shown = drawn(render_report(saying("[/red] :cat: \x1b[2J\x9b\u202e\ud800")))
    assert not set(shown) & set("\x1b\x9b\u202e\ud800🐈")
    assert "[/red] :cat:" in shown


def test_a_text_with_no_claims_is_not_called_supported(report):
    shown = drawn(render_report(replace(report, claims=(), verdict=None)))
    assert "No claim was checked." in shown
    assert "Problems" not in shown


def test_the_terminal_does_not_load_the_page_templates():
    program = "import sys, veridic.reports.terminal; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("width", [30, 100])
def test_no_line_ends_in_a_space(report, width):
    shown = "".join(drawn(each, width) for each in (render_report(report), *map(render, report.claims)))
    assert " \n" not in shown


def test_a_prediction_that_the_reason_gives_is_not_repeated(report):
    result = replace(report.claims[4], reason="The other facts give it a chance of 83%: a prediction, not a record.")
    assert drawn(render(result)).count("83%") == 1


def test_an_example_is_cited_by_its_name_wherever_the_package_lies(monkeypatch):
    monkeypatch.chdir(EXAMPLE.parents[2])
    assert nearby(str(EXAMPLE.resolve() / "ferry.md")) == "ferry.md"
