import pytest

from veridic.language.code import CODE_WORD
from veridic.language.names import find_names


def test_dates_are_not_names():
    text = "On Dec. 14 and Sept 3, Jan Smuts saw Falcon 9. In March he left."
    assert [name for _, name in find_names(text)] == ["Jan Smuts", "Falcon 9"]


@pytest.mark.parametrize("word", ["max_size", "httpx.get()", ".text", "--no-cache", "timeout=None", "HTTP/1.1"])
def test_a_name_in_code_is_one_word(word):
    assert CODE_WORD.findall(f"Use {word}, e.g. in the U.S. and/or at 3.5 km/h... or {word}.") == [word, word]
