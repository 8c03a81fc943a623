"""What each stretch of an article is about, for the claims that do not say: "Brazil was the top grower"."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from veridic.claims.segments import Role
from veridic.claims.units import Unit
from veridic.language.syntax import NAMES, NOUNS, QUANTITIES, SUBJECTS, Tree

_STRETCH = 40  # sentences, after which a heading starts another topic. After twice as many, any sentence does
_OPENING = 2  # sentences, which with a heading count three times
_FEWEST = 3  # sentences that mention it: a shorter text has no topic but what it says


@dataclass(slots=True)
class _Stretch:
    start: int
    sentences: int = 0
    weights: Counter[str] = field(default_factory=Counter)  # by a noun in lower case
    mentions: Counter[str] = field(default_factory=Counter)
    names: dict[str, str] = field(default_factory=dict)  # the first name that ends in the noun

    def topic(self) -> str | None:
        noun = next((noun for noun, _ in self.weights.most_common() if self.mentions[noun] >= _FEWEST), None)
        return noun and self.names.get(noun, noun)


class Topics:
    """Note every sentence in order, and then ask."""

    def __init__(self) -> None:
        self._stretches = [_Stretch(0)]
        self._found: dict[int, str | None] = {}

    def note(self, unit: Unit, tree: Tree) -> None:
        is_heading = unit.segment.role == Role.HEADING
        if self._stretches[-1].sentences >= (_STRETCH if is_heading else 2 * _STRETCH):
            self._stretches.append(_Stretch(unit.span[0]))
        stretch = self._stretches[-1]
        stretch.sentences += not is_heading
        nouns = [place for place, word in enumerate(tree.words) if word.tag in NOUNS and word.entity not in QUANTITIES]
        stretch.mentions.update({tree.word(noun) for noun in nouns})
        for noun in nouns:
            word = tree[noun]
            weight = 1 + (word.tag in NAMES) + (word.relation in SUBJECTS)
            stretch.weights[word.lower] += weight * (3 if stretch.sentences <= _OPENING else 1)
            # A heading's capitals may be a matter of style.
            if word.tag in NAMES and word.relation != "compound" and not is_heading:
                start = next((place + 1 for place in reversed(range(noun)) if tree[place].tag not in NAMES), 0)
                stretch.names.setdefault(word.lower, tree.written(range(start, noun + 1)))

    def at(self, place: int) -> str | None:
        number = bisect_right(self._stretches, place, key=lambda stretch: stretch.start) - 1
        if number not in self._found:
            self._found[number] = self._stretches[number].topic()
        return self._found[number]
