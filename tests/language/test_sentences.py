import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.language.sentences import split_sentences, tidy


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith paid $2.5 million in the U.S. in 1990.", "It weighs 18.5 kg."],
        ["It is 5 m.", "The next is longer."],
        ['It has 26" wheels.', "They are steel.", 'The K3 has 20" ones.'],
        ['He said "It is false. It is 5".', "Nobody agreed."],
        ["The '90s were good.", "The bikes' frames rust."],
        ["Use httpx.Client.", "It wraps System.IO.File and httpx.AsyncClient on ASP.NET servers."],
        ["Set max_size on a requests.Session before use. (Default 100)"],
        ["The pool is small.", "(It can grow.)"],
        ["Prices rose in May.", "Farmers sold their art.", "Frames are 5 mm.", "Glass is extra."],
        ["No.", "HTTPX waits for No. 5."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_missing_space_does_not_hide_an_end():
    assert split_sentences("It opened in 1938.In May it shut.") == ["It opened in 1938.", "In May it shut."]
    assert split_sentences("He played jazz.Armstrong also sang.") == ["He played jazz.", "Armstrong also sang."]


def test_invisible_characters_and_ligatures_are_tidied():
    assert tidy(" \x1b[32mThe\u00a0\ufb01rst\n cafe\u0301\u200b ") == "The first café"


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("aB .?!\"'()5\n…é。"))
def test_nothing_is_lost_or_added(paragraph):
    assert "".join(split_sentences(paragraph)).replace(" ", "") == tidy(paragraph).replace(" ", "")


def test_huge_paragraphs_and_sentences_are_not_cut():
    assert len(split_sentences('The "K2" folds (fast). ' * 20_000)) == 20_000
    assert len(split_sentences("word " * 100_000)) == 1
    assert len(split_sentences("“" * 200_000)) == 1
