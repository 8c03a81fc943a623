"""A sentence as a tree of words, in the labels of spaCy's English models."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from veridic.language.code import CODE_WORD

# Cut as the treebanks cut: "do n't", "Otley 's", "water - proof".
_WORD = re.compile(
    rf"(?:https?://|www\.)\S*[\w/]|{CODE_WORD.pattern}"
    r"|(?:[A-Za-z]\.){2,}|(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Co|Corp|Gov|Sen|Rep|Gen|vs?|[A-Z])\.(?=.)"
    r"|\d+(?:[.,:/]\d+)+|[^\W_]+?(?=n['\u2019]t\b)|n['\u2019]t\b|(?<=[\w.])['\u2019](?:s|re|ve|ll|d|m)\b"
    r"|[^\W_]+|--+|\.{3}|\S"
)
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
AUXILIARIES = ("aux", "auxpass")
FINITE = ("VBD", "VBP", "VBZ", "MD")
NAMES = ("NNP", "NNPS")
PLURALS = ("NNS", "NNPS")
NOUNS = ("NN", "NNS", *NAMES)
QUANTITIES = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL")  # among the entities
SURE = 0.8
_DESCRIBING = ("a", "an", "the", "like", "unlike", "as")


def find_words(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    tag: str  # its part of speech
    entity: str  # PERSON, ORG and so on, or empty
    head: int  # the root's is itself
    relation: str  # to its head
    certainty: float  # of the head and the relation together
    tag_certainty: float

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def lower(self) -> str:
        return self.text.lower().replace("\u2019", "'")


@dataclass(frozen=True)
class Tree:
    text: str
    words: Sequence[Word]

    def __getitem__(self, index: int) -> Word:
        return self.words[index]

    def __len__(self) -> int:
        return len(self.words)

    def word(self, index: int) -> str:
        """In lower case, and empty beyond either end."""
        return self[index].lower if 0 <= index < len(self) else ""

    @cached_property
    def root(self) -> int | None:
        """None if the words do not form one tree."""
        roots = [index for index, word in enumerate(self.words) if word.head == index]
        return roots[0] if len(roots) == 1 and len(self.subtree(roots[0])) == len(self) else None

    @cached_property
    def _children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for index, word in enumerate(self.words):
            if word.head != index:
                children[word.head].append(index)
        return children

    def children(self, head: int, *relations: str) -> list[int]:
        return [child for child in self._children[head] if not relations or self[child].relation in relations]

    def child(self, head: int, *relations: str) -> int | None:
        return next(iter(self.children(head, *relations)), None)

    def subtree(self, head: int) -> list[int]:
        found = [head]
        for index in found:
            found += [child for child in self._children[index] if child != head]
        return sorted(found)

    def ancestors(self, index: int) -> Iterator[int]:
        for _ in self.words:
            if self[index].head == index:
                return
            yield (index := self[index].head)

    def phrase(self, head: int) -> range:
        """A noun with the words before it that belong to it."""
        first = self.subtree(head)[0]
        while first < head and not self[first].text[0].isalnum() and self[first].tag != "$":
            first += 1
        return range(first, head + 1)

    def written(self, words: range) -> str:
        return self.text[self[words[0]].start : self[words[-1]].end] if words else ""

    @cached_property
    def opening(self) -> int:
        """Where the clause starts, after any words that only describe its subject: "A small planet, it is cold"."""
        subject = None if self.root is None else self.child(self.root, *SUBJECTS)
        start = 0 if subject is None else self.phrase(subject)[0]
        is_phrase = self.word(0) in _DESCRIBING and not any(word.tag in FINITE for word in self.words[:start])
        return start if is_phrase and self.word(start - 1) == "," else 0

    @property
    def is_order(self) -> bool:
        return len(self) > 1 and self.root is not None and self[self.root].tag == "VB" and not self.is_clause(self.root)

    @property
    def is_fragment(self) -> bool:
        if self.root is None or self.is_clause(self.root) or self.is_order:
            return False
        # "Shipping costs $6" can be tagged as nouns, but no noun takes an object or is joined to a clause.
        has_object = self[self.root].tag in NOUNS and self.children(self.root, "dobj")
        return not has_object and not any(map(self.is_clause, self.children(self.root, "conj")))

    @property
    def has_figure(self) -> bool:
        return any(word.tag == "CD" for word in self.words)

    def is_finite(self, verb: int) -> bool:
        return any(self[index].tag in FINITE for index in (verb, *self.children(verb, *AUXILIARIES)))

    def is_clause(self, verb: int | None) -> bool:
        return verb is not None and self.is_finite(verb) and self.child(verb, *SUBJECTS) is not None
