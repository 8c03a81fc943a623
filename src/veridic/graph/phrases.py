"""A fact as a plain sentence. The judge reads "was founded in" far better than "location of formation"."""

import re
from functools import lru_cache

# What Wikidata, schema.org and DBpedia call their commonest relations, by how prose puts them.
_NAMES = {
    "{} was born in {}": "place of birth, birth place, birthplace, date of birth, birth date",
    "{} died in {}": "place of death, death place, date of death, death date",
    "{} is buried in {}": "place of burial, resting place",
    "{} lives in {}": "residence, home location",
    "{} works in {}": "work location",
    "{} is a citizen of {}": "country of citizenship, citizenship, nationality",
    "{} studied at {}": "educated at, alumni of, alma mater",
    "{} works for {}": "employer",
    "{} is married to {}": "spouse",
    "{} received {}": "award received, award",
    "{} plays for {}": "member of sports team",
    "{} speaks {}": "knows language",
    "{} was founded in {}": "location of formation, founding location, foundation place, founding date, founded",
    "{} was founded by {}": "founder",
    "{} is headquartered in {}": "headquarters location, headquarters, headquarter",
    "{} is a subsidiary of {}": "parent organization, parent organisation, parent company",
    "{1} is a subsidiary of {0}": "subsidiary, has subsidiary, sub organization, child organization",
    "{1} is a child of {0}": "child, children",
    "{1} is a part of {0}": "has part, has parts",
    "{} was created in {}": "country of origin",
    "{} is located in {}": "country, continent, located in the administrative territorial entity",
    "{} is a twin city of {}": "twinned administrative body",
    "{} has diplomatic relations with {}": "diplomatic relation",
    "{} is set in {}": "narrative location",
    "{} was filmed in {}": "filming location",
    "{} was published in {}": "place of publication, publication date, date published",
    "{} was first broadcast on {}": "original broadcaster",
    "{} is a {}": "instance of, type",
}
_PHRASES = {name: phrase for phrase, names in _NAMES.items() for name in names.split(", ")}
# Relations that the models take for one another, a group each.
_NEAR = re.compile(
    r"\b(?:(born)|(died?)|(buried)|(live[sd]?)|(work(?:s|ed)?)|(citizen)|(studie[sd])|(married)|(founded)|(set in)"
    r"|(filmed)|(published)|(written)|(based (?:in|at)|located|headquartered))\b"
)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_INITIALS = re.compile(r"[A-Z]{2,4}")
_ENDS_IN_PREPOSITION = re.compile(r"\b(?:of|in|by|at|to|with|on|for|from|after|as|into)$")
_OPENS_WITH_VERB = re.compile(r"(?:is|was|are|were|has|had|shares|lives|works|plays|takes|applies|belongs|died)\b")
_PARTICIPLE = re.compile(r"\w+ed (?:in|on|at|by|to|with|for|from)\b")
_VERB = re.compile(r"(?:\w+[^sui]s|\w{2,}[^e]ed|\wued|won|wrote|made|built|led)(?: |$)")


def plain_name(relation: str) -> str:
    """The same words, whether they were written worksFor, WORKS_FOR or "Works for"."""
    return " ".join(_HUMP.sub(" ", relation).lower().split())


def near_relations(text: str) -> set[int | None]:
    return {found.lastindex for found in _NEAR.finditer(text)}


def are_rivals(statement: str, fact: str) -> bool:
    """Whether each names a near relation that the other does not: no judge is then asked."""
    said, stated = near_relations(statement), near_relations(fact)
    return bool(said - stated and stated - said)


def sentence(head: str, relation: str, tail: str, *, is_value: bool = False) -> str:
    """A noun's tail comes first if it is an entity: the judge then takes more care over which end is which."""
    if phrase := _phrase(name := plain_name(relation)):
        return phrase.format(head, tail) + "."
    noun = relation if _INITIALS.fullmatch(relation) else name
    return f"The {noun} of {head} is {tail}." if is_value else f"{tail} is the {noun} of {head}."


@lru_cache(maxsize=10_000)
def _phrase(name: str) -> str | None:
    """For a name that is a verb ("owns") or an adjective's phrase ("located in"). None for a noun ("capital")."""
    if name in _PHRASES:
        return _PHRASES[name]
    name, first = name.replace("{", "{{").replace("}", "}}"), name.partition(" ")[0]
    if _OPENS_WITH_VERB.match(name) or (name == first and _VERB.match(name)):
        return f"{{}} {name} {{}}"
    if _ENDS_IN_PREPOSITION.search(name):
        verb = "" if first.endswith("s") and _VERB.match(first) else "was " if first == "born" else "is "
        return f"{{}} {verb}{name} {{}}"
    return f"{{}} is {name} {{}}" if _PARTICIPLE.match(name) else None
