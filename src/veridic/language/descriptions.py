"""Which named thing "the company" or "the reef" stands for."""

from collections.abc import Iterator

from veridic.language.clauses import Rewrites, is_quoted
from veridic.language.mentions import BE, name_of
from veridic.language.syntax import NAMES, SUBJECTS, Tree

_COMPANY = ("company", "firm")
_MEMORY = 8  # sentences for which a description can mean a thing that was named


class Descriptions:
    """Takes a text's sentences in order."""

    def __init__(self) -> None:
        self._kinds: dict[str, list[tuple[str, int]]] = {}  # by "bridge", the bridges named of late, and when
        self._clock = 0

    def rewrites(self, tree: Tree) -> Iterator[tuple[int, str]]:
        self._clock += 1
        for noun in range(1, len(tree)):
            named = {name for name, _ in self._recent(tree.word(noun))}
            is_narrowed = tree.children(noun, "prep", "relcl", "acl", "appos") and tree.word(noun + 1) != ","
            is_bare = tree.word(noun - 1) == "the" and not is_narrowed and not tree.children(noun, "appos")
            if len(named) == 1 and is_bare and tree[noun].tag == "NN" and tree[noun].relation in (*SUBJECTS, "poss"):
                name = named.pop()
                has_rival = any(tree[word].tag in NAMES for word in range(noun))
                if name and name not in tree.text and not has_rival and not is_quoted(tree.text, tree[noun].start):
                    self._name_kind(tree.word(noun), name)
                    yield from ((noun - 1, name), (noun, ""))

    def note(self, tree: Tree, rewrites: Rewrites) -> None:
        for kind, name in _kinds(tree, rewrites):
            self._name_kind(kind, name)

    def _recent(self, kind: str) -> list[tuple[str, int]]:
        return [(name, when) for name, when in self._kinds.get(kind, ()) if self._clock - when <= _MEMORY]

    def _name_kind(self, kind: str, name: str) -> None:
        recent = self._recent(kind)
        fuller = next((other for other, _ in recent if name and name in other), name)
        self._kinds[kind] = [*(entry for entry in recent if entry[0] != fuller), (fuller, self._clock)]


def _kinds(tree: Tree, rewrites: Rewrites) -> Iterator[tuple[str, str]]:
    """What each name is said to be. One of a kind that is mentioned with no name has an empty one."""
    for noun, word in enumerate(tree.words):
        is_predicate = word.relation == "attr" and tree.word(word.head) in BE
        owner = tree.child(word.head, "nsubj") if is_predicate else word.head if word.relation == "appos" else None
        if word.tag == "NN" and owner is not None and tree[owner].tag in NAMES and not tree.children(word.head, "neg"):
            yield word.lower, name_of(tree, owner, rewrites) or ""
        elif word.tag == "NN" and word.relation != "compound" and tree.word(noun - 1) != "the":
            if noun >= tree.opening:
                yield word.lower, ""
        elif word.tag == "NNP" and word.relation != "compound" and word.entity != "PERSON":
            has_article = tree.word(tree.phrase(noun)[0]) == "the"
            if tree.children(noun, "compound"):  # "the Otley Bridge" is a bridge
                yield word.lower, name_of(tree, noun, rewrites) or ""
            if word.entity == "ORG" and word.text.isalpha() and not has_article:
                name = name_of(tree, noun, rewrites) if word.relation in SUBJECTS else None
                yield from ((kind, name or "") for kind in _COMPANY)
