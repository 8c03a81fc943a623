"""Tell quantities from numbers that only name something: "COVID-19", "Apollo 11", "the one"."""

import re

from veridic.language.tokens import FUNCTION_WORDS, Tokens

_LABEL = re.compile(
    r"#|§|chapter|page|section|article|figure|fig|table|version|model|type|phase|stage|grade|level|class|season|episode"
    r"|series|part|volume|round|room|route|line|step|chromosome|interleukin|histone|caspase"
)
_OPENING_WORD = re.compile(r"\w+(?:ly|ed|ing)|add|use|take|allow|last|next|top|first|yet|still|overall|total")
_BEFORE_PRONOUN = frozenset({"the", "no", "this", "that", "which", "any", "every", "each", "a", "another"})
_BEFORE_RANK = frozenset(
    {"the", "a", "his", "her", "its", "their", "our", "s", "'", "in", "came", "ranked", "ranks", "finished", "placed"}
)


def is_quantity(tokens: Tokens, start: int, end: int, *, is_bare: bool) -> bool:
    """Whether the number between two tokens measures or counts something."""
    if _is_stuck(tokens, start, end, is_bare):
        return False
    word, before = tokens.written[start], tokens.lower[start - 1]
    if word in ("a", "an") and end == start + 2 and not is_bare:  # "twice a day" and "200 people a day" are rates
        return before not in ("once", "twice", "times") and not any(
            earlier[-1].isdecimal() for earlier in tokens.lower[max(start - 2, 0) : start]
        )
    if not is_bare:
        return True
    if word.lower() == "one" and end == start + 1:
        following = tokens.lower[end]
        if before in _BEFORE_PRONOUN or not following.isalpha() or following in FUNCTION_WORDS:
            return False
    if word.istitle():  # "Formula One", "Twelve Angry Men"
        return tokens.opens_sentence(start) and not tokens.written[end].istitle()
    return not _follows_name(tokens, start)


def is_rank(tokens: Tokens, start: int, end: int) -> bool:
    """Whether an ordinal gives a place in an order, unlike those of "first published" and "5th Avenue"."""
    word = tokens.written[start]
    if word.isdecimal():
        in_name = tokens.written[end].istitle() and _follows_name(tokens, start)
        return not in_name and tokens.written[end] not in ("Street", "Avenue", "Century")
    return word.islower() and tokens.lower[start - 1] in _BEFORE_RANK


def _is_stuck(tokens: Tokens, start: int, end: int, is_bare: bool) -> bool:
    """Whether it is one piece of something longer: "IL-6", "3D", a score of "2-0"."""
    if tokens.touches(end) and tokens.lower[end][0].isalnum():
        return True
    if not is_bare:
        return False
    joined_before = tokens.touches(start) and tokens.lower[start - 1] in "-/_" and tokens.touches(start - 1)
    joined_after = tokens.touches(end) and tokens.lower[end] in "-/" and tokens.lower[end + 1][:1].isdecimal()
    is_footnote = tokens.lower[start - 1] == "[" and tokens.lower[end] == "]"
    return joined_before or joined_after or is_footnote or tokens.lower[end] in ("am", "pm", "o")


def _follows_name(tokens: Tokens, at: int) -> bool:
    written, word = tokens.written[at - 1], tokens.lower[at - 1]
    if _LABEL.fullmatch(word) or tokens.written[at - 2 : at] in (["No", "."], ["Fig", "."]):
        return True
    if word == "-" and tokens.written[at - 2].isupper():  # "CTLA - 4", as a tokeniser leaves it
        return True
    if written == word or word in FUNCTION_WORDS:
        return False
    return not (tokens.opens_sentence(at - 1) and _OPENING_WORD.fullmatch(word))
