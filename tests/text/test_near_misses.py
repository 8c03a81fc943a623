"""Evidence that says nearly what the claim does, but of something else."""

import pytest

import veridic
from veridic import Claim
from veridic.records import Document, Sentence
from veridic.text.judge import Judge
from veridic.text.literals import unmatched_literal
from veridic.text.retrieval import Candidate


def against(save, **files):
    library = veridic.Library.in_memory()
    library.add(*(save(f"{name}.md", text) for name, text in files.items()))
    return veridic.Checker(library)


@pytest.mark.parametrize(
    ("claim", "passage", "unmatched"),
    [
        ("It raises QueueFull.", ["It raises QueueEmpty.", "QueueFull is for writers."], "QueueFull"),
        ("Tideway raises QueueFull.", ["It is raised when there is no room.", "QueueFull is for writers."], None),
        ("Set max_depth to 3.", ["Set the max depth to 3."], None),
        ("Set max_depth to 3.", ["Set max_depth_limit to 3."], "max_depth"),
        ("Pass --dry-run first.", ["Pass --dry first."], "--dry-run"),
        ("Read the .state attribute.", ["The state is in the .status attribute."], ".state"),
        ("Read job.state for it.", ["The state attribute has it."], None),
        ("Logs go to ~/.tide/logs.", ["Logs go to ~/.tide/var/logs."], "~/.tide/logs"),
        ("Logs go to ~/.tide/logs.", ["Logs are kept in ~/.tide/logs/."], None),
        ("Call flush() last.", ["Call close() last."], "flush"),
        ("McAllister won 3.5 points in the U.S.", ["He won."], None),
    ],
)
def test_names_in_code_must_match(claim, passage, unmatched):
    sentences = tuple(Sentence(text, line) for line, text in enumerate(passage))
    document = Document(source="notes", title="Notes", sentences=sentences)
    assert unmatched_literal(claim, [Candidate(document, sentences[0], passage[0], 1, 1, passage[0])]) == unmatched


@pytest.mark.parametrize(("name", "is_supported"), [("QueueClosedError", True), ("QueueError", False)])
def test_an_answer_with_another_name_in_code_is_not_supported(name, is_supported):
    sentence = "Calling put() on a queue that has been shut down raises {} at once."
    report = veridic.Checker().check_answer(sentence.format(name), [sentence.format("QueueClosedError")])
    assert (report.verdict == "supported") == is_supported


@pytest.mark.parametrize(("mode", "is_supported"), [("mirroring", True), ("archiving", False)])
def test_a_list_item_lends_nothing_to_its_neighbour(save, mode, is_supported):
    modes = (
        "# Backup modes\n\n- Mirroring: the tool copies each file to the second disk and deletes stale copies.\n"
        "- Archiving: the tool packs each file into a dated bundle on the second disk.\n"
    )
    claim = f"With {mode}, the tool copies each file to the second disk and deletes stale copies."
    assert (against(save, modes=modes).check(claim).verdict == "supported") == is_supported


def test_only_the_named_item_of_a_list_is_read(save):
    prices = "# Prices\n\n- Adult ticket: $12\n- Child ticket: $5\n\nA ticket is good for a day.\n"
    quotes = [quote.text for quote in against(save, prices=prices).check("A child ticket costs $12.").evidence]
    assert sorted(quotes) == ["A ticket is good for a day.", "Child ticket: $5"]


def test_only_the_named_row_of_a_table_is_read(save):
    table = "# Otley Oven\n\n| Size | Width |\n|---|---|\n| Compact | 45 cm |\n| Family | 90 cm |\n"
    result = against(save, oven=table).check("The Compact Otley Oven has a width of 90 cm.")
    assert (result.verdict, [quote.text for quote in result.evidence]) == ("refuted", ["Size: Compact; Width: 45 cm."])


def test_another_occasion_is_no_dispute(save):
    checker = against(
        save,
        first="# First Hallam Fair\n\nThe first Hallam Fair was held at Dyer's Green in 1921.",
        second="# Second Hallam Fair\n\nThe second Hallam Fair was held at Dyer's Green in 1924.",
    )
    assert checker.check("The first Hallam Fair was held in 1921.").verdict == "supported"


def test_the_topic_says_which_one_a_claim_means(save):
    checker = against(
        save,
        orla="# Orla Tower\n\nOrla Tower is closed to visitors.",
        brant="# Brant Tower\n\nThe tower is open to visitors.",
    )
    verdicts = [checker.check(Claim("The tower is open to visitors.", topic=t)).verdict for t in ("Orla", "Brant")]
    assert verdicts == ["refuted", "supported"]


def test_a_judge_that_remembers_gives_the_same_answers():
    judge, one, other = Judge(), ("It rains.", "It is raining."), ("It rains.", "The sky is clear.")
    remembering = judge.remembering()
    remembering([one])
    before = judge.encoder.seconds
    again = remembering([one, one]).logits
    assert judge.encoder.seconds == before
    assert again[0].tolist() == remembering([other, one]).logits[1].tolist() == judge([one]).logits[0].tolist()
