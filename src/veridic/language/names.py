"""Names, found by their capitals."""

import re
from collections.abc import Iterator

from veridic.language.words import MONTH_NAMES

_CAPITALISED = r"(?:[A-ZÀ-ÖØ-Þ][^\W_]*|[a-z][A-Z][^\W_]*)"
# A short number after a name is part of it: "Falcon 9" is not "Falcon 1".
_NAME = re.compile(rf"\b{_CAPITALISED}(?:(?:[ -]| & ){_CAPITALISED}|[ -]\d{{1,3}}\b(?![.,]\d|%))*")
_MONTH = "|".join(MONTH_NAMES)
_DATE = re.compile(rf"(?:{_MONTH})(?: \d+)?")
_SHORT_DATE = re.compile(rf"(?:{'|'.join(month[:3] for month in MONTH_NAMES)}|Sept)\.? \d")
_OPENER = re.compile(
    r"(?:The|An?|In|On|At|By|For|From|With|As|After|Before|During|Since|When|While|If|Although|Despite|According"
    r"|It|Its|He|His|She|Her|They|Their|We|Our|You|Your|I|There|This|That|These|Those"
    r"|All|Some|Most|Many|Much|More|Every|Each|Both|No|None|Not|Only|One|Two|Three|Over|About|Is|Was|Are|Does|Did)\b ?"
)


def find_names(text: str) -> Iterator[tuple[int, str]]:
    """Each name with where it starts. A capital that opens the text may belong to a common word."""
    for match in _NAME.finditer(text):
        start = opener.end() if (opener := _OPENER.match(text, match.start(), match.end())) else match.start()
        name = text[start : match.end()]
        if name and not name[0].isdigit() and not (_DATE.fullmatch(name) or _SHORT_DATE.match(text, start)):
            yield start, name
