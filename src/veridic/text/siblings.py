"""In a list of labelled items, only the one that a claim names speaks of it. Models lend it its neighbours' facts."""

import re

from veridic.library.index import terms
from veridic.text.case import Case
from veridic.text.retrieval import Candidate

_LABEL = re.compile(r"(\S+(?: \S+){0,3}?)(:| -| \u2013| \u2014) (?!.*; [^;:]+: )")  # but not a table row's first column


def set_siblings_aside(case: Case) -> None:
    wanted = set(terms(case.text))
    labels = {candidate: label for candidate in case.pool if (label := _LABEL.match(candidate.sentence.text))}
    words = {candidate: set(terms(label[1])) for candidate, label in labels.items()}
    named = [item for item in labels if words[item] and words[item] <= wanted]
    siblings = [
        (item, other)
        for item in named
        for other in labels
        if not words[other] <= wanted
        and (_place(item), labels[item][2]) == (_place(other), labels[other][2])
        and not words[item] <= set(terms(other.sentence.text))
    ]
    case.said_of = {item: labels[other][1] for item, other in siblings if other.own_overlap > item.own_overlap}
    case.pool = [candidate for candidate in case.pool if all(candidate is not other for _, other in siblings)]


def _place(candidate: Candidate) -> tuple[str, str | None, str | None]:
    return candidate.document.source, candidate.document.id, candidate.sentence.section
