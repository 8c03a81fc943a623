"""A sentence as the triples that it asserts, with no parser: from its names and figures, and the words between them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from veridic.language.dates import DATE
from veridic.language.quantities import Quantity, find_quantities
from veridic.language.words import NEGATION
from veridic.library.facts import Facts
from veridic.linking.entities import Mention, link_entities

Target = Mention | Quantity
_NOT = re.compile(r"\s*\b(?:not|never)\b|n['\u2019]t\b", re.I)
_AND = re.compile(r",? (?:and|as well as) (?:the |an? )?|, (?:the )?")
_JOINER = re.compile(r"^[,;]? ?(?:(?:and|but)\b ?)?(?:(?:he|she|it|they)\b ?)?")
_PREPOSITION = r"(?:in|at|on|from|by|to|for|with|near)"
_NO_VERB = re.compile(rf"(?:not ?)?(?:({_PREPOSITION}) ?)?(?:(?:the|an?) ?)?")
_LAST_PREPOSITION = re.compile(rf"(?: {_PREPOSITION})?(?: the| an?)? $")
_ENDS_CLAUSE = re.compile(r"\s*(?:[.,;]|$|(?:and|but|by|who|in)\b)")
_BEFORE_ROLE = re.compile(r"\b(?:is|was|are|were|became|as)(?: not)?(?: the| an?)? $")
_AFTER_ROLE = re.compile(r" (?:of|at|for) (?:the )?[A-Z]")
_AFTER_OPENING_ROLE = re.compile(r" of .+ (?:is|was) (?:not )?[A-Z]")
_ALTERNATIVE = re.compile(r"\b(?:or|either|if|unless|only|except|will|shall|would|could|might)\b", re.I)


class Assertion(NamedTuple):
    subject: Mention
    target: Target
    statement: str  # stands alone, and in the affirmative
    is_negated: bool

    @property
    def is_date(self) -> bool:
        return isinstance(self.target, Quantity) and DATE in self.target.kinds


def find_targets(claim: str, facts: Facts) -> list[Target]:
    """The claim's entities and figures, in order. None where its logic is beyond a list of triples."""
    mentions, figures = link_entities(claim, facts), find_quantities(claim)
    # "Apollo 11" is a name, but "1984" is likelier a year.
    mentions = [m for m in mentions if not m.start or not any(f.start <= m.start and m.end <= f.end for f in figures)]
    figures = [f for f in figures if not any(m.start < f.end and f.start < m.end for m in mentions)]
    kept = [m for m in mentions if m.is_name or not m.start or _ENDS_CLAUSE.match(claim, m.end) or _opens(claim, m)]
    kept = [mention for mention in kept if not _is_role(claim, mention)]
    targets: list[Target] = sorted([*kept, *figures], key=lambda target: target.start)
    edges = [0, *(edge for target in targets for edge in (target.start, target.end)), len(claim)]
    rest = " ".join(claim[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [] if NEGATION.search(_NOT.sub("", rest)) or _ALTERNATIVE.search(rest) else targets


def _opens(claim: str, mention: Mention) -> bool:
    return claim[: mention.start].lower() in ("the ", "a ", "an ") and not claim.startswith(" of", mention.end)


def _is_role(claim: str, mention: Mention) -> bool:
    """Such as "CEO", which has capitals but names a relation."""
    before = claim[: mention.start]
    if before.endswith(("'s ", "\u2019s ")):
        return not mention.nodes
    if before.lower() == "the ":
        return bool(_AFTER_OPENING_ROLE.match(claim, mention.end))
    return bool(_BEFORE_ROLE.search(before) and _AFTER_ROLE.match(claim, mention.end))


def assertion(subject: Mention, target: Target, parts: Sequence[str]) -> Assertion:
    """`parts` alternate between the sentence's own words and names, in which a "not" negates nothing."""
    negations = sum(len(_NOT.findall(part)) for part in parts[::2])
    words = "".join(part if place % 2 else _NOT.sub("", part) for place, part in enumerate(parts))
    return Assertion(subject, target, " ".join(words.split()).rstrip(".,;") + ".", negations % 2 == 1)


def read_assertions(claim: str, targets: Sequence[Target]) -> list[Assertion]:
    subjects = [target for target in targets[:1] if isinstance(target, Mention)]
    for last, target in pairwise(targets if subjects else ()):
        if not (isinstance(target, Mention) and _AND.fullmatch(claim, last.end, target.start)):
            break
        subjects.append(target)
    while len(subjects) > 1 and " a" not in claim[subjects[-2].end : subjects[-1].start]:
        subjects.pop()  # a comma alone joins no subjects
    if len(targets) < 2 or not subjects:
        return []
    before, after = claim[: subjects[0].start], claim[targets[-1].end :]

    def written(target: Target) -> str:
        return claim[target.start : target.end]

    if len(targets) == 2 == len(subjects):  # "Lyon and Turin are twin cities"
        between = claim[subjects[0].end : subjects[1].start]
        return [
            assertion(subjects[0], subjects[1], [before, written(subjects[0]), between, written(targets[1]), after])
        ]
    found, link = [], ""
    for last, target in pairwise(targets[len(subjects) - 1 :]):
        link = _link(claim[last.end : target.start], link, target)
        end = after if target is targets[-1] else ""
        found += [assertion(each, target, [before, written(each), link, written(target), end]) for each in subjects]
    return found


def _link(between: str, last: str, target: Target) -> str:
    """The words that join the subject to a target. With no verb of their own, they borrow the one before."""
    if not last:
        return between
    words = _JOINER.sub("", between)
    if not (bare := _NO_VERB.fullmatch(words)):
        return f" {words}"
    if "but" in between:
        last = _NOT.sub("", last)
    verb = (" not" if words.startswith("not") else "") + last
    has_preposition = bare[1] or (
        isinstance(target, Quantity) and re.match(rf"{_PREPOSITION}\b|since|until", target.text)
    )
    return f"{_LAST_PREPOSITION.sub('', verb)} {words.removeprefix('not')}" if has_preposition else verb
