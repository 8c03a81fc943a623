"""Counts, measures and sums of money, with their qualifiers and the leeway that their wording gives."""

import re
from enum import Enum, auto
from math import copysign
from typing import NamedTuple

from veridic.language.numbers import Number, read_number, skip_article
from veridic.language.readings import Interval, Reading, beyond, spanning
from veridic.language.tokens import Tokens
from veridic.language.units import COUNT, Senses, Unit, read_currency, read_rate, read_unit

# Shares of a figure's value.
_ROUNDING = 0.05  # the most that rounding may hide, for a claim to hold
_ROUND_FIGURE = 0.1  # the most that trailing zeros may stand for
_APPROXIMATE = 0.2  # how far off "about" must be to be wrong
_HAIR = 1e-3  # of a step: what keeps a strict bound apart from its limit


class Qualifier(Enum):
    EXACTLY = auto()
    ABOUT = auto()
    NEARLY = auto()
    JUST_OVER = auto()
    MORE = auto()
    LESS = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    UP_TO = auto()


_WORDINGS = {
    Qualifier.EXACTLY: "exactly,precisely",
    Qualifier.ABOUT: "about,around,approximately,approx,approx .,roughly,some,circa,an estimated,close to,~,≈",
    Qualifier.NEARLY: "nearly,almost,just under,just below,slightly less than,a little under,a little less than",
    Qualifier.JUST_OVER: "just over,just above,slightly more than,slightly over,a little over,a little more than",
    Qualifier.MORE: "more than,over,above,greater than,higher than,longer than,larger than,older than,well over,"
    "in excess of,exceeding,>",
    Qualifier.LESS: "less than,fewer than,under,below,lower than,shorter than,smaller than,younger than,well under,<",
    Qualifier.AT_LEAST: "at least,no less than,no fewer than,not less than,not fewer than,a minimum of,upwards of,"
    "≥,> =",
    Qualifier.AT_MOST: "at most,no more than,not more than,no greater than,no longer than,within,≤,< =",
    Qualifier.UP_TO: "up to,a maximum of,as many as,as much as,as high as",
}
_QUALIFIERS = {wording: qualifier for qualifier, wordings in _WORDINGS.items() for wording in wordings.split(",")}
_TRAILING = {
    **dict.fromkeys(("or more", "or over", "or above", "or older", "and over", "- plus"), Qualifier.AT_LEAST),
    **dict.fromkeys(("or less", "or fewer", "or under", "or below", "or younger", "and under"), Qualifier.AT_MOST),
    "or so": Qualifier.ABOUT,
}
_HEDGES = (Qualifier.ABOUT, Qualifier.NEARLY, Qualifier.JUST_OVER)
_CHANGE = re.compile(
    r"rose|ris(?:e[sn]?|ing)|fell|grew|went|shr[aiu]nk|cuts?|up|down"
    r"|(?:rais|fall|grow|drop|increas|decreas|declin|reduc|jump|climb|chang|expand|improv|lower|doubl).*"
)
_CHANGE_REACH = 6  # tokens
_PERCENT: Senses = (Unit("percent", "%"),)
_INCHES: Senses = (Unit("length", "inch", 0.0254),)
_SUBDIVIDED = {"ft", "lb", "stone", "h", "min", "yr"}

AMOUNT_OPENERS = frozenset({wording.split()[0] for wording in _QUALIFIERS} | {"between", "from", "-", "minus", "an"})
UNITS_AFTER_ARTICLE = frozenset({"minute", "hour", "day", "week", "month", "year", "decade", "century", "mile"})


class Figure(NamedTuple):
    number: Number
    senses: Senses
    end: int
    is_approximate: bool = False


class Amount(NamedTuple):
    readings: list[Reading]
    end: int
    is_bare: bool  # a number alone, which may yet be part of a name


def read_amount(tokens: Tokens, at: int) -> Amount | None:
    start = at
    qualifier = None
    if tokens.lower[at] in AMOUNT_OPENERS:
        qualifier, at = tokens.phrase(at, _QUALIFIERS)
    hedge, after_hedge = tokens.phrase(at, _QUALIFIERS) if qualifier else (None, at)
    if hedge in _HEDGES:  # "up to about 60"
        at = after_hedge
    opener = tokens.lower[at] if tokens.lower[at] in ("between", "from") else ""
    if not (figure := _read_figure(tokens, at + bool(opener))):
        return None
    if hedge in _HEDGES or qualifier in _HEDGES:
        figure = figure._replace(is_approximate=True)
    if qualifier in (None, Qualifier.ABOUT) and (amount := _read_range(tokens, start, opener, figure)):
        return amount
    if opener:
        return None
    end = figure.end
    if not qualifier and tokens.lower[end] == "+" and tokens.touches(end):
        qualifier, end = Qualifier.AT_LEAST, end + 1
    elif not qualifier and tokens.lower[end] in ("or", "and", "-"):
        qualifier, end = tokens.phrase(end, _TRAILING)
    readings = [_qualified(figure, unit, qualifier) for unit in figure.senses]
    if figure.senses[0].name == "m" and tokens.touches(figure.end - 1):  # "5m" may be five million
        readings.append(_qualified(figure._replace(number=figure.number.times(1e6, end)), COUNT[0], qualifier))
    if figure.senses == COUNT and figure.number.step == 1e-3 and figure.number.value >= 1:  # "300.000", as in German
        thousands = Number(round(figure.number.value * 1e3), 1, end)
        readings.append(_qualified(figure._replace(number=thousands), COUNT[0], qualifier))
    return Amount(readings, end, not qualifier and figure.senses == COUNT and figure.number.scale == 1)


def _read_figure(tokens: Tokens, at: int) -> Figure | None:
    word = tokens.lower[at]
    if word in ("a", "an") and tokens.written[at + 1] in UNITS_AFTER_ARTICLE:
        senses, end = read_unit(tokens, at + 1)
        if tokens.lower[end : end + 3] == ["and", "a", "half"]:
            return Figure(Number(1.5, 0.1, at + 1), senses or COUNT, end + 3)
        return Figure(Number(1, 1, at + 1), senses or COUNT, end, is_approximate=True)
    is_sign = word == "-" and tokens.touches(at + 1) and not (tokens.touches(at) and tokens.lower[at - 1] not in "([~")
    is_negative = is_sign or word == "minus"
    currency, at = read_currency(tokens, at + is_negative)
    if not (number := read_number(tokens, at, is_money=bool(currency))):
        return None
    if is_negative:
        number = number._replace(value=-number.value)
    at = skip_article(tokens, number.end) if number.is_part else number.end
    error = read_number(tokens, at + 1) if tokens.lower[at] == "±" else None
    at = error.end if error else at
    senses, end = read_unit(tokens, at + (tokens.lower[at] == "-" and tokens.touches(at)))
    if currency and not (senses and senses[-1].kind.startswith("money") and tokens.lower[end - 1].isalpha()):
        senses, end = currency, at
    elif currency:  # "$5 CAD"
        senses = senses and senses[-1:]
    if not senses and number.is_part:
        share = Number(number.value * 100, 1, number.end)
        return Figure(share, _PERCENT, number.end, is_approximate=True) if tokens.lower[number.end] == "of" else None
    if not senses:
        return _read_odds(tokens, number) or Figure(number, COUNT, at, bool(error))
    figure = _with_subdivision(tokens, Figure(number, senses, end, bool(error)))
    senses, end = read_rate(tokens, figure.end, figure.senses)
    return figure._replace(senses=senses, end=end)


def _read_odds(tokens: Tokens, part: Number) -> Figure | None:
    """Read "one in five" as a share. "3 in 2020" and "3 in 5 years" are no such thing."""
    whole = read_number(tokens, part.end + 1) if tokens.lower[part.end] == "in" else None
    if not whole or not 0 < part.value < whole.value or read_unit(tokens, whole.end)[0]:
        return None
    if tokens.lower[whole.end - 1].isdecimal() and whole.value > 100:
        return None
    if part.value > 1 and whole.value not in (3, 4, 5, 10, 100):
        return None
    share = 100 * part.value / whole.value
    return Figure(Number(share, share / 100, whole.end), _PERCENT, whole.end, is_approximate=True)


def _with_subdivision(tokens: Tokens, figure: Figure) -> Figure:
    """Join "5 ft 10 in" and "2 hours and 30 minutes"."""
    large = figure.senses[0]
    at = figure.end + (tokens.lower[figure.end] == "and")
    if large.name not in _SUBDIVIDED or not (rest := read_number(tokens, at)):
        return figure
    is_inches = large.name == "ft" and tokens.lower[rest.end] == "in"
    senses, end = (_INCHES, rest.end + 1) if is_inches else read_unit(tokens, rest.end)
    if not senses or (small := senses[0]).kind != large.kind or rest.value * small.factor >= large.factor:
        return figure
    total = figure.number.value * large.factor / small.factor + rest.value
    return figure._replace(number=Number(total, rest.step, end), senses=(small,), end=end)


def _read_range(tokens: Tokens, start: int, opener: str, low: Figure) -> Amount | None:
    joint = tokens.lower[low.end]
    if joint not in (("and",) if opener == "between" else ("to", "-", "or")):
        return None
    before = tokens.lower[max(start - _CHANGE_REACH, 0) : start]
    if joint == "to" and before[-1:] != ["by"] and any(map(_CHANGE.fullmatch, before)):
        return None  # "rose from 5% to 8%" gives two values
    if not (high := _read_figure(tokens, low.end + 1 + (joint == tokens.lower[low.end + 1] == "-"))):
        return None
    if low.number.scale == 1 and low.number.value < high.number.value / high.number.scale:  # "5 to 10 million"
        low = low._replace(number=low.number.times(high.number.scale, low.end))
    if low.senses == COUNT:
        low = low._replace(senses=high.senses)
    elif high.senses == COUNT and low.senses[0].kind.startswith("money"):
        high = high._replace(senses=low.senses)
    high = high._replace(is_approximate=low.is_approximate)
    if [unit.kind for unit in low.senses] != [unit.kind for unit in high.senses]:
        return None
    ends = [(_point(low, a), _point(high, b)) for a, b in zip(low.senses, high.senses, strict=True)]
    if ends[0][0].core >= ends[0][1].core:
        return None
    return Amount([spanning(*pair) for pair in ends], high.end, not opener and high.senses == COUNT)


def _qualified(figure: Figure, unit: Unit, qualifier: Qualifier | None) -> Reading:
    point = _point(figure._replace(is_approximate=True) if qualifier in _HEDGES else figure, unit)
    value, hair = point.core.low, point.step * _HAIR
    match qualifier:
        case Qualifier.EXACTLY:
            return point._replace(near=point.core)
        case Qualifier.NEARLY:
            return point._replace(
                core=Interval(value - hair, value - hair), near=Interval(point.near.low, value - hair)
            )
        case Qualifier.JUST_OVER:
            return point._replace(
                core=Interval(value + hair, value + hair), near=Interval(value + hair, point.near.high)
            )
        case Qualifier.MORE | Qualifier.LESS:
            limit = point if figure.is_approximate else point._replace(loose=point.core)
            return beyond(limit, hair if qualifier is Qualifier.MORE else -hair)
        case Qualifier.AT_LEAST:
            return spanning(point, None)
        case Qualifier.AT_MOST | Qualifier.UP_TO:
            return spanning(None, point, states_ends=qualifier is Qualifier.UP_TO)
    return point


def _point(figure: Figure, unit: Unit) -> Reading:
    value, step = figure.number.value, figure.number.step
    size, digits = abs(value), str(round(abs(value) / step))
    is_whole_count = unit.kind == "count" and step == 1
    zeros = len(digits) - len(digits.rstrip("0")) if int(digits) >= (100 if is_whole_count else 20) else 0
    roundness = min(step * 10**zeros / 2, size * _ROUND_FIGURE) if zeros and step >= figure.number.scale else 0
    if figure.is_approximate:
        near = max(min(step / 2, size * _APPROXIMATE), size * _ROUNDING, roundness)
        below = above = max(step * (1 + _HAIR), size * _APPROXIMATE)
    else:
        near = min(step / 2, size * _ROUNDING)
        # A figure may be cut short, not rounded: 18.7 kg is sometimes called 18 kg.
        slack = (0.0, 0.0) if is_whole_count else (step / 2, step)
        below, above = (max(side, roundness) * (1 - _HAIR) for side in slack)

    def around(toward_zero: float, away: float) -> Interval:
        ends = (copysign(1, value) * end * unit.factor + unit.offset for end in (size - toward_zero, size + away))
        return Interval(*sorted(float(f"{end:.13g}") for end in ends))  # without the noise of conversion

    intervals = around(0, 0), around(near, near), around(below, above)
    return Reading(unit.kind, *intervals, step * unit.factor, unit, figure.is_approximate)
