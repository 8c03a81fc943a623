"""Writes "last year" and "that year" as dates, counted from the day of writing or from the sentence before."""

import re
from datetime import date, timedelta

from veridic.language.clauses import is_quoted
from veridic.language.syntax import Tree
from veridic.language.words import MONTH_NAMES

_COUNTS = dict(
    zip(
        ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
        (1, *range(1, 11)),
        strict=True,
    )
)
_STEPS = {"last": -1, "this": 0, "next": 1, "yesterday": -1, "today": 0, "tomorrow": 1}
_RELATIVE = re.compile(
    r"(?:\b(?P<before>[\w'\u2019]{1,30}) )?\b(?P<phrase>"
    rf"(?P<step>last|this|next) (?P<unit>year|month|{'|'.join(MONTH_NAMES)})"
    rf"|(?P<count>\d|{'|'.join(_COUNTS)}) (?P<units>year|month|day)s? ago"
    r"|(?P<day>yesterday|today|tomorrow))\b(?P<owns>['\u2019]s\b)?(?!-| of\b| (?:before|after) )",
    re.I,
)
_PREPOSITION = re.compile(r"since|until|till|by|from|of|for|to|in|on|with|during|before|after|through", re.I)
_YEAR = re.compile(r"(?<![\w$£€,.])(?:1\d|20)\d\d\b(?![,.]\d)")
_SAME_YEAR = re.compile(rf"(?:[Tt]hat (?:same )?|[Tt]he (?:same|(?P<next>following)) )(year|{'|'.join(MONTH_NAMES)})\b")
# After these it is not counted from the day of writing, or not exactly: "his last year", "over two years ago".
_UNANCHORED = re.compile(
    r"the|an?|his|her|its|their|my|our|your|very|every|\w+['\u2019]s|about|around|over|nearly|almost|some|roughly|least"
    r"|or|half|under|\w+ty|hundred|thousand",
    re.I,
)
_PAST = re.compile(r"\w+ed|said|told|earlier", re.I)


def anchored(text: str, written: str | None) -> str:
    """`written` is in ISO 8601, to the year, the month or the day. What it is too coarse for stays as it is."""
    if not written:
        return text
    fields = [int(field) for field in written[:10].split("-")]
    return _RELATIVE.sub(lambda found: _rewritten(found, fields) or found[0], text)


def _rewritten(found: re.Match[str], fields: list[int]) -> str | None:
    before, phrase, text = found["before"] or "", found["phrase"], found.string
    start = found.start("phrase")
    is_title = phrase[0].isupper() and (start > 0 or (found["day"] and text.startswith((" is ", " was "), found.end())))
    if is_title or _UNANCHORED.fullmatch(before) or is_quoted(text, start):
        return None
    if found["count"] and (before == "than" or text[start - 1 : start] in (".", ",", "-")):
        return None
    if phrase.lower() == "today" and not _PAST.fullmatch(before):  # it often means nowadays
        return None
    if not (when := _when(found, fields)):
        return None
    preposition = "on" if when.count(" ") == 2 else "in"
    is_subject = text[found.end() :].startswith((" is ", " was ", " saw ", " marks ", " has been ")) and not before
    dated = f"the {when}" if found["owns"] else when if _PREPOSITION.fullmatch(before) or is_subject else None
    dated = dated or f"{preposition} {when}"
    return f"{before} {dated}" if before else dated[0].upper() + dated[1:] if phrase[0].isupper() else dated


def _when(found: re.Match[str], fields: list[int]) -> str | None:
    unit = found["unit"] or found["units"] or "day"
    count = (found["count"] or "").lower()
    step = -_COUNTS.get(count, 0) or -int(count) if count else _STEPS[(found["step"] or found["day"]).lower()]
    year, month, day = (*fields, 0, 0)[:3]
    if unit == "year":
        return str(year + step)
    if unit == "month" and month:
        year, month = divmod(12 * year + month - 1 + step, 12)
        return f"{MONTH_NAMES[month]} {year}"
    if unit == "day" and day and 1 < year < 9999:
        then = date(year, month, day) + timedelta(step)
        return f"{then.day} {MONTH_NAMES[then.month - 1]} {then.year}"
    # Said in June, "last March" may be either of two. Said in February, it is only one.
    if unit in MONTH_NAMES and month and step and step * (month - 1 - MONTH_NAMES.index(unit)) >= 0:
        return f"{unit} {year + step}"
    return None


def years_in(text: str) -> set[int]:
    return set(map(int, _YEAR.findall(text)))


def year_rewrites(tree: Tree, before: set[int]) -> dict[int, str]:
    """For "that year" and "the following year", if the sentence before has one year and this one has none."""
    found = _SAME_YEAR.search(tree.text)
    if not found or len(before) != 1 or years_in(tree.text) or is_quoted(tree.text, found.start()):
        return {}
    words = [place for place, word in enumerate(tree.words) if found.start() <= word.start < found.end()]
    if len(words) < 2 or tree[words[-1]].relation not in ("npadvmod", "pobj") or tree.word(words[-1] + 1) == "as":
        return {}
    if found[2] != "year" and (found["next"] or tree[words[0]].tag != "DT"):
        return {}
    when = f"{found[2]} {min(before) + bool(found['next'])}".removeprefix("year ")
    dated = when if _PREPOSITION.fullmatch(tree.word(words[0] - 1)) else f"in {when}"
    return dict.fromkeys(words, "") | {words[0]: dated}
