"""Whether evidence is about what a claim is about. Entailment models read "something else" as a contradiction."""

import re
from collections.abc import Sequence
from functools import lru_cache

from veridic.language.names import find_names
from veridic.language.quantities import comparable, find_quantities, holds
from veridic.language.words import WORD, name_key, unqualified
from veridic.library.index import terms
from veridic.records import Document
from veridic.text.retrieval import Candidate, heading

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FURTHEST_SUBJECT = 6  # words in
_UNNAMED = re.compile(r"(?:Its?|He|His|She|Her|They|Their|(?:The|This|That|These|Those) [a-z]+)\b")
_VERB = re.compile(r" (?:is|are|was|were|has|have|had|does|do|did|will|can) ")
_PREDICATE = re.compile(r"['\u2019]s? | (?:is|was|has|had|does|did|will|can|cannot|never|only|[a-z]+ed)\b")


def subject(claim: str) -> str | None:
    """The first name before the claim's verb. One capitalised opening word counts only if a predicate follows it."""
    for start, name in find_names(claim):
        if claim.count(" ", 0, start) > _FURTHEST_SUBJECT or _VERB.search(claim, 0, start):
            break
        if claim.startswith(": ", start + len(name)) and " " not in name:  # a column of a table's row
            continue
        opens = not WORD.search(claim, 0, start) and name.isalpha() and name.istitle()
        if len(name) > 1 and (not opens or _PREDICATE.match(claim, start + len(name))):
            return name
    return None


def absent_subject(claim: str, evidence: Sequence[Candidate]) -> str | None:
    """The claim's subject, if none of the evidence speaks of it."""
    name = subject(claim)
    if name is None or any(_speaks_of(name, claim, candidate) for candidate in evidence):
        return None
    return name


def absent_time(claim: str, evidence: Sequence[Candidate]) -> str | None:
    """The time that the claim gives an amount for, if all the evidence gives its amounts for other times."""
    quantities = find_quantities(claim)
    dates = [quantity for quantity in quantities if "date" in quantity.kinds]
    amounts = [quantity for quantity in quantities if quantity not in dates and "ordinal" not in quantity.kinds]
    # A bare year ("a 1940 comedy in three acts") describes the subject; it does not date the amount.
    if len(dates) != 1 or not amounts or dates[0].text.isdigit():
        return None
    elsewhen = False
    for candidate in evidence:
        stated = find_quantities(candidate.sentence.text)
        pairs = [(a, b) for a in amounts for b in stated if comparable(a, b) and "date" not in b.kinds]
        if not pairs:
            continue
        years = ", ".join(f"in {year}" for year in _YEAR.findall(candidate.document.title))  # "Report 2024"
        around = candidate.before.text if candidate.before else "", years
        found = (stated, *map(find_quantities, around))
        times = next(filter(None, ([time for time in each if "date" in time.kinds] for each in found)), [])
        if not times or any(holds(dates[0], time) is not False for time in times):
            return None
        elsewhen = True
    return f"this figure {dates[0].text}" if elsewhen else None


def on_topic(claim: str, topic: str | None, pool: list[Candidate]) -> list[Candidate]:
    """ "It" and "the planet" mean the one that the text is about, so a passage on another says nothing of them."""
    if not (topic and _UNNAMED.match(claim)) or subject(claim):
        return pool
    wanted = set(terms(topic))
    return [c for c in pool if not wanted.isdisjoint(_passage(c.document, c.sentence.section)[1])] or pool


def names_title(claim: str, title: str) -> bool:
    key = name_key(unqualified(title))
    return bool(key) and f" {key} " in f" {name_key(claim)} "


def _speaks_of(name: str, claim: str, candidate: Candidate) -> bool:
    document = candidate.document
    wanted, (context, present) = set(terms(name)), _passage(document, candidate.sentence.section)
    missing = {term for term in wanted - present if not any(_is_variant(term, other) for other in present)}
    if not missing:
        return True
    # "Spielberg directed Titanic" is about Titanic too, so that film's own page can refute it.
    if names_title(claim.replace(name, " "), document.title):
        return True
    if missing == wanted:
        # A passage with no title may leave its subject unsaid, but must not open with another's name.
        start, opening = next(find_names(candidate.sentence.text), (0, ""))
        return not document.title and not (start <= len("The ") and " " in opening)
    if any(character.isdigit() for term in missing for character in term):
        return False
    # Part of the name is there. It is a short form ("Obama"), unless it belongs to another name ("Michelle Obama").
    others = (words for _, other in find_names(context) if (words := terms(other)))
    return any(set(words) <= wanted - missing or _is_short_for(terms(name), words) for words in others)


def _is_short_for(name: list[str], other: list[str]) -> bool:
    """Tim Roth, for Timothy Simon Roth."""
    return len(name) == 2 and len(name[0]) > 2 and other[0].startswith(name[0]) and other[-1] == name[1]


@lru_cache(256)
def _passage(document: Document, section: str | None) -> tuple[str, frozenset[str]]:
    text = ". ".join([heading(document.title, section), *(sentence.text for sentence in document.sentences)])
    return text, frozenset(terms(text))


def _is_variant(term: str, other: str) -> bool:
    """Romania and Romanian; but never K2 and K25."""
    shorter, longer = sorted((term, other), key=len)
    return len(shorter) > 4 and longer.isalpha() and longer.startswith(shorter) and len(longer) - len(shorter) <= 3
