"""Numbers in digits or in words, with the precision to which they are written."""

import re
from typing import NamedTuple

from veridic.language.tokens import Tokens


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


_CARDINALS = (
    _numbered("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0)
    | _numbered("sixteen seventeen eighteen nineteen", 16)
    | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
)
_ORDINALS = (
    _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 1)
    | _numbered("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 14)
    | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth", 20, 10)
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTIONS = {"½": 1 / 2, "¼": 1 / 4, "¾": 3 / 4, "1/2": 1 / 2, "1/4": 1 / 4, "3/4": 3 / 4}
_GROUPS = {"dozen": 12, "hundred": 100}
_SCALES = {"thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9, "trillion": 1e12}
_SCALES |= {"mn": 1e6, "mln": 1e6, "bn": 1e9, "bln": 1e9, "tn": 1e12}
_MONEY_SCALES = _SCALES | {"k": 1e3, "m": 1e6, "mm": 1e6, "mil": 1e6, "b": 1e9, "t": 1e12}
_NUMERAL = re.compile(r"([1-9]\d{0,2}(?:[,\s]\d{2,3}){0,5}[,\s]\d{3}|[1-9]\d{0,17}|0|)(?:\.(\d{1,18}))?(?:e(.+))?")
_POWER = re.compile(r"10 (?:\^ )?(- )?(\d\d?)\b")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

NUMBER_WORDS = frozenset({*_CARDINALS, *_ORDINALS, *_PARTS, *_FRACTIONS, *_GROUPS, *_SCALES})


class Number(NamedTuple):
    value: float
    step: float  # the worth of its last digit: 100,000 in "48.2 million"
    end: int
    scale: float = 1
    is_part: bool = False  # "a third", which needs something to be a third of

    def times(self, scale: float, end: int) -> "Number":
        return Number(self.value * scale, self.step * scale, end, scale)


def read_number(tokens: Tokens, at: int, *, is_money: bool = False) -> Number | None:
    number = _read_numeral(tokens, at) or _read_part(tokens, at) or _read_words(tokens, at)
    if number is None:
        return None
    if tokens.lower[number.end : number.end + 3] == ["and", "a", "half"]:
        number = Number(number.value + number.scale / 2, number.scale / 10, number.end + 3)
    at = skip_article(tokens, number.end) if number.is_part else number.end
    if tokens.lower[at] == "-" and tokens.lower[at + 1] in _SCALES:
        at += 1
    word = tokens.lower[at]
    if word in _GROUPS:
        return Number(number.value * _GROUPS[word], 1, at + 1)
    if scale := (_MONEY_SCALES if is_money else _SCALES).get(word):
        return number.times(scale, at + 1)
    # "4K" is a screen, and "300 K" a temperature.
    if word == "k" and tokens.touches(at) and (tokens.written[at] == "k" or number.value not in (2, 4, 5, 8)):
        return number.times(1e3, at + 1)
    return number


def skip_article(tokens: Tokens, at: int) -> int:
    """Step over what joins a part to its whole in "half an hour" and "a quarter of a million"."""
    article = at + (tokens.lower[at] == "of")
    return article + 1 if tokens.lower[article] in ("a", "an") else at


def read_ordinal(tokens: Tokens, at: int) -> Number | None:
    word = tokens.lower[at]
    if word.isdecimal() and len(word) < 7 and tokens.lower[at + 1] in ("st", "nd", "rd", "th"):
        return Number(int(word), 1, at + 2) if tokens.touches(at + 1) else None
    if (tens := _CARDINALS.get(word, 0)) >= 20:
        at += 1 + (tokens.lower[at + 1] == "-")
    elif tens:
        return None
    place = _ORDINALS.get(tokens.lower[at])
    return Number(tens + place, 1, at + 1) if place else None


def _read_numeral(tokens: Tokens, at: int) -> Number | None:
    word = tokens.lower[at]
    if word in _FRACTIONS:
        return Number(_FRACTIONS[word], 0.1, at + 1, is_part=True)
    if not word[-1:].isdecimal() or not (numeral := _NUMERAL.fullmatch(word)) or word[0] == "e":
        return None
    whole, decimals, exponent = "".join(filter(str.isdecimal, numeral[1])), numeral[2] or "", int(numeral[3] or 0)
    number = Number(float(f"0{whole}.{decimals}e{exponent}"), 10.0 ** (exponent - len(decimals)), at + 1)
    if fraction := _FRACTIONS.get(tokens.lower[at + 1]):
        return Number(number.value + fraction, 0.1, at + 2)
    if tokens.lower[at + 1] in ("x", "\u00d7") and (power := _read_power(tokens, at + 2)):
        return number.times(power.value, power.end)
    return _read_power(tokens, at) or number


def _read_power(tokens: Tokens, at: int) -> Number | None:
    if tokens.lower[at] != "10" or tokens.lower[at + 1][:1] not in set("^⁰¹²³⁴⁵⁶⁷⁸⁹⁻"):
        return None
    if not (power := _POWER.match(" ".join(tokens.lower[at : at + 4]).translate(_SUPERSCRIPTS))):
        return None
    value = 10.0 ** (-int(power[2]) if power[1] else int(power[2]))
    return Number(value, value, at + len(power[0].split()))


def _read_part(tokens: Tokens, at: int) -> Number | None:
    word = tokens.lower[at]
    if word == "half":
        return Number(0.5, 0.1, at + 1, is_part=True)
    parts = 1 if word == "a" else _CARDINALS.get(word, 0)
    at += 1 + (tokens.lower[at + 1] == "-")
    whole = _PARTS.get(tokens.lower[at].removesuffix("s"), 0)
    return Number(parts / whole, 0.1, at + 1, is_part=True) if 0 < parts < whole else None


def _read_words(tokens: Tokens, at: int) -> Number | None:
    if not (group := _read_below_thousand(tokens, at)):
        return None
    total, last_scale = 0.0, float("inf")
    while (scale := _SCALES.get(tokens.lower[group.end], last_scale)) < last_scale:
        total, last_scale = total + group.value * scale, scale
        rest = _read_below_thousand(tokens, group.end + 1 + (tokens.lower[group.end + 1] == "and"))
        if not rest or _SCALES.get(tokens.lower[rest.end], 0) >= scale:  # "two million and three million"
            return Number(total, scale, group.end + 1, scale)
        group = rest
    return Number(total + group.value, 1, group.end)


def _read_below_thousand(tokens: Tokens, at: int) -> Number | None:
    following = tokens.lower[at + 1]
    is_article = tokens.lower[at] == "a" and (following in _GROUPS or following in _SCALES)
    number = Number(1, 1, at + 1) if is_article else _read_below_hundred(tokens, at)
    if not number or tokens.lower[number.end] != "hundred":
        return number
    rest = _read_below_hundred(tokens, number.end + 1 + (tokens.lower[number.end + 1] == "and"))
    if rest and tokens.lower[rest.end] != "hundred":
        return Number(number.value * 100 + rest.value, 1, rest.end)
    return Number(number.value * 100, 1, number.end + 1)


def _read_below_hundred(tokens: Tokens, at: int) -> Number | None:
    if (value := _CARDINALS.get(tokens.lower[at])) is None:
        return None
    last = at + 1 + (tokens.lower[at + 1] == "-")
    if value >= 20 and 0 < (ones := _CARDINALS.get(tokens.lower[last], 0)) < 10:
        return Number(value + ones, 1, last + 1)
    return Number(value, 1, at + 1)
