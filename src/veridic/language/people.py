"""Whom "he" and "she" may stand for, as a text goes on."""

import re

from veridic.language.clauses import Rewrites, is_quoted
from veridic.language.mentions import FEMALE, MALE, Sort, describes, may_be, name_of
from veridic.language.scope import is_reporting
from veridic.language.syntax import Tree

_GENDERED = {
    True: re.compile(r"(?:grand|step)?(?:mother|daughter)|wife|sister|aunt|niece|widow|girl|\w*woman|queen|mr?s\.?"),
    False: re.compile(r"(?:grand|step)?(?:father|son)|husband|brother|uncle|nephew|boy|man|king|sir|mr\.?"),
}
_OBJECTS = ("dobj", "pobj", "dative")
_UNNAMED = ""
_MOST = 3  # candidates: more will never be narrowed to one


class People:
    """Each pronoun has its own candidates. One is ruled out when the text calls that person by the other pronoun."""

    def __init__(self) -> None:
        self._candidates: dict[bool, set[str]] = {True: set(), False: set()}  # by whether the pronoun is "she"
        self._is_female: dict[str, bool] = {}
        self._surnames: set[str] = set()

    def forget(self) -> None:
        self._candidates = {True: set(), False: set()}

    def meant(self, tree: Tree, pronoun: int, subject: int | None) -> str:
        """Empty if there is more than one candidate, or if the sentence has its own."""
        is_female = tree.word(pronoun) in FEMALE
        reach = pronoun if subject is None or pronoun in tree.subtree(subject) else max(pronoun, subject + 1)
        own = [word for word in self._mentions(tree, is_female) if word < reach]
        is_subjects = own == [subject] and own[0] < pronoun and tree[pronoun].relation not in _OBJECTS
        if is_subjects and (name := self._name(tree, own[0], {})):
            self._is_female.setdefault(name, is_female)
        is_anyone = {"or", "/"} & {tree.word(pronoun - 1), tree.word(pronoun + 1)}  # "he or she"
        if own or is_anyone or len(fitting := self._fitting(is_female)) != 1:
            return _UNNAMED
        name = fitting.pop()
        if any(word.text == name.rpartition(" ")[2] for word in tree.words):  # "She wrote that Ash had left"
            return _UNNAMED
        if name:
            self._is_female[name] = is_female
        return name

    def note(self, tree: Tree, subject: int | None, rewrites: Rewrites) -> None:
        for is_female, pronouns in ((True, FEMALE), (False, MALE)):
            mentions = {word: self._name(tree, word, rewrites) for word in self._mentions(tree, is_female)}
            known = self._fitting(is_female)
            if subject is not None and tree.word(subject) in pronouns:  # a run of pronouns keeps to its topic
                continue
            if subject in mentions:
                known = {mentions.pop(subject)} | (
                    known & self._is_female.keys() if _is_cited(tree, subject) else set()
                )
            if len(known) == 1 and known <= self._is_female.keys():  # nor does a passing mention change the topic
                mentions = {word: name for word, name in mentions.items() if not _is_passing(tree, word)}
            known |= set(mentions.values())
            self._candidates[is_female] = known if len(known) <= _MOST else {_UNNAMED}
        self._surnames.update(word.text for word in tree.words if word.entity == "PERSON" and word.tag == "NNP")

    def _fitting(self, is_female: bool) -> set[str]:
        return {name for name in self._candidates[is_female] if self._is_female.get(name, is_female) == is_female}

    def _mentions(self, tree: Tree, is_female: bool) -> list[int]:
        return [
            word
            for word in range(tree.opening, len(tree))
            if may_be(tree, word, Sort.PERSON) or self._is_surname(tree, word)
            if not (describes(tree, word) or is_quoted(tree.text, tree[word].start))
            if not any(_GENDERED[not is_female].fullmatch(tree.word(w)) for w in _telling_words(tree, word))
        ]

    def _is_surname(self, tree: Tree, word: int) -> bool:
        """The tagger often takes a surname on its own for a company's name."""
        return tree[word].text in self._surnames and len(tree.phrase(word)) == 1 and tree[word].relation != "compound"

    def _name(self, tree: Tree, word: int, rewrites: Rewrites) -> str:
        if tree.children(word, "conj"):
            return _UNNAMED
        if self._is_surname(tree, word):
            return tree[word].text
        return (tree[word].entity == "PERSON" and name_of(tree, word, rewrites)) or _UNNAMED


def _telling_words(tree: Tree, noun: int) -> list[int]:
    """A noun, its titles, and the noun that it names: "Mrs Ash", "her father, William"."""
    return [noun, *tree.children(noun, "compound"), *([tree[noun].head] if tree[noun].relation == "appos" else [])]


def _is_cited(tree: Tree, subject: int) -> bool:
    """A source who is quoted in a story does not take it over."""
    return is_reporting(tree, tree[subject].head) and tree.text[0] in '"“'


def _is_passing(tree: Tree, noun: int) -> bool:
    """A common noun after a preposition, such as "for the summer", seldom brings in someone new."""
    is_new = tree[noun].entity == "PERSON" or tree.word(tree.phrase(noun)[0]) in ("a", "an")
    return tree[noun].relation == "pobj" and tree.word(tree[noun].head) != "by" and not is_new
