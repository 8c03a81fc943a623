"""An article's segments as the sentences that the model reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from veridic.claims.admission import LONGEST
from veridic.claims.segments import Role, Segment
from veridic.language.scope import CONDITION, DENIAL
from veridic.language.sentences import split_sentences
from veridic.records import Span

_HEDGE = r"generally|usually|typically|normally|probably|(?:un)?fortunately|sadly|absolutely|definitely|certainly"
_POLARITY = re.compile(
    rf"(?:(?:{_HEDGE}|in short|the (?:short )?answer is|short answer:),? )?"
    r"(?:(?P<yes>yes|yep|correct|true|that(?: is|['\u2019]s) (?:correct|right))|no|nope|(?:false|incorrect)(?!:)"
    r"|not(?: really| quite| exactly| at all)?(?=[.,!]))"
    r"(?:[.!]*$|[,;:!] ?| ?[\u2013\u2014] ?| - | (?=(?:it|you|we|i|he|she|they|there)\b))",
    re.I,
)
# What a generated answer calls the passages that it was given.
GIVEN = (
    r"the (?:(?:provided|given|supplied|retrieved|available|above) (?:\w+)"
    r"|(?:context|passages?|sources?|information|documentation|docs)(?: provided| given| above| you provided)?"
    r"|(?:documents?|text) (?:provided|given|above))"
)
# These tie a sentence to its neighbours or its reader, and add nothing to what it asserts.
_OPENER = re.compile(
    r"(?:(?:however|additionally|in addition|moreover|furthermore|also|besides|meanwhile|nevertheless|nonetheless"
    r"|indeed|in fact|actually|for (?:example|instance)|similarly|likewise|notably|interestingly"
    r"|(?:un)?fortunately|sure|of course|certainly|well|on the other hand|(?:by|in) contrast|that said"
    r"|in (?:short|summary|conclusion|other words)|to sum(?: up|mari[sz]e)"
    rf"|therefore|thus|so|(?:based on|from) {GIVEN}|as far as i (?:know|can tell)"
    rf"|(?:according to|as (?:mentioned|stated|noted|described) in)(?: {GIVEN})?), "
    rf"|(?:note|tip|tl;dr|(?:short )?answer): |(?:it (?:seems|appears)|{GIVEN} (?:say|state|note|indicate)s?) that "
    r"|(?:i(?: am|['\u2019]m) (?:sorry|afraid)|sorry|i apologi[sz]e),? (?:but |that )"
    r"|(?:it(?: is|['\u2019]s) (?:also )?(?:important|worth) (?:to note|noting|to remember|mentioning)|(?:please )?note"
    r"|keep in mind|did you know) that |(?:but|and) (?=\w+ \w))+",
    re.I,
)
_LABELLED = re.compile(r"(?:[^\s:.,\"“]+ ){0,4}[^\s:.,\"“]+: (?=[A-Z]\S*(?: \S+){3,}[.!]$)")
_BINDING = re.compile(rf"{CONDITION.pattern}|{DENIAL.pattern}|\b(?:when|of)\b", re.I)  # of a label, on all after it
_CONDITIONAL = re.compile(
    r"\b(?:if|when|unless|provided(?: that)?|as long as|either|except|(?:any|one|two|all) of(?: the following| these)?"
    r"(?: \w+){0,3}|if (?:\w+ ){0,3}\w+):$",
    re.I,
)
_ALTERNATIVE = re.compile(r"\bor[,;]?$")
_MOST_CONDITIONS = 20
_NUMBERING = re.compile(r"(?:\d{1,3}|[A-Za-z]|[IVX]{1,4})\.")


@dataclass(frozen=True, slots=True)
class Unit:
    segment: Segment
    start: int
    end: int
    body: int  # where the part that is parsed starts, after any label, opener, yes or no
    label: str = ""
    yes: bool | None = None

    @property
    def written(self) -> str:
        return self.segment.text[self.start : self.end]

    @property
    def text(self) -> str:
        text = self.segment.text[self.body : self.end]
        is_telling = "did you know" in self.segment.text[self.start : self.body].lower()
        return text.rstrip("?") if is_telling else text

    @property
    def span(self) -> Span:
        return self.segment.span(self.start, self.end)


def units_of(segment: Segment) -> Iterator[Unit]:
    if segment.role in (Role.HEADING, Role.HEADER, Role.CODE, Role.ROW):
        yield Unit(segment, 0, len(segment.text), 0)
        return
    end, start = 0, None
    for sentence in split_sentences(segment.text):
        found = max(segment.text.find(sentence, end, end + 2 * len(sentence) + 8), end)
        start, end = found if start is None else start, min(found + len(sentence), len(segment.text))
        if any(map(str.isalnum, sentence)) and not (_NUMBERING.fullmatch(sentence) and end < len(segment.text)):
            yield _unit(segment, start, end)
            start = None


def _unit(segment: Segment, start: int, end: int) -> Unit:
    text = segment.text
    polarity = _POLARITY.match(text, start, end)
    label = None if polarity or _OPENER.match(text, start, end) else _LABELLED.match(text, start, end)
    label = None if label and _BINDING.search(label[0]) else label
    body = lead.end() if (lead := polarity or label) else start
    if not polarity and (opener := _OPENER.match(text, body, end)) and any(map(str.isalnum, text[opener.end() : end])):
        body = opener.end()
    return Unit(segment, start, end, body, label[0] if label else "", bool(polarity["yes"]) if polarity else None)


def arranged(segments: Sequence[Segment]) -> Iterator[Segment]:
    """With lists that have no bullets as lists, and lists that cannot be taken apart as one sentence."""
    found = list(segments)
    index = 0
    while index < len(found):
        lead, index = found[index], index + 1
        if lead.role in (Role.PARAGRAPH, Role.ITEM) and lead.text.endswith(":"):
            for place in takewhile(lambda place: _is_bare_item(*found[place : place + 2]), range(index, len(found))):
                found[place] = replace(found[place], role=Role.ITEM, depth=lead.depth + 1)
            items = _items_under(lead, found[index : index + _MOST_CONDITIONS + 1])
            is_whole = _CONDITIONAL.search(lead.text[-80:]) or any(_ALTERNATIVE.search(i.text[-5:]) for i in items)
            if is_whole and len(items) <= _MOST_CONDITIONS and sum(len(item.text) for item in items) < LONGEST // 2:
                lead, index = _merged(lead, items), index + len(items)
        yield lead


def _items_under(lead: Segment, following: list[Segment]) -> list[Segment]:
    return list(takewhile(lambda item: item.role == Role.ITEM and item.depth > lead.depth, following))


def _is_bare_item(segment: Segment, following: Segment | None = None) -> bool:
    """A line with a list under it is that list's heading."""
    if segment.role != Role.PARAGRAPH or segment.depth or (following and following.role == Role.ITEM):
        return False
    return segment.text[-1].isalnum() or segment.text[-1] in ",;)%"


def _merged(lead: Segment, items: list[Segment]) -> Segment:
    text, runs = lead.text, list(lead.runs)
    for item in items:
        is_joined = text.endswith((":", ",", ";", " or", " and"))
        text = f"{text} " if is_joined else f"{text.removesuffix('.')}; "
        runs += [(start + len(text), end + len(text), first, last) for start, end, first, last in item.runs]
        text += item.text
    return replace(lead, text=text, runs=tuple(runs))
