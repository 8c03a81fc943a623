"""In a list or a table, only the item that a claim names speaks of it. Models lend it its neighbours' facts."""

import re

from veridic.library.index import terms
from veridic.text.case import Case
from veridic.text.retrieval import Candidate

_ROW = re.compile(r"(?P<mark>[^;:]{1,40}): (?P<label>[^;:]{1,60}); [^;:]{1,60}: ")  # labelled by its first cell
_ITEM = re.compile(r"(?P<label>\S+(?: \S+){0,3}?)(?P<mark>:| -| \u2013| \u2014) ")


def set_siblings_aside(case: Case) -> None:
    wanted = set(terms(case.text))
    labels = {candidate: label for candidate in case.pool if (label := _label(candidate.sentence.text))}
    words = {candidate: set(terms(label["label"])) for candidate, label in labels.items()}
    named = [item for item in labels if words[item] and words[item] <= wanted]
    siblings = [
        (item, other)
        for item in named
        for other in labels
        if not words[other] <= wanted
        and (_place(item), labels[item]["mark"]) == (_place(other), labels[other]["mark"])
        and not words[item] <= set(terms(other.sentence.text))
    ]
    case.said_of = {item: labels[other]["label"] for item, other in siblings if other.own_overlap > item.own_overlap}
    case.pool = [candidate for candidate in case.pool if all(candidate is not other for _, other in siblings)]


def _label(sentence: str) -> re.Match[str] | None:
    return _ROW.match(sentence) or _ITEM.match(sentence)


def _place(candidate: Candidate) -> tuple[str, str | None, str | None]:
    return candidate.document.source, candidate.document.id, candidate.sentence.section
