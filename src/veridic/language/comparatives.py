"""Sentences of the form "A is heavier than B", taken apart."""

import re
from dataclasses import dataclass

from veridic.language.quantities import Quantity

_BEGAN = ("was born {}", "was founded {}", "opened {}", "was released {}")
# For each property: the words for more and for less of it, what it is measured in, and ways to state it.
_ADJECTIVES = (
    ("heavier", "lighter", {"mass"}, ("weighs {}",)),
    ("longer", "shorter", {"length", "duration"}, ("is {} long", "is {} tall", "takes {}")),
    ("taller|higher", "lower", {"length"}, ("is {} high", "is {} tall")),
    ("wider", "narrower", {"length"}, ("is {} wide",)),
    ("deeper", "shallower", {"length"}, ("is {} deep",)),
    ("larger|bigger", "smaller", {"area", "volume", "data"}, ("has a size of {}", "covers {}")),
    ("faster", "slower", {"speed"}, ("has a speed of {}",)),
    ("more expensive|dearer|pricier", "less expensive|cheaper", {"money"}, ("costs {}",)),
    ("more populous", "less populous", {"count"}, ("has a population of {}",)),
    ("younger|newer|more recent", "older", {"date"}, _BEGAN),
)
_VERB = r"(?:is|are|was|were|has|have|had|can \w+|[a-z]+(?:s|ed)|cost|won|sold|spent|took|paid|made|held|began|ran)"
_SPLIT = re.compile(
    rf"(?P<first>.+? [^\W_]*[A-Z\d]\S*|[A-Z]\S*|.+?) (?P<predicate>{_VERB}\b.*?) "
    r"(?P<link>than|before|after) (?P<second>.+?)(?: (?:does|do|did|is|was|has))?\.?"
)
_DEGREE = re.compile(
    r"(?P<verb>.+?) (?:(?P<much>more|less|fewer|longer|further|earlier|later)"
    r"|an? (?P<big>higher|larger|bigger|greater|longer|lower|smaller|shorter))(?P<noun> .+)?"
)
_LESS = {"less", "fewer", "earlier", "before", "lower", "smaller", "shorter"}


@dataclass(frozen=True, slots=True)
class Comparison:
    first: str
    second: str
    words: str  # those that compare
    greater: bool  # whether the first's figure is said to be the greater, or the later
    predicates: tuple[str, ...]  # each states one side's figure, at {}
    kinds: frozenset[str] = frozenset()  # empty for any amount

    def accepts(self, quantity: Quantity) -> bool:
        kinds = {kind.partition(":")[0] for kind in quantity.kinds}
        return bool(kinds & self.kinds) if self.kinds else kinds != {"date"}


def find_comparison(claim: str) -> Comparison | None:
    if not re.search(r" (?:than|before|after) ", claim) or re.search(
        r"\b(?:not|no|never|times|twice)\b|n't|[{}]", claim
    ):
        return None
    if not (parts := _SPLIT.fullmatch(claim)):
        return None
    first, predicate, link, second = parts.groups()
    if link != "than":
        return Comparison(first, second, link, link == "after", (predicate + " {}",), frozenset({"date"}))
    for more, less, kinds, predicates in _ADJECTIVES:
        if found := re.fullmatch(rf"(?:is|are|was|were) (?:(?P<more>{more})|{less})", predicate):
            return Comparison(
                first, second, predicate.partition(" ")[2], bool(found["more"]), predicates, frozenset(kinds)
            )
    if not (degree := _DEGREE.fullmatch(predicate)):
        return None
    word, noun = degree["much"] or degree["big"], degree["noun"] or ""
    statement = f"{degree['verb']} {{}}{noun}" if degree["much"] else f"{degree['verb']} a{noun} of {{}}"
    dated = frozenset({"date"} if word in ("earlier", "later") else ())
    return Comparison(first, second, word, word not in _LESS, (statement,), dated)
