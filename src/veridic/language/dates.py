"""Dates, as intervals of days on a calendar whose months all have 31."""

import re
from typing import NamedTuple

from veridic.language.numbers import read_number, read_ordinal
from veridic.language.readings import Interval, Reading, beyond, spanning
from veridic.language.tokens import Tokens
from veridic.language.units import read_unit
from veridic.language.words import MONTH_NAMES

DATE = "date"
DAY_OF_YEAR = "day of year"  # the axis on which "14 March" meets "14 March 2023"
MONTH = 31
YEAR = 12 * MONTH

MONTHS = {name[:cut].lower(): month for month, name in enumerate(MONTH_NAMES) for cut in (3, None)} | {"sept": 8}
_NUMERIC = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t.*)?|(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_LIKELY_YEARS = range(1000, 2101)
_ALSO_COMMON_WORDS = ("second", "bar", "stone", "degree", "euro", "dollar", "pound", "day", "year")  # besides units
_ERAS = {
    **dict.fromkeys(("BC", "bc", "bce", "b . c .", "b . c"), -1),
    **dict.fromkeys(("AD", "CE", "a . d .", "a . d"), 1),
}
_RELATIONS = {
    **dict.fromkeys(("in", "on", "during", "as of"), "in"),
    **dict.fromkeys(("around", "about", "circa", "c .", "ca .", "in about", "in around"), "around"),
    **dict.fromkeys(("before", "prior to", "earlier than"), "before"),
    **dict.fromkeys(("after", "later than"), "after"),
    **dict.fromkeys(("by", "on or before", "in or before", "no later than"), "by"),
    **dict.fromkeys(("on or after", "in or after", "no earlier than"), "not before"),
    **dict.fromkeys(("until", "till", "up until"), "until"),
    **{word: word for word in ("since", "from", "between")},
}
# The share of a period that each part surely covers, and the share that it may.
_PARTS = {"early": ((0, 0.4), (0, 0.6)), "mid": ((0.3, 0.7), (0.1, 0.9)), "late": ((0.6, 1), (0.4, 1))}

DATE_OPENERS = frozenset({wording.split()[0] for wording in _RELATIONS} | {*MONTHS, *_PARTS, "the", "ad"})


class Date(NamedTuple):
    readings: list[Reading]
    end: int
    is_bare: bool = False  # digits alone, which may yet be a count or part of a name


def read_relation(tokens: Tokens, at: int) -> tuple[str | None, int]:
    """Read the preposition of a date."""
    word = tokens.lower[at]
    relation, end = tokens.phrase(at, _RELATIONS) if word in DATE_OPENERS else (None, at)
    return (_RELATIONS[word], at + 1) if not relation and word in _RELATIONS else (relation, end)


def read_date(tokens: Tokens, at: int) -> Date | None:
    relation, start = read_relation(tokens, at)
    if date := _read_range(tokens, start, relation):
        return date
    if relation == "between" or not (date := _read_period(tokens, start, relation)):
        return None
    if relation in ("by", "from") and date.is_bare and tokens.is_plural(date.end):  # "by 1500 votes"
        return None
    if relation in (None, "in", "from"):
        return date._replace(is_bare=date.is_bare and not relation)
    # "After 5 May 2020" says nothing of the day of the year.
    axis = date.readings[0].axis
    readings = [_related(reading, relation) for reading in date.readings if reading.axis == axis]
    return Date(readings, date.end, date.is_bare and relation == "around")


def _related(period: Reading, relation: str) -> Reading:
    if relation == "around":
        length = min(period.core.high - period.core.low + 1, 2 * YEAR)
        near, loose = (Interval(period.core.low - n * length, period.core.high + n * length) for n in (1, 10))
        return period._replace(near=near, loose=loose, is_approximate=True)
    if relation in ("before", "after"):
        return beyond(period, 1 if relation == "after" else -1)
    if relation == "until":  # "not until 1958" agrees with "after 1958"
        period = period._replace(loose=Interval(period.loose.low, period.loose.high + 1))
    ends = (period, None) if relation in ("since", "not before") else (None, period)
    return spanning(*ends, states_ends=relation in ("since", "until"))


def _read_range(tokens: Tokens, at: int, relation: str | None) -> Date | None:
    if relation not in (None, "in", "from", "between"):
        return None
    joints = ("and",) if relation == "between" else ("-", "to", "until", "through")
    first, short = _read_period(tokens, at, relation), _read_day(tokens, at) or _read_digits(tokens, at, 1, 4)
    joint = first.end if first else short[1] if short else at
    if joint == at or tokens.lower[joint] not in joints:
        return None
    following = joint + 1 + (tokens.lower[joint + 1] == "-")
    last = _read_period(tokens, following, relation)
    if first and first.is_bare and not last and (digits := _read_digits(tokens, following, 2, 2)):  # "1914-18"
        year = int(tokens.lower[at])
        last = None if _is_measure(tokens, following) else _year(year + (digits[0] - year) % 100, digits[1])
        last = last if (digits[0] - year) % 100 <= 50 else None
    elif first and not last and (day := _read_day(tokens, following)) and tokens.lower[at] in MONTHS:  # "May 3-5, 2020"
        year_given, end = _read_year_after(tokens, day[1])
        last = Date(_calendar(year_given, MONTHS[tokens.lower[at]], day[0]), end)
    if not last:
        return None
    closing = last.readings[0]
    if short and closing.core.low < 0 and (not first or first.is_bare) and tokens.lower[at].isdecimal():  # "384-322 BC"
        first = _year(-short[0], joint)
    elif short and not first and closing.core.low == closing.core.high:  # "3-5 May 2020"
        first = Date([_period(closing.axis, closing.core.low // MONTH * MONTH + short[0] - 1, 1)], joint)
    if not first:
        return None
    opening = first.readings[0]
    if (opening.axis, closing.axis) == (DAY_OF_YEAR, DATE):  # "from March to May 2020"
        year_start = (closing.core.high - opening.core.low) // YEAR * YEAR
        opening = _period(DATE, year_start + opening.core.low, opening.core.high - opening.core.low + 1)
    if opening.axis != closing.axis or opening.core.low >= closing.core.low:
        return None
    return Date([spanning(opening, closing, states_ends=relation != "between")], last.end)


def _read_period(tokens: Tokens, at: int, relation: str | None) -> Date | None:
    has_article = tokens.lower[at] == "the"
    at += has_article
    if part := _PARTS.get(tokens.lower[at]):
        at += 1 + (tokens.lower[at + 1] == "-")
    word = tokens.lower[at]
    if not (word[:1].isdecimal() or word in MONTHS or word == "ad" or read_ordinal(tokens, at)):
        return None
    date = _read_years(tokens, at, has_article)
    if not date and (part or not has_article or read_ordinal(tokens, at)):  # the article of "the 1975 film" is its own
        date = (
            _read_numeric(tokens, at) or _read_named(tokens, at, relation or part) or _read_year(tokens, at, relation)
        )
    if not date or not part:
        return date
    return Date([_part_of(reading, *part) for reading in date.readings], date.end)


def _part_of(period: Reading, *shares: tuple[float, float]) -> Reading:
    start, length = period.core.low, period.core.high - period.core.low
    core, loose = (Interval(start + low * length, start + high * length) for low, high in shares)
    return Reading(period.axis, core, core, loose)


def _read_years(tokens: Tokens, at: int, has_article: bool) -> Date | None:
    """Read a decade or a century."""
    word = tokens.lower[at]
    if ordinal := read_ordinal(tokens, at):
        end = ordinal.end + (tokens.lower[ordinal.end] == "-")
        era, after = tokens.phrase(end + 1, _ERAS)
        is_name = not era and tokens.written[end].istitle() and tokens.written[after].istitle()
        if tokens.lower[end] != "century" or is_name:
            return None
        first = -100 * ordinal.value if era == -1 else 100 * (ordinal.value - 1)
        return Date([_century(first)], after)
    end = at + 1 + (tokens.lower[at + 1] == "'")
    if not (len(word) in (3, 4) and word.isdecimal() and word.endswith("0") and tokens.lower[end] == "s"):
        return None
    if not (has_article or int(word) in _LIKELY_YEARS) or not tokens.touches(end):
        return None
    era, end = tokens.phrase(end + 1, _ERAS)
    if word.endswith("00") and int(word) < 1900 and era != -1:  # "the 1900s" and later ones may be decades
        return Date([_century(int(word))], end)
    lengths = (10, 100) if word.endswith("00") else (10,)
    starts = [1 - int(word) - years if era == -1 else int(word) for years in lengths]
    return Date([_period(DATE, start * YEAR, years * YEAR) for start, years in zip(starts, lengths, strict=True)], end)


def _century(first: float) -> Reading:
    """People differ on whether 1900 opens a century or closes one."""
    century = _period(DATE, (first + 1) * YEAR, 99 * YEAR)
    return century._replace(loose=Interval(first * YEAR, (first + 101) * YEAR - 1))


def _read_numeric(tokens: Tokens, at: int) -> Date | None:
    if not (match := _NUMERIC.fullmatch(tokens.lower[at])):
        return None
    a, b, c = (int(field) for field in match.groups() if field)
    orders = [(a, b, c)] if match[1] else [(c, a, b), (c, b, a)]
    days = [_calendar(year, month - 1, day) for year, month, day in orders if 1 <= month <= 12 and 1 <= day <= MONTH]
    return Date([reading for day in days for reading in day], at + 1) if days else None


def _read_named(tokens: Tokens, at: int, introduced: object) -> Date | None:
    """Read a date that names its month."""
    if day := _read_day(tokens, at):
        at = day[1] + (tokens.lower[day[1]] in ("of", "-"))
    if (name := tokens.lower[at]) not in MONTHS:
        return None
    end = at + 1 + (len(name) < 5 and tokens.lower[at + 1] == "." and tokens.lower[at + 2].isdecimal())
    if not day and not _is_measure(tokens, end) and (day := _read_day(tokens, end)):
        end = day[1]
    year, end = _read_year_after(tokens, end)
    is_common_word = name in ("may", "march", "mar") and tokens.written[at].islower()
    is_persons_name = not day and (not introduced or (tokens.written[end].istitle() and len(tokens.written[end]) > 1))
    if year is None and (is_common_word or is_persons_name):
        return None
    return Date(_calendar(year, MONTHS[name], day[0] if day else None), end)


def _read_day(tokens: Tokens, at: int) -> tuple[int, int] | None:
    if not (digits := _read_digits(tokens, at, 1, 2)) or not 1 <= digits[0] <= MONTH:
        return None
    return digits[0], ordinal.end if (ordinal := read_ordinal(tokens, at)) else digits[1]


def _read_year_after(tokens: Tokens, end: int) -> tuple[int | None, int]:
    at = end + (tokens.lower[end] in (",", "of"))
    digits = _read_digits(tokens, at, 1, 4)
    era, after = tokens.phrase(at + 1, _ERAS) if digits else (None, at)
    if digits and era:
        return era * digits[0], after
    is_early_year = digits and digits[0] >= 100 and not tokens.lower[at + 1].isalpha()
    if digits and (digits[0] in _LIKELY_YEARS or is_early_year) and not _is_measure(tokens, at):
        return digits
    return None, end


def _read_year(tokens: Tokens, at: int, relation: str | None) -> Date | None:
    if tokens.written[at] == "AD" and (digits := _read_digits(tokens, at + 1, 1, 4)):
        return _year(*digits)
    if not (digits := _read_digits(tokens, at, 1, 4)):
        return None
    year, end = digits
    era, after = tokens.phrase(end, _ERAS)
    if era:
        return _year(era * year, after)
    is_early_year = relation in ("in", "since", "until") and 100 < year < 1000 and tokens.lower[end] in ".,;)"
    if (year in _LIKELY_YEARS or is_early_year) and not _is_measure(tokens, at):
        return _year(year, end)._replace(is_bare=True)
    return None


def _is_measure(tokens: Tokens, at: int) -> bool:
    if not tokens.lower[at].isdecimal() or tokens.lower[at + 1] in _ALSO_COMMON_WORDS:
        return False
    number = read_number(tokens, at)
    if (number and number.end > at + 1) or tokens.lower[at + 1] == "+":
        return True
    # A currency may belong to the next number: "in 2019 $5 was enough".
    unit = at + 1 + (tokens.lower[at + 1] == "-")
    senses, end = read_unit(tokens, unit)
    return bool(senses) and not (len(tokens.lower[unit]) < 4 and tokens.lower[end][:1].isdecimal())


def _read_digits(tokens: Tokens, at: int, fewest: int, most: int) -> tuple[int, int] | None:
    word = tokens.lower[at]
    return (int(word), at + 1) if fewest <= len(word) <= most and word.isdecimal() else None


def _period(axis: str, start: float, days: float) -> Reading:
    interval = Interval(start, start + days - 1)
    return Reading(axis, interval, interval, interval)


def _year(year: int, end: int) -> Date:
    return Date([_period(DATE, year * YEAR, YEAR)], end)


def _calendar(year: int | None, month: int, day: int | None) -> list[Reading]:
    start, days = month * MONTH + (day or 1) - 1, 1 if day else MONTH
    dated = [] if year is None else [_period(DATE, year * YEAR + start, days)]
    return [*dated, _period(DAY_OF_YEAR, start, days)]
