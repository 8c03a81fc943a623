"""A sentence as the triples that it asserts, by the thesis's rules on spaCy's dependency parse."""

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import Any

from veridic.errors import ModelError, needs_extra, needs_spacy_model
from veridic.graph.assertions import Assertion, Target, assertion
from veridic.linking.entities import Mention

MODEL = "en_core_web_sm"
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
_LINKS = {"prep", "agent", "xcomp", "acomp"}
_OBJECTS = {"attr", "pobj", "dobj", "oprd", "npadvmod"}
_HELPERS = {"aux", "auxpass", "neg", "advmod", "prt"}
_Token = Any
_Chain = tuple[list[_Token], _Token]  # the words of a relation, and its object


class Parser:
    def __init__(self) -> None:
        try:
            import spacy

            self._nlp = spacy.load(MODEL, exclude=["ner", "lemmatizer"])
        except ModuleNotFoundError as error:
            raise ModelError(needs_extra("--parser", "graph")) from error
        except OSError as error:
            raise ModelError(needs_spacy_model("--parser", MODEL)) from error
        self._parsing = Lock()

    def __call__(self, claim: str, targets: Sequence[Target]) -> list[Assertion]:
        """Nothing, unless the triples take in every word that carries meaning."""
        with self._parsing:
            tokens = self._nlp.make_doc(claim)
            spans = [tokens.char_span(each.start, each.end, alignment_mode="expand") for each in targets]
            if any(span is None for span in spans) or len({t.i for s in spans for t in s}) < sum(map(len, spans)):  # type: ignore[union-attr,arg-type]
                return []
            starts = {span.start_char: each for span, each in zip(spans, targets, strict=True) if span is not None}
            with tokens.retokenize() as merger:  # a name is one word, however much of a sentence it looks
                for span in spans:
                    merger.merge(span)  # type: ignore[arg-type]
            tokens = self._nlp(tokens)
        found, used = [], set()
        for words in _triples(tokens):
            named = [word for word in words if word.idx in starts]
            if len(named) == 2 and isinstance(subject := starts[named[0].idx], Mention):
                parts = [""]
                for word in words:
                    space = "" if word.tag_ == "POS" or word.text in ("n't", "n\u2019t") else " "
                    parts[-1:] = (
                        [parts[-1] + space, word.text, ""] if word in named else [parts[-1] + space + word.text]
                    )
                found.append(assertion(subject, starts[named[1].idx], parts))
                used.update(words)
        unused = (word for word in tokens if word not in used and not word.is_punct)
        return found if all(word.pos_ in ("CCONJ", "PRON", "DET") for word in unused) else []


def _triples(tokens: Any) -> Iterator[list[_Token]]:
    for subject in (token for token in tokens if token.dep_ in _SUBJECTS):
        first = subject.head
        if subject.tag_ in ("WDT", "WP") and first.dep_ == "relcl":  # "Oslo, which is..."
            subject = first.head
        heads = _with_conjuncts(subject)
        verbs = [first, *(verb for verb in first.conjuncts if not any(c.dep_ in _SUBJECTS for c in verb.children))]
        for verb in verbs:
            helpers = [child for child in verb.children if child.dep_ in _HELPERS]
            if verb.tag_ == "VBN" and not helpers:
                helpers = [child for child in first.children if child.dep_ == "auxpass"]
            for links, target in _chains(verb):
                for tail in _with_conjuncts(target):
                    relation = [*helpers, verb, *links, *_phrase(tail)]
                    yield from (sorted({*_phrase(head), *relation}) for head in heads)
                    if len(heads) == 2:  # the two may be the triple's ends
                        yield sorted({*subject.subtree, *relation})


def _chains(word: _Token) -> Iterator[_Chain]:
    """Each object that prepositions lead to, and each with the nouns on the way: "shares a border with" its object."""
    for child in word.children:
        if child.dep_ in _OBJECTS:
            yield [], child
            for other in (each for each in word.children if each.dep_ in _LINKS):
                yield from (([*_phrase(child), other, *links], target) for links, target in _chains(other))
            for links, target in _chains(child):
                yield [*_phrase(child, whole=False), *links], target
        elif child.dep_ in _LINKS:
            helpers = [each for each in child.children if each.dep_ in _HELPERS]
            yield from (([*helpers, child, *links], target) for links, target in _chains(child))


def _with_conjuncts(word: _Token) -> list[_Token]:
    return [word, *(other for other in word.conjuncts if other.i > word.i)]


def _phrase(word: _Token, *, whole: bool = True) -> list[_Token]:
    left_out = {"cc", "conj", "punct", "relcl", "preconj"} | (set() if whole else _LINKS)
    return [word, *(each for child in word.children if child.dep_ not in left_out for each in _phrase(child))]
