"""Find the quantities in a text, and compare them."""

import re
from dataclasses import dataclass

from veridic.language.amounts import AMOUNT_OPENERS, UNITS_AFTER_ARTICLE, read_amount
from veridic.language.dates import DATE, DATE_OPENERS, DAY_OF_YEAR, MONTHS, YEAR, read_date, read_relation
from veridic.language.identifiers import is_quantity, is_rank
from veridic.language.numbers import NUMBER_WORDS, read_number, read_ordinal
from veridic.language.readings import Interval, Reading, agreed, follows, is_greater
from veridic.language.tokens import Tokens
from veridic.language.units import CURRENCY_OPENERS

_DIGIT = re.compile(r"[\d½¼¾]")
_LETTERS = re.compile(r"[a-z]+")
_TELLING_WORDS = NUMBER_WORDS | UNITS_AFTER_ARTICLE | set(MONTHS)
_COMMON_OPENERS = (NUMBER_WORDS | AMOUNT_OPENERS | DATE_OPENERS | {"number"}) - set(MONTHS)
_OPENERS = _COMMON_OPENERS | CURRENCY_OPENERS | set(MONTHS)
_PREPOSITION = re.compile(r"(?i)(?:in|on|during|as of|from(?!.*(?:\bto\b|until|through|[-\u2013]))) (?!or )")


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int  # the span has its qualifier, currency and unit, or a date's preposition, but no counted noun
    end: int
    text: str
    kinds: frozenset[str]  # what it can be compared with
    readings: tuple[Reading, ...]  # several where the wording is ambiguous


def find_quantities(text: str) -> list[Quantity]:
    """The quantities of a text, in order. Their spans do not overlap."""
    if not _DIGIT.search(text) and _TELLING_WORDS.isdisjoint(_LETTERS.findall(text.lower())):
        return []
    tokens = Tokens(text)
    found, at = [], 0
    while at < tokens.count:
        word = tokens.lower[at]
        readings, after = _read(tokens, at) if word in _OPENERS or word[-1].isdecimal() else ([], at + 1)
        if readings:
            start, end = tokens.spans[at][0], tokens.spans[after - 1][1]
            kinds = frozenset(DATE if reading.axis == DAY_OF_YEAR else reading.axis for reading in readings)
            found.append(Quantity(start, end, text[start:end], kinds, tuple(readings)))
        at = after
    return found


def _read(tokens: Tokens, at: int) -> tuple[list[Reading], int]:
    """The readings of what starts here, if any, and where to go on."""
    date = read_date(tokens, at)
    if date and not date.is_bare:
        return date.readings, date.end
    is_position = tokens.written[at] == "number"  # "at number one"
    if place := read_number(tokens, at + 1) if is_position else read_ordinal(tokens, at):
        exact = Interval(place.value, place.value)
        counts = is_position or is_rank(tokens, at, place.end)
        return [Reading("ordinal", exact, exact, exact)] if counts else [], place.end
    if not (amount := read_amount(tokens, at)):
        return [], at + 1
    if not is_quantity(tokens, at, amount.end, is_bare=amount.is_bare):
        return [], amount.end
    if date and amount.readings[0].axis != "count" and amount.end == date.end + 1:  # "the 2019 second round"
        return date.readings, date.end
    if not date or date.end != amount.end:
        return amount.readings, amount.end
    if tokens.is_plural(amount.end) or amount.readings[0].is_approximate:
        return date.readings + amount.readings, amount.end
    # With nothing counted, 1990 is hardly a round figure.
    return date.readings + [count._replace(loose=count.core) for count in amount.readings], amount.end


def comparable(a: Quantity, b: Quantity) -> bool:
    """Whether both can be values of one property. Sums in two currencies can, though nothing follows from them."""
    first, second = ({re.sub(r":\w+", "", kind) for kind in quantity.kinds} for quantity in (a, b))
    return not first.isdisjoint(second)


def holds(claimed: Quantity, stated: Quantity) -> bool | None:
    """Given `stated` of the same thing: True if `claimed` follows, False if it cannot be so, None if that is open."""
    if claimed.readings == stated.readings:
        return True
    return agreed(_follows(claimed, own, other) for own, other in _pairs(claimed, stated))


def exceeds(a: Quantity, b: Quantity) -> bool | None:
    """Whether `a` is certainly greater or later than `b`, or certainly not. None if that cannot be told."""
    if _has_year(a) != _has_year(b) and a.kinds & b.kinds == {DATE}:
        return None
    return agreed(is_greater(first, second) for first, second in _pairs(a, b))


def swap(claim: str, claimed: Quantity, stated: Quantity) -> str:
    """Put a source's quantity in place of a claim's, adding or dropping a date's preposition as the claim needs."""
    wording = stated.text
    if (first := re.split("[ -]", wording)[0]).istitle() and first.lower() in _COMMON_OPENERS:
        wording = wording[0].lower() + wording[1:]
    if DATE in claimed.kinds & stated.kinds:
        preposition = _PREPOSITION.match(wording)
        if preposition and not _is_introduced(claimed):
            wording = wording[preposition.end() :]
        elif _is_introduced(claimed) and not _is_introduced(stated):
            period = stated.readings[0].core
            wording = f"{'on' if period.low == period.high else 'in'} {wording}"
    if claimed.start == 0:
        wording = wording[0].upper() + wording[1:]
    return claim[: claimed.start] + wording + claim[claimed.end :]


def _is_introduced(date: Quantity) -> bool:
    return read_relation(Tokens(date.text), 0)[0] is not None


def _has_year(quantity: Quantity) -> bool:
    return any(reading.axis == DATE for reading in quantity.readings)


def _pairs(a: Quantity, b: Quantity) -> list[tuple[Reading, Reading]]:
    """The readings that can stand side by side. A unit that both use, such as "ton", has one size in both."""
    ignored = DAY_OF_YEAR if _has_year(a) and _has_year(b) else None
    return [
        (first, second)
        for first in a.readings
        for second in b.readings
        if first.axis == second.axis != ignored and (first.unit == second.unit or first.unit.name != second.unit.name)
        if not (len(a.kinds & b.kinds) > 1 and first.axis == "temperature")  # "degrees" twice: one scale, as for angles
    ]


def _follows(claim: Quantity, claimed: Reading, stated: Reading) -> bool | None:
    answer = follows(claimed, stated)
    if claimed.axis == DAY_OF_YEAR:
        gap = max(claimed.core.low - stated.core.high, stated.core.low - claimed.core.high)
        wraps = (claimed.is_open or stated.is_open or claimed.is_approximate) and gap > YEAR / 2  # past New Year
        return None if wraps or (answer and _has_year(claim)) else answer
    if answer is False and claimed.axis == "temperature":  # a rise of 1 °C is one of 1.8 °F
        return None if follows(_as_change(claimed), _as_change(stated)) is not False else False
    if answer is False and claimed.axis != DATE and claimed.step and claimed.core.low == -stated.core.low:
        return None  # "fell 12%" and "changed by -12%"
    return answer


def _as_change(temperature: Reading) -> Reading:
    zero = temperature.unit.offset
    core, near, loose = (Interval(low - zero, high - zero) for low, high in temperature[1:4])
    return temperature._replace(core=core, near=near, loose=loose, ends=None)
