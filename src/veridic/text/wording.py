"""A claim as people type it, respelled as the library spells its names."""

import re
from collections.abc import Callable, Iterable, Sequence

from veridic.language.names import find_names
from veridic.language.questions import as_statement, with_question_mark
from veridic.language.words import WORD, fold, one_slip_apart
from veridic.library.index import Snapshot, terms
from veridic.records import Document
from veridic.text.retrieval import retrieve

_SHORTEST_TYPO = 5


def respelled(claim: str, library: Snapshot, is_word: Callable[[str], bool]) -> str:
    """As a statement, with the library's names."""
    text = with_typos_fixed(with_question_mark(claim), library, is_word)
    if is_uncased(text):
        text = with_capitals(text, [candidate.document for candidate in retrieve(text, library, 4)], is_word)
    return as_statement(text)


def is_uncased(text: str) -> bool:
    return text[1:].islower() or text.isupper()


def with_typos_fixed(claim: str, library: Snapshot, is_word: Callable[[str], bool]) -> str:
    """Correct a name that is one slip from exactly one in the library. A real word is left: Bolton is not Boston."""

    def corrected(match: re.Match[str]) -> str:
        word, folded = match[0], fold(match[0])
        if len(word) < _SHORTEST_TYPO or not word.isalpha() or not (word.istitle() or is_uncased(claim)):
            return word
        if all(map(library.has_term, terms(word))) or is_word(folded):
            return word
        names = _names(hit.passage for hit in library.search_near(terms(word)[0]))
        near = {fold(part): part for name in names for part in WORD.findall(name) if one_slip_apart(folded, fold(part))}
        return near.popitem()[1] if len(near) == 1 else word

    return WORD.sub(corrected, claim)


def with_capitals(claim: str, passages: Sequence[Document], is_word: Callable[[str], bool]) -> str:
    """The judge reads case, and a claim's subject is found by it."""
    common = {
        word for passage in passages for s in passage.sentences for word in WORD.findall(s.text) if word.islower()
    }
    names = [WORD.findall(name) for name in _names(passages)]
    folded = " " + " ".join(WORD.findall(fold(claim))) + " "
    is_careful = claim[0].isupper() and claim[1:].islower() and claim.endswith(".")  # it may just have no names
    spellings: dict[str, str] = {
        fold(word): word
        for name in names
        for word in name
        if not (word.lower() in common or (is_careful and is_word(fold(word))))
        or (len(name) > 1 and f" {fold(' '.join(name))} " in folded)
    }

    def cased(match: re.Match[str]) -> str:
        word = match[0].lower()
        if fold(word) in spellings:
            return spellings[fold(word)]
        is_code = not is_careful and word[0].isalpha() and not word.isalpha()
        is_strange = claim[0].islower() and word not in common and not is_word(word)
        return word.capitalize() if is_code or is_strange else word

    text: str = re.sub(rf"(?<!['\u2019])\b{WORD.pattern}", cased, claim.lower())
    return text[0].upper() + text[1:]


def _names(passages: Iterable[Document]) -> set[str]:
    return {
        name
        for passage in passages
        for text in (passage.title, *(sentence.text for sentence in passage.sentences))
        for start, name in find_names(text)
        if start or " " in name or text in (name, passage.title) or not name.istitle()
    }
