import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.language.english import is_english


@pytest.mark.parametrize(
    "text",
    [
        "Les Misérables is a novel.",
        "K2 folds.",
        "Oscar de la Hoya boxes.",
        "東京 is in Japan.",
        "IL-6 induces STAT3 phosphorylation via gp130.",
        "De novo mutations cause autism.",
        "Name: José de la Cruz; City: Río de Janeiro; Age: 31.",
        "1,450",
    ],
)
def test_names_numbers_and_jargon_count_as_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Paris est la capitale de la France.",
        "Das Fahrrad wiegt 15 kg.",
        "La bicicleta pesa 15 kg.",
        "A empresa foi fundada em 2011.",
        "Dante è nato a Firenze nel 1265.",
        "Amsterdam is de hoofdstad van Nederland.",
        "Москва — столица России.",
        "北京是中国的首都。",
        "القاهرة هي عاصمة مصر.",
    ],
)
def test_other_languages_are_noticed(text):
    assert not is_english(text)
    assert not is_english(f"{text} " * 200)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_gets_an_answer(text):
    assert isinstance(is_english(text), bool)
