import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.claims.article import article_of
from veridic.claims.finder import ClaimFinder
from veridic.records import Skip

PIECES = [
    *("The K2 weighs 15 kg and costs $1,450.", "Ann Miller, a baker, sells rye, oats and barley.", "It includes:"),
    *("Yes", "No, ", "Why?", "if:", " or", "last year", "He", "Note: ", "1.", '"', "(", "cafe\u0301", "\ufb01", "😀"),
    *("\n", "\r\n", "\n\n", "\r", " ", "\t", "\n- ", "\n  - ", "\n1. ", "\n• ", "\n# ", "\n> ", "\n```\n", "well-\n"),
    *("**", "`", "~~", "[a](b)", "![a b](c)", "[1]", "<b>", "<!-- hid -->", "&amp;", "\\", "\0", "\u200b", "\u2028"),
    *("She", "that year", "a_b.c()", "(Source: a.md)", "Sources:", "It's 5", "Not"),
    "\n\n|a|b|c|\n|-|-|-|\n|d|e \\| f||\n",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from([None, "Is it?", "How many?", "?"]))
def test_spans_never_overlap_and_leave_no_word_out(finder, text, question):
    outline = finder(article_of(text, date="2024"), question)
    spans = sorted(part.span for part in (*outline.assertions, *outline.skipped))
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert all(a <= b for a, b in pairwise(edges))
    assert not any(re.search("[a-z]{2}", text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))
    assert all(assertion.text and 0 <= assertion.importance <= 1 for assertion in outline.assertions)


def test_parts_have_their_own_words_and_share_their_sentence(finder):
    text = "# Bike\r\n\r\nThe **K2** weighs 15 kg and costs $1,450.\r\n"
    parts = finder(article_of(text)).assertions
    assert [text[slice(*part.span)] for part in parts] == ["The **K2** weighs 15 kg", "and costs $1,450."]
    assert {part.sentence for part in parts} == {"The K2 weighs 15 kg and costs $1,450."}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Thanks so much for writing in!", Skip.GREETING),
        ("I'm sorry, but I can't find anything about that.", Skip.REFUSAL),
        ("I think it's a lovely little town.", Skip.OPINION),
        ("I don't have access to your account, and I can't see your orders.", Skip.REFUSAL),
        ("Click Submit.", Skip.OPINION),
        ("Would you like to know more?", Skip.QUESTION),
        ("## The mill", Skip.HEADING),
        ("Here are the main steps:", Skip.HEADING),
        ("```\nThe mill is old.\n```", Skip.CODE),
    ],
)
def test_what_is_skipped(finder, text, reason):
    outline = finder(article_of(text))
    assert (outline.assertions, [skipped.reason for skipped in outline.skipped]) == ((), [reason])


@pytest.mark.parametrize(
    "text",
    [
        "Send it back within 14 days.",
        "I think the mill opened in 1902.",
        "Check the `.http_version` property.",
        "Ideally, give your team three months' notice.",
        "An occasional side job is fine.",
        "## Sources\n- Oranges and lemons",
        "Sorry, we don't ship to Norway.",
        "You can pause your membership whenever you like.",
        "I can't check live prices, but the ticket includes lunch.",
    ],
)
def test_what_only_looks_skippable(finder, text):
    assert finder(article_of(text)).assertions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The box includes:\n- A charger\n- Two keys", ["The box includes a charger.", "The box includes two keys."]),
        ("We do not accept:\n\n* Cheques", ["We do not accept cheques."]),
        (
            "You get a refund if:\n- The box is sealed.\n- You have a receipt.",
            ["You get a refund if: The box is sealed; You have a receipt."],
        ),
        ("The mayor said:\n\n> The bridge is safe.", ["The mayor said: The bridge is safe."]),
        ("## Kestrel K2\n- Weight: 15 kg", ["Kestrel K2: Weight: 15 kg."]),
        (
            "We sell two plans:\n\n**Basic plan**\n- Has no backups\n\n**Pro plan**\n- Costs $12 a month",
            ["We sell two plans.", "Basic plan: Has no backups.", "Pro plan: Costs $12 a month."],
        ),
        ("The kit has two parts:\n- A frame", ["The kit has two parts.", "The kit has parts, including a frame."]),
        ("The defaults are:\n- `max_size`: 20", ["The defaults: max_size: 20."]),
        ("You need to:\n- Pay a fee\n\nPost it within 5 days.", ["You need to pay a fee.", "Post it within 5 days."]),
        ("|Model|Weight|Price|\n|-|-|-|\n|K2|15 kg|$900|", ["Model: K2; Weight: 15 kg.", "Model: K2; Price: $900."]),
    ],
)
def test_lists_and_tables(claims, text, expected):
    assert claims(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Keys last 90 days [Source 3].",
        "Keys last 90 days (source: keys.md).",
        "As mentioned in [2], keys last 90 days [3-5].",
        "The documentation states that keys last 90 days.",
        "**Note:** keys last 90 days.",
        "I believe keys last 90 days.\n\nSources:\n- [1] keys.md\n- https://example.com/keys",
    ],
)
def test_citations_and_hedges_are_no_part_of_a_claim(claims, text):
    assert claims(text) == ["Keys last 90 days."]


def test_the_topic_is_the_question_or_what_the_stretch_keeps_to(finder):
    def topics(text, question=None):
        return [assertion.claim.topic for assertion in finder(article_of(text), question).assertions]

    coffee = "Coffee is grown in 70 countries. Brazil exports coffee. Prices rose in May. Farmers sold coffee in June. "
    curie = "Marie Curie was born in 1867. Curie moved to Paris in 1891. The Sorbonne hired Curie in 1906."
    assert topics(f"{coffee * 10}\n\n# Radium\n\n{curie}") == ["coffee"] * 40 + ["Marie Curie"] * 3
    assert topics("Prices rose in May.", "I run a cafe. What did coffee cost?") == ["What did coffee cost?"]
    assert topics("Prices rose in May.") == [None]


def test_dates_are_read_from_the_article(claims):
    assert claims("---\ndate: 2024-03-01\n---\nSales doubled last year.") == ["Sales doubled in 2023."]


def test_a_claim_that_matters_ranks_higher(finder):
    text = "I had lunch with my brother. Unemployment has doubled to 9 percent since 2008."
    lunch, unemployment = finder(article_of(text)).assertions
    assert lunch.importance < 0.5 < unemployment.importance


def test_a_sentence_too_long_to_parse_is_kept_whole(claims):
    text = "The mill grinds " + "rye and " * 400 + "oats."
    assert claims(text) == [text]


def test_threads_share_a_finder():
    articles = [article_of(f"Mill {n} opened in May and closed in June.") for n in range(4)]
    fresh = ClaimFinder()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh, articles)) == [fresh(article) for article in articles]
