"""Whether a text is in the language that the models know."""

import pycld2

from veridic.language.sentences import tidy


def is_english(text: str) -> bool:
    return pycld2.detect(tidy(text), isPlainText=True)[2][0][1] in ("en", "un")
