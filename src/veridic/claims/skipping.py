"""Whether a sentence is left unchecked, and why. In doubt, it is checked."""

import re

from veridic.claims.model import KINDS, Analysis
from veridic.claims.units import GIVEN
from veridic.language.code import CODE_WORD
from veridic.records import Skip

# A sentence is skipped if it is clearly of one other kind, or all but surely no assertion. A refusal or an order
# is seldom mistaken for an assertion, so for those the likelier reading is enough.
_CLEAR, _NEGLIGIBLE = 0.8, 0.02
_LONGEST_CITATION = 8  # words
QUESTION = re.compile(r"""\?[!?]{0,9}[)\]]?$|^["“][^"”]*\?["”]$""")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_SILENCE = re.compile(
    rf"(?:{GIVEN} (?:do|does|did)(?: not|n['\u2019]t) (?:mention|say|state|specify|contain|include|provide|give)\b"
    r"[^,;]*|(?:it|that) depends|maybe|perhaps|possibly)[.!:]?",
    re.I,
)
_PERMISSION = re.compile(r"\b(?:is|are)(?: not| also| \w+ly|n['\u2019]t)? (?:fine|ok|okay|acceptable|allowed)\b", re.I)


def skip_reason(text: str, analysis: Analysis) -> Skip | None:
    if QUESTION.search(text):
        return Skip.QUESTION
    if _SILENCE.fullmatch(text):
        return Skip.REFUSAL
    if _ADDRESS.fullmatch(text):
        return Skip.CODE
    tree = analysis.tree
    reason, chance = Skip(KINDS[1 + int(analysis.kinds[1:].argmax())]), analysis.kinds[1:].max()
    is_clear = chance >= (0.5 if reason == Skip.REFUSAL or tree.is_order else _CLEAR)
    if not (is_clear or analysis.kinds[0] <= _NEGLIGIBLE) or not tree.words:
        return None
    is_advice = reason == Skip.OPINION or (reason == Skip.HEADING and tree.is_order)
    return None if is_advice and _can_be_wrong(text, analysis) else reason


def is_citation(label: str, text: str) -> bool:
    """Under "Sources" there may as well be rivers or foods, so there it takes a file's name or an address."""
    label = label.lower().removesuffix("s")
    is_file = label == "source" and text.count(" ") < _LONGEST_CITATION and CODE_WORD.search(text)
    return bool(is_file) or label in ("reference", "citation", "further reading", "see also")


def _can_be_wrong(advice: str, analysis: Analysis) -> bool:
    """Advice asserts the figures and the options that it names, and what it says is allowed."""
    counts = any(word.tag == "CD" and word.lower != "one" for word in analysis.tree.words)
    return counts or any(map(str.isdigit, advice)) or bool(CODE_WORD.search(advice) or _PERMISSION.search(advice))
