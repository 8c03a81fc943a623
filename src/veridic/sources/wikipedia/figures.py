"""The templates that state a measure, a sum or a date."""

import re
from collections.abc import Mapping, Sequence

from veridic.language.words import MONTH_NAMES
from veridic.sources.draft import superscript
from veridic.sources.wikipedia.markup import GAP

Named = Mapping[str, str]

_NUMBER = re.compile(r"[-+\u2212]?[\d.,]*\d(?:[+/]\d+){0,2}(?:e-?\d+)?")
_RANGES = {"-": "\u2013", "\u2013": "\u2013", "x": " by ", "\u00d7": " by ", "+/-": " ± ", ",": ", "} | {
    written: f" {written.removesuffix('(-)')} " for written in ("to", "to(-)", "and", "and(-)", "or", "by", "±")
}
_UNITS = {
    **{"C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "kn": "knots", "nmi": "nautical miles"},
    **{"km2": "km²", "m2": "m²", "cm2": "cm²", "km3": "km³", "m3": "m³", "cm3": "cm³", "m3/s": "m³/s"},
    **{"sqkm": "km²", "sqm": "m²", "sqmi": "square miles", "mi2": "square miles", "sqft": "square feet"},
    **{"cuft": "cubic feet", "cumi": "cubic miles", "cuin": "cubic inches", "cuft/s": "cubic feet a second"},
    **{"mi": "miles", "in": "inches", "acre": "acres", "ha": "hectares", "t": "tonnes", "MT": "tonnes"},
    **{"LT": "long tons", "ST": "short tons", "USgal": "US gallons", "impgal": "imperial gallons"},
    **{"oilbbl": "barrels", "oilbbl/d": "barrels a day", "ly": "light-years", "st": "stone"},
    **{"PD/sqmi": "per square mile", "PD/km2": "per km²", "PD/sqkm": "per km²", "/km2": "per km²"},
}
_MULTIPLE = re.compile(r"(e3|e6|e9|e12|[kMGT](?=cuft|oilbbl|USgal|impgal|acre))(.+)")
_MULTIPLES = {"e3": "thousand", "e6": "million", "e9": "billion", "e12": "trillion"}
_MULTIPLES |= dict(zip("kMGT", list(_MULTIPLES.values()), strict=True))


def grouped(number: str) -> str:
    whole, point, fraction = number.partition(".")
    return f"{int(whole):,}{point}{fraction}" if whole.isdecimal() and 3 < len(whole) < 30 else number


def _unit(code: str) -> str:
    if multiple := _MULTIPLE.fullmatch(code):
        return f"{_MULTIPLES[multiple[1]]} {_UNITS.get(multiple[2], multiple[2])}"
    return _UNITS.get(code, code)


def _amount(number: str) -> str:
    digits, _, power = re.sub(r"(?<=\d)\+", " ", number).partition("e")
    return grouped(digits) + _times_ten(power)


def _times_ten(power: str) -> str:
    return f" \u00d7 10{superscript(power)}" if power else ""


def convert(values: Sequence[str], named: Named) -> str:
    """The measure as its author gave it. The conversion is left out: a checker converts units itself."""
    if len(values) < 2 or not _NUMBER.fullmatch(values[0]):
        return f"{values[0]} {_unit(values[1])}" if len(values) > 1 and values[0] else GAP
    text, rest = _amount(values[0]), list(values[1:])
    while len(rest) > 2 and rest[0] in _RANGES:
        text += _RANGES[rest.pop(0)] + _amount(rest.pop(0))
    text += f" {_unit(rest.pop(0))}"
    while len(rest) > 1 and _NUMBER.fullmatch(rest[0]) and rest[1].isalpha():  # 6 ft 2 in
        text += f" {_amount(rest.pop(0))} {_unit(rest.pop(0))}"
    return text


def height(values: Sequence[str], named: Named) -> str:
    stated = (f"{named[code]} {_unit(code)}" for code in ("m", "cm", "ft", "in") if named.get(code))
    return " ".join(stated) or GAP


def value(values: Sequence[str], named: Named) -> str:
    if not values:
        return GAP
    margin = f" ± {values[1]}" if len(values) == 2 and values[1][:1].isdigit() else ""
    unit, per = named.get("u") or named.get("ul"), named.get("up") or named.get("upl")
    number = named.get("p", "") + _amount(values[0]) + margin + _times_ten(named.get("e", "")) + named.get("s", "")
    return number + (f" {_unit(unit)}" if unit else "") + (f"/{per}" if per else "")


def fraction(values: Sequence[str], named: Named) -> str:
    if len(values) > 2:
        return f"{values[0]} {values[1]}/{values[2]}"
    return "/".join(["1", *values][-2:]) if values else "/"


def _numbers(values: Sequence[str]) -> list[int]:
    """Year, month and day, as far as they are given."""
    numbers = []
    for part in values:
        if part.title() in MONTH_NAMES:
            numbers.append(MONTH_NAMES.index(part.title()) + 1)
        elif part.isdecimal() and len(part) < 5:
            numbers.append(int(part))
        else:
            break
    return numbers


def date(values: Sequence[str], named: Named) -> str:
    if not values:
        return GAP
    is_iso = re.fullmatch(r"\d{4}-\d\d(?:-\d\d)?", values[0])
    year, month, day = [*_numbers(values[0].split("-") if is_iso else values[:3]), 0, 0, 0][:3]
    if not (year and 1 <= month <= 12):
        return values[0]
    name = MONTH_NAMES[month - 1]
    if not day:
        return f"{name} {year}"
    return f"{day} {name} {year}" if named.get("df", "")[:1].lower() == "y" else f"{name} {day}, {year}"


def death(values: Sequence[str], named: Named) -> str:
    died, born = _numbers(values[:3]), _numbers(values[3:6])
    if len(died) < 3 or len(born) < 3:
        return date(values, named)
    return f"{date(values, named)} (aged {died[0] - born[0] - (died[1:] < born[1:])})"


def as_of(values: Sequence[str], named: Named) -> str:
    words = "" if named.get("bare") else "Since " if named.get("since") else "As of "
    stated = " ".join(filter(None, (named.get("pre"), date(values, named))))
    return named.get("alt") or (words.lower() if named.get("lc") else words) + stated + named.get("post", "")


def marriage(values: Sequence[str], named: Named) -> str:
    spouse, start, end = [*values, "", "", ""][:3]
    cause = named.get("end") or named.get("reason") or ""
    ending = "divorced" if cause.startswith("div") else "died" if cause in ("d", "d.", "died") else "until"
    dates = [f"{word} {when}" for word, when in (("married", start), (ending, end)) if when]
    return f"{spouse} ({'; '.join(dates)})" if dates else spouse


def coordinates(values: Sequence[str], named: Named) -> str:
    if named.get("display") in ("title", "t"):
        return ""
    text, signs = "", iter("°\u2032\u2033")
    for part in values:
        if part in ("N", "S", "E", "W"):
            text, signs = f"{text}{part} ", iter("°\u2032\u2033")
        elif _NUMBER.fullmatch(part):
            text += part + next(signs, "")
    return text.strip() if text.endswith(" ") else ", ".join(values[:2])
